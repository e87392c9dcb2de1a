/* A motor's law, for each mode. */
#include "base/scalar.h"
#include "physics/constraint/driven_axis.h"

/* An effort that fades at the motor's top speed, and never brakes. */
OD_HOT od_row_law effort_law(const od_driven_axis *axis, double effort) {
    const od_motor_def *motor = &axis->dof->motor;
    od_row_law law = od_unbounded_law(0, 0);
    law.min_force = law.max_force = od_clamp(effort, -motor->max_effort, motor->max_effort);
    if (motor->max_speed < INFINITY) {
        law.velocity = copysign(motor->max_speed, effort);
        law.min_force = od_min(law.min_force, 0);
        law.max_force = od_max(law.max_force, 0);
    }
    return law;
}

/* Holds a speed, within the effort. */
OD_HOT od_row_law speed_law(const od_driven_axis *axis, double speed) {
    const od_dof *dof = axis->dof;
    od_row_law law = od_unbounded_law(0, 0);
    law.velocity = od_clamp(speed, -dof->motor.max_speed, dof->motor.max_speed);
    law.min_force = -dof->motor.max_effort;
    law.max_force = dof->motor.max_effort;
    if (dof->motor.max_effort == INFINITY) {
        /* Nothing could settle an irresistible motor against an immovable limit. */
        double to_low = od_min(dof->settings.low - axis->position, 0) / axis->step;
        double to_high = od_max(dof->settings.high - axis->position, 0) / axis->step;
        law.velocity = od_clamp(law.velocity, to_low, to_high);
    }
    return law;
}

/* A spring towards the target, and a damper towards `speed`. */
OD_HOT od_row_law gain_law(const od_driven_axis *axis, double kp, double kd, double speed) {
    const od_motor_def *motor = &axis->dof->motor;
    double stretch = axis->position - motor->target;
    double bias = kd * speed + motor->feed_forward;
    if (kp + kd == 0) {
        return effort_law(axis, bias);
    }
    od_linear_law spring = od_newmark_law(axis, kp, kd, stretch);
    spring.effort += bias;
    od_row_law law = od_row_law_of(spring);
    law.min_force = -motor->max_effort;
    law.max_force = motor->max_effort;
    return law;
}

OD_HOT od_row_law motor_law(const od_driven_axis *axis) {
    const od_motor_def *motor = &axis->dof->motor;
    bool has_gains = !isnan(motor->kd);
    if (motor->mode == OD_MOTOR_EFFORT) {
        return effort_law(axis, motor->target + motor->feed_forward);
    }
    if (motor->mode == OD_MOTOR_VELOCITY) {
        return has_gains ? gain_law(axis, 0, motor->kd, motor->target)
                         : speed_law(axis, motor->target);
    }
    return has_gains ? gain_law(axis, motor->kp, motor->kd, motor->target_velocity)
                     : speed_law(axis, od_servo_speed(axis));
}

/* A position motor that holds still lets its island sleep. */
static bool motor_drives(const od_driven_axis *axis, const od_row_law *law) {
    const od_motor_def *motor = &axis->dof->motor;
    if (motor->mode != OD_MOTOR_POSITION) {
        return motor->target != 0 || motor->feed_forward != 0;
    }
    return fabs(isnan(motor->kd) ? law->velocity : axis->speed) > OD_HOLDING_SPEED;
}

/* A second row, which brakes a motor whose gains ask for more than its top speed. Together the two
 * stay within the effort. */
static void add_governor(const od_driven_axis *axis, const od_row_law *spring) {
    const od_motor_def *motor = &axis->dof->motor;
    double excess = fabs(spring->velocity) - motor->max_speed;
    if (spring->compliance == 0 || excess <= 0) {
        return;
    }
    double strength = od_min(excess / spring->compliance, motor->max_effort) + motor->max_effort;
    od_row_law law = od_unbounded_law(0, 0);
    law.velocity = copysign(motor->max_speed, spring->velocity);
    law.min_force = spring->velocity > 0 ? -strength : 0;
    law.max_force = spring->velocity > 0 ? 0 : strength;
    od_add_drive(axis, OD_DRIVE_GOVERNOR, law, 0);
}

double od_add_motor(const od_driven_axis *axis) {
    od_row_law law = motor_law(axis);
    if (motor_drives(axis, &law)) {
        const od_tick *tick = axis->substep->tick;
        int side = tick->bodies.items[axis->entry->bodies[1]].inverse_mass > 0 ? 1 : 0;
        tick->world->rigids.items[axis->joint->rigids[side]].rest_time = 0;
    }
    if (law.min_force != 0 || law.max_force != 0) {
        od_add_drive(axis, OD_DRIVE_MOTOR, law, 0);
        add_governor(axis, &law);
    }

    return fabs(law.velocity) * axis->step / (axis->step + law.compliance * axis->inertia);
}
