/* What drive.c shares with motor.c, servo.c and limit.c. */
#ifndef OD_PHYSICS_CONSTRAINT_DRIVEN_AXIS_H
#define OD_PHYSICS_CONSTRAINT_DRIVEN_AXIS_H

#include "base/scalar.h"
#include "physics/constraint/substep.h"

/* A joint that moves slower than this is holding still. */
#define OD_HOLDING_SPEED 1e-4

/* A limit goes to the solver once an impact of this speed could reach it within the sub-step. */
static inline double od_sudden_speed(bool angular) {
    return angular ? 50 : 5;
}

/* One axis of a joint while its drives are made. */
typedef struct od_driven_axis {
    od_substep *substep;
    od_tick_joint *entry;
    const od_joint_data *joint;
    const od_dof *dof;
    int index;
    int place;  /* of the link whose dof it is, or OD_NONE */
    od_row row; /* along the axis; only `angular` is set for a dof that Newton solves */
    double position, speed;
    double inertia; /* about the least that it can have */
    double most_inertia;
    double step;
} od_driven_axis;

static inline od_row_law od_unbounded_law(double velocity, double compliance) {
    return (od_row_law){velocity, compliance, -INFINITY, INFINITY};
}

/* Appends a drive, which starts from its effort in the latest sub-step. */
OD_HOT void od_add_drive(const od_driven_axis *axis, od_drive_kind kind, od_row_law law,
                         double push) {
    od_substep *substep = axis->substep;
    if (!od_world_check_memory(substep->tick->world,
                               od_array_reserve(&substep->drives, substep->drives.count + 1))) {
        return;
    }
    od_joint_drive *drive = &substep->drives.items[substep->drives.count++];
    if (axis->place == OD_NONE || substep->island->in_ode) {
        drive->row = axis->row;
    }
    law.force = od_clamp(axis->joint->efforts[axis->index][kind], law.min_force, law.max_force);
    drive->row.law = law;
    drive->row.angular = axis->row.angular;
    drive->push = push;
    drive->joint = (int)(axis->entry - substep->tick->joints.items);
    drive->place = axis->place;
    drive->axis = axis->index;
    drive->kind = kind;
    drive->term_count = 0;
    axis->entry->drive_count++;
}

/* Newmark's method. The spring acts at a weighted mean of the positions before, at and after this
 * sub-step, which is stable at any stiffness and takes no energy, and the damper at the mean of the
 * speeds on either side. What is too stiff for the step would then ring, so both lean towards the
 * end of the step as far as it is. One of stiffness and damping is above 0. */
static inline od_linear_law od_newmark_law(const od_driven_axis *axis, double stiffness,
                                           double damping, double stretch) {
    double h = axis->step;
    double unresolved =
        stiffness * h * h > axis->most_inertia ? 1 - axis->most_inertia / (stiffness * h * h) : 0;
    double lagging_share = axis->inertia / (2 * axis->inertia + damping * h);
    double on_end = stiffness * h * (1 + 3 * unresolved) / 4 + damping * (1 - lagging_share);
    double on_start = damping * lagging_share - stiffness * h * (1 - unresolved) / 4;
    return (od_linear_law){-(stiffness * stretch + on_start * axis->speed), on_end};
}

static inline od_row_law od_row_law_of(od_linear_law law) {
    double compliance = 1 / law.resistance;
    return od_unbounded_law(law.effort * compliance, compliance);
}

/* Keeps what the motor drives awake. Returns the speed that it may give the joint at once. */
double od_add_motor(const od_driven_axis *axis);

/* The speed that an ideal servo asks for in this tick: it follows a moving target without lag, and
 * comes up to a distant one no faster than its effort can brake. */
double od_servo_speed(const od_driven_axis *axis);

/* Adds those that the joint may reach in this sub-step. `motor_speed` is from od_add_motor. */
void od_add_limits(const od_driven_axis *axis, double motor_speed);

#endif
