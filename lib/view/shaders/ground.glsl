// An endless plane: rings that widen from the point under the eye. Variant: DISTANCE.

uniform vec3 origin;
uniform vec4 rotation;
uniform vec4 color;

#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
out vec2 place;

void main() {
    vec3 local_eye = turn(vec4(-rotation.xyz, rotation.w), eye.xyz - origin);
    place = local_eye.xy + vertex_position.xy * max(local_eye.z, 0.01);
    gl_Position = world_to_clip * vec4(origin + turn(rotation, vec3(place, 0.0)), 1.0);
}

#elif defined(DISTANCE)

in vec2 place;
out float result;

void main() {
    result = dot(origin + turn(rotation, vec3(place, 0.0)) - eye.xyz, forward.xyz);
}

#else

in vec2 place;
out vec4 result;

void main() {
    vec3 position = origin + turn(rotation, vec3(place, 0.0));
    vec3 normal = turn(rotation, vec3(0.0, 0.0, 1.0));
    float lines = 0.10 * grid_lines(place * 10.0) + 0.45 * grid_lines(place) +
                  0.30 * grid_lines(place * 0.1);
    vec3 albedo = to_linear(color.rgb) * (1.0 + 0.13 * chequers(place) + lines);
    vec3 shaded = shade(albedo, 0.0, position, normal, sunlight_at(position, normal), 1.0);
    float grazing = exp(-18.0 * abs(dot(normalize(eye.xyz - position), normal)));
    result = vec4(mix(shaded, haze.rgb, grazing * haze.a), color.a);
}

#endif
