/* The gyroscopic effect, for a rigid whose moments of inertia differ. */
#ifndef OD_PHYSICS_MOTION_SPIN_H
#define OD_PHYSICS_MOTION_SPIN_H

#include "physics/state/tick.h"

/* The spin that the solvers start from. `axes` is the rigid's rotation. */
od_vec3 od_gyroscopic_spin(const od_world *world, const od_rigid *rigid, const od_mat3 *axes);

/* The turn and final spin of a body that nothing constrains, whose change is its load's. */
void od_coast_spin(const od_rigid *rigid, od_solver_body *body, double step);

/* Once the rigid has its new pose and velocity. */
void od_finish_spin(od_rigid *rigid, const od_solver_body *body, double step);

#endif
