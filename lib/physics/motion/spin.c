#include "physics/motion/spin.h"

enum { MOST_TUMBLE_PIECES = 64, MOST_TUMBLE_ITERATIONS = 12 };

/* A kick of more than this share of the spin is an impact, and no guide to the next tick. */
static const double LARGEST_STEADY_KICK = 0.1;

static od_vec3 euler_acceleration(const od_rigid *rigid, od_vec3 spin) {
    od_vec3 momentum = od_mat3_apply(&rigid->mass.inertia, spin);
    return od_mat3_apply(&rigid->inverse_inertia, od_cross(momentum, spin));
}

/* Euler's equations in the body's axes by the implicit midpoint rule, which keeps both the energy
 * and the size of the angular momentum. */
static od_vec3 tumble(const od_rigid *rigid, od_vec3 spin, double step) {
    double speed_squared = od_length_squared(spin);
    double rate = sqrt(speed_squared) * rigid->asymmetry * step;
    if (rate > MOST_TUMBLE_PIECES / 2.0) {
        return spin; /* many turns in a tick: no step could follow the wobble */
    }
    int pieces = 1 + (int)(2 * rate);
    double half = step / (2 * pieces);
    for (int piece = 0; piece < pieces; piece++) {
        od_vec3 middle = spin;
        for (int i = 0; i < MOST_TUMBLE_ITERATIONS; i++) {
            od_vec3 before = middle;
            middle = od_add_scaled(spin, euler_acceleration(rigid, middle), half);
            double correction = od_length_squared(od_sub(middle, before));
            if (correction * rate * rate <= 1e-20 * speed_squared) {
                break;
            }
        }
        spin = od_sub(od_scale(middle, 2), spin);
    }
    return spin;
}

/* A kick is what constraints add to the spin in a tick. Half of it must come before the tumble and
 * half after, or a fast top would sink. The solvers have yet to find it, so the latest tick's
 * stands in and is taken off again; they then add the whole. */
od_vec3 od_gyroscopic_spin(const od_world *world, const od_rigid *rigid, const od_mat3 *axes) {
    od_vec3 spin = od_mat3_apply_transposed(axes, rigid->velocity.angular);
    double step = world->settings.step;
    od_vec3 half_kick = od_scale(od_mat3_apply_transposed(axes, od_unpack(rigid->spin_kick)), 0.5);
    return od_mat3_apply(axes, od_sub(tumble(rigid, od_add(spin, half_kick), step), half_kick));
}

/* The body takes its torque, turns at the midpoint's spin, and carries the final spin round. */
void od_coast_spin(const od_rigid *rigid, od_solver_body *body, double step) {
    od_vec3 start =
        od_add(od_scale(rigid->velocity.angular, rigid->angular_retention), body->change.angular);
    od_vec3 end = body->velocity.angular;
    if (od_length_squared(body->change.angular) + od_length_squared(od_unpack(rigid->spin_kick)) >
        0) {
        end = od_rotate(rigid->pose.rotation,
                        tumble(rigid, od_unrotate(rigid->pose.rotation, start), step));
    }
    od_vec3 turn = od_scale(od_add(start, end), step / 2);
    body->displacement.angular = turn;
    body->velocity.angular = od_rotate(od_quat_from_rotation_vector(turn), end);
    body->change.angular = (od_vec3){0};
}

void od_finish_spin(od_rigid *rigid, const od_solver_body *body, double step) {
    if (body->impact_speed > 0 && !body->jointed) {
        /* It turned one way and rebounds another. Carrying the spin round keeps its energy. */
        od_quat turn = od_quat_from_rotation_vector(body->displacement.angular);
        rigid->velocity.angular = od_rotate(turn, rigid->velocity.angular);
    }
    /* In a very fast spin the guess would feed on itself. */
    double spin = od_length(rigid->velocity.angular);
    bool is_steady = od_length(body->change.angular) < LARGEST_STEADY_KICK * spin &&
                     rigid->asymmetry * spin * step < 1;
    rigid->spin_kick = is_steady ? od_pack(body->change.angular) : (od_float3){0};
}
