// Goes before every shader. The block matches od_picture_block in render/picture.h.

layout(std140) uniform picture {
    mat4 world_to_clip;
    mat4 clip_to_world;
    mat4 world_to_sun; // x and y in metres across the sunlight, and z the depth in a shadow map
    vec4 cascades[3];  // the middle in those axes, the side in metres or else 0, and a texel's side
    vec4 haze;         // a: 1, or 0 where the program draws the background
    vec4 eye;
    vec4 forward;
    vec4 toward_sun;
    vec4 sun_color;
    vec4 lamp_position[8];  // w: range, or 0 for a distant lamp
    vec4 lamp_direction[8]; // w: cosine of the cone
    vec4 lamp_color[8];
    int lamp_count;
    bool has_floor;
    float floor_height;
    float gloss_height; // reflections fade out over this many metres
    float haze_distance;
};

const vec3 ZENITH = vec3(0.27, 0.46, 0.74);
const vec3 NADIR = vec3(0.25, 0.32, 0.41);

vec3 turn(vec4 quaternion, vec3 v) {
    vec3 twice = 2.0 * cross(quaternion.xyz, v);
    return v + quaternion.w * twice + cross(quaternion.xyz, twice);
}

// A gamma of 2 is near enough, and much quicker without a GPU.
vec3 to_linear(vec3 srgb) {
    return srgb * srgb;
}

// One triangle that covers the viewport.
vec2 cover_corner(int vertex) {
    return vec2(vertex == 1 ? 3.0 : -1.0, vertex == 2 ? 3.0 : -1.0);
}
