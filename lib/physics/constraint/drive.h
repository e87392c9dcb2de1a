/* Motors, springs, friction and limits, as rows that either solver takes. */
#ifndef OD_PHYSICS_CONSTRAINT_DRIVE_H
#define OD_PHYSICS_CONSTRAINT_DRIVE_H

#include "physics/state/tick.h"

/* Appends the joint's drives to the tick's, and keeps what a motor drives awake. */
void od_add_drives(od_tick *tick, od_tick_joint *entry);

#endif
