#include "physics/solver/residual.h"

#include "base/scalar.h"

#include "physics/contact/friction.h"
#include "physics/contact/manifold.h"
#include "physics/solver/simd/substep.h"

/* A contact may sink as far as under this load, in N/kg, and by this share of the smaller shape. */
static const double BEARABLE_LOAD = 100;
static const double SHARE_OF_INRADIUS = 0.01;

/* A surface with less than this share of the stiffness of the kernel's own spring is no trouble. */
static const double SOFT_SHARE = 0.1;

/* A speed may be off by what this acceleration adds in a tick, and by a share of an impact's. */
static const double NEGLIGIBLE_ACCELERATION = 0.5;
static const double SHARE_OF_IMPACT = 0.005;

/* Friction within this share of its limit sticks. */
static const double STICKING_SHARE = 0.99;

double od_sag_rate(double step) {
    double period = step / od_substep_count(step) / OD_CONTACT_PHASE;
    return period * period;
}

static double bearable_sag(const od_contact_manifold *manifold, double rate) {
    return od_min(BEARABLE_LOAD * rate, SHARE_OF_INRADIUS * manifold->inradius);
}

bool od_would_sag(const od_tick *tick, const od_island *island, double rate) {
    OD_EACH_CONTACT (contact, tick, island) {
        double inverse_mass = tick->bodies.items[contact->bodies[0]].inverse_mass +
                              tick->bodies.items[contact->bodies[1]].inverse_mass;
        const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        double compliance = inverse_mass * rate;
        if (compliance * manifold->surface.stiffness > SOFT_SHARE &&
            od_manifold_load(manifold) * compliance > bearable_sag(manifold, rate)) {
            return true;
        }
    }
    return false;
}

/* Signorini's condition for the tick as a whole, with Newton's law of restitution. */
static double normal_residual(const od_contact_manifold_point *point, double opening, double step) {
    if (point->normal_force > 0 && point->restitution_speed > 0) {
        return fabs(opening - point->restitution_speed);
    }
    double closing = point->separation > OD_ARRIVAL_GAP ? 0 : -opening - point->separation / step;
    return od_max(point->normal_force > 0 ? opening : 0, od_min(closing, -opening));
}

typedef struct residuals {
    double opening, slip_squared; /* the largest errors */
    double impact;
    bool overlaps;
} residuals;

static inline void measure_contact(const od_tick *tick, const od_tick_contact *contact, double rate,
                                   residuals *found) {
    double step = tick->world->settings.step;
    const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
    const od_solver_body *a = &tick->bodies.items[contact->bodies[0]];
    const od_solver_body *b = &tick->bodies.items[contact->bodies[1]];
    const od_twist ends[2] = {od_twist_add(a->velocity, a->change),
                              od_twist_add(b->velocity, b->change)};
    od_vec3 sticking =
        od_manifold_sticking_velocity(manifold, &a->velocity, &b->velocity, step / 2);
    od_friction_limit limit = od_sliding_limit(manifold);
    for (const od_contact_manifold_point *point = manifold->points;
         point < manifold->points + manifold->count; point++) {
        od_vec3 velocity = od_twist_at(&ends[1], od_unpack(point->arm_b));
        if (contact->bodies[0] != 0) {
            velocity = od_sub(velocity, od_twist_at(&ends[0], od_unpack(point->arm_a)));
        }
        double opening = od_dot(velocity, manifold->normal);
        if (!od_surface_is_soft(&manifold->surface)) {
            found->overlaps |= -point->separation > 2 * bearable_sag(manifold, rate);
            found->opening = od_max(found->opening,
                                    normal_residual(point, opening + manifold->bend * step, step));
        }
        double sticks = STICKING_SHARE * limit.coefficient * point->last_normal_force;
        if (od_friction_gauge_squared(&limit, od_unpack(point->last_friction_force)) <
            sticks * sticks) {
            found->slip_squared =
                od_max(found->slip_squared,
                       od_length_squared(od_sub(velocity, sticking)) - opening * opening);
        }
        found->impact = od_max(found->impact, point->normal_force > 0 ? point->approach_speed : 0);
    }
}

bool od_has_residual(const od_tick *tick, const od_island *island, double rate) {
    residuals found = {0};
    OD_EACH_CONTACT (contact, tick, island) {
        measure_contact(tick, contact, rate, &found);
    }
    double allowed =
        NEGLIGIBLE_ACCELERATION * tick->world->settings.step + SHARE_OF_IMPACT * found.impact;
    return found.overlaps || found.opening > allowed || found.slip_squared > allowed * allowed;
}
