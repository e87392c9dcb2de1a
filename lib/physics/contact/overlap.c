#include "physics/contact/overlap.h"

#include "physics/contact/manifold.h"
#include "physics/contact/narrow_phase.h"
#include "physics/space/pair.h"

/* The first try for overlap is this far past the first touch, and each next one farther. */
static const double FIRST_PROBE = 1e-4;
static const double PROBE_GROWTH = 4;

static bool any_overlap(const od_contact_manifold *manifolds, int count) {
    for (int i = 0; i < count; i++) {
        if (od_manifold_gap(&manifolds[i]) < -OD_LEAST_OVERLAP) {
            return true;
        }
    }
    return false;
}

static od_sweep sweep_of(const od_tick *tick, const od_pair *pair, int side) {
    const od_geom *geom = &tick->world->geoms.items[pair->geoms[side]];
    const od_rigid *rigid = &tick->world->rigids.items[geom->rigid];
    return od_geom_sweep(geom, rigid, rigid->previous_pose,
                         &tick->bodies.items[rigid->body].displacement);
}

static int manifolds_at(const od_world *world, const od_pair *pair, const od_sweep sweeps[2],
                        double fraction, od_contact_manifold *manifolds) {
    od_pose poses[2];
    od_vec3 centers[2];
    for (int side = 0; side < 2; side++) {
        poses[side] = od_sweep_pose(&sweeps[side], fraction);
        centers[side] = world->rigids.items[pair->rigids[side]].pose.position;
    }
    od_manifold collisions[OD_MAX_MANIFOLDS];
    int count = od_collide(sweeps[0].shape, &poses[0], sweeps[1].shape, &poses[1], 0, collisions);
    for (int i = 0; i < count; i++) {
        od_manifold_make(&manifolds[i], &collisions[i], centers, world, pair);
    }
    return count;
}

static int find_crossing(const od_tick *tick, const od_pair *pair, od_contact_manifold *manifolds) {
    const od_sweep sweeps[2] = {sweep_of(tick, pair, 0), sweep_of(tick, pair, 1)};
    double distance = od_distance(sweeps[0].translation, sweeps[1].translation);
    for (int side = 0; side < 2; side++) {
        distance +=
            od_length(sweeps[side].rotation) * tick->world->geoms.items[pair->geoms[side]].lever;
    }
    double first_touch = 0;
    if (distance <= FIRST_PROBE || !od_time_of_impact(&sweeps[0], &sweeps[1], 0, &first_touch)) {
        return 0;
    }
    /* Shapes that slide along each other touch without ever overlapping. */
    double beyond = FIRST_PROBE / distance;
    while (first_touch + beyond < 1) {
        int count = manifolds_at(tick->world, pair, sweeps, first_touch + beyond, manifolds);
        if (any_overlap(manifolds, count)) {
            return count;
        }
        beyond *= PROBE_GROWTH;
    }
    return 0;
}

void od_sense_overlap(od_tick *tick, od_pair *pair) {
    od_contact_manifold manifolds[OD_MAX_MANIFOLDS];
    int count = 0;
    bool crossed = false;
    if (od_pair_is_live(tick, pair)) {
        count = od_find_manifolds(tick, pair, 0, manifolds);
        if (!any_overlap(manifolds, count)) {
            count = pair->was_touching || tick->hooks.collide
                        ? 0
                        : find_crossing(tick, pair, manifolds);
            crossed = count > 0;
        }
    }
    od_pair_set_manifolds(tick->world, pair, manifolds, count);
    if (tick->hooks.allow_manifold) {
        od_filter_manifolds(tick, pair);
    }
    /* A crossing needs its exit on the next tick, even if nothing moves any more. */
    pair->valid_travel = crossed ? OD_PAIR_DISTURBED : OD_PAIR_EXPIRED;
}
