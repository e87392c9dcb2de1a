/* Bodies that touch nothing: flight, spin, forces, mass and divergence. */
#include "support/dice.h"
#include "support/yard.h"

static od_vec3 angular_momentum(const od_body *body) {
    od_quat rotation = od_body_pose(body).rotation;
    od_mass mass = od_body_mass(body);
    return od_rotate(
        rotation,
        od_mat3_apply(&mass.inertia, od_unrotate(rotation, od_body_angular_velocity(body))));
}

TEST(a_thrown_body_follows_its_parabola) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    od_body *ball = add_ball(scene, 0.1, 2, od_v3(0, 0, 0));
    assert_ok(od_body_set_velocity(ball, od_v3(3, 0, 4)));
    run_for(scene, 2);
    assert_vec3_near(od_body_position(ball), od_v3(6, 0, 8 - 2 * G), 1e-9);
    assert_near(od_scene_energy(scene), 25, 1e-9);
}

TEST(a_force_that_balances_gravity_holds_a_body_still) {
    od_scene *scene = make_scene(NULL);
    od_body *ball = add_ball(scene, 0.1, 2, od_v3(0, 0, 1));
    assert_ok(od_body_hold_force(ball, od_v3(0, 0, 2 * G)));
    run_for(scene, 3);
    assert_vec3_near(od_body_position(ball), od_v3(0, 0, 1), 1e-9);
    assert_false(od_body_is_asleep(ball));
}

TEST(a_tumbling_body_keeps_its_energy_and_momentum) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body_def def = body_of(od_sphere_create(0.1), 1, od_v3(0, 0, 0));
    def.inertia = od_mat3_diagonal(od_v3(1, 2, 2.5));
    def.angular_velocity = od_v3(3, 10, 3);
    od_body *body = add_body(scene, def);
    double energy = od_scene_energy(scene);
    run_for(scene, 10);
    assert_near(od_scene_energy(scene) / energy, 1, 1e-6);
    assert_vec3_near(angular_momentum(body), od_v3(3, 20, 7.5), 0.01);
}

TEST(a_slender_body_that_spins_fast_keeps_its_momentum) {
    const od_vec3 moments[] = {{0.02, 2, 2}, {0.1, 2, 2.05}, {0.01, 1, 1.008}};
    for (int i = 0; i < 3; i++) {
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
        od_body_def def = body_of(od_sphere_create(0.1), 1, od_v3(0, 0, 0));
        def.inertia = od_mat3_diagonal(moments[i]);
        def.angular_velocity = od_v3(200, 3, 5);
        od_body *body = add_body(scene, def);
        od_vec3 momentum = angular_momentum(body);
        run_for(scene, 10);
        assert_vec3_near(angular_momentum(body), momentum, 0.002 * od_length(momentum));
    }
}

TEST(a_torque_adds_to_a_fast_spinner_the_momentum_that_it_should) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body *disc = add_body(scene, body_of(od_cylinder_create(0.1, 0.02), 1, od_v3(0, 0, 0)));
    assert_ok(od_body_set_angular_velocity(disc, od_v3(0, 0, 200)));
    assert_ok(od_body_hold_torque(disc, od_v3(0.2, 0, 0)));
    run_for(scene, 1);
    assert_vec3_near(angular_momentum(disc), od_v3(0.2, 0, 1), 0.004);
}

/* It precesses at  m g l / (I w),  and stays level. */
TEST(a_fast_top_on_a_pivot_precesses_without_sinking) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        double rate = G * 0.1 / (0.005 * 200);
        od_body_def def = body_of(od_cylinder_create(0.1, 0.02), 1, od_v3(0.1, 0, 0));
        def.pose.rotation = od_quat_from_rotation_vector(od_v3(0, OD_PI / 2, 0));
        def.velocity = od_v3(0, 0.1 * rate, 0);
        def.angular_velocity = od_v3(200, 0, rate);
        od_body *top = add_body(scene, def);
        add_joint(scene, joint_of(OD_JOINT_BALL, NULL, top, od_v3(0, 0, 0), od_v3(1, 0, 0)));
        run_for(scene, 1);
        assert_vec3_near(od_body_position(top), od_v3(0.1 * cos(rate), 0.1 * sin(rate), 0), 0.002);
    }
}

TEST(damping_is_the_same_at_any_step) {
    const double steps[] = {0.001, 0.01};
    for (int i = 0; i < 2; i++) {
        od_scene_def settings = od_scene_defaults();
        settings.step = steps[i];
        settings.gravity = od_v3(0, 0, 0);
        od_scene *scene = make_scene(&settings);
        od_body_def def = body_of(od_sphere_create(0.1), 1, od_v3(0, 0, 0));
        def.velocity = def.angular_velocity = od_v3(4, 0, 0);
        def.linear_damping = 0.5;
        def.angular_damping = 2;
        od_body *body = add_body(scene, def);
        run_for(scene, 1);
        assert_near(od_body_velocity(body).x, 4 * exp(-0.5), 1e-9);
        assert_near(od_body_angular_velocity(body).x, 4 * exp(-2), 1e-9);
    }
}

TEST(forces_and_impulses_act_at_their_point_in_their_axes) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body_def def = body_of(od_sphere_create(0.5), 10, od_v3(5, 0, 0)); /* inertia 1 */
    def.pose.rotation = od_quat_from_rpy(od_v3(0, 0, OD_PI / 2));
    od_body *struck = add_body(scene, def);
    assert_ok(od_body_add_impulse_at(struck, od_v3(20, 0, 0), od_v3(0, 0, 0.5), OD_BODY_AXES));
    assert_vec3_near(od_body_velocity(struck), od_v3(0, 2, 0), 1e-12);
    assert_vec3_near(od_body_angular_velocity(struck), od_v3(-10, 0, 0), 1e-12);

    od_body *pushed = add_ball(scene, 0.5, 10, od_v3(-5, 0, 0));
    assert_ok(od_body_add_force_at(pushed, od_v3(0, 1000, 0), od_v3(-4.5, 0, 0), OD_WORLD_AXES));
    assert_ok(od_body_add_torque(pushed, od_v3(500, 0, 0), OD_WORLD_AXES));
    assert_ok(od_scene_step(scene, 5)); /* they act for one tick of the five */
    assert_vec3_near(od_body_velocity(pushed), od_v3(0, 0.2, 0), 1e-12);
    assert_vec3_near(od_body_angular_velocity(pushed), od_v3(1, 0, 1), 1e-12);
}

TEST(a_body_turns_about_its_centre_of_mass) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body_def def = body_of(od_sphere_create(0.1), 1, od_v3(0, 0, 0));
    def.center_of_mass = od_v3(1, 0, 0);
    od_body *body = add_body(scene, def);
    assert_ok(od_body_add_angular_impulse(body, od_v3(0, 0, 0.004 * OD_PI), OD_WORLD_AXES));
    run_for(scene, 1);
    assert_vec3_near(od_body_center_of_mass(body), od_v3(1, 0, 0), 1e-12);
    assert_vec3_near(od_body_position(body), od_v3(2, 0, 0), 1e-9);
    assert_vec3_near(od_body_velocity(body), od_v3(0, OD_PI, 0), 1e-9);
}

TEST(shapes_and_parts_add_up_to_one_mass) {
    od_scene *scene = make_scene(NULL);
    const od_shape *cube = od_box_create(od_v3(1, 1, 1));
    const od_collider dumbbell[] = {{cube, od_pose_at(-1, 0, 0), OD_NO_MATERIAL},
                                    {cube, od_pose_at(1, 0, 0), OD_NO_MATERIAL}};
    od_body_def def = od_body_defaults();
    def.colliders = dumbbell;
    def.collider_count = 2;
    def.density = 6;
    od_body *body = add_body(scene, def);
    assert_near(od_body_mass(body).mass, 12, 1e-12);
    assert_near(od_body_mass(body).inertia.x.x, 2, 1e-12);
    assert_near(od_body_mass(body).inertia.z.z, 14, 1e-12);

    def = body_of(NULL, 4, od_v3(0, 4, 0));
    def.host = body;
    def.shapeless = true;
    od_body *weight = add_body(scene, def);
    assert_vec3_near(od_body_mass(body).center, od_v3(0, 1, 0), 1e-12);
    assert_vec3_near(od_body_mass(weight).center, od_v3(0, -3, 0), 1e-12);
    od_body_remove(weight);
    assert_near(od_body_mass(body).mass, 12, 1e-12);
    assert_vec3_near(od_body_position(body), od_v3(0, 0, 0), 1e-12);
}

TEST(a_blow_up_names_the_body_and_the_tick) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        od_body_def def = body_of(od_sphere_create(0.1), 1e-6, od_v3(1, 0, 0));
        def.name = "bomb";
        od_body *bomb = add_body(scene, def);
        add_joint(scene, joint_of(OD_JOINT_HINGE, NULL, bomb, od_v3(0, 0, 0), od_v3(0, 1, 0)));
        assert_ok(od_scene_step(scene, 6));
        od_vec3 sound = od_body_position(bomb);
        assert_ok(od_body_hold_force(bomb, od_v3(0, 0, 1e18)));
        assert_int_equal(od_scene_step(scene, 10), OD_DIVERGED);
        assert_error_contains("tick 7");
        assert_error_contains("\"bomb\"");
        assert_vec3_near(od_body_position(bomb), sound, 0);
        assert_int_equal(od_scene_step(scene, 1), OD_DIVERGED);
        assert_ok(od_scene_reset(scene));
        assert_ok(od_scene_step(scene, 10));
    }
}

/* Rounding leaves such a pair no moment about the line between the two, and ODE aborts on that. */
TEST(a_part_absurdly_far_from_its_host_does_not_end_the_process) {
    dice d = {1};
    for (int i = 0; i < 300; i++) {
        OD_POOL_SCOPE;
        od_scene *scene = wakeful_scene(OD_SOLVER_ODE, 0);
        od_body *host = add_ball(scene, 0.1, 1, od_v3(0, 0, 0));
        add_joint(scene, joint_of(OD_JOINT_BALL, NULL, host, od_v3(0, 0, 0), od_v3(0, 0, 1)));
        od_body_def part = body_of(od_sphere_create(0.1), 1, od_v3(0, 0, 0));
        part.host = host;
        od_mass mass = od_body_own_mass(add_body(scene, part));
        mass.center = od_scale(roll_vector(&d, -1, 1), pow(10, roll(&d, 7, 17)));
        mass.center.z *= 0.01;
        assert_ok(od_body_set_own_mass(host, mass));
        od_status status = od_scene_step(scene, 1);
        assert_true(status == OD_OK || status == OD_DIVERGED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_body_follows_its_parabola),
        cmocka_unit_test(a_force_that_balances_gravity_holds_a_body_still),
        cmocka_unit_test(a_tumbling_body_keeps_its_energy_and_momentum),
        cmocka_unit_test(a_slender_body_that_spins_fast_keeps_its_momentum),
        cmocka_unit_test(a_torque_adds_to_a_fast_spinner_the_momentum_that_it_should),
        cmocka_unit_test(a_fast_top_on_a_pivot_precesses_without_sinking),
        cmocka_unit_test(damping_is_the_same_at_any_step),
        cmocka_unit_test(forces_and_impulses_act_at_their_point_in_their_axes),
        cmocka_unit_test(a_body_turns_about_its_centre_of_mass),
        cmocka_unit_test(shapes_and_parts_add_up_to_one_mass),
        cmocka_unit_test(a_blow_up_names_the_body_and_the_tick),
        cmocka_unit_test(a_part_absurdly_far_from_its_host_does_not_end_the_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
