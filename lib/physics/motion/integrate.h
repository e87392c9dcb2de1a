/* From the solvers' results to the rigids' new poses. */
#ifndef OD_PHYSICS_MOTION_INTEGRATE_H
#define OD_PHYSICS_MOTION_INTEGRATE_H

#include "physics/state/tick.h"

/* The result for bodies that nothing constrains. */
void od_coast(od_tick *tick);

/* The first body whose result is not finite or is absurdly large, or 0. */
int od_find_diverged(od_tick *tick);

/* Moves the rigids and their geoms. */
void od_integrate(od_tick *tick);

#endif
