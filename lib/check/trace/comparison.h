/* Compares two traces tick by tick. */
#ifndef OD_CHECK_TRACE_COMPARISON_H
#define OD_CHECK_TRACE_COMPARISON_H

#include "base/text.h"
#include "check/trace/event_matcher.h"

/* A signal that both traces have. */
typedef struct od_compared_signal {
    od_signal_tolerance tolerance;
    int expected_column, actual_column;
    bool wraps; /* an angle, for which a whole turn is no difference */

    double largest_error;
    bool failed;
    od_signal_difference first_failure;
} od_compared_signal;

struct od_comparison {
    od_trace_header terms; /* the tolerances that hold */
    OD_ARRAY(od_compared_signal) signals;
    od_event_matcher events;
    bool same_ticks, same_pairs; /* whether signals, and also events, can be compared at all */
    bool same_tolerances;        /* as both traces note them */
    od_text mismatches;          /* how the traces differ in what they hold, one a line */

    /* Once it has ended. */
    const od_signal_difference *first_signal;
    od_event_difference first_event;
    od_text text;
};

/* An autoreleased comparison, or NULL. Tolerances come from `terms`, one of the two headers. */
od_comparison *od_comparison_create(const od_trace_header *expected, const od_trace_header *actual,
                                    const od_trace_header *terms);

/* For each tick that both traces have, in order. One on which neither changes may be left out. */
od_status od_comparison_add(od_comparison *comparison, const od_trace_tick *expected,
                            const od_trace_tick *actual);

/* With each trace's last tick. */
od_status od_comparison_end(od_comparison *comparison, uint64_t expected_end, uint64_t actual_end);

/* Writes `text` from the rest. */
void od_comparison_describe(od_comparison *comparison);

#endif
