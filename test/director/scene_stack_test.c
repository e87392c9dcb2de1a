#include "director/stage.h"

static const od_transition fade = {OD_FADE, 0.4};

static void run_frame(od_director *director) {
    assert_ok(od_director_advance(director, 0.1));
}

TEST(a_cut_waits_for_its_point_in_the_frame) {
    od_scene *old = create_hooked_scene("old");
    od_director *director = start_director(old, NULL);
    od_bus_subscribe(od_director_bus(director), OD_AFTER_UPDATE, record_topic, NULL);
    od_bus_subscribe(od_director_bus(director), OD_PRE_FRAME, record_topic, NULL);
    assert_ok(od_director_replace(director, create_hooked_scene("skipped"), NULL));
    assert_ok(od_director_replace(director, create_hooked_scene("new"), NULL));
    assert_ptr_equal(od_director_scene(director), old);
    run_frame(director);
    assert_journal("after_update old.exit_start old.exit old.cleanup new.enter new.enter_finish "
                   "pre_frame");
    assert_int_equal(od_reference_count(old), 1);
}

TEST(push_covers_a_scene_and_pop_uncovers_it) {
    od_scene *under = create_hooked_scene("under");
    od_director *director = start_director(under, NULL);
    od_node *node = od_node_create("node");
    assert_ok(od_node_add_child(od_scene_root(under), node));
    od_timer_def timer = od_timer_defaults();
    timer.function = journal_timer;
    timer.user = WORD("timer");
    timer.timebase = OD_FRAME_TIME;
    timer.delay = 0.3;
    timer.count = 1;
    od_node_schedule(node, od_director_scheduler(director), &timer);
    od_node_subscribe(node, od_director_bus(director), OD_POST_FRAME, journal_message,
                      WORD("heard"));

    assert_ok(od_director_push(director, create_hooked_scene("over"), NULL));
    for (int i = 0; i < 10; i++) {
        run_frame(director);
    }
    assert_journal("under.exit_start under.exit over.enter over.enter_finish");
    assert_int_equal(od_scene_tick(under), 0);
    assert_int_equal(od_director_scene_count(director), 2);

    assert_ok(od_director_pop(director, NULL));
    run_frame(director);
    assert_journal("over.exit_start over.exit over.cleanup under.enter under.enter_finish heard");
    run_frame(director);
    run_frame(director);
    assert_journal("heard timer heard");

    assert_ok(od_director_replace(director, od_scene_create(NULL), NULL));
    run_frame(director);
    assert_ok(od_director_replace(director, under, NULL));
    run_frame(director);
    assert_journal("under.exit_start under.exit under.cleanup under.enter under.enter_finish");
}

TEST(pop_to_root_cleans_up_the_scenes_between) {
    od_director *director = start_director(create_hooked_scene("root"), NULL);
    assert_ok(od_director_push(director, create_hooked_scene("middle"), NULL));
    run_frame(director);
    assert_ok(od_director_push(director, create_hooked_scene("top"), NULL));
    run_frame(director);
    journal_clear();

    assert_ok(od_director_pop_to_root(director, NULL));
    run_frame(director);
    assert_journal(
        "top.exit_start top.exit top.cleanup middle.cleanup root.enter root.enter_finish");
    assert_ok(od_director_pop_to_root(director, NULL));
    run_frame(director);
    assert_journal("");

    assert_ok(od_director_pop(director, NULL));
    run_frame(director);
    assert_journal("root.exit_start root.exit root.cleanup");
    assert_true(od_director_has_ended(director));
    assert_int_equal(od_director_pop(director, NULL), OD_INVALID);
}

TEST(a_fade_goes_through_black_even_while_paused) {
    fake_window window = {0};
    od_director *director = start_director(create_hooked_scene("old"), &window);
    od_director_pause(director);
    assert_ok(od_director_push(director, create_hooked_scene("new"), &fade));
    const double brightness[] = {1, 0.5, 0, 0.5};
    for (int i = 0; i < 4; i++) {
        run_frame(director);
        assert_true(od_director_is_in_transition(director));
        assert_near(window.top_opacity, brightness[i], 1e-9);
    }
    assert_journal("old.exit_start new.enter");
    run_frame(director);
    assert_journal("old.exit new.enter_finish");
    assert_near(window.top_opacity, 1, 0);
}

TEST(a_change_in_a_transition_finishes_it_first) {
    od_director *director = start_director(create_hooked_scene("a"), NULL);
    assert_ok(od_director_push(director, create_hooked_scene("b"), &fade));
    run_frame(director);
    assert_ok(od_director_pop(director, &fade));
    run_frame(director);
    assert_journal("a.exit_start b.enter a.exit b.enter_finish b.exit_start a.enter");
    od_director_end(director);
    run_frame(director);
    assert_journal("b.exit a.enter_finish b.cleanup a.exit_start a.exit a.cleanup");
}

TEST(the_overlay_outlives_scenes) {
    od_director *director = start_director(od_scene_create(NULL), NULL);
    od_node *logo = od_node_create("logo");
    assert_ok(od_node_set_hook(logo, journal_hook, NULL));
    assert_ok(od_node_add_child(od_director_overlay(director), logo));
    od_node_subscribe(logo, od_director_bus(director), OD_FRAME, record_topic, NULL);
    assert_ok(od_director_replace(director, od_scene_create(NULL), NULL));
    run_frame(director);
    assert_journal("logo.enter logo.enter_finish frame");
    assert_int_equal(od_node_add_child(od_node_create(NULL), od_director_overlay(director)),
                     OD_INVALID);
}

TEST(restart_returns_to_the_start_of_the_root_scene) {
    od_scene *root = create_hooked_scene("root");
    od_body *ball = add_body(root, "ball", od_sphere_create(0.1), od_v3(0, 0, 5));
    od_director *director = start_director(root, NULL);
    run_frame(director);
    assert_ok(od_director_push(director, create_hooked_scene("top"), NULL));
    od_director_pause(director);
    run_frame(director);
    od_bus_subscribe(od_director_bus(director), OD_RESET, record_topic, NULL);
    od_bus_subscribe(od_director_bus(director), OD_CONFIGURE, record_topic, NULL);
    journal_clear();

    od_director_restart(director);
    assert_journal("");
    run_frame(director);
    assert_journal("top.exit_start top.exit top.cleanup reset");
    assert_near(od_body_position(ball).z, 5, 0);
    run_frame(director);
    assert_journal("configure root.enter root.enter_finish");
    assert_int_equal(od_scene_tick(root), 50);
}

TEST(a_scene_is_in_one_stack_once) {
    od_scene *scene = od_scene_create(NULL);
    od_director *first = start_director(scene, NULL), *second = od_director_create(NULL);
    assert_int_equal(od_director_push(first, scene, NULL), OD_INVALID);
    assert_int_equal(od_director_push(second, scene, NULL), OD_INVALID);
    assert_error_contains("another director");
    assert_int_equal(od_director_push(first, NULL, NULL), OD_INVALID);
    assert_int_equal(od_director_pop(first, &(od_transition){OD_FADE, NAN}), OD_INVALID);
    assert_int_equal(od_director_scene_count(first), 1);

    od_director_end(first);
    run_frame(first);
    assert_ok(od_director_push(second, scene, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_cut_waits_for_its_point_in_the_frame),
        POOLED_TEST(push_covers_a_scene_and_pop_uncovers_it),
        POOLED_TEST(pop_to_root_cleans_up_the_scenes_between),
        POOLED_TEST(a_fade_goes_through_black_even_while_paused),
        POOLED_TEST(a_change_in_a_transition_finishes_it_first),
        POOLED_TEST(the_overlay_outlives_scenes),
        POOLED_TEST(restart_returns_to_the_start_of_the_root_scene),
        POOLED_TEST(a_scene_is_in_one_stack_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
