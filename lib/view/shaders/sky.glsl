// A gradient from the haze at the horizon. Below the horizon there is only haze.

#ifdef VERTEX

out vec2 corner;

void main() {
    corner = cover_corner(gl_VertexID);
    gl_Position = vec4(corner, 1.0, 1.0);
}

#else

in vec2 corner;
out vec4 result;

void main() {
    vec4 near = clip_to_world * vec4(corner, -1.0, 1.0);
    vec4 far = clip_to_world * vec4(corner, 0.999, 1.0);
    float up = max(normalize(far.xyz / far.w - near.xyz / near.w).z, 0.0);
    result = vec4(mix(ZENITH, HAZE, exp(-3.5 * up * smoothstep(0.0, 0.06, up))), 1.0);
}

#endif
