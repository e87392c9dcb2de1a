#include "physics/solver/newton/solver.h"

#include "base/scalar.h"
#include "physics/articulation/projection.h"
#include "physics/constraint/equality.h"

enum { FULL_STEPS = 6, ACCELERATED_STEPS = 16, MOST_ITERATIONS = 130, MOST_FAILURES = 3 };

/* Of the multipliers. A servo that moves its load much faster needs many, so they go on while they
 * help. */
enum { SURE_UPDATES = 12, MOST_UPDATES = 200 };
static const double LEAST_PROGRESS = 0.7;

/* Coulomb's law can have no solution, as in Painleve's paradox. So after this many steps or updates
 * friction may only fall, which always ends, and keeps the bodies apart. */
enum { UNCAPPED_STEPS = 90, UNCAPPED_UPDATES = 5 };

/* Friction's bounds are a fixed point, which can be circled for ever. So after the full steps they
 * go only this share of the way each time, and later ever less, as in a running mean. */
static const double RELAXATION = 0.7;
static const double RELAXING_STEPS = 8;

/* A push may move a body this many times as fast as it asks of its row. Where joints all but forbid
 * the overlap to shrink, it would be far more. */
static const double MOST_LEVERAGE = 4;

void od_newton_free(od_newton *newton) {
    od_problem *problem = &newton->problem;

    od_system_free(&problem->system);
    od_laws_free(&problem->laws);

    od_array_free(&problem->dofs);
    od_array_free(&problem->rows);
    od_array_free(&problem->terms);
    od_array_free(&problem->contacts);
    od_laws_free(&newton->position_laws);
    od_array_free(&newton->known_impulses);
    od_array_free(&newton->stops);
    od_array_free(&newton->pulls);
}

static void factor_hessian(od_problem *problem, od_laws *laws) {
    od_system_clear_blocks(&problem->system);
    od_add_row_slopes(problem, laws);
    od_add_contact_slopes(problem, laws);
    od_system_factor(&problem->system);
    laws->has_new_slopes = false;
}

/* The position laws add to `move`, and the others to `end`. */
static void iterate(od_newton *newton, od_laws *laws, bool searches) {
    od_problem *problem = &newton->problem;
    if (laws->has_new_slopes) {
        factor_hessian(problem, laws);
    }
    od_apply_rows(problem, laws, OD_MISSING_IMPULSES);
    od_apply_contacts(problem, laws, OD_MISSING_IMPULSES);
    od_system_solve(&problem->system);
    od_measure_rows(problem, laws);
    od_measure_contacts(problem, laws);

    double share = searches ? od_search_line(laws) : 1;
    od_take_step(laws, share);
    od_body_step *bodies = problem->substep->bodies.items;
    const od_variable *variables = problem->system.variables.items;
    bool moves = laws == &newton->position_laws;
    for (int i = 0, count = problem->substep->bodies.count; i < count; i++) {
        od_add_link_velocity(moves ? &bodies[i].move : &bodies[i].end, &variables[i].change, share);
    }
    newton->iterations++;
}

/* The laws have been linearised. While only friction has yet to settle, the multipliers follow
 * along, which mostly saves an update afterwards. */
static bool minimise(od_newton *newton, od_laws *laws) {
    for (int i = 1; i <= MOST_ITERATIONS; i++) {
        iterate(newton, laws, i > FULL_STEPS);
        double relaxation = i < FULL_STEPS ? 1 : od_min(RELAXATION, RELAXING_STEPS / i);
        laws->caps_friction |= i >= UNCAPPED_STEPS;
        if (od_linearise(laws, relaxation, i < ACCELERATED_STEPS && !laws->caps_friction)) {
            return true;
        }
        if (i < FULL_STEPS && laws->has_secant && od_penalty_error(laws) > 1) {
            od_update_multipliers(laws, false);
        }
    }
    return false;
}

/* An error that the multipliers do not bring down is one that no impulse can: the laws conflict. */
static void solve_velocities(od_newton *newton) {
    od_laws *laws = &newton->problem.laws;
    double error = INFINITY;
    for (int i = 0, failures = 0;; i++) {
        laws->caps_friction |= i >= UNCAPPED_UPDATES;
        bool settled = minimise(newton, laws);
        failures += !settled;
        double before = error;
        error = od_penalty_error(laws);
        bool is_exact = error <= 1;
        bool is_stuck = i >= SURE_UPDATES && !(settled && error < LEAST_PROGRESS * before);
        if (is_exact || is_stuck || failures == MOST_FAILURES || i == MOST_UPDATES) {
            newton->converged = settled && is_exact && od_friction_is_whole(laws);
            laws->caps_friction = false;
            return;
        }
        od_update_multipliers(laws, i > 0);
        laws->has_secant = false;
    }
}

static inline od_twist known_impulse(const od_body_step *body, double length) {
    return od_twist_add(body->inertial, od_twist_scale(body->load, length));
}

static bool pose_problem(od_problem *problem, od_substep *substep) {
    problem->substep = substep;
    if (!od_system_reset(&problem->system, substep->bodies.count)) {
        return false;
    }
    for (int i = 0; i < substep->trees.count; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        od_system_set_tree(&problem->system, (int)(tree->bodies - substep->bodies.items),
                           tree->links, tree->articulation->link_count, tree->articulation->floats);
    }
    for (int i = substep->first_free_body; i < substep->bodies.count; i++) {
        const od_body_step *body = &substep->bodies.items[i];
        od_system_set_free_body(&problem->system, i, body->mass, &body->inertia);
    }
    return od_list_equalities(substep) && od_list_rows(problem) &&
           od_list_contact_constraints(problem) && od_system_order(&problem->system);
}

static bool pose_and_solve(od_newton *newton, od_substep *substep) {
    if (!pose_problem(&newton->problem, substep) ||
        !od_array_resize(&newton->known_impulses, substep->bodies.count)) {
        return false;
    }
    for (int i = 0; i < substep->bodies.count; i++) {
        od_body_step *body = &substep->bodies.items[i];
        od_twist impulse = known_impulse(body, substep->length);
        od_variable *variable = &newton->problem.system.variables.items[i];
        variable->impulse = newton->known_impulses.items[i] = impulse;
        for (int k = 0; body->link && k < body->link->dof_count; k++) {
            od_add_linear_law(variable, k, body->passive[k], body->start.v[k], substep->length);
        }
        body->end = body->start;
    }
    od_linearise_as_before(&newton->problem.laws);
    solve_velocities(newton);
    return true;
}

bool od_newton_solve(od_newton *newton, od_substep *substep) {
    if (!od_array_reserve(&newton->pulls, substep->bodies.count) ||
        !pose_and_solve(newton, substep)) {
        return false;
    }
    return !od_add_geometric_stiffness(&newton->problem, newton->pulls.items) ||
           pose_and_solve(newton, substep);
}

void od_newton_solve_again(od_newton *newton) {
    const od_substep *substep = newton->problem.substep;
    for (int i = 0; i < substep->bodies.count; i++) {
        od_twist impulse = known_impulse(&substep->bodies.items[i], substep->length);
        newton->problem.system.variables.items[i].impulse =
            od_twist_sub(impulse, newton->known_impulses.items[i]);
        newton->known_impulses.items[i] = impulse;
    }
    od_retarget_equalities(&newton->problem);
    solve_velocities(newton);
}

/* The fastest that a law asks to be pushed, of those that would not get there by themselves. */
static double fastest_push(const od_laws *laws) {
    double fastest = 0;
    for (int i = 0; i < laws->scalars.count; i++) {
        const od_scalar_law *law = &laws->scalars.items[i];
        if (law->push != 0 && (law->regime == OD_HOLDING || law->error / law->push < 1)) {
            fastest = od_max(fastest, fabs(law->push));
        }
    }
    return fastest;
}

/* Split impulses: overlap is undone by a velocity that the bodies move with, but do not keep. */
static bool correct_positions(od_newton *newton) {
    od_substep *substep = newton->problem.substep;
    double push = fastest_push(&newton->problem.laws);
    if (push == 0) {
        for (int i = 0; i < substep->bodies.count; i++) {
            substep->bodies.items[i].move = substep->bodies.items[i].end;
        }
        return true;
    }
    if (!od_pose_position_laws(&newton->position_laws, &newton->problem.laws)) {
        return false;
    }
    for (int i = 0; i < substep->bodies.count; i++) {
        substep->bodies.items[i].move = (od_link_velocity){0};
    }
    od_linearise_as_before(&newton->position_laws);
    minimise(newton, &newton->position_laws);
    newton->problem.laws.has_new_slopes = true;
    double fastest = 0;
    for (int i = 0; i < substep->bodies.count; i++) {
        fastest = od_max(fastest, od_length_squared(substep->bodies.items[i].move.twist.linear));
    }
    double share = od_min(MOST_LEVERAGE * od_max(push, 0.25) / sqrt(fastest), 1);
    for (int i = 0; i < substep->bodies.count; i++) {
        od_body_step *body = &substep->bodies.items[i];
        od_link_velocity move = body->end;
        od_add_link_velocity(&move, &body->move, share);
        body->move = move;
    }
    return true;
}

/* Newton-Euler, from the leaves: a joint supplies whatever of its subtree's change of momentum the
 * other impulses do not. */
static void find_tree_reactions(od_newton *newton, const od_tree_step *tree) {
    const od_substep *substep = newton->problem.substep;
    const od_world *world = substep->tick->world;
    ptrdiff_t first = tree->bodies - substep->bodies.items;
    od_variable *variables = &newton->problem.system.variables.items[first];
    for (int i = tree->articulation->link_count - 1; i > 0; i--) {
        const od_link *link = &tree->links[i];
        od_twist change = od_twist_sub(tree->bodies[i].end.twist, tree->bodies[i].start.twist);
        od_twist others =
            od_twist_add(variables[i].impulse, newton->known_impulses.items[first + i]);
        od_twist impulse = od_twist_sub(od_link_momentum(link, &change), others);
        od_twist *on_parent = &variables[link->parent].impulse;
        *on_parent = od_twist_sub(*on_parent, od_shift_wrench(&impulse, link->offset));
        od_twist wrench = od_twist_scale(impulse, 1 / substep->length);
        substep->tick->joints.items[world->joints.items[link->joint].entry].reaction =
            od_link_reaction(link, &tree->links[link->parent], &wrench);
    }
}

static void store_forces(od_newton *newton) {
    od_problem *problem = &newton->problem;
    const od_substep *substep = problem->substep;
    OD_EACH_JOINT (entry, substep->tick, substep->island) {
        entry->reaction = (od_twist){0};
    }
    od_apply_rows(problem, &problem->laws, OD_GIVEN_IMPULSES);
    od_apply_contacts(problem, &problem->laws, OD_GIVEN_IMPULSES);
    for (int i = 0; i < substep->trees.count; i++) {
        find_tree_reactions(newton, &substep->trees.items[i]);
    }
    od_store_rows(problem);
    od_add_equality_reactions(substep);
    od_note_loop_work(substep);
    od_store_contacts(problem, newton->converged);
}

/* What the velocity products would do in the next half of a sub-step, against all that holds. */
static void find_leads(od_problem *problem) {
    const od_substep *substep = problem->substep;
    od_variable *variables = problem->system.variables.items;
    for (int i = 0; i < substep->first_free_body; i++) {
        variables[i].impulse =
            od_twist_scale(substep->bodies.items[i].drift_wrench, -substep->length / 2);
    }
    od_apply_curving(problem);
    od_system_solve(&problem->system);
    for (int i = 0; i < substep->first_free_body; i++) {
        memcpy(substep->bodies.items[i].lead, variables[i].change.v, sizeof variables[i].change.v);
    }
}

/* The points that have struck have their new targets. The position laws' room is free again. */
static bool rebound(od_newton *newton) {
    od_problem *problem = &newton->problem;
    const od_substep *substep = problem->substep;
    if (!od_laws_copy(&newton->position_laws, &problem->laws) ||
        !od_array_resize(&newton->stops, substep->bodies.count)) {
        return false;
    }
    for (int i = 0; i < substep->bodies.count; i++) {
        newton->stops.items[i] = substep->bodies.items[i].end;
    }
    bool had_converged = newton->converged;
    od_linearise_for_new_targets(&problem->laws);
    solve_velocities(newton);
    newton->converged &= had_converged;
    double share = od_weigh_rebound(problem, &newton->position_laws);
    for (int i = 0; i < substep->bodies.count && share < 1; i++) {
        od_link_velocity *end = &substep->bodies.items[i].end;
        od_link_velocity excess = *end;
        od_add_link_velocity(&excess, &newton->stops.items[i], -1);
        od_add_link_velocity(end, &excess, share - 1);
    }
    return true;
}

bool od_newton_finish(od_newton *newton) {
    if (newton->problem.substep->is_last && newton->problem.substep->trees.count > 0) {
        find_leads(&newton->problem);
    }

    if (!correct_positions(newton)) {
        return false;
    }
    if (od_finish_contact_moves(&newton->problem) && !rebound(newton)) {
        return false;
    }
    store_forces(newton);
    return true;
}
