/* Movers: from rigids to the solvers' view of them. */
#ifndef OD_PHYSICS_MOTION_MOVER_H
#define OD_PHYSICS_MOTION_MOVER_H

#include "physics/tick.h"

/* One for each awake rigid, with gravity, loads, damping and the gyroscopic effect worked in. */
void od_make_movers(od_tick *tick);

/* The inertia that the solvers are to use, in the body's axes. */
static inline od_mat3 od_steadied_inertia(const od_rigid *rigid, const od_mover *mover) {
    od_mat3 inertia = rigid->mass.inertia;
    inertia.x.x += mover->added_inertia;
    inertia.y.y += mover->added_inertia;
    inertia.z.z += mover->added_inertia;
    return inertia;
}

#endif
