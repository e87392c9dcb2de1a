/* Solver bodies: from rigids to the solvers' view of them. */
#ifndef OD_PHYSICS_MOTION_SOLVER_BODY_H
#define OD_PHYSICS_MOTION_SOLVER_BODY_H

#include "physics/state/tick.h"

/* One for each awake rigid. A free body's has gravity, loads, damping and the gyroscopic effect
 * worked in. */
void od_make_solver_bodies(od_tick *tick);

#endif
