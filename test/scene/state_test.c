#include "support/testing.h"

#include <odeon/odeon.h>

/* A double pendulum of two 1 m rods on the world, and a dumbbell that floats. */
static const char workshop[] =
    "odeon: 1\n"
    "world: {gravity: [0, 0, 0]}\n"
    "materials: {rubber: {friction: 0.9}}\n"
    "bodies:\n"
    "  - {name: upper, shape: &rod {type: box, size: [1, 0.1, 0.1]}, position: [0.5, 0, 0]}\n"
    "  - {name: lower, shape: *rod, position: [1.5, 0, 0]}\n"
    "  - {name: left, shape: *rod, mass: 2, position: [0, 10, 0]}\n"
    "  - {name: right, shape: *rod, mass: 2, position: [1, 10, 0]}\n"
    "  - {name: ball, shape: {type: sphere, radius: 0.5}, mass: 1, position: [0, 20, 0]}\n"
    "  - {name: post, motion: static, shape: *rod, position: [0, 30, 0]}\n"
    "  - {name: flag, shape: *rod, position: [1, 30, 0]}\n"
    "joints:\n"
    "  - {name: shoulder, type: hinge, parent: world, child: upper, anchor: [0, 0, 0]}\n"
    "  - {name: elbow, type: hinge, parent: upper, child: lower, anchor: [1, 0, 0],\n"
    "     limits: [-2, 2]}\n"
    "  - {name: waist, type: hinge, parent: left, child: right, anchor: [0.5, 10, 0]}\n"
    "  - {name: swivel, type: hinge, parent: post, child: flag, anchor: [0.5, 30, 0]}\n";

static od_scene *load(const char *text) {
    od_document *document = od_document_parse(text, "state.yaml", NULL);
    assert_made(document);
    return od_document_scene(document);
}

#define PATHS(...) ((const char *[]){__VA_ARGS__, NULL})
#define VALUES(...) ((const double[]){__VA_ARGS__})

static od_status jump(od_scene *scene, const char *const *paths, const double *values) {
    int count = 0;
    while (paths[count]) {
        count++;
    }
    return od_scene_set_state(scene, od_scene_match_all_signals(scene, paths, count), values);
}

static od_vec3 position_of(const od_scene *scene, const char *name) {
    return od_body_position(od_scene_find_body(scene, name));
}

TEST(coordinates_place_the_links) {
    OD_POOL_SCOPE;
    od_scene *scene = load(workshop);
    const double a = 7, b = -1, rate = 3;
    assert_ok(jump(scene, PATHS("shoulder.q", "elbow.q", "elbow.qd"), VALUES(a, b, rate)));
    od_vec3 along = od_v3(cos(a + b), sin(a + b), 0);
    assert_vec3_near(position_of(scene, "lower"),
                     od_add_scaled(od_v3(cos(a), sin(a), 0), along, 0.5), 1e-12);
    assert_vec3_near(od_body_velocity(od_scene_find_body(scene, "lower")),
                     od_cross(od_v3(0, 0, 0.5 * rate), along), 1e-12);
    assert_near(od_scene_read(scene, "shoulder.q"), a, 1e-12);

    assert_ok(od_scene_step(scene, 1));
    assert_near(od_scene_read(scene, "shoulder.q"), a, 1e-4);
    assert_near(od_scene_read(scene, "elbow.q"), b + rate * od_scene_time(scene), 1e-4);
}

TEST(any_link_carries_a_floating_tree_and_its_joints_keep_their_state) {
    OD_POOL_SCOPE;
    od_scene *scene = load(workshop);
    assert_ok(jump(scene, PATHS("waist.q", "waist.qd"), VALUES(OD_PI / 2, 1)));
    assert_ok(jump(
        scene,
        PATHS("right.position.*", "right.rpy.z", "right.velocity.*", "right.angular_velocity.z"),
        VALUES(5, 5, 5, 0, 0, 0, 2, 0)));
    assert_vec3_near(position_of(scene, "right"), od_v3(5, 5, 5), 1e-12);
    assert_vec3_near(position_of(scene, "left"), od_v3(4.5, 5.5, 5), 1e-12);
    assert_near(od_scene_read(scene, "waist.q"), OD_PI / 2, 1e-12);
    assert_near(od_scene_read(scene, "waist.qd"), 1, 1e-12);
    assert_near(od_scene_read(scene, "left.angular_velocity.z"), -1, 1e-12);
    assert_vec3_near(od_body_velocity(od_scene_find_body(scene, "left")), od_v3(0.5, 0, 2), 1e-12);
}

TEST(a_base_takes_its_tree_along_at_once) {
    OD_POOL_SCOPE;
    od_scene *scene = load(workshop);
    assert_ok(jump(scene, PATHS("swivel.q", "post.position.z"), VALUES(OD_PI / 2, 3)));
    assert_vec3_near(position_of(scene, "flag"), od_v3(0.5, 30.5, 3), 1e-12);
}

TEST(a_mimic_joint_follows_and_a_servo_holds) {
    OD_POOL_SCOPE;
    od_scene *scene = load(workshop);
    od_joint *shoulder = od_scene_find_joint(scene, "shoulder");
    od_motor_def servo = od_motor_defaults();
    servo.mode = OD_MOTOR_POSITION;
    assert_ok(od_joint_set_motor(shoulder, 0, &servo));
    assert_ok(od_joint_couple(od_scene_find_joint(scene, "elbow"), shoulder, -2, 0.1));
    assert_ok(jump(scene, PATHS("shoulder.q"), VALUES(0.5)));
    assert_near(od_scene_read(scene, "elbow.q"), -0.9, 1e-12);
    assert_ok(od_scene_step(scene, 10));
    assert_near(od_scene_read(scene, "shoulder.q"), 0.5, 1e-9);
}

TEST(a_vehicles_wheels_roll_along) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_vehicle_def *def = od_ready_vehicle("saloon");
    const od_vehicle *car = od_vehicle_create(scene, def);
    assert_ok(jump(scene, PATHS("saloon.velocity.x"), VALUES(10)));
    assert_near(od_vehicle_wheel(car, 0)->spin * def->axles[0]->wheel_radius, 10, 0.5);
}

static void assert_refused(od_scene *scene, const char *const *paths, const double *values,
                           const char *cause) {
    uint64_t before = od_scene_hash(scene);
    assert_int_equal(jump(scene, paths, values), OD_INVALID);
    assert_error_contains(cause);
    assert_true(od_scene_hash(scene) == before);
}

/* A parallelogram, whose rocker's joint closes the loop. It keeps its branch through dead points.
 */
TEST(a_loop_follows_whichever_joint_is_set) {
    OD_POOL_SCOPE;
    const char *const given[][2] = {{"crank.q", "crank.qd"}, {"rocker.q", "rocker.qd"}};
    for (int i = 0; i < 2; i++) {
        od_scene *scene = load("odeon: 1\ntemplates: [&b {mass: 1, inertia: [0.01, 0.01, 0.01]}, "
                               "&h {type: hinge, axis: [0, 1, 0]}]\n"
                               "bodies: [{<<: *b, name: dial}, {<<: *b, name: a}, {<<: *b, name: "
                               "rod, position: [0.2, 0, "
                               "0.1]}, {<<: *b, name: c, position: [0.4, 0, 0]}]\n"
                               "joints:\n"
                               "- {<<: *h, name: crank, parent: world, child: a}\n"
                               "- {<<: *h, parent: a, child: rod, anchor: [0, 0, 0.1]}\n"
                               "- {<<: *h, parent: rod, child: c, anchor: [0.4, 0, 0.1]}\n"
                               "- {<<: *h, name: rocker, parent: world, child: c}\n"
                               "- {<<: *h, name: gear, parent: c, child: dial, mimic: {joint: "
                               "rocker, multiplier: 2}}\n");
        assert_ok(jump(scene, PATHS(given[i][0], given[i][1]), VALUES(7, 3)));
        assert_near(od_scene_read(scene, given[1 - i][0]), 7, 1e-9);
        assert_near(od_scene_read(scene, given[1 - i][1]), 3, 1e-6);
        assert_near(od_scene_read(scene, "gear.q"), 14, 1e-8);
        assert_vec3_near(od_body_position(od_scene_find_body(scene, "rod")),
                         od_v3(0.2 + 0.1 * sin(7), 0, 0.1 * cos(7)), 1e-9);
    }
}

TEST(a_state_that_cannot_be_is_refused_whole) {
    OD_POOL_SCOPE;
    od_scene *scene = load(workshop);
    assert_refused(scene, PATHS("ball.position.x", "elbow.q"), VALUES(1, 2.1),
                   "outside its limits");
    assert_refused(scene, PATHS("ball.position.x", "elbow.qd"), VALUES(1, NAN), "elbow.qd");
    assert_refused(scene, PATHS("ball.speed"), VALUES(1), "no state");
    assert_refused(scene, PATHS("lower.position.x"), VALUES(1), "something fixed");
    assert_refused(scene, PATHS("left.position.x", "right.position.x"), VALUES(1, 2), "only one");
    assert_refused(scene, PATHS("ball.rpy.x", "ball.quaternion.w"), VALUES(1, 1), "not both");
    assert_refused(scene, PATHS("ball.quaternion.w"), VALUES(0), "ball");
    assert_refused(scene, PATHS("post.velocity.x"), VALUES(1), "static");

    const od_signal_list *foreign = od_scene_match_signals(load(workshop), "ball.position.x");
    assert_int_equal(od_scene_set_state(scene, foreign, VALUES(1)), OD_INVALID);
    assert_error_contains("not in this scene");
}

TEST(motion_and_gravity_can_be_read_in_a_bodys_axes) {
    OD_POOL_SCOPE;
    od_scene *scene = load(workshop);
    assert_ok(od_scene_set_gravity(scene, od_v3(0, 0, -10)));
    assert_ok(jump(scene, PATHS("ball.rpy.y", "ball.velocity.x", "ball.angular_velocity.z"),
                   VALUES(OD_PI / 6, 2, 4)));
    double seen[9];
    const char *const *paths =
        PATHS("ball.local_gravity.*", "ball.local_velocity.*", "ball.local_angular_velocity.*");
    assert_ok(od_signal_list_read(od_scene_match_all_signals(scene, paths, 3), seen));
    const double expected[9] = {5, 0, -5 * sqrt(3), sqrt(3), 0, 1, -2, 0, 2 * sqrt(3)};
    for (int i = 0; i < 9; i++) {
        assert_near(seen[i], expected[i], 1e-12);
    }
}

TEST(mass_and_friction_are_inputs) {
    OD_POOL_SCOPE;
    od_scene *scene = load(workshop);
    assert_ok(od_scene_write(scene, "ball.mass", 5));
    assert_near(od_body_mass(od_scene_find_body(scene, "ball")).inertia.x.x, 0.4 * 5 * 0.25, 1e-12);
    assert_int_equal(od_scene_write(scene, "ball.mass", -1), OD_INVALID);

    assert_ok(od_scene_write(scene, "materials.rubber.friction", 0.15));
    od_material rubber = od_scene_find_material(scene, "rubber");
    assert_near(od_scene_surface(scene, rubber, OD_DEFAULT_MATERIAL).friction, 0.3, 1e-12);
    assert_int_equal(od_signal_list_count(od_scene_match_signals(scene, "materials.*.friction")),
                     2);
    assert_null(od_scene_signal(scene, "materials.rubber.fricton"));
    assert_error_contains("friction");

    assert_ok(od_scene_write(scene, "elbow.damping", 0.25));
    assert_near(od_joint_coordinate(od_scene_find_joint(scene, "elbow"), 0).damping, 0.25, 0);
    assert_near(od_joint_coordinate(od_scene_find_joint(scene, "elbow"), 0).high, 2, 0);
}

TEST(a_sliding_balls_contact_torque_is_its_friction_times_its_radius) {
    OD_POOL_SCOPE;
    od_scene *scene = load("odeon: 1\n"
                           "bodies:\n"
                           "  - {name: ground, motion: static, shape: {type: plane}}\n"
                           "  - {name: ball, shape: {type: sphere, radius: 0.5}, mass: 2,\n"
                           "     position: [0, 0, 0.5], velocity: [5, 0, 0]}\n");
    assert_ok(od_scene_run(scene, 0.1));
    assert_near(od_scene_read(scene, "ball.contact_torque.y"), 0.6 * 2 * 9.81 * 0.5, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates_place_the_links),
        cmocka_unit_test(any_link_carries_a_floating_tree_and_its_joints_keep_their_state),
        cmocka_unit_test(a_base_takes_its_tree_along_at_once),
        cmocka_unit_test(a_mimic_joint_follows_and_a_servo_holds),
        cmocka_unit_test(a_vehicles_wheels_roll_along),
        cmocka_unit_test(a_loop_follows_whichever_joint_is_set),
        cmocka_unit_test(a_state_that_cannot_be_is_refused_whole),
        cmocka_unit_test(motion_and_gravity_can_be_read_in_a_bodys_axes),
        cmocka_unit_test(mass_and_friction_are_inputs),
        cmocka_unit_test(a_sliding_balls_contact_torque_is_its_friction_times_its_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
