/* Armature, velocity targets, gains as signals, and what becomes of bad values. */
#include "support/pooled.h"
#include "support/robots.h"
#include "support/scene_text.h"

#define ARM "demos/files/arm.urdf"

/* A free-floating body of 2 kg and 0.5 kg m^2 on the joint "j". */
#define ON_JOINT(keys)                                         \
    "world: {gravity: [0, 0, 0], sleep: false}\n"              \
    "bodies: [{name: b, mass: 2, inertia: [0.5, 0.5, 0.5]}]\n" \
    "joints: [{name: j, parent: world, child: b, " keys "}]\n"

enum { ARM_JOINTS = 7 };

static double after(od_scene *scene, double seconds, const char *signal) {
    assert_ok(od_scene_run(scene, seconds));
    return od_scene_read(scene, signal);
}

TEST(armature_adds_to_the_inertia_of_each_coordinate) {
    od_scene *scene =
        scene_of(ON_JOINT("type: hinge, armature: 1.5, motor: {mode: effort, target: 4}"));
    assert_near(after(scene, 1, "j.qd"), 4 / (0.5 + 1.5), 1e-4);
    assert_ok(od_joint_set_armature(od_scene_joint(scene, 0), 0, 3.5));
    assert_near(od_joint_armature(od_scene_joint(od_scene_clone(scene), 0), 0), 3.5, 0);
    assert_near(after(scene, 1, "j.qd"), 2 + 4 / (0.5 + 3.5), 1e-4);
    assert_ok(od_scene_reset(scene));
    assert_near(od_joint_armature(od_scene_joint(scene, 0), 0), 1.5, 0);

    scene = scene_of(ON_JOINT("type: slider, armature: 6, motor: {mode: effort, target: 4}"));
    assert_near(after(scene, 1, "j.qd"), 4.0 / (2 + 6), 1e-4);

    scene = scene_of(ON_JOINT("type: universal, armature: 9, "
                              "second: {armature: 1.5, motor: {mode: effort, target: 1}}"));
    assert_near(after(scene, 1, "j.qd2"), 1 / (0.5 + 1.5), 1e-4);
}

TEST(a_balls_armature_acts_about_every_axis) {
    od_scene *scene = scene_of(ON_JOINT("type: ball, armature: 1.5"));
    od_body *body = od_scene_find_body(scene, "b");
    assert_ok(od_body_hold_torque(body, od_v3(1, -2, 3)));
    assert_ok(od_scene_run(scene, 0.5));
    assert_vec3_near(od_body_angular_velocity(body), od_v3(0.25, -0.5, 0.75), 1e-4);
}

TEST(a_bad_armature_is_refused_by_name) {
    assert_refused(ON_JOINT("type: hinge, armature: -1"),
                   "joint \"j\": armature must be at least 0");
    assert_refused(ON_JOINT("type: fixed, armature: 1"), "armature");
    assert_refused(ON_JOINT("type: ball, second: {armature: 1}"), "armature");

    od_scene *scene = scene_of(ON_JOINT("type: ball, armature: 1"));
    od_joint *joint = od_scene_joint(scene, 0);
    const double bad[] = {-1, NAN, INFINITY};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(od_joint_set_armature(joint, 0, bad[i]), OD_INVALID);
        assert_error_contains("joint \"j\": armature");
    }
    assert_int_equal(od_joint_set_armature(joint, 1, 2), OD_INVALID);
    assert_int_equal(od_joint_set_armature(joint, 2, 2), OD_INVALID);
    assert_near(od_joint_armature(joint, 0), 1, 0);
    assert_true(isnan(od_joint_armature(joint, 2)));

    od_joint_def def = od_joint_defaults();
    def.child = od_joint_child(joint);
    def.armature[1] = 1;
    assert_null(od_joint_create(scene, &def));
    assert_error_contains("no coordinate 1 to take an armature");
}

static const char *arm_entry(const char *joints) {
    od_text *text = pooled_text();
    od_text_printf(text, "robots: [{name: bot, urdf: \"%s\", base: fixed, joints: {%s}}]\n",
                   source_path(ARM), joints);
    return text->data;
}

TEST(a_robots_joints_take_armature_by_glob) {
    od_scene *scene =
        scene_of(arm_entry("\"*\": {armature: 0.1}, elbow: {armature: 0.3}, pan: {q: 1}"));
    od_robot *arm = od_scene_find_robot(scene, "bot");
    assert_near(od_joint_armature(joint_of(arm, "pan"), 0), 0.1, 0);
    assert_near(od_joint_armature(joint_of(arm, "elbow"), 0), 0.3, 0);
    assert_near(od_joint_armature(joint_of(arm, "right_grip"), 0), 0.1, 0);
    assert_contains(od_robot_describe(arm), "armature 0.3");
    assert_refused(arm_entry("elbow: {armature: -2}"), "joint \"bot/elbow\": armature");
}

/* At rest, kp (target - q) + kd target_velocity + feed_forward = 0. */
TEST(each_term_of_the_control_law_is_a_key_and_an_input) {
    od_scene *scene = scene_of(ON_JOINT("type: slider, motor: {mode: position, target: 1, kp: 200, "
                                        "kd: 40, target_velocity: 0.5, feed_forward: 10}"));
    assert_near(after(scene, 3, "j.q"), 1 + (40 * 0.5 + 10) / 200, 1e-6);

    const char *const inputs[] = {"j.kp", "j.kd", "j.target_velocity", "j.feed_forward"};
    const double values[] = {800, 80, -2, 40};
    for (int i = 0; i < 4; i++) {
        assert_ok(od_scene_write(scene, inputs[i], values[i]));
        assert_near(od_scene_read(scene, inputs[i]), values[i], 0);
    }
    assert_near(after(scene, 3, "j.q"), 1 + (80.0 * -2 + 40) / 800, 1e-6);

    assert_int_equal(od_scene_write(scene, "j.kd", -1), OD_INVALID);
    assert_error_contains("joint \"j\": kd must be at least 0");
    assert_near(od_scene_read(scene, "j.kd"), 80, 0);
    assert_false(od_scene_has_signal(scene, "j.kp2"));

    assert_int_equal(od_signal_list_count(od_scene_match_signals(scene, "*.kp")), 1);
    assert_int_equal(od_signal_list_count(od_scene_match_signals(scene, "j.t*")), 1);
}

TEST(a_gain_that_is_written_makes_a_spring_of_an_ideal_servo) {
    od_scene *scene = scene_of(ON_JOINT("type: hinge2, second: {motor: {mode: position}}"));
    assert_near(od_scene_read(scene, "j.kp2"), 0, 0);
    assert_int_equal(od_scene_write(scene, "j.kp", 1), OD_INVALID);
    assert_error_contains("has no motor");
    assert_ok(od_scene_write(scene, "j.kp2", 50));
    assert_ok(od_scene_write(scene, "j.kd2", 10));
    assert_ok(od_scene_write(scene, "j.feed_forward2", 5));
    assert_near(after(scene, 3, "j.q2"), 5.0 / 50, 1e-6);
}

static const double RAMP_SPEED = 0.5;

static void follow_ramp(od_robot *cart, double period, void *velocities) {
    (void)period;
    double goal = RAMP_SPEED * od_scene_time(od_robot_scene(cart));
    assert_ok(od_robot_command_state(cart, (double[]){goal, OD_UNCHANGED}, velocities, NULL));
}

static double lag_on_ramp(double *velocities) {
    od_robot *cart = spawn_file("demos/files/cart_pole.urdf", OD_BASE_FIXED);
    assert_ok(od_robot_hold(cart));
    assert_ok(
        od_robot_set_gains(cart, (double[]){200, OD_UNCHANGED}, (double[]){40, OD_UNCHANGED}));
    assert_ok(od_robot_set_controller(cart, INFINITY, follow_ramp, velocities));
    run_robot(cart, 2);
    double lag = 2 * RAMP_SPEED - od_joint_position(od_robot_joint(cart, 0), 0);
    assert_ok(od_robot_hold(cart));
    assert_near(motor_of(od_robot_joint(cart, 0)).target_velocity, 0, 0);
    return lag;
}

TEST(a_velocity_target_takes_away_the_lag_on_a_ramp) {
    assert_near(lag_on_ramp(NULL), 40 * RAMP_SPEED / 200, 1e-4);
    assert_near(lag_on_ramp((double[]){RAMP_SPEED, 0}), 0, 1e-4);
}

static void assert_refusal(od_robot *arm, od_status status, const char *joint, const char *field) {
    assert_int_equal(status, OD_INVALID);
    assert_error_contains(joint);
    assert_error_contains(field);
    od_motor_def first = motor_of(od_robot_joint(arm, 0));
    assert_int_equal(first.mode, OD_MOTOR_OFF);
    assert_true(isnan(first.kp) && first.feed_forward == 0 && first.target_velocity == 0);
    assert_near(od_joint_position(od_robot_joint(arm, 0), 0), 0, 0);
}

TEST(a_bad_entry_of_an_array_is_named_and_none_is_applied) {
    od_robot *arm = spawn_file(ARM, OD_BASE_FIXED);
    const double good[ARM_JOINTS] = {1, 1, 1}, bad[ARM_JOINTS] = {1, 1, NAN};
    const double negative[ARM_JOINTS] = {1, 1, -1};
    double out[ARM_JOINTS];
    assert_refusal(arm, od_robot_command_state(arm, bad, good, good), "bot/elbow", "positions");
    assert_refusal(arm, od_robot_command_state(arm, good, bad, good), "bot/elbow", "velocities");
    assert_refusal(arm, od_robot_command_state(arm, good, good, bad), "bot/elbow", "feed_forward");
    assert_refusal(arm, od_robot_set_gains(arm, good, negative), "bot/elbow", "kd");
    assert_refusal(arm, od_robot_set_state(arm, good, bad), "bot/elbow", "velocities");
    assert_refusal(arm, od_robot_inverse_dynamics(arm, NULL, good, bad, out), "bot/elbow",
                   "accelerations");

    od_motor_def motor = od_motor_defaults();
    motor.mode = OD_MOTOR_POSITION;
    motor.target_velocity = INFINITY;
    assert_refusal(arm, od_joint_set_motor(od_robot_joint(arm, 0), 0, &motor), "bot/pan",
                   "target_velocity");

    od_joint_remove(joint_of(arm, "elbow"));
    arm = od_scene_find_robot(od_scene_clone(od_robot_scene(arm)), "bot");
    assert_refusal(arm, od_robot_command_efforts(arm, good), "elbow", "removed");
    assert_refusal(arm, od_robot_hold(arm), "elbow", "removed");
    assert_refusal(arm, od_robot_set_gains(arm, good, good), "elbow", "removed");
    assert_refusal(arm, od_robot_set_state(arm, good, NULL), "elbow", "removed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(armature_adds_to_the_inertia_of_each_coordinate),
        POOLED_TEST(a_balls_armature_acts_about_every_axis),
        POOLED_TEST(a_bad_armature_is_refused_by_name),
        POOLED_TEST(a_robots_joints_take_armature_by_glob),
        POOLED_TEST(each_term_of_the_control_law_is_a_key_and_an_input),
        POOLED_TEST(a_gain_that_is_written_makes_a_spring_of_an_ideal_servo),
        POOLED_TEST(a_velocity_target_takes_away_the_lag_on_a_ramp),
        POOLED_TEST(a_bad_entry_of_an_array_is_named_and_none_is_applied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
