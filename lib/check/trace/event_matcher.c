#include "check/trace/event_matcher.h"

static bool is_like(const od_waiting_event *waiting, od_topic topic, const char *a, const char *b) {
    return waiting->a && waiting->topic == topic && strcmp(waiting->a, a) == 0 &&
           strcmp(waiting->b, b) == 0;
}

static bool take_partner(od_event_matcher *matcher, od_trace_event event, bool expected,
                         uint64_t tick) {
    while (matcher->oldest < matcher->waiting.count && !matcher->waiting.items[matcher->oldest].a) {
        matcher->oldest++;
    }
    for (int i = matcher->oldest; i < matcher->waiting.count; i++) {
        od_waiting_event *other = &matcher->waiting.items[i];
        if (other->expected != expected && is_like(other, event.topic, event.a, event.b)) {
            uint64_t shift = tick - other->tick;
            matcher->largest_shift =
                shift > matcher->largest_shift ? shift : matcher->largest_shift;
            free(other->a);
            other->a = other->b = NULL;
            return true;
        }
    }
    return false;
}

bool od_event_matcher_add(od_event_matcher *matcher, od_trace_event event, bool expected,
                          uint64_t tick, uint64_t window) {
    if (take_partner(matcher, event, expected, tick)) {
        return true;
    }
    size_t a_size = strlen(event.a) + 1, b_size = strlen(event.b) + 1;
    char *names = malloc(a_size + b_size);
    if (!names || !od_array_reserve(&matcher->waiting, matcher->waiting.count + 1)) {
        free(names);
        od_out_of_memory();
        return false;
    }
    memcpy(names, event.a, a_size);
    memcpy(names + a_size, event.b, b_size);
    matcher->waiting.items[matcher->waiting.count++] =
        (od_waiting_event){event.topic, names, names + a_size, expected, tick, tick + window};
    return true;
}

/* An event has moved when its like is left over in the other trace as well. */
static void give_up_on(od_event_matcher *matcher, od_waiting_event event) {
    matcher->unmatched++;
    if (!matcher->first.a || event.tick < matcher->first.tick) {
        free(matcher->first.a);
        matcher->first = event;
        matcher->moved = false;
        return;
    }
    if (!matcher->moved && event.expected != matcher->first.expected &&
        is_like(&matcher->first, event.topic, event.a, event.b)) {
        matcher->moved = true;
        matcher->moved_tick = event.tick;
    }
    free(event.a);
}

void od_event_matcher_expire(od_event_matcher *matcher, uint64_t tick) {
    int kept = 0;
    for (int i = matcher->oldest; i < matcher->waiting.count; i++) {
        od_waiting_event event = matcher->waiting.items[i];
        if (event.a && event.deadline < tick) {
            give_up_on(matcher, event);
        } else if (event.a) {
            matcher->waiting.items[kept++] = event;
        }
    }
    matcher->waiting.count = kept;
    matcher->oldest = 0;
}

void od_event_matcher_free(od_event_matcher *matcher) {
    for (int i = 0; i < matcher->waiting.count; i++) {
        free(matcher->waiting.items[i].a);
    }
    od_array_free(&matcher->waiting);
    free(matcher->first.a);
}
