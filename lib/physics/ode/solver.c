#include "physics/ode/solver.h"

#include "physics/ode/attempt.h"
#include "physics/rebound.h"

enum { MOST_FRICTION_ATTEMPTS = 4, MOST_QUICK_ATTEMPTS = 2 };

/* Only `solver: ode` brings islands this large, or needs a second ODE solver to fall back on. */
enum { MOST_DIRECT_ROWS = 400, QUICK_ITERATIONS = 50, RESCUE_ITERATIONS = 400 };

struct od_ode_solver {
    od_rigs rigs;
    od_attempt attempt;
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
        od_rigs_free(&solver->rigs);
        od_array_free(&solver->attempt.rows);
        od_array_free(&solver->attempt.points);
        od_array_free(&solver->attempt.rolling);
        free(solver);
    }
}

void od_ode_solver_forget(od_ode_solver *solver) {
    od_rigs_free(&solver->rigs);
}

static od_ode_outcome attempt_once(od_attempt *attempt, int iterations) {
    const od_tick *tick = attempt->tick;
    attempt->rows.count = 0;
    od_rig_pose(attempt->rig, tick, attempt->island);
    od_ode_add_rows(attempt);
    od_ode_add_contacts(attempt);
    if (tick->ode_hook) {
        tick->ode_hook(&(od_ode_island){attempt}, tick->ode_hook_user);
    }
    od_ode_outcome outcome =
        od_ode_step(attempt->rig->world, tick->world->settings.step, iterations);
    dJointGroupEmpty(attempt->rigs->transients);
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
    if (iterations == 0 && attempt->calm) {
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

static void read_movers(const od_attempt *attempt) {
    const od_rig_body *body = attempt->rig->bodies.items;
    OD_EACH_MOVER (mover, attempt->tick, attempt->island) {
        od_twist velocity = od_ode_velocity(body++->body);
        mover->change = od_twist_sub(velocity, mover->velocity);
        if (!attempt->relaxing) {
            mover->displacement = od_twist_scale(velocity, attempt->tick->world->settings.step);
        }
    }
    if (!attempt->relaxing && attempt->island->has_bounce) {
        od_note_stop(attempt->tick, attempt->island);
    }
}

/* Changes no patch, row or joint unless it succeeds. */
static od_ode_outcome solve_island(od_attempt *attempt, int iterations) {
    attempt->relaxing = false;
    if (!od_world_check_memory(attempt->tick->world, od_ode_list_contacts(attempt))) {
        return OD_ODE_GAVE_UP;
    }
    od_ode_outcome outcome = solve_with_friction(attempt, iterations);
    if (outcome == OD_ODE_SOLVED && od_ode_prepare_relaxing(attempt)) {
        read_movers(attempt);
        attempt->relaxing = true;
        outcome = solve_with_friction(attempt, iterations);
    }
    if (outcome == OD_ODE_SOLVED) {
        read_movers(attempt);
        od_ode_read_rows(attempt);
        od_ode_store_reactions(attempt);
        od_ode_store_contacts(attempt);
    }
    return outcome;
}

/* ODE's assertions catch what is not finite, but it is better never to trip them. */
static bool is_tame(const od_tick *tick, const od_island *island) {
    double size = 0;
    OD_EACH_MOVER (mover, tick, island) {
        size += od_twist_dot(&mover->acceleration, &mover->acceleration);
    }
    return size < 1e30;
}

static void hand_over(od_tick *tick, od_island *island) {
    island->in_ode = false;
    OD_EACH_MOVER (mover, tick, island) {
        mover->change = mover->displacement = (od_twist){0};
    }
}

static bool solve_or_rescue(od_ode_solver *solver, od_tick *tick, od_island *island) {
    od_attempt *attempt = &solver->attempt;
    attempt->tick = tick;
    attempt->island = island;
    attempt->rigs = &solver->rigs;
    attempt->rig = od_rigs_find(&solver->rigs, tick, island);
    if (!od_world_check_memory(
            tick->world, attempt->rig && od_array_reserve(&attempt->rows, island->row_count))) {
        return true;
    }
    od_ode_outcome outcome =
        solve_island(attempt, island->row_count > MOST_DIRECT_ROWS ? QUICK_ITERATIONS : 0);
    bool solved = outcome == OD_ODE_SOLVED;
    if (outcome == OD_ODE_GAVE_UP && tick->world->settings.solver == OD_SOLVER_ODE) {
        outcome = solve_island(attempt, RESCUE_ITERATIONS);
    }
    OD_EACH_MOVER (mover, tick, island) {
        solver->rigs.by_mover.items[mover - tick->movers.items] = NULL;
    }
    if (outcome == OD_ODE_CRASHED) {
        od_rigs_free(&solver->rigs);
    }
    if (outcome != OD_ODE_SOLVED) {
        hand_over(tick, island);
    }
    return solved;
}

int od_ode_solve(od_ode_solver *solver, od_tick *tick) {
    int failures = 0;
    for (int i = 0; i < tick->islands.count; i++) {
        od_island *island = &tick->islands.items[i];
        island->in_ode = island->in_ode && is_tame(tick, island);
        if (island->in_ode) {
            failures += !solve_or_rescue(solver, tick, island);
        }
    }
    od_rigs_sweep(&solver->rigs);
    return failures;
}
