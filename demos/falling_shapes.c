/* 5,000 boxes, spheres, capsules and cylinders fall into one heap. */
#include "demo.h"

enum { SIDE = 14, SHAPES = 5000 };

static const double spacing = 0.42;

static od_scene *build(void) {
    od_scene *scene = demo_scene_with_ground(1.0 / 60);
    double *start_energy = scene ? demo_state(scene, sizeof *start_energy) : NULL;
    if (!start_energy) {
        return NULL;
    }
    od_material_def rough = od_material_defaults();
    rough.name = "default";
    rough.surface.rolling = 0.01;
    od_scene_define_material(scene, &rough);

    const od_shape *shapes[] = {od_box_create(od_v3(0.24, 0.24, 0.24)), od_sphere_create(0.15),
                                od_capsule_create(0.1, 0.2), od_cylinder_create(0.13, 0.24)};
    for (int i = 0; i < SHAPES; i++) {
        int column = i % SIDE, row = i / SIDE % SIDE, layer = i / (SIDE * SIDE);
        od_vec3 place = od_scale(od_v3(column - SIDE / 2.0, row - SIDE / 2.0, layer + 3), spacing);
        od_body_def def = demo_body(shapes[(int)demo_random(scene, 0, 4)], place,
                                    demo_spectrum((double)i / SHAPES));
        def.pose.rotation = demo_random_rotation(scene);
        def.velocity = od_v3(0.08 * place.x, 0.08 * place.y, 0);
        if (!od_body_create(scene, &def)) {
            return NULL;
        }
    }
    *start_energy = od_scene_energy(scene);
    return demo_look(scene, od_v3(-7, -13, 6), od_v3(0, 0, 2.6)) ? scene : NULL;
}

static void check(od_scene *scene, demo_report *report) {
    const double *start_energy = demo_state(scene, sizeof *start_energy);
    double lowest = INFINITY;
    for (int i = 1; i <= SHAPES; i++) {
        const od_body *body = od_scene_body(scene, i);
        od_bounds bounds = od_shape_bounds(od_body_collider(body, 0)->shape, od_body_pose(body));
        lowest = fmin(lowest, bounds.min.z);
    }
    demo_expect(report, "the lowest point of any shape (m)", lowest, -0.02, 0.001);

    /* The lowest third has landed, which costs energy, and the top layer still falls freely. */
    double fall_speed = 9.81 * od_scene_time(scene);
    demo_expect(report, "the share of the energy that is left",
                od_scene_energy(scene) / *start_energy, 0.67, 0.98);
    demo_expect(report, "the last shape's speed of fall (m/s)",
                -od_body_velocity(od_scene_body(scene, SHAPES)).z, 0.999 * fall_speed,
                1.001 * fall_speed);
}

const demo falling_shapes_demo = {
    .name = "falling-shapes",
    .summary = "5,000 shapes fall into a heap",
    .picture_time = 1.15,
    .build = build,
    .duration = 0.9,
    .check = check,
};
