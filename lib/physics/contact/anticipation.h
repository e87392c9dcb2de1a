/* Contacts are looked for along the velocities that the tick begins with, but an impact sends its
 * bodies another way. So each that a hard one will jolt is lent the velocity that it would have
 * after it, for as long as it takes to find what it would then meet, and so on down the line. */
#ifndef OD_PHYSICS_CONTACT_ANTICIPATION_H
#define OD_PHYSICS_CONTACT_ANTICIPATION_H

#include "physics/state/tick.h"

/* The manifolds are up to date, and this may add more. */
void od_anticipate_impacts(od_tick *tick);

#endif
