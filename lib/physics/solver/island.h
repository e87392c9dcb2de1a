#ifndef OD_PHYSICS_SOLVER_ISLAND_H
#define OD_PHYSICS_SOLVER_ISLAND_H

#include "physics/state/tick.h"

/* Groups the bodies that constraints tie together, and lists each group's constraints. */
void od_find_islands(od_tick *tick);

#endif
