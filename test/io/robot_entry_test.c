/* The `robots` section of a scene file. */
#include "support/robots.h"
#include "support/sandbox.h"

#include "base/array.h"

#define RUNNER(side, y)                                                        \
    "<link name='" side "_runner'><collision><origin xyz='0 " y " 0.01'/>"     \
    "<geometry><box size='1 0.02 0.02'/></geometry></collision></link>" JOINT( \
        side, "fixed", "deck", side "_runner", "")
#define RUNNERS RUNNER("left", "0.5") RUNNER("right", "-0.5")

/* `robot` holds keys to add to those of a robot "bot", and `rest` further sections. */
static od_scene *load_scene(const char *urdf, const char *robot, const char *rest) {
    od_text *text = pooled_text();
    od_text_printf(text, "odeon: 1\nrobots:\n  - name: bot\n    urdf: '%s'\n%s\n%s",
                   source_path(urdf), robot, rest);
    od_document *document = od_document_parse(od_text_string(text), "scene.yaml", NULL);
    return document ? od_document_scene(document) : NULL;
}

TEST(later_joint_entries_override_earlier_ones_key_by_key) {
    od_scene *scene =
        load_scene("demos/files/arm.urdf",
                   "    base: fixed\n"
                   "    position: [1, 2, 3]\n"
                   "    joints:\n"
                   "      '*': {q: 0.01, damping: 2, motor: {mode: position, kp: 9, kd: 1}}\n"
                   "      '*grip': {q: 0.03}\n"
                   "      elbow: {q: 3, limits: none, motor: {kp: 50, max_effort: 7}}\n",
                   "");
    assert_made(scene);
    od_robot *robot = od_scene_find_robot(scene, "bot");
    od_motor_def elbow = motor_of(joint_of(robot, "elbow")), pan = motor_of(joint_of(robot, "pan"));
    assert_true(elbow.mode == OD_MOTOR_POSITION && elbow.kp == 50 && elbow.kd == 1);
    assert_true(elbow.max_effort == 7 && pan.max_effort == 80 && pan.kp == 9);
    assert_near(elbow.target, 3, 1e-12);
    assert_near(pan.target, 0.01, 1e-12);
    assert_near(od_scene_read(scene, "bot/right_grip.q"), 0.03, 1e-12);
    assert_int_equal(motor_of(joint_of(robot, "right_grip")).mode, OD_MOTOR_OFF);
    assert_near(od_joint_coordinate(joint_of(robot, "right_grip"), 0).damping, 2, 0);
    assert_near(od_scene_read(scene, "bot.position.y"), 2, 0);
    assert_near(od_scene_read(scene, "bot.mass"), 11.3, 1e-12);
}

TEST(a_scene_joint_closes_a_loop_between_two_links) {
    put_text("four_bar.urdf",
             "<robot name='r'><link name='world'/>"
             "<link name='a'>" UNIT_MASS "</link><link name='b'>" UNIT_MASS "</link>"
             "<link name='c'>" UNIT_MASS "</link>" JOINT("crank", "continuous", "world", "a", "")
                 JOINT("rocker", "continuous", "world", "b", "<origin xyz='0 1 0'/>")
                     JOINT("coupler", "continuous", "b", "c", "<origin xyz='0 0 -1'/>") "</robot>");
    od_scene *scene = od_scene_load(put_text(
        "scene.yaml",
        "odeon: 1\n"
        "robots: [{urdf: four_bar.urdf, joints: {crank: {motor: {mode: velocity, target: 1}}}}]\n"
        "joints: [{type: hinge, parent: r/a, child: r/c, anchor: [0, 0, -1], axis: [1, 0, 0]}]"));
    assert_made(scene);
    assert_ok(od_scene_step(scene, 250));
    assert_near(od_scene_read(scene, "r/rocker.q"), 0.5, 1e-4);
    assert_near(od_scene_read(scene, "r/coupler.q"), -0.5, 1e-4);
}

/* Each of two runners bears half the weight, so the sledge slows at the mean of their frictions. */
TEST(links_can_have_materials_of_their_own) {
    put_text("sledge.urdf",
             "<robot name='r'><link name='deck'>" UNIT_MASS "</link>" RUNNERS "</robot>");
    od_scene *scene = od_scene_load(
        put_text("scene.yaml",
                 "odeon: 1\n"
                 "materials: {default: {friction: 1}, ice: {friction: 0}, wax: {friction: 0.04}}\n"
                 "bodies: [{motion: static, shape: {type: plane}}]\n"
                 "robots:\n"
                 "  - urdf: sledge.urdf\n"
                 "    velocity: [2, 0, 0]\n"
                 "    links: {'*runner': {material: ice}, left_runner: {material: wax}}"));
    assert_made(scene);
    assert_ok(od_scene_step(scene, 100));
    assert_near(od_scene_read(scene, "r.velocity.x"), 2 - 0.1 * 9.81 * 0.2, 0.005);
}

TEST(a_sensor_on_a_merged_joint_is_told_how_to_keep_it) {
    const char *sensor = "sensors: [{name: wrist, type: force_torque, joint: bot/tool_mount}]";
    assert_null(load_scene("demos/files/arm.urdf", "", sensor));
    assert_error_contains("list it in its robot's \"unmerged\"");
    assert_made(load_scene("demos/files/arm.urdf", "    unmerged: tool_mount", sensor));
}

TEST(a_timeline_steers_a_drive) {
    od_scene *scene = load_scene("demos/files/rover.urdf",
                                 "    velocity: [0, 0, -0.1]\n"
                                 "    self_collision: true\n"
                                 "    exclude: [[caster, '*_wheel']]\n"
                                 "    drive: {left: left*, right: right*, max_acceleration: 2}",
                                 "bodies: [{motion: static, shape: {type: plane}}]\n"
                                 "timeline: [{at: 0.1, set: {bot/drive.speed: 0.4}}]");
    assert_made(scene);
    assert_near(od_scene_read(scene, "bot/caster.velocity.z"), -0.1, 1e-12);
    assert_ok(od_scene_step(scene, 350));
    assert_near(od_scene_read(scene, "bot.position.x"), 0.2, 0.002);
    assert_near(od_scene_read(scene, "bot/drive.x"), 0.2, 0.002);
}

TEST(bad_robot_entries_get_their_place_and_cause) {
    static const char *const cases[][2] = {
        {"    joints: {elbo: {q: 1}}", "5:14: robot \"bot\" has no joint \"elbo\"; did you mean"},
        {"    joints: {null: {q: 1}}", "has no joint \"null\""},
        {"    joints: {'leg*': {q: 1}}", "no moving joint of robot \"bot\" matches \"leg*\""},
        {"    joints: {tool_mount: {damping: 1}}", "is fixed"},
        {"    joints: {right_grip: {q: 0}}", "mimics \"grip\""},
        {"    joints: {elbow: {q: 3}}", "5:25: joint \"bot/elbow\": 3 is outside its limits"},
        {"    joints: {elbow: {motor: {target: 1}}}", "needs a \"mode\""},
        {"    joints: {elbow: {qq: 1}}", "unknown key"},
        {"    exclude: [[hand, foot]]", "has no link \"foot\""},
        {"    links: {hand: {material: felt}}", "felt"},
        {"    unmerged: elbow", "no fixed joint matches"},
        {"    drive: {left: pan, right: elbow}", "\"bot/pan\" is no wheel"},
        {"    base: loose", "free"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        assert_null(load_scene("demos/files/arm.urdf", cases[i][0], ""));
        assert_error_contains("scene.yaml:5:");
        assert_error_contains(cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(later_joint_entries_override_earlier_ones_key_by_key),
        cmocka_unit_test_in_sandbox(a_scene_joint_closes_a_loop_between_two_links),
        cmocka_unit_test_in_sandbox(links_can_have_materials_of_their_own),
        cmocka_unit_test_in_sandbox(a_sensor_on_a_merged_joint_is_told_how_to_keep_it),
        cmocka_unit_test_in_sandbox(a_timeline_steers_a_drive),
        cmocka_unit_test_in_sandbox(bad_robot_entries_get_their_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
