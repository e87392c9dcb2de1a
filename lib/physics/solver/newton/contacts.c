/* Contacts as laws: Signorini's along the normal, and Coulomb's across it. A point may close its
 * gap within the sub-step, and no more. Overlap is left to the push, so that it leaves no speed. */
#include "physics/solver/newton/problem.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/constraint/spring.h"
#include "physics/contact/manifold.h"
#include "physics/contact/restitution.h"

#include <float.h>

/* The stiffer a penalty, the more iterations it takes to find which of a face's points hold. So it
 * starts at this many times the lighter side's mass, or what keeps the latest load from sinking
 * past the slop, and grows only if it must, up to a multiple of the island's mass. */
static const double PENALTY = 100;
static const double MOST_PENALTY = 1e4;

/* In m/s. The next sub-step's multiplier makes up for an error, so it does not add up to creep.
 * A share of the fastest impact is added. */
static const double TOLERANCE = 1e-4;
static const double SHARE_OF_IMPACT = 1e-3;

/* Less overlap than this is not worth a push. */
static const double SLOP = 1e-5;

/* Rigid bodies leave open how redundant points share a load. So the multipliers lean by this share,
 * in each sub-step, towards the forces of equal springs that the largest load presses this far. */
static const double SHARING_RATE = 0.05;
static const double SHARING_SAG = 2.5e-6;

/* Nearer than this is touching. Otherwise rounding would decide which of a face's points bear it.
 */
static const double TOUCHING_GAP = 1e-6;

static inline od_vec3 relative_at(const od_twist twists[2], const od_vec3 arms[2]) {
    return od_sub(od_twist_at(&twists[1], arms[1]), od_twist_at(&twists[0], arms[0]));
}

static inline od_vec3 slip_at(const od_contact_constraint *contact, const od_twist twists[2],
                              int index) {
    od_vec3 spin = od_sub(twists[1].angular, twists[0].angular);
    return od_add(relative_at(twists, contact->arms[index]),
                  od_cross(spin, contact->offsets[index]));
}

/* A manifold's two sides as the sub-step begins. */
typedef struct sides {
    od_twist twists[2];
    od_twist drifts[2]; /* the speed that a link's curved path adds, as a mean over the sub-step */
    od_vec3 sticking;
    double mass, moment; /* of the lighter */
    double penalty;
    double rounding; /* of a speed, from arms in single precision */
} sides;

static sides find_sides(const od_substep *substep, od_contact_constraint *contact) {
    const od_solver_body *bodies = substep->tick->bodies.items;
    sides both;
    both.mass = both.moment = both.penalty = INFINITY;
    both.rounding = 0;
    for (int side = 0; side < 2; side++) {
        const od_body_step *step = od_step_of(substep, contact->bodies[side]);
        contact->variables[side] = bodies[contact->bodies[side]].place;
        both.twists[side] = od_start_twist(substep, contact->bodies[side]);
        both.rounding +=
            FLT_EPSILON *
            sqrt(od_length_squared(both.twists[side].angular) *
                 od_length_squared(od_unpack(side == 0 ? contact->manifold->points->arm_a
                                                       : contact->manifold->points->arm_b)));
        if (step) {
            both.mass = od_min(both.mass, step->mass);
            both.penalty = od_min(both.penalty, PENALTY * step->whole_mass);
            both.moment = od_min(both.moment, step->inertia.x.x);
        }
        both.drifts[side] = (od_twist){0};
        if (step && step->link) {
            both.drifts[side] =
                od_twist_scale(od_drift_acceleration(&step->drift), substep->length / 2);
        }
    }
    double sagging = od_manifold_load(contact->manifold) * substep->length * substep->length;
    both.penalty = od_min(od_max(both.penalty, sagging / SLOP), MOST_PENALTY * substep->mass);
    both.sticking =
        od_manifold_sticking_velocity(contact->manifold, &both.twists[0], &both.twists[1],
                                      substep->elapsed + substep->length / 2);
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
    double speed = od_dot(manifold->normal, relative_at(both->twists, contact->arms[index]));
    double resting = -manifold->bend * (substep->elapsed + h / 2) -
                     od_dot(manifold->normal, relative_at(both->drifts, contact->arms[index]));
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
    law->multiplier = point->last_normal_force * h;
    if (!is_soft && law->multiplier > 0) {
        double stiffness =
            od_min(problem->largest_load * h / SHARING_SAG, SLOP / SHARING_SAG * both->penalty / h);
        double spring = stiffness * od_clamp(-point->separation, 0, SLOP);
        law->multiplier += SHARING_RATE * (spring - law->multiplier);
    }
    law->most_penalty = MOST_PENALTY * substep->mass;
    law->low = 0;
    law->high = INFINITY;
    law->mass = both->mass;
    law->tolerance = problem->tolerance;
    double left = -point->separation - od_max(row.velocity - resting, 0) * h;
    if (left > SLOP && !is_soft) {
        law->push = od_min(left / h, manifold->fastest_push);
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
    law->tolerance = problem->tolerance;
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
    const od_twist twists[2] = {od_twist_add(both->twists[0], both->drifts[0]),
                                od_twist_add(both->twists[1], both->drifts[1])};
    od_friction_limit limit = od_sliding_limit(manifold);
    od_friction_offsets(manifold, contact->offsets);
    for (int i = 0; i < manifold->count; i++) {
        od_vec3 slip = od_sub(slip_at(contact, twists, i), both->sticking);
        od_vec3 force =
            od_reject(od_unpack(manifold->points[i].last_friction_force), manifold->normal);
        od_friction_law *law = add_friction(problem, contact, i, 1, limit);
        law->error = od_reject(slip, manifold->normal);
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
        law->error = od_sub(both->twists[1].angular, both->twists[0].angular);
        law->stiffness = both->penalty * substep->moment / substep->mass;
        law->most_stiffness = MOST_PENALTY * substep->moment;
        law->multiplier = od_scale(od_unpack(manifold->rolling_torque), substep->length);
        law->mass = both->moment;
    }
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
    sides both = find_sides(problem->substep, contact);
    for (int i = 0; i < contact->manifold->count; i++) {
        contact->arms[i][0] = od_unpack(contact->manifold->points[i].arm_a);
        contact->arms[i][1] = od_unpack(contact->manifold->points[i].arm_b);
        add_normal(problem, contact, &both, i);
    }
    add_frictions(problem, contact, &both);
    return contact->variables[0] == OD_NONE || contact->variables[1] == OD_NONE ||
           od_system_connect(&problem->system, contact->variables[0], contact->variables[1]);
}

static void weigh_contacts(od_problem *problem) {
    const od_tick *tick = problem->substep->tick;
    double fastest = 0;
    problem->largest_load = 0;
    OD_EACH_CONTACT (contact, tick, problem->substep->island) {
        const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        problem->largest_load = od_max(problem->largest_load, od_manifold_load(manifold));
        for (int i = 0; i < manifold->count && contact->impact; i++) {
            fastest = od_max(fastest, manifold->points[i].approach_speed);
        }
    }
    problem->tolerance = TOLERANCE + SHARE_OF_IMPACT * fastest;
}

bool od_list_contact_constraints(od_problem *problem) {
    const od_tick *tick = problem->substep->tick;
    bool listed = true;
    problem->contacts.count = problem->laws.frictions.count = 0;
    weigh_contacts(problem);
    OD_EACH_CONTACT (contact, tick, problem->substep->island) {
        if (od_touches_multibody(tick, contact)) {
            listed = listed && add_contact(problem, contact);
        }
    }
    return listed;
}

static inline od_symmetric3 friction_slopes(const od_friction_law *law) {
    od_symmetric3 slopes =
        od_symmetric_outer(law->direction, od_scale(law->direction, -law->slope));
    slopes.diagonal = od_add(slopes.diagonal, od_vec3_all(law->slope));
    od_symmetric_add(
        &slopes, od_symmetric_outer(law->limit.axis, od_scale(law->limit.axis, law->axial_slope)));
    return slopes;
}

/* The block between two dynamic sides, if there are two, with the side that its rows are for. */
static inline od_matrix6 *block_between(od_system *system, const int variables[2], int *first) {
    if (variables[0] == OD_NONE || variables[1] == OD_NONE) {
        return NULL;
    }
    *first = od_is_earlier(system, variables[1], variables[0]);
    return od_system_block(system, variables[*first], variables[1 - *first]);
}

/* To each side, slopes against a point's velocity are as a mass there. */
static inline void add_point_slopes(od_system *system, const int variables[2], od_symmetric3 slopes,
                                    const od_vec3 arms[2]) {

    for (int side = 0; side < 2; side++) {
        if (variables[side] != OD_NONE) {
            od_inertia_add_point(od_system_inertia(system, variables[side]), slopes, arms[side]);
        }
    }
    int first = 0;
    od_matrix6 *between = block_between(system, variables, &first);
    if (between) {
        od_mat3 rows = od_mat3_scale(od_symmetric_rows(&slopes), -1);
        const od_twist forces[3] = {od_wrench(rows.x, arms[1 - first]),
                                    od_wrench(rows.y, arms[1 - first]),
                                    od_wrench(rows.z, arms[1 - first])};
        for (int i = 0; i < 3; i++) {
            between->rows[i] = od_twist_add(between->rows[i], forces[i]);
        }
        od_add_moments(between, forces, arms[first]);
    }
}

static void add_spin_slopes(od_system *system, const int variables[2], od_symmetric3 slopes) {
    for (int side = 0; side < 2; side++) {
        if (variables[side] != OD_NONE) {
            od_symmetric_add(&od_system_inertia(system, variables[side])->angular, slopes);
        }
    }
    int first = 0;
    od_matrix6 *between = block_between(system, variables, &first);
    if (between) {
        od_mat3 rows = od_symmetric_rows(&slopes);
        between->rows[3].angular = od_sub(between->rows[3].angular, rows.x);
        between->rows[4].angular = od_sub(between->rows[4].angular, rows.y);
        between->rows[5].angular = od_sub(between->rows[5].angular, rows.z);
    }
}

/* A slope along one line, through a point. */
static inline void add_line_slope(od_system *system, const int variables[2], od_vec3 direction,
                                  const od_vec3 arms[2], double slope) {
    const od_twist wrenches[2] = {od_wrench(direction, arms[0]), od_wrench(direction, arms[1])};
    for (int side = 0; side < 2; side++) {
        if (variables[side] != OD_NONE) {
            od_inertia_add_outer(od_system_inertia(system, variables[side]), &wrenches[side],
                                 slope);
        }
    }
    int first = 0;
    od_matrix6 *between = block_between(system, variables, &first);
    if (between) {
        od_add_outer(between, &wrenches[first], &wrenches[1 - first], -slope);
    }
}

static inline void add_normal_and_friction(od_system *system, const od_contact_constraint *contact,
                                           int index, const od_scalar_law *pressing,
                                           const od_friction_law *friction) {
    od_vec3 normal = contact->manifold->normal;
    od_vec3 offset = contact->offsets[index];
    bool act_together = friction->slope > 0 && od_length_squared(offset) == 0;
    if (!act_together) {
        add_line_slope(system, contact->variables, normal, contact->arms[index], pressing->slope);
    }
    if (friction->slope > 0) {
        od_symmetric3 slopes = friction_slopes(friction);
        double along = (act_together ? pressing->slope : 0) - friction->slope;
        od_symmetric_add(&slopes, od_symmetric_outer(normal, od_scale(normal, along)));
        const od_vec3 arms[2] = {od_add(contact->arms[index][0], offset),
                                 od_add(contact->arms[index][1], offset)};
        add_point_slopes(system, contact->variables, slopes, arms);
    }
}

void od_add_contact_slopes(od_problem *problem, const od_laws *laws) {
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        const od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
        const od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
        int count = contact->manifold->count;
        for (int i = 0; i < count; i++) {
            if (normals[i].slope + frictions[i].slope > 0) {
                add_normal_and_friction(&problem->system, contact, i, &normals[i], &frictions[i]);
            }
        }
        if (contact->resists_turning && frictions[count].slope > 0) {
            add_spin_slopes(&problem->system, contact->variables,
                            friction_slopes(&frictions[count]));
        }
    }
}

static inline od_vec3 friction_impulse(const od_friction_law *law, od_impulses which) {
    return which == OD_GIVEN_IMPULSES ? law->impulse : od_sub(law->wanted, law->impulse);
}

void od_apply_contacts(od_problem *problem, const od_laws *laws, od_impulses which) {
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        const od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
        const od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
        int count = contact->manifold->count;
        for (int side = 0; side < 2; side++) {
            if (contact->variables[side] == OD_NONE) {
                continue;
            }
            od_twist sum = {0};
            for (int i = 0; i < count; i++) {
                od_vec3 friction = friction_impulse(&frictions[i], which);
                od_vec3 impulse = od_add_scaled(friction, contact->manifold->normal,
                                                od_scalar_impulse(&normals[i], which));
                sum = od_twist_add(sum, od_wrench(impulse, contact->arms[i][side]));
                sum.angular = od_add(sum.angular, od_cross(contact->offsets[i], friction));
            }
            if (contact->resists_turning) {
                sum.angular = od_add(sum.angular, friction_impulse(&frictions[count], which));
            }
            od_twist_accumulate(&problem->system.variables.items[contact->variables[side]].impulse,
                                &sum, side == 1 ? 1 : -1);
        }
    }
}

void od_measure_contacts(const od_problem *problem, od_laws *laws) {
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
        od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
        od_twist changes[2];
        for (int side = 0; side < 2; side++) {
            int variable = contact->variables[side];
            changes[side] = variable != OD_NONE
                                ? problem->system.variables.items[variable].change.twist
                                : (od_twist){0};
        }
        int count = contact->manifold->count;
        od_vec3 normal = contact->manifold->normal;
        od_vec3 spin = od_sub(changes[1].angular, changes[0].angular);
        for (int i = 0; i < count; i++) {
            od_vec3 delta = relative_at(changes, contact->arms[i]);
            normals[i].delta = od_dot(delta, normal);
            frictions[i].delta =
                od_reject(od_add(delta, od_cross(spin, contact->offsets[i])), normal);
        }
        if (contact->resists_turning) {
            frictions[count].delta = spin;
        }
    }
}

static bool aim_rebounds(od_problem *problem, od_contact_constraint *contact) {
    od_contact_manifold *manifold = contact->manifold;
    od_scalar_law *normals = &problem->laws.scalars.items[contact->first_normal];
    bool has_struck = false, rebounds = false;
    for (int i = 0; i < manifold->count; i++) {
        has_struck |= normals[i].impulse > 0;
    }
    for (int i = 0; i < manifold->count && has_struck; i++) {
        od_contact_manifold_point *point = &manifold->points[i];
        if (point->restitution_speed > 0 &&
            (normals[i].impulse > 0 ||
             od_strikes_along(point, point->separation, problem->substep->length))) {
            normals[i].error += contact->targets[i] - point->restitution_speed;
            contact->rebounds[i] = point->restitution_speed;
            rebounds = true;
            point->restitution_speed = 0;
        }
    }
    return rebounds;
}

bool od_finish_contact_moves(od_problem *problem) {
    const od_substep *substep = problem->substep;
    bool rebounds = false;
    for (int c = 0; c < problem->contacts.count; c++) {
        od_contact_constraint *contact = &problem->contacts.items[c];
        od_contact_manifold *manifold = contact->manifold;
        od_twist moves[2];
        for (int side = 0; side < 2; side++) {
            const od_body_step *step = od_step_of(substep, contact->bodies[side]);
            moves[side] = step ? step->move.twist : od_start_twist(substep, contact->bodies[side]);
        }
        for (int i = 0; i < manifold->count; i++) {
            double opening = od_dot(manifold->normal, relative_at(moves, contact->arms[i])) -
                             contact->resting_speeds[i];
            manifold->points[i].separation =
                (float)(manifold->points[i].separation + opening * substep->length);
            contact->rebounds[i] = 0;
        }
        rebounds |= manifold->bounces && aim_rebounds(problem, contact);
    }
    return rebounds;
}

static od_contact_state state_of(const od_laws *laws, const od_contact_constraint *contact,
                                 int index) {
    const od_scalar_law *pressing = &laws->scalars.items[contact->first_normal + index];
    const od_friction_law *friction = &laws->frictions.items[contact->first_friction + index];
    od_vec3 normal = contact->manifold->normal;
    double target =
        contact->rebounds[index] > 0 ? contact->rebounds[index] : contact->targets[index];
    return (od_contact_state){od_add_scaled(friction->impulse, normal, pressing->impulse),
                              od_add_scaled(friction->error, normal, pressing->error + target)};
}

double od_weigh_rebound(const od_problem *problem, const od_laws *stopped) {
    od_rebound_budget budget = {0};
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        for (int i = 0; i < contact->manifold->count; i++) {
            od_budget_rebound(&budget, contact->manifold, contact->rebounds[i],
                              contact->start_velocities[i], state_of(stopped, contact, i),
                              state_of(&problem->laws, contact, i));
        }
    }
    return od_affordable_rebound(&budget);
}

void od_store_contacts(const od_problem *problem, bool converged) {
    const od_substep *substep = problem->substep;
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        od_contact_manifold *manifold = contact->manifold;
        const od_scalar_law *normals = &problem->laws.scalars.items[contact->first_normal];
        const od_friction_law *frictions = &problem->laws.frictions.items[contact->first_friction];
        double per_step = 1 / substep->length;
        for (int i = 0; i < manifold->count; i++) {
            double force = od_max(normals[i].impulse, 0) * per_step;
            od_vec3 friction = od_scale(frictions[i].impulse, per_step);
            od_add_point_forces(substep, &manifold->points[i], force, friction);
            double limit = frictions[i].limit.coefficient * force;
            double gauge = od_friction_gauge(&frictions[i].limit, friction);
            if (frictions[i].regime == OD_AT_HIGH && od_limit_is_round(&frictions[i].limit) &&
                gauge > 0 && od_length_squared(frictions[i].error) > TOLERANCE * TOLERANCE) {
                friction = od_scale(friction, limit / gauge); /* so that it starts as sliding */
            }
            bool is_a_guide = converged && contact->rebounds[i] == 0;
            manifold->points[i].last_normal_force = is_a_guide ? (float)force : 0;
            manifold->points[i].last_friction_force =
                is_a_guide ? od_pack(friction) : (od_float3){0};
        }
        if (contact->resists_turning) {
            manifold->rolling_torque =
                od_pack(od_scale(frictions[manifold->count].impulse, per_step));
        }
    }
}
