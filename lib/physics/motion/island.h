#ifndef OD_PHYSICS_MOTION_ISLAND_H
#define OD_PHYSICS_MOTION_ISLAND_H

#include "physics/tick.h"

/* Groups the movers that constraints tie together, and lists each group's constraints. */
void od_find_islands(od_tick *tick);

#endif
