/* The terms of  M(q) v' + c(q, v) = f,  one link at a time, as in the recursive Newton-Euler
 * algorithm (Featherstone, Rigid Body Dynamics Algorithms, chapter 5). The links are placed. */
#ifndef OD_PHYSICS_ARTICULATION_DYNAMICS_H
#define OD_PHYSICS_ARTICULATION_DYNAMICS_H

#include "base/inline.h"
#include "physics/state/link.h"

/* The link's spatial inertia times a motion: its momentum, for a twist. */
static inline od_twist od_link_momentum(const od_link *link, const od_twist *motion) {
    return (od_twist){od_scale(motion->linear, link->mass),
                      od_mat3_apply(&link->inertia, motion->angular)};
}

/* Adds that momentum to a sum about the root's centre. */
static inline void od_add_momentum(od_twist *sum, const od_link *link, const od_twist *motion) {
    od_twist own = od_link_momentum(link, motion);
    *sum = od_twist_add(*sum, od_shift_wrench(&own, link->from_root));
}

/* How a link moves while no joint's rate changes. The acceleration is the classical one, of its
 * centre of mass: the term J'v. */
typedef struct od_link_drift {
    od_vec3 spin;
    od_twist acceleration;
} od_link_drift;

/* Of the point of the same body at `arm`. */
static inline od_link_drift od_drift_at(const od_link_drift *drift, od_vec3 arm) {
    od_link_drift there = {drift->spin, od_shift_motion(&drift->acceleration, arm)};
    od_vec3 centripetal = od_cross(drift->spin, od_cross(drift->spin, arm));
    there.acceleration.linear = od_add(there.acceleration.linear, centripetal);
    return there;
}

/* Adds a motion along axes that are carried by the drift so far, with its Coriolis term. */
static inline void od_add_relative_motion(od_link_drift *drift, const od_twist *relative) {
    od_vec3 spin = od_add(drift->spin, relative->angular);
    od_twist added = {od_cross(od_add(drift->spin, spin), relative->linear),
                      od_cross(drift->spin, relative->angular)};
    *drift = (od_link_drift){spin, od_twist_add(drift->acceleration, added)};
}

OD_HOT od_link_drift od_drift_of(const od_link *link, const od_link_drift *parent,
                                 const double *v) {
    od_link_drift drift = od_drift_at(parent, link->offset);
    od_twist relative = od_twist_scale(link->subspace[link->order[0]], v[link->order[0]]);
    for (int i = 1; i < link->dof_count; i++) {
        if (!link->is_ball) {
            od_add_relative_motion(&drift, &relative);
            relative = (od_twist){0};
        }
        od_twist_accumulate(&relative, &link->subspace[link->order[i]], v[link->order[i]]);
    }
    if (link->dof_count > 0) {
        od_add_relative_motion(&drift, &relative);
    }
    return drift;
}

/* The wrench that the drift takes: the link's share of the velocity-product forces c(q, v). */
static inline od_twist od_drift_wrench(const od_link *link, const od_link_drift *drift) {
    od_twist wrench = od_link_momentum(link, &drift->acceleration);
    od_vec3 momentum = od_mat3_apply(&link->inertia, drift->spin);
    wrench.angular = od_add(wrench.angular, od_cross(drift->spin, momentum));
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

/* A wrench or momentum about the root's centre, taken about the centre of mass. */
static inline od_twist od_about_centroid(const od_centroid *centroid, const od_twist *wrench) {
    return od_shift_wrench(wrench, od_negate(centroid->center));
}

/* A twist about the centre of mass, taken about the root's centre. */
static inline od_twist od_about_root(const od_centroid *centroid, od_twist motion) {
    return od_shift_motion(&motion, od_negate(centroid->center));
}

/* The twist, about the centre of mass, that has this momentum when all joints are locked. */
static inline od_twist od_centroid_response(const od_centroid *centroid, const od_twist *momentum) {
    return (od_twist){od_scale(momentum->linear, 1 / centroid->mass),
                      od_mat3_apply(&centroid->inverse_inertia, momentum->angular)};
}

#endif
