#include "base/unused.h"
#include "parts.h"
#include "scenes.h"

static const double servo_effort = 200;

static void add_servo(bench_description *scene, bench_joint hinge) {
    hinge.max_effort = servo_effort;
    bench_add_joint(scene, hinge);
}

bench_description bench_arm(OD_UNUSED bench_grid grid) {
    const int links = 7;
    const double length = 0.2, base_height = 0.1;
    bench_description scene = bench_begin(2, 1 + links);
    bench_begin_joints(&scene, links, 0.001);
    scene.aim = bench_aim_swings;
    bench_add_ground(&scene, 10, 10);
    int shape = bench_add_box(&scene, 0.08, 0.08, length);
    int parent = BENCH_WORLD;
    for (int i = 0; i < links; i++) {
        double bottom = base_height + i * length;
        int link =
            bench_add_link(&scene, shape, 4 - 0.5 * i, od_pose_at(0, 0, bottom + length / 2));
        add_servo(&scene, (bench_joint){.parent = parent,
                                        .child = link,
                                        .anchor = {0, 0, bottom},
                                        .axis = i % 2 ? od_v3(0, 1, 0) : od_v3(0, 0, 1),
                                        .swing = 0.6,
                                        .frequency = 0.5 + 0.05 * i});
        parent = link;
    }
    return scene;
}

static const double bone_length = 0.2, bone_radius = 0.02, bone_tilt = 0.7;

static od_pose pose_between(od_vec3 top, od_vec3 bottom) {
    return od_pose_make(od_lerp(top, bottom, 0.5),
                        od_quat_between(od_v3(0, 0, 1), od_sub(top, bottom)));
}

/* The knee bends twice as far as the hip, which keeps the foot under the hip. */
static void add_leg(bench_description *scene, int trunk, od_vec3 hip, int hip_shape, int bone) {
    const double squat = 0.3, frequency = 1;
    const od_vec3 forward = {1, 0, 0}, left = {0, 1, 0};
    double drop = bone_length * cos(bone_tilt);
    od_vec3 knee = od_add(hip, od_v3(-bone_length * sin(bone_tilt), 0, -drop));
    od_vec3 foot = od_add(hip, od_v3(0, 0, -2 * drop));
    int pelvis = bench_add_link(scene, hip_shape, 0.7, od_pose_at(hip.x, hip.y, hip.z));
    int thigh = bench_add_link(scene, bone, 1, pose_between(hip, knee));
    int calf = bench_add_link(scene, bone, 0.2, pose_between(knee, foot));
    add_servo(scene, (bench_joint){trunk, pelvis, hip, forward, .swing = 0, frequency});
    add_servo(scene, (bench_joint){pelvis, thigh, hip, left, .swing = squat, frequency});
    add_servo(scene, (bench_joint){thigh, calf, knee, left, .swing = -2 * squat, frequency});
}

bench_description bench_quadruped(OD_UNUSED bench_grid grid) {
    bench_description scene = bench_begin(4, 14);
    bench_begin_joints(&scene, 12, 0.002);
    scene.aim = bench_aim_swings;
    bench_add_plane(&scene);

    double height = 2 * bone_length * cos(bone_tilt) + bone_radius;
    int trunk =
        bench_add_link(&scene, bench_add_box(&scene, 0.5, 0.2, 0.1), 10, od_pose_at(0, 0, height));
    int hip_shape = bench_add_shape(&scene, (bench_shape){.type = OD_SHAPE_SPHERE, .radius = 0.04});
    int bone = bench_add_shape(
        &scene,
        (bench_shape){.type = OD_SHAPE_CAPSULE, .radius = bone_radius, .length = bone_length});
    for (int leg = 0; leg < 4; leg++) {
        od_vec3 hip = od_v3(leg < 2 ? 0.2 : -0.2, leg % 2 ? -0.14 : 0.14, height);
        add_leg(&scene, trunk, hip, hip_shape, bone);
    }
    return scene;
}
