/* How far the soft-step kernel is from the contact law on an island. */
#ifndef OD_PHYSICS_SOLVER_RESIDUAL_H
#define OD_PHYSICS_SOLVER_RESIDUAL_H

#include "physics/state/tick.h"

/* How far its springs sag, in metres for each N/kg: the `rate` below. */
double od_sag_rate(double step);

/* Before the solve: whether the loads that it bears would press the kernel's springs too far in. */
bool od_would_sag(const od_tick *tick, const od_island *island, double rate);

/* After it: whether there is too much overlap, slip inside the friction cone, or error in a speed
 * of approach or rebound. */
bool od_has_residual(const od_tick *tick, const od_island *island, double rate);

#endif
