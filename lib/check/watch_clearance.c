/* The least distance between two sets of bodies, by branch and bound: each body of the first
 * searches a bounding-volume tree of the second, no farther than the least distance so far. */
#include "base/scalar.h"
#include "check/body_set.h"
#include "check/series.h"
#include "geometry/shape.h"
#include "physics/state/tree.h"

#include <odeon/query.h>

typedef struct closest {
    double distance;
    od_body *a, *b;
} closest;

typedef struct clearance_state {
    od_set_pair pair;
    od_tree tree;    /* its leaves are the second set's bodies that have shapes */
    closest touched; /* in this tick, however briefly */
    od_series series;
} clearance_state;

static bool is_solid(const od_body *body) {
    return od_body_scene(body) && od_body_collider_count(body) > 0;
}

static od_bounds bounds_of(const od_body *body) {
    od_bounds all = {0};
    od_pose frame = od_body_pose(body);
    for (int i = 0; i < od_body_collider_count(body); i++) {
        const od_collider *collider = od_body_collider(body, i);
        od_pose pose = od_pose_mul(frame, collider->pose);
        od_bounds own = od_shape_solid_bounds(collider->shape, &pose);
        all = i == 0 ? own
                     : (od_bounds){od_vec3_min(all.min, own.min), od_vec3_max(all.max, own.max)};
    }
    return all;
}

static bool plant_tree(clearance_state *state) {
    for (int i = 0; i < state->pair.b.bodies.count; i++) {
        const od_body *body = state->pair.b.bodies.items[i];
        if (is_solid(body) && !od_tree_insert(&state->tree, i, od_box_around(bounds_of(body), 0))) {
            return false;
        }
    }
    return true;
}

/* A body that has been removed keeps its leaf, and is passed over. */
static void refit_tree(clearance_state *state) {
    for (int i = 0; i < state->pair.b.bodies.count; i++) {
        const od_body *body = state->pair.b.bodies.items[i];
        if (is_solid(body)) {
            od_tree_move(&state->tree, i, od_box_around(bounds_of(body), 0));
        }
    }
    od_tree_tidy(&state->tree); /* without memory for it, searches are only slow */
}

typedef struct search {
    const od_body_set *others;
    od_body *body;
    closest best;
} search;

/* Of equally near pairs, that with the lowest ids wins. */
static double try_pair(int leaf, double limit, void *context) {
    search *s = context;
    od_body *other = s->others->bodies.items[leaf];
    od_gap gap;
    if (!is_solid(other) || od_body_host(s->body) == od_body_host(other) ||
        od_body_distance(s->body, other, &gap) != OD_OK) {
        return limit;
    }
    bool wins_tie = s->best.a == s->body && od_body_id(other) < od_body_id(s->best.b);
    if (gap.distance < s->best.distance || (gap.distance == s->best.distance && wins_tie)) {
        s->best = (closest){gap.distance, s->body, other};
    }
    return od_max(s->best.distance, 0);
}

static closest find_closest(clearance_state *state, closest best) {
    refit_tree(state);
    search s = {&state->pair.b, .best = best};
    for (int i = 0; i < state->pair.a.bodies.count; i++) {
        s.body = state->pair.a.bodies.items[i];
        if (is_solid(s.body)) {
            od_probe probe = od_probe_around(bounds_of(s.body));
            od_tree_probe(&state->tree, &probe, od_max(s.best.distance, 0), try_pair, &s);
        }
    }
    return s.best;
}

static bool start(od_watch *watch) {
    clearance_state *state = watch->state;
    state->touched.distance = INFINITY;
    watch->pair = &state->pair;
    if (!od_watch_find_pair(watch, &state->pair, watch->def.pair) || !plant_tree(state)) {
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
    state->touched = (closest){0, contact->a, contact->b};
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
    od_tree_free(&state->tree);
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
