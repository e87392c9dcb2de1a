#include "director/stage.h"

#include <malloc.h>
#include <stdlib.h>

#define INPUT "event_traversal key post_event_traversal "
#define DRAWING "camera_sync frame_sync frame after_visit [draw] after_draw [swap]"

TEST(a_running_frame_keeps_its_order) {
    fake_window window = {.is_recorded = true, .key = 'x'};
    od_scene *scene = create_resting_ball();
    od_director *director = od_director_create(create_fake_window(&window));
    record_all_topics(director);
    od_scheduler_every_frame(od_director_scheduler(director), 0, journal_timer, WORD("[update]"));
    od_scheduler_every_frame(od_scene_scheduler(scene), 0, journal_timer, WORD("[scene_update]"));
    od_scheduler_every_tick(od_director_scheduler(director), 0, journal_timer, WORD("[tick]"));
    od_scheduler_every_tick(od_scene_scheduler(scene), 0, journal_timer, WORD("[scene_tick]"));
    od_bus_subscribe(od_scene_bus(scene), OD_PRE_FRAME, journal_message, WORD("[scene_hears]"));
    assert_ok(od_director_push(director, scene, NULL));

    assert_ok(od_director_advance(director, 0));
    assert_journal("configure " INPUT "before_update [update] after_update "
                   "[scene_hears] pre_frame " DRAWING " post_frame");
    assert_ok(od_director_advance(director, 2.5 * STEP));
    assert_journal(INPUT "before_update [update] [scene_update] after_update "
                         "[scene_hears] pre_frame "
                         "physics_step [scene_tick] [tick] contact_begin post_step "
                         "physics_step [scene_tick] [tick] contact_persist post_step " DRAWING
                         " post_frame");
    assert_int_equal(od_director_stats(director)->ticks, 2);
    assert_int_equal(od_director_stats(director)->frames, 2);
}

static void record_post(void *word) {
    journal_add(word);
}

TEST(a_paused_frame_takes_input_and_draws) {
    fake_window window = {.is_recorded = true, .key = 'x'};
    od_scene *scene = od_scene_create(NULL);
    od_director *director = start_director(scene, &window);
    record_all_topics(director);
    od_scheduler_every_frame(od_director_scheduler(director), 0, journal_timer, WORD("[update]"));
    assert_ok(od_scheduler_post(od_director_scheduler(director), record_post, WORD("[posted]")));

    od_director_pause(director);
    od_director_pause(director);
    assert_ok(od_director_advance(director, 0.1));
    assert_journal("pause_start " INPUT "[posted] pause " DRAWING);
    assert_int_equal(od_scene_tick(scene), 0);

    od_director_step(director, 1);
    assert_ok(od_director_advance(director, 0.1));
    assert_journal(INPUT
                   "before_update [update] after_update pre_frame physics_step post_step " DRAWING
                   " post_frame");
    assert_ok(od_director_advance(director, 0.1));
    od_director_resume(director);
    assert_journal(INPUT "pause " DRAWING " pause_end");
    assert_int_equal(od_scene_tick(scene), 1);
}

TEST(transition_frames_keep_the_order_and_block_only_input) {
    fake_window window = {.is_recorded = true, .key = 'x'};
    od_scene *old = create_hooked_scene("old"), *new = create_hooked_scene("new");
    od_director *director = start_director(old, &window);
    record_all_topics(director);
    assert_ok(od_director_replace(director, new, &(od_transition){OD_CROSS_FADE, 2 * STEP}));

    assert_ok(od_director_advance(director, STEP));
    assert_journal(INPUT "before_update after_update old.exit_start new.enter "
                         "pre_frame physics_step post_step " DRAWING " post_frame");
    assert_ok(od_director_advance(director, STEP));
    assert_journal("event_traversal post_event_traversal before_update after_update "
                   "pre_frame physics_step post_step " DRAWING " post_frame");
    assert_int_equal(window.layer_count, 2);
    assert_near(window.top_opacity, 0.5, 1e-12);

    assert_ok(od_director_advance(director, STEP));
    assert_journal("event_traversal post_event_traversal before_update after_update "
                   "old.exit new.enter_finish old.cleanup "
                   "pre_frame physics_step post_step " DRAWING " post_frame");
    assert_int_equal(window.layer_count, 1);
    assert_int_equal(od_scene_tick(old), 2);
    assert_int_equal(od_scene_tick(new), 3);
}

TEST(a_stage_that_is_off_does_nothing) {
    fake_window window = {.is_recorded = true};
    od_scene *scene = od_scene_create(NULL);
    od_director *director = start_director(scene, &window);
    record_all_topics(director);
    assert_ok(od_director_switch_stage(director, OD_STAGE_PHYSICS, false));
    assert_ok(od_director_switch_stage(director, OD_STAGE_DRAW, false));
    assert_ok(od_director_switch_stage(director, OD_STAGE_INPUT, false));
    assert_ok(od_director_advance(director, 0.1));
    assert_journal("before_update after_update camera_sync frame_sync post_frame");
    assert_int_equal(od_scene_tick(scene), 0);
    assert_false(od_director_stage_is_on(director, OD_STAGE_DRAW));

    const od_frame_stats *stats = od_director_stats(director);
    assert_true(stats->stage_seconds[OD_STAGE_DRAW] == 0);
    assert_true(stats->work_seconds >= stats->stage_seconds[OD_STAGE_UPDATE]);
    assert_int_equal(od_director_switch_stage(director, OD_FRAME_STAGE_COUNT, true), OD_INVALID);
}

TEST(marks_do_not_pile_up_while_nothing_is_drawn) {
    fake_window window = {0};
    od_director *director = start_director(od_scene_create(NULL), &window);
    od_sketch *sketch = od_view_sketch(od_director_view(director));
    assert_ok(od_director_switch_stage(director, OD_STAGE_DRAW, false));
    od_sketch_point(sketch, od_v3(0, 0, 0), od_color_automatic());
    assert_int_equal(od_sketch_mark_count(sketch), 1);
    assert_ok(od_director_advance(director, 0.1));
    assert_int_equal(od_sketch_mark_count(sketch), 0);
}

static void keep_message(const od_message *message, void *kept) {
    *(od_message *)kept = *message;
}

TEST(time_scale_changes_the_ticks_and_a_stall_is_dropped) {
    od_scene *scene = od_scene_create(NULL);
    od_director *director = start_director(scene, NULL);
    od_message last = {0};
    od_bus_subscribe(od_director_bus(director), OD_POST_FRAME, keep_message, &last);

    assert_ok(od_director_set_time_scale(director, 0.25));
    assert_ok(od_director_advance(director, 0.084));
    assert_int_equal(last.tick, 10);
    assert_near(last.elapsed, 0.021, 1e-12);
    assert_near(last.real_elapsed, 0.084, 0);
    assert_near(od_scene_interpolation(scene), 0.5, 1e-9);

    assert_ok(od_director_set_time_scale(director, 50));
    assert_ok(od_director_advance(director, 0.02));
    assert_int_equal(last.tick, 510);
    assert_near(od_director_stats(director)->dropped_time, 0, 0);

    assert_ok(od_director_set_time_scale(director, 1));
    assert_ok(od_director_advance(director, 10));
    assert_near(last.elapsed, 0.25, 1e-12);
    assert_near(od_director_stats(director)->dropped_time, 9.75, STEP);
    assert_int_equal(od_director_set_time_scale(director, -1), OD_INVALID);
    assert_int_equal(od_director_advance(director, NAN), OD_INVALID);
}

typedef struct fake_clock {
    double now, slept, oversleep;
} fake_clock;

static double read_fake_clock(void *clock) {
    return ((fake_clock *)clock)->now;
}

static void sleep_on_fake_clock(double seconds, void *user) {
    fake_clock *clock = user;
    clock->slept += seconds;
    clock->now += seconds + clock->oversleep;
}

TEST(the_frame_rate_is_kept_by_sleeping) {
    fake_clock clock = {.now = 1000, .oversleep = 0.001};
    od_scene *scene = od_scene_create(NULL);
    od_director *director = start_director(scene, NULL);
    assert_ok(
        od_director_set_clock(director, &(od_clock){read_fake_clock, sleep_on_fake_clock, &clock}));
    assert_ok(od_director_set_frame_rate(director, 50));
    for (int frame = 0; frame <= 100; frame++) {
        clock.now += frame > 0 ? 0.005 : 0;
        assert_ok(od_director_frame(director));
    }
    assert_near(clock.now, 1002.001, 1e-9);
    assert_int_equal(od_scene_tick(scene), 1000);

    /* A late frame does not sleep, and the one after it does not hurry. */
    clock = (fake_clock){.now = clock.now + 0.1};
    assert_ok(od_director_frame(director));
    assert_near(clock.slept, 0, 0);
    assert_ok(od_director_frame(director));
    assert_near(clock.slept, 0.02, 1e-9);

    clock.now -= 500;
    assert_ok(od_director_frame(director));
    assert_near(od_director_stats(director)->real_elapsed, 0, 0);
    assert_near(clock.slept, 0.04, 1e-9);
}

static void end_director(OD_UNUSED double elapsed, void *director) {
    assert_int_equal(od_director_frame(director), OD_BUSY);
    od_director_end(director);
    assert_false(od_director_has_ended(director));
}

TEST(run_goes_on_until_the_end_which_waits_for_the_frame) {
    od_scene *scene = create_hooked_scene("scene");
    od_director *director = od_director_create(NULL);
    od_bus_subscribe(od_director_bus(director), OD_EXIT, record_topic, NULL);
    od_node_set_hook(od_director_overlay(director), journal_hook, NULL);
    od_timer_def timer = od_timer_defaults();
    timer.function = end_director;
    timer.user = director;
    timer.delay = 5 * STEP;
    od_scheduler_add(od_scene_scheduler(scene), &timer);

    journal_clear();
    assert_ok(od_director_run(director, scene));
    assert_journal("overlay.enter overlay.enter_finish scene.enter scene.enter_finish exit "
                   "scene.exit_start scene.exit scene.cleanup overlay.exit_start overlay.exit");
    assert_true(od_scene_tick(scene) > 5);
    assert_true(od_director_has_ended(director));
    assert_ok(od_director_advance(director, 1));
    assert_journal("");
    assert_int_equal(od_director_run(director, NULL), OD_INVALID);
}

TEST(closing_the_view_ends_the_run) {
    fake_window window = {.is_closed = true};
    od_director *director = od_director_create(create_fake_window(&window));
    assert_ok(od_director_run(director, od_scene_create(NULL)));
    assert_int_equal(od_director_stats(director)->frames, 1);
}

static void stop_message(const od_message *message, OD_UNUSED void *user) {
    journal_add(message->payload);
    od_message_stop(message);
}

static void fail_otherwise(OD_UNUSED const od_message *message, OD_UNUSED void *user) {
    od_fail(OD_NOT_FOUND, "some other failure");
}

static od_scene *create_exploding_scene(void) {
    od_scene *scene = od_scene_create(NULL);
    od_body *rocket = add_body(scene, "rocket", od_sphere_create(0.001), od_v3(0, 0, 0));
    assert_ok(od_body_hold_force(rocket, od_v3(1e18, 0, 0)));
    return scene;
}

TEST(a_scene_that_diverges_ends_the_run_unless_someone_objects) {
    od_director *director = od_director_create(NULL);
    od_bus_subscribe(od_director_bus(director), OD_POST_FRAME, fail_otherwise, NULL);
    od_bus_subscribe(od_director_bus(director), OD_EXIT, fail_otherwise, NULL);
    assert_int_equal(od_director_run(director, create_exploding_scene()), OD_DIVERGED);
    assert_error_contains("rocket");
    assert_true(od_director_has_ended(director));

    director = start_director(create_exploding_scene(), NULL);
    od_bus_subscribe(od_director_bus(director), OD_SCENE_FAILURE, stop_message, NULL);
    assert_ok(od_director_advance(director, 0.1));
    assert_contains(journal, "rocket");
    assert_true(od_director_is_paused(director));
}

enum { HASHED_TICK = 400 };

static void keep_hash(const od_message *message, void *hash) {
    if (message->tick == HASHED_TICK) {
        *(uint64_t *)hash = od_scene_hash(message->scene);
    }
}

static void kick_ball(OD_UNUSED double elapsed, void *scene) {
    od_vec3 impulse = od_v3(4 * od_scene_random(scene), 0, 2);
    od_body_add_impulse(od_scene_find_body(scene, "ball"), impulse, OD_WORLD_AXES);
}

static od_scene *create_tumbling_scene(void) {
    od_scene *scene = create_resting_ball();
    for (int i = 0; i < 6; i++) {
        od_vec3 place = od_v3(0.3 + 0.05 * i, 0.02 * i, 0.11 + 0.21 * i);
        add_body(scene, NULL, od_box_create(od_v3(0.2, 0.2, 0.2)), place);
    }
    od_timer_def timer = od_timer_defaults();
    timer.function = kick_ball;
    timer.user = scene;
    timer.interval = 70 * STEP;
    od_scheduler_add(od_scene_scheduler(scene), &timer);
    return scene;
}

typedef struct pacing {
    double frame_rate, jitter, time_scale;
    bool is_drawn, is_interrupted;
} pacing;

static uint64_t hash_under_director(pacing pace) {
    OD_POOL_SCOPE;
    fake_window window = {0};
    od_scene *scene = create_tumbling_scene();
    od_director *director = start_director(scene, pace.is_drawn ? &window : NULL);
    od_view_set_overlays(od_director_view(director), ~0U);
    assert_ok(od_director_set_time_scale(director, pace.time_scale));
    uint64_t hash = 0;
    od_bus_subscribe(od_director_bus(director), OD_POST_STEP, keep_hash, &hash);
    unsigned short seed[3] = {7, 7, 7};
    for (int frame = 0; od_scene_tick(scene) < HASHED_TICK; frame++) {
        if (pace.is_interrupted && frame % 7 == 3) {
            od_director_step(director, 3);
        } else if (frame % 7 == 6) {
            od_director_resume(director);
        }
        double seconds = (1 + pace.jitter * (2 * erand48(seed) - 1)) / pace.frame_rate;
        assert_ok(od_director_advance(director, seconds));
    }
    return hash;
}

TEST(the_state_does_not_depend_on_how_frames_fall) {
    od_scene *alone = create_tumbling_scene();
    assert_ok(od_scene_step(alone, HASHED_TICK));
    const pacing paces[] = {
        {30, 0, 1, false, false},   {60, 0, 1, true, false},    {144, 0, 1, false, false},
        {30, 0.9, 1, true, false},  {144, 0.9, 1, true, false}, {60, 0.5, 0.1, false, false},
        {60, 0.5, 40, true, false}, {2, 0.5, 1, false, false},  {60, 0.5, 1, true, true},
    };
    for (size_t i = 0; i < sizeof paces / sizeof *paces; i++) {
        assert_int_equal(hash_under_director(paces[i]), od_scene_hash(alone));
    }
}

static void make_and_drop_things(const od_message *message, void *director) {
    od_node *root = od_scene_root(message->scene);
    od_node *node = od_node_create("passing");
    od_node_add_child(root, node);
    od_node_subscribe(node, od_director_bus(director), OD_USER_TOPIC, journal_message, NULL);
    od_timer_def timer = od_timer_defaults();
    timer.function = journal_timer;
    timer.delay = 1e9;
    od_node_schedule(node, od_director_scheduler(director), &timer);
    od_node_remove(node);

    if (od_director_stats(director)->frames % 500 == 0) {
        if (od_scene_body_count(message->scene) > 0) {
            od_body_remove(od_scene_body(message->scene, 0));
        }
        add_body(message->scene, NULL, od_sphere_create(0.1), od_v3(0, 0, 0));
    }
}

TEST(a_million_frames_hold_steady_memory) {
    od_director *director = start_director(od_scene_create(NULL), NULL);
    od_bus_subscribe(od_director_bus(director), OD_POST_FRAME, make_and_drop_things, director);
    size_t early_bytes = 0;
    long early_objects = 0;
    for (int frame = 0; frame < 1000000; frame++) {
        if (frame == 20000) {
            early_bytes = mallinfo2().uordblks;
            early_objects = od_live_object_count(NULL);
        }
        assert_ok(od_director_advance(director, STEP / 50));
    }
    /* Ended timers and subscriptions are freed in batches, so a few may be waiting. */
    assert_in_range(od_live_object_count(NULL), 1, early_objects + 64);
    assert_in_range(mallinfo2().uordblks, 0, early_bytes + 16384);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_running_frame_keeps_its_order),
        POOLED_TEST(a_paused_frame_takes_input_and_draws),
        POOLED_TEST(transition_frames_keep_the_order_and_block_only_input),
        POOLED_TEST(a_stage_that_is_off_does_nothing),
        POOLED_TEST(marks_do_not_pile_up_while_nothing_is_drawn),
        POOLED_TEST(time_scale_changes_the_ticks_and_a_stall_is_dropped),
        POOLED_TEST(the_frame_rate_is_kept_by_sleeping),
        POOLED_TEST(run_goes_on_until_the_end_which_waits_for_the_frame),
        POOLED_TEST(closing_the_view_ends_the_run),
        POOLED_TEST(a_scene_that_diverges_ends_the_run_unless_someone_objects),
        POOLED_TEST(the_state_does_not_depend_on_how_frames_fall),
        POOLED_TEST(a_million_frames_hold_steady_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
