#include "check/trace/comparison.h"

#include "base/glob.h"
#include "base/name_map.h"
#include "base/number.h"

#include <odeon/math.h>
#include <odeon/object.h>

#include <inttypes.h>

static void destroy_comparison(void *object) {
    od_comparison *comparison = object;
    od_trace_header_free(&comparison->terms);
    od_array_free(&comparison->signals);
    od_event_matcher_free(&comparison->events);
    od_text_free(&comparison->mismatches);
    od_text_free(&comparison->text);
}

static const od_class comparison_class = {.name = "comparison", .destroy = destroy_comparison};

static void compare_timing(od_comparison *comparison, const od_trace_header *expected,
                           const od_trace_header *actual) {
    od_text *out = &comparison->mismatches;
    if (expected->step != actual->step) {
        od_text_printf(out, "the step is %s s, not %s s as expected\n",
                       od_format_number(actual->step).text, od_format_number(expected->step).text);
    }
    if (expected->start != actual->start) {
        od_text_printf(out, "the trace starts at tick %" PRIu64 ", not %" PRIu64 " as expected\n",
                       actual->start, expected->start);
    }
    if (expected->every != actual->every) {
        od_text_printf(out, "signals are sampled every %d ticks, not every %d as expected\n",
                       actual->every, expected->every);
    }
    comparison->same_ticks = out->length == 0;
}

static void compare_pairs(od_comparison *comparison, const od_trace_header *expected,
                          const od_trace_header *actual) {
    bool same = expected->contacts.count == actual->contacts.count;
    for (int i = 0; same && i < actual->contacts.count; i++) {
        const od_contact_tolerance *e = &expected->contacts.items[i];
        const od_contact_tolerance *a = &actual->contacts.items[i];
        same = strcmp(e->a, a->a) == 0 && strcmp(e->b, a->b) == 0;
        comparison->same_tolerances &= e->time == a->time;
    }
    if (!same) {
        od_text_append(&comparison->mismatches,
                       "contacts are recorded for other pairs than expected\n");
    }
    comparison->same_pairs = same;
}

static void note_unpaired(od_comparison *comparison, const char *first, int count,
                          const char *how) {
    if (count == 1) {
        od_text_printf(&comparison->mismatches, "the signal %s is %s\n", first, how);
    } else if (count > 1) {
        od_text_printf(&comparison->mismatches, "the signals %s and %d more are %s\n", first,
                       count - 1, how);
    }
}

static bool add_signal(od_comparison *comparison, const od_signal_tolerance *expected,
                       const od_signal_tolerance *actual, od_compared_signal signal) {
    comparison->same_tolerances &=
        expected->absolute == actual->absolute && expected->relative == actual->relative;
    signal.tolerance.signal = od_arena_copy(&comparison->terms.strings, actual->signal);
    signal.wraps = od_glob_matches("*.rpy.x", actual->signal) ||
                   od_glob_matches("*.rpy.y", actual->signal) ||
                   od_glob_matches("*.rpy.z", actual->signal);
    return signal.tolerance.signal && od_array_push(&comparison->signals, signal);
}

static bool pair_signals(od_comparison *comparison, const od_trace_header *expected,
                         const od_trace_header *actual, bool on_expected_terms) {
    od_name_map unpaired = {0};
    bool sound = true;
    for (int i = 0; sound && i < expected->signals.count; i++) {
        od_signal_tolerance *column = &expected->signals.items[i];
        sound = od_name_map_put(&unpaired, column->signal, column);
    }
    const char *stray = NULL;
    int strays = 0;
    for (int i = 0; sound && i < actual->signals.count; i++) {
        const od_signal_tolerance *own = &actual->signals.items[i];
        const od_signal_tolerance *other = od_name_map_get(&unpaired, own->signal);
        if (!other) {
            stray = strays++ ? stray : own->signal;
            continue;
        }
        od_compared_signal signal = {.tolerance = on_expected_terms ? *other : *own,
                                     .expected_column = (int)(other - expected->signals.items),
                                     .actual_column = i};
        sound = add_signal(comparison, other, own, signal);
        od_name_map_remove(&unpaired, own->signal);
    }
    note_unpaired(comparison, stray, strays, "new");
    for (int i = expected->signals.count - 1; i >= 0; i--) {
        const char *path = expected->signals.items[i].signal;
        stray = od_name_map_get(&unpaired, path) ? path : stray;
    }
    note_unpaired(comparison, stray, (int)unpaired.count, "missing");
    od_name_map_free(&unpaired);
    return sound;
}

od_comparison *od_comparison_create(const od_trace_header *expected, const od_trace_header *actual,
                                    const od_trace_header *terms) {
    od_comparison *comparison = od_object_create(&comparison_class, sizeof *comparison);
    if (!comparison) {
        return NULL;
    }
    comparison->terms =
        (od_trace_header){.step = terms->step, .start = terms->start, .every = terms->every};
    comparison->same_tolerances = true;
    compare_timing(comparison, expected, actual);
    compare_pairs(comparison, expected, actual);
    bool sound = pair_signals(comparison, expected, actual, terms == expected);
    for (int i = 0; sound && i < terms->contacts.count; i++) {
        sound = od_trace_header_add_contacts(&comparison->terms, terms->contacts.items[i]);
    }
    return sound ? comparison : NULL;
}

/* A signal reads NaN while its owner is out of the scene, which both runs must agree on. */
static double error_of(const od_compared_signal *signal, double expected, double actual) {
    if (!isfinite(expected) || !isfinite(actual)) {
        return expected == actual || (isnan(expected) && isnan(actual)) ? 0 : INFINITY;
    }
    return fabs(signal->wraps ? remainder(actual - expected, 2 * OD_PI) : actual - expected);
}

static void compare_values(od_comparison *comparison, const od_trace_tick *expected_tick,
                           const od_trace_tick *actual_tick) {
    for (int i = 0; i < comparison->signals.count; i++) {
        od_compared_signal *signal = &comparison->signals.items[i];
        double expected = expected_tick->values.items[signal->expected_column];
        double actual = actual_tick->values.items[signal->actual_column];
        double error = error_of(signal, expected, actual);
        double allowed = signal->tolerance.absolute +
                         (isfinite(expected) ? signal->tolerance.relative * fabs(expected) : 0);
        signal->largest_error = error > signal->largest_error ? error : signal->largest_error;
        if (!(error <= allowed) && !signal->failed) {
            signal->failed = true;
            signal->first_failure =
                (od_signal_difference){.signal = signal->tolerance.signal,
                                       .tick = actual_tick->tick,
                                       .time = (double)actual_tick->tick * comparison->terms.step,
                                       .expected = expected,
                                       .actual = actual,
                                       .tolerance = allowed};
        }
    }
}

/* A time that falls short of a tick only by rounding counts as reaching it. */
static uint64_t whole_ticks_in(double time, double step) {
    const double rounding = 1e-6, longest_run = 1e15;
    return (uint64_t)fmin(time / step + rounding, longest_run);
}

static od_status add_events(od_comparison *comparison, const od_trace_tick *tick, bool expected) {
    od_status status = OD_OK;
    for (int i = 0; i < tick->events.count && status == OD_OK; i++) {
        od_trace_event event = tick->events.items[i];
        const od_contact_tolerance *entry =
            od_trace_header_contacts(&comparison->terms, event.a, event.b);
        uint64_t window = entry ? whole_ticks_in(entry->time, comparison->terms.step) : 0;
        status = od_event_matcher_add(&comparison->events, event, expected, tick->tick, window);
    }
    return status;
}

od_status od_comparison_add(od_comparison *comparison, const od_trace_tick *expected,
                            const od_trace_tick *actual) {
    if (!comparison->same_ticks) {
        return OD_OK;
    }
    if (od_trace_is_sampled(&comparison->terms, actual->tick)) {
        compare_values(comparison, expected, actual);
    }
    if (!comparison->same_pairs || expected->events.count + actual->events.count == 0) {
        return OD_OK;
    }
    od_event_matcher_expire(&comparison->events, actual->tick);
    od_status status = add_events(comparison, expected, true);
    return status == OD_OK ? add_events(comparison, actual, false) : status;
}

/* The first failure's error, in tolerances. */
static double excess_of(const od_compared_signal *signal) {
    const od_signal_difference *failure = &signal->first_failure;
    return error_of(signal, failure->expected, failure->actual) / fmax(failure->tolerance, 1e-300);
}

/* Failures come first: by tick, and within a tick the worst. */
static int by_failure(const void *left, const void *right) {
    const od_compared_signal *a = left, *b = right;
    if (a->failed != b->failed) {
        return b->failed - a->failed;
    }
    if (a->first_failure.tick != b->first_failure.tick) {
        return a->first_failure.tick < b->first_failure.tick ? -1 : 1;
    }
    if (excess_of(a) != excess_of(b)) {
        return excess_of(a) > excess_of(b) ? -1 : 1;
    }
    return a->actual_column - b->actual_column;
}

static od_event_difference first_event_of(const od_event_matcher *events, double step) {
    const od_waiting_event *first = &events->first;
    uint64_t other = events->moved ? events->moved_tick : first->tick;
    od_event_change alone = first->expected ? OD_EVENT_VANISHED : OD_EVENT_APPEARED;
    return (od_event_difference){.topic = first->topic,
                                 .a = first->a,
                                 .b = first->b,
                                 .change = events->moved ? OD_EVENT_MOVED : alone,
                                 .tick = first->tick,
                                 .time = (double)first->tick * step,
                                 .expected_tick = first->expected ? first->tick : other,
                                 .actual_tick = first->expected ? other : first->tick};
}

od_status od_comparison_end(od_comparison *comparison, uint64_t expected_end, uint64_t actual_end) {
    if (comparison->same_ticks && expected_end != actual_end) {
        od_text_printf(&comparison->mismatches,
                       "the run ends at tick %" PRIu64 ", not %" PRIu64 " as expected\n",
                       actual_end, expected_end);
    }
    od_array_sort(&comparison->signals, by_failure);
    if (comparison->signals.count > 0 && comparison->signals.items[0].failed) {
        comparison->first_signal = &comparison->signals.items[0].first_failure;
    }
    od_event_matcher_expire(&comparison->events, UINT64_MAX);
    comparison->first_event = first_event_of(&comparison->events, comparison->terms.step);
    od_comparison_describe(comparison);
    od_status status = od_text_status(&comparison->mismatches);
    return status == OD_OK ? od_text_status(&comparison->text) : status;
}

bool od_comparison_matches(const od_comparison *comparison) {
    return comparison && comparison->mismatches.length == 0 && !comparison->first_signal &&
           !comparison->first_event.a;
}

const char *od_comparison_text(const od_comparison *comparison) {
    return comparison ? od_text_string(&comparison->text) : "nothing was compared";
}

const od_signal_difference *od_comparison_first_signal(const od_comparison *comparison) {
    return comparison ? comparison->first_signal : NULL;
}

const od_event_difference *od_comparison_first_event(const od_comparison *comparison) {
    return comparison && comparison->first_event.a ? &comparison->first_event : NULL;
}
