/* Keeping pairs in order. In a large scene a pass over them would mostly wait for memory. */
#ifndef OD_PHYSICS_SPACE_PAIR_ORDER_H
#define OD_PHYSICS_SPACE_PAIR_ORDER_H

#include "physics/state/tick.h"

/* Sorts the active list by geoms. Then neighbours in the list share rigids, and what happens in
 * one island never reorders another's contacts. Once enough has changed, the pairs and manifolds
 * themselves are moved into that order, which changes their indices and no result. */
void od_order_pairs(od_tick *tick);

#endif
