/* The viewer's timeline, tree, plots, sliders and posing, and that they leave a run as it is. */
#include "user.h"

/* Moves the pointer along the timeline until the status line says this. */
static od_screen_point on_timeline(const char *hint) {
    for (int x = 0; x < SCRIPT_WIDTH; x += 2) {
        od_screen_point at = {x, SCRIPT_HEIGHT - 42};
        use_mouse((od_mouse_event){OD_MOUSE_MOVE, .x = at.x, .y = at.y});
        if (shown_text(view, hint)) {
            return at;
        }
    }
    fail_msg("nothing on the timeline says \"%s\"", hint);
    return od_screen_at(0, 0);
}

/* Where the timeline's scale has that label. */
static od_screen_point at_time(const char *label) {
    const script *seen = od_view_data(view);
    for (int i = seen->texts.count - 1; i >= 0; i--) {
        if (strcmp(seen->texts.items[i].text, label) == 0) {
            return od_screen_at(seen->texts.items[i].points[0].x - 3, SCRIPT_HEIGHT - 42);
        }
    }
    fail_msg("the timeline has no \"%s\"", label);
    return od_screen_at(0, 0);
}

static void finish_seeking(void) {
    while (shown_text(view, "Going to")) {
        run_for(frame_seconds);
    }
}

TEST(the_timeline_has_buttons_a_scrubber_and_marks) {
    od_scene *scene = one_cube(9.81), *twin = od_scene_clone(scene);
    open_viewer(scene, NULL);
    run_for(2);
    click(on_timeline("Pause"));
    uint64_t end = od_scene_tick(scene), hash = od_scene_hash(scene);
    click(on_timeline("One tick back"));
    finish_seeking();
    assert_int_equal(od_scene_tick(scene), end - 1);

    drag(OD_LEFT_BUTTON, at_time("2 s"), at_time("1 s"));
    assert_ok(od_scene_run(twin, 1));
    assert_int_equal(od_scene_hash(scene), od_scene_hash(twin));
    click(on_timeline("One tick on"));
    finish_seeking();
    assert_int_equal(od_scene_tick(scene), od_scene_tick(twin) + 1);

    click(on_timeline("cube touches ground"));
    finish_seeking();
    assert_near(od_scene_time(scene), sqrt(2 * 1.5 / 9.81), 2 * od_scene_time_step(scene));
    press(OD_KEY_END);
    assert_int_equal(od_scene_hash(scene), hash);

    assert_ok(od_viewer_mark_failure(viewer, end + 333, "too slow"));
    click(on_timeline("too slow"));
    finish_seeking();
    assert_int_equal(od_scene_tick(scene), end + 333);
    click(on_timeline("Reset"));
    assert_int_equal(od_scene_tick(scene), 0);
    click(on_timeline("Play"));
    assert_false(od_director_is_paused(director));
}

TEST(a_long_run_can_be_scrubbed_back_to_its_start) {
    od_scene_def world = od_scene_defaults();
    world.step = frame_seconds;
    od_scene *scene = od_scene_create(&world);
    open_viewer(scene, NULL);
    run_for(45);
    click(at_time("5 s"));
    assert_near(od_scene_time(scene), 5, 0.1);
}

static od_scene *workshop(void) {
    put_text("shop.yaml",
             "odeon: 1\nworld: {gravity: [0, 0, 0]}\nbodies:\n"
             "- {name: upper, shape: {type: box, size: [1, 0.2, 0.2]}, position: [0.5, 0, 0]}\n"
             "- {name: fore, shape: {type: box, size: [1, 0.2, 0.2]}, position: [1.5, 0, 0]}\n"
             "- {name: cart, shape: {type: sphere, radius: 0.2}, mass: 2, position: [-2, 0, 0]}\n"
             "joints:\n"
             "- {name: shoulder, type: hinge, parent: world, child: upper, anchor: [0, 0, 0], "
             "axis: [0, 1, 0]}\n"
             "- {name: elbow, type: hinge, parent: upper, child: fore, anchor: [1, 0, 0], axis: "
             "[0, 1, 0]}\n"
             "- {name: rail, type: slider, parent: world, child: cart, axis: [0, 0, 1]}\n"
             "sensors: [{name: gyro, type: imu, body: fore}, {name: scale, type: encoder, joint: "
             "rail}]\n");
    od_scene *scene = od_scene_load("shop.yaml");
    assert_made(scene);
    add_camera(scene, od_v3(0, -10, 0), od_v3(0, 0, 0));
    od_actuator_def motor = od_actuator_defaults();
    motor.name = "winch";
    motor.joint = od_scene_find_joint(scene, "rail");
    motor.control_range[0] = -4;
    motor.control_range[1] = 4;
    assert_made(od_actuator_create(scene, &motor));
    motor.name = "servo";
    motor.joint = od_scene_find_joint(scene, "shoulder");
    motor.gain[0] = 5;
    motor.bias[1] = -5;
    assert_made(od_actuator_create(scene, &motor));
    return scene;
}

TEST(signals_have_units) {
    static const char *const units[][2] = {
        {"fore.position.x", "m"},  {"fore.angular_velocity.y", "rad/s"},
        {"fore.quaternion.w", ""}, {"fore.mass", "kg"},
        {"elbow.q", "rad"},        {"elbow.effort", "N m"},
        {"elbow.kp", "N m/rad"},   {"rail.qd", "m/s"},
        {"rail.friction", "N"},    {"rail.reaction_torque.x", "N m"},
        {"scale.q", "m"},          {"gyro.acceleration.z", "m/s²"},
        {"winch.control", "N"},    {"servo.control", "rad"},
        {"servo.force", "N m"},    {"world.energy", "J"}};
    od_scene *scene = workshop();
    for (int i = 0; i < OD_COUNT_OF(units); i++) {
        assert_made(od_scene_signal(scene, units[i][0]));
        assert_string_equal(od_signal_unit(od_scene_signal(scene, units[i][0])), units[i][1]);
    }
    od_motor_def motor = od_motor_defaults();
    motor.mode = OD_MOTOR_VELOCITY;
    assert_ok(od_joint_set_motor(od_scene_find_joint(scene, "elbow"), 0, &motor));
    assert_string_equal(od_signal_unit(od_scene_signal(scene, "elbow.target")), "rad/s");
}

TEST(the_tree_is_searched_and_anything_in_it_selected_or_plotted) {
    od_scene *scene = workshop();
    open_viewer(scene, NULL);
    press('t');
    assert_true(shown_text(view, "Bodies (3)") && shown_text(view, "Joints (3)") &&
                shown_text(view, "Sensors (2)") && shown_text(view, "Actuators (2)"));
    click(right_of("gyro", 10));
    assert_ptr_equal(od_viewer_selection(viewer), od_scene_find_body(scene, "fore"));
    assert_non_null(shown_text(view, "acceleration (m/s²)"));

    uint64_t tick = od_scene_tick(scene);
    search_for("CART .mass");
    press('r');
    assert_true(od_scene_tick(scene) > tick);
    assert_null(shown_text(view, "upper"));
    press(OD_KEY_ENTER);
    assert_true(shown_text(view, "cart.mass") && shown_text(view, "2.000 kg"));
    search_for("r .q"); /* "upper.quaternion" is listed first */
    press(OD_KEY_ENTER);
    assert_true(shown_text(view, "shoulder.q") && !shown_text(view, "upper.quaternion.w"));
    search_for("no such thing");
    assert_non_null(shown_text(view, "Nothing matches"));
}

TEST(a_plot_that_is_added_late_has_its_past_and_a_cursor) {
    od_scene *scene = scene_with_gravity(10);
    add_cube(scene, "cube", od_v3(0, 0, 0));
    open_viewer(scene, NULL);
    run_for(2);
    press(' ');
    uint64_t hash = od_scene_hash(scene);
    assert_ok(od_viewer_plot(viewer, "cube.speed"));
    run_for(2 * frame_seconds);
    assert_int_equal(od_scene_hash(scene), hash);
    od_screen_point at = right_of("0.5 s", -3);
    at.y -= 30;
    use_mouse((od_mouse_event){OD_MOUSE_MOVE, .x = at.x, .y = at.y});
    assert_non_null(shown_text(view, " 5.000 m/s"));
    click(at);
    assert_near(od_scene_time(scene), 0.5, 1e-9);
}

TEST(sliders_work_actuators_and_pose_joints) {
    od_scene *scene = workshop();
    open_viewer(scene, NULL);
    press('j');
    press(' ');
    drag(OD_LEFT_BUTTON, right_of("winch", 50), od_screen_at(2 * SCRIPT_WIDTH, 0));
    assert_non_null(shown_text(view, "4.000 N"));
    drag(OD_LEFT_BUTTON, right_of("rail", 50), od_screen_at(0, 0));
    assert_near(od_body_position(od_scene_find_body(scene, "cart")).z, -2, 1e-9);
    double start = od_scene_time(scene);
    press(' ');
    run_for(0.5);
    assert_near(od_scene_read(scene, "rail.qd"), 4.0 / 2 * (od_scene_time(scene) - start), 1e-6);
    drag(OD_RIGHT_BUTTON, right_of("winch", 50), right_of("winch", 60));
    assert_near(od_scene_read(scene, "winch.control"), 0, 0);
}

TEST(a_paused_drag_poses_a_limb_by_its_joints) {
    od_scene *scene = workshop();
    open_viewer(scene, NULL);
    press(' ');
    uint64_t tick = od_scene_tick(scene);
    od_vec3 goal = {1.2, -0.1, 1.1};
    drag(OD_LEFT_BUTTON, on_screen(od_v3(1.9, -0.1, 0)), on_screen(goal));
    const od_body *fore = od_scene_find_body(scene, "fore");
    assert_vec3_near(od_pose_apply(od_body_pose(fore), od_v3(0.4, -0.1, 0)), goal, 0.01);
    assert_near(od_joint_gap(od_scene_find_joint(scene, "elbow")), 0, 1e-9);
    assert_int_equal(od_scene_tick(scene), tick);

    double elbow = od_scene_read(scene, "elbow.q");
    press('.');
    press_with(',', OD_WITH_SHIFT);
    assert_int_equal(od_scene_tick(scene), tick);
    assert_near(od_scene_read(scene, "elbow.q"), elbow, 0);
}

TEST(a_paused_drag_moves_and_turns_a_loose_body) {
    od_scene *scene = one_cube(0);
    const od_body *cube = od_scene_body(scene, 0);
    open_viewer(scene, NULL);
    press(' ');
    drag(OD_LEFT_BUTTON, on_screen(od_v3(0, -0.5, 2)), on_screen(od_v3(1, -0.5, 3)));
    assert_vec3_near(od_body_position(cube), od_v3(1, 0, 3), 1e-9);
    click(on_screen(od_v3(1, 0, 3)));
    od_screen_point at = on_screen(od_v3(1, 0, 3));
    drag(OD_RIGHT_BUTTON, at, od_screen_at(at.x + 50, at.y));
    assert_vec3_near(od_quat_to_rpy(od_body_pose(cube).rotation), od_v3(0, 0, 0.5), 1e-9);
    drag(OD_LEFT_BUTTON, right_of("3.000", 10), right_of("3.000", 30));
    assert_true(od_body_position(cube).z > 3.05);
}

TEST(the_status_line_tells_the_real_speed_and_of_warnings) {
    od_scene *scene = one_cube(0);
    open_viewer(scene, NULL);
    run_for(1.2);
    assert_null(shown_text(view, "really"));
    for (int i = 0; i < 4; i++) {
        assert_ok(od_director_advance(director, 4 * od_scene_max_catch_up(scene)));
    }
    assert_non_null(shown_text(view, "1x, really 0.25x"));

    assert_ok(od_viewer_warn(viewer, "arm.urdf:3: no mesh"));
    run_for(frame_seconds);
    assert_non_null(shown_text(view, "1 warning: arm.urdf:3: no mesh"));
    press('l');
    assert_true(shown_text(view, "arm.urdf:3: no mesh") && !shown_text(view, "1 warning"));
}

TEST(what_is_removed_is_destroyed_at_once_whatever_the_viewer_did_with_it) {
    od_scene *scene = scene_with_gravity(0);
    add_camera(scene, od_v3(0, -10, 0), od_v3(0, 0, 0));
    open_viewer(scene, NULL);
    run_for(0.3);
    od_pool *pool = od_pool_push("making");
    od_joint_def def = od_joint_defaults();
    def.name = "pin";
    od_body *cube = def.child = add_cube(scene, "cube", od_v3(0, 0, 0));
    const void *objects[] = {cube, od_body_node(cube), od_joint_create(scene, &def)};
    od_weak *references[OD_COUNT_OF(objects)];
    for (int i = 0; i < OD_COUNT_OF(objects); i++) {
        references[i] = od_retain(od_weak_create(objects[i]));
    }
    assert_ok(od_viewer_plot(viewer, "cube.speed"));
    assert_ok(od_viewer_plot(viewer, "pin.q"));
    click(on_screen(od_v3(0, 0, 0)));
    press('j');
    press('c');
    hold(OD_LEFT_BUTTON, on_screen(od_v3(0, 0, 0)), od_screen_at(100, 100));
    run_for(0.5);
    od_pool_pop(pool);

    od_body_remove(cube);
    for (int i = 0; i < OD_COUNT_OF(objects); i++) {
        assert_null(od_weak_get(references[i]));
        od_release(references[i]);
    }
    press(',');
    finish_seeking();
    assert_true(od_director_is_paused(director) && od_scene_time(scene) > 0.7);
}

TEST(a_weak_snapshot_expires_with_what_is_in_it) {
    od_scene *scene = scene_with_gravity(10);
    assert_ok(od_scene_step(scene, 1));
    od_pool *pool = od_pool_push("making");
    od_body *cube = od_retain(add_cube(scene, "cube", od_v3(0, 0, 0)));
    od_pool_pop(pool);
    const od_snapshot *snapshot = od_snapshot_create_weak(scene);
    od_body_remove(cube);
    assert_ok(od_scene_restore(scene, snapshot));
    assert_ptr_equal(od_body_scene(cube), scene);
    od_body_remove(cube);
    od_release(cube);
    assert_true(od_snapshot_has_expired(snapshot));
    assert_int_equal(od_scene_restore(scene, snapshot), OD_NOT_FOUND);
}

static void count_clicks(const od_message *message, void *count) {
    *(int *)count += od_message_mouse(message)->action == OD_MOUSE_PRESS;
}

TEST(looking_at_a_run_does_not_change_it) {
    od_scene *scene = one_cube(9.81), *twin = od_scene_clone(scene);
    int clicks = 0;
    od_scene_time_stages(scene, true);
    open_viewer(scene, NULL);
    od_bus_subscribe(od_director_bus(director), OD_MOUSE, count_clicks, &clicks);
    click(on_screen(od_v3(0, 0, 2)));
    assert_non_null(od_viewer_selection(viewer));
    click(right_of("Stats", 10));
    assert_int_equal(clicks, 1);
    assert_ok(od_viewer_plot(viewer, "cube.*"));
    for (const char *key = "tjl12345678fc"; *key; key++) {
        press(*key);
    }
    assert_true(od_scene_stats(scene)->stage_seconds[0] > 0);
    run_for(1);
    assert_ok(od_scene_step(twin, od_scene_tick(scene)));
    assert_int_equal(od_scene_hash(scene), od_scene_hash(twin));
}

/* As the Python package drives it. */
static void step_by_script(od_scene *scene, int frames) {
    for (int i = 0; i < frames; i++) {
        bool is_paused = od_director_is_paused(director);
        od_bus_send(od_director_bus(director), is_paused ? OD_PAUSE : OD_PRE_FRAME, NULL);
        assert_ok(od_scene_step(scene, is_paused ? 0 : 5));
        run_for(frame_seconds);
    }
}

TEST(a_scene_that_a_script_steps_is_scrubbed_without_ticks_of_the_viewer_s_own) {
    od_scene *scene = one_cube(0);
    open_viewer(scene, NULL);
    assert_ok(od_director_switch_stage(director, OD_STAGE_PHYSICS, false));
    step_by_script(scene, 150);
    assert_non_null(shown_text(view, "really 0.5x"));
    assert_ok(od_viewer_mark_failure(viewer, 503, "between snapshots"));
    press(' ');
    click(on_timeline("between snapshots"));
    step_by_script(scene, 2);
    assert_int_equal(od_scene_tick(scene), 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(the_timeline_has_buttons_a_scrubber_and_marks),
        cmocka_unit_test_in_sandbox(a_long_run_can_be_scrubbed_back_to_its_start),
        cmocka_unit_test_in_sandbox(signals_have_units),
        cmocka_unit_test_in_sandbox(the_tree_is_searched_and_anything_in_it_selected_or_plotted),
        cmocka_unit_test_in_sandbox(a_plot_that_is_added_late_has_its_past_and_a_cursor),
        cmocka_unit_test_in_sandbox(sliders_work_actuators_and_pose_joints),
        cmocka_unit_test_in_sandbox(a_paused_drag_poses_a_limb_by_its_joints),
        cmocka_unit_test_in_sandbox(a_paused_drag_moves_and_turns_a_loose_body),
        cmocka_unit_test_in_sandbox(the_status_line_tells_the_real_speed_and_of_warnings),
        cmocka_unit_test_in_sandbox(
            what_is_removed_is_destroyed_at_once_whatever_the_viewer_did_with_it),
        cmocka_unit_test_in_sandbox(a_weak_snapshot_expires_with_what_is_in_it),
        cmocka_unit_test_in_sandbox(looking_at_a_run_does_not_change_it),
        cmocka_unit_test_in_sandbox(
            a_scene_that_a_script_steps_is_scrubbed_without_ticks_of_the_viewer_s_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
