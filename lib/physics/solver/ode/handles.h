/* What a user's hook may ask of the island that ODE is about to solve. */
#ifndef OD_PHYSICS_SOLVER_ODE_HANDLES_H
#define OD_PHYSICS_SOLVER_ODE_HANDLES_H

#include "physics/state/world.h"

#include <odeon/ode.h>

/* NULL unless the rigid or joint is of this world, and in the island. */
struct dxBody *od_ode_rigid_handle(const od_ode_island *island, const od_world *world, int rigid);
struct dxJoint *od_ode_joint_handle(const od_ode_island *island, const od_world *world, int joint);

#endif
