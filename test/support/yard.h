/* Short ways to put a scene together in a test. Each fails the test if the library refuses. */
#ifndef OD_TEST_YARD_H
#define OD_TEST_YARD_H

#include "support/testing.h"

#include <odeon/odeon.h>

static const double G = 9.81;

/* Runs the statement after it once for each solver setting. */
#define FOR_EACH_SOLVER(solver) \
    for (od_solver solver = OD_SOLVER_AUTO; solver <= OD_SOLVER_TUNED; solver++)

static inline od_scene *make_scene(const od_scene_def *def) {
    od_scene *scene = od_scene_create(def);
    assert_made(scene);
    return scene;
}

/* Nothing sleeps in it. */
static inline od_scene *wakeful_scene(od_solver solver, double gravity) {
    od_scene_def def = od_scene_defaults();
    def.solver = solver;
    def.gravity = od_v3(0, 0, -gravity);
    def.sleep = false;
    return make_scene(&def);
}

static inline od_body_def body_of(const od_shape *shape, double mass, od_vec3 position) {
    od_body_def def = od_body_defaults();
    def.shape = shape;
    def.mass = mass;
    def.pose.position = position;
    return def;
}

static inline od_body *add_body(od_scene *scene, od_body_def def) {
    od_body *body = od_body_create(scene, &def);
    assert_made(body);
    return body;
}

static inline od_body *add_ball(od_scene *scene, double radius, double mass, od_vec3 position) {
    return add_body(scene, body_of(od_sphere_create(radius), mass, position));
}

static inline od_body *add_box(od_scene *scene, od_vec3 size, double mass, od_vec3 position) {
    return add_body(scene, body_of(od_box_create(size), mass, position));
}

static inline od_body *add_cube(od_scene *scene, double side, double mass, od_vec3 position) {
    return add_box(scene, od_v3(side, side, side), mass, position);
}

static inline od_body *add_fixture(od_scene *scene, od_motion motion, const od_shape *shape,
                                   od_vec3 position) {
    od_body_def def = body_of(shape, NAN, position);
    def.motion = motion;
    return add_body(scene, def);
}

static inline od_body *add_ground(od_scene *scene) {
    return add_fixture(scene, OD_STATIC, od_plane_create(), od_v3(0, 0, 0));
}

static inline od_material define_material(od_scene *scene, const char *name, od_surface surface) {
    od_material_def def = od_material_defaults();
    def.name = name;
    def.surface = surface;
    def.surface.stiffness = surface.stiffness > 0 ? surface.stiffness : INFINITY;
    od_material material = od_scene_define_material(scene, &def);
    assert_int_not_equal(material, OD_NO_MATERIAL);
    return material;
}

static inline od_joint_def joint_of(od_joint_type type, od_body *parent, od_body *child,
                                    od_vec3 anchor, od_vec3 axis) {
    od_joint_def def = od_joint_defaults();
    def.type = type;
    def.parent = parent;
    def.child = child;
    def.anchor = anchor;
    def.axis = axis;
    return def;
}

static inline od_joint *add_joint(od_scene *scene, od_joint_def def) {
    od_joint *joint = od_joint_create(scene, &def);
    assert_made(joint);
    return joint;
}

static inline void drive(od_joint *joint, int coordinate, od_motor_mode mode, double target,
                         double max_effort) {
    od_motor_def motor = od_motor_defaults();
    motor.mode = mode;
    motor.target = target;
    motor.max_effort = max_effort;
    assert_ok(od_joint_set_motor(joint, coordinate, &motor));
}

static inline void run_for(od_scene *scene, double seconds) {
    assert_ok(od_scene_run(scene, seconds));
}

#endif
