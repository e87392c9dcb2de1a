/* An arm picks up a mug by its handle, and pours balls into a bowl. The mug and the bowl are
 * concave meshes on free bodies: they collide as they are drawn, and weigh what they enclose. */
#include "demo.h"

#include <stdio.h>

enum { GRIP = 6, JOINTS, BALLS = 24, SIDES = 32, MOST_CORNERS = 4096 };

#define TABLE_HEIGHT 0.2
#define BALL_RADIUS 0.009
#define MUG_RADIUS 0.04
#define MUG_HEIGHT 0.09
#define BOWL_RADIUS 0.11
#define HANDLE_RADIUS 0.03
#define FINGER_OPEN 0.03

static const od_vec3 mug_place = {0.62, 0.12, TABLE_HEIGHT},
                     bowl_place = {0.62, -0.1, TABLE_HEIGHT};

/* Where the tool holds the handle, in the mug's frame. The fingertips then brace its wall. */
static const od_vec3 hold = {-MUG_RADIUS - 0.0148, 0, MUG_HEIGHT / 2};

typedef struct {
    double radius, z;
} outline_point;

typedef struct {
    od_vec3 corners[MOST_CORNERS];
    uint32_t indices[MOST_CORNERS];
    int count;
} workpiece;

/* Turns a closed outline about the Z of a pose, through `steps` of the SIDES in a whole turn. */
static void turn(workpiece *w, const outline_point *outline, int count, od_pose pose, int steps) {
    static const int onward[6] = {0, 0, 1, 0, 1, 1}, around[6] = {0, 1, 1, 0, 1, 0};
    for (int i = 0; i < 6 * count * steps; i++, w->count++) {
        outline_point p = outline[(i / 6 % count + onward[i % 6]) % count];
        double angle = 2 * OD_PI * ((i / 6 / count + around[i % 6]) % SIDES) / SIDES;
        w->corners[w->count] =
            od_pose_apply(pose, od_v3(p.radius * cos(angle), p.radius * sin(angle), p.z));
        w->indices[w->count] = (uint32_t)w->count;
    }
}

static const od_shape *finish(const workpiece *w) {
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = w->corners;
    def.vertex_count = w->count;
    def.indices = w->indices;
    def.triangle_count = w->count / 3;
    return od_mesh_shape_create(&def);
}

static const od_shape *make_mug(void) {
    const double wall = 0.004, inner = MUG_RADIUS - wall, strap = HANDLE_RADIUS - 0.007;
    const outline_point cup[] = {{0, 0},
                                 {MUG_RADIUS - 0.003, 0},
                                 {MUG_RADIUS, 0.003},
                                 {MUG_RADIUS, MUG_HEIGHT},
                                 {inner, MUG_HEIGHT},
                                 {inner, wall},
                                 {0, wall}};
    const outline_point handle[] = {
        {strap, -0.007}, {HANDLE_RADIUS, -0.007}, {HANDLE_RADIUS, 0.007}, {strap, 0.007}};
    workpiece w = {0};
    turn(&w, cup, 7, od_pose_identity(), SIDES);
    /* Half a ring, whose open ends lie within the wall. */
    od_pose upright = od_pose_make(od_v3(-MUG_RADIUS + wall / 2, 0, MUG_HEIGHT / 2),
                                   od_quat_from_rpy(od_v3(OD_PI / 2, -OD_PI / 2, 0)));
    turn(&w, handle, 4, upright, SIDES / 2);
    return finish(&w);
}

static const od_shape *make_bowl(void) {
    enum { RINGS = 7 };
    const double wall = 0.004, foot = 0.45, rim = 1.35; /* angles from the bottom of a sphere */
    outline_point outline[2 * RINGS + 2] = {{0, 0}};
    for (int i = 0; i < RINGS; i++) {
        double angle = foot + (rim - foot) * i / (RINGS - 1), center = BOWL_RADIUS * cos(foot);
        double inner = BOWL_RADIUS - wall;
        outline[1 + i] =
            (outline_point){BOWL_RADIUS * sin(angle), center - BOWL_RADIUS * cos(angle)};
        outline[2 * RINGS - i] = (outline_point){inner * sin(angle), center - inner * cos(angle)};
    }
    outline[2 * RINGS + 1].z = outline[2 * RINGS].z;
    workpiece w = {0};
    turn(&w, outline, 2 * RINGS + 2, od_pose_identity(), SIDES);
    return finish(&w);
}

/* Where the tool goes: an offset from where it holds the standing mug, and a tilt about its axis.
 */
typedef struct {
    od_vec3 offset;
    double tilt;
    bool gripping;
    double seconds;
} move;

static const move moves[] = {
    {{-0.06, 0, 0}, .seconds = 0.5},     {.seconds = 0.7},
    {.gripping = true, .seconds = 0.4},  {{0, 0, 0.11}, .gripping = true, .seconds = 0.8},
    {{0, -0.135, 0.11}, 0.9, true, 1.2}, {{0, -0.15, 0.1}, 2.05, true, 2.6},
    {{0, -0.15, 0.1}, 2.05, true, 0.6},  {{0, 0, 0.11}, 0, true, 1.5},
    {.gripping = true, .seconds = 0.9},  {.seconds = 0.4},
    {{-0.06, 0, 0}, .seconds = 0.7},
};

enum { MOVES = sizeof moves / sizeof *moves };

typedef struct {
    int moves_done;
    double elapsed;
    double q[JOINTS];
    int ik_failures;
    od_vec3 gripped_at; /* in the mug's frame */
    double largest_slip;
} pourer;

static od_pose tool_pose(const move *m) {
    od_quat forwards = od_quat_from_rpy(od_v3(0, OD_PI / 2, 0));
    return od_pose_make(od_add(od_add(mug_place, hold), m->offset),
                        od_quat_mul(od_quat_from_rpy(od_v3(m->tilt, 0, 0)), forwards));
}

static bool reach(od_robot *robot, od_pose target, double *q) {
    od_ik_def ik = od_ik_defaults();
    ik.link = od_robot_find_link(robot, "tool");
    ik.target = target;
    ik.restarts = 0; /* a far solution would make the arm leap */
    return od_robot_solve_ik(robot, &ik, q) == OD_OK;
}

static void control(od_robot *robot, double period, void *user) {
    pourer *state = user;
    if (state->moves_done == MOVES) {
        return;
    }
    const move *present = &moves[state->moves_done];
    const move *last = state->moves_done > 0 ? present - 1 : present;
    state->elapsed += period;
    double t = fmin(1, state->elapsed / present->seconds);
    od_pose target = od_pose_lerp(tool_pose(last), tool_pose(present), t * t * (3 - 2 * t));
    state->ik_failures += !reach(robot, target, state->q);
    state->q[GRIP] = present->gripping ? 0 : FINGER_OPEN;

    double gravity[JOINTS];
    od_robot_gravity_efforts(robot, NULL, gravity);
    od_robot_command_positions(robot, state->q, gravity);

    od_pose mug = od_body_pose(od_scene_find_body(od_robot_scene(robot), "mug"));
    od_vec3 tool = od_pose_unapply(mug, od_body_position(od_robot_find_link(robot, "tool")));
    if (!last->gripping) {
        state->gripped_at = tool;
    } else if (present->gripping) {
        state->largest_slip = fmax(state->largest_slip, od_distance(tool, state->gripped_at));
    }
    if (t == 1) {
        state->elapsed = 0;
        state->moves_done++;
    }
}

static od_body *find_ball(const od_scene *scene, int index) {
    char name[32];
    snprintf(name, sizeof name, "ball%d", index);
    return od_scene_find_body(scene, name);
}

static bool lay_table(od_scene *scene) {
    od_body_def mug = demo_body(make_mug(), mug_place, 0x3B82D9);
    od_body_def bowl = demo_body(make_bowl(), bowl_place, 0xF0E6D2);
    mug.name = "mug";
    bowl.name = "bowl";
    mug.density = 1200;
    bowl.density = 2400;
    od_vec3 middle = {0.66, 0, TABLE_HEIGHT / 2};
    bool laid = demo_add_block(scene, od_v3(0.32, 0.52, TABLE_HEIGHT), middle, 0x9C7A54) &&
                od_body_create(scene, &mug) && od_body_create(scene, &bowl);
    const od_shape *sphere = od_sphere_create(BALL_RADIUS);
    for (int i = 0; laid && i < BALLS; i++) {
        char name[32];
        snprintf(name, sizeof name, "ball%d", i);
        int layer = i / 8; /* each nests in the one below */
        double angle = OD_PI / 4 * (i + 0.5 * layer);
        od_vec3 place = {0.0265 * cos(angle), 0.0265 * sin(angle), 0.0131 + 0.0149 * layer};
        od_body_def ball =
            demo_body(sphere, od_add(mug_place, place), demo_spectrum(i / (BALLS - 1.0)));
        ball.name = name;
        ball.angular_damping = 2;
        laid = od_body_create(scene, &ball) != NULL;
    }
    return laid;
}

static od_scene *build(void) {
    static const double kp[JOINTS] = {6000, 6000, 4000, 1000, 1000, 400, 5000};
    static const double kd[JOINTS] = {150, 150, 90, 20, 20, 8, 80};
    static const double elbow_up[JOINTS] = {0.2, 0.6, 1.8, 0, -0.8, 0, FINGER_OPEN};

    od_scene *scene = demo_scene_with_ground(0.002);
    od_robot_def def = od_robot_defaults();
    def.blueprint = od_urdf_load(demo_file("arm.urdf"), NULL);
    def.base = OD_BASE_FIXED;
    od_robot *robot = scene && def.blueprint ? od_robot_create(scene, &def) : NULL;
    pourer *state = robot ? demo_state(scene, sizeof *state) : NULL;
    if (!state || !lay_table(scene) || od_robot_set_state(robot, elbow_up, NULL) ||
        od_robot_get_state(robot, state->q, NULL, NULL) ||
        !reach(robot, tool_pose(moves), state->q) || od_robot_set_state(robot, state->q, NULL) ||
        od_robot_set_gains(robot, kp, kd) || od_robot_set_controller(robot, 250, control, state)) {
        return NULL;
    }
    return demo_look(scene, od_v3(0.98, -0.45, 0.68), od_v3(0.54, -0.02, 0.3)) ? scene : NULL;
}

static void check(od_scene *scene, demo_report *report) {
    const pourer *state = demo_state(scene, sizeof *state);
    od_pose bowl = od_body_pose(od_scene_find_body(scene, "bowl"));
    od_pose mug = od_body_pose(od_scene_find_body(scene, "mug"));
    int in_bowl = 0;
    for (int i = 0; i < BALLS; i++) {
        /* Anything under the bowl, or beside it, is farther than this from its middle. */
        od_vec3 place = od_pose_unapply(bowl, od_body_position(find_ball(scene, i)));
        in_bowl += od_distance(place, od_v3(0, 0, 0.9 * BOWL_RADIUS)) < BOWL_RADIUS - BALL_RADIUS &&
                   place.z < BOWL_RADIUS / 2;
    }
    demo_expect(report, "moves made", state->moves_done, MOVES, MOVES);
    demo_expect(report, "targets out of reach", state->ik_failures, 0, 0);
    demo_expect(report, "largest slip of the handle, m", state->largest_slip, 0, 0.002);
    demo_expect(report, "balls in the bowl", in_bowl, BALLS, BALLS);
    demo_expect(report, "miss of the mug's old place, m", od_distance(mug.position, mug_place), 0,
                0.003);
    demo_expect(report, "tilt of the mug, rad",
                acos(fmin(od_rotate(mug.rotation, od_v3(0, 0, 1)).z, 1)), 0, 0.01);
}

const demo pouring_demo = {
    .name = "pouring",
    .summary = "an arm picks up a mug by its handle, and pours balls into a bowl",
    .picture_time = 5.4,
    .build = build,
    .duration = 11,
    .check = check,
};
