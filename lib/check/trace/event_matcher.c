#include "check/trace/event_matcher.h"

#include "base/hash.h"

#include <inttypes.h>

static bool is_like(const od_waiting_event *waiting, od_topic topic, const char *a, const char *b) {
    return waiting->a && waiting->topic == topic && strcmp(waiting->a, a) == 0 &&
           strcmp(waiting->b, b) == 0;
}

static int *bucket_of(const od_event_matcher *matcher, uint64_t hash) {
    return &matcher->buckets.items[hash % (uint64_t)matcher->buckets.count];
}

static void put_in_bucket(od_event_matcher *matcher, int index) {
    int *bucket = bucket_of(matcher, matcher->waiting.items[index].hash);
    matcher->waiting.items[index].earlier = *bucket;
    *bucket = index + 1;
}

/* Keeps more buckets than events, with room for one more. */
static bool make_room(od_event_matcher *matcher) {
    int count = matcher->waiting.count;
    if (matcher->buckets.count > count) {
        return true;
    }
    if (!od_array_reserve(&matcher->waiting, 2 * count + 1) ||
        !od_array_resize(&matcher->buckets, 2 * count + 1)) {
        return false;
    }
    memset(matcher->buckets.items, 0, (size_t)matcher->buckets.count * sizeof(int));
    for (int i = 0; i < count; i++) {
        put_in_bucket(matcher, i);
    }
    return true;
}

/* The oldest of the other trace's events that are like this one, or NULL. */
static od_waiting_event *find_partner(const od_event_matcher *matcher, od_trace_event event,
                                      bool expected, uint64_t hash) {
    od_waiting_event *partner = NULL;
    for (int i = *bucket_of(matcher, hash); i; i = matcher->waiting.items[i - 1].earlier) {
        od_waiting_event *other = &matcher->waiting.items[i - 1];
        if (other->expected != expected && is_like(other, event.topic, event.a, event.b)) {
            partner = other;
        }
    }
    return partner;
}

static size_t bytes_to_hold(const char *a, const char *b) {
    return sizeof(od_waiting_event) + strlen(a) + strlen(b) + 2;
}

od_status od_event_matcher_add(od_event_matcher *matcher, od_trace_event event, bool expected,
                               uint64_t tick, uint64_t window) {
    if (!make_room(matcher)) {
        return OD_NO_MEMORY;
    }
    size_t a_size = strlen(event.a) + 1, b_size = strlen(event.b) + 1;
    uint64_t hash = od_hash_bytes(od_hash_bytes(OD_HASH_START, event.a, a_size), event.b, b_size);
    od_waiting_event *partner = find_partner(matcher, event, expected, hash);
    if (partner) {
        uint64_t shift = tick - partner->tick;
        matcher->largest_shift = shift > matcher->largest_shift ? shift : matcher->largest_shift;
        free(partner->a);
        partner->a = partner->b = NULL;
        return OD_OK;
    }
    matcher->waiting_bytes += bytes_to_hold(event.a, event.b);
    if (matcher->waiting_bytes > OD_MAX_WAITING_EVENT_BYTES) {
        return od_fail(OD_INVALID,
                       "at tick %" PRIu64 ", the events that wait for a partner in the other trace "
                       "pass the limit of %d MB: narrow the tolerance of their time",
                       tick, OD_MAX_WAITING_EVENT_BYTES >> 20);
    }
    char *names = malloc(a_size + b_size);
    if (!names) {
        return od_out_of_memory();
    }
    memcpy(names, event.a, a_size);
    memcpy(names + a_size, event.b, b_size);
    matcher->waiting.items[matcher->waiting.count] = (od_waiting_event){
        event.topic, names, names + a_size, expected, tick, tick + window, hash, 0};
    put_in_bucket(matcher, matcher->waiting.count++);
    return OD_OK;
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
    matcher->waiting_bytes = 0;
    for (int i = 0; i < matcher->waiting.count; i++) {
        od_waiting_event event = matcher->waiting.items[i];
        if (event.a && event.deadline < tick) {
            give_up_on(matcher, event);
        } else if (event.a) {
            matcher->waiting.items[kept++] = event;
            matcher->waiting_bytes += bytes_to_hold(event.a, event.b);
        }
    }
    matcher->waiting.count = kept;
    matcher->buckets.count = 0; /* the events have moved */
}

void od_event_matcher_free(od_event_matcher *matcher) {
    for (int i = 0; i < matcher->waiting.count; i++) {
        free(matcher->waiting.items[i].a);
    }
    od_array_free(&matcher->waiting);
    od_array_free(&matcher->buckets);
    free(matcher->first.a);
}
