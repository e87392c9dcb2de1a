/* The measures of one pair's contacts, and their absence. */
#include "check/body_set.h"
#include "check/expectation.h"
#include "check/watch.h"

typedef struct contact_state {
    od_set_pair pair;
    bool touched;
    double force;  /* of this tick */
    double total;  /* begins, or the forces of all ticks; or the largest force or depth */
    uint64_t tick; /* of that largest, of the first begin, or of the first begin too many */
} contact_state;

static bool start(od_watch *watch) {
    contact_state *state = watch->state;
    watch->pair = &state->pair;
    return od_watch_find_pair(watch, &state->pair, watch->def.pair);
}

static void stop(void *state) {
    od_set_pair_free(&((contact_state *)state)->pair);
}

/* The first pair that touches goes into the verdict. */
static void note_contact(od_watch *watch, const od_contact *contact) {
    contact_state *state = watch->state;
    if (!state->touched) {
        state->touched = true;
        od_watch_blame_bodies(watch, contact->a, contact->b);
    }
}

static void begin(od_watch *watch, const od_contact *contact) {
    contact_state *state = watch->state;
    od_measure of = watch->def.of;
    note_contact(watch, contact);
    state->total++;
    bool too_many = state->total >= od_upper_bound(&watch->def) &&
                    !od_is_within_bounds(&watch->def, state->total);
    if (!state->tick && (of == OD_OF_FIRST || too_many)) {
        state->tick = watch->tick;
        od_watch_blame_bodies(watch, contact->a, contact->b);
    }
}

static bool keep_largest(od_watch *watch, double value) {
    contact_state *state = watch->state;
    if (value <= state->total || isnan(state->total)) {
        return false;
    }
    state->total = value;
    state->tick = watch->tick;
    return true;
}

static void touch(od_watch *watch, const od_contact *contact) {
    contact_state *state = watch->state;
    note_contact(watch, contact);
    state->force += contact->normal_force;
    if (watch->def.of == OD_OF_DEPTH && keep_largest(watch, contact->depth)) {
        od_watch_blame_bodies(watch, contact->a, contact->b);
    }
}

static void sample(od_watch *watch) {
    contact_state *state = watch->state;
    if (watch->def.of == OD_OF_FORCE) {
        state->total += state->force;
    } else if (watch->def.of == OD_OF_PEAK_FORCE) {
        keep_largest(watch, state->force);
    }
    state->force = 0;
}

static void judge(od_watch *watch) {
    const contact_state *state = watch->state;
    od_measure of = watch->def.of;
    uint64_t tick = state->tick ? state->tick : watch->tick;
    double value = state->total;
    if (of == OD_OF_FIRST) {
        value = state->touched ? (double)tick * watch->step : NAN;
    } else if (of == OD_OF_FORCE) {
        value /= (double)(watch->verdict.last_tick - watch->verdict.first_tick + 1);
    }
    bool passed = od_is_within_bounds(&watch->def, value);
    if (!state->touched) {
        od_watch_settle(watch, passed, tick, value, "%s",
                        of > OD_OF_COUNT ? "they were not in contact" : "no contact had begun");
    } else if (of == OD_OF_FIRST) {
        od_watch_settle(watch, passed, tick, value, "%s first touched %s",
                        od_body_name(watch->bodies[0]), od_body_name(watch->bodies[1]));
    } else {
        od_watch_settle(watch, passed, tick, value, "it was ");
        od_watch_say_value(watch, value);
        od_text_append(&watch->actual, of == OD_OF_DEPTH ? " m" : of == OD_OF_COUNT ? "" : " N");
    }
    if (of == OD_OF_COUNT && state->tick) {
        od_text_printf(&watch->actual, "; %s with %s was one too many",
                       od_body_name(watch->bodies[0]), od_body_name(watch->bodies[1]));
    } else if (of == OD_OF_FORCE && watch->verdict.first_tick < watch->verdict.last_tick) {
        od_text_append(&watch->actual, " over the time that ends");
    }
    od_watch_say_when(watch);
}

const od_watcher od_begins_watcher = {
    .state_size = sizeof(contact_state),
    .start = start,
    .begin = begin,
    .judge = judge,
    .stop = stop,
};

const od_watcher od_load_watcher = {
    .state_size = sizeof(contact_state),
    .start = start,
    .touch = touch,
    .sample = sample,
    .judge = judge,
    .stop = stop,
};

static bool start_forbidding(od_watch *watch) {
    const contact_state *state = watch->state;
    if (!start(watch)) {
        return false;
    }
    if (!od_set_pair_can_touch(&state->pair)) {
        od_fail(OD_INVALID,
                "\"%s\" and \"%s\" can never touch, so this cannot fail: they are both static, "
                "masked, joined, without shapes, or in a robot without self_collision",
                watch->def.pair.a, watch->def.pair.b);
        return false;
    }
    return true;
}

static void judge_absence(od_watch *watch) {
    od_watch_settle(watch, true, watch->tick, NAN, "they did not touch");
}

const od_watcher od_no_contact_watcher = {
    .state_size = sizeof(contact_state),
    .start = start_forbidding,
    .begin = od_watch_fail_on_contact,
    .touch = od_watch_fail_on_contact,
    .judge = judge_absence,
    .stop = stop,
};
