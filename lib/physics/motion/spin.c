#include "physics/motion/spin.h"

#include "base/scalar.h"
#include "geometry/vector.h"

enum { MOST_TUMBLE_PIECES = 64 };

/* The splitting's error goes with the product of its two angles, which is kept below the square of
 * this. */
static const double LARGEST_PIECE = 0.05;

/* A kick of more than this share of the spin is an impact, and no guide to the next tick. */
static const double LARGEST_STEADY_KICK = 0.1;

/* The spin across the axis, a quarter of the way round its ellipse. */
static od_vec3 quarter_round(const od_rigid *rigid, const od_principal_axis *axis, od_vec3 spin) {
    od_vec3 momentum = od_mat3_apply(&rigid->mass.inertia, spin);
    return od_scale(od_cross(momentum, axis->direction), axis->inverse_moment_across);
}

static od_vec3 go_round(const od_rigid *rigid, const od_principal_axis *axis, od_vec3 spin,
                        double angle) {
    if (angle == 0) {
        return spin;
    }
    od_quat half = od_quat_from_rotation_vector(od_v3(angle, 0, 0)); /* quicker than sin and cos */
    od_vec3 across = od_reject(spin, axis->direction);
    return od_add_scaled(od_add_scaled(spin, across, -2 * half.x * half.x),
                         quarter_round(rigid, axis, spin), 2 * half.x * half.w);
}

static od_vec3 precess(const od_rigid *rigid, const od_principal_axis *axis, od_vec3 spin,
                       double time) {
    return go_round(rigid, axis, spin, od_precession_angle(axis, spin) * time);
}

/* Euler's equations in the body's axes, by Strang's splitting. */
static od_vec3 tumble(const od_rigid *rigid, od_vec3 spin, double step) {
    double rates = fabs(rigid->long_axis.precession * rigid->short_axis.precession);
    double angle = sqrt(rates * od_length_squared(spin)) * step;
    int pieces = 1 + (int)od_min(angle / LARGEST_PIECE, MOST_TUMBLE_PIECES);
    double piece = step / pieces;
    spin = precess(rigid, &rigid->short_axis, spin, piece / 2);
    for (int i = 1; i <= pieces; i++) {
        spin = precess(rigid, &rigid->long_axis, spin, piece);
        spin = precess(rigid, &rigid->short_axis, spin, i < pieces ? piece : piece / 2);
    }
    return spin;
}

/* What of a tick's tumble the roll does not bring about. */
static od_vec3 tumble_without_roll(const od_rigid *rigid, od_vec3 spin, double step) {
    if (rigid->short_axis.precession == 0) {
        return spin;
    }
    od_vec3 end = tumble(rigid, spin, step);
    double roll = od_precession_angle(&rigid->long_axis, od_add(spin, end)) * step / 2;
    return go_round(rigid, &rigid->long_axis, end, -roll);
}

/* The precession about the short axis comes now, and the other with the move, as in a leapfrog.
 *
 * A kick is what constraints add to the spin in a tick. Half of it must come before the precession
 * and half after, or a fast top would sink. The solvers have yet to find it, so the latest tick's
 * stands in and is taken off again; they then add the whole. */
od_vec3 od_gyroscopic_spin(const od_world *world, const od_rigid *rigid, const od_mat3 *axes) {
    if (rigid->short_axis.precession == 0) {
        return rigid->velocity.angular;
    }
    od_vec3 spin = od_mat3_apply_transposed(axes, rigid->velocity.angular);
    od_vec3 half_kick = od_scale(od_mat3_apply_transposed(axes, od_unpack(rigid->spin_kick)), 0.5);
    spin = precess(rigid, &rigid->short_axis, od_add(spin, half_kick), world->settings.step);
    return od_mat3_apply(axes, od_sub(spin, half_kick));
}

/* The body takes its torque, and turns at the midpoint's spin. */
void od_coast_spin(const od_rigid *rigid, od_solver_body *body, double step) {
    od_vec3 start =
        od_add(od_scale(rigid->velocity.angular, rigid->angular_retention), body->change.angular);
    od_quat rotation = rigid->pose.rotation;
    body->velocity.angular =
        od_rotate(rotation, tumble_without_roll(rigid, od_unrotate(rotation, start), step));
    body->displacement.angular = od_scale(od_add(start, body->velocity.angular), step / 2);
    body->change.angular = (od_vec3){0};
}

/* Unless the spin's ellipse is a circle, the swing's axis drifts during the roll. It is taken
 * halfway. */
od_pose od_move_freely(const od_rigid *rigid, od_pose pose, const od_twist *displacement) {
    const od_principal_axis *axis = &rigid->long_axis;
    if (axis->precession == 0) {
        return od_displace(pose, displacement);
    }
    od_vec3 turn = od_unrotate(pose.rotation, displacement->angular);
    double angle = od_precession_angle(axis, turn);
    od_vec3 roll = od_scale(axis->direction, angle);
    od_vec3 drift = od_add(od_cross(axis->direction, turn), quarter_round(rigid, axis, turn));
    od_vec3 swing = od_add_scaled(od_sub(turn, roll), drift, angle / 2);
    od_twist rest = {displacement->linear, od_rotate(pose.rotation, swing)};
    pose.rotation = od_quat_mul(pose.rotation, od_quat_from_rotation_vector(roll));
    return od_displace(pose, &rest);
}

void od_carry_spin(od_rigid *rigid, const od_solver_body *body) {
    od_quat before = rigid->previous_pose.rotation;
    od_vec3 solved = od_add(body->velocity.angular, body->change.angular);
    double roll =
        od_precession_angle(&rigid->long_axis, od_unrotate(before, body->displacement.angular));
    od_vec3 spin = go_round(rigid, &rigid->long_axis, od_unrotate(before, solved), roll);
    rigid->velocity.angular = od_rotate(rigid->pose.rotation, spin);
    rigid->carried_spin = od_pack(od_sub(rigid->velocity.angular, solved));
}

/* In a very fast spin the guess would feed on itself. */
void od_note_kick(od_rigid *rigid, const od_solver_body *body, double step) {
    if (rigid->short_axis.precession == 0) {
        return;
    }
    double spin = od_length(rigid->velocity.angular);
    bool is_steady = od_length(body->change.angular) < LARGEST_STEADY_KICK * spin &&
                     fabs(rigid->short_axis.precession) * spin * step < 1;
    rigid->spin_kick = is_steady ? od_pack(body->change.angular) : (od_float3){0};
}
