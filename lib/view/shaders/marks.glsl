// A sketch's marks. Lines, dots and panels are all rounded boxes, measured in pixels, which gives
// them smooth edges without multisampling.

#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_offset; // from the box's centre, or into the texture
layout(location = 2) in vec3 vertex_box;    // half sides and radius: -1 for a glyph, -2 an image
layout(location = 3) in vec4 vertex_color;
out vec2 offset;
flat out vec3 box;
flat out vec4 color;

void main() {
    offset = vertex_offset;
    box = vertex_box;
    color = vertex_color;
    gl_Position = vec4(vertex_position, 1.0);
}

#else

uniform sampler2D image;
in vec2 offset;
flat in vec3 box;
flat in vec4 color;
out vec4 result;

void main() {
    vec2 beyond = abs(offset) - box.xy + box.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    if (box.z == -1.0) {
        cover = pow(texelFetch(image, ivec2(offset), 0).r, 0.8);
    }
    result = vec4(color.rgb, color.a * cover);
    if (box.z == -2.0) {
        result = textureLod(image, clamp(offset, 0.0001, 0.9999), 0.0);
    }
}

#endif
