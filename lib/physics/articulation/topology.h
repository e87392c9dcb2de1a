/* From joints to articulations. Each mechanism gets a spanning tree, and its other joints close
 * loops. */
#ifndef OD_PHYSICS_ARTICULATION_TOPOLOGY_H
#define OD_PHYSICS_ARTICULATION_TOPOLOGY_H

#include "physics/state/world.h"

/* Drops the articulations whose joints have changed, and makes new ones, marked as edited, for the
 * jointed bodies that have none. `rigids` is scratch space. False when memory runs out. */
bool od_rebuild_articulations(od_world *world, od_int_array *rigids);

/* Copies a link's mass and its joint's geometry from the world. */
void od_load_link(const od_world *world, od_link *link, const od_link *parent);

#endif
