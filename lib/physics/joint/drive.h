/* Motors, springs, friction and stops, as rows that either solver takes. */
#ifndef OD_PHYSICS_JOINT_DRIVE_H
#define OD_PHYSICS_JOINT_DRIVE_H

#include "physics/tick.h"

/* Appends the joint's drives to the tick's, and keeps what a motor drives awake. */
void od_add_drives(od_tick *tick, od_tick_joint *joint);

/* Makes a row an implicit spring and damper, stable at any stiffness. One must be above 0. */
static inline void od_row_set_spring(od_row *row, double stiffness, double damping, double stretch,
                                     double step) {
    row->compliance = 1 / (step * stiffness + damping);
    row->velocity = -stiffness * stretch * row->compliance;
}

#endif
