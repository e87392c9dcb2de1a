/* Vehicles among the rest of a scene: ground of every kind, trailers, contacts, snapshots, and
 * definitions that are wrong. */
#include "models/vehicle_testing.h"

enum { COLUMNS = 1801, ROWS = 41 }; /* a metre apart */

static od_shape *rough_terrain(void) {
    static double heights[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double x = column, y = row, ease = fmin(fmax((x - 30) / 30, 0), 1);
            heights[row * COLUMNS + column] =
                ease * (0.9 * sin(x / 13) + 0.2 * sin(x / 3.1 + y / 5) +
                        0.04 * sin(1.9 * x) * cos(1.3 * y));
        }
    }
    return od_heightfield_create(COLUMNS - 1, ROWS - 1, heights, COLUMNS, ROWS);
}

static void add_ground(od_scene *scene, const od_shape *shape) {
    od_body_def def = od_body_defaults();
    def.motion = OD_STATIC;
    def.shape = shape;
    assert_made(od_body_create(scene, &def));
}

/* In the chassis, the wheels' spin, the springs and the anti-roll bars. */
static double total_energy(od_scene *scene, const od_vehicle *car, const od_vehicle_def *def) {
    double energy = od_scene_energy(scene), length = def->axles[0]->x - def->axles[1]->x;
    for (int i = 0; i < 4; i++) {
        const od_axle_def *axle = def->axles[i / 2];
        const od_wheel_state *wheel = od_vehicle_wheel(car, i);
        double preload = def->chassis->mass * GRAVITY * fabs(def->axles[1 - i / 2]->x) / length / 2;
        double twist = wheel->compression - od_vehicle_wheel(car, i ^ 1)->compression;
        energy += axle->wheel_inertia * wheel->spin * wheel->spin / 2 +
                  (preload + axle->spring * wheel->compression / 2) * wheel->compression +
                  axle->anti_roll * twist * twist / 4;
    }
    return energy;
}

/* A tyre is a ring of balls as wide as itself. This tries the lowest, and one to each side of it.
 */
static double least_clearance(const od_vehicle *car, const od_shape *terrain,
                              const od_axle_def *axle) {
    double least = INFINITY, ball = axle->wheel_width / 2, ring = axle->wheel_radius - ball;
    for (int i = 0; i < 4; i++) {
        od_pose wheel = od_vehicle_wheel_pose(car, i);
        od_vec3 across = od_rotate(wheel.rotation, od_v3(0, 1, 0));
        od_vec3 ahead = od_normalize(od_cross(across, od_v3(0, 0, 1))),
                down = od_cross(across, ahead);
        for (int j = -1; j <= 1; j++) {
            od_vec3 at = od_add_scaled(wheel.position,
                                       od_normalize(od_add_scaled(down, ahead, 0.2 * j)), ring);
            least = fmin(least, at.z - ball - od_heightfield_height(terrain, at.x, at.y));
        }
    }
    return least;
}

/* Torque goes straight to the wheels, so that all the work put in is known. */
static void cross_rough_terrain(const od_shape *terrain, double step) {
    od_scene_def world = od_scene_defaults();
    world.step = step;
    od_scene *scene = od_scene_create(&world);
    add_ground(scene, terrain);
    od_vehicle_def *def = od_ready_vehicle("offroader");
    def->engine = NULL;
    def->drag_area = def->axles[0]->tyre->rolling = def->axles[1]->tyre->rolling = 0;
    def->chassis->pose = od_pose_at(-890, 0, 0);
    def->chassis->velocity.x = 25;
    od_vehicle *car = od_vehicle_create(scene, def);
    od_driver_def steering = od_driver_defaults();
    steering.path = (od_vec3[]){{-900, 0, 0}, {900, 0, 0}};
    steering.path_count = 2;
    steering.preview = 1;
    assert_made(od_driver_create(car, &steering));

    double work = 0, lowest = INFINITY, most_regained = 0, clearance = INFINITY, airborne = 0;
    while (od_scene_time(scene) < 60) {
        double torque = fmin(fmax(300 * (25.5 - od_vehicle_velocity(car).x), -400), 400), spins[4];
        for (int i = 0; i < 4; i++) {
            spins[i] = od_vehicle_wheel(car, i)->spin;
            assert_ok(od_wheel_set(car, i, OD_DRIVE_TORQUE, torque));
        }
        assert_ok(od_scene_step(scene, 1));
        for (int i = 0; i < 4; i++) {
            work += torque * step * (spins[i] + od_vehicle_wheel(car, i)->spin) / 2;
            airborne += od_vehicle_wheel(car, i)->load == 0 ? step / 4 : 0;
        }
        double unexplained = total_energy(scene, car, def) - work;
        lowest = fmin(lowest, unexplained);
        most_regained = fmax(most_regained, unexplained - lowest);
        clearance = fmin(clearance, least_clearance(car, terrain, def->axles[0]));
    }
    assert_true(get(scene, "offroader.position.x") > -890 + 24.5 * 60);
    assert_true(airborne > 3);
    assert_near(clearance, 0, 1e-4);

    /* The tyres' carcasses and the bump stops are not in the sum, and hold this much at most. */
    assert_true(most_regained < 0.001 * def->chassis->mass * 25 * 25 / 2);
}

TEST(a_minute_on_rough_terrain_sinks_no_wheel_and_gains_no_energy) {
    od_shape *terrain = rough_terrain();
    cross_rough_terrain(terrain, 0.002);
    cross_rough_terrain(terrain, 0.01);
}

static const char *kerb(double height) {
    return text(GROUND "  - {name: kerb, motion: static, position: [23, 0, %g],\n"
                       "     shape: {type: box, size: [40, 40, %g]}}\n",
                height / 2, height);
}

TEST(a_wheel_rolls_over_a_kerbs_edge_in_an_arc) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_among(kerb(0.12), at_step(*step), at_speed(2.5));
        int on_edge = 0;
        while (od_scene_time(scene) < 4) {
            assert_ok(od_scene_step(scene, 1));
            od_vec3 hub = od_vehicle_wheel_pose(car_of(scene), 0).position;
            if (hub.x > 2.82 && hub.x < 3) {
                assert_true(hypot(3 - hub.x, hub.z - 0.12) > RADIUS - 1e-4);
                on_edge += hypot(3 - hub.x, hub.z - 0.12) < RADIUS + 0.001;
            }
        }
        assert_true(on_edge > 0.04 / *step);
        assert_near(get(scene, "car.position.z"), 0.62, 0.003);
        assert_between(get(scene, "car.forward_speed"), 0.5,
                       sqrt(2.5 * 2.5 - 2 * GRAVITY * 0.12 * MASS / ROLLING_MASS));
    }
}

TEST(a_wall_that_the_body_clears_stops_the_wheels) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_among(kerb(0.36), at_step(*step), at_speed(1.5));
        set(scene, "car/rear_left.drive_torque", 50);
        set(scene, "car/rear_right.drive_torque", 50);
        assert_true(watch(scene, "car.position.z", 6).most < 0.55);
        assert_near(get(scene, "car/front_left.hub.x"), 3 - RADIUS, 0.003);
        assert_relative(get(scene, "car/front_left.contact_force.x"), -50 / RADIUS, 0.03);
    }
}

TEST(it_stands_on_a_mesh_and_takes_grip_from_each_wheels_ground) {
    od_scene *scene =
        load_among("  - {name: left, motion: static, material: ice, shape: {type: mesh, triangles: "
                   "[[0, 1, 2]],\n"
                   "     vertices: [[-50, 0, 0], [50, 0, 0], [0, 50, 0]]}}\n"
                   "  - {name: right, motion: static, position: [0, -5, 0],\n"
                   "     shape: {type: heightfield, size: [10, 10], heights: [[0, 0], [0, 0]]}}\n",
                   "world.step=0.005");
    run(scene, 1);
    assert_near(get(scene, "car/front_left.load"), FRONT_LOAD, 1);
    assert_near(get(scene, "car/rear_right.load"), REAR_LOAD, 1);
    assert_near(get(scene, "car/front_left.friction"), 0.2, 1e-12);
    assert_near(get(scene, "car/front_right.friction"), 1, 1e-12);
}

TEST(driving_on_a_loose_barge_keeps_momentum) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_among("  - {name: water, motion: static, material: ice, position: "
                                     "[0, 0, -0.4], shape: {type: plane}}\n"
                                     "  - {name: barge, mass: 2000, position: [0, 0, -0.2], shape: "
                                     "{type: box, size: [30, 6, 0.4]}}\n",
                                     at_step(*step), WITH_ENGINE, "materials.ice.friction=0");
        run(scene, 1);
        assert_relative(get(scene, "barge.contact_force.z"), 2000 * GRAVITY, 0.01);
        set(scene, "car.throttle", 1);
        run(scene, 2);
        double speed = get(scene, "car.velocity.x");
        assert_relative(get(scene, "barge.velocity.x"), -speed * MASS / 2000, 0.01);
        double spin_mass = (ROLLING_MASS - MASS) * (1 + MASS / 2000);
        assert_relative(speed, 2 * 150 * 3 / RADIUS / (MASS + spin_mass), 0.02);
    }
}

TEST(it_parks_on_a_light_board_without_shaking_it) {
    FOR_EACH_STEP(step) {
        od_scene *scene =
            load_among(GROUND "  - {name: board, mass: 4, position: [1, 0, 0.01], shape: {type: "
                              "box, size: [0.6, 2, 0.02]}}\n",
                       at_step(*step), CAR "position=[0, 0, 0.52]", "world.sleep=false");
        set(scene, "car.brake", 1);
        run(scene, 3);
        assert_true(watch(scene, "board.speed", 0.5).most < 1e-3);
        assert_near(get(scene, "board.position.x"), 1, 0.005);
        assert_relative(get(scene, "car/front_left.load"), FRONT_LOAD, 0.01);
    }
}

TEST(a_platform_that_starts_to_move_wakes_the_car_and_carries_it) {
    od_scene *scene = load_among("  - {name: deck, motion: kinematic, position: [0, 0, -0.5], "
                                 "shape: {type: box, size: [8, 8, 1]}}\n",
                                 "world.step=0.005");
    set(scene, "car.brake", 1);
    run(scene, 1);
    assert_true(get(scene, "car.asleep"));
    set(scene, "deck.velocity.x", 0.2);
    set(scene, "deck.velocity.z", 0.1);
    run(scene, 5);
    assert_near(get(scene, "car.position.x"), 1, 0.005);
    assert_near(get(scene, "car.position.z"), 1, 0.002);
    set(scene, "deck.velocity.x", 0);
    set(scene, "deck.velocity.z", 0);
    run(scene, 4);
    assert_true(get(scene, "car.asleep"));
    od_body_remove(od_scene_find_body(scene, "deck"));
    run(scene, 0.5);
    assert_relative(get(scene, "car.velocity.z"), -GRAVITY * 0.5, 0.02);
}

TEST(a_conveyor_carries_a_braked_car) {
    od_scene *scene =
        load_among("  - {name: belt, motion: static, material: ice, shape: {type: plane}}\n",
                   "materials.ice={friction: 1, surface_velocity: [0.4, 0.3, 0]}");
    set(scene, "car.brake", 1);
    run(scene, 4);
    assert_vec3_near(od_vehicle_velocity(car_of(scene)), od_v3(0.4, 0.3, 0), 0.003);
}

TEST(a_parked_car_does_not_creep_under_a_steady_push) {
    FOR_EACH_STEP(step) {
        od_scene *scene = load_car(at_step(*step), "world.sleep=false");
        set(scene, "car.brake", 1);
        set(scene, "car.force.x", 2000);
        set(scene, "car.torque.z", 500);
        run(scene, 5);
        span x = watch(scene, "car.position.x", 2);
        assert_true(x.most - x.least < 1e-6);
        assert_near(get(scene, "car.angular_velocity.z"), 0, 1e-6);
    }
}

static const char with_trailer[] =
    "  - {name: cart, mass: 400, inertia: [120, 250, 300], position: [-4, 0, 0.5],\n"
    "     shape: {type: box, size: [2, 1.2, 0.3]},\n"
    "     axles: [{name: only, x: -0.25, z: -0.2, track: 1.4, spring: 20000, damper: 1500,\n"
    "              wheel: {radius: 0.3, inertia: 0.6}}]}\n"
    "joints: [{name: hitch, type: ball, parent: car, child: cart, anchor: [-2, 0, 0.5]}]\n";

TEST(a_trailer_on_a_joint_leans_on_the_hitch_and_cuts_the_corner) {
    FOR_EACH_STEP(step) {
        od_scene *scene =
            made_scene(try_among(text("%s%s", hatchback, with_trailer), GROUND,
                                 CHANGES(at_step(*step), WITH_ENGINE, CAR "driver={speed: 0}")));
        run(scene, 3);
        assert_relative(get(scene, "cart/only_left.load"), 400 * GRAVITY * 2 / 2.25 / 2, 0.005);
        assert_near(get(scene, "cart/only_left.compression"), 0, 0.001);
        assert_relative(get(scene, "hitch.reaction_force.z"), 400 * GRAVITY * 0.25 / 2.25, 0.03);

        set(scene, "car/driver.speed", 1.2);
        set(scene, "car.steer", 0.5);
        run(scene, 12);
        double rear = WHEELBASE / tan(0.3), overhang = 2 - REAR;
        assert_relative(get(scene, "cart.forward_speed") / get(scene, "cart.angular_velocity.z"),
                        sqrt(rear * rear + overhang * overhang - 2.25 * 2.25), 0.01);
    }
}

TEST(a_ready_trailer_follows_the_brakes_until_it_is_uncoupled) {
    od_scene *scene =
        load_ready("truck", "world.step=0.01", at_speed(15), CAR "trailer.mass=10000");
    od_vehicle *trailer = od_vehicle_trailer(car_of(scene));
    assert_string_equal(od_vehicle_name(trailer), "car_trailer");
    set(scene, "car.brake", 0.2);
    run(scene, 2);
    assert_relative(get(scene, "car_trailer/rear_left.tyre_force.x"), -0.2 * 8000 / 0.52, 0.05);
    od_joint_remove(od_scene_find_joint(scene, "car/hitch"));
    run(scene, 0.1);
    assert_true(get(scene, "car_trailer/rear_left.tyre_force.x") > -500);
    assert_null(od_vehicle_trailer(car_of(load_ready("truck", CAR "trailer=none"))));
}

TEST(three_axles_share_the_weight_and_stand_level) {
    od_scene *scene =
        load_ready("saloon", CAR "axles=[{name: rear, x: -2}, {name: middle, x: -1, z: 0.32, "
                                 "track: 1.4, spring: 9000, damper: 900, wheel: {radius: 0.32}}]");
    run(scene, 1);
    assert_near(get(scene, "car.position.z"), 0, 1e-6);
    assert_near(get(scene, "car.rpy.y"), 0, 1e-6);
    assert_true(get(scene, "car/middle_left.load") > 500);
}

static void count_message(const od_message *message, void *count) {
    const od_contact *contact = od_message_contact(message);
    *(int *)count += strcmp(od_body_name(contact->b), "car/front_left") == 0;
}

TEST(wheels_publish_contacts_that_last_through_sleep) {
    od_scene *scene = load_car(CAR "position=[0, 0, 0.62]");
    set(scene, "car.brake", 1);
    int begun = 0, ended = 0;
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_BEGIN, count_message, &begun);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_END, count_message, &ended);
    run(scene, 0.05);
    assert_int_equal(begun, 0);
    run(scene, 4);
    assert_true(get(scene, "car.asleep"));
    assert_int_equal(begun, 1);
    assert_int_equal(ended, 0);
    assert_relative(get(scene, "car/front_left.contact_force.z"), FRONT_LOAD, 0.005);
    od_vehicle_remove(car_of(scene));
    run(scene, 0.01);
    assert_int_equal(ended, 1);
}

TEST(snapshots_and_clones_continue_to_the_same_bits) {
    od_scene *scene = load_ready("truck", "world.step=0.005",
                                 CAR "driver={speed: 9, path: [[0, 0], [20, 0], [60, 30]]}");
    run(scene, 3);
    od_snapshot *snapshot = od_snapshot_create(scene);
    od_scene *copy = made_scene(od_scene_clone(scene));
    run(scene, 4);
    uint64_t hash = od_scene_hash(scene);
    double rpm = get(scene, "car.rpm");
    od_vehicle_remove(car_of(scene));
    assert_ok(od_scene_restore(scene, snapshot));
    for (int i = 0; i < 2; i++) {
        od_scene *other = i ? copy : scene;
        run(other, 4);
        assert_int_equal(od_scene_hash(other), hash);
        assert_near(get(other, "car.rpm"), rpm, 0);
    }
}

TEST(impossible_keys_are_named) {
    const char *const cases[][2] = {
        {FRONT_AXLE "spring=-1", "axle \"front\": spring must be more than 0"},
        {REAR_AXLE "wheel.radius=0", "axle \"rear\": wheel.radius"},
        {REAR_AXLE "track=~", "track is missing"},
        {REAR_AXLE "z=~", "needs the key \"z\""},
        {REAR_AXLE "name=front", "\"front\""},
        {FRONT_AXLE "max_steer=30", "max_steer must be from"},
        {FRONT_AXLE "tyre.cornering_stiffness=0", "tyre.cornering_stiffness"},
        {FRONT_AXLE "tyre.material=rubber", "rubber"},
        {FRONT_AXLE "dampr=1", "did you mean \"damper\""},
        {REAR_AXLE "drive=0", "give an axle a drive"},
        {REAR_AXLE "x=0.5", "center_of_mass"},
        {CAR "axles=[]", "at least one axle"},
        {CAR "engine.torque=[[3000, 100], [1000, 100]]",
         "engine.torque must list its points by rising rpm"},
        {CAR "engine.idle=7000", "engine.idle must be below the limit"},
        {CAR "gears=[1, 2]", "gears must fall"},
        {CAR "gear=4", "gear must be from -1 to 1"},
        {CAR "final_drive=0", "final_drive"},
        {CAR "drag_area=-1", "drag_area"},
        {CAR "skid_steer=true", "skid_steer needs"},
        {CAR "motion=static", "motion"},
        {CAR "ready=bus", "saloon"},
        {CAR "driver={path: [[1, 1], [1, 1]]}", "path needs at least two"},
        {CAR "trailer={ready: rover, drag_area: -1}", "car_trailer\": drag_area"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(try_among(hatchback, GROUND, CHANGES(WITH_ENGINE, cases[i][0])));
        assert_error_contains(cases[i][1]);
    }
    assert_null(parse_scene(
        "odeon: 1\nvehicles:\n  - ready: saloon\n    axles:\n      - {name: front, travel: 1}\n"
        "      - {name: rear, travel: -1}\n",
        CHANGES("world.sleep=true")));
    assert_error_contains("test.yaml:6:");
}

TEST(bad_calls_fail_and_leave_nothing_behind) {
    od_scene *scene = load_car(WITH_ENGINE);
    od_vehicle *car = od_retain(car_of(scene));
    int bodies = od_scene_body_count(scene), models = od_scene_model_count(scene);
    od_vehicle_def *def = od_ready_vehicle("truck");
    def->trailer->axles[1]->spring = 0;
    assert_null(od_vehicle_create(scene, def));
    assert_string_equal(od_last_error_field(), "trailer.axles.rear.spring");
    def->trailer = def;
    assert_null(od_vehicle_create(scene, def));
    assert_int_equal(od_scene_body_count(scene), bodies);
    assert_int_equal(od_scene_model_count(scene), models);

    assert_null(od_vehicle_create(scene, NULL));
    assert_null(od_vehicle_create(NULL, def));
    assert_null(od_ready_vehicle("bus"));
    assert_null(od_vehicle_wheel(car, 4));
    assert_int_equal(od_vehicle_set(car, OD_THROTTLE, 1.5), OD_INVALID);
    assert_error_contains("throttle");
    assert_int_equal(od_vehicle_set(car, OD_STEER, NAN), OD_INVALID);
    assert_int_equal(od_wheel_set(car, 0, OD_BRAKE_TORQUE, -1), OD_INVALID);

    od_driver_def driving = od_driver_defaults();
    od_driver *driver = od_driver_create(car, &driving);
    assert_ptr_equal(od_vehicle_driver(car), driver);
    assert_null(od_driver_create(car, &driving));
    od_vehicle_remove(car);
    run(scene, 0.01);
    assert_int_equal(od_vehicle_set(car, OD_THROTTLE, 1), OD_INVALID);
    assert_int_equal(od_driver_set_speed(driver, 1), OD_INVALID);
    assert_true(isnan(od_vehicle_rpm(car)));
    od_release(car);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED(a_minute_on_rough_terrain_sinks_no_wheel_and_gains_no_energy),
        POOLED(a_wheel_rolls_over_a_kerbs_edge_in_an_arc),
        POOLED(a_wall_that_the_body_clears_stops_the_wheels),
        POOLED(it_stands_on_a_mesh_and_takes_grip_from_each_wheels_ground),
        POOLED(driving_on_a_loose_barge_keeps_momentum),
        POOLED(it_parks_on_a_light_board_without_shaking_it),
        POOLED(a_platform_that_starts_to_move_wakes_the_car_and_carries_it),
        POOLED(a_conveyor_carries_a_braked_car),
        POOLED(a_parked_car_does_not_creep_under_a_steady_push),
        POOLED(a_trailer_on_a_joint_leans_on_the_hitch_and_cuts_the_corner),
        POOLED(a_ready_trailer_follows_the_brakes_until_it_is_uncoupled),
        POOLED(three_axles_share_the_weight_and_stand_level),
        POOLED(wheels_publish_contacts_that_last_through_sleep),
        POOLED(snapshots_and_clones_continue_to_the_same_bits),
        POOLED(impossible_keys_are_named),
        POOLED(bad_calls_fail_and_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
