/* Wheels as shapes, the filters that see them, and parked vehicles among things that change. */
#include "base/unused.h"
#include "models/vehicle_testing.h"

#define WIDTH 0.18

static od_body *body(const od_scene *scene, const char *name) {
    od_body *found = od_scene_find_body(scene, name);
    assert_made(found);
    return found;
}

static od_hit cast(const od_scene *scene, od_vec3 origin, od_vec3 direction) {
    od_hit hit;
    assert_ok(od_scene_cast_ray(scene, (od_ray){origin, direction, 10}, NULL, &hit));
    return hit;
}

static void check_wheel_is_seen(const od_scene *scene) {
    od_pose wheel = od_vehicle_wheel_pose(car_of(scene), 0);
    od_vec3 outward = od_rotate(wheel.rotation, od_v3(0, 1, 0));
    od_hit side = cast(scene, od_add_scaled(wheel.position, outward, 2), od_negate(outward));
    assert_string_equal(od_body_name(side.body), "car/front_left");
    assert_near(side.distance, 2 - WIDTH / 2, 1e-9);
    assert_vec3_near(side.normal, outward, 1e-9);

    od_vec3 down = od_normalize(od_cross(outward, od_cross(outward, od_v3(0, 0, 1))));
    od_vec3 origin = od_add_scaled(wheel.position, down, -RADIUS - 0.01);
    assert_near(cast(scene, origin, down).distance, 0.01, 1e-9);
}

TEST(a_ray_sees_a_wheel_where_it_travels_and_steers) {
    od_scene *scene =
        load_car(at_speed(5), WITH_RIDE, FRONT_AXLE "camber=-0.05", FRONT_AXLE "roll_center=0.1");
    check_wheel_is_seen(scene);
    od_snapshot *start = od_snapshot_create(scene);
    set(scene, "car.steer", 0.6);
    set(scene, "car.force.z", -6000);
    for (int i = 0; i < 50; i++) {
        run(scene, 0.02);
        check_wheel_is_seen(scene);
    }
    assert_true(get(scene, "car/front_left.compression") > 0.02);
    check_wheel_is_seen(made_scene(od_scene_clone(scene)));
    assert_ok(od_scene_restore(scene, start));
    check_wheel_is_seen(scene);
}

TEST(a_tyre_beside_a_kerb_has_its_clearance) {
    od_scene *scene =
        load_among(GROUND "  - {name: kerb, motion: static, position: [0, 1.345, 0],\n"
                          "     shape: {type: box, size: [99, 1, 0.24]}}\n",
                   at_speed(3), WITH_RIDE);
    run(scene, 1);
    od_gap gap;
    assert_ok(od_body_distance(body(scene, "car/front_left"), body(scene, "kerb"), &gap));
    assert_near(gap.distance, 0.005, 1e-6);
    assert_int_equal(od_scene_count_contacts(scene, "car", "kerb"), 0);
}

static void count_message(OD_UNUSED const od_message *message, void *count) {
    ++*(int *)count;
}

TEST(every_wheel_enters_a_thin_line_at_any_speed_unless_the_chassis_is_excluded) {
    const char *const exclusions[] = {"exclude=[]", "exclude=[[car, line]]"};
    FOR_EACH_STEP(step) {
        for (int i = 0; i < 4; i++) {
            od_scene *scene = load_among(
                GROUND "  - {name: line, motion: static, trigger: true,\n"
                       "     position: [5, 0, 0], shape: {type: box, size: [0.05, 9, 0.01]}}\n",
                at_step(*step), at_speed(i < 2 ? 7 : 70), exclusions[i % 2]);
            int entered = 0, left = 0;
            od_bus_subscribe(od_scene_bus(scene), OD_TRIGGER_ENTER, count_message, &entered);
            od_bus_subscribe(od_scene_bus(scene), OD_TRIGGER_EXIT, count_message, &left);
            run(scene, 1.2);
            assert_int_equal(entered, i % 2 ? 0 : 4);
            assert_int_equal(left, entered);
        }
    }
}

/* Two rovers whose wheels overlap, and whose bodies would pass. */
static od_scene *rovers_in_line(double step, const char *change) {
    return made_scene(try_among("odeon: 1\nmaterials: {default: {friction: 1}}\nvehicles:\n"
                                "  - {name: car, ready: rover, driver: {speed: 0.5}}\n"
                                "  - {name: other, ready: rover, position: [1.5, 0.64, 0]}\n",
                                GROUND, CHANGES(at_step(step), change)));
}

TEST(wheels_meet_another_vehicles_wheels_unless_the_two_are_excluded) {
    FOR_EACH_STEP(step) {
        od_scene *scene = rovers_in_line(*step, "exclude=[]");
        run(scene, 1);
        assert_true(get(scene, "other.asleep"));
        while (od_scene_count_contacts(scene, "car/front_left", "other/rear_right") == 0) {
            assert_true(od_scene_time(scene) < 3);
            run(scene, *step);
        }
        assert_near(get(scene, "other/rear_right.hub.x") - get(scene, "car/front_left.hub.x"),
                    2 * 0.17, 0.01);
        run(scene, 0.1);
        assert_false(get(scene, "other.asleep"));

        scene = rovers_in_line(*step, "exclude=[[car, other]]");
        run(scene, 6);
        assert_true(get(scene, "car.position.x") > 2.5);
        assert_near(get(scene, "other.position.x"), 1.5, 1e-9);
    }
}

TEST(a_ball_stops_at_a_parked_cars_wheel) {
    od_scene *scene = load_among(
        GROUND "  - {name: ball, mass: 2, position: [1, 4, 0.1], velocity: [0, -2, 0],\n"
               "     angular_velocity: [20, 0, 0], shape: {type: sphere, radius: 0.1}}\n",
        WITH_RIDE);
    run(scene, 1);
    assert_true(get(scene, "car.asleep"));
    assert_near(watch(scene, "ball.position.y", 2).least, TRACK / 2 + WIDTH / 2 + 0.1, 0.01);
}

#define MAT                                                            \
    GROUND "  - {name: mat, motion: static, position: [1, 0.75, 0],\n" \
           "     shape: {type: box, size: [1, 1, 0.1]}}\n"

static bool leave_out_mat(od_body *a, od_body *b, OD_UNUSED void *user) {
    assert_true(od_body_id(a) < od_body_id(b));
    assert_int_not_equal(od_body_set_pose(a, od_pose_identity()), OD_OK);
    return strcmp(od_body_name(a), "mat") != 0 || strcmp(od_body_name(b), "car/front_left") != 0;
}

static bool veto_mat(od_contact_proposal *proposal, OD_UNUSED void *user) {
    return strcmp(od_body_name(proposal->self), "mat") != 0 &&
           strcmp(od_body_name(proposal->other), "mat") != 0;
}

TEST(pair_and_contact_filters_can_veto_a_wheels_ground) {
    for (int i = 0; i < 4; i++) {
        od_scene *scene = load_among(MAT, NULL);
        if (i == 1) {
            od_scene_set_pair_filter(scene, leave_out_mat, NULL);
        } else if (i > 1) {
            assert_ok(od_body_set_contact_filter(body(scene, i == 2 ? "mat" : "car/front_left"),
                                                 veto_mat, NULL));
        }
        run(scene, 2);
        assert_near(get(scene, "car/front_left.hub.z"), RADIUS + (i == 0 ? 0.05 : 0), 0.001);
    }
}

static bool make_wet_belt(od_contact_proposal *proposal, OD_UNUSED void *user) {
    assert_vec3_near(proposal->normal, od_v3(0, 0, 1), 1e-9);
    proposal->surface.friction = 0.3;
    proposal->surface_velocity = od_v3(0.5, 0, 0);
    return true;
}

TEST(a_contact_filter_sets_a_tyres_friction_and_the_surfaces_velocity) {
    od_scene *scene = load_car(WITH_RIDE);
    assert_ok(od_body_set_contact_filter(body(scene, "ground"), make_wet_belt, NULL));
    set(scene, "car.brake", 1);
    run(scene, 4);
    assert_near(get(scene, "car/rear_left.friction"), 0.3, 0);
    assert_near(get(scene, "car.velocity.x"), 0.5, 0.003);
}

TEST(of_two_flush_surfaces_the_smaller_counts_in_either_order) {
    const char *const roads[] = {
        "{type: plane}",
        "{type: box, size: [99, 99, 1.4], position: [0, 0, -0.7]}",
        "{type: heightfield, size: [99, 99], heights: [[0, 0], [0, 0]]}",
        "{type: mesh, triangles: [[0, 1, 2]], vertices: [[-50, -30, 0], [90, -30, 0], [0, 70, 0]]}",
    };
    const char *patch =
        "  - {name: patch, motion: static, material: ice, position: [10, 0, -0.15],\n"
        "     shape: {type: box, size: [10, 4, 0.3]}}\n";
    for (int i = 0; i < 8; i++) {
        const char *road = text("  - {name: road, motion: static, shapes: [%s]}\n", roads[i / 2]);
        od_scene *scene = load_among(text("%s%s", i % 2 ? road : patch, i % 2 ? patch : road),
                                     at_speed(10), WITH_RIDE);
        assert_near(watch(scene, "car/front_left.friction", 0.39).least, 1, 0);
        assert_near(watch(scene, "car/front_left.load", 0.02).most, FRONT_LOAD, 1);
        assert_near(watch(scene, "car/front_left.friction", 0.98).most, 0.2, 1e-12);
        assert_near(watch(scene, "car/front_left.load", 0.02).most, FRONT_LOAD, 1);
        assert_near(watch(scene, "car/front_left.friction", 0.2).least, 1, 0);
    }
}

static od_scene *parked_on_mat(void) {
    od_scene *scene = load_among(MAT, WITH_RIDE, "world.step=0.005");
    set(scene, "car.brake", 1);
    run(scene, 4);
    assert_true(get(scene, "car.asleep"));
    assert_int_equal(od_scene_count_contacts(scene, "car", "*"), 4);
    return scene;
}

TEST(a_parked_car_notices_what_changes_under_it) {
    for (int change = 0; change < 5; change++) {
        od_scene *scene = parked_on_mat();
        od_body *mat = body(scene, "mat");
        od_body_def plate = od_body_defaults();
        plate.motion = OD_STATIC;
        plate.shape = od_box_create(od_v3(1, 1, 0.12));
        plate.pose = od_body_pose(mat);
        if (change == 0) {
            od_body_remove(mat);
        } else if (change == 1) {
            assert_ok(od_body_set_masks(mat, 1, 0));
        } else if (change == 2) {
            assert_ok(od_body_exclude(mat, body(scene, "car/front_left")));
        } else if (change == 3) {
            assert_ok(od_body_set_pose(mat, od_pose_at(1, 0.75, -0.02)));
        } else {
            assert_made(od_body_create(scene, &plate));
        }
        run(scene, 4);
        const double heights[] = {0, 0, 0, 0.03, 0.06};
        assert_near(get(scene, "car/front_left.hub.z"), RADIUS + heights[change], 0.003);
        assert_true(get(scene, "car.asleep"));
    }
}

TEST(a_parked_car_slides_once_its_hill_turns_to_ice) {
    for (int by_patch = 0; by_patch < 2; by_patch++) {
        od_scene *scene = load_among(GROUND "  - {name: patch, motion: static, material: ice,\n"
                                            "     position: [0, 40, -0.05],\n"
                                            "     shape: {type: box, size: [40, 4, 0.1]}}\n",
                                     "materials.ice.friction=0", "world.gravity=[1, 0, -9.76]");
        set(scene, "car.brake", 1);
        run(scene, 5);
        assert_true(get(scene, "car.asleep"));
        if (by_patch) {
            assert_ok(od_body_set_pose(body(scene, "patch"), od_pose_at(0, 0, -0.05)));
        } else {
            set(scene, "materials.default.friction", 0);
        }
        run(scene, 2);
        assert_near(get(scene, "car.velocity.x"), 2, 0.02);
    }
}

static void note_approach(const od_message *message, void *speed) {
    *(double *)speed = fmax(*(double *)speed, od_message_contact(message)->approach_speed);
}

TEST(a_wheel_that_hits_a_light_body_reports_the_speed_before) {
    od_scene *scene = load_among(
        GROUND "  - {name: ball, mass: 2, position: [1, 4, 0.1], velocity: [0, -2, 0],\n"
               "     angular_velocity: [20, 0, 0], shape: {type: sphere, radius: 0.1}}\n",
        WITH_RIDE);
    double speed = 0;
    run(scene, 1);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_BEGIN, note_approach, &speed);
    run(scene, 1);
    assert_near(speed, 2, 0.02);
}

static void note_depth(const od_message *message, void *depth) {
    *(double *)depth = fmax(*(double *)depth, od_message_contact(message)->depth);
}

TEST(a_tyre_is_as_deep_in_the_ground_as_its_hub_is_low) {
    od_scene *scene = load_car(WITH_RIDE, CAR "velocity=[0, 0, -1]");
    double depth = 0, lowest = RADIUS;
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_PERSIST, note_depth, &depth);
    for (int tick = 0; tick < 200; tick++) {
        assert_ok(od_scene_step(scene, 1));
        lowest = fmin(lowest,
                      fmin(get(scene, "car/front_left.hub.z"), get(scene, "car/rear_left.hub.z")));
    }
    assert_true(depth > 0.005);
    assert_near(depth, RADIUS - lowest, 5e-4);
}

TEST(a_wheel_speed_sensor_ends_with_its_vehicle) {
    od_scene *scene = load_car("sensors=[{name: abs, type: wheel_speed, body: car/rear_left}]");
    od_body_remove(body(scene, "car/front_left"));
    assert_null(od_scene_find_sensor(scene, "abs"));
    assert_made(od_scene_clone(scene));
}

TEST(a_parked_car_that_is_struck_goes_on_as_one_that_never_slept) {
    double shifts[2];
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        od_scene *scene = load_among(GROUND "  - {name: crate, mass: 200, position: [-0.3, 0, 9],\n"
                                            "     shape: {type: box, size: [0.5, 0.5, 0.5]}}\n",
                                     WITH_RIDE, text("world.sleep=%s", sleeps ? "true" : "false"));
        run(scene, 1);
        assert_int_equal(get(scene, "car.asleep") != 0, sleeps);
        shifts[sleeps] = HEIGHT - watch(scene, "car.position.z", 0.6).least;
    }
    assert_relative(shifts[1], shifts[0], 0.01);
}

TEST(a_parked_cars_contacts_stand_until_it_is_lifted_off) {
    od_scene *scene = load_among(GROUND "  - {name: raft, mass: 500, position: [0, 0, 0.05],\n"
                                        "     shape: {type: box, size: [5, 3, 0.1]}}\n",
                                 CAR "position=[0, 0, 0.6]");
    int begins = 0, persists = 0, ends = 0;
    run(scene, 2);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_BEGIN, count_message, &begins);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_PERSIST, count_message, &persists);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_END, count_message, &ends);
    for (int round = 0; round < 2; round++) {
        assert_true(get(scene, "car.asleep"));
        assert_relative(od_body_contact_force(body(scene, "car/front_left")).z, FRONT_LOAD, 0.01);
        od_body_wake(body(scene, "raft"));
        run(scene, 1);
    }
    assert_int_equal(begins + ends, 0);
    assert_int_equal(persists, 5 * 1000);
    assert_ok(od_body_set_pose(body(scene, "car"), od_pose_at(0, 0, 5)));
    run(scene, 0.1);
    assert_int_equal(ends, 4);
}

TEST(a_parked_car_is_restored_and_cloned_to_the_same_bits) {
    od_scene *scene = parked_on_mat();
    od_snapshot *parked = od_snapshot_create(scene);
    od_scene *scenes[] = {scene, scene, made_scene(od_scene_clone(scene))};
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        run(scenes[i], 0.1);
        set(scenes[i], "car.force.y", 3000);
        run(scenes[i], 0.5);
        hashes[i] = od_scene_hash(scenes[i]);
        assert_int_equal(hashes[i], hashes[0]);
        assert_ok(od_scene_restore(scene, parked));
    }
}

/* Pushed along a side wall and into an end wall, both lower than the body. */
TEST(a_wheel_leans_quietly_on_two_walls_of_boxes_or_of_one_mesh) {
    const char *const corners[] = {
        GROUND "  - {name: end, motion: static, position: [2.5, 0, 0], shape: {type: box, size: "
               "[1, 9, 0.7]}}\n"
               "  - {name: side, motion: static, position: [0, 1.36, 0], shape: {type: box, size: "
               "[19, 1, 0.7]}}\n",
        "  - {name: yard, motion: static, shape: {type: mesh, vertices: [[2, 0.86, 0], [-9, 0.86, "
        "0], [2, -9, 0],\n"
        "     [2, 0.86, 0.35], [-9, 0.86, 0.35], [2, -9, 0.35]],\n"
        "     triangles: [[0, 1, 2], [0, 4, 1], [0, 3, 4], [0, 2, 5], [0, 5, 3]]}}\n",
    };
    FOR_EACH_STEP(step) {
        for (int i = 0; i < 2; i++) {
            od_scene *scene =
                load_among(corners[i], at_step(*step), WITH_RIDE, FRONT_AXLE "roll_center=0.1",
                           "materials.default.friction=0.05");
            set(scene, "car.force.x", 1000);
            set(scene, "car.force.y", 2000);
            run(scene, 6);
            assert_true(watch(scene, "car.speed", 0.5).most < 1e-3);
            assert_near(get(scene, "car/front_left.hub.x"), 2 - RADIUS, 0.002);
            assert_near(get(scene, "car/front_left.hub.y"), 0.86 - WIDTH / 2, 0.004);
            assert_relative(get(scene, "car/front_left.contact_force.y") +
                                get(scene, "car/rear_left.contact_force.y"),
                            -2000, 0.15);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_ray_sees_a_wheel_where_it_travels_and_steers),
        POOLED_TEST(a_tyre_beside_a_kerb_has_its_clearance),
        POOLED_TEST(every_wheel_enters_a_thin_line_at_any_speed_unless_the_chassis_is_excluded),
        POOLED_TEST(wheels_meet_another_vehicles_wheels_unless_the_two_are_excluded),
        POOLED_TEST(a_ball_stops_at_a_parked_cars_wheel),
        POOLED_TEST(pair_and_contact_filters_can_veto_a_wheels_ground),
        POOLED_TEST(a_contact_filter_sets_a_tyres_friction_and_the_surfaces_velocity),
        POOLED_TEST(of_two_flush_surfaces_the_smaller_counts_in_either_order),
        POOLED_TEST(a_parked_car_notices_what_changes_under_it),
        POOLED_TEST(a_parked_car_slides_once_its_hill_turns_to_ice),
        POOLED_TEST(a_wheel_that_hits_a_light_body_reports_the_speed_before),
        POOLED_TEST(a_tyre_is_as_deep_in_the_ground_as_its_hub_is_low),
        POOLED_TEST(a_wheel_speed_sensor_ends_with_its_vehicle),
        POOLED_TEST(a_parked_car_that_is_struck_goes_on_as_one_that_never_slept),
        POOLED_TEST(a_parked_cars_contacts_stand_until_it_is_lifted_off),
        POOLED_TEST(a_parked_car_is_restored_and_cloned_to_the_same_bits),
        POOLED_TEST(a_wheel_leans_quietly_on_two_walls_of_boxes_or_of_one_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
