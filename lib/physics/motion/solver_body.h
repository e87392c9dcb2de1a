/* Solver bodies: from rigids to the solvers' view of them. */
#ifndef OD_PHYSICS_MOTION_SOLVER_BODY_H
#define OD_PHYSICS_MOTION_SOLVER_BODY_H

#include "physics/state/tick.h"

/* One for each awake rigid, with gravity, loads, damping and the gyroscopic effect worked in. */
void od_make_solver_bodies(od_tick *tick);

/* The inertia that the solvers are to use, in the body's axes. */
static inline od_mat3 od_steadied_inertia(const od_rigid *rigid, const od_solver_body *body) {
    od_mat3 inertia = rigid->mass.inertia;
    inertia.x.x += body->added_inertia;
    inertia.y.y += body->added_inertia;
    inertia.z.z += body->added_inertia;
    return inertia;
}

#endif
