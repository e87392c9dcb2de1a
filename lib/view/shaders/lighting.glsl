// Sun, sky, lamps and shadows, for the fragment shaders of solids and of the ground.
#ifdef FRAGMENT

uniform sampler2DArrayShadow shadow_maps;

// From 0 in full shadow to 1. The first cascade that holds the point is the finest.
float sunlight_at(vec3 position, vec3 normal) {
    float texel = 1.0 / float(textureSize(shadow_maps, 0).x);
    vec4 lookup = vec4(0.0, 0.0, -1.0, 0.0);
    for (int cascade = cascade_count - 1; cascade >= 0; cascade--) {
        vec3 lifted = position + normal * (2.0 * shadow_texels[cascade]);
        vec3 place = (world_to_shadow[cascade] * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
        if (all(lessThan(abs(place.xy - 0.5), vec2(0.5 - 3.0 * texel)))) {
            lookup = vec4(place.xy, float(cascade), min(place.z, 1.0));
        }
    }
    if (lookup.z < 0.0) {
        return 1.0;
    }
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            lit += texture(shadow_maps, lookup + vec4(vec2(x, y) * texel, 0.0, 0.0));
        }
    }
    return lit / 9.0;
}

vec3 reflected(vec3 albedo, float gloss, vec3 normal, vec3 to_eye, vec3 to_light) {
    float highlight = pow(max(dot(normal, normalize(to_eye + to_light)), 0.0), 48.0);
    return (albedo + gloss * highlight) * max(dot(normal, to_light), 0.0);
}

vec3 lamplight(vec3 albedo, float gloss, vec3 position, vec3 normal, vec3 to_eye) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < lamp_count; i++) {
        vec3 to_lamp = -lamp_direction[i].xyz;
        float strength = 1.0;
        if (lamp_position[i].w > 0.0) {
            vec3 offset = lamp_position[i].xyz - position;
            float left = max(1.0 - dot(offset, offset) / pow(lamp_position[i].w, 2.0), 0.0);
            float edge = lamp_direction[i].w;
            float in_cone = smoothstep(edge - 0.02, edge, dot(normalize(offset), to_lamp));
            strength = left * left * in_cone;
            to_lamp = normalize(offset);
        }
        sum += lamp_color[i].rgb * strength * reflected(albedo, gloss, normal, to_eye, to_lamp);
    }
    return sum;
}

// Linear below the knee, so that colours come out as given, and never clipped above it.
vec3 to_display(vec3 light) {
    const float knee = 0.75;
    vec3 excess = max(light - knee, 0.0);
    return pow(min(light, knee) + excess / (1.0 + excess / (1.0 - knee)), vec3(1.0 / 2.2));
}

// `sunlit` and `openness` are the shares of the sun and of the sky that reach the point.
vec3 shade(vec3 albedo, float gloss, vec3 position, vec3 normal, float sunlit, float openness) {
    vec3 to_eye = normalize(eye.xyz - position);
    float facing = abs(dot(normal, to_eye));
    vec3 sky = mix(vec3(0.17, 0.17, 0.18), vec3(0.31, 0.35, 0.42), normal.z * 0.5 + 0.5);
    vec3 light = albedo * (sky + 0.20 * facing) * openness;
    light += sky * gloss * (0.04 + pow(1.0 - min(facing, 1.0), 4.0));
    light += sun_color.rgb * sunlit * reflected(albedo, gloss, normal, to_eye, toward_sun.xyz);
    light += lamplight(albedo, gloss, position, normal, to_eye);
    float distant = distance(eye.xyz, position) / haze_distance;
    return mix(HAZE, to_display(light), exp(-distant * distant));
}

// The share of a pixel under lines at whole coordinates, which fade before they would shimmer.
float grid_lines(vec2 place) {
    vec2 pixel = max(fwidth(place), 1e-7);
    vec2 cover = 1.0 - min(abs(fract(place + 0.5) - 0.5) / pixel, 1.0);
    return max(cover.x, cover.y) * (1.0 - smoothstep(0.03, 0.2, max(pixel.x, pixel.y)));
}

// From -1 to 1 on unit squares, averaged over the pixel.
float chequers(vec2 place) {
    vec2 pixel = max(fwidth(place), 1e-3);
    vec2 before = abs(fract((place - 0.5 * pixel) * 0.5) - 0.5);
    vec2 after = abs(fract((place + 0.5 * pixel) * 0.5) - 0.5);
    vec2 mean = 2.0 * (before - after) / pixel;
    return clamp(mean.x * mean.y, -1.0, 1.0);
}

#endif
