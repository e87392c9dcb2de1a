/* Mechanisms with many joints. */
#include "parts.h"
#include "scenes.h"

#include "base/unused.h"

static const od_vec3 up = {0, 0, 1};

/* The hub speeds up smoothly towards 3 rad/s. */
static void aim_hub(const bench_description *scene, int step, double *targets) {
    const double speed = 3, time_constant = 0.3;
    double time = (step + 1) * scene->step;
    targets[0] = speed * (time + time_constant * expm1(-time / time_constant));
}

bench_description bench_hub(bench_grid grid) {
    const double radius = 0.5, height = 1, length = 0.3;
    int count = grid.columns;
    bench_description scene = bench_begin(2, 1 + count);
    bench_begin_joints(&scene, 1 + count, 0.002);
    scene.aim = aim_hub;
    int disc = bench_add_shape(
        &scene, (bench_shape){.type = OD_SHAPE_CYLINDER, .radius = radius, .length = 0.05});
    int rod = bench_add_box(&scene, 0.01, 0.01, length);
    int hub = bench_add_link(&scene, disc, 10, od_pose_at(0, 0, height));
    bench_add_joint(&scene, (bench_joint){BENCH_WORLD, hub, {0, 0, height}, up, .max_effort = 500});
    for (int i = 0; i < count; i++) {
        od_quat turn = od_quat_from_axis_angle(up, 2 * OD_PI * i / count);
        od_vec3 pivot = od_rotate(turn, od_v3(radius, 0, height));
        int pendulum = bench_add_link(&scene, rod, 0.05,
                                      od_pose_make(od_add_scaled(pivot, up, -length / 2), turn));
        bench_add_joint(
            &scene, (bench_joint){hub, pendulum, pivot, .axis = od_rotate(turn, od_v3(0, 1, 0))});
    }
    return scene;
}

/* The hinges' axes alternate, and the chain starts straight and tilted about both. */
bench_description bench_chain(bench_grid grid) {
    const double length = 0.1;
    int count = grid.columns;
    bench_description scene = bench_begin(1, count);
    bench_begin_joints(&scene, count, 0.002);
    int shape = bench_add_box(&scene, 0.03, 0.03, length);
    od_pose top = od_pose_make(od_v3(0, 0, count * length), od_quat_from_rpy(od_v3(0.3, 0.3, 0)));
    int parent = BENCH_WORLD;
    for (int i = 0; i < count; i++) {
        od_pose pose = od_pose_mul(top, od_pose_at(0, 0, -(i + 0.5) * length));
        int link = bench_add_link(&scene, shape, 0.1, pose);
        od_vec3 axis = od_rotate(top.rotation, i % 2 ? od_v3(0, 1, 0) : od_v3(1, 0, 0));
        bench_add_joint(&scene,
                        (bench_joint){parent, link, od_pose_apply(pose, od_scale(up, length / 2)),
                                      axis, .damping = 0.01});
        parent = link;
    }
    return scene;
}

static void add_ball_joint(bench_description *scene, int parent, int child, od_vec3 offset) {
    od_vec3 anchor = od_pose_apply(scene->bodies[child].pose, offset);
    bench_add_joint(scene, (bench_joint){parent, child, anchor, up, .type = OD_JOINT_BALL});
}

/* It starts flat, at 45 degrees, and swings down. */
bench_description bench_net(bench_grid grid) {
    const double pitch = 0.1;
    int count = grid.columns * grid.rows;
    bench_description scene = bench_begin(1, count);
    bench_begin_joints(&scene, 2 * count, scene.step);
    int shape = bench_add_shape(&scene, (bench_shape){.type = OD_SHAPE_SPHERE, .radius = 0.04});
    od_pose edge =
        od_pose_make(od_v3(0, 0, grid.rows * pitch), od_quat_from_rpy(od_v3(OD_PI / 4, 0, 0)));
    for (int i = 0; i < count; i++) {
        int column = i % grid.columns, row = i / grid.columns;
        od_pose place = od_pose_at(column * pitch, 0, -(row + 0.5) * pitch);
        bench_add_link(&scene, shape, 0.1, od_pose_mul(edge, place));
        add_ball_joint(&scene, row > 0 ? i - grid.columns : BENCH_WORLD, i, od_v3(0, 0, pitch / 2));
        if (column > 0) {
            add_ball_joint(&scene, i - 1, i, od_v3(-pitch / 2, 0, 0));
        }
    }
    return scene;
}

enum { PLANKS = 24, CRATES = 4 };

static const double span = 9, deck_height = 2.6, sag = 0.8;

/* Where two planks meet, on a parabola. */
static od_vec3 knot(int index) {
    double across = 2.0 * index / PLANKS - 1;
    return od_v3(across * span / 2, 0, deck_height - sag * (1 - across * across));
}

static void tie_planks(bench_description *scene, int parent, int child, int index) {
    bench_add_joint(scene, (bench_joint){parent, child, knot(index), {0, 1, 0}, .damping = 40});
}

bench_description bench_rope_bridge(OD_UNUSED bench_grid grid) {
    bench_description scene = bench_begin(4, PLANKS + CRATES + 3);
    bench_begin_joints(&scene, PLANKS + 1, scene.step);
    int plank = bench_add_box(&scene, 0.33, 1.6, 0.05);
    double plank_mass = 0.6 * bench_solid_mass(&scene.shapes[plank]);
    for (int i = 0; i < PLANKS; i++) {
        od_vec3 from = knot(i), to = knot(i + 1);
        od_pose pose =
            od_pose_make(od_lerp(from, to, 0.5), od_quat_between(od_v3(1, 0, 0), od_sub(to, from)));
        bench_add_body(&scene, plank, plank_mass, pose)->linear_damping = 1.5;
        tie_planks(&scene, i > 0 ? i - 1 : BENCH_WORLD, i, i);
    }
    tie_planks(&scene, BENCH_WORLD, PLANKS - 1, PLANKS);

    bench_add_plane(&scene);
    int pier = bench_add_box(&scene, 2, 2.4, deck_height);
    for (int side = -1; side <= 1; side += 2) {
        bench_add_body(&scene, pier, 0, od_pose_at(side * (span / 2 + 1.03), 0, deck_height / 2));
    }
    int crate = bench_add_box(&scene, 0.6, 0.6, 0.5);
    uint64_t seed = 1;
    for (int i = 0; i < CRATES; i++) {
        od_vec3 place = {1.1 * i - 1.9, bench_random(&seed, -0.1, 0.1),
                         deck_height + 0.2 + 0.6 * i};
        od_quat turn = od_quat_from_axis_angle(up, bench_random(&seed, -0.5, 0.5));
        bench_add_body(&scene, crate, 40, od_pose_make(place, turn));
    }
    return scene;
}
