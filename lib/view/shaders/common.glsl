// Goes before every shader. The block matches od_picture_block in render/picture.h.

layout(std140) uniform picture {
    mat4 world_to_clip;
    mat4 clip_to_world;
    mat4 world_to_shadow[3];
    vec4 shadow_texels; // metres in each cascade
    vec4 eye;
    vec4 forward;
    vec4 toward_sun;
    vec4 sun_color;
    vec4 lamp_position[8];  // w: range, or 0 for a distant lamp
    vec4 lamp_direction[8]; // w: cosine of the cone
    vec4 lamp_color[8];
    int lamp_count;
    int cascade_count;
    float floor_height;
    float gloss_height; // reflections fade out over this many metres
    float haze_distance;
};

const vec3 HAZE = vec3(0.78, 0.84, 0.90);
const vec3 ZENITH = vec3(0.27, 0.46, 0.74);

vec3 turn(vec4 quaternion, vec3 v) {
    vec3 twice = 2.0 * cross(quaternion.xyz, v);
    return v + quaternion.w * twice + cross(quaternion.xyz, twice);
}

vec3 to_linear(vec3 srgb) {
    return pow(srgb, vec3(2.2));
}

// One triangle that covers the viewport.
vec2 cover_corner(int vertex) {
    return vec2(vertex == 1 ? 3.0 : -1.0, vertex == 2 ? 3.0 : -1.0);
}
