/* Articulations under edits: to single links, and to their joints. */
#include "support/pooled.h"
#include "support/yard.h"

static const od_vec3 ORIGIN = {0, 0, 0};
static const od_vec3 X = {1, 0, 0};
static const od_vec3 Y = {0, 1, 0};
static const od_vec3 Z = {0, 0, 1};

static od_body *add_link(od_scene *scene, double mass, od_vec3 position) {
    return add_ball(scene, 0.1, mass, position);
}

static od_joint *add_hinge(od_scene *scene, od_body *parent, od_body *child, od_vec3 anchor) {
    return add_joint(scene, joint_of(OD_JOINT_HINGE, parent, child, anchor, Y));
}

/* Two links of 1 m and 1 kg, stretched along X. */
typedef struct arm {
    od_scene *scene;
    od_body *upper, *lower;
    od_joint *shoulder, *elbow;
} arm;

static arm make_arm(double gravity) {
    arm made = {.scene = wakeful_scene(OD_SOLVER_AUTO, gravity)};
    made.upper = add_link(made.scene, 1, od_v3(0.5, 0, 0));
    made.lower = add_link(made.scene, 1, od_v3(1.5, 0, 0));
    made.shoulder = add_hinge(made.scene, NULL, made.upper, ORIGIN);
    made.elbow = add_hinge(made.scene, made.upper, made.lower, X);
    assert_ok(od_scene_step(made.scene, 5));
    return made;
}

/* The pose of a link whose centre is `reach` from the origin, turned about Y. */
static od_pose swung(od_vec3 reach, double angle) {
    od_quat turn = od_quat_from_axis_angle(Y, angle);
    return od_pose_make(od_rotate(turn, reach), turn);
}

TEST(a_link_that_is_placed_takes_the_links_beyond_it_along) {
    arm a = make_arm(0);
    assert_ok(od_body_set_pose(a.upper, swung(od_v3(0.5, 0, 0), 1)));
    assert_ok(od_scene_step(a.scene, 10));
    assert_near(od_joint_position(a.shoulder, 0), 1, 1e-9);
    assert_vec3_near(od_body_position(a.lower), od_v3(1.5 * cos(1), 0, -1.5 * sin(1)), 1e-9);
    assert_near(od_scene_energy(a.scene), 0, 1e-12);
}

TEST(a_link_that_is_placed_off_its_joint_returns_without_speed) {
    arm a = make_arm(0);
    assert_ok(od_body_set_pose(a.lower, od_pose_at(5, 5, 5)));
    assert_ok(od_scene_step(a.scene, 10));
    assert_near(od_joint_gap(a.elbow), 0, 1e-9);
    assert_near(od_scene_energy(a.scene), 0, 1e-12);
}

TEST(a_crank_that_is_placed_closes_its_loop_without_speed) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body *crank = add_link(scene, 1, od_v3(0, 0, -0.5));
    od_body *coupler = add_link(scene, 1, od_v3(0.5, 0, -1));
    od_body *rocker = add_link(scene, 1, od_v3(1, 0, -0.5));
    od_joint *first = add_hinge(scene, NULL, crank, ORIGIN);
    add_hinge(scene, crank, coupler, od_v3(0, 0, -1));
    add_hinge(scene, coupler, rocker, od_v3(1, 0, -1));
    od_joint *last = add_hinge(scene, NULL, rocker, X);
    assert_ok(od_scene_step(scene, 5));
    assert_ok(od_body_set_pose(crank, swung(od_v3(0, 0, -0.5), 0.5)));
    run_for(scene, 1);

    /* All three links share the move that closes it, and it is still a parallelogram. */
    assert_near(od_joint_gap(last), 0, 1e-6);
    assert_true(od_joint_position(first, 0) > 0.25);
    assert_near(od_joint_position(last, 0), od_joint_position(first, 0), 1e-4);
    assert_near(od_scene_energy(scene), 0, 1e-6);
}

TEST(a_floating_pair_goes_where_either_link_is_placed) {
    for (int placed = 0; placed < 2; placed++) {
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
        od_body *pair[2] = {add_link(scene, 1, ORIGIN), add_link(scene, 3, X)};
        add_joint(scene, joint_of(OD_JOINT_FIXED, pair[0], pair[1], X, Z));
        assert_ok(od_scene_step(scene, 5));
        assert_ok(od_body_set_pose(pair[placed], od_pose_at(5, 6, 7)));
        assert_ok(od_scene_step(scene, 1));
        assert_vec3_near(od_body_position(pair[0]), od_v3(5 - placed, 6, 7), 1e-9);
        assert_vec3_near(od_body_position(pair[1]), od_v3(6 - placed, 6, 7), 1e-9);
    }
}

TEST(an_impulse_shows_in_the_reactions_of_one_tick) {
    arm a = make_arm(0);
    double force = 1 / od_scene_time_step(a.scene);
    assert_ok(od_body_add_impulse(a.lower, X, OD_WORLD_AXES));
    assert_ok(od_scene_step(a.scene, 1));
    assert_vec3_near(od_joint_reaction_force(a.shoulder), od_v3(-force, 0, 0), 1e-6);
    assert_vec3_near(od_joint_reaction_force(a.elbow), od_v3(-force, 0, 0), 1e-6);
    assert_ok(od_scene_step(a.scene, 1));
    assert_vec3_near(od_joint_reaction_force(a.shoulder), ORIGIN, 1e-6);
}

/* The joint passes on three quarters of the impulse: 375 N over a tick for each N s. */
TEST(an_impulse_breaks_a_joint_that_cannot_pass_it_on) {
    for (int impulse = 1; impulse <= 2; impulse++) {
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
        od_body *light = add_link(scene, 1, ORIGIN);
        od_joint_def def = joint_of(OD_JOINT_FIXED, light, add_link(scene, 3, X), X, Z);
        def.break_force = 400;
        od_joint *weld = add_joint(scene, def);
        assert_ok(od_scene_step(scene, 5));
        assert_ok(od_body_add_impulse(light, od_scale(X, impulse), OD_WORLD_AXES));
        assert_ok(od_scene_step(scene, 1));
        assert_int_equal(od_joint_is_broken(weld), impulse == 2);
    }
}

TEST(a_new_mass_and_centre_change_the_load_and_move_nothing) {
    arm a = make_arm(G);
    drive(a.shoulder, 0, OD_MOTOR_POSITION, 0, 1000);
    drive(a.elbow, 0, OD_MOTOR_POSITION, 0, 1000);
    run_for(a.scene, 0.2);
    od_mass mass = od_body_mass(a.upper);
    mass.mass = 5;
    mass.center = od_v3(0.2, 0, 0.1);
    assert_ok(od_body_set_mass(a.upper, mass));
    assert_ok(od_scene_step(a.scene, 2));
    assert_vec3_near(od_body_position(a.lower), od_v3(1.5, 0, 0), 1e-5);
    assert_near(od_joint_effort(a.shoulder, 0), -G * (5 * 0.7 + 1.5), 0.01);
}

TEST(a_joint_that_is_added_shares_momentum_and_one_that_is_removed_keeps_it) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body *flywheel = add_link(scene, 1, ORIGIN);
    od_body *load = add_link(scene, 3, Y);
    od_joint *bearing = add_hinge(scene, NULL, flywheel, ORIGIN);
    assert_ok(od_body_set_angular_velocity(flywheel, od_v3(0, 8, 0)));
    assert_ok(od_scene_step(scene, 500));
    od_joint *clutch = add_joint(scene, joint_of(OD_JOINT_FIXED, flywheel, load, Y, Z));
    assert_ok(od_scene_step(scene, 500));
    assert_near(od_joint_position(bearing, 0), 8 + 2, 1e-6);
    od_joint_remove(clutch);
    assert_ok(od_scene_step(scene, 500));
    assert_near(od_joint_position(bearing, 0), 8 + 2 + 2, 1e-6);
    assert_vec3_near(od_body_angular_velocity(load), od_v3(0, 2, 0), 1e-6);
}

TEST(a_link_falls_freely_once_its_parent_is_removed) {
    arm a = make_arm(G);
    run_for(a.scene, 0.2);
    od_body_remove(a.upper);
    od_vec3 velocity = od_body_velocity(a.lower);
    run_for(a.scene, 0.2);
    assert_vec3_near(od_body_velocity(a.lower), od_add_scaled(velocity, Z, -0.2 * G), 1e-5);
}

/* About the origin, of bodies that are balls of radius 0.1. */
static void sum_momentum(const od_scene *scene, od_vec3 *linear, od_vec3 *angular) {
    *linear = *angular = ORIGIN;
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const od_body *body = od_scene_body(scene, i);
        double mass = od_body_mass(body).mass;
        od_vec3 own = od_scale(od_body_velocity(body), mass);
        *linear = od_add(*linear, own);
        *angular = od_add(*angular, od_cross(od_body_position(body), own));
        *angular = od_add_scaled(*angular, od_body_angular_velocity(body), 0.004 * mass);
    }
}

TEST(a_floating_chain_that_thrashes_has_just_the_momentum_that_it_was_given) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body *link = add_link(scene, 5, ORIGIN);
    for (int i = 1; i <= 3; i++) {
        od_body *next = add_link(scene, i, od_v3(0.4 * i, 0, 0));
        od_vec3 anchor = od_v3(0.4 * i - 0.2, 0, 0);
        od_joint *joint =
            add_joint(scene, joint_of(OD_JOINT_HINGE, link, next, anchor, i == 2 ? Z : Y));
        drive(joint, 0, OD_MOTOR_VELOCITY, 3 * i, 5);
        assert_ok(od_body_set_masks(next, od_body_category(next), 0));
        link = next;
    }
    run_for(scene, 0.5);
    od_vec3 impulse = {1, 2, 3};
    od_vec3 moment = od_cross(od_body_position(link), impulse);
    assert_ok(od_body_add_impulse(link, impulse, OD_WORLD_AXES));
    run_for(scene, 2);
    od_vec3 linear, angular;
    sum_momentum(scene, &linear, &angular);
    assert_vec3_near(linear, impulse, 1e-8);
    assert_vec3_near(angular, moment, 1e-8);
}

enum { PLACE, SET_VELOCITY, STRIKE, ADD_JOINT, REMOVE_JOINT, EDIT_COUNT };

static void edit_arm(const arm *a, int edit) {
    switch (edit) {
    case PLACE:
        assert_ok(od_body_set_pose(a->upper, swung(od_v3(0.5, 0, 0), 1)));
        break;
    case SET_VELOCITY:
        assert_ok(od_body_set_velocity(a->lower, Z));
        break;
    case STRIKE:
        assert_ok(od_body_add_impulse(a->lower, Z, OD_WORLD_AXES));
        break;
    case ADD_JOINT:
        add_joint(a->scene, joint_of(OD_JOINT_SLIDER, NULL, a->lower, ORIGIN, X));
        break;
    default:
        od_joint_remove(a->shoulder);
    }
}

TEST(snapshots_and_clones_carry_an_edit_that_no_tick_has_applied) {
    for (int edit = 0; edit < EDIT_COUNT; edit++) {
        arm a = make_arm(G);
        assert_ok(od_scene_step(a.scene, 137));
        edit_arm(&a, edit);
        const od_snapshot *snapshot = od_snapshot_create(a.scene);
        od_scene *clone = od_scene_clone(a.scene);
        assert_ok(od_scene_step(a.scene, 300));
        assert_ok(od_scene_step(clone, 300));
        assert_int_equal(od_scene_hash(a.scene), od_scene_hash(clone));
        assert_ok(od_scene_restore(a.scene, snapshot));
        assert_ok(od_scene_step(a.scene, 300));
        assert_int_equal(od_scene_hash(a.scene), od_scene_hash(clone));
    }
}

/* Two motors on one shaft want opposite speeds. Without a limit to their efforts, no forces meet
 * both. */
static uint64_t count_unconverged_solves(double max_effort) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body *shaft = add_link(scene, 1, ORIGIN);
    drive(add_hinge(scene, NULL, shaft, ORIGIN), 0, OD_MOTOR_VELOCITY, 1, max_effort);
    drive(add_hinge(scene, NULL, shaft, Y), 0, OD_MOTOR_VELOCITY, -1, 2 * max_effort);
    assert_ok(od_scene_step(scene, 20));
    return od_scene_stats(scene)->unconverged_solves;
}

TEST(a_solve_that_has_no_solution_is_counted) {
    assert_int_equal(count_unconverged_solves(10), 0);
    assert_true(count_unconverged_solves(INFINITY) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_link_that_is_placed_takes_the_links_beyond_it_along),
        POOLED_TEST(a_link_that_is_placed_off_its_joint_returns_without_speed),
        POOLED_TEST(a_crank_that_is_placed_closes_its_loop_without_speed),
        POOLED_TEST(a_floating_pair_goes_where_either_link_is_placed),
        POOLED_TEST(an_impulse_shows_in_the_reactions_of_one_tick),
        POOLED_TEST(an_impulse_breaks_a_joint_that_cannot_pass_it_on),
        POOLED_TEST(a_new_mass_and_centre_change_the_load_and_move_nothing),
        POOLED_TEST(a_joint_that_is_added_shares_momentum_and_one_that_is_removed_keeps_it),
        POOLED_TEST(a_link_falls_freely_once_its_parent_is_removed),
        POOLED_TEST(a_floating_chain_that_thrashes_has_just_the_momentum_that_it_was_given),
        POOLED_TEST(snapshots_and_clones_carry_an_edit_that_no_tick_has_applied),
        POOLED_TEST(a_solve_that_has_no_solution_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
