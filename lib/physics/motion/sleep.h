#ifndef OD_PHYSICS_MOTION_SLEEP_H
#define OD_PHYSICS_MOTION_SLEEP_H

#include "physics/state/tick.h"

/* Puts the islands that have rested long enough to sleep, and stills stopped kinematic rigids. */
void od_fall_asleep(od_tick *tick);

#endif
