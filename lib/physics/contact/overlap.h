#ifndef OD_PHYSICS_CONTACT_OVERLAP_H
#define OD_PHYSICS_CONTACT_OVERLAP_H

#include "physics/state/tick.h"

/* Less than this is rounding, between shapes that were put exactly side by side. */
#define OD_LEAST_OVERLAP 1e-7

/* Gives a pair that takes no force its manifolds at the end of the tick. If the shapes crossed
 * within the tick, the manifolds are from that moment. */
void od_sense_overlap(od_tick *tick, od_pair *pair);

#endif
