/* The least distance between two sets of bodies. */
#include "base/scalar.h"
#include "check/body_reach.h"
#include "check/body_set.h"
#include "check/series.h"

#include <odeon/query.h>

/* A body that has shapes, and the radius about its origin that holds them. */
typedef struct solid {
    od_body *body;
    double reach;
} solid;

typedef OD_ARRAY(solid) solid_array;

typedef struct closest {
    double distance;
    od_body *a, *b;
} closest;

typedef struct clearance_state {
    od_set_pair pair;
    solid_array a, b;
    closest touched; /* in this tick, however briefly */
    od_series series;
} clearance_state;

static bool gather_solids(solid_array *solids, const od_body_set *set) {
    for (int i = 0; i < set->bodies.count; i++) {
        od_body *body = set->bodies.items[i];
        if (od_body_collider_count(body) > 0 &&
            !od_array_push(solids, (solid){body, od_body_reach(body)})) {
            return false;
        }
    }
    return true;
}

static void try_pair(const solid *a, const solid *b, closest *best) {
    if (!od_body_scene(a->body) || !od_body_scene(b->body) ||
        od_body_host(a->body) == od_body_host(b->body)) {
        return;
    }
    double apart = od_distance(od_body_position(a->body), od_body_position(b->body));
    od_gap gap;
    if (apart - a->reach - b->reach < best->distance &&
        od_body_distance(a->body, b->body, &gap) == OD_OK && gap.distance < best->distance) {
        *best = (closest){gap.distance, a->body, b->body};
    }
}

static closest find_closest(const clearance_state *state, closest best) {
    for (int i = 0; i < state->a.count; i++) {
        for (int j = 0; j < state->b.count; j++) {
            try_pair(&state->a.items[i], &state->b.items[j], &best);
        }
    }
    return best;
}

static bool start(od_watch *watch) {
    clearance_state *state = watch->state;
    state->touched.distance = INFINITY;
    if (!od_watch_find_pair(watch, &state->pair, watch->def.pair) ||
        !gather_solids(&state->a, &state->pair.a) || !gather_solids(&state->b, &state->pair.b)) {
        return false;
    }
    if (!find_closest(state, state->touched).a) {
        od_fail(OD_INVALID,
                "there is no distance between \"%s\" and \"%s\": it needs two separate bodies "
                "with shapes, and not both planes",
                watch->def.pair.a, watch->def.pair.b);
        return false;
    }
    return true;
}

/* A fast body can touch and be clear again within one tick, and a wheel has no shape. */
static void touch(od_watch *watch, const od_contact *contact) {
    clearance_state *state = watch->state;
    if (od_set_pair_matches(&state->pair, contact)) {
        state->touched = (closest){0, contact->a, contact->b};
    }
}

static void sample(od_watch *watch) {
    clearance_state *state = watch->state;
    closest best = find_closest(state, state->touched);
    state->touched = (closest){.distance = INFINITY};
    if (od_series_add(&state->series, watch, best.a ? best.distance : NAN)) {
        od_watch_blame_bodies(watch, best.a, best.b);
    }
}

static void judge(od_watch *watch) {
    clearance_state *state = watch->state;
    od_series_settle(&state->series, watch, "it");
    bool has_choice = state->pair.a.bodies.count + state->pair.b.bodies.count > 2;
    if (has_choice && watch->bodies[0] && !watch->verdict.passed) {
        od_text_printf(&watch->actual, "; the nearest were %s and %s",
                       od_body_name(watch->bodies[0]), od_body_name(watch->bodies[1]));
    }
}

static void stop(void *memory) {
    clearance_state *state = memory;
    od_set_pair_free(&state->pair);
    od_array_free(&state->a);
    od_array_free(&state->b);
}

const od_watcher od_clearance_watcher = {
    .state_size = sizeof(clearance_state),
    .start = start,
    .begin = touch,
    .touch = touch,
    .sample = sample,
    .judge = judge,
    .stop = stop,
};
