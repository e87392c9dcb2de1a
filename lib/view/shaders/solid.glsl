// Instanced shapes and meshes. Variants: TEXTURED, MIRRORED (in the floor), SHADOW and DISTANCE.

// As od_form and od_marking in render/solids.h.
const float BOX = 1.0, CYLINDER = 2.0;
const float QUARTERS = 1.0, GRID = 2.0;

#ifdef VERTEX
#define PASSED out
#else
#define PASSED in
#endif

PASSED vec3 position;
PASSED vec3 local;
PASSED vec3 local_normal;
PASSED vec2 uv;
flat PASSED vec4 rotation;
flat PASSED vec4 half_size; // w: form
flat PASSED vec4 color;
flat PASSED float marking;
flat PASSED float metallic;

#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 instance_place; // w: how far a capsule's caps move apart
layout(location = 4) in vec4 instance_rotation;
layout(location = 5) in vec4 instance_scale;
layout(location = 6) in vec4 instance_color;
layout(location = 7) in vec4 instance_finish;

void main() {
    local = vertex_position * instance_scale.xyz;
    local.z += sign(vertex_position.z) * instance_place.w;
    position = instance_place.xyz + turn(instance_rotation, local);
    local_normal = vertex_normal;
    uv = vertex_uv;
    rotation = instance_rotation;
    half_size = instance_scale;
    color = vec4(to_linear(instance_color.rgb), instance_color.a);
    marking = instance_finish.x;
    metallic = instance_finish.y;
#ifdef MIRRORED
    gl_ClipDistance[0] = position.z - floor_height;
    gl_Position = world_to_clip * vec4(position.xy, 2.0 * floor_height - position.z, 1.0);
#else
    gl_Position = world_to_clip * vec4(position, 1.0);
#endif
}

#elif defined(SHADOW)

void main() {
}

#elif defined(DISTANCE)

out float result;

void main() {
    result = dot(position - eye.xyz, forward.xyz);
}

#else

uniform sampler2D image;
out vec4 result;

// Shades the edges of boxes and cylinders as if rounded, which tells like neighbours apart. The
// outline stays true. Returns how much of an edge the pixel is.
float round_edges(inout vec3 normal) {
    float width = min(0.1 * min(half_size.x, min(half_size.y, half_size.z)), 0.025);
    vec3 pixel = fwidth(local);
    float seen = max(width, max(pixel.x, max(pixel.y, pixel.z)));
    vec3 bend = sign(local) * clamp(1.0 - (half_size.xyz - abs(local)) / seen, 0.0, 1.0);
    if (half_size.w == CYLINDER) {
        float radius = max(length(local.xy), 1e-9);
        bend.xy = local.xy / radius * clamp(1.0 - (half_size.x - radius) / seen, 0.0, 1.0);
    }
    vec3 sideways = bend - normal * dot(bend, normal);
    float strength = half_size.w == BOX || half_size.w == CYLINDER ? width / seen : 0.0;
    normal = normalize(normal + sideways * strength);
    return min(length(sideways), 1.0) * sqrt(strength);
}

// Quarters show that a round thing turns, and a grid gives wide scenery a scale.
float tint(vec3 normal) {
    vec3 side = clamp(local / max(fwidth(local), 1e-9), -1.0, 1.0);
    float quarters = side.x * side.y * (half_size.w == CYLINDER ? 1.0 : side.z);
    float grid = 0.05 * chequers(position.xy) - 0.16 * grid_lines(position.xy);
    if (marking == QUARTERS) {
        return 0.85 + 0.15 * quarters;
    }
    return marking == GRID ? 1.0 + grid * smoothstep(0.3, 0.7, normal.z) : 1.0;
}

// What a mirror here would show: the sky with the sun in it, or the floor's squares.
vec3 mirrored_light(vec3 normal, float sunlit) {
    vec3 sight = reflect(normalize(position - eye.xyz), normal);
    vec2 spot = position.xy + sight.xy * (position.z - floor_height) / max(-sight.z, 0.02);
    vec3 below = NADIR * (has_floor ? 1.0 + 0.15 * chequers(spot) : 1.0);
    float steep = abs(sight.z);
    vec3 seen = sight.z > 0.0 ? mix(ZENITH, haze.rgb, 1.0 / (1.0 + 1.5 * steep))
                              : mix(0.8 * below, haze.rgb, 1.0 / (1.0 + 40.0 * steep));
    float aligned = max(dot(sight, toward_sun.xyz), 0.0);
    float glare = aligned / (60.0 - 59.0 * aligned);
    float grey = dot(seen, vec3(0.3, 0.5, 0.2));
    return 1.5 * to_linear(mix(seen, vec3(grey), 0.5)) + sun_color.rgb * sunlit * 4.0 * glare * glare;
}

void main() {
    vec4 surface = color;
#ifdef TEXTURED
    vec4 texel = texture(image, uv);
    surface *= vec4(to_linear(texel.rgb), texel.a);
#endif
    vec3 normal = normalize(local_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 flat_normal = turn(rotation, normal);
    float edge = round_edges(normal);
    normal = turn(rotation, normal);
    vec3 albedo = surface.rgb * tint(flat_normal) * (1.0 - 0.3 * edge * edge);
    float gloss = marking == GRID ? 0.03 : 0.3;

    float height = abs(position.z - floor_height) / gloss_height;
    float openness = 1.0 - 0.3 * exp(-5.0 * height) * min(1.0 - flat_normal.z, 1.0);
#ifdef MIRRORED
    vec3 shaded = shade(albedo, 0.0, position, normal, 0.7, openness);
    result = vec4(mix(haze.rgb, shaded, 0.8 * exp(-height)), 1.0);
#else
    float sunlit = sunlight_at(position, flat_normal);
    result = vec4(shade(albedo, gloss, position, normal, sunlit, openness), surface.a);
    if (metallic > 0.0) {
        vec3 mirrored = to_display(albedo * mirrored_light(normal, sunlit));
        result.rgb = mix(result.rgb, in_haze(mirrored, position), 0.85 * metallic);
    }
#endif
#ifdef TEXTURED
    if (texel.a < 0.5) {
        discard;
    }
    result.a = color.a;
#endif
}

#endif
