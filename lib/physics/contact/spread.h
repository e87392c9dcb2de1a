/* A manifold's spread: the mean radius of its contact patch, over that of its points. */
#ifndef OD_PHYSICS_CONTACT_SPREAD_H
#define OD_PHYSICS_CONTACT_SPREAD_H

#include "physics/state/world.h"

/* For a manifold made of a collision with two or more points. `poses` are the shapes' when that was
 * found, or NULL for the present ones. The pair must still have its old manifolds. */
void od_manifold_set_spread(od_contact_manifold *manifold, const od_manifold *collision,
                            const od_pose *poses, const od_world *world, const od_pair *pair);

#endif
