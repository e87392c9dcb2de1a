/* Contact mechanics, in each solver. */
#include "support/yard.h"

TEST(an_elastic_ball_keeps_its_height) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        define_material(scene, "default", (od_surface){.restitution = 1});
        add_ground(scene);
        add_ball(scene, 0.1, 1, od_v3(0, 0, 1.1));
        run_for(scene, 10 * 2 * sqrt(2 / G));
        assert_near(od_scene_energy(scene) / G, 1.1, 0.002);
    }
}

TEST(a_box_dropped_flat_stops_dead_or_bounces_straight) {
    FOR_EACH_SOLVER (solver) {
        for (int bouncy = 0; bouncy < 2; bouncy++) {
            od_scene *scene = wakeful_scene(solver, G);
            define_material(scene, "default",
                            (od_surface){.friction = 0.6, .restitution = 0.5 * bouncy});
            add_ground(scene);
            od_body *box = add_box(scene, od_v3(0.6, 0.4, 0.2), 3, od_v3(0, 0, 1.1));
            run_for(scene, 1.5 * sqrt(2 / G)); /* the top of the bounce */
            assert_vec3_near(od_body_position(box), od_v3(0, 0, 0.1 + 0.25 * bouncy), 0.003);
            assert_near(od_length(od_body_angular_velocity(box)), 0, 0.02);
        }
    }
}

/* Without friction it keeps its energy, and with friction it gains none. */
TEST(an_elastic_body_that_tumbles_gets_no_energy_from_a_bounce) {
    const od_shape *shapes[] = {od_box_create(od_v3(0.3, 0.2, 0.1)), od_capsule_create(0.03, 0.4),
                                od_cylinder_create(0.1, 0.05)};
    for (int trial = 0; trial < 18; trial++) {
        od_scene *scene = wakeful_scene((od_solver)(trial / 6), G);
        double friction = trial % 2;
        define_material(scene, "default", (od_surface){friction, .restitution = 1});
        add_ground(scene);
        od_body_def def = body_of(shapes[trial % 3], 1, od_v3(0, 0, 1));
        def.pose.rotation = od_quat_from_rotation_vector(od_v3(0.3, 0.5 + 0.1 * trial, 0.2));
        add_body(scene, def);
        for (int i = 0; i < 2000; i++) {
            double before = od_scene_energy(scene);
            assert_ok(od_scene_step(scene, 1));
            assert_true(od_scene_energy(scene) < 1.005 * before);
        }
        assert_true(friction > 0 || fabs(od_scene_energy(scene) - G) < 0.01 * G);
    }
}

/* Only its lower edge arrives within that tick. */
TEST(a_box_that_lands_all_but_flat_as_a_tick_ends_bounces_straight) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, 0);
        define_material(scene, "default", (od_surface){.restitution = 0.8});
        add_ground(scene);
        od_body_def def = body_of(od_box_create(od_v3(0.2, 0.2, 0.2)), 1, od_v3(0, 0, 0.14));
        def.pose.rotation = od_quat_from_rotation_vector(od_v3(0, 3e-4, 0));
        def.velocity = od_v3(0, 0, -2);
        od_body *box = add_body(scene, def);
        run_for(scene, 0.04);
        assert_vec3_near(od_body_velocity(box), od_v3(0, 0, 1.6), 0.01);
        assert_near(od_length(od_body_angular_velocity(box)), 0, 0.05);
    }
}

TEST(a_blow_goes_down_a_row_of_elastic_balls) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, 0);
        define_material(scene, "default", (od_surface){.restitution = 1});
        od_body *balls[5];
        for (int i = 0; i < 5; i++) {
            balls[i] = add_ball(scene, 0.1, 1, od_v3(i == 0 ? -0.5 : 0.2 * i, 0, 0));
        }
        assert_ok(od_body_set_velocity(balls[0], od_v3(2, 0, 0)));
        run_for(scene, 1);
        for (int i = 0; i < 5; i++) {
            assert_near(od_body_velocity(balls[i]).x, i == 4 ? 2 : 0, 0.02);
        }
    }
}

TEST(a_glancing_blow_leaves_along_the_line_of_centres) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, 0);
        define_material(scene, "default", (od_surface){.restitution = 1});
        od_body *cue = add_ball(scene, 0.03, 0.17, od_v3(-0.5, -0.03, 0)); /* a cut of 30 degrees */
        od_body *object = add_ball(scene, 0.03, 0.17, od_v3(0, 0, 0));
        assert_ok(od_body_set_velocity(cue, od_v3(8, 0, 0)));
        run_for(scene, 0.2);
        assert_vec3_near(od_body_velocity(object), od_v3(6, 2 * sqrt(3), 0), 0.03);
        assert_near(od_length(od_body_angular_velocity(object)), 0, 0.01);
    }
}

TEST(a_sliding_ball_ends_up_rolling_at_five_sevenths) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        add_ground(scene);
        od_body *ball = add_ball(scene, 0.1, 1, od_v3(0, 0, 0.1));
        assert_ok(od_body_set_velocity(ball, od_v3(4.2, 5.6, 0)));
        run_for(scene, 1);
        assert_vec3_near(od_body_velocity(ball), od_v3(3, 4, 0), 0.002);
    }
}

TEST(rolling_resistance_is_the_same_on_any_heading) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        define_material(scene, "default", (od_surface){.friction = 1, .rolling = 0.002});
        add_ground(scene);
        for (int i = 0; i < 3; i++) {
            od_vec3 heading = od_v3(cos(i * OD_PI / 8), sin(i * OD_PI / 8), 0);
            od_body_def def = body_of(od_sphere_create(0.2), 3, od_v3(0, 10 * i, 0.2));
            def.velocity = heading;
            def.angular_velocity = od_cross(od_v3(0, 0, 1 / 0.2), heading);
            add_body(scene, def);
        }
        run_for(scene, 4);
        for (int i = 0; i < 3; i++) {
            od_vec3 heading = od_v3(cos(i * OD_PI / 8), sin(i * OD_PI / 8), 0);
            double speed = 1 - 4 * (5.0 / 7 * G * 0.002 / 0.2);
            assert_vec3_near(od_body_velocity(od_scene_body(scene, i + 1)),
                             od_scale(heading, speed), 0.002);
        }
    }
}

/* Only the front foot has friction, so braking moves weight onto it: a = mu g b / (L - mu h). */
TEST(friction_follows_the_load_that_it_shifts) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        define_material(scene, "default", (od_surface){.friction = 1});
        od_material ice = define_material(scene, "ice", (od_surface){.friction = 0});
        add_ground(scene);
        const od_shape *foot = od_sphere_create(0.1);
        const od_collider feet[] = {{foot, od_pose_at(1, 0, -0.3), OD_NO_MATERIAL},
                                    {foot, od_pose_at(-1, 1, -0.3), ice},
                                    {foot, od_pose_at(-1, -1, -0.3), ice}};
        od_body_def def = body_of(NULL, 100, od_v3(0, 0, 0.4));
        def.colliders = feet;
        def.collider_count = 3;
        def.center_of_mass = od_v3(0, 0, 0);
        def.velocity = od_v3(10, 0, 0);
        od_body *sledge = add_body(scene, def);
        run_for(scene, 0.5);
        assert_near((10 - od_body_velocity(sledge).x) / 0.5, G / (2 - 0.4), 0.03);
    }
}

TEST(a_conveyor_and_a_moving_platform_carry_their_load) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        od_material_def belt = od_material_defaults();
        belt.name = "belt";
        belt.surface_velocity = od_v3(1, 0, 0);
        od_body_def def = body_of(od_box_create(od_v3(10, 10, 1)), NAN, od_v3(0, 0, -0.5));
        def.motion = OD_STATIC;
        def.material = od_scene_define_material(scene, &belt);
        def.pose.rotation = od_quat_from_rpy(od_v3(0, 0, OD_PI / 2));
        add_body(scene, def);
        od_body *parcel = add_box(scene, od_v3(0.4, 0.4, 0.1), 1, od_v3(0, 0, 0.05));
        od_body *rider = add_box(scene, od_v3(0.4, 0.4, 0.1), 1, od_v3(20, 0, 0.05));
        od_body *platform = add_fixture(scene, OD_KINEMATIC, def.shape, od_v3(20, 0, -0.5));
        assert_ok(od_body_set_velocity(platform, od_v3(1, 0, 0)));
        run_for(scene, 1);
        double lag = 1 / (2 * 0.6 * G);
        assert_vec3_near(od_body_position(parcel), od_v3(0, 1 - lag, 0.05), 0.002);
        assert_vec3_near(od_body_position(rider), od_v3(21 - lag, 0, 0.05), 0.002);
    }
}

TEST(a_soft_contact_is_a_spring_of_the_two_in_series) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        define_material(scene, "default", (od_surface){.stiffness = 2000});
        add_ground(scene);
        od_body *box = add_cube(scene, 0.4, 10, od_v3(0, 0, 0.2));
        run_for(scene, OD_PI / 10); /* half a period, at 1000 N/m */
        assert_near(od_body_position(box).z, 0.2 - 2 * 10 * G / 1000, 0.004);
    }
}

TEST(a_box_slides_over_the_seams_between_tiles) {
    FOR_EACH_SOLVER (solver) {
        const double speeds[] = {0.3, 8};
        for (int k = 0; k < 2; k++) {
            od_scene *scene = wakeful_scene(solver, G);
            define_material(scene, "default", (od_surface){.friction = 0});
            for (int i = 0; i < 6; i++) {
                add_fixture(scene, OD_STATIC, od_box_create(od_v3(0.25, 1, 1)),
                            od_v3(0.25 * i, 0, -0.5));
            }
            od_body *box = add_cube(scene, 0.2, 1, od_v3(0, 0, 0.1));
            assert_ok(od_body_set_velocity(box, od_v3(speeds[k], 0, 0)));
            run_for(scene, 1 / speeds[k]);
            assert_vec3_near(od_body_velocity(box), od_v3(speeds[k], 0, 0), 0.01);
        }
    }
}

TEST(a_fast_body_passes_a_corner_undisturbed) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, 0);
        add_fixture(scene, OD_STATIC, od_box_create(od_v3(1, 1, 4)), od_v3(3.03, 0.601, 0));
        od_body *movers[] = {add_ball(scene, 0.1, 1, od_v3(0, 0, 1)),
                             add_cube(scene, 0.2, 1, od_v3(0, 0, -1))};
        for (int i = 0; i < 2; i++) {
            assert_ok(od_body_set_velocity(movers[i], od_v3(70, 0, 0)));
        }
        run_for(scene, 0.1);
        for (int i = 0; i < 2; i++) {
            assert_vec3_near(od_body_velocity(movers[i]), od_v3(70, 0, 0), 1e-6);
        }
    }
}

TEST(a_bullet_bounces_off_a_thin_wall_by_the_right_amount) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, 0);
        define_material(scene, "default", (od_surface){.restitution = 0.5});
        add_fixture(scene, OD_STATIC, od_box_create(od_v3(0.002, 20, 20)), od_v3(5, 0, 0));
        od_body *bullet = add_ball(scene, 0.005, 0.01, od_v3(0, 0, 0));
        assert_ok(od_body_set_velocity(bullet, od_v3(400, 300, 0)));
        run_for(scene, 0.03);
        assert_vec3_near(od_body_velocity(bullet), od_v3(-200, 300, 0), 0.01);
    }
}

TEST(a_body_that_is_knocked_at_a_wall_stays_on_its_side) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, 0);
        add_fixture(scene, OD_STATIC, od_box_create(od_v3(0.002, 2, 2)), od_v3(0.05, 0, 0));
        od_body *pebble = add_ball(scene, 0.01, 0.01, od_v3(0, 0, 0));
        od_body *hammer = add_ball(scene, 0.01, 0.01, od_v3(-0.43, 0, 0));
        assert_ok(od_body_set_velocity(hammer, od_v3(200, 0, 0)));
        run_for(scene, 0.1);
        assert_true(od_body_position(pebble).x < 0.05);
        assert_true(od_body_position(hammer).x < 0.05);
    }
}

TEST(a_tonne_rests_on_a_kilogram) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    od_body *ground = add_ground(scene);
    add_cube(scene, 0.5, 1, od_v3(0, 0, 0.25));
    od_body *heavy = add_cube(scene, 0.5, 1000, od_v3(0, 0, 0.75));
    run_for(scene, 1);
    assert_near(od_body_position(heavy).z, 0.75, 1e-4);
    assert_near(od_body_contact_force(ground).z, -1001 * G, 1);
}

TEST(a_body_with_more_contacts_than_colours_carries_them_all) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    od_body *ground = add_ground(scene);
    add_box(scene, od_v3(3, 3, 0.1), 50, od_v3(0, 0, 0.05));
    for (int i = 0; i < 81; i++) {
        int row = i / 9;
        add_cube(scene, 0.2, 1, od_v3(0.3 * (i % 9 - 4), 0.3 * (row - 4), 0.2));
    }
    run_for(scene, 0.3);
    assert_near(od_body_contact_force(ground).z, -131 * G, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_elastic_ball_keeps_its_height),
        cmocka_unit_test(a_box_dropped_flat_stops_dead_or_bounces_straight),
        cmocka_unit_test(an_elastic_body_that_tumbles_gets_no_energy_from_a_bounce),
        cmocka_unit_test(a_box_that_lands_all_but_flat_as_a_tick_ends_bounces_straight),
        cmocka_unit_test(a_blow_goes_down_a_row_of_elastic_balls),
        cmocka_unit_test(a_glancing_blow_leaves_along_the_line_of_centres),
        cmocka_unit_test(a_sliding_ball_ends_up_rolling_at_five_sevenths),
        cmocka_unit_test(rolling_resistance_is_the_same_on_any_heading),
        cmocka_unit_test(friction_follows_the_load_that_it_shifts),
        cmocka_unit_test(a_conveyor_and_a_moving_platform_carry_their_load),
        cmocka_unit_test(a_soft_contact_is_a_spring_of_the_two_in_series),
        cmocka_unit_test(a_box_slides_over_the_seams_between_tiles),
        cmocka_unit_test(a_fast_body_passes_a_corner_undisturbed),
        cmocka_unit_test(a_bullet_bounces_off_a_thin_wall_by_the_right_amount),
        cmocka_unit_test(a_body_that_is_knocked_at_a_wall_stays_on_its_side),
        cmocka_unit_test(a_tonne_rests_on_a_kilogram),
        cmocka_unit_test(a_body_with_more_contacts_than_colours_carries_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
