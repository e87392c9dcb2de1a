/* Compares two trace files. */
#include "base/def.h"
#include "base/validate.h"
#include "check/trace/comparison.h"
#include "check/trace/sampler.h"
#include "io/trace/reader.h"

OD_DEFINE_DEFAULTS(od_trace_diff, .absolute = NAN, .relative = NAN, .time = NAN);

static void override(double *value, double given) {
    *value = isnan(given) ? *value : given;
}

static void apply_tolerances(od_trace_header *header, const od_trace_diff_def *def) {
    for (int i = 0; i < header->signals.count; i++) {
        override(&header->signals.items[i].absolute, def->absolute);
        override(&header->signals.items[i].relative, def->relative);
    }
    for (int i = 0; i < header->contacts.count; i++) {
        override(&header->contacts.items[i].time, def->time);
    }
}

static bool compare(od_comparison *comparison, od_trace_reader *expected, od_trace_reader *actual) {
    bool sound = true;
    for (uint64_t tick = expected->header.start; sound && comparison->same_ticks;) {
        sound = od_trace_reader_advance(expected, tick) == OD_OK &&
                od_trace_reader_advance(actual, tick) == OD_OK &&
                od_comparison_add(comparison, &expected->latest, &actual->latest) == OD_OK;
        uint64_t next =
            expected->next_tick < actual->next_tick ? expected->next_tick : actual->next_tick;
        if (next <= tick) {
            break;
        }
        tick = next;
    }
    return sound && od_trace_reader_finish(expected) == OD_OK &&
           od_trace_reader_finish(actual) == OD_OK &&
           od_comparison_end(comparison, expected->next_tick, actual->next_tick) == OD_OK;
}

od_comparison *od_trace_diff(const char *expected, const char *actual,
                             const od_trace_diff_def *def) {
    od_trace_diff_def full = od_trace_diff_defaults();
    if (!od_require_given("expected", expected) || !od_require_given("actual", actual) ||
        (def && od_def_read(od_trace_diff, &full, def) != OD_OK) ||
        !od_require_signal_tolerance((od_signal_tolerance){"*", full.absolute, full.relative}) ||
        !od_require_contact_tolerance((od_contact_tolerance){"*", "*", full.time})) {
        return NULL;
    }
    od_trace_reader first = {0}, second = {0};
    od_comparison *comparison = NULL;
    if (od_trace_reader_open(&first, expected) == OD_OK &&
        od_trace_reader_open(&second, actual) == OD_OK) {
        apply_tolerances(&first.header, &full);
        comparison = od_comparison_create(&first.header, &second.header, &first.header);
    }
    bool compared = comparison && compare(comparison, &first, &second);
    od_trace_reader_free(&first);
    od_trace_reader_free(&second);
    return compared ? comparison : NULL;
}
