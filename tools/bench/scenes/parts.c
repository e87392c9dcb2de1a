#include "parts.h"

#include "base/random.h"

bench_description bench_begin(int most_shapes, int most_bodies) {
    return (bench_description){.step = 1.0 / 120,
                               .shapes = bench_allocate(most_shapes, sizeof(bench_shape)),
                               .bodies = bench_allocate(most_bodies, sizeof(bench_body))};
}

void bench_begin_joints(bench_description *scene, int most_joints, double step) {
    scene->joints = bench_allocate(most_joints, sizeof(bench_joint));
    scene->step = step;
}

void bench_add_joint(bench_description *scene, bench_joint joint) {
    scene->joints[scene->joint_count++] = joint;
}

int bench_add_shape(bench_description *scene, bench_shape shape) {
    scene->shapes[scene->shape_count] = shape;
    return scene->shape_count++;
}

int bench_add_box(bench_description *scene, double x, double y, double z) {
    return bench_add_shape(scene, (bench_shape){.type = OD_SHAPE_BOX, .size = {x, y, z}});
}

bench_body *bench_add_body(bench_description *scene, int shape, double mass, od_pose pose) {
    bench_body *body = &scene->bodies[scene->body_count++];
    *body = (bench_body){.shape = shape, .mass = mass, .pose = pose};
    return body;
}

int bench_add_link(bench_description *scene, int shape, double mass, od_pose pose) {
    bench_add_body(scene, shape, mass, pose)->link = true;
    return scene->body_count - 1;
}

void bench_add_plane(bench_description *scene) {
    int plane = bench_add_shape(scene, (bench_shape){.type = OD_SHAPE_PLANE});
    bench_add_body(scene, plane, 0, od_pose_identity());
}

void bench_add_ground(bench_description *scene, double size_x, double size_y) {
    bench_add_body(scene, bench_add_box(scene, size_x, size_y, 2), 0, od_pose_at(0, 0, -1));
}

void bench_add_pit(bench_description *scene, double size_x, double size_y) {
    const double height = 12, thickness = 1;
    bench_add_ground(scene, size_x + 10, size_y + 10);
    int along_x = bench_add_box(scene, size_x + 2 * thickness, thickness, height);
    int along_y = bench_add_box(scene, thickness, size_y, height);
    for (int side = -1; side <= 1; side += 2) {
        double x = side * (size_x + thickness) / 2, y = side * (size_y + thickness) / 2;
        bench_add_body(scene, along_x, 0, od_pose_at(0, y, height / 2));
        bench_add_body(scene, along_y, 0, od_pose_at(x, 0, height / 2));
    }
}

double bench_solid_mass(const bench_shape *shape) {
    const double density = 1000;
    double disc = OD_PI * shape->radius * shape->radius;
    double ball = disc * shape->radius * 4 / 3, barrel = disc * shape->length;
    switch (shape->type) {
    case OD_SHAPE_BOX:
        return density * shape->size.x * shape->size.y * shape->size.z;
    case OD_SHAPE_CYLINDER:
        return density * barrel;
    case OD_SHAPE_CONVEX:
        return density * ball / 2;
    default:
        return density * (ball + barrel);
    }
}

double bench_centered(int index, int count, double pitch) {
    return (index - (count - 1) / 2.0) * pitch;
}

double bench_random(uint64_t *seed, double low, double high) {
    return low + (high - low) * od_random_uniform(seed);
}

/* Uniform over all rotations, by Shoemake's method. */
od_quat bench_random_rotation(uint64_t *seed) {
    double share = bench_random(seed, 0, 1);
    double first = bench_random(seed, 0, 2 * OD_PI), second = bench_random(seed, 0, 2 * OD_PI);
    double a = sqrt(share), b = sqrt(1 - share);
    return (od_quat){a * cos(first), a * sin(first), b * cos(second), b * sin(second)};
}
