#include "physics/solver/ode/solver.h"

#include "physics/contact/restitution.h"
#include "physics/solver/ode/contacts.h"

enum { MOST_FRICTION_ATTEMPTS = 4, MOST_QUICK_ATTEMPTS = 2, CHUNKS_PER_WORKER = 8 };

/* Only `solver: ode` brings islands this large, or needs a second ODE solver to fall back on. */
enum { MOST_DIRECT_ROWS = 400, QUICK_ITERATIONS = 50, RESCUE_ITERATIONS = 400 };

/* What one thread solves islands with. */
typedef struct workbench {
    od_mirrors mirrors;
    od_attempt attempt;
    int failures;
} workbench;

struct od_ode_solver {
    OD_ARRAY(workbench) benches;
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
        workbench *bench = &solver->benches.items[--solver->benches.count];
        od_mirrors_free(&bench->mirrors);
        od_array_free(&bench->attempt.rows);
        od_array_free(&bench->attempt.points);
        od_array_free(&bench->attempt.rolling);
    }
}

static void set_up(void *context) {
    od_attempt *attempt = context;
    attempt->rows.count = 0;
    od_mirror_pose(attempt->mirror, attempt->tick, attempt->island);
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
        outcome = od_ode_step(attempt->mirror->world, tick->world->settings.step, iterations);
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
    if (iterations == 0 && !attempt->island->has_impact) {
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
    OD_EACH_BODY (body, attempt->tick, attempt->island) {
        od_twist velocity = od_ode_velocity(ode_body++->ode_body);
        body->change = od_twist_sub(velocity, body->velocity);
        if (!attempt->relaxing) {
            body->displacement = od_twist_scale(velocity, attempt->tick->world->settings.step);
        }
    }
    if (!attempt->relaxing && attempt->island->has_bounce) {
        od_note_stop(attempt->tick, attempt->island);
    }
}

/* Changes no manifold, row or joint unless it succeeds. */
static od_ode_outcome solve_island(od_attempt *attempt, int iterations) {
    attempt->relaxing = false;
    if (!od_world_check_memory(attempt->tick->world, od_ode_list_contacts(attempt))) {
        return OD_ODE_GAVE_UP;
    }
    /* Joints may forbid an overlap to shrink. Pushing on it then takes a huge force, which must not
     * count for friction, nor be the answer. */
    bool only_pushes =
        attempt->overlapping && !attempt->island->has_impact && !attempt->island->has_bounce;
    od_ode_outcome outcome =
        only_pushes ? attempt_once(attempt, iterations) : solve_with_friction(attempt, iterations);
    if (outcome == OD_ODE_SOLVED && (only_pushes || od_ode_prepare_relaxing(attempt))) {
        read_bodies(attempt);
        attempt->relaxing = true;
        outcome = solve_with_friction(attempt, iterations);
    }
    if (outcome == OD_ODE_SOLVED) {
        read_bodies(attempt);
        od_ode_read_rows(attempt);
        od_ode_store_reactions(attempt);
        od_ode_store_contacts(attempt);
    }
    return outcome;
}

/* ODE's assertions catch what is not finite, but it is better never to trip them. */
static bool is_tame(const od_tick *tick, const od_island *island) {
    double size = 0;
    OD_EACH_BODY (body, tick, island) {
        size += od_twist_dot(&body->acceleration, &body->acceleration);
    }
    return size < 1e30;
}

static void hand_over(od_tick *tick, od_island *island) {
    island->in_ode = false;
    OD_EACH_BODY (body, tick, island) {
        body->change = body->displacement = (od_twist){0};
    }
}

static void find_mirror(void *context) {
    od_attempt *attempt = context;
    attempt->mirror = od_mirrors_find(attempt->mirrors, attempt->tick, attempt->island);
}

static bool solve_or_rescue(workbench *bench, od_tick *tick, od_island *island) {
    od_attempt *attempt = &bench->attempt;
    attempt->tick = tick;
    attempt->island = island;
    attempt->mirrors = &bench->mirrors;
    if (!od_ode_guard(find_mirror, attempt)) {
        od_mirrors_free(&bench->mirrors);
        hand_over(tick, island);
        return false;
    }
    if (!od_world_check_memory(
            tick->world, attempt->mirror && od_array_reserve(&attempt->rows, island->row_count))) {
        return true;
    }
    od_ode_outcome outcome =
        solve_island(attempt, island->row_count > MOST_DIRECT_ROWS ? QUICK_ITERATIONS : 0);
    bool solved = outcome == OD_ODE_SOLVED;
    if (outcome == OD_ODE_GAVE_UP && tick->world->settings.solver == OD_SOLVER_ODE) {
        outcome = solve_island(attempt, RESCUE_ITERATIONS);
    }
    OD_EACH_BODY (body, tick, island) {
        bench->mirrors.by_body.items[body - tick->bodies.items] = NULL;
    }
    if (outcome == OD_ODE_CRASHED) {
        od_mirrors_free(&bench->mirrors);
    }
    if (outcome != OD_ODE_SOLVED) {
        hand_over(tick, island);
    }
    return solved;
}

static void solve_chunk(void *context, int begin, int end, int worker) {
    const od_ode_solver *solver = context;
    workbench *bench = &solver->benches.items[worker];
    for (int i = begin; i < end; i++) {
        od_island *island = &solver->tick->islands.items[i];
        island->in_ode = island->in_ode && is_tame(solver->tick, island);
        if (island->in_ode) {
            bench->failures += !solve_or_rescue(bench, solver->tick, island);
        }
    }
}

int od_ode_solve(od_ode_solver *solver, od_tick *tick) {
    od_thread_pool *threads = tick->ode_hook ? NULL : tick->threads;
    int workers = od_thread_pool_size(threads);
    while (solver->benches.count < workers) {
        if (!od_world_check_memory(tick->world, od_array_push(&solver->benches, (workbench){0}))) {
            return 0;
        }
    }
    solver->tick = tick;
    od_parallel_for(threads, tick->islands.count,
                    tick->islands.count / (CHUNKS_PER_WORKER * workers), solve_chunk, solver);
    int failures = 0;
    for (int i = 0; i < solver->benches.count; i++) {
        workbench *bench = &solver->benches.items[i];
        od_mirrors_sweep(&bench->mirrors);
        failures += bench->failures;
        bench->failures = 0;
    }
    return failures;
}
