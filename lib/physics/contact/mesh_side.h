/* A mesh can be thinner than an overlap is deep, and then the shapes alone do not tell on which
 * side of it a body belongs. Their history does, or for a body that was just put there, the rest of
 * it. */
#ifndef OD_PHYSICS_CONTACT_MESH_SIDE_H
#define OD_PHYSICS_CONTACT_MESH_SIDE_H

#include "physics/state/world.h"

/* As od_collide for a pair's geoms, of which at least one is a mesh. */
int od_collide_from_own_side(const od_world *world, const od_pair *pair, double margin,
                             od_manifold manifolds[OD_MAX_MANIFOLDS]);

#endif
