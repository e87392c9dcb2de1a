#ifndef OD_PHYSICS_CONSTRAINT_SERVO_H
#define OD_PHYSICS_CONSTRAINT_SERVO_H

#include "physics/state/tick.h"

/* The speed that an ideal servo asks for: it follows a moving target without lag, and comes up to
 * a distant one no faster than its effort can brake. */
double od_servo_speed(od_tick *tick, const od_joint_data *joint, int coordinate);

#endif
