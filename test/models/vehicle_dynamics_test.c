/* Tyres, springs, steering and brakes against the closed forms of vehicle dynamics. */
#include "models/vehicle_testing.h"

static double understeer_gradient(double front_stiffness, double rear_stiffness) {
    return MASS / WHEELBASE * (REAR / (2 * front_stiffness) - FRONT / (2 * rear_stiffness));
}

static void check_yaw_gain(double step, double speed, double rear_stiffness) {
    od_scene *scene = load_car(at_step(step), at_speed(speed),
                               text(REAR_AXLE "tyre.cornering_stiffness=%g", rear_stiffness));
    set(scene, "car.steer", 0.0005 / 0.6);
    run(scene, 4);
    double gradient = understeer_gradient(45000, rear_stiffness);
    assert_relative(get(scene, "car.angular_velocity.z") / 0.0005,
                    speed / (WHEELBASE + gradient * speed * fabs(speed)), 0.01);
    double rear_drift = MASS * FRONT / WHEELBASE * speed * fabs(speed) / (2 * rear_stiffness);
    assert_relative(get(scene, "car.lateral_speed") / get(scene, "car.angular_velocity.z"),
                    REAR - rear_drift, 0.02);
}

TEST(an_understeering_car_follows_the_single_track_model) {
    FOR_EACH_STEP(step) {
        check_yaw_gain(*step, 2, 50000);
        check_yaw_gain(*step, 30, 50000);
        check_yaw_gain(*step, 80, 50000);
        check_yaw_gain(*step, -15, 50000);
    }
}

TEST(an_oversteering_car_follows_it_and_spins_above_the_critical_speed) {
    double critical = sqrt(-WHEELBASE / understeer_gradient(45000, 22000));
    FOR_EACH_STEP(step) {
        check_yaw_gain(*step, 0.6 * critical, 22000);
        for (int above = 0; above < 2; above++) {
            od_scene *scene = load_car(at_step(*step), at_speed(critical * (above ? 1.05 : 0.95)),
                                       REAR_AXLE "tyre.cornering_stiffness=22000",
                                       CAR "angular_velocity=[0, 0, 0.002]");
            run(scene, 2);
            double early = get(scene, "car.angular_velocity.z");
            run(scene, 2);
            assert_int_equal(get(scene, "car.angular_velocity.z") / early > 1, above);
        }
    }
}

/* Winds the steering on slowly, and returns the most sideways acceleration before `lifted`. */
static double wind_on(od_scene *scene, double most_steer, bool (*lifted)(const od_vehicle *)) {
    od_vehicle *car = car_of(scene);
    double most = 0;
    long ticks = lround(16 / od_scene_time_step(scene));
    for (long i = 0; i < ticks && !(i > 0 && lifted && lifted(car)); i++) {
        assert_ok(od_vehicle_set(car, OD_STEER, most_steer * (double)i / (double)ticks));
        assert_ok(od_scene_step(scene, 1));
        od_vec3 acceleration = od_vehicle_local_acceleration(car);
        most = fmax(most, hypot(acceleration.y, acceleration.z));
    }
    return most;
}

TEST(the_limit_on_a_skid_pad_is_friction_times_gravity) {
    const double frictions[] = {0.3, 0.8};
    for (int i = 0; i < 2; i++) {
        FOR_EACH_STEP(step) {
            od_scene *scene =
                load_car(at_step(*step), at_speed(30), REAR_AXLE "tyre.cornering_stiffness=90000",
                         text("materials.default.friction=%g", frictions[i]));
            double limit = frictions[i] * GRAVITY;
            assert_between(wind_on(scene, 0.5 * frictions[i], NULL), 0.96 * limit, limit);
        }
    }
}

static bool inner_wheels_are_up(const od_vehicle *car) {
    return od_vehicle_wheel(car, 0)->load + od_vehicle_wheel(car, 2)->load == 0;
}

#define TALL_VAN                                                                     \
    CAR "position=[0, 0, 1.1]", BOTH_AXLES("z=-0.8"), FRONT_AXLE "anti_roll=130000", \
        REAR_AXLE "anti_roll=85000", REAR_AXLE "tyre.cornering_stiffness=70000"

/* Half the track over the height, less what the body's roll moves the centre of mass. */
static double rollover_threshold(void) {
    double roll_stiffness = (30000 + 24000 + 2 * (130000 + 85000)) * TRACK * TRACK / 2;
    double roll = MASS * GRAVITY * TRACK / 2 / roll_stiffness;
    return GRAVITY * (TRACK / 2 / 1.1 - roll);
}

TEST(a_tall_van_lifts_its_wheels_at_the_rollover_threshold) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_car(at_step(*step), at_speed(25), TALL_VAN);
        assert_relative(wind_on(scene, 0.25, inner_wheels_are_up), rollover_threshold(), 0.015);
        assert_true(inner_wheels_are_up(car_of(scene)));
    }
}

TEST(on_a_tilt_table_it_stands_below_that_threshold_and_falls_above_it) {
    for (int above = 0; above < 2; above++) {
        od_scene *scene = load_car(TALL_VAN, "world.step=0.005", "world.sleep=false");
        set(scene, "car.brake", 1);
        for (int i = 1; i <= 200; i++) {
            double sideways = rollover_threshold() * (above ? 1.04 : 0.96) * i / 200;
            assert_ok(od_scene_set_gravity(scene, od_v3(0, -sideways, -GRAVITY)));
            run(scene, 0.04);
        }
        assert_int_equal(watch(scene, "car.rpy.x", 3).most > 0.5, above);
    }
}

TEST(coasting_down_follows_drag_and_rolling_resistance) {
    double rolling = 0.015 * MASS * GRAVITY / ROLLING_MASS, drag = 1.225 * 0.8 / 2 / ROLLING_MASS;
    double scale = sqrt(rolling / drag), rate = sqrt(rolling * drag), start = atan(35 / scale);
    od_scene *scene = load_car(at_speed(35), "world.step=0.01", CAR "drag_area=0.8",
                               BOTH_AXLES("tyre.rolling=0.015"));
    run(scene, 60);
    assert_relative(get(scene, "car.forward_speed"), scale * tan(start - rate * 60), 0.001);
    run(scene, start / rate - 60 + 3);
    assert_relative(get(scene, "car.position.x"), -log(cos(start)) / drag, 0.001);
    assert_true(get(scene, "car.asleep"));
}

TEST(with_no_losses_it_rolls_on_at_any_speed_and_step) {
    const double speeds[] = {0.05, 80, -0.05, -80};
    for (int i = 0; i < 4; i++) {
        FOR_EACH_STEP(step) {
            od_scene *scene = load_car(at_step(*step), at_speed(speeds[i]),
                                       speeds[i] < 0 ? REAR_AXLE "tyre.cornering_stiffness=25000"
                                                     : REAR_AXLE "tyre.cornering_stiffness=50000",
                                       CAR "angular_velocity=[0.05, 0.05, 0.002]");
            run(scene, 3);
            span load = watch(scene, "car/front_left.load", 0.5);
            assert_near(load.least, FRONT_LOAD, 5);
            assert_near(load.most, FRONT_LOAD, 5);
            assert_near(get(scene, "car.forward_speed"), speeds[i], 0.01);
            assert_near(get(scene, "car.angular_velocity.z"), 0, 1e-3);
        }
    }
}

TEST(it_bounces_at_the_frequency_and_damping_of_its_springs) {
    /* With the axles alike, heave is one mass on one spring. */
    od_scene *scene = load_car("world.step=0.001", FRONT_AXLE "x=1.45", BOTH_AXLES("spring=25000"),
                               BOTH_AXLES("damper=500"), FRONT_AXLE "rebound=1500",
                               REAR_AXLE "rebound=1500", CAR "velocity=[0, 0, -0.3]");
    double frequency = sqrt(4 * 25000 / MASS);
    double bump = 4 * 500 / (2 * MASS * frequency), rebound = 3 * bump;
    double deepest = 0.3 / frequency * exp(-bump * acos(bump) / sqrt(1 - bump * bump));
    double highest = deepest * exp(-OD_PI * rebound / sqrt(1 - rebound * rebound));
    span compression = watch(scene, "car/front_left.compression", 0.7);
    assert_relative(compression.most, deepest, 0.01);
    assert_relative(compression.least, -highest, 0.015);
}

TEST(without_dampers_it_goes_on_bouncing) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_car(at_step(*step), FRONT_AXLE "x=1.45", BOTH_AXLES("spring=25000"),
                                   BOTH_AXLES("damper=0"), BOTH_AXLES("anti_roll=20000"),
                                   CAR "position=[0, 0, 0.53]");
        run(scene, 3);
        assert_relative(watch(scene, "car/front_left.compression", 1).most, 0.03, 0.02);
    }
}

TEST(on_stiff_springs_without_dampers_it_hops_no_higher_than_it_fell) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_car(at_step(*step), BOTH_AXLES("spring=5e6"), BOTH_AXLES("damper=0"),
                                   CAR "position=[0, 0, 0.51]");
        assert_true(watch(scene, "car.position.z", 4).most <= 0.51);
    }
}

TEST(the_scenes_energy_counts_the_spin_of_the_wheels) {
    od_scene *scene = load_car(at_speed(10), "world.gravity=[-2, 0, -9.6]");
    assert_relative(get(scene, "world.energy"), ROLLING_MASS * 10 * 10 / 2 + MASS * 9.6 * HEIGHT,
                    1e-9);
    double start = get(scene, "world.energy");
    run(scene, 5);
    assert_relative(get(scene, "world.energy"), start, 0.001);
}

TEST(wheels_show_their_loads_before_the_first_tick) {
    assert_relative(get(load_car(at_speed(0)), "car/rear_left.load"), REAR_LOAD, 1e-6);
    assert_near(get(load_car(CAR "position=[0, 0, 2]"), "car/rear_left.load"), 0, 0);
}

TEST(anti_roll_bars_set_the_roll_and_each_axles_load_transfer) {
    od_scene *scene = load_car(FRONT_AXLE "anti_roll=20000", "world.sleep=false");
    run(scene, 0.1);
    set(scene, "car.torque.x", 1000);
    run(scene, 5);
    double front = (30000 + 2 * 20000) * TRACK * TRACK / 2, rear = 24000 * TRACK * TRACK / 2;
    double roll = 1000 / (front + rear - MASS * GRAVITY * HEIGHT);
    assert_relative(get(scene, "car.rpy.x"), roll, 0.015);
    assert_relative(get(scene, "car/front_right.load") - FRONT_LOAD, roll * front / TRACK, 0.015);
    assert_relative(get(scene, "car/rear_right.load") - REAR_LOAD, roll * rear / TRACK, 0.015);
}

TEST(bump_stops_catch_a_fall_and_carry_an_overload) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_car(at_step(*step), CAR "position=[0, 0, 1.5]");
        assert_between(watch(scene, "car/front_left.compression", 1).most, 0.1, 0.125);
        assert_true(watch(scene, "car.position.z", 3).most < 0.65);
        assert_near(get(scene, "car.position.z"), 0.5, 0.002);

        scene = load_car(at_step(*step), FRONT_AXLE "x=1.45", BOTH_AXLES("spring=25000"),
                         BOTH_AXLES("bump_stop=475000"));
        set(scene, "car.force.z", -4 * (25000 * 0.1 + 500000 * 0.02));
        run(scene, 2);
        assert_near(get(scene, "car/rear_left.compression"), 0.12, 1e-4);
    }
}

TEST(downforce_loads_its_own_axle) {
    od_scene *scene = load_car(at_speed(50), REAR_AXLE "downforce_area=0.8");
    run(scene, 3);
    assert_relative(get(scene, "car/rear_left.load"), REAR_LOAD + 1.225 * 0.8 * 50 * 50 / 4, 0.01);
    assert_relative(get(scene, "car/front_left.load"), FRONT_LOAD, 0.01);
}

TEST(ackermann_steering_turns_every_wheel_about_one_point) {
    od_scene *scene = load_car(at_speed(0.5), CAR "steer_rate=2");
    set(scene, "car.steer", 1);
    run(scene, 0.25);
    assert_near(1 / tan(get(scene, "car/front_left.steering")),
                1 / tan(0.3) - TRACK / 2 / WHEELBASE, 1e-9);
    run(scene, 5);
    double radius = WHEELBASE / tan(0.6);
    assert_near(get(scene, "car/front_left.steering"), atan(WHEELBASE / (radius - TRACK / 2)),
                1e-12);
    assert_near(get(scene, "car/front_right.steering"), atan(WHEELBASE / (radius + TRACK / 2)),
                1e-12);
    assert_relative(get(scene, "car.forward_speed") / get(scene, "car.angular_velocity.z"), radius,
                    0.003);
    assert_near(get(scene, "car/front_left.slip_angle"), 0, 0.003);
}

TEST(steering_both_axles_halves_the_turning_circle) {
    od_scene *scene = load_car(at_speed(0.5), REAR_AXLE "max_steer=-0.6");
    set(scene, "car.steer", 0.5);
    run(scene, 5);
    assert_relative(get(scene, "car.forward_speed") / get(scene, "car.angular_velocity.z"),
                    WHEELBASE / 2 / tan(0.3), 0.003);
}

TEST(a_tyres_force_builds_over_its_relaxation_length) {
    /* So heavy a chassis keeps its course, as a test rig does. */
    od_scene *scene = load_car("world.step=0.001", at_speed(12), CAR "inertia=[1e9, 1e9, 1e9]",
                               FRONT_AXLE "tyre.relaxation_length=0.6", REAR_AXLE "max_steer=0.6");
    set(scene, "car/front_left.steer_angle", 0.002);
    set(scene, "car/front_right.steer_angle", -0.002);
    run(scene, 0.6 / 12);
    assert_relative(get(scene, "car/front_left.tyre_force.y"), 45000 * 0.002 * (1 - exp(-1)), 0.01);
    run(scene, 0.5);
    assert_relative(get(scene, "car/front_left.tyre_force.y"), 45000 * 0.002, 0.002);
}

TEST(the_magic_formula_has_its_slopes_its_peak_and_its_friction_circle) {
    od_tyre_def tyre = od_tyre_defaults();
    tyre.slip_stiffness = 80000;
    tyre.cornering_stiffness = 50000;
    tyre.curvature = -0.5;
    od_tyre_slip slip = {1e-6, 2e-6, 3000, 3000, 0.9};
    assert_relative(od_magic_formula(&tyre, &slip).forward, 0.08, 1e-6);
    assert_relative(od_magic_formula(&tyre, &slip).sideways, -0.1, 1e-6);

    double x = 50000 * 0.1 / (1.5 * 2700);
    slip = (od_tyre_slip){0, 0.1, 3000, 3000, 0.9};
    assert_relative(od_magic_formula(&tyre, &slip).sideways,
                    -2700 * sin(1.5 * atan(x + 0.5 * (x - atan(x)))), 1e-12);

    tyre.load_sensitivity = 0.2;
    double most = 0;
    for (int i = -100; i <= 100; i++) {
        for (int j = -20; j <= 20; j++) {
            slip = (od_tyre_slip){i * 0.003, j * 0.015, 6000, 3000, 0.9};
            od_tyre_force force = od_magic_formula(&tyre, &slip);
            assert_true(force.forward * slip.forward >= 0 && force.sideways * slip.sideways <= 0);
            most = fmax(most, hypot(force.forward, force.sideways));
        }
    }
    assert_between(most, 0.9999 * 0.9 * 6000 / 1.2, 0.9 * 6000 / 1.2 + 1e-9);

    slip = (od_tyre_slip){-1, 0.5, 3000, 3000, 0.9};
    od_tyre_force sliding = od_magic_formula(&tyre, &slip);
    assert_relative(sliding.sideways / sliding.forward, 0.5, 0.01);

    slip.standing_load = 0;
    assert_true(isnan(od_magic_formula(&tyre, &slip).forward));
    assert_error_contains("standing_load");
}

static double stopping_distance(od_scene *scene) {
    set(scene, "car.brake", 1);
    run(scene, 6);
    assert_near(get(scene, "car.speed"), 0, 1e-3);
    return fabs(get(scene, "car.position.x"));
}

TEST(locked_wheels_slide_at_the_curves_tail_and_abs_stays_near_its_peak) {
    double shortest = 20 * 20 / (2 * 0.7 * GRAVITY);
    double tail = sin(1.5 * atan(70000 / (0.7 * FRONT_LOAD) / 1.5));
    FOR_EACH_STEP(step) {
        for (int sense = -1; sense <= 1; sense += 2) {
            for (int abs = 0; abs < 2; abs++) {
                od_scene *scene = load_car(
                    at_step(*step), at_speed(20 * sense), BOTH_AXLES("brake=6000"),
                    "materials.default.friction=0.7", text(CAR "abs=%s", abs ? "true" : "false"));
                double distance = stopping_distance(scene);
                if (abs) {
                    assert_between(distance, shortest, 1.06 * shortest);
                } else {
                    assert_relative(distance, shortest / tail, 0.015);
                }
            }
        }
    }
}

TEST(the_handbrake_holds_on_a_hill_until_the_rear_tyres_cannot) {
    /* Nose up, the rear axle carries (a cos + h sin) / L of the weight. */
    double steepest = atan(0.6 * FRONT / (WHEELBASE - 0.6 * HEIGHT));
    FOR_EACH_STEP(step) {
        for (int above = 0; above < 2; above++) {
            od_scene *scene =
                load_car(at_step(*step), "materials.default.friction=0.6", "world.sleep=false");
            set(scene, "car.handbrake", 1);
            for (int i = 1; i <= 100; i++) {
                double slope = steepest * (above ? 1.1 : 0.9) * i / 100;
                assert_ok(od_scene_set_gravity(
                    scene, od_v3(-GRAVITY * sin(slope), 0, -GRAVITY * cos(slope))));
                run(scene, 0.03);
            }
            run(scene, 3);
            span place = watch(scene, "car.position.x", 2);
            assert_true(above ? place.most - place.least > 1 : place.most - place.least < 1e-5);
        }
    }
}

TEST(set_down_on_a_slope_it_holds_if_friction_allows) {
    const double slope = 0.3, headings[] = {0, OD_PI / 2};
    FOR_EACH_STEP(step) {
        for (int i = 0; i < 4; i++) {
            bool holds = i < 2;
            double downhill = GRAVITY * sin(slope), heading = headings[i % 2];
            od_scene *scene =
                load_car(at_step(*step),
                         text("materials.default.friction=%g", tan(slope) * (holds ? 1.08 : 0.95)),
                         text("world.gravity=[%g, %g, %g]", downhill * cos(heading),
                              downhill * sin(heading), -GRAVITY * cos(slope)));
            set(scene, "car.brake", 1);
            run(scene, 4);
            assert_true(holds ? get(scene, "car.speed") < 0.001 : get(scene, "car.speed") > 0.5);
        }
    }
}

TEST(with_spinning_or_locked_rear_wheels_it_veers_to_neither_side) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_car(at_step(*step), WITH_ENGINE, CAR "gears=[5]");
        set(scene, "car.throttle", 1);
        assert_true(watch(scene, "car/rear_left.slip_ratio", 3).most > 1);
        set(scene, "car.throttle", 0);
        set(scene, "car.handbrake", 1);
        run(scene, 4);
        assert_near(get(scene, "car.rpy.z"), 0, 1e-6);
    }
}

static od_tyre_force linear_tyre(const od_tyre_slip *slip, void *stiffness) {
    return (od_tyre_force){60000 * slip->forward, -*(double *)stiffness * slip->sideways};
}

TEST(a_users_tyre_function_replaces_the_curve) {
    od_scene *scene = od_scene_create(NULL);
    od_body_def ground = od_body_defaults();
    ground.motion = OD_STATIC;
    ground.shape = od_plane_create();
    assert_made(od_body_create(scene, &ground));

    double stiffness[] = {20000, 90000};
    od_vehicle_def *def = od_ready_vehicle("saloon");
    def->engine = NULL;
    def->drag_area = 0;
    def->chassis->velocity.x = 15;
    for (int i = 0; i < 2; i++) {
        *def->axles[i]->tyre = od_tyre_defaults();
        def->axles[i]->tyre->function = linear_tyre;
        def->axles[i]->tyre->user = &stiffness[i];
    }
    od_vehicle *car = od_vehicle_create(scene, def);
    assert_ok(od_vehicle_set(car, OD_STEER, 0.01 / def->axles[0]->max_steer));
    run(scene, 3);
    double a = def->axles[0]->x, b = -def->axles[1]->x, speed = od_vehicle_local_velocity(car).x;
    double gradient = def->chassis->mass / (a + b) * (b / 40000 - a / 180000);
    assert_relative(get(scene, "saloon.angular_velocity.z"),
                    0.01 * speed / (a + b + gradient * speed * speed), 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(an_understeering_car_follows_the_single_track_model),
        POOLED_TEST(an_oversteering_car_follows_it_and_spins_above_the_critical_speed),
        POOLED_TEST(the_limit_on_a_skid_pad_is_friction_times_gravity),
        POOLED_TEST(a_tall_van_lifts_its_wheels_at_the_rollover_threshold),
        POOLED_TEST(on_a_tilt_table_it_stands_below_that_threshold_and_falls_above_it),
        POOLED_TEST(coasting_down_follows_drag_and_rolling_resistance),
        POOLED_TEST(with_no_losses_it_rolls_on_at_any_speed_and_step),
        POOLED_TEST(it_bounces_at_the_frequency_and_damping_of_its_springs),
        POOLED_TEST(without_dampers_it_goes_on_bouncing),
        POOLED_TEST(on_stiff_springs_without_dampers_it_hops_no_higher_than_it_fell),
        POOLED_TEST(the_scenes_energy_counts_the_spin_of_the_wheels),
        POOLED_TEST(wheels_show_their_loads_before_the_first_tick),
        POOLED_TEST(anti_roll_bars_set_the_roll_and_each_axles_load_transfer),
        POOLED_TEST(bump_stops_catch_a_fall_and_carry_an_overload),
        POOLED_TEST(downforce_loads_its_own_axle),
        POOLED_TEST(ackermann_steering_turns_every_wheel_about_one_point),
        POOLED_TEST(steering_both_axles_halves_the_turning_circle),
        POOLED_TEST(a_tyres_force_builds_over_its_relaxation_length),
        POOLED_TEST(the_magic_formula_has_its_slopes_its_peak_and_its_friction_circle),
        POOLED_TEST(locked_wheels_slide_at_the_curves_tail_and_abs_stays_near_its_peak),
        POOLED_TEST(the_handbrake_holds_on_a_hill_until_the_rear_tyres_cannot),
        POOLED_TEST(set_down_on_a_slope_it_holds_if_friction_allows),
        POOLED_TEST(with_spinning_or_locked_rear_wheels_it_veers_to_neither_side),
        POOLED_TEST(a_users_tyre_function_replaces_the_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
