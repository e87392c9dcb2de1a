// A gradient from the haze at the horizon. Below the horizon, the cleared haze is left as it is.

#ifdef VERTEX

out vec3 sight;

void main() {
    vec2 corner = cover_corner(gl_VertexID);
    vec4 near = clip_to_world * vec4(corner, -1.0, 1.0);
    vec4 far = clip_to_world * vec4(corner, 0.999, 1.0);
    sight = far.xyz / far.w - near.xyz / near.w;
    gl_ClipDistance[0] = sight.z;
    gl_Position = vec4(corner, 0.0, 1.0);
}

#else

const vec3 ZENITH = vec3(0.27, 0.46, 0.74);

in vec3 sight;
out vec4 result;

void main() {
    float up = max(normalize(sight).z, 0.0);
    result = vec4(mix(ZENITH, haze.rgb, exp(-3.5 * up * smoothstep(0.0, 0.06, up))), 1.0);
}

#endif
