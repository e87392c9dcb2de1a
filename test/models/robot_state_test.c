/* What is read of a robot can be set again; and the limits of mimic joints. */
#include "support/pooled.h"
#include "support/robots.h"

#define LINK(name) "<link name='" name "'>" UNIT_MASS "</link>"
#define LIMITS(low, high) "<limit lower='" low "' upper='" high "' effort='1e4' velocity='100'/>"

/* The hinge "lead", and the slider "follow" that mimics it. */
#define GEARS(type, lead, follow, multiplier)                  \
    "<robot name='r'><link name='world'/>" LINK("a") LINK("b") \
        JOINT("lead", type, "world", "a", lead)                \
            JOINT("follow", "prismatic", "world", "b",         \
                  follow "<mimic joint='lead' multiplier='" multiplier "'/>") "</robot>"

static od_robot *spawn_text(const char *urdf) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = parse_urdf(urdf);
    return spawn(&def);
}

static void assert_limits(const od_robot *robot, double low, double high) {
    double found_low = NAN, found_high = NAN;
    assert_ok(od_robot_get_limits(robot, 0, &found_low, &found_high));
    assert_near(found_low, low, 1e-12);
    assert_near(found_high, high, 1e-12);
}

TEST(every_state_of_a_thrashing_robot_can_be_set_later) {
    enum { JOINTS = 7, TICKS = 300 };
    static double q[TICKS][JOINTS], qd[TICKS][JOINTS];
    od_robot *arm = spawn_file("demos/files/arm.urdf", OD_BASE_FIXED);
    od_scene *scene = od_robot_scene(arm);
    for (int i = 0; i < TICKS; i++) {
        od_vec3 shove = od_v3(i % 60 < 30 ? 3000 : -3000, 500, -1000);
        assert_ok(od_body_add_force(link_of(arm, "right_finger"), shove, OD_WORLD_AXES));
        assert_ok(od_scene_step(scene, 1));
        assert_ok(od_robot_get_state(arm, q[i], qd[i], NULL));
    }
    assert_ok(od_scene_reset(scene));
    for (int i = 0; i < TICKS; i++) {
        assert_ok(od_robot_set_state(arm, q[i], qd[i]));
        for (int j = 0; j < JOINTS; j++) {
            assert_near(od_joint_position(od_robot_joint(arm, j), 0), q[i][j], 1e-9);
        }
    }
}

TEST(a_position_past_a_limit_is_taken_if_it_is_a_hair_or_was_read) {
    od_robot *robot = spawn_text(GEARS("revolute", LIMITS("0", "1"), LIMITS("0", "0.1"), "0.1"));
    assert_ok(od_robot_set_state(robot, (double[]){1.005}, NULL));
    assert_ok(od_robot_set_state(robot, (double[]){-0.005}, NULL));
    assert_int_equal(od_robot_set_state(robot, (double[]){1.2}, NULL), OD_INVALID);

    /* With limits that are narrowed, both joints stand far outside. */
    double far = 0;
    assert_ok(od_robot_set_state(robot, (double[]){0.8}, NULL));
    assert_ok(od_joint_set_coordinate(joint_of(robot, "lead"), 0, &(od_coordinate){.high = 0.5}));
    assert_ok(
        od_joint_set_coordinate(joint_of(robot, "follow"), 0, &(od_coordinate){.high = 0.05}));
    assert_ok(od_robot_get_state(robot, &far, NULL, NULL));
    assert_ok(od_robot_set_state(robot, (double[]){0}, NULL));
    od_robot *twin = od_scene_find_robot(od_scene_clone(od_robot_scene(robot)), "r");
    assert_ok(od_robot_set_state(robot, &far, NULL));
    assert_ok(od_robot_set_state(twin, &far, NULL));
    assert_int_equal(od_robot_set_state(robot, (double[]){0.9}, NULL), OD_INVALID);
    assert_int_equal(od_robot_set_state(robot, (double[]){-0.1}, NULL), OD_INVALID);
}

TEST(a_nut_at_the_end_of_its_travel_stalls_the_screw) {
    od_robot *screw = spawn_text(GEARS("continuous", "", LIMITS("0.02", "0.1"), "-0.05"));
    assert_limits(screw, -2, -0.4);
    assert_near(od_joint_position(joint_of(screw, "follow"), 0), 0.02, 1e-12);
    assert_ok(od_robot_command_efforts(screw, (double[]){-5}));
    run_robot(screw, 2);
    assert_near(od_joint_position(joint_of(screw, "follow"), 0), 0.1, 1e-4);
    assert_near(od_joint_position(joint_of(screw, "lead"), 0), -2, 2e-3);

    assert_int_equal(od_robot_set_state(screw, (double[]){-3}, NULL), OD_INVALID);
    assert_error_contains("\"r/lead\" at -3");
    assert_error_contains("\"r/follow\": 0.15 is outside its limits [0.02, 0.1]");

    od_ik_def ik = od_ik_defaults();
    ik.link = link_of(screw, "b");
    ik.goal = OD_IK_POSITION;
    ik.target.position = od_v3(0.3, 0, 0);
    ik.accept_nearest = true;
    double q = -1;
    assert_ok(od_robot_solve_ik(screw, &ik, &q));
    assert_near(q, -2, 1e-9);
}

TEST(a_followers_limits_hold_unless_they_leave_the_leader_no_room) {
    assert_limits(spawn_text(GEARS("revolute", LIMITS("-1", "1"), LIMITS("-9", "1"), "2")), -1,
                  0.5);
    assert_limits(spawn_text(GEARS("revolute", LIMITS("0", "1"), LIMITS("-1", "1"), "0")), 0, 1);
    const char *const contradictory[] = {
        GEARS("revolute", LIMITS("0", "1"), LIMITS("0", "1"), "-1"),
        GEARS("revolute", LIMITS("0", "1"), LIMITS("-0.001", "1"), "-1"),
        GEARS("revolute", LIMITS("0", "1"), LIMITS("2", "3"), "1"),
        GEARS("revolute", LIMITS("0", "1"), LIMITS("2", "3"), "0"),
    };
    for (int i = 0; i < 4; i++) {
        od_robot *robot = spawn_text(contradictory[i]);
        assert_limits(robot, 0, 1);
        assert_true(isinf(od_joint_coordinate(joint_of(robot, "follow"), 0).high));
    }
}

TEST(setting_the_mass_that_was_read_changes_nothing) {
    for (od_robot_base base = OD_BASE_FREE; base <= OD_BASE_FIXED; base++) {
        od_robot *rover = spawn_file("demos/files/rover.urdf", base);
        od_scene *twin = od_scene_clone(od_robot_scene(rover));
        for (int i = 0; i < od_robot_link_count(rover); i++) {
            od_body *link = od_robot_link(rover, i);
            assert_ok(od_body_set_mass(link, od_body_mass(link)));
            assert_ok(od_body_set_own_mass(link, od_body_own_mass(link)));
        }
        assert_near(od_robot_mass(rover), 6.4, 1e-12);
        run_robot(rover, 0.1);
        assert_ok(od_scene_run(twin, 0.1));
        assert_int_equal(od_scene_hash(od_robot_scene(rover)), od_scene_hash(twin));
    }
}

TEST(a_mass_that_is_set_through_a_merged_link_is_the_mass_that_is_read) {
    od_robot *arm = spawn_file("demos/files/arm.urdf", OD_BASE_FIXED);
    od_body *tool = link_of(arm, "tool");
    od_mass mass = od_body_mass(tool);
    mass.mass += 2;
    assert_ok(od_body_set_mass(tool, mass));
    assert_near(od_robot_mass(arm), 11.3 + 2, 1e-12);
    assert_vec3_near(od_body_mass(tool).center, mass.center, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(every_state_of_a_thrashing_robot_can_be_set_later),
        POOLED_TEST(a_position_past_a_limit_is_taken_if_it_is_a_hair_or_was_read),
        POOLED_TEST(a_nut_at_the_end_of_its_travel_stalls_the_screw),
        POOLED_TEST(a_followers_limits_hold_unless_they_leave_the_leader_no_room),
        POOLED_TEST(setting_the_mass_that_was_read_changes_nothing),
        POOLED_TEST(a_mass_that_is_set_through_a_merged_link_is_the_mass_that_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
