#include "director/stage.h"
#include "player.h"

static void record_demo(const demo *shown, OD_UNUSED od_scene *scene, OD_UNUSED void *user) {
    journal_add(shown->name);
}

static void press(od_director *director, fake_window *window, od_key key) {
    window->key = key;
    assert_ok(od_director_advance(director, 0));
    assert_true(od_director_is_in_transition(director));
    window->key = 0;
    assert_ok(od_director_advance(director, 1));
}

TEST(the_page_keys_move_between_demos) {
    fake_window window = {0};
    od_director *director = od_director_create(create_fake_window(&window));
    demo_player player = {director, record_demo, .index = demo_find("newtons_cradle")};
    assert_ok(demo_player_start(&player));
    assert_ok(od_director_advance(director, 0));
    press(director, &window, OD_KEY_PAGE_UP);
    press(director, &window, OD_KEY_PAGE_DOWN);
    press(director, &window, OD_KEY_PAGE_DOWN);
    assert_journal("newtons-cradle dominoes newtons-cradle ragdolls");
    assert_int_equal(od_director_scene_count(director), 1);
    assert_true(od_scene_joint_count(od_director_scene(director)) > 50);

    /* The first scene is still in this test's pool; the two after it are gone. */
    assert_int_equal(od_live_object_count("scene"), 2);
}

static od_director *start_demo(const char *name, demo_player *player, fake_window *window) {
    *player =
        (demo_player){od_director_create(create_fake_window(window)), .index = demo_find(name)};
    assert_ok(demo_player_start(player));
    assert_ok(od_director_advance(player->director, 0));
    return player->director;
}

static void play(od_director *director, double seconds) {
    for (long frame = 0; frame < lround(50 * seconds); frame++) {
        assert_ok(od_director_advance(director, 0.02));
    }
}

static void work_pad(od_director *director, od_gamepad_control control, double value) {
    od_view_deliver(od_director_view(director), OD_GAMEPAD, &(od_gamepad_event){0, control, value});
}

TEST(a_gamepad_drives_steers_and_reverses_the_car) {
    fake_window window = {0};
    demo_player player;
    od_director *director = start_demo("driving", &player, &window);
    od_scene *scene = od_director_scene(director);
    work_pad(director, OD_PAD_RIGHT_TRIGGER, 1);
    work_pad(director, OD_PAD_LEFT_X, 0.3);
    play(director, 2);
    assert_true(od_scene_read(scene, "car.forward_speed") > 3);
    assert_true(od_scene_read(scene, "car.rpy.z") < -0.05);

    work_pad(director, OD_PAD_RIGHT_TRIGGER, 0);
    work_pad(director, OD_PAD_LEFT_TRIGGER, 1);
    work_pad(director, OD_PAD_A, 1);
    play(director, 0.1);
    assert_near(od_scene_read(scene, "car.handbrake"), 1, 0);
    work_pad(director, OD_PAD_A, 0);
    play(director, 3);
    assert_true(od_scene_read(scene, "car.forward_speed") < -1);
}

TEST(enter_puts_the_car_back_on_its_wheels_even_on_a_ramp) {
    fake_window window = {0};
    demo_player player;
    od_director *director = start_demo("driving", &player, &window);
    od_scene *scene = od_director_scene(director);
    od_pose on_its_roof = od_pose_make(od_v3(0, 9, 4), od_quat_from_rpy(od_v3(OD_PI, 0, 0)));
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "car"), on_its_roof));
    for (int pressed = 1; pressed >= 0; pressed--) {
        od_view_deliver(od_director_view(director), OD_KEY,
                        &(od_key_event){.key = OD_KEY_ENTER, .pressed = pressed});
        play(director, pressed ? 0.1 : 1.2);
    }
    assert_near(od_scene_read(scene, "car.rpy.x"), 0, 0.05);
    assert_near(od_scene_read(scene, "car.rpy.y"), -atan(2.2 / 8), 0.05);
    assert_true(od_scene_read(scene, "car/rear_left.load") > 0);
}

TEST(every_demo_has_a_scene_and_a_check) {
    for (int i = 0; i < demo_count(); i++) {
        const demo *each = demo_at(i);
        assert_int_equal(demo_find(each->name), i);
        assert_true(each->build ? each->check && each->duration > 0 : each->scene_file != NULL);
    }
    assert_int_equal(demo_find("domino"), -1);
    assert_error_contains("did you mean \"dominoes\"");
    assert_null(demo_file("missing.yaml"));
    assert_error_contains("missing.yaml");
}

TEST(a_gamepad_takes_the_mobile_bases_over_from_their_timeline) {
    fake_window window = {0};
    demo_player player;
    od_director *director = start_demo("mobile-bases", &player, &window);
    od_scene *scene = od_director_scene(director);
    work_pad(director, OD_PAD_LEFT_Y, -0.5);
    work_pad(director, OD_PAD_LEFT_X, 0.5);
    play(director, 1);
    assert_vec3_near(od_body_velocity(od_scene_find_body(scene, "mecanum")), od_v3(-0.3, -0.3, 0),
                     0.01);
    assert_near(od_scene_read(scene, "tracked.velocity.x"), -0.3, 0.01);

    work_pad(director, OD_PAD_LEFT_Y, 0);
    work_pad(director, OD_PAD_LEFT_X, 0);
    work_pad(director, OD_PAD_RIGHT_X, -1);
    play(director, 1);
    assert_near(od_scene_read(scene, "mecanum.angular_velocity.z"), 1.2, 0.01);
    assert_near(od_scene_read(scene, "tracked.angular_velocity.z"), 0.98, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(the_page_keys_move_between_demos),
        POOLED_TEST(a_gamepad_drives_steers_and_reverses_the_car),
        POOLED_TEST(enter_puts_the_car_back_on_its_wheels_even_on_a_ramp),
        POOLED_TEST(every_demo_has_a_scene_and_a_check),
        POOLED_TEST(a_gamepad_takes_the_mobile_bases_over_from_their_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
