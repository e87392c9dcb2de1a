/* From manifolds to the contacts that the solvers get. */
#ifndef OD_PHYSICS_CONTACT_CONTACT_LIST_H
#define OD_PHYSICS_CONTACT_CONTACT_LIST_H

#include "physics/state/tick.h"

/* The manifolds must be up to date, and the bodies made. */
void od_list_contacts(od_tick *tick);

/* Appends those of a pair that had none then. */
void od_list_late_pair(od_tick *tick, const od_pair *pair);

#endif
