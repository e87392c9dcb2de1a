#include "base/array.h"
#include "check/trace/event_matcher.h"
#include "generated.h"

#include <odeon/document.h>
#include <odeon/scene.h>
#include <odeon/signal.h>
#include <odeon/snapshot.h>
#include <odeon/trace.h>

#include <malloc.h>

/* A ball crosses a gate at 1 m/s: it enters at 0.105 s and leaves at 0.305 s. */
static const char gate[] =
    "odeon: 1\n"
    "world: {gravity: [0, 0, 0], step: 0.01}\n"
    "bodies:\n"
    "  - {name: gate 50%, motion: static, trigger: true, position: [0.205, 0, 0],\n"
    "     shape: {type: box, size: [0.1, 1, 1]}}\n"
    "  - {name: ball, velocity: [1, 0, 0], shape: {type: sphere, radius: 0.05}}\n";

static const od_signal_tolerance ball_x = {"ball.position.x", NAN, NAN};

static od_scene *load(const char *text, const char *override) {
    od_document_def def = od_document_defaults();
    def.overrides = &override;
    def.override_count = override != NULL;
    od_document *document = od_document_parse(text, "scene.yaml", &def);
    assert_made(document);
    return od_document_scene(document);
}

static od_trace_def tracing(const od_signal_tolerance *signals, int count) {
    od_trace_def def = od_trace_defaults();
    def.signals = signals;
    def.signal_count = count;
    return def;
}

static const od_comparison *trace(od_scene *scene, od_trace_def def, uint64_t ticks,
                                  const char *save_to, const char *compare_with) {
    def.save_to = save_to;
    def.compare_with = compare_with;
    od_trace *recording = od_trace_start(scene, &def);
    assert_made(recording);
    assert_ok(od_scene_step(scene, ticks));
    assert_ok(od_trace_finish(recording));
    return od_trace_comparison(recording);
}

TEST(the_file_is_short_and_plain) {
    od_signal_tolerance signals[] = {{"ball.position.*", 0.5, 0}, {"ball.position.x", 0.01, 0.25}};
    od_trace_def def = tracing(signals, 2);
    def.every = 20;
    trace(load(gate, "bodies.ball.position=[0, -0.123456, -1e-9]"), def, 45, "a.trace", NULL);
    const char *text = text_of("a.trace");
    assert_contains(text, "odeon-trace 1\nbuild Odeon ");
    assert_contains(text, "\nstep 0.01\nstart 0\nevery 20\n"
                          "signal ball.position.x 0.01 0.25\n"
                          "signal ball.position.y 0.5 0\n"
                          "signal ball.position.z 0.5 0\n"
                          "contacts * * 0.01\n"
                          "0 0 -0.123 0\n"
                          "11 enter ball gate%2050%25\n"
                          "20 0.2 -0.123 0\n");
    assert_contains(text, "40 0.4 -0.123 0\nstop 45\nchecksum ");

    trace(load(gate, "bodies.ball.velocity.x=0"), tracing(&ball_x, 1), 45, "still.trace", NULL);
    assert_contains(text_of("still.trace"), "\n0 0\nstop 45\n");
}

TEST(no_tolerance_at_all_holds_for_the_same_run) {
    static const char tumbling[] = "bodies.ball.angular_velocity=[1, 2, 3]";
    od_signal_tolerance exact = {"*", 0, 0};
    od_trace_def def = tracing(&exact, 1);
    trace(load(gate, tumbling), def, 30, "a.trace", NULL);
    assert_true(od_comparison_matches(trace(load(gate, tumbling), def, 30, NULL, "a.trace")));
    const od_comparison *changed =
        trace(load(gate, "bodies.ball.angular_velocity=[1, 2, 3.000000000001]"), def, 30, NULL,
              "a.trace");
    assert_int_equal(od_comparison_first_signal(changed)->tick, 0);
}

static const od_event_difference *event_after(const char *override, double time) {
    od_contact_tolerance pair = {"gate*", "ball", time};
    od_trace_def def = od_trace_defaults();
    def.contacts = &pair;
    trace(load(gate, NULL), def, 50, "a.trace", NULL);
    return od_comparison_first_event(trace(load(gate, override), def, 50, "b.trace", "a.trace"));
}

TEST(events_appear_vanish_and_move) {
    assert_null(event_after("bodies.ball.position=[-0.03, 0, 0]", 0.03));

    const od_event_difference *event = event_after("bodies.ball.position=[0.03, 0, 0]", 0.029);
    assert_int_equal(event->change, OD_EVENT_MOVED);
    assert_int_equal(event->topic, OD_TRIGGER_ENTER);
    assert_string_equal(event->b, "gate 50%");
    assert_int_equal(event->expected_tick, 11);
    assert_int_equal(event->actual_tick, 8);

    event = event_after("bodies.ball.position=[0, 2, 0]", 0.03);
    assert_int_equal(event->change, OD_EVENT_VANISHED);
    assert_int_equal(event->tick, 11);
    event = od_comparison_first_event(od_trace_diff("b.trace", "a.trace", NULL));
    assert_int_equal(event->change, OD_EVENT_APPEARED);
}

TEST(other_signals_steps_or_lengths_never_match) {
    od_signal_tolerance other = {"ball.speed", NAN, NAN}, finer = {ball_x.signal, 1e-9, 0};
    od_trace_def def = tracing(&ball_x, 1), no_contacts = def;
    no_contacts.contact_count = 0;
    trace(load(gate, NULL), def, 5, "a.trace", NULL);
    const struct {
        od_trace_def def;
        const char *override;
        uint64_t ticks;
        const char *text;
    } cases[] = {
        {tracing(&other, 1), NULL, 5, "ball.speed is new\nthe signal ball.position.x is missing"},
        {tracing(&finer, 1), NULL, 5, "too few digits"},
        {no_contacts, NULL, 5, "other pairs"},
        {def, "world.step=0.02", 5, "the step is 0.02 s, not 0.01 s"},
        {def, NULL, 4, "ends at tick 4, not 5"},
        {def, NULL, 7, "ends at tick 7, not 5"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        const od_comparison *comparison =
            trace(load(gate, cases[i].override), cases[i].def, cases[i].ticks, NULL, "a.trace");
        assert_false(od_comparison_matches(comparison));
        assert_contains(od_comparison_text(comparison), cases[i].text);
        assert_null(od_comparison_first_signal(comparison));
    }
}

TEST(a_removed_body_differs_and_a_whole_turn_does_not) {
    od_signal_tolerance signals[] = {ball_x, {"ball.rpy.z", NAN, NAN}};
    od_trace_def def = tracing(signals, 2);
    trace(load(gate, "bodies.ball.rpy=[0, 0, 3.14159]"), def, 3, "a.trace", NULL);
    od_scene *scene = load(gate, "bodies.ball.rpy=[0, 0, -3.14159]");
    def.compare_with = "a.trace";
    od_trace *recording = od_trace_start(scene, &def);
    assert_ok(od_scene_step(scene, 2));
    od_body_remove(od_scene_find_body(scene, "ball"));
    assert_ok(od_scene_step(scene, 1));
    assert_ok(od_trace_finish(recording));
    const od_signal_difference *first = od_comparison_first_signal(od_trace_comparison(recording));
    assert_int_equal(first->tick, 3);
    assert_true(isnan(first->actual));
}

TEST(any_damage_is_an_error) {
    od_trace_def def = tracing(&ball_x, 1);
    def.every = 4;
    trace(load(gate, NULL), def, 12, "a.trace", NULL);
    char *text = (char *)text_of("a.trace");
    size_t length = strlen(text);
    for (size_t i = 0; i + 1 < length; i++) {
        assert_null(od_trace_diff("a.trace", put_bytes("cut.trace", text, i), NULL));
        text[i] ^= 1;
        assert_null(od_trace_diff(put_bytes("flipped.trace", text, length), "a.trace", NULL));
        text[i] ^= 1;
        assert_int_equal(remove("cut.trace") + remove("flipped.trace"), 0);
    }
    assert_error_contains("flipped.trace:14: the trace is damaged: the checksum");
    assert_null(od_trace_diff("a.trace", put_text("new.trace", "odeon-trace 2\n"), NULL));
    assert_int_equal(od_last_status(), OD_UNSUPPORTED);

    od_text *windows = pooled_text();
    od_text_append(windows, "\xEF\xBB\xBF");
    for (const char *c = text; *c; c++) {
        od_text_append(windows, *c == '\n' ? "\r\n" : (char[]){*c, '\0'});
    }
    put_text("windows.trace", windows->data);
    assert_true(od_comparison_matches(od_trace_diff("a.trace", "windows.trace", NULL)));
    assert_true(
        od_comparison_matches(od_trace_diff("a.trace", put_utf16("wide.trace", text), NULL)));
}

TEST(a_rewound_or_dropped_trace_leaves_the_earlier_file) {
    od_trace_def def = tracing(&ball_x, 1);
    def.save_to = put_text("a.trace", "earlier");
    od_scene *scene = load(gate, NULL);
    {
        OD_POOL_SCOPE;
        assert_made(od_trace_start(scene, &def));
    }
    od_trace *recording = od_trace_start(scene, &def);
    assert_ok(od_scene_step(scene, 3));
    assert_ok(od_scene_reset(scene));
    assert_ok(od_scene_step(scene, 3));
    assert_int_equal(od_trace_finish(recording), OD_INVALID);
    assert_error_contains("rewound");
    assert_string_equal(text_of("a.trace"), "earlier");

    def.contacts = &(od_contact_tolerance){"ball", "gait*", NAN};
    assert_null(od_trace_start(scene, &def));
    assert_error_contains("no body matches \"gait*\"");
}

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void shuttle(od_scene *scene, int trips) {
    for (int i = 0; i < 2 * trips; i++) {
        OD_POOL_SCOPE;
        assert_ok(
            od_body_set_velocity(od_scene_find_body(scene, "ball"), od_v3(i % 2 ? -5 : 5, 0, 0)));
        assert_ok(od_scene_step(scene, 10));
    }
}

TEST(memory_does_not_grow_with_the_run) {
    od_trace_def def = tracing(&ball_x, 1);
    def.save_to = "a.trace";
    for (int run = 0; run < 2; run++) {
        od_scene *scene = load(gate, NULL);
        od_trace *recording = od_trace_start(scene, &def);
        shuttle(scene, 20);
        size_t early = heap_in_use();
        shuttle(scene, 500);
        assert_true(heap_in_use() <= early + 8192);
        assert_ok(od_trace_finish(recording));
        assert_int_equal(od_comparison_matches(od_trace_comparison(recording)), run == 1);
        def.compare_with = "a.trace";
    }
}

/* One event on each of 300 ticks, with a name of 1 MB, that the other trace lacks. */
static od_status leave_unmatched(uint64_t window) {
    static char name[1 << 20];
    memset(name, 'a', sizeof name - 1);
    od_trace_event event = {.topic = OD_CONTACT_BEGIN, .a = name, .b = "ground"};
    od_event_matcher matcher = {0};
    od_status status = OD_OK;
    for (uint64_t tick = 0; tick < 300 && status == OD_OK; tick++) {
        od_event_matcher_expire(&matcher, tick);
        status = od_event_matcher_add(&matcher, event, true, tick, window);
    }
    od_event_matcher_free(&matcher);
    return status;
}

TEST(only_so_many_events_wait_for_a_partner) {
    assert_ok(leave_unmatched(1));
    assert_int_equal(leave_unmatched(1000), OD_INVALID);
    assert_contains(od_last_error(), "at tick 255, the events that wait");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(the_file_is_short_and_plain),
        cmocka_unit_test_in_sandbox(no_tolerance_at_all_holds_for_the_same_run),
        cmocka_unit_test_in_sandbox(events_appear_vanish_and_move),
        cmocka_unit_test_in_sandbox(other_signals_steps_or_lengths_never_match),
        cmocka_unit_test_in_sandbox(a_removed_body_differs_and_a_whole_turn_does_not),
        cmocka_unit_test_in_sandbox(any_damage_is_an_error),
        cmocka_unit_test_in_sandbox(a_rewound_or_dropped_trace_leaves_the_earlier_file),
        cmocka_unit_test_in_sandbox(memory_does_not_grow_with_the_run),
        cmocka_unit_test(only_so_many_events_wait_for_a_partner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
