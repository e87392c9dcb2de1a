#ifndef OD_PHYSICS_MOTION_SLEEP_H
#define OD_PHYSICS_MOTION_SLEEP_H

#include "physics/state/tick.h"

/* In m/s. A body with a faster point is not at rest. */
#define OD_RESTING_SPEED 0.004

/* For a body that has been no faster than that in this tick. Threads may call it at once. */
void od_time_rest(const od_tick *tick, const od_solver_body *body);

/* Puts the islands that have rested long enough to sleep, and stills stopped kinematic rigids. */
void od_fall_asleep(od_tick *tick);

#endif
