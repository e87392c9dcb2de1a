#ifndef OD_PHYSICS_CONTACT_LOOK_AHEAD_H
#define OD_PHYSICS_CONTACT_LOOK_AHEAD_H

#include "physics/world.h"

/* A patch across a gap acts as an endless wall, which would stop a body that passes a corner or
 * slides over a seam. This finds each patch that is about to close again where the shapes really
 * meet, or drops it if they do not, or only graze. The patches are assessed; returns their new
 * count. */
int od_look_ahead(const od_world *world, const od_pair *pair, od_patch patches[OD_MAX_MANIFOLDS],
                  int count);

#endif
