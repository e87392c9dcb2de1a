/* A ball of 1.5 t on a chain swings through a brick wall. */
#include "demo.h"

enum { COURSES = 13, BRICKS_PER_COURSE = 10, LINKS = 9 };
enum { STEEL = 0x70757e, CRANE = 0xf2c14e };

static const od_vec3 brick_size = {0.25, 0.5, 0.25};
static const od_vec3 pivot = {0, 0, 7};
static const double ball_radius = 0.6, swing_radius = 5.6, start_angle = 1.15;

typedef struct impact {
    double speed;
    double wall_sag; /* of the top brick, until then */
} impact;

/* Every other course has a half brick at each end. */
static void build_wall(od_scene *scene) {
    static const uint32_t clays[] = {0xb5533c, 0xc4644a, 0xa84a36, 0xcf7657};
    const double pitch = brick_size.y + 0.015;
    const od_shape *whole = od_box_create(brick_size);
    const od_shape *half = od_box_create(od_sub(brick_size, od_v3(0, pitch / 2, 0)));
    for (int course = 0; course < COURSES; course++) {
        int count = BRICKS_PER_COURSE + course % 2;
        for (int i = 0; i < count; i++) {
            /* -1 for the first half brick, 1 for the last, and 0 for a whole one. */
            int end = course % 2 * ((i == count - 1) - (i == 0));
            od_vec3 place = {ball_radius + brick_size.x / 2,
                             (i - (count - 1) / 2.0 - end / 4.0) * pitch,
                             (course + 0.5) * brick_size.z};
            od_body_def def =
                demo_body(end ? half : whole, place, clays[(int)demo_random(scene, 0, 4)]);
            def.name = course == COURSES - 1 && i == 0 ? "top_brick" : NULL;
            def.density = 1800;
            od_body_create(scene, &def);
        }
    }
}

/* A length of chain collides as one capsule, and is drawn as two loops at right angles. */
static void draw_loops(od_node *node, double length) {
    od_pose pose = od_node_world_pose(node);
    for (int loop = 0; loop < 2; loop++) {
        od_vec3 side = od_v3(loop ? 0 : 0.055, loop ? 0.055 : 0, 0);
        od_vec3 low = {0, 0, (loop - 1) * length / 2 - 0.025},
                high = {0, 0, loop * length / 2 + 0.025};
        od_vec3 corners[] = {od_add(low, side), od_add(high, side), od_sub(high, side),
                             od_sub(low, side)};
        for (int i = 0; i < 4; i++) {
            demo_draw_rod(node, od_pose_apply(pose, corners[i]),
                          od_pose_apply(pose, corners[(i + 1) % 4]), 0.024, STEEL);
        }
    }
}

static od_body *hang(od_scene *scene, od_body *above, od_vec3 anchor, const od_body_def *def) {
    od_joint_def joint = od_joint_defaults();
    joint.type = OD_JOINT_BALL;
    joint.parent = above;
    joint.child = od_body_create(scene, def);
    joint.anchor = anchor;
    return od_joint_create(scene, &joint) ? joint.child : NULL;
}

static od_body *build_ball_and_chain(od_scene *scene) {
    od_vec3 along = {-sin(start_angle), 0, -cos(start_angle)};
    double pitch = (swing_radius - ball_radius) / LINKS;
    od_body_def link = demo_body(od_capsule_create(0.05, pitch - 0.06), pivot, STEEL);
    link.pose.rotation = od_quat_between(od_v3(0, 0, 1), along);
    link.mass = 10;
    link.draws_shapes = false;
    od_body *above = NULL;
    for (int i = 0; i < LINKS; i++) {
        link.pose.position = od_add_scaled(pivot, along, (i + 0.5) * pitch);
        above = hang(scene, above, od_add_scaled(pivot, along, i * pitch), &link);
        draw_loops(od_body_node(above), pitch);
    }
    od_vec3 center = od_add_scaled(pivot, along, swing_radius);
    od_body_def ball = demo_body(od_sphere_create(ball_radius), center, STEEL);
    ball.mass = 1500;
    od_body *hung = hang(scene, above, od_add_scaled(pivot, along, LINKS * pitch), &ball);
    od_node_set_metallic(od_body_node(hung), 0.5);
    return hung;
}

static void draw_gantry(od_node *node) {
    for (int side = -1; side <= 1; side += 2) {
        od_vec3 top = {0, 3.6 * side, pivot.z};
        demo_draw_rod(node, od_v3(-3, 4 * side, 0), top, 0.09, CRANE);
        demo_draw_rod(node, od_v3(0, 4 * side, 0), top, 0.09, CRANE);
        demo_draw_rod(node, pivot, top, 0.12, CRANE);
    }
}

static void on_first_hit(const od_message *message, void *user) {
    double top = od_body_position(od_scene_find_body(message->scene, "top_brick")).z;
    *(impact *)user =
        (impact){od_message_contact(message)->approach_speed, (COURSES - 0.5) * brick_size.z - top};
}

static od_scene *build(void) {
    od_scene *scene = demo_scene_with_ground(0.004);
    if (!scene) {
        return NULL;
    }
    build_wall(scene);
    draw_gantry(od_scene_root(scene));

    od_subscription_def hit = od_subscription_defaults();
    hit.topic = OD_CONTACT_BEGIN;
    hit.subject = build_ball_and_chain(scene);
    hit.once = true;
    hit.handler = on_first_hit;
    hit.user = demo_state(scene, sizeof(impact));
    bool is_built = hit.subject && hit.user && od_bus_subscribe_with(od_scene_bus(scene), &hit);
    return is_built && demo_look(scene, od_v3(8.4, -9.6, 4.2), od_v3(0, 0, 3.1)) ? scene : NULL;
}

static void check(od_scene *scene, demo_report *report) {
    const impact *first = demo_state(scene, sizeof *first);
    double fall_speed = sqrt(2 * 9.81 * swing_radius * (1 - cos(start_angle)));
    demo_expect(report, "the ball's speed at the wall, against its fall (m/s)", first->speed,
                0.98 * fall_speed, 1.02 * fall_speed);
    demo_expect(report, "the wall's sag until then (m)", first->wall_sag, -0.01, 0.01);

    int thrown = 0;
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        thrown += od_body_position(od_scene_body(scene, i)).x > 2;
    }
    demo_expect(report, "bricks thrown clear", thrown, 10, INFINITY);
    demo_expect(report, "the chain's widest gap (m)", demo_widest_joint_gap(scene), 0, 0.005);
}

const demo wrecking_ball_demo = {
    .name = "wrecking-ball",
    .summary = "a ball on a chain swings through a brick wall",
    .picture_time = 1.85,
    .build = build,
    .duration = 3,
    .check = check,
};
