/* Large islands, the choice between the solvers, and the ways of running the tuned one. */
#include "support/yard.h"

static const od_vec3 X = {1, 0, 0}, Z = {0, 0, 1};

/* Fifty cubes in two layers, each upper one on two lower ones, from `start` along X. */
static void add_crowd(od_scene *scene, double side, od_vec3 start) {
    for (int i = 0; i < 50; i++) {
        int layer = i % 2;
        od_vec3 offset = od_v3((0.5 + 0.51 * i) * side, 0, (layer + 0.5) * side);
        add_cube(scene, side, 1, od_add(start, offset));
    }
}

static void assert_one_tuned_island(const od_scene *scene) {
    assert_int_equal(od_scene_stats(scene)->islands, 1);
    assert_int_equal(od_scene_stats(scene)->ode_islands, 0);
}

/* All stand on one pallet. */
TEST(heavy_rests_on_light_in_an_island_of_fifty_more) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    add_fixture(scene, OD_STATIC, od_plane_create(), od_v3(0, 0, -0.1));
    add_box(scene, od_v3(16, 1, 0.1), 50, od_v3(6.5, 0, -0.05));
    od_body *light = add_cube(scene, 0.5, 1, od_v3(0, 0, 0.25));
    od_body *heavy = add_cube(scene, 0.5, 100, od_v3(0, 0, 0.75));
    add_crowd(scene, 0.5, od_v3(0.3, 0, 0));
    run_for(scene, 2);
    assert_one_tuned_island(scene);
    assert_vec3_near(od_body_position(heavy), od_v3(0, 0, 0.75), 0.003);
    assert_vec3_near(od_body_position(light), od_v3(0, 0, 0.25), 0.002);
    assert_near(od_body_contact_force(heavy).z, 100 * G, 5);
    assert_near(od_length(od_body_velocity(heavy)), 0, 1e-3);
}

static od_joint *add_pad(od_scene *scene, od_body *palm, double side) {
    od_body *pad = add_box(scene, od_v3(0.01, 0.04, 0.04), 0.1, od_v3(0, 0.031 * side, 0.06));
    assert_ok(
        od_body_set_pose(pad, od_pose_make(od_body_position(pad),
                                           od_quat_from_rotation_vector(od_scale(Z, OD_PI / 2)))));
    od_joint *joint = add_joint(
        scene, joint_of(OD_JOINT_SLIDER, palm, pad, od_body_position(pad), od_v3(0, -side, 0)));
    drive(joint, 0, OD_MOTOR_VELOCITY, 0.02, 20);
    return joint;
}

/* The crowd rides on the lift, so it stays in the gripper's island. */
TEST(a_gripper_lifts_and_holds_in_an_island_of_fifty_more) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    add_ground(scene);
    od_body *part = add_box(scene, od_v3(0.05, 0.05, 0.1), 1, od_v3(0, 0, 0.05));
    od_body *palm = add_box(scene, od_v3(3, 0.2, 0.02), 5, od_v3(0, 0, 0.15));
    add_crowd(scene, 0.1, od_v3(-1.3, 0, 0.16));
    od_joint *lift = add_joint(scene, joint_of(OD_JOINT_SLIDER, NULL, palm, od_v3(0, 0, 0.15), Z));
    drive(lift, 0, OD_MOTOR_VELOCITY, 0, INFINITY);
    od_joint *finger = add_pad(scene, palm, 1);
    add_pad(scene, palm, -1);
    run_for(scene, 0.5);
    for (int i = 1; i <= 500; i++) {
        assert_ok(od_joint_set_target(lift, 0, 0.4 * (1 - fabs(i / 250.0 - 1))));
        assert_ok(od_scene_step(scene, 1));
    }
    run_for(scene, 0.2);
    double height = od_body_position(part).z;
    assert_near(height, 0.25, 0.002);
    run_for(scene, 3);
    assert_one_tuned_island(scene);
    assert_near(od_body_position(part).z, height, 0.00006);
    assert_near(od_joint_effort(finger, 0), 20, 0.2);
    assert_near(od_joint_gap(finger), 0, 1e-4);
}

/* A carriage on a rail brushes past a pile, which has it keep pace with the kernel's sub-steps for
 * a while. */
TEST(a_body_that_changes_solver_does_not_jump) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    add_ground(scene);
    od_body *carriage = add_cube(scene, 0.2, 5, od_v3(0, 0, 0.5));
    od_body *cargo = add_cube(scene, 0.2, 1, od_v3(0, 0, 0.7));
    od_joint *rail =
        add_joint(scene, joint_of(OD_JOINT_SLIDER, NULL, carriage, od_v3(0, 0, 0.5), X));
    drive(rail, 0, OD_MOTOR_VELOCITY, 0.1, INFINITY);
    define_material(scene, "ice", (od_surface){.friction = 0});
    for (int i = 0; i < 21; i++) {
        int row = i / 3;
        od_body_def def = body_of(od_box_create(od_v3(0.1, 0.2, 0.2)), 1,
                                  od_v3(0.25, 0.2 + 0.2005 * row, 0.1 + 0.2 * (i % 3)));
        def.material = od_scene_find_material(scene, "ice");
        def.pose.position.y += 0.0005;
        add_body(scene, def);
    }
    run_for(scene, 0.5);
    int changes = 0;
    int substeps = od_scene_stats(scene)->substeps;
    for (int i = 0; i < 2500; i++) {
        assert_ok(od_scene_step(scene, 1));
        changes += od_scene_stats(scene)->substeps != substeps;
        substeps = od_scene_stats(scene)->substeps;
        assert_vec3_near(od_body_velocity(cargo), od_v3(0.1, 0, 0), 1e-3);
        assert_near(od_body_position(cargo).z, 0.7, 1e-4);
        assert_near(od_body_contact_force(cargo).z, G, 0.5);
    }
    assert_true(changes >= 2);
}

/* Its slowest way of swaying is the one that an iterative solver may feed. */
TEST(a_pyramid_comes_to_rest_at_a_long_step) {
    enum { BASE = 20 };
    od_scene_def def = od_scene_defaults();
    def.step = 1 / 120.0;
    od_scene *scene = make_scene(&def);
    add_ground(scene);
    od_body *top = NULL;
    for (int row = 0; row < BASE; row++) {
        for (int i = 0; i < BASE - row; i++) {
            top =
                add_cube(scene, 1, 1000, od_v3((i - (BASE - row - 1) / 2.0) * 1.05, 0, row + 0.5));
        }
    }
    run_for(scene, 8);
    assert_true(od_body_is_asleep(top));
    assert_vec3_near(od_body_position(top), od_v3(0, 0, BASE - 0.5), 0.01);
}

TEST(a_few_bodies_bear_one_that_is_a_thousand_times_heavier) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        add_ground(scene);
        od_body *top = NULL;
        for (int i = 0; i < 4; i++) {
            top =
                add_cube(scene, 0.5, i == 3 ? 1000 : 1, od_v3(0.002 * (i % 2), 0, 0.25 + 0.5 * i));
        }
        run_for(scene, 1);
        assert_vec3_near(od_body_position(top), od_v3(0.002, 0, 1.75),
                         solver == OD_SOLVER_TUNED ? 0.005 : 0.001);
    }
}

TEST(a_light_body_outlasts_a_blow_from_one_a_hundred_times_heavier) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        add_ground(scene);
        od_body *light = add_cube(scene, 0.3, 1, od_v3(0, 0, 0.15));
        od_body *heavy = add_cube(scene, 0.3, 100, od_v3(0.02, 0.01, 1.45));
        run_for(scene, 2);
        assert_near(od_body_position(light).z, 0.15, 0.001);
        assert_near(od_body_position(heavy).z, 0.45, 0.001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heavy_rests_on_light_in_an_island_of_fifty_more),
        cmocka_unit_test(a_gripper_lifts_and_holds_in_an_island_of_fifty_more),
        cmocka_unit_test(a_body_that_changes_solver_does_not_jump),
        cmocka_unit_test(a_pyramid_comes_to_rest_at_a_long_step),
        cmocka_unit_test(a_few_bodies_bear_one_that_is_a_thousand_times_heavier),
        cmocka_unit_test(a_light_body_outlasts_a_blow_from_one_a_hundred_times_heavier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
