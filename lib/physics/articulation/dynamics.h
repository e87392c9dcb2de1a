/* The terms of  M(q) v' + c(q, v) = f,  one link at a time, as in the recursive Newton-Euler
 * algorithm (Featherstone, Rigid Body Dynamics Algorithms, chapter 5). The links are placed. */
#ifndef OD_PHYSICS_ARTICULATION_DYNAMICS_H
#define OD_PHYSICS_ARTICULATION_DYNAMICS_H

#include "physics/state/link.h"

/* The link's spatial inertia times a motion: its momentum, for a twist. */
static inline od_twist od_link_momentum(const od_link *link, const od_twist *motion) {
    return (od_twist){od_scale(motion->linear, link->mass),
                      od_mat3_apply(&link->inertia, motion->angular)};
}

/* A link's twist, with the spatial acceleration that it has while no joint's rate changes. */
typedef struct od_link_drift {
    od_twist twist, acceleration;
} od_link_drift;

/* Of a root whose centre keeps its velocity, and which keeps its spin. */
static inline od_link_drift od_root_drift(od_twist twist) {
    return (od_link_drift){twist, {.linear = od_cross(twist.linear, twist.angular)}};
}

static inline od_link_drift od_drift_of(const od_link *link, const od_link_drift *parent,
                                        const double *v) {
    od_link_drift drift = {od_shift_motion(&parent->twist, link->offset),
                           od_shift_motion(&parent->acceleration, link->offset)};
    od_twist carrier = drift.twist; /* of the frame that the next axis is fixed in */
    for (int i = 0; i < link->dof_count; i++) {
        od_twist relative = od_twist_scale(link->subspace[link->order[i]], v[link->order[i]]);
        drift.acceleration = od_twist_add(drift.acceleration, od_cross_motion(&carrier, &relative));
        drift.twist = od_twist_add(drift.twist, relative);
        carrier = link->is_ball ? carrier : drift.twist;
    }
    return drift;
}

/* The classical acceleration of the centre of mass, and the angular one: the term J'v. */
static inline od_twist od_drift_acceleration(const od_link_drift *drift) {
    return (od_twist){
        od_add(drift->acceleration.linear, od_cross(drift->twist.angular, drift->twist.linear)),
        drift->acceleration.angular};
}

/* The wrench that the drift takes: the link's share of the velocity-product forces c(q, v). */
static inline od_twist od_drift_wrench(const od_link *link, const od_link_drift *drift) {
    od_twist acceleration = od_drift_acceleration(drift);
    od_twist wrench = od_link_momentum(link, &acceleration);
    od_vec3 spin = drift->twist.angular;
    wrench.angular = od_add(wrench.angular, od_cross(spin, od_mat3_apply(&link->inertia, spin)));
    return wrench;
}

/* A mass with its first and second moments about some point. */
typedef struct od_composite {
    double mass;
    od_vec3 moment;
    od_mat3 inertia;
} od_composite;

/* Writes each link's composite inertia, of itself and all beyond it, about its own centre. */
void od_find_composites(const od_link *links, int count, od_composite *composites);

/* What a composite weighs along a twist about its point: S' I S. */
double od_composite_along(const od_composite *composite, const od_twist *motion);

od_centroid od_find_centroid(const od_link *links, int count);

/* The twist, about the centre of mass, that has this momentum when all joints are locked. */
static inline od_twist od_centroid_response(const od_centroid *centroid, const od_twist *momentum) {
    return (od_twist){od_scale(momentum->linear, 1 / centroid->mass),
                      od_mat3_apply(&centroid->inverse_inertia, momentum->angular)};
}

#endif
