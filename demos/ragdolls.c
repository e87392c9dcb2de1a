/* Ragdolls, each twelve capsules on joints with a person's limits, are pushed down the stairs. */
#include "demo.h"

enum { DOLLS = 5, STAIRS = 14, BONES = 12, SKIN = 0xe8c39e, TROUSERS = 0x3d4f6b };
enum { SHIRT = 0 }; /* stands for each doll's own colour */

static const double rise = 0.24, tread = 0.27, landing = 1.2, stair_width = 6;

/* A capsule that hangs from its parent at `from`. The doll faces +X. Bones that share no joint
 * collide, so they must not overlap where no bend can part them. */
typedef struct bone {
    int parent;
    od_vec3 from, to;
    double radius;
    uint32_t color;
    od_joint_type joint;
    double low, high; /* a hinge's bend; a ball joint swings up to `high`, and twists by `low` */
} bone;

static const bone skeleton[BONES] = {
    {-1, {0, -0.06, 0.98}, {0, 0.06, 0.98}, 0.115, TROUSERS, OD_JOINT_BALL, 0, 0},
    {0, {0, 0, 1.06}, {0, 0, 1.26}, 0.115, SHIRT, OD_JOINT_BALL, -0.4, 0.5},
    {1, {0, -0.09, 1.37}, {0, 0.09, 1.37}, 0.115, SHIRT, OD_JOINT_FIXED, 0, 0},
    {2, {0, 0, 1.57}, {0, 0, 1.65}, 0.1, SKIN, OD_JOINT_BALL, -0.8, 0.6},
    {2, {0, 0.21, 1.42}, {0, 0.36, 1.18}, 0.052, SHIRT, OD_JOINT_BALL, -0.8, 1.5},
    {4, {0, 0.36, 1.18}, {0, 0.4, 0.88}, 0.043, SKIN, OD_JOINT_HINGE, -2.3, 0},
    {2, {0, -0.21, 1.42}, {0, -0.36, 1.18}, 0.052, SHIRT, OD_JOINT_BALL, -0.8, 1.5},
    {6, {0, -0.36, 1.18}, {0, -0.4, 0.88}, 0.043, SKIN, OD_JOINT_HINGE, -2.3, 0},
    {0, {0, 0.1, 0.88}, {0, 0.11, 0.5}, 0.075, TROUSERS, OD_JOINT_BALL, -0.4, 1.2},
    {8, {0, 0.11, 0.5}, {0, 0.11, 0.06}, 0.058, TROUSERS, OD_JOINT_HINGE, 0, 2.3},
    {0, {0, -0.1, 0.88}, {0, -0.11, 0.5}, 0.075, TROUSERS, OD_JOINT_BALL, -0.4, 1.2},
    {10, {0, -0.11, 0.5}, {0, -0.11, 0.06}, 0.058, TROUSERS, OD_JOINT_HINGE, 0, 2.3},
};

static od_joint *join(od_scene *scene, const bone *spec, od_pose doll, od_body *parent,
                      od_body *child) {
    od_joint_def def = od_joint_defaults();
    def.type = spec->joint;
    def.parent = parent;
    def.child = child;
    def.anchor = od_pose_apply(doll, spec->from);
    od_vec3 axis = spec->joint == OD_JOINT_HINGE ? od_v3(0, 1, 0) : od_sub(spec->to, spec->from);
    def.axis = od_rotate(doll.rotation, axis);
    if (spec->joint == OD_JOINT_HINGE) {
        def.coordinates[0] = (od_coordinate){.low = spec->low, .high = spec->high, .damping = 0.3};
    } else if (spec->joint == OD_JOINT_BALL) {
        def.coordinates[0] = (od_coordinate){.low = -INFINITY, .high = spec->high, .damping = 0.3};
        def.coordinates[1] = (od_coordinate){.low = spec->low, .high = -spec->low};
    }
    return od_joint_create(scene, &def);
}

static bool add_doll(od_scene *scene, od_pose doll, double push, uint32_t shirt) {
    od_body *bodies[BONES];
    for (int i = 0; i < BONES; i++) {
        const bone *spec = &skeleton[i];
        od_vec3 middle = od_lerp(spec->from, spec->to, 0.5), along = od_sub(spec->to, spec->from);
        od_body_def def = demo_body(od_capsule_create(spec->radius, od_length(along)), middle,
                                    spec->color == SHIRT ? shirt : spec->color);
        def.pose.rotation = od_quat_between(od_v3(0, 0, 1), along);
        def.pose = od_pose_mul(doll, def.pose);
        def.velocity = od_v3(push * middle.z, 0, 0);
        def.angular_velocity = od_v3(0, push, 0);
        bodies[i] = od_body_create(scene, &def);
        if (!bodies[i] || (i > 0 && !join(scene, spec, doll, bodies[spec->parent], bodies[i]))) {
            return false;
        }
    }
    return true;
}

static od_scene *build(void) {
    od_scene *scene = demo_scene_with_ground(1.0 / 120);
    if (!scene) {
        return NULL;
    }
    od_material_def smooth = od_material_defaults();
    smooth.name = "default";
    smooth.surface.friction = 0.2;
    od_scene_define_material(scene, &smooth);

    for (int i = 0; i < DOLLS; i++) {
        od_vec3 feet = {-0.2, (i - (DOLLS - 1) / 2.0) * 1.05, STAIRS * rise};
        od_pose doll = {feet, od_quat_from_rpy(od_v3(0, 0, demo_random(scene, -OD_PI, OD_PI)))};
        double push = 1.6 + 0.25 * (i * 3 % DOLLS); /* rad/s about its feet; neighbours differ */
        if (!add_doll(scene, doll, push, demo_spectrum(i / (DOLLS - 1.0)))) {
            return NULL;
        }
    }
    for (int i = 0; i < STAIRS; i++) {
        double front = (STAIRS - 1 - i) * tread, height = (i + 1) * rise;
        double depth = i == STAIRS - 1 ? landing : tread;
        demo_add_block(scene, od_v3(depth, stair_width, height),
                       od_v3(front - depth / 2, 0, height / 2), i % 2 ? 0xd6d1c6 : 0xc8c2b6);
    }
    od_node *sun = od_light_create("sun", NULL);
    od_node_look_at(sun, od_v3(4, 2, 7), od_v3(0, 0, 0));
    od_node_add_child(od_scene_root(scene), sun);
    return demo_look(scene, od_v3(9.3, -3.2, 4), od_v3(1.3, -0.2, 1.65)) ? scene : NULL;
}

static void check(od_scene *scene, demo_report *report) {
    double highest_hips = 0, mean_hips = 0, past_limit = 0;
    for (int i = 0; i < DOLLS; i++) {
        double hips = od_body_position(od_scene_body(scene, 1 + i * BONES)).z;
        highest_hips = fmax(highest_hips, hips);
        mean_hips += hips / DOLLS;
    }
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        const od_joint *joint = od_scene_joint(scene, i);
        for (int k = 0; k < od_joint_coordinate_count(joint); k++) {
            od_coordinate limits = od_joint_coordinate(joint, k);
            double q = od_joint_position(joint, k);
            past_limit = fmax(past_limit, fmax(limits.low - q, q - limits.high));
        }
    }
    /* Where one doll stops is down to chance, but all leave the landing and most get far. */
    demo_expect(report, "the highest hips (m)", highest_hips, 0.1, STAIRS * rise);
    demo_expect(report, "their mean height (m)", mean_hips, 0.1, STAIRS * rise / 2);
    demo_expect(report, "the widest joint gap (m)", demo_widest_joint_gap(scene), 0, 0.005);
    demo_expect(report, "the farthest past a limit (rad)", past_limit, 0, 0.05);
}

const demo ragdolls_demo = {
    .name = "ragdolls",
    .summary = "five ragdolls tumble down the stairs",
    .picture_time = 1.15,
    .build = build,
    .duration = 3,
    .check = check,
};
