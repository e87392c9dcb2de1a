// Gradients from the haze at the horizon. Behind a floor, the cleared haze is left as it is.

#ifdef VERTEX

out vec3 sight;

void main() {
    vec2 corner = cover_corner(gl_VertexID);
    vec4 near = clip_to_world * vec4(corner, -1.0, 1.0);
    vec4 far = clip_to_world * vec4(corner, 0.999, 1.0);
    sight = far.xyz / far.w - near.xyz / near.w;
    gl_ClipDistance[0] = has_floor ? sight.z : 1.0;
    gl_Position = vec4(corner, 0.0, 1.0);
}

#else

in vec3 sight;
out vec4 result;

void main() {
    float up = normalize(sight).z;
    float away = abs(up) * smoothstep(0.0, 0.06, abs(up));
    float hazy = up > 0.0 ? exp(-3.5 * away) : 1.0 / (1.0 + 14.0 * away);
    result = vec4(mix(up > 0.0 ? ZENITH : NADIR, haze.rgb, hazy), 1.0);
}

#endif
