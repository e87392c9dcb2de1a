#include "physics/solver/simd/solver.h"

#include "base/unused.h"
#include "physics/solver/simd/assembly.h"

void od_tuned_solver_free(od_tuned_solver *solver) {
    od_free_bodies_free(&solver->free_bodies);
    od_linkages_free(&solver->linkages);
    od_array_free(&solver->constraints);
    od_array_free(&solver->assemblies);
}

static void pass_over_assemblies(void *context, int begin, int end, OD_UNUSED int worker) {
    od_tuned_solver *solver = context;
    for (int i = begin; i < end; i++) {
        od_assembly_pass(solver, &solver->assemblies.items[i]);
    }
}

static void run_pass(od_tuned_solver *solver, od_pass pass) {
    solver->pass = pass;
    od_free_bodies_solve(&solver->free_bodies, pass);
    od_parallel_for(solver->free_bodies.tick->threads, solver->assemblies.count, 1,
                    pass_over_assemblies, solver);
}

static void run_substeps(od_tuned_solver *solver, int substeps) {
    for (int i = 0; i < solver->assemblies.count; i++) {
        od_assembly_warm_start(solver, &solver->assemblies.items[i]);
    }
    for (solver->substep_index = 0; solver->substep_index < substeps; solver->substep_index++) {
        if (solver->substep_index > 0) {
            od_free_bodies_next_substep(&solver->free_bodies);
        }
        run_pass(solver, OD_PASS_PUSH);
        od_free_bodies_move(&solver->free_bodies);
        run_pass(solver, OD_PASS_RELAX);
    }
}

static bool finish(od_tuned_solver *solver, const od_tick *tick, int substeps) {
    od_free_bodies_end(&solver->free_bodies);
    for (int i = 0; i < solver->constraints.count; i++) {
        od_constraint_store(&solver->constraints.items[i], tick->world->settings.step, false);
    }
    bool done = true;
    for (int i = 0; i < solver->assemblies.count && done; i++) {
        done = od_assembly_finish(solver, &solver->assemblies.items[i], substeps);
    }
    for (int i = 0; i < tick->islands.count && tick->has_bounce && done; i++) {
        const od_island *island = &tick->islands.items[i];
        if (island->has_bounce && !island->in_ode && island->jointed_count == 0) {
            done = od_assembly_rebound(solver, (od_assembly){.island = island});
        }
    }
    return done;
}

/* Loops over an empty range still add to the arrays' pointers, so those must not be NULL. */
static bool clear(od_tuned_solver *solver, od_tick *tick) {
    solver->constraints.count = solver->assemblies.count = 0;
    return od_linkages_clear(&solver->linkages, tick) &&
           od_array_reserve(&solver->constraints, 1) && od_array_reserve(&solver->linkages.list, 1);
}

bool od_tuned_solve(od_tuned_solver *solver, od_tick *tick) {
    int substeps = od_substep_count(tick->world->settings.step);
    double substep = tick->world->settings.step / substeps;
    if (!clear(solver, tick)) {
        return false;
    }
    bool has_contacts = false;
    for (int i = 0; i < tick->islands.count; i++) {
        const od_island *island = &tick->islands.items[i];
        if (island->in_ode) {
            continue;
        }
        has_contacts |= island->point_count > 0;
        if (island->jointed_count > 0 && !od_assembly_add(solver, island, substep)) {
            return false;
        }
    }
    if (!has_contacts) {
        return true;
    }
    if (!od_free_bodies_begin(&solver->free_bodies, tick, substep)) {
        return false;
    }
    run_substeps(solver, substeps);
    return finish(solver, tick, substeps);
}
