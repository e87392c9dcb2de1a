#ifndef OD_PHYSICS_SPACE_BROAD_PHASE_H
#define OD_PHYSICS_SPACE_BROAD_PHASE_H

#include "physics/state/tick.h"

/* Adds a pair for each overlap that a moved geom has newly made. */
void od_find_new_pairs(od_tick *tick);

#endif
