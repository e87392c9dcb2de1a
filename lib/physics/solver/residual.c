#include "physics/solver/residual.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/contact/friction.h"
#include "physics/contact/manifold.h"
#include "physics/solver/simd/substep.h"

/* A contact may sink as far as under this load, in N/kg, and by this share of the smaller shape. */
static const double BEARABLE_LOAD = 50;
static const double SHARE_OF_INRADIUS = 0.01;

/* A surface with less than this share of the stiffness of the kernel's own spring is no trouble. */
static const double SOFT_SHARE = 0.1;

/* A speed may be off by what this acceleration adds in a tick, and by a share of an impact's. */
static const double NEGLIGIBLE_ACCELERATION = 0.5;
static const double SHARE_OF_IMPACT = 0.005;

/* Friction within this share of its limit sticks. */
static const double STICKING_SHARE = 0.99;

/* In metres for each N/kg. */
static double sag_rate(double step) {
    double period = step / od_substep_count(step) / OD_CONTACT_PHASE;
    return period * period;
}

static double bearable_sag(const od_world *world, const od_tick_contact *contact, double rate) {
    const int *geoms = world->pairs.items[contact->pair].geoms;
    double inradius =
        od_min(world->geoms.items[geoms[0]].inradius, world->geoms.items[geoms[1]].inradius);
    return od_min(BEARABLE_LOAD * rate, SHARE_OF_INRADIUS * inradius);
}

bool od_would_sag(const od_tick *tick, const od_island *island) {
    double rate = sag_rate(tick->world->settings.step);
    OD_EACH_CONTACT (contact, tick, island) {
        double inverse_mass = tick->bodies.items[contact->bodies[0]].inverse_mass +
                              tick->bodies.items[contact->bodies[1]].inverse_mass;
        const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        double compliance = inverse_mass * rate;
        if (compliance * manifold->surface.stiffness > SOFT_SHARE &&
            od_manifold_load(manifold) * compliance > bearable_sag(tick->world, contact, rate)) {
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

/* The largest error in a speed. */
static double contact_residual(const od_tick *tick, const od_tick_contact *contact,
                               const od_contact_manifold *manifold) {
    double step = tick->world->settings.step;
    const od_solver_body *a = &tick->bodies.items[contact->bodies[0]];
    const od_solver_body *b = &tick->bodies.items[contact->bodies[1]];
    const od_twist ends[2] = {od_twist_add(a->velocity, a->change),
                              od_twist_add(b->velocity, b->change)};
    od_vec3 sticking =
        od_manifold_sticking_velocity(manifold, &a->velocity, &b->velocity, step / 2);
    od_friction_limit limit = od_sliding_limit(manifold);
    double residual = 0;
    for (const od_contact_manifold_point *point = manifold->points;
         point < manifold->points + manifold->count; point++) {
        od_vec3 velocity = od_sub(od_twist_at(&ends[1], od_unpack(point->arm_b)),
                                  od_twist_at(&ends[0], od_unpack(point->arm_a)));
        if (!od_surface_is_soft(&manifold->surface)) {
            double opening = od_dot(velocity, manifold->normal) + manifold->bend * step;
            residual = od_max(residual, normal_residual(point, opening, step));
        }
        if (od_friction_gauge(&limit, od_unpack(point->last_friction_force)) <
            STICKING_SHARE * limit.coefficient * point->last_normal_force) {
            residual = od_max(residual,
                              od_length(od_reject(od_sub(velocity, sticking), manifold->normal)));
        }
    }
    return residual;
}

bool od_has_residual(const od_tick *tick, const od_island *island) {
    double step = tick->world->settings.step;
    double rate = sag_rate(step);
    double residual = 0, impact = 0;
    OD_EACH_CONTACT (contact, tick, island) {
        const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        if (!od_surface_is_soft(&manifold->surface) &&
            -od_manifold_gap(manifold) > 2 * bearable_sag(tick->world, contact, rate)) {
            return true;
        }
        residual = od_max(residual, contact_residual(tick, contact, manifold));
        for (int i = 0; i < manifold->count; i++) {
            const od_contact_manifold_point *point = &manifold->points[i];
            impact = od_max(impact, point->normal_force > 0 ? point->approach_speed : 0);
        }
    }
    return residual > NEGLIGIBLE_ACCELERATION * step + SHARE_OF_IMPACT * impact;
}
