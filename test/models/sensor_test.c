/* What each type of sensor measures, against mechanics and geometry. */
#include "sensor_rig.h"

#define G 9.81

TEST(an_imu_at_rest_feels_gravity_in_its_own_axes) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_IMU, add_cube(scene, OD_STATIC, od_v3(0, 0, 0)));
    def.pose.rotation = od_quat_from_rpy(od_v3(0, 0.3, 0));
    const od_sensor_reading *imu = add_sensor(scene, &def);
    for (int tick = 0; tick < 2; tick++) {
        assert_vec3_near(imu->acceleration, od_v3(-G * sin(0.3), 0, G * cos(0.3)), 1e-9);
        assert_near(od_scene_read(scene, "probe.rpy.y"), 0.3, 1e-12);
        assert_near(od_scene_read(scene, "probe.quaternion.w"), cos(0.15), 1e-12);
        assert_ok(od_scene_step(scene, 1));
    }
}

TEST(a_falling_imu_feels_only_the_force_on_it) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_body *cube = add_cube(scene, OD_DYNAMIC, od_v3(0, 0, 0));
    od_sensor_def def = sensor_on(OD_SENSOR_IMU, cube);
    const od_sensor_reading *imu = add_sensor(scene, &def);
    assert_ok(od_body_set_velocity(cube, od_v3(5, 0, 0)));
    assert_ok(od_body_hold_force(cube, od_v3(0, 3 * CUBE_MASS, 0)));
    assert_ok(od_scene_step(scene, 1));
    assert_vec3_near(imu->acceleration, od_v3(0, 3, 0), 1e-3);

    assert_ok(od_body_set_pose(cube, od_pose_at(9, 0, 0)));
    assert_ok(od_body_set_velocity(cube, od_v3(0, 0, 0)));
    assert_ok(od_scene_step(scene, 1));
    assert_vec3_near(imu->acceleration, od_v3(0, 3, 0), 1e-3);
}

TEST(a_slow_imu_loses_no_impulse) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_body *cube = add_cube(scene, OD_DYNAMIC, od_v3(0, 0, 0));
    od_sensor_def def = sensor_on(OD_SENSOR_IMU, cube);
    def.rate = 10;
    const od_sensor_reading *imu = add_sensor(scene, &def);
    assert_ok(od_scene_step(scene, 17));
    assert_ok(od_body_add_impulse(cube, od_v3(0.7 * CUBE_MASS, 0, 0), OD_WORLD_AXES));
    assert_ok(od_scene_step(scene, 33));
    assert_near(imu->acceleration.x / def.rate, 0.7, 1e-6);
}

TEST(on_a_turntable_an_imu_is_pulled_inwards_and_a_gps_moves_along) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_body *table = add_cube(scene, OD_KINEMATIC, od_v3(0, 0, 0));
    assert_ok(od_body_set_angular_velocity(table, od_v3(0, 0, 3)));
    od_sensor_def def = sensor_on(OD_SENSOR_IMU, table);
    def.pose = od_pose_make(od_v3(2, 0, 0), od_quat_from_rpy(od_v3(OD_PI / 2, 0, 0)));
    const od_sensor_reading *imu = add_sensor(scene, &def);
    def.name = "gps";
    def.type = OD_SENSOR_GPS;
    const od_sensor_reading *gps = add_sensor(scene, &def);
    assert_ok(od_scene_step(scene, 100));
    assert_vec3_near(imu->acceleration, od_v3(-3 * 3 * 2, G, 0), 1e-3);
    assert_vec3_near(imu->angular_velocity, od_v3(0, 3, 0), 1e-9);
    assert_vec3_near(gps->position, od_v3(2 * cos(0.6), 2 * sin(0.6), 0), 1e-5);
    assert_vec3_near(gps->velocity, od_v3(-6 * sin(0.6), 6 * cos(0.6), 0), 1e-4);
}

/* At 45 degrees on WGS 84, a degree is 111,131.8 m northwards and 78,846.8 m eastwards, and a level
 * plane rises from the ground by d^2 / 2R. */
TEST(a_gps_finds_its_place_on_the_earth) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_GPS, NULL);
    def.latitude = -45;
    def.longitude = 179.999;
    def.pose = od_pose_at(0, 1000, 0);
    const od_sensor_reading *north = add_sensor(scene, &def);
    assert_near(north->latitude, -45 + 1000 / 111131.8, 2e-8);
    assert_near(north->altitude, 1e6 / (2 * 6367382), 1e-5);

    def.name = "east";
    def.altitude = 3;
    def.pose = od_pose_at(1000, 0, 2);
    const od_sensor_reading *east = add_sensor(scene, &def);
    assert_near(east->longitude, 179.999 + 1000 / 78846.8 - 360, 2e-8);
    assert_near(east->altitude, 5 + 1e6 / (2 * 6388838), 1e-5);
}

static od_joint *join_to_world(od_scene *scene, od_joint_type type, od_body *child) {
    od_joint_def def = od_joint_defaults();
    def.type = type;
    def.child = child;
    def.anchor = od_v3(0, 0, 0);
    od_joint *joint = od_joint_create(scene, &def);
    assert_made(joint);
    return joint;
}

TEST(an_imu_on_a_pendulums_bob_feels_only_the_rod) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_body *bob = add_cube(scene, OD_DYNAMIC, od_v3(10, 0, 0));
    join_to_world(scene, OD_JOINT_BALL, bob);
    od_sensor_def def = sensor_on(OD_SENSOR_IMU, bob);

    /* At the centre of percussion, which the cube's own inertia puts beyond its middle. */
    def.pose = od_pose_at(1.0 / 6 / 10, 0, 0);
    const od_sensor_reading *imu = add_sensor(scene, &def);
    double strongest = 0;
    for (int tick = 0; tick < 1000; tick++) {
        assert_ok(od_scene_step(scene, 1));
        assert_near(imu->acceleration.z, 0, 0.005);
        strongest = fmax(strongest, -imu->acceleration.x);
    }
    assert_near(strongest, 3 * G, 0.05);
}

TEST(an_encoder_counts_past_a_full_turn_and_leaves_with_its_joint) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_body *rotor = add_cube(scene, OD_DYNAMIC, od_v3(0, 0, 0));
    od_sensor_def def = sensor_on(OD_SENSOR_ENCODER, NULL);
    def.joint = join_to_world(scene, OD_JOINT_HINGE, rotor);
    def.errors[0].resolution = 0.3;
    const od_sensor_reading *encoder = add_sensor(scene, &def);
    assert_ok(od_body_set_angular_velocity(rotor, od_v3(0, 0, 20)));
    assert_ok(od_scene_step(scene, 200));
    assert_near(encoder->q, 27 * 0.3, 1e-12); /* 8 rad is 26.7 counts */
    assert_near(encoder->qd, 20, 1e-3);

    od_joint_remove(def.joint);
    assert_ok(od_scene_step(scene, 1));
    assert_null(od_scene_find_sensor(scene, "probe"));
}

TEST(a_force_torque_sensor_reads_a_cantilever) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_FORCE_TORQUE, NULL);
    def.joint = join_to_world(scene, OD_JOINT_FIXED, add_cube(scene, OD_DYNAMIC, od_v3(2, 0, 0)));
    const od_sensor_reading *at_anchor = add_sensor(scene, &def);
    def.name = "turned";
    def.pose = od_pose_make(od_v3(0.5, 0, 0), od_quat_from_rpy(od_v3(0, 0, OD_PI / 2)));
    const od_sensor_reading *turned = add_sensor(scene, &def);
    assert_ok(od_scene_step(scene, 50));
    double weight = CUBE_MASS * G;
    assert_vec3_near(at_anchor->force, od_v3(0, 0, weight), 0.01);
    assert_vec3_near(at_anchor->torque, od_v3(0, -2 * weight, 0), 0.02);
    assert_vec3_near(turned->torque, od_v3(-1.5 * weight, 0, 0), 0.02);
}

TEST(a_touch_sensor_feels_the_contacts_near_it_even_asleep) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    add_plane(scene, od_pose_identity());
    od_body *cube = add_cube(scene, OD_DYNAMIC, od_v3(0, 0, 0.51));
    od_sensor_def def = sensor_on(OD_SENSOR_TOUCH, cube);
    const od_sensor_reading *whole = add_sensor(scene, &def);
    def.name = "edge";
    def.pose = od_pose_at(0.5, 0, -0.5);
    def.radius = 0.6;
    const od_sensor_reading *edge = add_sensor(scene, &def);
    def.name = "top";
    def.pose = od_pose_at(0, 0, 0.5);
    const od_sensor_reading *top = add_sensor(scene, &def);
    assert_ok(od_scene_step(scene, 5));
    assert_false(whole->touching);

    assert_ok(od_scene_step(scene, 500));
    assert_true(od_body_is_asleep(cube));
    assert_true(whole->touching && edge->touching && !top->touching);
    assert_near(whole->normal_force, CUBE_MASS * G, 0.1);
    assert_near(edge->normal_force, CUBE_MASS * G / 2, 0.1);
    assert_near(top->normal_force, 0, 0);
}

TEST(a_layered_lidar_sees_the_ground_and_a_wall_but_not_its_body) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    add_plane(scene, od_pose_identity());
    add_plane(scene, od_pose_make(od_v3(0, 4, 0), od_quat_from_rpy(od_v3(OD_PI / 2, 0, 0))));
    od_sensor_def def = sensor_on(OD_SENSOR_LIDAR, add_cube(scene, OD_STATIC, od_v3(0, 0, 2)));
    def.pose = od_pose_at(-1, 0, 0);
    def.rays = 90;
    def.layers = 4;
    def.vertical_fov[0] = -0.5;
    def.vertical_fov[1] = 0.1;
    def.range = 12;
    const od_sensor_reading *lidar = add_sensor(scene, &def);
    assert_int_equal(lidar->range_count, 360);
    for (int layer = 0; layer < 4; layer++) {
        for (int ray = 0; ray < 90; ray++) {
            double elevation = -0.5 + 0.2 * layer, left = sin(ray * OD_PI / 45) * cos(elevation);
            double to_ground = elevation < 0 ? -2 / sin(elevation) : INFINITY;
            double expected = fmin(12, fmin(to_ground, left > 0 ? 4 / left : INFINITY));
            assert_near(lidar->ranges[90 * layer + ray], expected, 1e-6);
            assert_near(od_sensor_ray_direction(lidar->sensor, 90 * layer + ray).y, left, 1e-12);
        }
    }
    assert_near(od_scene_read(scene, "probe.range.359"), 12, 0);
    assert_near(od_scene_read(scene, "probe.nearest"), 4 / cos(0.1) / sin(22 * OD_PI / 45), 1e-6);
}

TEST(a_range_finder_reads_the_nearest_thing_that_it_can_see) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_body *near = add_cube(scene, OD_STATIC, od_v3(2, 0, 0));
    add_cube(scene, OD_STATIC, od_v3(6, 0, 0));
    assert_ok(od_body_set_masks(near, od_scene_category(scene, "glass"), OD_ALL_CATEGORIES));

    od_sensor_def def = sensor_on(OD_SENSOR_RANGE_FINDER, NULL);
    assert_near(add_sensor(scene, &def)->range, 1.5, 1e-6);
    def.name = "sonar";
    def.rays = 3;
    def.fov[0] = 1;
    def.fov[1] = 0.2;
    assert_near(add_sensor(scene, &def)->range, 1.5 / cos(0.2), 1e-6);

    def = sensor_on(OD_SENSOR_RANGE_FINDER, NULL);
    def.name = "far_sighted";
    def.min_range = 3;
    assert_near(add_sensor(scene, &def)->range, 5.5, 1e-6);
    def.name = "masked";
    def.min_range = 0;
    def.sees = od_scene_category(scene, "default");
    assert_near(add_sensor(scene, &def)->range, 5.5, 1e-6);
}

/* Stands in for a renderer: all is orange, the top row is empty, and the rest is 3 m away. */
static od_status paint(od_view *view, const od_view_layer *layer, const od_capture_def *def) {
    *(od_viewpoint *)od_view_data(view) = layer->viewpoint;
    for (int i = 0; i < def->width * def->height; i++) {
        if (def->color) {
            memcpy(def->color + 4 * i, (uint8_t[]){255, 102, 0, 255}, 4);
        }
        if (def->depth) {
            def->depth[i] = i < def->width ? INFINITY : 3;
        }
    }
    return OD_OK;
}

static void count_warning(const char *text, void *count) {
    assert_contains(text, "no view");
    ++*(int *)count;
}

TEST(cameras_draw_through_a_view_and_say_when_they_have_none) {
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_sensor_def def = sensor_on(OD_SENSOR_CAMERA, NULL);
    def.width = 8;
    def.height = 4;
    def.view_angle = OD_PI / 2;
    def.errors[0].bias = od_v3(0.2, 0.2, -0.2);
    const od_sensor_reading *camera = add_sensor(scene, &def);
    def.name = "depth";
    def.type = OD_SENSOR_DEPTH_CAMERA;
    const od_sensor_reading *depth = add_sensor(scene, &def);

    int warnings = 0;
    od_warning_handler outer =
        od_set_warning_handler((od_warning_handler){count_warning, &warnings});
    assert_ok(od_scene_step(scene, 3));
    od_set_warning_handler(outer);
    assert_int_equal(warnings, 2);
    assert_null(camera->colors);
    assert_true(isnan(od_scene_read(scene, "depth.center")));

    static const od_view_class painter = {sizeof painter, .capture = paint};
    static od_viewpoint seen_from;
    od_view *view = od_view_create(&painter, &seen_from, (od_resize_event){8, 4, 1});
    assert_ok(od_scene_use_view(scene, view));
    assert_ok(od_scene_reset(scene));
    assert_near(seen_from.fov, 2 * atan(0.5), 1e-12);
    assert_memory_equal(camera->colors, ((uint8_t[]){255, 153, 0, 255}), 4);
    assert_near(od_scene_read(scene, "probe.green"), 0.6, 1e-12);
    assert_near(depth->depths[0], def.range, 0);
    assert_near(od_scene_read(scene, "depth.center"), 3.2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_imu_at_rest_feels_gravity_in_its_own_axes),
        cmocka_unit_test(a_falling_imu_feels_only_the_force_on_it),
        cmocka_unit_test(a_slow_imu_loses_no_impulse),
        cmocka_unit_test(on_a_turntable_an_imu_is_pulled_inwards_and_a_gps_moves_along),
        cmocka_unit_test(a_gps_finds_its_place_on_the_earth),
        cmocka_unit_test(an_imu_on_a_pendulums_bob_feels_only_the_rod),
        cmocka_unit_test(an_encoder_counts_past_a_full_turn_and_leaves_with_its_joint),
        cmocka_unit_test(a_force_torque_sensor_reads_a_cantilever),
        cmocka_unit_test(a_touch_sensor_feels_the_contacts_near_it_even_asleep),
        cmocka_unit_test(a_layered_lidar_sees_the_ground_and_a_wall_but_not_its_body),
        cmocka_unit_test(a_range_finder_reads_the_nearest_thing_that_it_can_see),
        cmocka_unit_test(cameras_draw_through_a_view_and_say_when_they_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
