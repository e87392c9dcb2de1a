/* Contacts as laws: Signorini's along the normal, and Coulomb's across it. A point may close its
 * gap within the sub-step, and no more. Overlap is left to the push, so that it leaves no speed. */
#include "physics/solver/newton/problem.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/constraint/spring.h"
#include "physics/contact/manifold.h"

#include <float.h>

/* The stiffer a penalty, the more iterations it takes to find which of a face's points hold. So it
 * starts at this many times the lighter side's mass, or what the latest load would press in
 * no more than it does the springs below. In an impact it is the island's mass at least. It grows
 * only if it must, up to a multiple of the island's mass. */
static const double PENALTY = 100;
static const double MOST_PENALTY = 1e4;

/* In m/s. The next sub-step's multiplier makes up for an error, so it does not add up to creep.
 * A share of the fastest impact is added. */
static const double TOLERANCE = 1e-4;
static const double SHARE_OF_IMPACT = 1e-3;

/* Sliding friction may lag by this share. Each sub-step goes on from the one before, so that does
 * not last, and the kernel's short sub-steps beside a pile can bear more. */
static const double SLIDING_TOLERANCE = 0.01;
static const double SLIDING_TOLERANCE_IN_A_PILE = 0.05;

/* Added to the tolerance for a pile's body, whose speed the kernel knows no better. */
static const double PILE_TOLERANCE = 5e-3;

/* Less overlap than this is not worth a push. */
static const double SLOP = 1e-5;

/* Rigid bodies leave open how redundant points share a load. So the multipliers lean by this share,
 * in each sub-step, towards the forces of equal springs that the largest load presses this far. */
static const double SHARING_RATE = 0.05;
static const double SHARING_SAG = 2.5e-6;

/* Nearer than this is touching. Otherwise rounding would decide which of a face's points bear it.
 */
static const double TOUCHING_GAP = 1e-6;

static inline od_vec3 arm_on(const od_contact_manifold_point *point, int side) {
    return od_unpack(side == 0 ? point->arm_a : point->arm_b);
}

/* A manifold's two sides as the sub-step begins. */
typedef struct sides {
    od_twist twist;    /* of b past a, as is: */
    od_twist drift;    /* the speed that a link's curved path adds, as a mean over the sub-step */
    od_twist expected; /* change of the twist */
    od_vec3 sticking;
    double mass, moment; /* of the lighter */
    double penalty, tolerance;
    double rounding; /* of a speed, from arms in single precision */
} sides;

static sides find_sides(const od_problem *problem, od_contact_constraint *contact) {
    const od_substep *substep = problem->substep;
    const od_solver_body *bodies = substep->tick->bodies.items;
    od_twist twists[2], drifts[2], expected[2] = {0};
    sides both;
    both.mass = both.moment = both.penalty = INFINITY;
    both.rounding = 0;
    both.tolerance = problem->tolerance;
    for (int side = 0; side < 2; side++) {
        const od_body_step *step = od_step_of(substep, contact->bodies[side]);

        twists[side] = od_start_twist(substep, contact->bodies[side]);
        both.rounding +=
            FLT_EPSILON * sqrt(od_length_squared(twists[side].angular) *
                               od_length_squared(arm_on(contact->manifold->points, side)));
        if (step) {
            both.mass = od_min(both.mass, step->mass);
            both.penalty =
                od_min(both.penalty,
                       PENALTY * (step->link ? substep->trees.items[step->tree].mass : step->mass));
            both.moment = od_min(both.moment, step->inertia.x.x);
            expected[side] = od_twist_sub(step->end.twist, step->start.twist);
            both.tolerance += bodies[contact->bodies[side]].in_multibody ? 0 : PILE_TOLERANCE;
        }
        drifts[side] = (od_twist){0};
        if (step && step->link) {
            drifts[side] = od_twist_scale(step->drift.acceleration, substep->length / 2);
        }
    }
    both.penalty = od_max(both.penalty, substep->island->impact_count > 0 ? substep->mass : 0);
    double sagging = od_manifold_load(contact->manifold) * substep->length * substep->length;
    both.penalty =
        od_min(od_max(both.penalty, sagging / SHARING_SAG), MOST_PENALTY * substep->mass);
    both.sticking = od_manifold_sticking_velocity(contact->manifold, &twists[0], &twists[1],
                                                  substep->elapsed + substep->length / 2);
    both.twist = od_relative_twist(contact, &twists[0], &twists[1]);
    both.drift = od_relative_twist(contact, &drifts[0], &drifts[1]);
    both.expected = od_relative_twist(contact, &expected[0], &expected[1]);
    return both;
}

/* The least speed along the normal. Paths curve within a sub-step, but a point is never thrown out
 * faster than it comes in: if it does not come in, joints may forbid it to leave. */
static double rigid_target(const od_contact_manifold_point *point, double resting, double speed,
                           double h) {
    double closing = point->separation > TOUCHING_GAP ? point->separation / h : 0;
    return od_min(resting - closing, od_max(-speed, 0));
}

static void add_normal(od_problem *problem, od_contact_constraint *contact, const sides *both,
                       int index) {
    const od_substep *substep = problem->substep;
    const od_contact_manifold *manifold = contact->manifold;
    const od_contact_manifold_point *point = &manifold->points[index];
    double h = substep->length;
    double speed = od_dot(manifold->normal, od_twist_at(&both->twist, contact->arms[index]));
    double resting = -manifold->bend * (substep->elapsed + h / 2) -
                     od_dot(manifold->normal, od_twist_at(&both->drift, contact->arms[index]));
    od_row_law row = {.velocity = rigid_target(point, resting, speed, h)};
    bool is_soft = od_surface_is_soft(&manifold->surface);
    if (is_soft) {
        row = od_soft_contact_law(manifold, point->separation, h);
        row.velocity = point->separation > 0 ? -point->separation / h : row.velocity;
    }
    row.velocity -= both->rounding;
    contact->resting_speeds[index] = resting;
    contact->start_velocities[index] = od_scale(manifold->normal, speed);
    contact->targets[index] = row.velocity;

    od_scalar_law *law = &problem->laws.scalars.items[problem->laws.scalars.count++];
    od_init_scalar_law(law, row.compliance / h, both->penalty);
    law->error = speed - contact->targets[index];
    law->delta = od_dot(manifold->normal, od_twist_at(&both->expected, contact->arms[index]));
    law->multiplier = point->last_normal_force * h;
    if (!is_soft && law->multiplier > 0) {
        /* A spring that is stiffer than the penalty would add energy. */
        double stiffness = od_min(problem->largest_load * h / SHARING_SAG, both->penalty / h);
        double spring = od_clamp(-point->separation * stiffness, 0, problem->largest_load * h);
        law->multiplier += SHARING_RATE * (spring - law->multiplier);
    }
    law->most_penalty = MOST_PENALTY * substep->mass;
    law->low = 0;
    law->high = INFINITY;
    law->mass = both->mass;
    law->tolerance = both->tolerance;
    double left = -point->separation - od_max(row.velocity - resting, 0) * h;
    if (left > SLOP && !is_soft) {
        law->push = od_min(left / h, od_fastest_push(manifold));
    }
}

/* For one point, or against rolling for all. The linearisation sets the rest. */
static od_friction_law *add_friction(od_problem *problem, const od_contact_constraint *contact,
                                     int first, int normal_count, od_friction_limit limit) {
    const od_contact_manifold_point *points = &contact->manifold->points[first];
    od_friction_law *law = &problem->laws.frictions.items[problem->laws.frictions.count++];
    law->first_normal = contact->first_normal + first;
    law->normal_count = normal_count;
    law->limit = limit;
    law->tolerance = problem->laws.scalars.items[law->first_normal].tolerance;
    law->impulse = (od_vec3){0};
    law->bound = 0;
    for (int k = 0; k < normal_count; k++) {
        law->bound += limit.coefficient * points[k].last_normal_force * problem->substep->length;
    }
    return law;
}

static void add_frictions(od_problem *problem, od_contact_constraint *contact, const sides *both) {
    const od_substep *substep = problem->substep;
    const od_contact_manifold *manifold = contact->manifold;
    od_twist twist = od_twist_add(both->twist, both->drift);
    od_friction_limit limit = od_sliding_limit(manifold);
    od_friction_offsets(manifold, contact->offsets);
    for (int i = 0; i < manifold->count; i++) {
        od_vec3 slip = od_sub(od_twist_at(&twist, od_add(contact->arms[i], contact->offsets[i])),
                              both->sticking);
        od_vec3 force =
            od_reject(od_unpack(manifold->points[i].last_friction_force), manifold->normal);
        od_friction_law *law = add_friction(problem, contact, i, 1, limit);
        law->error = od_reject(slip, manifold->normal);
        law->delta =
            od_reject(od_twist_at(&both->expected, od_add(contact->arms[i], contact->offsets[i])),
                      manifold->normal);
        contact->start_velocities[i] = od_add(contact->start_velocities[i], law->error);
        law->stiffness = both->penalty;
        law->most_stiffness = MOST_PENALTY * substep->mass;
        law->multiplier = od_scale(force, substep->length);
        law->mass = both->mass;
    }
    contact->resists_turning = od_resists_turning(manifold);
    if (contact->resists_turning) {
        od_friction_law *law =
            add_friction(problem, contact, 0, manifold->count, od_turning_limit(manifold));
        law->error = both->twist.angular;
        law->delta = both->expected.angular;
        law->stiffness = both->penalty * substep->moment / substep->mass;
        law->most_stiffness = MOST_PENALTY * substep->moment;
        law->multiplier = od_scale(od_unpack(manifold->rolling_torque), substep->length);
        law->mass = both->moment;
    }
}

/* Across a gap each side has its own surface, so the centres are as far apart as the nearest point
 * makes them. */
static void place_contact(const od_tick *tick, od_contact_constraint *contact) {
    const od_contact_manifold *manifold = contact->manifold;
    const od_solver_body *a = &tick->bodies.items[contact->bodies[0]];
    const od_solver_body *b = &tick->bodies.items[contact->bodies[1]];
    contact->variables[0] = a->place;
    contact->variables[1] = b->place;
    contact->near = a->place == OD_NONE || (b->place != OD_NONE && b->reach <= a->reach);
    const od_contact_manifold_point *nearest = manifold->points;
    for (int i = 0; i < manifold->count; i++) {
        contact->arms[i] = arm_on(&manifold->points[i], contact->near);
        nearest = manifold->points[i].start_separation < nearest->start_separation
                      ? &manifold->points[i]
                      : nearest;
    }
    contact->to_near = od_sub(arm_on(nearest, 1 - contact->near), arm_on(nearest, contact->near));
}

static bool add_contact(od_problem *problem, const od_tick_contact *listed) {
    od_laws *laws = &problem->laws;
    if (!od_array_reserve(&problem->contacts, problem->contacts.count + 1) ||
        !od_array_reserve(&laws->scalars, laws->scalars.count + OD_MANIFOLD_POINTS) ||
        !od_array_reserve(&laws->frictions, laws->frictions.count + OD_MANIFOLD_POINTS + 1)) {
        return false;
    }
    od_contact_constraint *contact = &problem->contacts.items[problem->contacts.count++];
    contact->manifold = od_manifold_at(problem->substep->tick->world, listed->manifold);
    memcpy(contact->bodies, listed->bodies, sizeof contact->bodies);
    contact->first_normal = laws->scalars.count;
    contact->first_friction = laws->frictions.count;
    place_contact(problem->substep->tick, contact);
    sides both = find_sides(problem, contact);
    for (int i = 0; i < contact->manifold->count; i++) {
        add_normal(problem, contact, &both, i);
    }
    add_frictions(problem, contact, &both);
    return contact->variables[1 - contact->near] == OD_NONE ||
           od_system_connect(&problem->system, contact->variables[0], contact->variables[1]);
}

static void weigh_contacts(od_problem *problem) {
    const od_substep *substep = problem->substep;
    const od_tick *tick = substep->tick;
    double fastest = 0;
    problem->largest_load = 0;
    for (int i = 0; i < substep->contacts.count; i++) {
        const od_tick_contact *contact = &tick->contacts.items[substep->contacts.items[i]];
        const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        for (const od_contact_manifold_point *point = manifold->points;
             point < manifold->points + manifold->count; point++) {
            problem->largest_load = od_max(problem->largest_load, point->last_normal_force);
            fastest = od_max(fastest, contact->impact ? point->approach_speed : 0);
        }
    }
    problem->laws.sliding_tolerance =
        problem->substep->island->has_pile ? SLIDING_TOLERANCE_IN_A_PILE : SLIDING_TOLERANCE;
    problem->tolerance = TOLERANCE + SHARE_OF_IMPACT * fastest;
}

bool od_list_contact_constraints(od_problem *problem) {
    const od_substep *substep = problem->substep;
    bool listed = true;
    problem->contacts.count = problem->laws.frictions.count = 0;
    weigh_contacts(problem);
    for (int i = 0; i < substep->contacts.count && listed; i++) {
        listed = add_contact(problem, &substep->tick->contacts.items[substep->contacts.items[i]]);
    }
    return listed;
}
