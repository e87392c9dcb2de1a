/* Motors, springs, friction and stops, as rows that either solver takes. */
#ifndef OD_PHYSICS_JOINT_DRIVE_H
#define OD_PHYSICS_JOINT_DRIVE_H

#include "physics/tick.h"

/* Appends the joint's drives to the tick's, and keeps what a motor drives awake. */
void od_add_drives(od_tick *tick, od_tick_joint *joint);

#endif
