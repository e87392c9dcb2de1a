/* The surface of a contact manifold: what its pair's materials and bodies make of it. */
#ifndef OD_PHYSICS_CONTACT_SURFACE_H
#define OD_PHYSICS_CONTACT_SURFACE_H

#include "physics/state/world.h"

/* From the pair's materials. */
void od_manifold_set_surface(od_contact_manifold *manifold, const od_world *world,
                             const od_pair *pair);

#endif
