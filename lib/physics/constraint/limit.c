/* The rows that keep a coordinate within its limits. */
#include "base/scalar.h"
#include "physics/constraint/driven_axis.h"

/* A limit goes to the solver once an impact of this speed could reach it within the tick. */
static const double SUDDEN_SPIN = 50;
static const double SUDDEN_SPEED = 5;

/* A joint that is past its limit comes back by this share a tick, and no faster than this. */
static const double LIMIT_RECOVERY = 0.2;
static const double LIMIT_RECOVERY_SPEED = 0.5;

/* A recovery from farther than this is braked as well. It counts as undisturbed while the joint's
 * speed stays within this share of what the limit asked for. */
static const double FAR_PAST_LIMIT = 0.005;
static const double UNDISTURBED_SHARE = 0.01;

/* The speed towards a limit that just reaches it, or that leaves it if the joint is past it. */
static double speed_to_limit(double gap, double step) {
    return gap >= 0 ? gap / step : od_max(LIMIT_RECOVERY * gap / step, -LIMIT_RECOVERY_SPEED);
}

/* A joint that moves only because a limit is pushing it back must be slowed by that limit too, or
 * it would fly on. Notes this tick's speed of recovery, and returns whether the limit is to brake.
 * `gap` is to the nearer limit. */
static bool follow_recovery(const od_driven_axis *axis, double gap, double speed_away) {
    double *asked = &axis->dof->recovery_speed;
    double next = -speed_to_limit(gap, axis->step);
    bool coasts =
        *asked > OD_HOLDING_SPEED && fabs(speed_away - *asked) < UNDISTURBED_SHARE * *asked;
    bool brakes = coasts && next < *asked && next > 0;
    *asked = coasts || gap < -FAR_PAST_LIMIT ? next : 0;
    return brakes;
}

/* An axis that whirls around its cone leaves it on a tangent. This is how fast the swing grows that
 * way, over the tick. */
static double swing_drift(const od_driven_axis *axis) {
    const od_solver_body *bodies = axis->tick->bodies.items;
    od_vec3 spins[2] = {bodies[axis->row.bodies[0]].velocity.angular,
                        od_add_scaled(bodies[axis->row.bodies[1]].velocity.angular,
                                      axis->row.direction, -axis->speed)};
    od_vec3 turned[2];
    for (int side = 0; side < 2; side++) {
        od_quat turn = od_quat_from_rotation_vector(od_scale(spins[side], axis->step));
        turned[side] = od_rotate(turn, axis->entry->frame.axes[side]);
    }
    double swing = atan2(od_length(od_cross(turned[0], turned[1])), od_dot(turned[0], turned[1]));
    return od_max(swing - axis->dof->position, 0) / axis->step;
}

void od_add_limits(const od_driven_axis *axis, double motor_speed) {
    const od_dof *dof = axis->dof;
    double sudden = axis->row.angular ? SUDDEN_SPIN : SUDDEN_SPEED;
    double reach = (2 * fabs(axis->speed) + motor_speed + sudden) * axis->step;
    double low_gap = dof->position - dof->settings.low;
    double high_gap = dof->settings.high - dof->position;
    bool is_swing =
        axis->joint->type == OD_JOINT_BALL && axis->index == 0; /* it has no low limit */
    od_row row = axis->row;
    if (dof->settings.low == dof->settings.high) {
        row.velocity = copysign(speed_to_limit(-fabs(low_gap), axis->step), -low_gap);
        od_add_drive(axis, OD_DRIVE_LOW_LIMIT, row);
        return;
    }
    bool is_low = low_gap < high_gap && !is_swing;
    bool brakes =
        follow_recovery(axis, is_low ? low_gap : high_gap, is_low ? axis->speed : -axis->speed);
    if (low_gap < reach && !is_swing) {
        row.velocity = -speed_to_limit(low_gap, axis->step);
        row.min_force = brakes && is_low ? -INFINITY : 0;
        od_add_drive(axis, OD_DRIVE_LOW_LIMIT, row);
    }
    if (high_gap < reach) {
        row.velocity = speed_to_limit(high_gap, axis->step) - (is_swing ? swing_drift(axis) : 0);
        row.min_force = -INFINITY;
        row.max_force = brakes && !is_low ? INFINITY : 0;
        od_add_drive(axis, OD_DRIVE_HIGH_LIMIT, row);
    }
}
