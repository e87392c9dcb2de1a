// Sun, sky, lamps and shadows, for the fragment shaders of solids and of the ground.
#ifdef FRAGMENT

uniform sampler2DArrayShadow shadow_maps;

// Replaces the lookup if this cascade holds the point, so the finest is tried last.
void try_cascade(vec4 cascade, float layer, vec3 place, vec3 normal, inout vec4 lookup) {
    vec3 lifted = place + normal * (1.5 * cascade.w);
    vec2 offset = lifted.xy - cascade.xy;
    if (max(abs(offset.x), abs(offset.y)) < 0.5 * cascade.z - 3.0 * cascade.w) {
        lookup = vec4(offset / cascade.z + 0.5, layer, min(lifted.z, 1.0));
    }
}

// From 0 in full shadow to 1. Indices are constants, which software renderers need for speed.
float sunlight_at(vec3 position, vec3 normal) {
    vec3 place = (world_to_sun * vec4(position, 1.0)).xyz;
    vec3 turned = mat3(world_to_sun) * normal;
    vec4 lookup = vec4(0.0, 0.0, -1.0, 0.0);
    try_cascade(cascades[2], 2.0, place, turned, lookup);
    try_cascade(cascades[1], 1.0, place, turned, lookup);
    try_cascade(cascades[0], 0.0, place, turned, lookup);
    if (lookup.z < 0.0) {
        return 1.0;
    }
    float texel = 1.0 / float(textureSize(shadow_maps, 0).x);
    // Four filtered taps, placed and weighted to make a tent over four texels each way.
    vec2 middle = floor(lookup.xy / texel + 0.5);
    vec2 part = lookup.xy / texel + 0.5 - middle;
    vec2 low_weight = 3.0 - 2.0 * part, high_weight = 1.0 + 2.0 * part;
    vec2 low = (middle - 1.5 + (2.0 - part) / low_weight) * texel;
    vec2 high = (middle + 0.5 + part / high_weight) * texel;
    float lit = 0.0;
    for (int y = 0; y < 2; y++) {
        for (int x = 0; x < 2; x++) {
            vec2 weight = mix(low_weight, high_weight, vec2(x, y));
            vec2 tap = mix(low, high, vec2(x, y));
            lit += weight.x * weight.y * texture(shadow_maps, vec4(tap, lookup.zw));
        }
    }
    return lit / 16.0;
}

// The highlight is Schlick's stand-in for a power, which is slow without a GPU.
vec3 reflected(vec3 albedo, float gloss, vec3 normal, vec3 to_eye, vec3 to_light) {
    float aligned = max(dot(normal, normalize(to_eye + to_light)), 0.0);
    float highlight = aligned / (48.0 - 47.0 * aligned);
    return (albedo + gloss * highlight * highlight) * max(dot(normal, to_light), 0.0);
}

vec3 lamplight(vec3 albedo, float gloss, vec3 position, vec3 normal, vec3 to_eye) {
    vec3 sum = vec3(0.0);
#ifdef LAMPS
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
#endif
    return sum;
}

// Linear below the knee, so that colours come out as given, and never clipped above it.
vec3 to_display(vec3 light) {
    const float knee = 0.75;
    vec3 excess = max(light - knee, 0.0);
    return sqrt(min(light, knee) + excess / (1.0 + excess / (1.0 - knee)));
}

vec3 in_haze(vec3 shown, vec3 position) {
    float distant = distance(eye.xyz, position) / haze_distance;
    return mix(haze.rgb, shown, 1.0 / (1.0 + distant * distant));
}

// `sunlit` and `openness` are the shares of the sun and of the sky that reach the point.
vec3 shade(vec3 albedo, float gloss, vec3 position, vec3 normal, float sunlit, float openness) {
    vec3 to_eye = normalize(eye.xyz - position);
    float facing = abs(dot(normal, to_eye));
    vec3 sky = mix(vec3(0.19, 0.19, 0.20), vec3(0.30, 0.33, 0.40), normal.z * 0.5 + 0.5);
    vec3 light = albedo * (sky + 0.20 * facing) * openness;
    float glancing = (1.0 - facing) * (1.0 - facing);
    light += sky * gloss * (0.04 + glancing * glancing);
    light += sun_color.rgb * sunlit * reflected(albedo, gloss, normal, to_eye, toward_sun.xyz);
    light += lamplight(albedo, gloss, position, normal, to_eye);
    return in_haze(to_display(light), position);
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
