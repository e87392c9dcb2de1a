#include "event/scheduler_internal.h"
#include "support/journal.h"
#include "support/pooled.h"

#define STEP 0.002

static od_scheduler *scheduler;
static int now; /* the frame or tick under way, from 0 */

static void start(void) {
    scheduler = od_scheduler_create();
    now = 0;
}

static void run_frames(int count, double seconds) {
    for (int i = 0; i < count; i++, now++) {
        assert_ok(od_scheduler_update(scheduler, seconds));
    }
}

static void run_ticks(int count) {
    for (int i = 0; i < count; i++, now++) {
        od_scheduler_run_tick(scheduler, STEP);
    }
}

/* Records "NOW:ELAPSED". */
static void record_time(double elapsed, OD_UNUSED void *user) {
    char word[64];
    snprintf(word, sizeof word, "%d:%.4g", now, elapsed);
    journal_add(word);
}

static od_timer_def timed(od_timebase timebase, double delay, double interval, uint64_t count) {
    od_timer_def def = od_timer_defaults();
    def.function = record_time;
    def.timebase = timebase;
    def.delay = delay;
    def.interval = interval;
    def.count = count;
    return def;
}

static od_timer add(od_timer_def def) {
    od_timer added = od_scheduler_add(scheduler, &def);
    assert_true(added != 0);
    return added;
}

static od_timer add_keyed(const void *target, const char *key, const char *word) {
    od_timer_def def = od_timer_defaults();
    def.function = journal_timer;
    def.timebase = OD_FRAME_TIME;
    def.user = WORD(word);
    def.target = target;
    def.key = key;
    return add(def);
}

TEST(updates_run_by_priority_and_then_by_age) {
    start();
    od_scheduler_every_frame(scheduler, 1, journal_timer, WORD("late"));
    od_scheduler_every_frame(scheduler, 0, journal_timer, WORD("a"));
    od_scheduler_every_frame(scheduler, -3, journal_timer, WORD("early"));
    od_scheduler_every_frame(scheduler, 0, journal_timer, WORD("b"));
    od_scheduler_every_tick(scheduler, 0, record_time, NULL);
    run_frames(1, 0.1);
    assert_journal("early a b late");
    run_ticks(2);
    assert_journal("1:0.002 2:0.002");
}

TEST(a_frame_timer_keeps_its_delay_interval_and_count) {
    start();
    od_timer timer = add(timed(OD_FRAME_TIME, 1, 0.5, 3));
    run_frames(119, 1.0 / 60);
    assert_true(od_scheduler_has(scheduler, timer));
    run_frames(100, 1.0 / 60);
    assert_journal("59:1 89:0.5 119:0.5");
    assert_false(od_scheduler_has(scheduler, timer));
}

static void count_call(OD_UNUSED double elapsed, void *count) {
    ++*(int *)count;
}

TEST(a_long_frame_makes_up_missed_calls_within_a_limit) {
    start();
    add(timed(OD_FRAME_TIME, 0.1, 0.1, 4));
    run_frames(2, 0.35);
    assert_journal("0:0.1 0:0.1 0:0.1 1:0.1");

    int calls = 0;
    od_timer_def def = timed(OD_FRAME_TIME, 0, 1e-12, OD_FOREVER);
    def.function = count_call;
    def.user = &calls;
    add(def);
    run_frames(1, 1000);
    assert_int_equal(calls, 1000);
}

static void add_another(double elapsed, void *user) {
    record_time(elapsed, user);
    add(timed(OD_TICK_TIME, 10 * STEP, 0, 1));
    add(timed(OD_TICK_TIME, 0, 0, 1));
}

TEST(a_tick_timer_fires_on_exact_ticks) {
    start();
    add(timed(OD_TICK_TIME, 5 * STEP, 100 * STEP, 3));
    run_ticks(1000);
    assert_journal("5:0.01 105:0.2 205:0.2");

    od_timer_def def = timed(OD_TICK_TIME, 3 * STEP, 0, 1);
    def.function = add_another;
    add(def);
    run_ticks(100);
    assert_journal("1003:0.006 1004:0.002 1013:0.02");
}

TEST(a_tick_timer_keeps_a_rate_that_falls_between_ticks) {
    start();
    add(timed(OD_TICK_TIME, 0.003, 1.0 / 60, 4));
    run_ticks(100);
    assert_journal("2:0.004 10:0.016 18:0.016 27:0.018");

    const double intervals[] = {1.0 / 60, 0.7, 0.003, STEP / 3};
    const int calls_in_70_s[] = {4200, 100, 23333, 35000};
    for (int i = 0; i < 4; i++) {
        start();
        int calls = 0;
        od_timer_def def = od_timer_defaults();
        def.function = count_call;
        def.user = &calls;
        def.interval = intervals[i];
        add(def);
        run_ticks(35000);
        assert_int_equal(calls, calls_in_70_s[i]);
    }
}

TEST(a_key_replaces_the_timer_of_the_same_target) {
    start();
    int door = 0, lift = 0;
    char key[] = "close";
    add_keyed(&door, key, "old");
    od_timer lift_timer = add_keyed(&lift, key, "lift");
    add_keyed(&door, key, "new");
    key[0] = 'X';
    assert_int_equal(od_scheduler_find(scheduler, &lift, "close"), lift_timer);
    assert_int_equal(od_scheduler_find(scheduler, &lift, "open"), 0);
    run_frames(1, 0.1);
    assert_journal("lift new");
    od_scheduler_cancel_target(scheduler, &door);
    run_frames(1, 0.1);
    assert_journal("lift");
}

TEST(time_stands_still_for_a_paused_target) {
    start();
    od_timer_def def = timed(OD_FRAME_TIME, 3, 0, 1);
    def.target = &def;
    add(def);
    run_frames(1, 1);
    od_scheduler_pause_target(scheduler, &def);
    run_frames(10, 1);
    od_scheduler_resume_target(scheduler, &def);
    run_frames(10, 1);
    assert_journal("12:3");
}

static void rearrange(OD_UNUSED double elapsed, void *target) {
    journal_add("rearrange");
    od_scheduler_cancel_target(scheduler, target);
    for (int i = 0; i < 50; i++) {
        add_keyed(NULL, "same", "new");
    }
    assert_int_equal(od_scheduler_update(scheduler, 0), OD_BUSY);
}

TEST(a_timer_may_cancel_and_add_timers) {
    start();
    od_timer_def def = timed(OD_FRAME_TIME, 0, 0.01, OD_FOREVER);
    def.function = rearrange;
    def.target = def.user = &def;
    add(def);
    add_keyed(&def, NULL, "cancelled");
    add_keyed(NULL, NULL, "stays");
    run_frames(2, 1);
    assert_journal("rearrange stays stays new");
}

static void release_scheduler(OD_UNUSED double elapsed, void *released) {
    od_release(released);
}

TEST(a_timer_may_release_the_scheduler) {
    od_pool *pool = od_pool_push("scheduler");
    scheduler = od_retain(od_scheduler_create());
    od_pool_pop(pool);
    od_scheduler_every_frame(scheduler, 0, release_scheduler, scheduler);
    add_keyed(NULL, "key", "after");
    run_frames(1, 1);
    assert_journal("after");
    assert_int_equal(od_live_object_count("scheduler"), 0);
}

static void record_post(void *word) {
    journal_add(word);
}

TEST(posted_calls_run_in_order_before_the_timers) {
    start();
    add_keyed(NULL, NULL, "timer");
    assert_ok(od_scheduler_post(scheduler, record_post, WORD("one")));
    assert_ok(od_scheduler_post(scheduler, record_post, WORD("two")));
    run_frames(2, 1);
    assert_ok(od_scheduler_post(scheduler, record_post, WORD("three")));
    run_ticks(1);
    assert_ok(od_scheduler_post(scheduler, record_post, WORD("never")));
    assert_journal("one two timer timer three");
}

TEST(restoring_brings_back_the_tick_timers_as_they_stood) {
    start();
    od_timer_def def = timed(OD_TICK_TIME, 2 * STEP, 5 * STEP, 3);
    def.key = "pulse";
    add(def);
    run_ticks(4);
    void *saved = od_scheduler_save(scheduler);
    assert_made(saved);
    assert_journal("2:0.004");
    for (int run = 0; run < 2; run++) {
        run_ticks(20);
        assert_journal("7:0.01 12:0.01");
        add(timed(OD_TICK_TIME, 0, 0, OD_FOREVER));
        assert_ok(od_scheduler_restore(scheduler, saved));
        now = 4;
    }
}

TEST(bad_timers_are_refused) {
    start();
    const struct {
        od_timer_def def;
        const char *field;
    } cases[] = {{timed(OD_FRAME_TIME, -1, 0, 1), "delay"},
                 {timed(OD_FRAME_TIME, 0, NAN, 1), "interval"},
                 {timed(OD_TICK_TIME, INFINITY, 0, 1), "delay"},
                 {timed(OD_FRAME_TIME, 0, 0, 0), "count"},
                 {timed((od_timebase)7, 0, 0, 1), "timebase"},
                 {od_timer_defaults(), "function"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(od_scheduler_add(scheduler, &cases[i].def), 0);
        assert_string_equal(od_last_error_field(), cases[i].field);
    }
    assert_int_equal(od_scheduler_update(scheduler, NAN), OD_INVALID);
    assert_int_equal(od_scheduler_post(scheduler, NULL, NULL), OD_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(updates_run_by_priority_and_then_by_age),
        POOLED_TEST(a_frame_timer_keeps_its_delay_interval_and_count),
        POOLED_TEST(a_long_frame_makes_up_missed_calls_within_a_limit),
        POOLED_TEST(a_tick_timer_fires_on_exact_ticks),
        POOLED_TEST(a_tick_timer_keeps_a_rate_that_falls_between_ticks),
        POOLED_TEST(a_key_replaces_the_timer_of_the_same_target),
        POOLED_TEST(time_stands_still_for_a_paused_target),
        POOLED_TEST(a_timer_may_cancel_and_add_timers),
        POOLED_TEST(a_timer_may_release_the_scheduler),
        POOLED_TEST(posted_calls_run_in_order_before_the_timers),
        POOLED_TEST(restoring_brings_back_the_tick_timers_as_they_stood),
        POOLED_TEST(bad_timers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
