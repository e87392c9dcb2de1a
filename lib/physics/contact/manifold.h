/* Making contact manifolds from what the colliders find, and keeping them up to date. */
#ifndef OD_PHYSICS_CONTACT_MANIFOLD_H
#define OD_PHYSICS_CONTACT_MANIFOLD_H

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/state/tick.h"

/* An assessed manifold with its surface, and without forces. `centers` are the rigids' centres when
 * the collision was found. */
void od_manifold_make(od_contact_manifold *manifold, const od_manifold *collision,
                      const od_vec3 centers[2], const od_world *world, const od_pair *pair);

/* Hands the forces of the pair's old manifolds to the nearest points of the new ones. */
void od_manifolds_inherit(od_contact_manifold *manifolds, int count, const od_world *world,
                          const od_pair *pair);

/* From the rigids' velocities: each point's approach, and whether it strikes and bounces. */
void od_manifold_assess(od_contact_manifold *manifold, const od_world *world, const od_pair *pair);

/* The least separation now, and the least that the present velocities leave after `time`. */
static inline double od_manifold_gap_after(const od_contact_manifold *manifold, double time) {
    double least = INFINITY;
    for (int i = 0; i < manifold->count; i++) {
        const od_contact_manifold_point *point = &manifold->points[i];
        least = od_min(least, point->separation - od_max(point->approach_speed, 0) * time);
    }
    return least;
}

static inline double od_manifold_gap(const od_contact_manifold *manifold) {
    return od_manifold_gap_after(manifold, 0);
}

/* The normal force at the end of the latest solve. */
static inline double od_manifold_load(const od_contact_manifold *manifold) {
    double load = 0;
    for (int i = 0; i < manifold->count; i++) {
        load += manifold->points[i].last_normal_force;
    }
    return load;
}

/* The speed at which overlap is undone at most: 1 m/s, or 20 inradii a second for a small shape. */
static inline float od_fastest_push(const od_contact_manifold *manifold) {
    const float inradii_a_second = 20;
    return inradii_a_second * manifold->inradius < 1 ? inradii_a_second * manifold->inradius : 1;
}

void od_manifold_unload(od_contact_manifold *manifold);

/* Brings the separations on by the two bodies' displacements. */
void od_manifold_follow(od_contact_manifold *manifold, const od_twist *a, const od_twist *b);

/* The velocity of b's surface past a's at which they stick, `time` into the tick. Bodies move
 * straight while their contact turns and travels, so they must aim along the chord. Otherwise what
 * rides on a turntable would creep outwards, and what rolls on its rim would lose energy. */
OD_HOT od_vec3 od_manifold_sticking_velocity(const od_contact_manifold *manifold, const od_twist *a,
                                             const od_twist *b, double time) {
    /* Of the two spins the slower is the one that they share: the other body may be rolling. */
    bool a_is_slower = od_length_squared(a->angular) < od_length_squared(b->angular);
    od_vec3 spin = (a_is_slower ? a : b)->angular;
    od_vec3 bend = {0};
    if (od_length_squared(spin) > 0) {
        bend = od_cross(spin, od_sub(b->linear, a->linear));
        bend = od_add_scaled(bend, od_cross(spin, bend), 5 * time / 3); /* the series' next term */
    }
    bend = od_sub(bend, od_unpack(manifold->slip_bend));
    od_vec3 velocity = od_add_scaled(od_unpack(manifold->surface_velocity), bend, time);
    return od_reject(velocity, manifold->normal);
}

/* In the world. */
od_vec3 od_point_position(const od_world *world, const od_pair *pair,
                          const od_contact_manifold_point *point);

#endif
