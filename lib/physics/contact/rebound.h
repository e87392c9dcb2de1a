/* Bounces. A solver first stops the bodies where they meet, and then gives them the velocities to
 * leave with. This is what both solvers share, before and after. */
#ifndef OD_PHYSICS_CONTACT_REBOUND_H
#define OD_PHYSICS_CONTACT_REBOUND_H

#include "physics/tick.h"

/* Once the contacts are listed: settles the speeds of rebound, and takes out contacts that a blow
 * has yet to reach. */
void od_plan_rebounds(od_tick *tick);

/* Between a solver's two parts. */
void od_note_stop(od_tick *tick, const od_island *island);

/* With friction, a rebound at the speed that restitution asks for can leave with more energy than
 * came in. This takes back as much of it as it must. */
void od_limit_rebounds(od_tick *tick);

#endif
