/* From patches to the contacts that the solvers get. */
#ifndef OD_PHYSICS_CONTACT_CONTACT_LIST_H
#define OD_PHYSICS_CONTACT_CONTACT_LIST_H

#include "physics/tick.h"

/* The patches must be up to date, and the movers made. */
void od_list_contacts(od_tick *tick);

#endif
