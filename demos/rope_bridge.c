/* Crates drop on a bridge of hinged planks. Its two ends end up carrying the whole weight. */
#include "demo.h"

enum { PLANKS = 24, CRATES = 4, ROPE = 0xd9c59a, STONE = 0x9c9a94, POST = 0x6b4630 };

static const double span = 9, deck_height = 2.6, sag = 0.8, half_width = 0.75, rail_height = 0.85;

/* The bridge never quite stops swaying, so its support is averaged over this part of the run. */
enum { SETTLED_TIME = 3, END_TIME = 8 };

/* Where two planks meet. They start on a parabola, which is close to how they hang. */
static od_vec3 knot(int index) {
    double across = 2.0 * index / PLANKS - 1;
    return od_v3(across * span / 2, 0, deck_height - sag * (1 - across * across));
}

static void draw_ropes(od_node *plank, od_vec3 from, od_vec3 to) {
    for (int side = -1; side <= 1; side += 2) {
        od_vec3 edge = {0, side * half_width, 0}, rail = {0, side * half_width, rail_height};
        od_vec3 middle = od_lerp(from, to, 0.5);
        demo_draw_rod(plank, od_add(from, edge), od_add(to, edge), 0.025, ROPE);
        demo_draw_rod(plank, od_add(od_lerp(from, to, -0.15), rail),
                      od_add(od_lerp(from, to, 1.15), rail), 0.025, ROPE);
        demo_draw_rod(plank, od_add(middle, edge), od_add(middle, rail), 0.01, ROPE);
    }
}

static od_body *add_plank(od_scene *scene, int index) {
    od_vec3 from = knot(index), to = knot(index + 1);
    od_body_def def = demo_body(od_box_create(od_v3(0.33, 2 * half_width + 0.1, 0.05)),
                                od_lerp(from, to, 0.5), index % 2 ? 0xa9794a : 0xb98a57);
    def.pose.rotation = od_quat_between(od_v3(1, 0, 0), od_sub(to, from));
    def.density = 600;
    def.linear_damping = 1.5;
    od_body *plank = od_body_create(scene, &def);
    if (plank) {
        draw_ropes(od_body_node(plank), from, to);
    }
    return plank;
}

static od_joint *tie(od_scene *scene, od_body *parent, od_body *child, int index) {
    od_joint_def hinge = od_joint_defaults();
    hinge.type = OD_JOINT_HINGE;
    hinge.parent = parent;
    hinge.child = child;
    hinge.anchor = knot(index);
    hinge.axis = od_v3(0, 1, 0);
    hinge.coordinates[0].damping = 40;
    return od_joint_create(scene, &hinge);
}

static void add_pier(od_scene *scene, int side) {
    demo_add_block(scene, od_v3(2, 2.4, deck_height),
                   od_v3(side * (span / 2 + 1.03), 0, deck_height / 2), STONE);
    for (int edge = -1; edge <= 1; edge += 2) {
        od_vec3 foot = {side * (span / 2 + 0.08), edge * half_width, deck_height};
        demo_draw_rod(od_scene_root(scene), foot, od_add(foot, od_v3(0, 0, 1)), 0.07, POST);
    }
}

static void add_up_support(const od_message *message, void *mean) {
    od_vec3 support = od_add(od_joint_reaction_force(od_scene_joint(message->scene, 0)),
                             od_joint_reaction_force(od_scene_joint(message->scene, PLANKS)));
    double share = message->time > SETTLED_TIME ? message->elapsed / (END_TIME - SETTLED_TIME) : 0;
    *(od_vec3 *)mean = od_add_scaled(*(od_vec3 *)mean, support, share);
}

static od_scene *build(void) {
    od_scene *scene = demo_scene_with_ground(1.0 / 120);
    od_body *last = NULL;
    for (int i = 0; i < PLANKS; i++) {
        od_body *plank = scene ? add_plank(scene, i) : NULL;
        if (!plank || !tie(scene, last, plank, i)) {
            return NULL;
        }
        last = plank;
    }
    tie(scene, NULL, last, PLANKS);
    add_pier(scene, -1);
    add_pier(scene, 1);

    for (int i = 0; i < CRATES; i++) {
        od_vec3 place = {1.1 * i - 1.9, demo_random(scene, -0.1, 0.1), deck_height + 0.2 + 0.6 * i};
        od_body_def crate =
            demo_body(od_box_create(od_v3(0.6, 0.6, 0.5)), place, demo_spectrum(0.1 + 0.23 * i));
        crate.pose.rotation = od_quat_from_rpy(od_v3(0, 0, demo_random(scene, -0.5, 0.5)));
        crate.mass = 40;
        od_body_create(scene, &crate);
    }
    od_vec3 *support = demo_state(scene, sizeof *support);
    if (!support || !od_bus_subscribe(od_scene_bus(scene), OD_POST_STEP, add_up_support, support)) {
        return NULL;
    }
    return demo_look(scene, od_v3(-3.2, -9.6, 5.2), od_v3(-0.7, 0, 1.8)) ? scene : NULL;
}

static void check(od_scene *scene, demo_report *report) {
    double weight = 0;
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        weight += 9.81 * od_body_mass(od_scene_body(scene, i)).mass;
    }
    od_vec3 support = *(od_vec3 *)demo_state(scene, sizeof support);
    demo_expect(report, "the mean lift at both ends, against the weight (N)", support.z,
                0.99 * weight, 1.01 * weight);
    demo_expect(report, "their net pull along the bridge (N)", support.x, -0.01 * weight,
                0.01 * weight);
    demo_expect(report, "the widest joint gap (m)", demo_widest_joint_gap(scene), 0, 0.002);
}

const demo rope_bridge_demo = {
    .name = "rope-bridge",
    .summary = "crates drop on a bridge of hinged planks",
    .picture_time = 4,
    .build = build,
    .duration = END_TIME,
    .check = check,
};
