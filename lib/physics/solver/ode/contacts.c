/* An island's contact points from one attempt to the next, and back into their manifolds. */
#include "physics/solver/ode/contacts.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/contact/friction.h"
#include "physics/contact/manifold.h"
#include "physics/contact/restitution.h"

static const double STANDARD_GRAVITY = 10;

/* Gaps and overlaps beyond this are more than a load's sag. */
static const double CLEAR_GAP = 1e-4;

/* Friction may be off by this share of its limit. */
static const double FRICTION_TOLERANCE = 0.003;

/* Bodies that part slower than this after a push may keep that speed. */
static const double NOTICEABLE_PUSH = 2e-3;

static od_twist velocity_of(const od_attempt *attempt, int body, bool solved) {
    dBodyID ode_body = solved ? od_attempt_ode_body(attempt, body) : NULL;
    return ode_body ? od_ode_velocity(ode_body) : od_start_twist(attempt->substep, body);
}

static od_vec3 relative_velocity(const od_attempt *attempt, const od_ode_point *point,
                                 bool solved) {
    od_twist a = velocity_of(attempt, point->contact->bodies[0], solved);
    od_twist b = velocity_of(attempt, point->contact->bodies[1], solved);
    od_vec3 velocity = od_sub(od_twist_at(&b, od_unpack(point->point->arm_b)),
                              od_twist_at(&a, od_unpack(point->point->arm_a)));
    od_vec3 spin = od_scale(point->manifold->normal,
                            od_dot(od_sub(b.angular, a.angular), point->manifold->normal));
    return od_add(velocity, od_cross(spin, point->offset));
}

static od_vec3 slip_of(const od_attempt *attempt, const od_ode_point *point, bool solved) {
    od_vec3 velocity = relative_velocity(attempt, point, solved);
    return od_reject(od_sub(velocity, point->sticking), point->manifold->normal);
}

bool od_ode_list_contacts(od_attempt *attempt) {
    const od_tick *tick = attempt->tick;
    double heaviest = 0;
    OD_EACH_BODY (body, tick, attempt->island) {
        heaviest += STANDARD_GRAVITY / body->inverse_mass;
    }
    attempt->points.count = 0;
    attempt->overlapping = false;
    if (!od_array_reserve(&attempt->points, attempt->island->point_count) ||
        !od_array_reserve(&attempt->rolling, 3 * attempt->island->point_count)) {
        return false;
    }
    OD_EACH_CONTACT (contact, tick, attempt->island) {
        od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        const od_twist twists[2] = {velocity_of(attempt, contact->bodies[0], false),
                                    velocity_of(attempt, contact->bodies[1], false)};
        od_vec3 sticking =
            od_manifold_sticking_velocity(manifold, &twists[0], &twists[1],
                                          attempt->substep->elapsed + attempt->substep->length / 2);
        od_vec3 offsets[OD_MANIFOLD_POINTS];
        od_friction_offsets(manifold, offsets);
        for (int i = 0; i < manifold->count; i++) {
            od_contact_manifold_point *source = &manifold->points[i];
            od_ode_point *point = &attempt->points.items[attempt->points.count++];
            *point =
                (od_ode_point){contact, manifold, source, .normal_force = source->last_normal_force,
                               .friction_force = od_reject(od_unpack(source->last_friction_force),
                                                           manifold->normal)};
            point->sticking = sticking;
            point->offset = offsets[i];
            point->slip = slip_of(attempt, point, false);
            bool distant =
                source->separation >
                2 * od_max(source->approach_speed, 0) * attempt->substep->length + CLEAR_GAP;
            bool deep = source->separation < -CLEAR_GAP && !od_surface_is_soft(&manifold->surface);
            attempt->overlapping |= deep;
            point->guessed = !manifold->impact && (point->normal_force > 0 || distant || deep);
            heaviest = od_max(heaviest, point->normal_force);
        }
    }
    attempt->stiffness = heaviest / OD_ODE_SAG;
    return true;
}

bool od_ode_read_contacts(od_attempt *attempt) {
    double error = 0;
    double grip = 0;
    bool acted_in_place = true; /* where ODE sizes friction, it acts at the point itself */
    for (int i = 0; i < attempt->points.count; i++) {
        od_ode_point *point = &attempt->points.items[i];
        bool first_is_b = od_attempt_ode_body(attempt, point->contact->bodies[1]) != NULL;
        od_vec3 force = od_scale(
            od_add(od_from_ode(point->feedback.f1), od_from_ode(point->friction_feedback.f1)),
            first_is_b ? 1 : -1);
        point->normal_force = od_noticeable_force(attempt, od_dot(force, point->manifold->normal));
        point->friction_force = od_reject(force, point->manifold->normal);
        point->slip = slip_of(attempt, point, true);
        acted_in_place &=
            point->guessed || point->normal_force == 0 || od_length_squared(point->offset) == 0;
        point->guessed = true;

        /* Coulomb's law holds where pushing on against the slip, within the limit, changes
         * nothing. */
        od_friction_limit shape = od_sliding_limit(point->manifold);
        double limit = shape.coefficient * point->normal_force;
        od_vec3 trial = od_add_scaled(point->friction_force, point->slip,
                                      -od_grip_rate(attempt, point->contact));
        od_vec3 lawful =
            od_project_friction(&shape, limit, trial, od_friction_gauge(&shape, trial)).force;
        error += od_distance(lawful, point->friction_force);
        grip += limit;
    }
    return acted_in_place && error <= FRICTION_TOLERANCE * grip + 1e-12;
}

static bool strikes_along(const od_attempt *attempt, const od_ode_point *point) {
    const od_ode_point *first = point - (point->point - point->manifold->points);
    bool has_struck = false;
    for (int i = 0; i < point->manifold->count; i++) {
        has_struck |= first[i].normal_force > 0;
    }
    double step = attempt->substep->length;
    double gap = point->point->separation +
                 step * od_dot(relative_velocity(attempt, point, true), point->manifold->normal);
    return has_struck && od_strikes_along(point->point, gap, step);
}

static od_contact_state state_of(const od_attempt *attempt, const od_ode_point *point) {
    od_vec3 force =
        od_add_scaled(point->friction_force, point->manifold->normal, point->normal_force);
    return (od_contact_state){od_scale(force, attempt->substep->length),
                              od_sub(relative_velocity(attempt, point, true), point->sticking)};
}

double od_ode_weigh_rebound(const od_attempt *attempt) {
    od_rebound_budget budget = {0};
    for (int i = 0; i < attempt->points.count && attempt->island->has_bounce; i++) {
        const od_ode_point *point = &attempt->points.items[i];
        od_budget_rebound(&budget, point->manifold,
                          point->rebounds ? point->point->restitution_speed : 0,
                          od_sub(relative_velocity(attempt, point, false), point->sticking),
                          point->stop, state_of(attempt, point));
    }
    return od_affordable_rebound(&budget);
}

bool od_ode_prepare_relaxing(od_attempt *attempt) {
    bool needed = false;
    for (int i = 0; i < attempt->points.count; i++) {
        od_ode_point *point = &attempt->points.items[i];
        point->stop = state_of(attempt, point);
        bool arrived = point->normal_force > 0 ||
                       (point->point->restitution_speed > 0 && strikes_along(attempt, point));
        point->stays_clear = !arrived && point->point->separation > CLEAR_GAP;
        if (!arrived || od_surface_is_soft(&point->manifold->surface)) {
            continue;
        }
        point->rebounds = point->point->restitution_speed > 0;
        point->guessed = !point->rebounds;
        needed |= point->rebounds || (point->point->separation < 0 &&
                                      od_dot(relative_velocity(attempt, point, true),
                                             point->manifold->normal) > NOTICEABLE_PUSH);
    }
    return needed;
}

static od_twist displacement_of(const od_attempt *attempt, int index) {
    const od_solver_body *body = &attempt->tick->bodies.items[index];
    const od_body_step *step = od_step_of(attempt->substep, index);
    if (!step && body->inverse_mass > 0) {
        return body->displacement;
    }
    return od_twist_scale(step ? step->move.twist : body->velocity, attempt->substep->length);
}

void od_ode_store_contacts(const od_attempt *attempt) {
    const od_row *rolling = attempt->rolling.items;
    for (int i = 0; i < attempt->points.count; i++) {
        const od_ode_point *point = &attempt->points.items[i];
        od_contact_manifold *manifold = point->manifold;
        od_contact_manifold_point *to = point->point;
        od_add_point_forces(attempt->substep, to, point->normal_force, point->friction_force);
        to->restitution_speed *= !point->rebounds;

        /* An impact is no guide to the next tick, nor is what it does to other contacts. */
        if (manifold->impact || point->rebounds) {
            to->last_normal_force = 0;
            to->last_friction_force = (od_float3){0};
        } else if (attempt->island->impact_count == 0 ||
                   (float)point->normal_force < to->last_normal_force) {
            to->last_normal_force = (float)point->normal_force;
            to->last_friction_force = od_pack(point->friction_force);
        }
        if (to != manifold->points) {
            continue;
        }
        const od_twist moved[2] = {displacement_of(attempt, point->contact->bodies[0]),
                                   displacement_of(attempt, point->contact->bodies[1])};
        od_manifold_follow(manifold, &moved[0], &moved[1]);
        od_vec3 torque = {0};
        for (int k = 0; k < 3 && od_resists_turning(manifold); k++, rolling++) {
            torque = od_add_scaled(torque, rolling->direction, rolling->law.force);
        }
        manifold->rolling_torque = od_pack(torque);
    }
}
