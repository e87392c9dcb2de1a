/* Which parts may meet. */
#ifndef OD_PHYSICS_SPACE_FILTER_H
#define OD_PHYSICS_SPACE_FILTER_H

#include "physics/state/world.h"

/* By motion, masks, groups, joints and exclusions. */
bool od_space_allows(const od_world *world, int part_a, int part_b);

/* False when memory runs out. */
bool od_space_exclude(od_world *world, int part_a, int part_b);

#endif
