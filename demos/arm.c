/* An arm stacks blocks. Its tool follows straight lines by inverse kinematics, its motors are
 * springs helped by gravity compensation, and friction alone holds a block in its gripper. */
#include "demo.h"

#include <stdio.h>

enum { GRIP = 6, JOINTS, BLOCKS = 4 };

#define BLOCK_SIZE 0.05
#define FINGER_OPEN 0.04
#define FINGER_SHUT 0.015 /* well inside a block, so that the motor's spring squeezes it */
#define CLEARANCE 0.12    /* the tool travels this far above where it is going */

static const od_vec3 tower = {0.42, -0.2, 0};

typedef struct {
    bool at_tower, raised, gripping;
    double seconds;
} move;

static const move moves[] = {
    {.raised = true, .seconds = 1.1},
    {.seconds = 0.7},
    {.gripping = true, .seconds = 0.3},
    {.gripping = true, .raised = true, .seconds = 0.5},
    {.at_tower = true, .gripping = true, .raised = true, .seconds = 1.1},
    {.at_tower = true, .gripping = true, .seconds = 0.8},
    {.at_tower = true, .seconds = 0.3},
    {.at_tower = true, .raised = true, .seconds = 0.5},
};

enum { MOVES = sizeof moves / sizeof *moves };

typedef struct {
    int moves_done;
    double elapsed;
    od_pose from, to;
    double q[JOINTS];
    int ik_failures;
} stacker;

static od_body *find_block(const od_scene *scene, int index) {
    char name[32];
    snprintf(name, sizeof name, "block%d", index);
    return od_scene_find_body(scene, name);
}

static od_pose goal_of(const od_scene *scene, int block, move next) {
    od_pose goal = od_pose_at(tower.x, tower.y, (block + 0.5) * BLOCK_SIZE);
    if (!next.at_tower) {
        goal = od_body_pose(find_block(scene, block));
        goal.position.z = BLOCK_SIZE / 2;
    }
    goal.position.z += next.raised ? CLEARANCE + block * BLOCK_SIZE : 0;
    goal.rotation = od_quat_from_rpy(od_v3(0, OD_PI, od_quat_to_rpy(goal.rotation).z));
    return goal;
}

/* Eases in and out, and arrives a little early so that the springs can settle. */
static double progress(double fraction) {
    double t = fmin(1, fraction / 0.8);
    return t * t * (3 - 2 * t);
}

static void control(od_robot *robot, double period, void *user) {
    stacker *state = user;
    if (state->moves_done == BLOCKS * MOVES) {
        return;
    }
    move present = moves[state->moves_done % MOVES];
    if (state->elapsed == 0) {
        state->from = state->to;
        state->to = goal_of(od_robot_scene(robot), state->moves_done / MOVES, present);
    }
    state->elapsed += period;

    od_ik_def ik = od_ik_defaults();
    ik.link = od_robot_find_link(robot, "tool");
    ik.target = od_pose_lerp(state->from, state->to, progress(state->elapsed / present.seconds));
    ik.restarts = 0; /* a far solution would make the arm leap */
    state->ik_failures += od_robot_solve_ik(robot, &ik, state->q) != OD_OK;
    state->q[GRIP] = present.gripping ? FINGER_SHUT : FINGER_OPEN;

    double gravity[JOINTS];
    od_robot_gravity_efforts(robot, NULL, gravity);
    od_robot_command_positions(robot, state->q, gravity);

    if (state->elapsed >= present.seconds) {
        state->elapsed = 0;
        state->moves_done++;
    }
}

static bool add_blocks(od_scene *scene) {
    static const struct {
        double x, y, yaw;
        uint32_t color;
    } blocks[BLOCKS] = {
        {0.5, 0.08, 0.3, 0xD9483B},
        {0.33, 0.2, -0.4, 0x3B82D9},
        {0.46, 0.28, 0.7, 0x4CAF62},
        {0.22, 0.38, 1.1, 0xF2C230},
    };
    const od_shape *cube = od_box_create(od_v3(BLOCK_SIZE, BLOCK_SIZE, BLOCK_SIZE));
    for (int i = 0; i < BLOCKS; i++) {
        char name[32];
        snprintf(name, sizeof name, "block%d", i);
        od_body_def block =
            demo_body(cube, od_v3(blocks[i].x, blocks[i].y, BLOCK_SIZE / 2), blocks[i].color);
        block.name = name;
        block.mass = 0.1;
        block.pose.rotation = od_quat_from_rpy(od_v3(0, 0, blocks[i].yaw));
        if (!od_body_create(scene, &block)) {
            return false;
        }
    }
    return true;
}

static od_scene *build(void) {
    static const double kp[JOINTS] = {3000, 3000, 2000, 500, 500, 200, 2000};
    static const double kd[JOINTS] = {100, 100, 60, 15, 15, 6, 50};
    static const double ready[JOINTS] = {0, 0.1, 1.5, 0, 1.5, 0, FINGER_OPEN};

    od_scene *scene = demo_scene_with_ground(0.002);
    od_robot_def def = od_robot_defaults();
    def.blueprint = od_urdf_load(demo_file("arm.urdf"), NULL);
    def.base = OD_BASE_FIXED;
    od_robot *robot = scene && def.blueprint ? od_robot_create(scene, &def) : NULL;
    stacker *state = robot ? demo_state(scene, sizeof *state) : NULL;
    if (!state || !add_blocks(scene) || od_robot_set_state(robot, ready, NULL) ||
        od_robot_set_gains(robot, kp, kd) || od_robot_set_controller(robot, 250, control, state)) {
        return NULL;
    }
    od_robot_get_state(robot, state->q, NULL, NULL);
    state->to = od_body_pose(od_robot_find_link(robot, "tool"));
    return demo_look(scene, od_v3(1.3, 0.55, 0.6), od_v3(0.25, 0, 0.24)) ? scene : NULL;
}

static void check(od_scene *scene, demo_report *report) {
    const stacker *state = demo_state(scene, sizeof *state);
    double worst_place = 0, worst_turn = 0;
    for (int i = 0; i < BLOCKS; i++) {
        od_pose pose = od_body_pose(find_block(scene, i));
        od_vec3 place = od_v3(tower.x, tower.y, (i + 0.5) * BLOCK_SIZE);
        worst_place = fmax(worst_place, od_distance(pose.position, place));
        worst_turn = fmax(worst_turn, od_length(od_quat_to_rotation_vector(pose.rotation)));
    }
    demo_expect(report, "moves made", state->moves_done, BLOCKS * MOVES, BLOCKS * MOVES);
    demo_expect(report, "targets out of reach", state->ik_failures, 0, 0);
    demo_expect(report, "largest miss of a block in the tower, m", worst_place, 0, 0.002);
    demo_expect(report, "largest turn of a block, rad", worst_turn, 0, 0.02);
}

const demo arm_demo = {
    .name = "arm",
    .summary = "an arm picks up four blocks and stacks them, by inverse kinematics",
    .picture_time = 14.8,
    .build = build,
    .duration = 22,
    .check = check,
};
