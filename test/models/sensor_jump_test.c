/* After a jump or a reset, sensors read the new state, and keep their clock. */
#include "sensor_rig.h"
#include "support/pooled.h"
#include "support/robots.h"
#include "support/scene_text.h"

/* A cube on the ground, 2.5 m from a wall, with sensors that sample every 50 ticks. */
#define YARD                                                                                       \
    "bodies:\n"                                                                                    \
    "  - " GROUND "\n"                                                                             \
    "  - {name: cube, mass: 4, shape: {type: box, size: [1, 1, 1]}, position: [0, 0, 0.5]}\n"      \
    "  - {name: wall, motion: static, shape: {type: box, size: [1, 9, 9]}, position: [3, 0, 0]}\n" \
    "sensors:\n"                                                                                   \
    "  - {name: gps, type: gps, body: cube, rate: 10}\n"                                           \
    "  - {name: rough, type: gps, body: cube, rate: 10, noise: 1, drift: 1}\n"                     \
    "  - {name: imu, type: imu, body: cube, rate: 10}\n"                                           \
    "  - {name: scan, type: lidar, body: cube, rate: 10}\n"                                        \
    "  - {name: sole, type: touch, body: cube, rate: 10}\n"                                        \
    "  - {name: pad, type: touch, body: ground, rate: 10}\n"

static od_scene *settled_yard(void) {
    od_scene *scene = scene_of(YARD);
    assert_ok(od_scene_step(scene, 110));
    return scene;
}

/* On its side, in the air. */
static void lift_cube(od_scene *scene) {
    od_body *cube = od_scene_find_body(scene, "cube");
    assert_ok(od_body_set_pose(
        cube, od_pose_make(od_v3(1, 0, 3), od_quat_from_rpy(od_v3(OD_PI / 2, 0, 0)))));
    assert_ok(od_body_set_velocity(cube, od_v3(0, 2, 0)));
}

static void assert_lifted(od_scene *scene) {
    assert_near(od_scene_read(scene, "gps.position.z"), 3, 1e-12);
    assert_near(od_scene_read(scene, "gps.velocity.y"), 2, 1e-12);
    assert_near(od_scene_read(scene, "imu.rpy.x"), OD_PI / 2, 1e-12);
    assert_near(od_scene_read(scene, "imu.acceleration.y"), 9.81, 1e-9);
    assert_near(od_scene_read(scene, "scan.range.0"), 1.5, 1e-6);
    assert_near(od_scene_read(scene, "sole.normal_force"), 0, 0);
    assert_near(od_scene_read(scene, "pad.touching"), 0, 0);
}

static void count(OD_UNUSED const od_message *message, void *counter) {
    ++*(int *)counter;
}

TEST(a_jump_is_read_at_once_and_held_until_the_next_sample) {
    od_scene *scene = settled_yard();
    od_sensor *gps = od_scene_find_sensor(scene, "gps");
    int messages = 0;
    od_bus_subscribe(od_scene_bus(scene), OD_SENSOR_READING, count, &messages);
    assert_near(od_scene_read(scene, "pad.normal_force"), 4 * 9.81, 0.01);
    lift_cube(scene);
    assert_lifted(scene);
    assert_int_equal(od_sensor_read(gps)->number, 2);
    assert_near(od_sensor_read(gps)->time, 0.22, 1e-12);

    assert_ok(od_scene_step(scene, 39));
    assert_lifted(scene);
    assert_int_equal(messages, 0);
    assert_ok(od_scene_step(scene, 1));
    assert_int_equal(messages, 6);
    assert_int_equal(od_sensor_read(gps)->number, 3);
    assert_near(od_scene_read(scene, "gps.velocity.z"), -9.81 * 0.08, 1e-6);

    /* The mean leaves out the ten ticks on the ground. */
    assert_vec3_near(od_sensor_read(od_scene_find_sensor(scene, "imu"))->acceleration,
                     od_v3(0, 0, 0), 1e-6);
}

static void assert_same_signals(od_scene *a, od_scene *b) {
    const od_signal_list *all = od_scene_match_signals(a, "*");
    for (int i = 0; i < od_signal_list_count(all); i++) {
        const od_signal *signal = od_signal_list_at(all, i);
        assert_near(od_scene_read(b, od_signal_path(signal)), od_signal_read(signal), 0);
    }
}

TEST(reading_in_the_middle_of_a_jump_changes_nothing) {
    od_scene *scenes[] = {settled_yard(), settled_yard()};
    for (int i = 0; i < 2; i++) {
        lift_cube(scenes[i]);
        if (i == 0) {
            assert_same_signals(scenes[i], scenes[i]);
        }
        od_body *cube = od_scene_find_body(scenes[i], "cube");
        assert_ok(od_body_add_impulse(cube, od_v3(4, 0, 0), OD_WORLD_AXES));
        assert_ok(od_scene_set_gravity(scenes[i], od_v3(0, 0, -1)));
    }
    assert_near(od_scene_read(scenes[0], "gps.velocity.x"), 1, 1e-12);
    for (int tick = 0; tick < 100; tick++) {
        assert_ok(od_scene_step(scenes[0], 1));
        assert_ok(od_scene_step(scenes[1], 1));
        assert_same_signals(scenes[0], scenes[1]);
    }
}

TEST(a_jump_leaves_the_later_noise_as_it_was) {
    od_scene *still = settled_yard(), *moved = settled_yard();
    lift_cube(moved);
    for (int i = 0; i < 3; i++) {
        assert_near(
            od_scene_read(moved, "rough.position.x") - od_scene_read(moved, "gps.position.x"),
            od_scene_read(still, "rough.position.x") - od_scene_read(still, "gps.position.x"),
            1e-12);
        assert_ok(od_scene_step(still, 50));
        assert_ok(od_scene_step(moved, 50));
    }
}

TEST(snapshots_resets_clones_and_batches_carry_a_jump_that_was_not_read) {
    od_scene *scene = settled_yard();
    od_snapshot *before = od_snapshot_create(scene);
    lift_cube(scene);
    od_snapshot *after = od_snapshot_create(scene);
    assert_ok(od_scene_mark_start(scene));
    assert_lifted(od_scene_clone(scene));

    od_batch_def def = od_batch_defaults();
    def.observations = (const char *[]){"gps.position.z"};
    def.observation_count = 1;
    od_batch *batch = od_batch_create(scene, &def);
    double height = 0;
    assert_ok(od_batch_step(batch, 200, NULL, &height));
    assert_true(height < 2.5);
    assert_ok(od_batch_reset(batch, 0, &height));
    assert_near(height, 3, 1e-12);

    assert_ok(od_scene_restore(scene, before));
    assert_near(od_scene_read(scene, "sole.normal_force"), 4 * 9.81, 0.01);
    assert_ok(od_scene_restore(scene, after));
    assert_lifted(scene);
    assert_ok(od_scene_step(scene, 200));
    assert_ok(od_scene_reset(scene));
    assert_lifted(scene);
}

TEST(another_bodys_jump_is_seen_by_rays_alone) {
    od_scene *scene = settled_yard();
    lift_cube(scene);
    assert_ok(od_scene_step(scene, 20));
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "wall"), od_pose_at(5, 0, 0)));
    assert_near(od_scene_read(scene, "scan.nearest"), 3.5, 1e-6);
    assert_near(od_scene_read(scene, "gps.position.z"), 3, 1e-12);
}

static void add_named(od_scene *scene, const char *name, od_sensor_def def) {
    def.name = name;
    def.rate = 1;
    add_sensor(scene, &def);
}

TEST(a_robots_jumps_reach_its_sensors_and_forces_follow_a_tick_later) {
    od_robot *cart = spawn_file("demos/files/cart_pole.urdf", OD_BASE_FIXED);
    od_scene *scene = od_robot_scene(cart);
    od_sensor_def def = sensor_on(OD_SENSOR_ENCODER, NULL);
    def.joint = joint_of(cart, "slide");
    add_named(scene, "ruler", def);
    def.type = OD_SENSOR_FORCE_TORQUE;
    add_named(scene, "scale", def);
    add_named(scene, "gps", sensor_on(OD_SENSOR_GPS, link_of(cart, "cart")));
    run_robot(cart, 1.1);
    assert_near(od_scene_read(scene, "scale.force.z"), 1.3 * 9.81, 1e-3);

    assert_ok(od_robot_set_state(cart, (double[]){0.5, 0}, (double[]){-1, 0}));
    assert_near(od_scene_read(scene, "ruler.q"), 0.5, 1e-12);
    assert_near(od_scene_read(scene, "ruler.qd"), -1, 1e-12);
    assert_near(od_scene_read(scene, "scale.force.z"), 0, 0);
    assert_ok(od_robot_set_pose(
        cart, od_pose_make(od_v3(0, 7, 0), od_quat_from_rpy(od_v3(OD_PI, 0, 0)))));
    assert_near(od_scene_read(scene, "gps.position.y"), 7, 1e-12);
    assert_ok(od_scene_step(scene, 1));
    assert_near(od_scene_read(scene, "scale.force.z"), -1.3 * 9.81, 1e-3);

    od_robot *rover = spawn_file("demos/files/rover.urdf", OD_BASE_FREE);
    add_named(od_robot_scene(rover), "imu", sensor_on(OD_SENSOR_IMU, link_of(rover, "lidar")));
    assert_ok(od_robot_set_velocity(rover, od_v3(0, 0, 0), od_v3(0, 0, 2)));
    assert_near(od_scene_read(od_robot_scene(rover), "imu.angular_velocity.z"), 2, 1e-12);
}

/* Two links on a stand, weightless, with sensors on the second that sample every 500 ticks. */
static od_scene *linkage_on_a_stand(void) {
    od_scene *scene =
        scene_of("world: {gravity: [0, 0, 0]}\n"
                 "bodies:\n"
                 "  - {name: stand, motion: static, " BALL ", position: [0, 0, -1]}\n"
                 "  - {name: arm, mass: 1, " BALL "}\n"
                 "  - {name: hand, mass: 3, " BALL ", position: [1, 0, 0]}\n"
                 "  - {name: post, motion: static, " BALL ", position: [0, 0, 5]}\n"
                 "joints:\n"
                 "  - {name: lift, type: slider, parent: stand, child: arm}\n"
                 "  - {name: wrist, type: fixed, parent: arm, child: hand}\n"
                 "sensors:\n"
                 "  - {name: gps, type: gps, body: hand, rate: 1}\n"
                 "  - {name: imu, type: imu, body: hand, rate: 1}\n"
                 "  - {name: scan, type: lidar, body: post, position: [-1, 0, -3], rate: 1}\n");
    assert_ok(od_scene_step(scene, 10));
    return scene;
}

TEST(a_link_that_jumps_takes_the_sensors_of_other_links_along) {
    od_scene *scene = linkage_on_a_stand();
    od_body *arm = od_scene_find_body(scene, "arm");
    assert_ok(od_body_set_pose(arm, od_pose_at(0, 0, 1)));
    assert_ok(od_scene_step(scene, 1));
    assert_near(od_scene_read(scene, "gps.position.z"), 1, 1e-9);

    /* The two share the momentum, and the reading is then held again. */
    assert_ok(od_body_set_velocity(arm, od_v3(0, 0, 4)));
    assert_ok(od_scene_step(scene, 10));
    assert_near(od_scene_read(scene, "gps.velocity.z"), 1, 1e-9);
    assert_near(od_scene_read(scene, "gps.position.z"), 1.002, 1e-9);
}

TEST(a_base_that_jumps_takes_its_links_sensors_along_and_rays_see_them_move) {
    od_scene *scene = linkage_on_a_stand();
    od_pose turned = od_pose_make(od_v3(0, 1, 1), od_quat_from_rpy(od_v3(0, 0, -OD_PI / 2)));
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "stand"), turned));
    assert_ok(od_scene_step(scene, 1));
    assert_near(od_scene_read(scene, "gps.position.z"), 2, 1e-9);
    assert_near(od_scene_read(scene, "imu.rpy.z"), -OD_PI / 2, 1e-9);
    assert_near(od_scene_read(scene, "scan.range.0"), 0.9, 1e-6);
}

TEST(an_imu_does_not_feel_being_carried) {
    od_scene *scene = linkage_on_a_stand();
    assert_ok(od_scene_set_gravity(scene, od_v3(-5, 0, 0)));
    assert_ok(od_scene_step(scene, 100));
    od_pose turned = od_pose_make(od_v3(0, 0, -1), od_quat_from_rpy(od_v3(0, 0, OD_PI / 2)));
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "stand"), turned));
    for (int i = 0; i < 2; i++) {
        assert_ok(od_scene_step(scene, i == 0 ? 1 : 400));
        assert_vec3_near(od_sensor_read(od_scene_find_sensor(scene, "imu"))->acceleration,
                         od_v3(0, -5, 0), 1e-6);
    }
}

TEST(a_vehicle_that_is_placed_takes_its_sensors_along) {
    od_scene *scene = scene_of("bodies: [" GROUND "]\nvehicles: [{name: car, ready: saloon}]\n"
                               "sensors: [{name: gps, type: gps, body: car, rate: 1}]\n");
    od_vehicle *car = od_scene_find_vehicle(scene, "car");
    assert_ok(od_scene_step(scene, 5));
    assert_ok(od_vehicle_set_pose(car, od_pose_at(40, 0, 0)));
    assert_near(od_scene_read(scene, "gps.position.x"), 40, 1e-9);
    assert_ok(od_scene_step(scene, 5));
    assert_ok(od_vehicle_set_velocity(car, od_v3(20, 0, 0), od_v3(0, 0, 0)));
    assert_near(od_scene_read(scene, "gps.velocity.x"), 20, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_jump_is_read_at_once_and_held_until_the_next_sample),
        POOLED_TEST(reading_in_the_middle_of_a_jump_changes_nothing),
        POOLED_TEST(a_jump_leaves_the_later_noise_as_it_was),
        POOLED_TEST(snapshots_resets_clones_and_batches_carry_a_jump_that_was_not_read),
        POOLED_TEST(another_bodys_jump_is_seen_by_rays_alone),
        POOLED_TEST(a_robots_jumps_reach_its_sensors_and_forces_follow_a_tick_later),
        POOLED_TEST(a_link_that_jumps_takes_the_sensors_of_other_links_along),
        POOLED_TEST(a_base_that_jumps_takes_its_links_sensors_along_and_rays_see_them_move),
        POOLED_TEST(an_imu_does_not_feel_being_carried),
        POOLED_TEST(a_vehicle_that_is_placed_takes_its_sensors_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
