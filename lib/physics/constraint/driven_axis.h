/* What drive.c shares with motor.c and limit.c. */
#ifndef OD_PHYSICS_CONSTRAINT_DRIVEN_AXIS_H
#define OD_PHYSICS_CONSTRAINT_DRIVEN_AXIS_H

#include "physics/constraint/spring.h"

/* A joint that moves slower than this is holding still. */
#define OD_HOLDING_SPEED 1e-4

/* One axis of a joint while its drives are made. */
typedef struct od_driven_axis {
    od_tick *tick;
    od_tick_joint *entry;
    od_joint_data *joint;
    od_dof *dof;
    int index;
    od_row row; /* along the axis, without bounds */
    double speed;
    double step;
} od_driven_axis;

/* Appends a drive, which starts from its effort in the latest tick. */
void od_add_drive(const od_driven_axis *axis, od_drive_kind kind, od_row row);

od_spring od_axis_spring(const od_driven_axis *axis, double stiffness, double damping);

/* Keeps what the motor drives awake. Returns the speed that it may give the joint at once. */
double od_add_motor(const od_driven_axis *axis);

/* Adds those that the joint may reach in this tick. `motor_speed` is from od_add_motor. */
void od_add_limits(const od_driven_axis *axis, double motor_speed);

#endif
