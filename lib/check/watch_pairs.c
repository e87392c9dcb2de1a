/* Expectations on a list of pairs: their order, and that nothing else touches. */
#include "check/pair_index.h"
#include "check/watch.h"

typedef struct pairs_state {
    od_set_pair *pairs;
    int count;
    od_pair_index index;
    int reached;  /* how many pairs of an order had begun before this tick */
    bool stepped; /* whether one more has in this tick */
} pairs_state;

static bool start(od_watch *watch) {
    pairs_state *state = watch->state;
    state->pairs = calloc((size_t)watch->def.pair_count + 1, sizeof *state->pairs);
    if (!state->pairs) {
        od_out_of_memory();
        return false;
    }
    state->count = watch->def.pair_count;
    for (int i = 0; i < state->count; i++) {
        if (!od_watch_find_pair(watch, &state->pairs[i], watch->def.pairs[i]) ||
            !od_pair_index_add(&state->index, &state->pairs[i])) {
            return false;
        }
    }
    return true;
}

static void stop(void *memory) {
    pairs_state *state = memory;
    for (int i = 0; i < state->count; i++) {
        od_set_pair_free(&state->pairs[i]);
    }
    od_pair_index_free(&state->index);
    free(state->pairs);
}

static int first_match(pairs_state *state, const od_contact *contact) {
    return od_pair_index_next(&state->index, contact, 0);
}

/* A pair that has had its turn may begin again, as in a bounce; one whose turn is to come may not.
 */
static void follow_order(od_watch *watch, const od_contact *contact) {
    pairs_state *state = watch->state;
    if (od_set_pair_matches(&state->pairs[state->reached], contact)) {
        state->stepped = true;
    } else if (first_match(state, contact) > state->reached) {
        const od_name_pair *due = &watch->def.pairs[state->reached];
        od_watch_fail_on_contact(watch, contact);
        od_text_printf(&watch->actual, ", not after %s touched %s", due->a, due->b);
    }
}

static void advance_order(od_watch *watch) {
    pairs_state *state = watch->state;
    state->reached += state->stepped;
    state->stepped = false;
    if (state->reached == state->count) {
        od_watch_settle(watch, true, watch->tick, NAN, "the last of them began");
        od_watch_say_when(watch);
    }
}

static void judge_order(od_watch *watch) {
    const pairs_state *state = watch->state;
    const od_name_pair *due = &watch->def.pairs[state->reached];
    od_watch_settle(watch, false, watch->tick, NAN, "contact %d of %d, %s with %s, had not begun",
                    state->reached + 1, state->count, due->a, due->b);
    od_watch_say_when(watch);
}

const od_watcher od_order_watcher = {
    .state_size = sizeof(pairs_state),
    .start = start,
    .begin = follow_order,
    .sample = advance_order,
    .judge = judge_order,
    .stop = stop,
};

static void allow_listed(od_watch *watch, const od_contact *contact) {
    if (first_match(watch->state, contact) < 0) {
        od_watch_fail_on_contact(watch, contact);
    }
}

static void judge_allowed(od_watch *watch) {
    od_watch_settle(watch, true, watch->tick, NAN, "nothing else touched");
}

const od_watcher od_only_contacts_watcher = {
    .state_size = sizeof(pairs_state),
    .start = start,
    .begin = allow_listed,
    .touch = allow_listed,
    .judge = judge_allowed,
    .stop = stop,
};
