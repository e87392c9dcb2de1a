#include "physics/joint/drive.h"

#include "base/scalar.h"
#include "physics/joint/link.h"
#include "physics/joint/servo.h"
#include "physics/spring.h"

/* A stop goes to the solver once a blow of this speed could reach it within the tick. */
static const double SUDDEN_SPIN = 50;
static const double SUDDEN_SPEED = 5;

/* A joint that is past its stop comes back by this share a tick, and gently. */
static const double STOP_RECOVERY = 0.2;
static const double STOP_RECOVERY_SPEED = 0.5;
static const double FAR_PAST_STOP = 0.005;

/* A position motor that moves slower than this holds, and lets its island sleep. */
static const double HOLDING_SPEED = 1e-4;

/* One axis of a joint while its drives are made. */
typedef struct driven_axis {
    od_tick *tick;
    od_tick_joint *joint;
    od_link *link;
    od_freedom *freedom;
    int index;
    od_row row;
    double speed;
    double step;
} driven_axis;

static void add_drive(const driven_axis *axis, od_drive_kind kind, od_row row) {
    row.force = od_clamp(axis->link->efforts[axis->index][kind], row.min_force, row.max_force);
    od_joint_drive drive = {row, axis->index, kind};
    if (od_world_check_memory(axis->tick->world, od_array_push(&axis->tick->drives, drive))) {
        axis->joint->drive_count++;
    }
}

/* A body that is hinged to something fixed can only turn about the anchor. */
static od_spring spring_on(const driven_axis *axis, double stiffness, double damping) {
    const od_mover *movers = axis->tick->movers.items;
    const int *sides = axis->row.movers;
    od_spring spring = {stiffness, damping, od_row_mobility(&axis->row, movers)};
    if (axis->link->type == OD_HINGE &&
        movers[sides[0]].inverse_mass * movers[sides[1]].inverse_mass == 0) {
        int side = movers[sides[0]].inverse_mass > 0 ? 0 : 1;
        od_vec3 lever = od_cross(axis->row.direction, axis->joint->frame.arms[side]);
        spring.mobility =
            1 / (1 / spring.mobility + od_length_squared(lever) / movers[sides[side]].inverse_mass);
    }
    return spring;
}

/* An effort that fades at the motor's top speed, and never brakes. */
static od_row effort_row(const driven_axis *axis, double effort) {
    const od_motor_def *motor = &axis->freedom->motor;
    od_row row = axis->row;
    row.min_force = row.max_force = od_clamp(effort, -motor->max_effort, motor->max_effort);
    if (motor->max_speed < INFINITY) {
        row.velocity = copysign(motor->max_speed, effort);
        row.min_force = od_min(row.min_force, 0);
        row.max_force = od_max(row.max_force, 0);
    }
    return row;
}

static od_row speed_row(const driven_axis *axis, double speed) {
    const od_freedom *freedom = axis->freedom;
    od_row row = axis->row;
    row.velocity = od_clamp(speed, -freedom->motor.max_speed, freedom->motor.max_speed);
    row.min_force = -freedom->motor.max_effort;
    row.max_force = freedom->motor.max_effort;
    if (freedom->motor.max_effort == INFINITY) {
        /* Nothing could settle an irresistible motor against an immovable stop. */
        double to_low = od_min(freedom->settings.low - freedom->position, 0) / axis->step;
        double to_high = od_max(freedom->settings.high - freedom->position, 0) / axis->step;
        row.velocity = od_clamp(row.velocity, to_low, to_high);
    }
    return row;
}

static od_row gain_row(const driven_axis *axis, double kp, double kd, double speed) {
    const od_motor_def *motor = &axis->freedom->motor;
    double stretch = axis->freedom->position - motor->target;
    double bias = kd * speed + motor->feed_forward;
    if (kp + kd == 0) {
        return effort_row(axis, bias);
    }
    od_row row = axis->row;
    od_row_set_spring(&row, spring_on(axis, kp, kd), stretch, axis->step);
    row.velocity += bias * row.compliance;
    row.min_force = -motor->max_effort;
    row.max_force = motor->max_effort;
    return row;
}

static od_row motor_row(const driven_axis *axis) {
    const od_motor_def *motor = &axis->freedom->motor;
    bool has_gains = !isnan(motor->kd);
    if (motor->mode == OD_MOTOR_EFFORT) {
        return effort_row(axis, motor->target + motor->feed_forward);
    }
    if (motor->mode == OD_MOTOR_VELOCITY) {
        return has_gains ? gain_row(axis, 0, motor->kd, motor->target)
                         : speed_row(axis, motor->target);
    }
    return has_gains ? gain_row(axis, motor->kp, motor->kd, 0)
                     : speed_row(axis, od_servo_speed(axis->tick, axis->link, axis->index));
}

static bool motor_drives(const driven_axis *axis, const od_row *row) {
    const od_motor_def *motor = &axis->freedom->motor;
    if (motor->mode != OD_MOTOR_POSITION) {
        return motor->target != 0 || motor->feed_forward != 0;
    }
    return fabs(isnan(motor->kd) ? row->velocity : axis->speed) > HOLDING_SPEED;
}

/* For a spring that asks for more than the top speed. Together the two stay within the effort. */
static void add_governor(const driven_axis *axis, const od_row *spring) {
    const od_motor_def *motor = &axis->freedom->motor;
    double excess = fabs(spring->velocity) - motor->max_speed;
    if (spring->compliance == 0 || excess <= 0) {
        return;
    }
    double strength = od_min(excess / spring->compliance, motor->max_effort) + motor->max_effort;
    od_row row = axis->row;
    row.velocity = copysign(motor->max_speed, spring->velocity);
    row.min_force = spring->velocity > 0 ? -strength : 0;
    row.max_force = spring->velocity > 0 ? 0 : strength;
    add_drive(axis, OD_DRIVE_GOVERNOR, row);
}

/* Returns the speed that the motor may give the joint at once. */
static double add_motor(const driven_axis *axis) {
    od_row row = motor_row(axis);
    axis->freedom->previous_target = axis->freedom->motor.target;
    if (motor_drives(axis, &row)) {
        for (int side = 0; side < 2; side++) {
            if (axis->link->rigids[side] != OD_NONE) {
                axis->tick->world->rigids.items[axis->link->rigids[side]].rest_time = 0;
            }
        }
    }
    if (row.min_force != 0 || row.max_force != 0) {
        add_drive(axis, OD_DRIVE_MOTOR, row);
        add_governor(axis, &row);
    }
    if (row.compliance == 0) {
        return fabs(row.velocity);
    }
    double push = od_row_mobility(&row, axis->tick->movers.items) * axis->step;
    return fabs(row.velocity) * push / (push + row.compliance);
}

/* `slip` is the speed at which the joint already turns across this axis. */
static void add_resistance(const driven_axis *axis, double slip) {
    const od_coordinate *settings = &axis->freedom->settings;
    if (settings->stiffness > 0 || settings->damping > 0) {
        od_row row = axis->row;
        od_row_set_spring(&row, spring_on(axis, settings->stiffness, settings->damping),
                          axis->freedom->position - settings->rest, axis->step);
        add_drive(axis, OD_DRIVE_SPRING, row);
    }
    if (settings->friction > 0) {
        od_row row = axis->row;
        row.compliance = slip / settings->friction;
        row.min_force = -settings->friction;
        row.max_force = settings->friction;
        add_drive(axis, OD_DRIVE_FRICTION, row);
    }
}

/* The speed towards a stop that just reaches it, or that leaves it if the joint is past it. */
static double speed_to_stop(double gap, double step) {
    return gap >= 0 ? gap / step : od_max(STOP_RECOVERY * gap / step, -STOP_RECOVERY_SPEED);
}

/* Whether the joint moves only because a stop has been pushing it back within its limits. Then the
 * stop also slows it again, or it would fly on. `gap` is to the nearer stop. */
static bool is_recovering(const driven_axis *axis, double gap, double speed_away) {
    double *lent = &axis->freedom->recovery_speed;
    double next = -speed_to_stop(gap, axis->step);
    bool coasts = *lent > HOLDING_SPEED && fabs(speed_away - *lent) < 0.01 * *lent;
    bool slows = coasts && next < *lent && next > 0;
    *lent = coasts || gap < -FAR_PAST_STOP ? next : 0;
    return slows;
}

static void add_stops(const driven_axis *axis, double motor_speed) {
    const od_freedom *freedom = axis->freedom;
    double sudden = axis->row.angular ? SUDDEN_SPIN : SUDDEN_SPEED;
    double reach = (2 * fabs(axis->speed) + motor_speed + sudden) * axis->step;
    double low_gap = freedom->position - freedom->settings.low;
    double high_gap = freedom->settings.high - freedom->position;
    bool is_swing = axis->link->type == OD_BALL && axis->index == 0;
    od_row row = axis->row;
    if (freedom->settings.low == freedom->settings.high) {
        row.velocity = copysign(speed_to_stop(-fabs(low_gap), axis->step), -low_gap);
        add_drive(axis, OD_DRIVE_LOW_STOP, row);
        return;
    }
    bool is_low = low_gap < high_gap && !is_swing;
    bool slows =
        is_recovering(axis, is_low ? low_gap : high_gap, is_low ? axis->speed : -axis->speed);
    if (low_gap < reach && !is_swing) {
        row.velocity = -speed_to_stop(low_gap, axis->step);
        row.min_force = slows && is_low ? -INFINITY : 0;
        add_drive(axis, OD_DRIVE_LOW_STOP, row);
    }
    if (high_gap < reach) {
        row.velocity = speed_to_stop(high_gap, axis->step);
        row.min_force = -INFINITY;
        row.max_force = slows && !is_low ? INFINITY : 0;
        add_drive(axis, OD_DRIVE_HIGH_STOP, row);
    }
}

/* Friction is round: it acts against the turn, or along the load while the joint sticks. Across
 * that it only steers the turn. */
static void add_ball_resistance(driven_axis axis) {
    const od_mover *movers = axis.tick->movers.items;
    od_vec3 spin = od_sub(movers[axis.row.movers[1]].velocity.angular,
                          movers[axis.row.movers[0]].velocity.angular);
    od_vec3 aim = od_length(spin) > HOLDING_SPEED ? spin : od_negate(axis.link->reaction.angular);
    od_vec3 directions[3] = {od_length_squared(aim) > 1e-30 ? od_normalize(aim)
                                                            : axis.joint->frame.axes[0]};
    directions[1] = od_perpendicular(directions[0]);
    directions[2] = od_cross(directions[0], directions[1]);
    axis.freedom = &axis.link->freedoms[0];
    for (axis.index = 0; axis.index < 3; axis.index++) {
        axis.row.direction = directions[axis.index];
        add_resistance(&axis, axis.index == 0 ? 0 : od_length(spin));
    }
}

void od_add_drives(od_tick *tick, od_tick_joint *joint) {
    od_link *link = &tick->world->links.items[joint->link];
    driven_axis axis = {tick, joint, link, .step = tick->world->settings.step};
    joint->first_drive = tick->drives.count;
    for (; axis.index < od_link_coordinate_count(link); axis.index++) {
        axis.freedom = &link->freedoms[axis.index];
        axis.row = od_link_coordinate_row(link, &joint->frame, axis.index);
        memcpy(axis.row.movers, joint->movers, sizeof joint->movers);
        axis.speed = od_link_speed(tick->world, link, &axis.row);
        double motor_speed = axis.freedom->motor.mode != OD_MOTOR_OFF ? add_motor(&axis) : 0;
        if (link->type != OD_BALL) {
            add_resistance(&axis, 0);
        }
        add_stops(&axis, motor_speed);
    }
    if (link->type == OD_BALL) {
        add_ball_resistance(axis);
    }
}
