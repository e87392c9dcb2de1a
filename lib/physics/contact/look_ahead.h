#ifndef OD_PHYSICS_CONTACT_LOOK_AHEAD_H
#define OD_PHYSICS_CONTACT_LOOK_AHEAD_H

#include "physics/world.h"

/* A patch across a gap acts as an endless wall, which would stop a body that passes a corner or
 * slides over a seam. So each patch that is about to close is found anew where the shapes really
 * meet, or dropped if they miss or only graze. The patches must have been assessed. Returns their
 * new count. */
int od_look_ahead(const od_world *world, const od_pair *pair, od_patch patches[OD_MAX_MANIFOLDS],
                  int count);

#endif
