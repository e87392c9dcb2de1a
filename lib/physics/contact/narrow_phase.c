#include "physics/contact/narrow_phase.h"

#include "base/scalar.h"
#include "geometry/shape.h"
#include "physics/collide/colliders.h"
#include "physics/contact/manifold.h"
#include "physics/contact/mesh_side.h"
#include "physics/contact/speculative.h"
#include "physics/contact/spread.h"
#include "physics/contact/surface.h"
#include "physics/space/pair.h"
#include "physics/space/space.h"
#include "physics/space/wake.h"

enum { PAIRS_PER_CHUNK = 256, MOST_CACHED_PAIRS = 20000, FETCH_DISTANCE = 10 };

/* Manifolds are kept while their bodies move less than this share of the smaller inscribed sphere.
 */
static const double REUSE_SHARE_OF_INRADIUS = 0.004;

/* Slow pairs look this much farther, to learn how long they can be left alone. */
static const double SCOUT_SHARE_OF_INRADIUS = 0.05;

/* A link swings about near the ground and its neighbours. It looks this many ticks ahead, unless
 * that would take in more of a mesh or terrain. */
static const double SCOUTING_TICKS = 8;

/* A larger inscribed sphere counts as this one. */
static const double LARGEST_INRADIUS = 0.25;

/* A sleeper wakes for what will be nearer than this by the end of the tick. */
static const double WAKING_GAP = 1e-4;

bool od_pair_is_live(const od_tick *tick, const od_pair *pair) {
    const od_geom *geoms = tick->world->geoms.items;
    return pair->allowed &&
           od_box_overlaps(&geoms[pair->geoms[0]].box, &geoms[pair->geoms[1]].box) &&
           (!tick->hooks.allow_pair || tick->hooks.allow_pair(tick->hooks.context, pair));
}

static int collide_pair(const od_tick *tick, const od_pair *pair, double margin,
                        od_manifold collisions[OD_MAX_MANIFOLDS]) {
    if (tick->hooks.collide) {
        return tick->hooks.collide(tick->hooks.context, pair, margin, collisions);
    }
    const od_geom *a = &tick->world->geoms.items[pair->geoms[0]];
    const od_geom *b = &tick->world->geoms.items[pair->geoms[1]];
    bool has_mesh = a->shape->type == OD_SHAPE_MESH || b->shape->type == OD_SHAPE_MESH;
    return has_mesh && !pair->sensing
               ? od_collide_from_own_side(tick->world, pair, margin, collisions)
               : od_collide(a->shape, &a->world_pose, b->shape, &b->world_pose, margin, collisions);
}

static void make_manifold(const od_world *world, const od_pair *pair, const od_manifold *collision,
                          od_contact_manifold *manifold) {
    const od_vec3 centers[2] = {world->rigids.items[pair->rigids[0]].pose.position,
                                world->rigids.items[pair->rigids[1]].pose.position};
    od_manifold_make(manifold, collision, centers, world, pair);
    if (collision->count > 1) {
        od_manifold_set_spread(manifold, collision, NULL, world, pair);
    }
}

int od_find_manifolds(const od_tick *tick, const od_pair *pair, double margin,
                      od_contact_manifold manifolds[OD_MAX_MANIFOLDS]) {
    od_manifold collisions[OD_MAX_MANIFOLDS];
    int count = collide_pair(tick, pair, margin, collisions);
    for (int i = 0; i < count; i++) {
        make_manifold(tick->world, pair, &collisions[i], &manifolds[i]);
    }
    return count;
}

/* How far the two surfaces can close in the tick. */
static double closing_distance(const od_world *world, const od_pair *pair) {
    const od_rigid *a = &world->rigids.items[pair->rigids[0]];
    const od_rigid *b = &world->rigids.items[pair->rigids[1]];
    double straight =
        a->stride == 0 || b->stride == 0
            ? a->stride + b->stride
            : od_distance(a->velocity.linear, b->velocity.linear) * world->settings.step;
    return straight + a->turn * world->geoms.items[pair->geoms[0]].lever +
           b->turn * world->geoms.items[pair->geoms[1]].lever;
}

/* As a free body rocks, it is the travel of its contact point that rights it. A point that was kept
 * would lag, and pump energy in. */
static bool may_rock(const od_world *world, const od_geom *geom) {
    return geom->is_rocker && world->rigids.items[geom->rigid].link == OD_NONE;
}

static bool scouts_ahead(const od_tick *tick, const od_pair *pair) {
    const od_rigid *rigids = tick->world->rigids.items;
    const od_geom *geoms = tick->world->geoms.items;
    return pair->first_manifold == OD_NONE && !tick->hooks.collide &&
           (rigids[pair->rigids[0]].link != OD_NONE || rigids[pair->rigids[1]].link != OD_NONE) &&
           !od_shape_is_shell(geoms[pair->geoms[0]].shape) &&
           !od_shape_is_shell(geoms[pair->geoms[1]].shape);
}

/* Finds the manifolds that may carry force in this tick, and how far they can be trusted. */
static int find_near_manifolds(const od_tick *tick, const od_pair *pair,
                               od_contact_manifold *manifolds, double *valid_distance) {
    const od_world *world = tick->world;
    const od_geom *geoms = world->geoms.items;
    double inradius = od_min(od_min(geoms[pair->geoms[0]].inradius, geoms[pair->geoms[1]].inradius),
                             LARGEST_INRADIUS);
    double margin = od_contact_margin(&world->settings);
    double closing = closing_distance(world, pair);
    double reach = od_max(closing, SCOUT_SHARE_OF_INRADIUS * inradius);
    if (scouts_ahead(tick, pair)) {
        reach = od_max(reach, SCOUTING_TICKS * (world->rigids.items[pair->rigids[0]].pace +
                                                world->rigids.items[pair->rigids[1]].pace));
    }
    od_manifold collisions[OD_MAX_MANIFOLDS];
    int found = collide_pair(tick, pair, margin + reach, collisions);

    int count = 0;
    *valid_distance = reach;
    for (int i = 0; i < found; i++) {
        double gap = od_manifold_separation(&collisions[i]);
        bool is_near = gap < margin + closing;
        if (is_near) {
            make_manifold(world, pair, &collisions[i], &manifolds[count]);
            is_near = od_manifold_gap_after(&manifolds[count], world->settings.step) < margin;
        }
        count += is_near;
        *valid_distance = is_near ? *valid_distance : od_min(*valid_distance, gap - margin / 2);
    }
    if (count == 0) {
        return 0;
    }
    bool rocks = may_rock(world, &geoms[pair->geoms[0]]) || may_rock(world, &geoms[pair->geoms[1]]);
    *valid_distance = rocks ? 0 : od_min(REUSE_SHARE_OF_INRADIUS * inradius, margin / 2);
    od_manifolds_inherit(manifolds, count, world, pair);
    bool all_loaded = true;
    for (int i = 0; i < count; i++) {
        all_loaded &= od_manifold_load(&manifolds[i]) > 0;
    }
    return all_loaded || tick->hooks.collide ? count
                                             : od_refine_speculative(world, pair, manifolds, count);
}

/* Only one thread may make room, so a worker sets the manifolds aside for it. One without points
 * stands for none. */
static void set_manifolds_aside(od_worker *worker, int pair, const od_contact_manifold *manifolds,
                                int count) {
    for (int i = 0; i < od_max_int(count, 1); i++) {
        int index = worker->set_aside.count;
        if (!od_array_resize(&worker->set_aside, index + 1)) {
            worker->out_of_memory = true;
            return;
        }
        od_contact_manifold *copy = &worker->set_aside.items[index];
        copy->count = 0;
        if (i < count) {
            memcpy(copy, &manifolds[i], od_manifold_size(manifolds[i].count));
        }
        copy->next = pair;
    }
}

static void store_set_aside(od_world *world, od_worker *worker) {
    const od_contact_manifold *manifolds = worker->set_aside.items;
    for (int first = 0, end = 0; first < worker->set_aside.count; first = end) {
        while (end < worker->set_aside.count && manifolds[end].next == manifolds[first].next) {
            end++;
        }
        od_pair_set_manifolds(world, &world->pairs.items[manifolds[first].next], &manifolds[first],
                              manifolds[first].count > 0 ? end - first : 0);
    }
    worker->set_aside.count = 0;
    od_world_check_memory(world, !worker->out_of_memory);
}

/* Returns whether the pair has manifolds now. `worker` is NULL on the only thread. */
static bool renew_manifolds(const od_tick *tick, od_pair *pair, bool live, od_worker *worker,
                            bool *strikes) {
    od_world *world = tick->world;
    const od_rigid *rigids = world->rigids.items;
    od_contact_manifold manifolds[OD_MAX_MANIFOLDS];
    double valid_distance = 0;
    int count = live ? find_near_manifolds(tick, pair, manifolds, &valid_distance) : 0;
    for (int i = 0; i < count; i++) {
        *strikes |= manifolds[i].impact;
    }
    if (!worker || od_pair_has_room(world, pair, manifolds, count)) {
        od_pair_set_manifolds(world, pair, manifolds, count);
    } else {
        set_manifolds_aside(worker, (int)(pair - world->pairs.items), manifolds, count);
    }
    const od_rigid *a = &rigids[pair->rigids[0]], *b = &rigids[pair->rigids[1]];
    pair->offset = od_sub(b->pose.position, a->pose.position);
    pair->valid_travel = live ? a->turn_travel + b->turn_travel + valid_distance : OD_PAIR_EXPIRED;
    return count > 0;
}

static od_pair_outcome update_pair(const od_tick *tick, od_pair *pair, od_worker *worker) {
    if (pair->dead || pair->sensing) {
        return pair->dead ? OD_PAIR_QUIET : OD_PAIR_WATCHED;
    }
    const od_world *world = tick->world;
    const od_rigid *a = &world->rigids.items[pair->rigids[0]];
    const od_rigid *b = &world->rigids.items[pair->rigids[1]];
    bool holds = od_pair_holds(
                     world, pair,
                     od_scale(od_sub(b->velocity.linear, a->velocity.linear), world->settings.step),
                     a->turn * a->reach + b->turn * b->reach) &&
                 !tick->hooks.collide;
    bool live = (holds && !tick->hooks.allow_pair) || od_pair_is_live(tick, pair);
    bool has_manifolds = pair->first_manifold != OD_NONE, strikes = false;
    if (holds && live) {
        OD_EACH_MANIFOLD (manifold, world, pair) {
            manifold->bend = manifold->measured_bend = 0;
            manifold->slip_bend = (od_float3){0};
            od_manifold_keep_surface(manifold, world, pair);
            od_manifold_assess(manifold, world, pair);
            strikes |= manifold->impact;
        }
    } else {
        has_manifolds = renew_manifolds(tick, pair, live, worker, &strikes);
    }
    if (!has_manifolds) {
        return pair->was_touching || pair->valid_travel <= OD_PAIR_EXPIRED ? OD_PAIR_WATCHED
                                                                           : OD_PAIR_QUIET;
    }
    if (strikes) {
        return OD_PAIR_STRIKES;
    }
    return od_rigid_is_asleep(a) || od_rigid_is_asleep(b) ? OD_PAIR_REACHES_SLEEPER
                                                          : OD_PAIR_HAS_MANIFOLDS;
}

void od_filter_manifolds(const od_tick *tick, od_pair *pair) {
    OD_EACH_MANIFOLD (manifold, tick->world, pair) {
        od_manifold_propose_surface(manifold, tick->world, pair);
        if (tick->hooks.allow_manifold(tick->hooks.context, pair, manifold)) {
            od_manifold_finish_surface(manifold, tick->world, pair);
            od_manifold_assess(manifold, tick->world, pair);
        } else {
            manifold->count = 0;
            pair->valid_travel = OD_PAIR_EXPIRED;
        }
    }
}

void od_wake_if_reached(od_world *world, const od_pair *pair) {
    OD_EACH_MANIFOLD (manifold, world, pair) {
        if (od_manifold_gap_after(manifold, world->settings.step) >= WAKING_GAP) {
            continue;
        }
        for (int side = 0; side < 2; side++) {
            if (od_rigid_wakes_others(&world->rigids.items[pair->rigids[side]])) {
                od_wake(world, pair->rigids[1 - side]);
                return;
            }
        }
    }
}

typedef struct pair_range {
    od_tick *tick;
    int first;
    bool shared; /* among threads */
} pair_range;

/* In a large scene the time goes in waiting for memory, so what a later pair needs is sent for. */
static inline __attribute__((always_inline)) void prefetch_pair(const od_world *world, int place) {
    __builtin_prefetch(od_active_pair(world, place + FETCH_DISTANCE));
    const od_pair *pair = od_active_pair(world, place);
    for (int side = 0; side < 2; side++) {
        const od_rigid *rigid = &world->rigids.items[pair->rigids[side]];
        const od_geom *geom = &world->geoms.items[pair->geoms[side]];
        __builtin_prefetch(&rigid->pose);
        __builtin_prefetch(&rigid->velocity.angular);
        __builtin_prefetch(&rigid->reach);
        __builtin_prefetch(&geom->shape);
        __builtin_prefetch(&geom->box);
        __builtin_prefetch(&geom->inradius);
    }
    const od_contact_manifold *manifold = od_manifold_at(world, pair->first_manifold);
    if (manifold) {
        od_prefetch(manifold, od_manifold_size(1));
    }
}

static void update_chunk(void *context, int begin, int end, int worker_index) {
    const pair_range *range = context;
    od_tick *tick = range->tick;
    od_worker *worker = range->shared ? &tick->workers.items[worker_index] : NULL;
    int fetch_end = tick->pair_outcomes.count > MOST_CACHED_PAIRS ? range->first + end : 0;
    for (int i = range->first + begin; i < range->first + end; i++) {
        if (i + 2 * FETCH_DISTANCE < fetch_end) {
            prefetch_pair(tick->world, i + FETCH_DISTANCE);
        }
        tick->pair_outcomes.items[i] = update_pair(tick, od_active_pair(tick->world, i), worker);
    }
}

static void update_range(od_tick *tick, int first, int end) {
    od_world *world = tick->world;
    bool calls_users = tick->hooks.allow_pair || tick->hooks.collide;
    pair_range range = {tick, first,
                        tick->threads && !calls_users && end - first > PAIRS_PER_CHUNK};
    od_parallel_for(range.shared ? tick->threads : NULL, end - first, PAIRS_PER_CHUNK, update_chunk,
                    &range);
    for (int i = 0; i < tick->workers.count && range.shared; i++) {
        store_set_aside(world, &tick->workers.items[i]);
    }
    /* Only now may anything wake: a pair's result must not depend on when a thread reached it. */
    const uint8_t *outcomes = tick->pair_outcomes.items;
    for (int i = first; i < end; i++) {
        if (outcomes[i] >= OD_PAIR_HAS_MANIFOLDS && tick->hooks.allow_manifold) {
            od_filter_manifolds(tick, od_active_pair(world, i));
        }
        if (outcomes[i] >= OD_PAIR_REACHES_SLEEPER) {
            od_wake_if_reached(world, od_active_pair(world, i));
        }
    }
}

void od_update_manifolds_at(od_tick *tick, int place) {
    update_range(tick, place, place + 1);
}

void od_update_late_pair(od_tick *tick, int place) {
    od_pair *pair = od_active_pair(tick->world, place);
    od_pair_outcome outcome = update_pair(tick, pair, NULL);
    if (outcome >= OD_PAIR_HAS_MANIFOLDS && tick->hooks.allow_manifold) {
        od_filter_manifolds(tick, pair);
    }
    if (place < tick->pair_outcomes.count) {
        tick->pair_outcomes.items[place] = outcome;
    }
}

void od_update_manifolds(od_tick *tick) {
    tick->pair_outcomes.count = 0;
    od_update_added_manifolds(tick);
}

void od_update_added_manifolds(od_tick *tick) {
    od_world *world = tick->world;
    /* What wakes brings its own pairs to the end of the list. */
    while (tick->pair_outcomes.count < world->active_pairs.count) {
        int first = tick->pair_outcomes.count;
        if (!od_world_check_memory(
                world, od_array_resize(&tick->pair_outcomes, world->active_pairs.count))) {
            return;
        }
        update_range(tick, first, tick->pair_outcomes.count);
    }
}
