/* Vehicles among the rest of a scene: trailers, contacts, sensors, snapshots and wrong keys. */
#include "models/vehicle_testing.h"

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

#define CART(more)                                                                             \
    "{coupling: [2, 0, 0], hitch: [-1.5, 0, 0], mass: 400, shape: {type: box, size: [2, 1.2, " \
    "0.3]},"                                                                                   \
    " axles: [{name: only, x: -0.25, z: -0.15, track: 1.4, spring: 20000, damper: 1500,"       \
    " wheel: {radius: 0.3}}]" more "}"

TEST(a_chain_of_trailers_stands_level) {
    od_scene *scene = load_ready("saloon", CAR "hitch=[-2.6, 0, 0.45]",
                                 CAR "trailer=" CART(", trailer: " CART(", name: last")));
    run(scene, 1);
    double tongue = 400 * GRAVITY * 0.25 / 2.25;
    assert_relative(get(scene, "last/only_left.load"), (400 * GRAVITY - tongue) / 2, 0.001);
    assert_relative(get(scene, "car_trailer/only_left.load"),
                    (400 * GRAVITY * 2 + tongue * 3.5) / 2.25 / 2, 0.001);
    assert_near(get(scene, "car_trailer.rpy.y"), 0, 1e-4);
    assert_near(get(scene, "car.rpy.y"), 0, 1e-4);
}

TEST(sensors_ride_on_the_chassis) {
    od_scene *scene = load_among(
        GROUND "  - {name: wall, motion: static, position: [51, 0, 1], shape: {type: box, size: "
               "[2, 99, 2]}}\n"
               "sensors:\n  - {name: imu, type: imu, body: car}\n"
               "  - {name: eye, type: lidar, body: car, rays: 3, fov: [-0.1, 0.1], range: 80}\n",
        WITH_ENGINE);
    set(scene, "car.throttle", 1);
    run(scene, 3);
    double pitch = get(scene, "car.rpy.y");
    assert_relative(get(scene, "imu.acceleration.x"),
                    150 * 3 / RADIUS / ROLLING_MASS - GRAVITY * pitch, 0.005);
    assert_near(get(scene, "eye.range.1"), 50 - get(scene, "car.position.x"), 0.01);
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

TEST(a_wheel_passes_through_what_it_or_its_chassis_excludes) {
    const char *const excluded[] = {"ground", "car", "car/front_left"};
    for (int i = 0; i < 3; i++) {
        od_scene *scene =
            load_among(GROUND "  - {name: mat, motion: static, position: [1, 0.75, 0],\n"
                              "     shape: {type: box, size: [1, 1, 0.1]}}\n",
                       text("exclude=[[%s, mat]]", excluded[i]));
        run(scene, 2);
        assert_near(get(scene, "car/front_left.hub.z"), RADIUS + (i == 0 ? 0.05 : 0), 0.001);
    }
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
    assert_int_equal(od_vehicle_set_wheel(car, 0, OD_WHEEL_BRAKE_TORQUE, -1), OD_INVALID);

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

typedef struct farewell {
    od_vehicle *car;
    int contacts_ended;
} farewell;

static void try_to_drive(const od_message *message, void *user) {
    farewell *last = user;
    last->contacts_ended++;
    assert_null(od_scene_find_vehicle(message->scene, "car"));
    assert_string_equal(od_vehicle_name(last->car), "car");
    od_driver_def driving = od_driver_defaults();
    assert_null(od_driver_create(last->car, &driving));
    assert_error_contains("out of its scene");
}

TEST(no_handler_meets_a_vehicle_that_is_half_removed) {
    od_scene *scene = load_car(at_speed(0));
    run(scene, 0.1);
    farewell last = {.car = car_of(scene)};
    assert_true(od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_END, try_to_drive, &last));
    od_vehicle_remove(last.car);
    assert_int_equal(last.contacts_ended, 4);
}

TEST(a_vehicle_that_is_placed_takes_its_trailer_and_its_speed_along) {
    od_scene *scene = load_ready("truck", at_speed(15));
    run(scene, 0.5);
    double speed = get(scene, "car.forward_speed");
    od_pose northward = od_pose_make(od_v3(100, 50, 0), od_quat_from_rpy(od_v3(0, 0, OD_PI / 2)));
    assert_ok(od_vehicle_set_pose(car_of(scene), northward));
    assert_near(od_joint_gap(od_scene_find_joint(scene, "car/hitch")), 0, 1e-4);
    run(scene, 1);
    assert_near(get(scene, "car_trailer.position.x"), 100, 0.01);
    assert_relative(get(scene, "car.position.y") - 50, speed, 0.03);
}

TEST(a_jump_that_a_trailer_cannot_make_moves_none_of_the_train) {
    od_scene *scene = load_ready("truck", at_speed(15));
    od_vehicle *truck = car_of(scene);
    uint64_t hash = od_scene_hash(scene);
    assert_int_equal(od_vehicle_set_velocity(truck, od_v3(0, 0, 0), od_v3(0, 0, 1e18)), OD_INVALID);
    assert_error_contains("car_trailer");
    assert_int_equal(od_scene_hash(scene), hash);

    od_body *trailer = od_scene_find_body(scene, "car_trailer");
    assert_ok(od_body_set_velocity(trailer, od_v3(1e18, 1e18, 0)));
    hash = od_scene_hash(scene);
    od_pose turned = od_pose_make(od_v3(0, 0, 0), od_quat_from_rpy(od_v3(0, 0, OD_PI / 4)));
    assert_int_equal(od_vehicle_set_pose(truck, turned), OD_INVALID);
    assert_int_equal(od_scene_hash(scene), hash);
}

TEST(a_vehicle_that_is_given_a_speed_has_its_wheels_rolling_at_it) {
    od_scene *scene = load_car(at_speed(20));
    run(scene, 0.5);
    assert_ok(od_vehicle_set_velocity(car_of(scene), od_v3(0, 0, 0), od_v3(0, 0, 0)));
    run(scene, 1);
    assert_near(get(scene, "car.speed"), 0, 1e-3);

    assert_ok(od_vehicle_set_velocity(car_of(scene), od_v3(-8, 0, 0), od_v3(0, 0, 0)));
    run(scene, 1);
    assert_near(get(scene, "car.forward_speed"), -8, 1e-3);
    assert_near(get(scene, "car/rear_left.spin"), -8 / RADIUS, 0.01);
}

TEST(the_contacts_of_a_vehicle_are_counted_by_its_name) {
    od_scene *scene = load_car(at_speed(0));
    run(scene, 0.1);
    assert_int_equal(od_scene_count_contacts(scene, "ground", "car"), 4);
    assert_int_equal(od_scene_count_contacts(scene, "car/front_*", "ground"), 2);
    assert_int_equal(od_scene_count_contacts(scene, "cat", "ground"), -1);
    assert_error_contains("did you mean \"car\"");

    assert_ok(od_vehicle_set_pose(car_of(scene), od_pose_at(0, 0, 3)));
    run(scene, 0.1);
    assert_int_equal(od_scene_count_contacts(scene, "ground", "car"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_trailer_on_a_joint_leans_on_the_hitch_and_cuts_the_corner),
        POOLED_TEST(a_ready_trailer_follows_the_brakes_until_it_is_uncoupled),
        POOLED_TEST(a_chain_of_trailers_stands_level),
        POOLED_TEST(sensors_ride_on_the_chassis),
        POOLED_TEST(three_axles_share_the_weight_and_stand_level),
        POOLED_TEST(wheels_publish_contacts_that_last_through_sleep),
        POOLED_TEST(a_wheel_passes_through_what_it_or_its_chassis_excludes),
        POOLED_TEST(snapshots_and_clones_continue_to_the_same_bits),
        POOLED_TEST(impossible_keys_are_named),
        POOLED_TEST(bad_calls_fail_and_leave_nothing_behind),
        POOLED_TEST(no_handler_meets_a_vehicle_that_is_half_removed),
        POOLED_TEST(a_vehicle_that_is_placed_takes_its_trailer_and_its_speed_along),
        POOLED_TEST(a_jump_that_a_trailer_cannot_make_moves_none_of_the_train),
        POOLED_TEST(a_vehicle_that_is_given_a_speed_has_its_wheels_rolling_at_it),
        POOLED_TEST(the_contacts_of_a_vehicle_are_counted_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
