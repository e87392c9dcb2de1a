#include "physics/solver/ode/solver.h"

#include "physics/articulation/projection.h"
#include "physics/contact/restitution.h"
#include "physics/solver/ode/contacts.h"

#include <float.h>

enum { MOST_FRICTION_ATTEMPTS = 4, MOST_QUICK_ATTEMPTS = 2, CHUNKS_PER_WORKER = 8 };

/* QuickStep takes the islands that are too large for dWorldStep, or that it gives up on. */
enum { MOST_DIRECT_ROWS = 400, QUICK_ITERATIONS = 50, RESCUE_ITERATIONS = 400 };

struct od_ode_bench {
    od_mirrors mirrors;
    od_attempt attempt;
    od_system system; /* for reading joints' rates */
    int failures;
};

struct od_ode_solver {
    OD_ARRAY(od_ode_bench) benches;
    od_tick *tick;
};

od_ode_solver *od_ode_solver_create(void) {
    if (od_ode_start() != OD_OK) {
        return NULL;
    }
    od_ode_solver *solver = calloc(1, sizeof *solver);
    if (!solver) {
        od_out_of_memory();
    }
    return solver;
}

void od_ode_solver_destroy(od_ode_solver *solver) {
    if (solver) {
        od_ode_solver_forget(solver);
        od_array_free(&solver->benches);
        free(solver);
    }
}

void od_ode_solver_forget(od_ode_solver *solver) {
    while (solver->benches.count > 0) {
        od_ode_bench *bench = &solver->benches.items[--solver->benches.count];
        od_mirrors_free(&bench->mirrors);
        od_system_free(&bench->system);
        od_array_free(&bench->attempt.rows);
        od_array_free(&bench->attempt.points);
        od_array_free(&bench->attempt.rolling);
    }
}

static void set_up(void *context) {
    od_attempt *attempt = context;
    attempt->rows.count = 0;
    od_mirror_pose(attempt->mirror, attempt->substep);
    od_ode_add_rows(attempt);
    od_ode_add_contacts(attempt);
}

/* The hook is left outside the guard, which must not jump out of a user's function. */
static od_ode_outcome attempt_once(od_attempt *attempt, int iterations) {
    const od_tick *tick = attempt->tick;
    od_ode_outcome outcome = OD_ODE_CRASHED;
    if (od_ode_guard(set_up, attempt)) {
        if (tick->ode_hook) {
            tick->ode_hook(&(od_ode_island){attempt}, tick->ode_hook_user);
        }
        outcome = od_ode_step(attempt->mirror->world, attempt->substep->length, iterations);
    }
    dJointGroupEmpty(attempt->mirrors->transients);
    return outcome;
}

/* It is settled if the presumed rows held, and friction needs no second attempt. */
static od_ode_outcome solve_presuming(od_attempt *attempt, bool *settled) {
    attempt->presuming = true;
    od_ode_outcome outcome = attempt_once(attempt, 0);
    *settled = outcome == OD_ODE_SOLVED && od_ode_rows_are_within_bounds(attempt) &&
               od_ode_read_contacts(attempt);
    attempt->presuming = false;
    return outcome;
}

static od_ode_outcome solve_with_friction(od_attempt *attempt, int iterations) {
    if (iterations == 0 && attempt->island->impact_count == 0) {
        bool settled = false;
        od_ode_outcome outcome = solve_presuming(attempt, &settled);
        if (settled || outcome == OD_ODE_CRASHED) {
            return outcome;
        }
    }
    int most = iterations == 0 ? MOST_FRICTION_ATTEMPTS : MOST_QUICK_ATTEMPTS;
    for (int i = 1;; i++) {
        od_ode_outcome outcome = attempt_once(attempt, iterations);
        if (outcome != OD_ODE_SOLVED || od_ode_read_contacts(attempt) || i == most) {
            return outcome;
        }
    }
}

static void read_bodies(const od_attempt *attempt) {
    const od_mirror_body *ode_body = attempt->mirror->ode_bodies.items;
    double share = attempt->relaxing ? od_ode_weigh_rebound(attempt) : 1;
    OD_EACH_BODY (body, attempt->tick, attempt->island) {
        od_twist velocity = od_ode_velocity(ode_body++->ode_body);
        od_body_step *step =
            od_step_of(attempt->substep, (int)(body - attempt->tick->bodies.items));
        if (share < 1) {
            od_twist stop = step ? step->end.twist : od_twist_add(body->velocity, body->change);
            od_twist rebound = od_twist_sub(velocity, stop);
            od_twist_accumulate(&velocity, &rebound, share - 1);
        }
        if (step) {
            step->end.twist = velocity;
            step->move.twist = attempt->relaxing ? step->move.twist : velocity;
            continue;
        }
        body->change = od_twist_sub(velocity, body->velocity);
        if (!attempt->relaxing) {
            body->displacement = od_twist_scale(velocity, attempt->substep->length);
        }
    }
}

static bool is_past_a_limit(const od_substep *substep) {
    for (int i = 0; i < substep->drives.count; i++) {
        if (substep->drives.items[i].push != 0) {
            return true;
        }
    }
    return false;
}

/* Changes no manifold, row or joint. */
static od_ode_outcome solve_island(od_attempt *attempt, int iterations) {
    attempt->relaxing = false;
    if (!od_world_check_memory(attempt->tick->world, od_ode_list_contacts(attempt))) {
        return OD_ODE_GAVE_UP;
    }
    bool pushes_joints = is_past_a_limit(attempt->substep);
    /* Joints may forbid an overlap to shrink. Pushing on it then takes a huge force, which must not
     * count for friction, nor be the answer. */
    bool only_pushes =
        attempt->overlapping && attempt->island->impact_count == 0 && !attempt->island->has_bounce;
    od_ode_outcome outcome =
        only_pushes ? attempt_once(attempt, iterations) : solve_with_friction(attempt, iterations);
    if (outcome == OD_ODE_SOLVED &&
        (only_pushes || od_ode_prepare_relaxing(attempt) || pushes_joints)) {
        read_bodies(attempt);
        attempt->relaxing = true;
        outcome = solve_with_friction(attempt, iterations);
    }
    if (outcome == OD_ODE_SOLVED) {
        read_bodies(attempt);
    }
    return outcome;
}

/* ODE's assertions catch what is not finite, but it is better never to trip them. */
static bool is_tame(const od_substep *substep) {
    double size = 0;
    OD_EACH_BODY (body, substep->tick, substep->island) {
        size += od_twist_dot(&body->acceleration, &body->acceleration);
    }
    for (int i = 0; i < substep->first_free_body; i++) {
        const od_body_step *step = &substep->bodies.items[i];
        size +=
            od_twist_dot(&step->load, &step->load) + od_twist_dot(&step->inertial, &step->inertial);
    }
    return size < 1e30;
}

static void find_mirror(void *context) {
    od_attempt *attempt = context;
    attempt->mirror = od_mirrors_find(attempt->mirrors, attempt->substep);
}

/* Those that a direct solver would have. */
static int count_rows(const od_tick *tick, const od_island *island) {
    int count = 3 * island->point_count;
    OD_EACH_JOINT (entry, tick, island) {
        const od_joint_data *joint = &tick->world->joints.items[entry->joint];
        count += od_constraint_row_count(joint) + od_dof_count(joint);
    }
    OD_EACH_ROW (request, tick, island) {
        count++;
    }
    return count;
}

static od_ode_outcome solve_or_rescue(od_ode_bench *bench) {
    od_attempt *attempt = &bench->attempt;
    const od_island *island = attempt->island;
    int row_count = count_rows(attempt->tick, island);
    int most_rows = row_count + attempt->substep->drives.count + 3 * island->contact_count;
    if (!od_ode_guard(find_mirror, attempt)) {
        return OD_ODE_CRASHED;
    }
    if (!od_world_check_memory(attempt->tick->world,
                               attempt->mirror && od_array_reserve(&attempt->rows, most_rows))) {
        return OD_ODE_GAVE_UP;
    }
    od_ode_outcome outcome =
        solve_island(attempt, row_count > MOST_DIRECT_ROWS ? QUICK_ITERATIONS : 0);
    bench->failures += outcome == OD_ODE_GAVE_UP;
    if (outcome == OD_ODE_GAVE_UP) {
        outcome = solve_island(attempt, RESCUE_ITERATIONS);
    }
    return outcome;
}

/* The joints' rates that come nearest to ODE's twists, which QuickStep leaves a little apart. */
static void read_rates(od_system *system, const od_tree_step *tree, bool of_move) {
    for (int i = od_first_moving_link(tree->articulation); i < tree->articulation->link_count;
         i++) {
        const od_body_step *step = &tree->bodies[i];
        od_twist change =
            od_twist_sub(of_move ? step->move.twist : step->end.twist, step->start.twist);
        system->variables.items[i].impulse = od_link_momentum(step->link, &change);
    }
    od_system_solve(system);
    for (int i = 0; i < tree->articulation->link_count; i++) {
        od_link_velocity *velocity = of_move ? &tree->bodies[i].move : &tree->bodies[i].end;
        *velocity = tree->bodies[i].start;
        od_add_link_velocity(velocity, &system->variables.items[i].change, 1);
    }
}

static bool read_trees(od_ode_bench *bench, const od_substep *substep) {
    for (int i = 0; i < substep->trees.count; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        if (!od_pose_masses(&bench->system, substep->tick->world, tree->articulation, false)) {
            return od_world_check_memory(substep->tick->world, false);
        }
        od_system_factor(&bench->system);
        read_rates(&bench->system, tree, false);
        read_rates(&bench->system, tree, true);
    }
    return true;
}

bool od_ode_solve_substep(od_ode_bench *bench, od_substep *substep) {
    od_attempt *attempt = &bench->attempt;
    attempt->substep = substep;
    attempt->tick = substep->tick;
    attempt->island = substep->island;
    attempt->mirrors = &bench->mirrors;
    od_ode_outcome outcome = is_tame(substep) ? solve_or_rescue(bench) : OD_ODE_GAVE_UP;
    if (outcome == OD_ODE_CRASHED) {
        bench->failures++;
        od_mirrors_free(&bench->mirrors);
    }
    OD_EACH_BODY (body, substep->tick, substep->island) {
        ptrdiff_t index = body - substep->tick->bodies.items;
        if (index < bench->mirrors.by_body.count) {
            bench->mirrors.by_body.items[index] = NULL;
        }
        if (outcome != OD_ODE_SOLVED) {
            body->change = body->displacement = (od_twist){0};
        }
    }
    substep->island->in_ode = outcome == OD_ODE_SOLVED && read_trees(bench, substep);
    return substep->island->in_ode;
}

/* What the velocity products would add in half a sub-step, against the drives that hold. */
static void find_leads(od_system *system, const od_substep *substep, const od_tree_step *tree) {
    for (int i = 0; i < tree->articulation->link_count; i++) {
        memset(tree->bodies[i].lead, 0, sizeof tree->bodies[i].lead);
    }
    if (tree->articulation->first_loop != OD_NONE ||
        !od_world_check_memory(substep->tick->world, od_pose_masses(system, substep->tick->world,
                                                                    tree->articulation, false))) {
        return;
    }
    od_variable *variables = system->variables.items;
    for (int i = 0; i < tree->articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        variables[i].impulse = od_twist_scale(tree->bodies[i].drift_wrench, -substep->length / 2);
        if (i == 0 || link->is_ball) {
            continue;
        }
        const od_tick_joint *entry =
            &substep->tick->joints.items[substep->tick->world->joints.items[link->joint].entry];
        for (int k = 0; k < entry->drive_count; k++) {
            const od_joint_drive *drive = &substep->drives.items[entry->first_drive + k];
            if (drive->row.law.force > drive->row.law.min_force &&
                drive->row.law.force < drive->row.law.max_force) {
                variables[i].joint_inertia[drive->axis] +=
                    substep->length / (drive->row.law.compliance + DBL_EPSILON);
            }
        }
    }
    od_system_factor(system);
    od_system_solve(system);
    for (int i = 0; i < tree->articulation->link_count; i++) {
        memcpy(tree->bodies[i].lead, variables[i].change.v, sizeof variables[i].change.v);
    }
}

void od_ode_store_substep(od_ode_bench *bench) {
    const od_substep *substep = bench->attempt.substep;
    od_ode_read_rows(&bench->attempt);
    od_ode_store_reactions(&bench->attempt);
    od_ode_store_contacts(&bench->attempt);
    for (int i = 0; i < substep->trees.count && substep->is_last; i++) {
        find_leads(&bench->system, substep, &substep->trees.items[i]);
    }
}

static void solve_chunk(void *context, int begin, int end, int worker) {
    const od_ode_solver *solver = context;
    od_ode_bench *bench = &solver->benches.items[worker];
    for (int i = begin; i < end; i++) {
        od_island *island = &solver->tick->islands.items[i];
        if (island->in_ode && island->jointed_count == 0) {
            od_substep whole_tick = {solver->tick, island, solver->tick->world->settings.step};
            if (od_ode_solve_substep(bench, &whole_tick)) {
                od_ode_store_substep(bench);
            }
        }
    }
}

void od_ode_solve_free_bodies(od_ode_solver *solver, od_tick *tick, od_thread_pool *threads) {
    int workers = od_thread_pool_size(threads);
    while (solver->benches.count < workers) {
        if (!od_world_check_memory(tick->world,
                                   od_array_push(&solver->benches, (od_ode_bench){0}))) {
            return;
        }
    }
    solver->tick = tick;
    od_parallel_for(threads, tick->islands.count,
                    tick->islands.count / (CHUNKS_PER_WORKER * workers), solve_chunk, solver);
}

od_ode_bench *od_ode_bench_of(const od_ode_solver *solver, int worker) {
    return &solver->benches.items[worker];
}

int od_ode_end_tick(od_ode_solver *solver) {
    int failures = 0;
    for (int i = 0; i < solver->benches.count; i++) {
        od_ode_bench *bench = &solver->benches.items[i];
        od_mirrors_sweep(&bench->mirrors);
        failures += bench->failures;
        bench->failures = 0;
    }
    return failures;
}
