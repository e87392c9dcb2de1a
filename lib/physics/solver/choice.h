/* Which solver gets each island, and which of the tuned solver's bodies need extra sweeps. */
#ifndef OD_PHYSICS_SOLVER_CHOICE_H
#define OD_PHYSICS_SOLVER_CHOICE_H

#include "physics/state/tick.h"

/* The choice depends on the island alone. */
void od_choose_solvers(od_tick *tick);

#endif
