/* The helpers that demos build their scenes with. */
#include "demo.h"

od_scene *demo_scene_with_ground(double step) {
    od_scene_def def = od_scene_defaults();
    def.step = step;
    def.max_catch_up = 0.05; /* A slow machine shows slow motion rather than a slide show. */
    od_scene *scene = od_scene_create(&def);

    od_body_def ground = od_body_defaults();
    ground.name = "ground";
    ground.motion = OD_STATIC;
    ground.shape = od_plane_create();
    return scene && od_body_create(scene, &ground) ? scene : NULL;
}

od_body_def demo_body(const od_shape *shape, od_vec3 position, uint32_t color) {
    od_body_def def = od_body_defaults();
    def.shape = shape;
    def.pose.position = position;
    def.color = od_color_hex(color);
    return def;
}

od_body *demo_add_block(od_scene *scene, od_vec3 size, od_vec3 position, uint32_t color) {
    od_body_def def = demo_body(od_box_create(size), position, color);
    def.motion = OD_STATIC;
    return od_body_create(scene, &def);
}

void demo_draw_rod(od_node *node, od_vec3 from, od_vec3 to, double radius, uint32_t color) {
    od_pose in_world =
        od_pose_make(od_lerp(from, to, 0.5), od_quat_between(od_v3(0, 0, 1), od_sub(to, from)));
    od_visual_def rod = od_visual_defaults();
    rod.shape = od_capsule_create(radius, od_distance(from, to));
    rod.pose = od_pose_mul(od_pose_inverse(od_node_world_pose(node)), in_world);
    rod.color = od_color_hex(color);
    od_node_add_visual(node, &rod);
}

uint32_t demo_spectrum(double fraction) {
    static const uint32_t stops[] = {0xd9534f, 0xe8833a, 0xf2c14e, 0x8fbf5a,
                                     0x2fa89a, 0x4f8fd0, 0xa06cc0};
    const int last = (int)(sizeof stops / sizeof *stops) - 1;
    double place = fmin(fmax(fraction, 0), 1) * last;
    int below = place < last ? (int)place : last - 1;
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = stops[below] >> shift & 255, to = stops[below + 1] >> shift & 255;
        mixed |= (uint32_t)lround(from + (to - from) * (place - below)) << shift;
    }
    return mixed;
}

double demo_random(od_scene *scene, double low, double high) {
    return low + (high - low) * od_scene_random(scene);
}

od_quat demo_random_rotation(od_scene *scene) {
    od_quat q;
    q.w = od_scene_random_normal(scene);
    q.x = od_scene_random_normal(scene);
    q.y = od_scene_random_normal(scene);
    q.z = od_scene_random_normal(scene);
    return od_quat_normalize(q);
}

double demo_widest_joint_gap(const od_scene *scene) {
    double widest = 0;
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        widest = fmax(widest, od_joint_gap(od_scene_joint(scene, i)));
    }
    return widest;
}

od_node *demo_look(od_scene *scene, od_vec3 eye, od_vec3 target) {
    od_node *camera = od_camera_create("camera", NULL);
    bool is_set = camera && od_node_look_at(camera, eye, target) == OD_OK &&
                  od_scene_set_camera(scene, camera) == OD_OK;
    return is_set ? camera : NULL;
}

void *demo_state(od_scene *scene, size_t size) {
    static const od_model_class state_class = {.struct_size = sizeof state_class, .kind = "demo"};
    for (int i = 0; i < od_scene_model_count(scene); i++) {
        if (od_model_get_class(od_scene_model(scene, i)) == &state_class) {
            return od_model_state(od_scene_model(scene, i));
        }
    }
    od_model *model = od_model_create(scene, &state_class, NULL, NULL, size);
    return model ? od_model_state(model) : NULL;
}
