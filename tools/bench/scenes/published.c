/* Published robots under PD control. */
#include "parts.h"
#include "read_robot.h"
#include "scenes.h"

#include "base/scalar.h"
#include "base/unused.h"

#include <unistd.h>

static const bench_robot_file go1 = {
    BENCH_ROBOTS "/unitree_ros/robots/go1_description/urdf/go1.urdf",
    OD_BASE_FREE,
    .saturation = 0.4,
    .lag = 0.025,
    .pose = {{"*_thigh_joint", 0.9}, {"*_calf_joint", -1.8}},
};

static const bench_robot_file atlas = {
    BENCH_ROBOTS "/drake_models/atlas/atlas_convex_hull.urdf",
    OD_BASE_FREE,
    .saturation = 0.2,
    .lag = 0.025,
    .pose = {{"*_hpy", -0.3},
             {"*_kny", 0.6},
             {"*_aky", -0.3},
             {"*_ely", 1.5},
             {"l_arm_elx", 0.5},
             {"r_arm_elx", -0.5}},
};

/* Its hand points down, 0.5 m in front of its base and 0.2 m above the ground. */
static const bench_robot_file panda = {
    BENCH_ROBOTS "/example-robot-data/robots/panda_description/urdf/panda.urdf",
    OD_BASE_FIXED,
    .saturation = 0.02,
    .lag = 0.01,
    .pose = {{"panda_joint2", 0.046},
             {"panda_joint4", -2.376},
             {"panda_joint6", 2.422},
             {"panda_joint7", OD_PI / 4},
             {"panda_finger_joint1", 0.035}},
};

bool bench_has_published_robots(void) {
    return access(BENCH_ROBOTS, R_OK) == 0;
}

enum { STEPS_PER_COMMAND = 10 };

static void aim_sway(const bench_description *scene, int step, double *targets) {
    const double amplitude = 0.01, frequency = 1;
    if (step % STEPS_PER_COMMAND == 0) {
        double sway = amplitude * sin(2 * OD_PI * frequency * step * scene->step);
        for (int i = 0; i < scene->joint_count; i++) {
            targets[i] = scene->joints[i].start + sway;
        }
    }
}

static void aim_at_random(const bench_description *scene, int step, double *targets) {
    const double reach = 0.5;
    if (step % STEPS_PER_COMMAND == 0) {
        uint64_t seed = (uint64_t)step;
        for (int i = 0; i < scene->joint_count; i++) {
            const bench_joint *joint = &scene->joints[i];
            double target = joint->start + bench_random(&seed, -reach, reach);
            targets[i] = od_clamp(target, joint->low, joint->high);
        }
    }
}

static bench_description driven(const bench_robot_file *file, bench_aim aim) {
    bench_description scene = bench_read_robot(file);
    scene.aim = aim;
    return scene;
}

bench_description bench_go1_sways(OD_UNUSED bench_grid grid) {
    return driven(&go1, aim_sway);
}

bench_description bench_go1_thrashes(OD_UNUSED bench_grid grid) {
    return driven(&go1, aim_at_random);
}

/* At the damping that keeps MuJoCo stable while Atlas thrashes, its feet chatter while it stands,
 * which triples its iterations. */
bench_description bench_atlas_sways(OD_UNUSED bench_grid grid) {
    bench_robot_file less_damped = atlas;
    less_damped.lag = 0.005;
    return driven(&less_damped, aim_sway);
}

bench_description bench_atlas_thrashes(OD_UNUSED bench_grid grid) {
    return driven(&atlas, aim_at_random);
}

enum { WRIST = 6, FINGER, OTHER_FINGER };

/* When each stage of the grasp begins, in seconds. */
static const double closing_time = 1, lifting_time = 1.5, shaking_time = 2.5;

/* Goes smoothly from 0 to 1 between two times. */
static double ease(double time, double from, double to) {
    return (1 - cos(OD_PI * od_clamp((time - from) / (to - from), 0, 1))) / 2;
}

static void aim_grasp(const bench_description *scene, int step, double *targets) {
    /* Lowers the fingertips to 30 mm above the ground. */
    const double descent[WRIST + 1] = {0, 0.413, 0, 0.010, 0, 0.403, 0};
    const double amplitude = 0.1, frequency = 2;
    /* 8 mm short of the box's side, which presses each finger on it with 20 N. */
    const double closed = 0.012;

    double time = step * scene->step;
    double lowered = ease(time, 0, closing_time) - ease(time, lifting_time, shaking_time);
    double shake = amplitude * ease(time, shaking_time, shaking_time + 0.5) *
                   sin(2 * OD_PI * frequency * time);
    for (int i = 0; i <= WRIST; i++) {
        targets[i] = scene->joints[i].start + lowered * descent[i] + shake;
    }
    double open = scene->joints[FINGER].start;
    targets[FINGER] = open + (closed - open) * ease(time, closing_time, lifting_time);
}

bench_description bench_grasp(OD_UNUSED bench_grid grid) {
    bench_description scene = driven(&panda, aim_grasp);
    scene.joints[OTHER_FINGER].leader = &scene.joints[FINGER];
    scene.joints[OTHER_FINGER].max_effort = 0;
    scene.grip = (bench_grip){scene.joints[WRIST].child, scene.body_count, lifting_time};
    bench_add_body(&scene, bench_add_box(&scene, 0.04, 0.04, 0.05), 0.3, od_pose_at(0.5, 0, 0.025));
    return scene;
}
