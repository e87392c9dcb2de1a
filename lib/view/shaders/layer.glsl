// Lays one finished picture over another of the same size.

#ifdef VERTEX

void main() {
    gl_Position = vec4(cover_corner(gl_VertexID), 0.0, 1.0);
}

#else

uniform sampler2D image;
uniform vec4 color;
out vec4 result;

void main() {
    result = color * vec4(texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
}

#endif
