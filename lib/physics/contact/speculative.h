#ifndef OD_PHYSICS_CONTACT_SPECULATIVE_H
#define OD_PHYSICS_CONTACT_SPECULATIVE_H

#include "physics/state/world.h"

/* A manifold across a gap acts as an endless wall, which would stop a body that passes a corner or
 * slides over an internal edge. So each manifold that is about to close is found anew where the
 * shapes really meet, or dropped if they miss or only graze. The manifolds must have been assessed.
 * Returns their new count. */
int od_refine_speculative(const od_world *world, const od_pair *pair,
                          od_contact_manifold manifolds[OD_MAX_MANIFOLDS], int count);

#endif
