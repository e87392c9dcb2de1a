/* What all sensors share: rates, errors, messages, snapshots, and their place in scene files. */
#include "sensor_rig.h"

#include <stdio.h>

typedef struct spread {
    double count, sum, squares;
} spread;

static void sample(spread *samples, double value) {
    samples->count++;
    samples->sum += value;
    samples->squares += value * value;
}

/* Allows four standard errors. */
static void assert_normal(spread samples, double mean, double deviation) {
    double seen = samples.sum / samples.count, error = deviation / sqrt(samples.count);
    assert_near(seen, mean, 4 * error);
    assert_near(sqrt(samples.squares / samples.count - seen * seen), deviation,
                4 * error / sqrt(2));
}

static od_scene *scene_with_seed(uint64_t seed) {
    od_scene_def def = od_scene_defaults();
    def.seed = seed;
    return od_scene_create(&def);
}

static od_sensor_def noisy_gps(const char *name) {
    od_sensor_def def = sensor_on(OD_SENSOR_GPS, NULL);
    def.name = name;
    def.errors[0] = (od_sensor_error){.noise = 1, .random_bias = 1, .drift = 1};
    return def;
}

static void check_timing(const od_message *message, void *count) {
    const od_sensor_reading *reading = od_message_sensor_reading(message);
    int number = ++*(int *)count, first_tick_after = (number * 500 + 29) / 30;
    assert_ptr_equal(message->subjects[0], reading->sensor);
    assert_int_equal(reading->number, number);
    assert_int_equal(message->tick, first_tick_after);
    assert_near(reading->time, first_tick_after * 0.002, 1e-12);
}

TEST(a_rate_that_does_not_divide_the_step_keeps_time) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_GPS, add_cube(scene, OD_DYNAMIC, od_v3(0, 0, 0)));
    def.rate = 30;
    const od_sensor_reading *gps = add_sensor(scene, &def);
    int count = 0;
    od_bus_subscribe(od_scene_bus(scene), OD_SENSOR_READING, check_timing, &count);
    assert_ok(od_scene_step(scene, 1010));
    assert_int_equal(count, 60);
    assert_near(gps->velocity.z, -9.81 * 2, 1e-6);
}

TEST(noise_bias_and_drift_have_the_stated_sizes) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_GPS, NULL);
    def.rate = 125;
    def.errors[0] = (od_sensor_error){.noise = 0.3, .bias = {1, -2, 0}};
    def.errors[1].drift = 0.5;
    const od_sensor_reading *gps = add_sensor(scene, &def);
    spread x = {0}, y = {0}, across_axes = {0}, across_time = {0}, strides = {0};
    for (int i = 0; i < 4000; i++) {
        od_sensor_reading before = *gps;
        assert_ok(od_scene_step(scene, 4));
        sample(&x, gps->position.x);
        sample(&y, gps->position.y);
        sample(&across_axes, gps->position.x - gps->position.z);
        sample(&across_time, gps->position.x - before.position.x);
        sample(&strides, gps->velocity.x - before.velocity.x);
    }
    assert_normal(x, 1, 0.3);
    assert_normal(y, -2, 0.3);
    assert_normal(across_axes, 1, 0.3 * sqrt(2));
    assert_normal(across_time, 0, 0.3 * sqrt(2));
    assert_normal(strides, 0, 0.5 * sqrt(1 / def.rate));
}

TEST(a_random_bias_differs_between_seeds_and_holds_within_a_run) {
    spread biases = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        OD_POOL_SCOPE;
        od_scene *scene = scene_with_seed(seed);
        od_sensor_def def = sensor_on(OD_SENSOR_GPS, NULL);
        def.errors[0].random_bias = 2;
        const od_sensor_reading *gps = add_sensor(scene, &def);
        od_vec3 first = gps->position;
        assert_ok(od_scene_step(scene, 1));
        assert_vec3_near(gps->position, first, 0);
        sample(&biases, first.y);
    }
    assert_normal(biases, 0, 2);
}

TEST(a_noisy_miss_still_reads_the_range) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    add_plane(scene, od_pose_at(0, 0, -1));
    od_sensor_def def = sensor_on(OD_SENSOR_LIDAR, NULL);
    def.rays = 1000;
    def.layers = 2;
    def.vertical_fov[0] = -OD_PI / 6;
    def.errors[0].noise = 0.05;
    const od_sensor_reading *lidar = add_sensor(scene, &def);
    spread hits = {0};
    for (int ray = 0; ray < 1000; ray++) {
        sample(&hits, lidar->ranges[ray]);
        assert_near(lidar->ranges[1000 + ray], def.range, 0);
    }
    assert_normal(hits, 2, 0.05);
}

TEST(other_sensors_and_random_draws_leave_the_noise_alone) {
    OD_POOL_SCOPE;
    od_scene *alone = scene_with_seed(7), *crowded = scene_with_seed(7);
    od_sensor_def def = noisy_gps("gps"), other_def = noisy_gps("other");
    const od_sensor_reading *expected = add_sensor(alone, &def);
    const od_sensor_reading *other = add_sensor(crowded, &other_def);
    const od_sensor_reading *gps = add_sensor(crowded, &def);
    for (int tick = 0; tick < 10; tick++) {
        od_scene_random(crowded);
        assert_ok(od_scene_step(alone, 1));
        assert_ok(od_scene_step(crowded, 1));
        assert_vec3_near(gps->position, expected->position, 0);
        assert_true(od_distance(gps->position, other->position) > 0);
    }
}

static od_scene *parse(const char *sensors) {
    char text[1024];
    snprintf(text, sizeof text,
             "odeon: 1\n"
             "bodies:\n"
             "  - {name: bob, shape: {type: sphere, radius: 0.1}, position: [1, 0, 0]}\n"
             "  - {name: floor, motion: static, shape: {type: plane}, position: [0, 0, -2]}\n"
             "joints: [{name: pivot, type: hinge, parent: world, child: bob, anchor: [0, 0, 0],"
             " axis: [0, 1, 0]}]\n"
             "sensors:\n%s",
             sensors);
    od_document *document = od_document_parse(text, "rig.yaml", NULL);
    return document ? od_document_scene(document) : NULL;
}

static const char many_sensors[] =
    "- {name: s_imu, type: imu, body: bob, rate: 70, noise: 0.1, drift: 0.1}\n"
    "- {name: s_gps, type: gps, body: bob, rate: 30, random_bias: 1}\n"
    "- {name: s_angle, type: encoder, joint: pivot, noise: 0.01}\n"
    "- {name: s_load, type: force_torque, joint: pivot, noise: 0.1}\n"
    "- {name: s_skin, type: touch, body: bob, noise: 0.1}\n"
    "- {name: s_beam, type: range_finder, body: bob, noise: 0.1}\n"
    "- {name: s_scan, type: lidar, body: bob, rays: 5, rate: 20, noise: 0.1}\n";

typedef struct signal_values {
    double values[64];
} signal_values;

static signal_values read_after(od_scene *scene, uint64_t ticks) {
    assert_ok(od_scene_step(scene, ticks));
    od_signal_list *signals = od_scene_match_signals(scene, "s_*");
    assert_int_equal(od_signal_list_count(signals), 13 + 9 + 2 + 6 + 2 + 1 + 6);
    signal_values read = {0};
    for (int i = 0; i < od_signal_list_count(signals); i++) {
        read.values[i] = od_signal_read(od_signal_list_at(signals, i));
    }
    return read;
}

static void assert_same_values(signal_values a, signal_values b) {
    for (int i = 0; i < 64; i++) {
        assert_near(a.values[i], b.values[i], 0);
    }
}

TEST(restores_clones_and_resets_repeat_every_reading) {
    OD_POOL_SCOPE;
    od_scene *scene = parse(many_sensors);
    assert_made(scene);
    signal_values start = read_after(scene, 0), saved = read_after(scene, 111);
    od_snapshot *snapshot = od_snapshot_create(scene);
    od_scene *clone = od_scene_clone(scene);
    assert_made(clone);
    signal_values later = read_after(scene, 5);
    assert_same_values(read_after(clone, 0), saved);
    assert_same_values(read_after(clone, 5), later);

    od_body_remove(od_scene_find_body(scene, "bob"));
    assert_int_equal(od_scene_model_count(scene), 0);
    assert_ok(od_scene_restore(scene, snapshot));
    assert_same_values(read_after(scene, 0), saved);
    assert_same_values(read_after(scene, 5), later);
    assert_ok(od_scene_reset(scene));
    assert_same_values(read_after(scene, 0), start);
}

TEST(every_sensor_draws_itself) {
    OD_POOL_SCOPE;
    od_scene *scene = parse(many_sensors);
    od_sensor_def camera = sensor_on(OD_SENSOR_CAMERA, NULL);
    add_sensor(scene, &camera);
    for (int i = 0; i < od_scene_model_count(scene); i++) {
        od_sketch *sketch = od_sketch_create();
        od_model *model = od_scene_model(scene, i);
        od_model_get_class(model)->draw(model, sketch);
        assert_true(od_sketch_mark_count(sketch) > 0);
    }
}

TEST(a_file_gives_errors_to_all_quantities_or_by_name) {
    OD_POOL_SCOPE;
    od_scene *scene = parse("- {name: a, type: gps, body: world, bias: 2}\n"
                            "- {name: b, type: gps, body: world, bias: {velocity: [1, 2, 3]}}\n");
    assert_made(scene);
    assert_near(od_scene_read(scene, "a.position.z"), 2, 0);
    assert_near(od_scene_read(scene, "a.velocity.x"), 2, 0);
    assert_near(od_scene_read(scene, "b.position.z"), 0, 0);
    assert_near(od_scene_read(scene, "b.velocity.z"), 3, 0);
}

TEST(mistakes_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {"- {name: a, type: imu, body: bob, rate: 0}", "rate"},
        {"- {name: a, type: imu, body: bob, noise: -1}", "noise"},
        {"- {name: a, type: imu, body: bob, noise: {aceleration: 1}}", "\"acceleration\""},
        {"- {name: a, type: imu, body: bob, rays: 3}", "rays"},
        {"- {name: a, type: imu}", "body"},
        {"- {name: a, type: touch, body: world}", "body must be given"},
        {"- {name: bob, type: imu, body: bob}", "bob.angular_velocity"},
        {"- {name: a, type: encoder, joint: pivet}", "pivet"},
        {"- {name: a, type: encoder, joint: pivot, coordinate: 1}", "coordinate"},
        {"- {name: a, type: lidar, body: bob, rays: 9, fov: [1, 1]}", "fov"},
        {"- {name: a, type: lidar, body: bob, rays: 9, fov: [-90, 90]}", "fov"},
        {"- {name: a, type: lidar, body: bob, layers: 2}", "vertical_fov"},
        {"- {name: a, type: lidar, body: bob, rays: 1000000, layers: 9999}", "layers"},
        {"- {name: a, type: lidar, body: bob, range: 1, min_range: 2}", "min_range"},
        {"- {name: a, type: camera, body: bob, width: 0}", "width"},
        {"- {name: a, type: gps, body: bob, latitude: 91}", "latitude"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        OD_POOL_SCOPE;
        assert_null(parse(cases[i][0]));
        assert_error_contains("rig.yaml:7:");
        assert_error_contains(cases[i][1]);
    }
}

TEST(bad_arguments_are_refused) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL), *other = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_IMU, add_cube(other, OD_STATIC, od_v3(0, 0, 0)));
    assert_null(od_sensor_create(scene, &def));
    assert_error_contains("sensor \"probe\": body is not in this scene");
    def = sensor_on((od_sensor_type)99, NULL);
    assert_null(od_sensor_create(scene, &def));
    assert_null(od_sensor_create(scene, NULL));
    assert_null(od_sensor_create(NULL, &def));
    assert_null(od_sensor_read(NULL));
    od_sensor_remove(NULL);
    assert_int_equal(od_scene_model_count(scene), 0);
}

TEST(a_field_of_another_type_is_refused) {
    od_scene *scene = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_IMU, NULL);
    def.rays = 360;
    assert_null(od_sensor_create(scene, &def));
    assert_error_contains("rays means nothing to a sensor of type imu");

    def.type = OD_SENSOR_LIDAR;
    add_sensor(scene, &def);
    assert_error_contains("rays means nothing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rate_that_does_not_divide_the_step_keeps_time),
        cmocka_unit_test(noise_bias_and_drift_have_the_stated_sizes),
        cmocka_unit_test(a_random_bias_differs_between_seeds_and_holds_within_a_run),
        cmocka_unit_test(a_noisy_miss_still_reads_the_range),
        cmocka_unit_test(other_sensors_and_random_draws_leave_the_noise_alone),
        cmocka_unit_test(restores_clones_and_resets_repeat_every_reading),
        cmocka_unit_test(every_sensor_draws_itself),
        cmocka_unit_test(a_file_gives_errors_to_all_quantities_or_by_name),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_field_of_another_type_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
