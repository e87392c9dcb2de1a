#include "support/yard.h"

typedef struct stack {
    od_scene *scene;
    od_body *base, *top;
} stack;

static stack sleeping_stack(void) {
    stack made = {make_scene(NULL)};
    add_ground(made.scene);
    made.base = add_cube(made.scene, 1, 1, od_v3(0, 0, 0.5));
    made.top = add_cube(made.scene, 1, 1, od_v3(0, 0, 1.5));
    run_for(made.scene, 0.45);
    assert_false(od_body_is_asleep(made.top));
    run_for(made.scene, 0.15);
    assert_true(od_body_is_asleep(made.base) && od_body_is_asleep(made.top));
    return made;
}

TEST(a_sleeper_costs_no_work_and_does_not_move) {
    stack pile = sleeping_stack();
    od_vec3 position = od_body_position(pile.top);
    run_for(pile.scene, 1);
    assert_int_equal(od_scene_stats(pile.scene)->awake_bodies, 0);
    assert_int_equal(od_scene_stats(pile.scene)->pairs, 0);
    assert_vec3_near(od_body_position(pile.top), position, 0);
}

TEST(an_input_wakes_the_whole_island_and_keeps_it_awake) {
    stack pile = sleeping_stack();
    assert_ok(od_body_hold_force(pile.top, od_v3(0.1, 0, 0)));
    run_for(pile.scene, 1);
    assert_false(od_body_is_asleep(pile.base));
    assert_ok(od_body_hold_force(pile.top, od_v3(0, 0, 0)));
    run_for(pile.scene, 1);
    assert_true(od_body_is_asleep(pile.base));
    assert_ok(od_scene_set_gravity(pile.scene, od_v3(0, 0, 1)));
    run_for(pile.scene, 1);
    assert_near(od_body_position(pile.base).z, 1, 0.01);
}

TEST(a_held_force_goes_with_the_part_that_held_it) {
    stack pile = sleeping_stack();
    od_body_def def = body_of(NULL, 0, od_v3(0, 0, 1.5));
    def.host = pile.top;
    def.shapeless = true;
    od_body *thruster = add_body(pile.scene, def);
    assert_ok(od_body_hold_force(thruster, od_v3(0.1, 0, 0)));
    run_for(pile.scene, 1);
    assert_false(od_body_is_asleep(pile.top));
    od_body_remove(thruster);
    run_for(pile.scene, 1);
    assert_true(od_body_is_asleep(pile.top));
}

TEST(a_sleeper_falls_when_its_support_goes) {
    stack removed = sleeping_stack();
    od_body_remove(removed.base);
    run_for(removed.scene, 1);
    assert_near(od_body_position(removed.top).z, 0.5, 1e-3);

    stack lowered = sleeping_stack();
    assert_ok(od_body_set_pose(od_scene_body(lowered.scene, 0), od_pose_at(0, 0, -1)));
    run_for(lowered.scene, 1);
    assert_near(od_body_position(lowered.top).z, 0.5, 1e-3);
}

TEST(a_sleeper_takes_a_blow_as_if_it_were_awake) {
    od_scene_def def = od_scene_defaults();
    def.gravity = od_v3(0, 0, 0);
    od_scene *scene = make_scene(&def);
    od_body_def target = body_of(od_sphere_create(0.1), 3, od_v3(1, 0, 0));
    target.asleep = true;
    od_body *sleeper = add_body(scene, target);
    od_body *striker = add_ball(scene, 0.1, 1, od_v3(0, 0, 0));
    assert_ok(od_body_set_velocity(striker, od_v3(8, 0, 0)));
    run_for(scene, 0.2);
    assert_vec3_near(od_body_velocity(sleeper), od_v3(2, 0, 0), 1e-3);
}

TEST(what_is_driven_slowly_stays_awake) {
    od_scene *scene = make_scene(NULL);
    od_body *table =
        add_fixture(scene, OD_KINEMATIC, od_box_create(od_v3(2, 2, 1)), od_v3(0, 0, 0));
    od_body *load = add_cube(scene, 1, 1, od_v3(0, 0, 1));
    od_body *dial = add_ball(scene, 0.1, 1, od_v3(5, 0, 0));
    od_joint *axle =
        add_joint(scene, joint_of(OD_JOINT_HINGE, NULL, dial, od_v3(5, 0, 0), od_v3(0, 0, 1)));
    run_for(scene, 1);
    assert_true(od_body_is_asleep(load) && od_body_is_asleep(dial));

    assert_ok(od_body_set_velocity(table, od_v3(0.001, 0, 0)));
    drive(axle, 0, OD_MOTOR_VELOCITY, 0.001, 1);
    run_for(scene, 3);
    assert_near(od_body_position(load).x, 0.003, 1e-5);
    assert_near(od_joint_position(axle, 0), 0.003, 1e-6);
}

TEST(nothing_sleeps_in_mid_air_however_weak_gravity_is) {
    od_scene_def def = od_scene_defaults();
    def.gravity = od_v3(0, 0, -1e-4);
    od_scene *scene = make_scene(&def);
    od_body *speck = add_ball(scene, 0.1, 1, od_v3(0, 0, 0));
    run_for(scene, 2);
    assert_near(od_body_position(speck).z, -2e-4, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeper_costs_no_work_and_does_not_move),
        cmocka_unit_test(an_input_wakes_the_whole_island_and_keeps_it_awake),
        cmocka_unit_test(a_held_force_goes_with_the_part_that_held_it),
        cmocka_unit_test(a_sleeper_falls_when_its_support_goes),
        cmocka_unit_test(a_sleeper_takes_a_blow_as_if_it_were_awake),
        cmocka_unit_test(what_is_driven_slowly_stays_awake),
        cmocka_unit_test(nothing_sleeps_in_mid_air_however_weak_gravity_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
