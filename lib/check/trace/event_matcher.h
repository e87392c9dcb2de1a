/* Pairs off the events of two traces, and finds the first that has no partner in time. It keeps
 * only the events that may still find one. */
#ifndef OD_CHECK_TRACE_EVENT_MATCHER_H
#define OD_CHECK_TRACE_EVENT_MATCHER_H

#include "check/trace/trace.h"

enum { OD_MAX_WAITING_EVENT_BYTES = 256 << 20 };

typedef struct od_waiting_event {
    od_topic topic;
    char *a, *b; /* one allocation; NULL once the event is matched */
    bool expected;
    uint64_t tick, deadline;
    uint64_t hash; /* of the names */
    int earlier;   /* the one before it in its bucket, plus one, or 0 */
} od_waiting_event;

/* A zeroed one is empty. */
typedef struct od_event_matcher {
    uint64_t unmatched;     /* events of either trace without a partner */
    uint64_t largest_shift; /* in ticks, among those with one */
    od_waiting_event first; /* the earliest without one, if any */
    bool moved;             /* whether the other trace has the like at another time, */
    uint64_t moved_tick;    /* and when */

    OD_ARRAY(od_waiting_event) waiting;
    od_int_array buckets; /* by hash: the latest that waits there, plus one, or 0 */
    size_t waiting_bytes;
} od_event_matcher;

/* `window` is how many ticks its partner may be away. Ticks never go back. */
od_status od_event_matcher_add(od_event_matcher *matcher, od_trace_event event, bool expected,
                               uint64_t tick, uint64_t window);

/* Gives up on the events whose partner had to come before this tick. */
void od_event_matcher_expire(od_event_matcher *matcher, uint64_t tick);
void od_event_matcher_free(od_event_matcher *matcher);

#endif
