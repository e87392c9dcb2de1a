#include "physics/solver/solve.h"

#include "base/unused.h"
#include "physics/solver/choice.h"
#include "physics/solver/late_contacts.h"

enum { CHUNKS_PER_WORKER = 8 };

void od_multibodies_free(od_multibodies *multibodies) {
    for (int i = 0; i < multibodies->count; i++) {
        od_multibody_free(&multibodies->items[i]);
    }
    od_array_free(multibodies);
}

void od_solvers_free(od_solvers *solvers) {
    od_ode_solver_destroy(solvers->ode);
    od_free_bodies_free(&solvers->free_bodies);
    od_array_free(&solvers->rebounds);
    od_multibodies_free(&solvers->by_worker);
    od_multibodies_free(&solvers->in_piles);
    od_array_free(&solvers->multibody_islands);
}

static void step_island(const od_solvers *solvers, od_island *island, int worker) {
    od_tick *tick = solvers->tick;
    od_multibody *multibody = &solvers->by_worker.items[worker];
    multibody->ode = island->in_ode ? od_ode_bench_of(solvers->ode, worker) : NULL;
    multibody->may_restart = solvers->may_add_contacts && !island->lacks_contacts;
    island->lacks_contacts = false;
    od_multibody_begin(multibody, tick, island);
    if (!tick->world->out_of_memory) {
        od_multibody_advance(multibody, tick->world->settings.step);
    }
    if (!tick->world->out_of_memory && !island->lacks_contacts) {
        od_multibody_end(multibody);
    }
}

static void step_chunk(void *context, int begin, int end, int worker) {
    const od_solvers *solvers = context;
    for (int i = begin; i < end; i++) {
        step_island(solvers, &solvers->tick->islands.items[solvers->multibody_islands.items[i]],
                    worker);
    }
}

/* Those that touch no pile. */
static void step_multibodies(od_solvers *solvers, bool in_ode, od_thread_pool *threads) {
    od_tick *tick = solvers->tick;
    od_int_array *islands = &solvers->multibody_islands;
    int workers = od_thread_pool_size(threads);
    bool ready = true;
    islands->count = 0;
    for (int i = 0; i < tick->islands.count; i++) {
        const od_island *island = &tick->islands.items[i];
        if (island->in_newton && !island->has_pile && island->in_ode == in_ode &&
            tick->bodies.items[island->first_body].place == OD_NONE) {
            ready &= od_array_push(islands, i);
        }
    }
    while (ready && islands->count > 0 && solvers->by_worker.count < workers) {
        ready = od_array_push(&solvers->by_worker, (od_multibody){0});
    }
    if (od_world_check_memory(tick->world, ready) && islands->count > 0) {
        od_parallel_for(threads, islands->count, islands->count / (CHUNKS_PER_WORKER * workers),
                        step_chunk, solvers);
    }
    for (int i = 0; i < islands->count && !tick->world->out_of_memory; i++) {
        od_island *island = &tick->islands.items[islands->items[i]];
        if (island->lacks_contacts) {
            od_add_late_contacts(tick, island);
            step_island(solvers, island, 0);
        }
    }
}

void od_solve_with_ode(od_solvers *solvers) {
    od_tick *tick = solvers->tick;
    if (tick->world->settings.solver != OD_SOLVER_ODE) {
        return;
    }
    od_thread_pool *threads = tick->ode_hook ? NULL : tick->threads;
    od_ode_solve_free_bodies(solvers->ode, tick, threads);
    if (!tick->world->out_of_memory) {
        step_multibodies(solvers, true, threads);
    }
}

/* The kernel's first pass must already feel the latest forces on the lent bodies. */
static void warm_start_lent_bodies(const od_solvers *solvers, od_multibody *multibody) {
    const od_substep *substep = &multibody->substep;
    od_twist *changes = multibody->lent_changes.items;
    memset(changes, 0, (size_t)substep->bodies.count * sizeof *changes);
    for (int c = 0; c < substep->contacts.count; c++) {
        const od_tick_contact *contact = &substep->tick->contacts.items[substep->contacts.items[c]];
        const od_contact_manifold *manifold =
            od_manifold_at(substep->tick->world, contact->manifold);
        for (int side = 0; side < 2; side++) {
            const od_solver_body *body = &substep->tick->bodies.items[contact->bodies[side]];
            for (int i = 0; i < manifold->count && body->place >= multibody->first_lent; i++) {
                const od_contact_manifold_point *point = &manifold->points[i];
                od_vec3 force = od_add_scaled(od_unpack(point->last_friction_force),
                                              manifold->normal, point->last_normal_force);
                od_twist wrench =
                    od_wrench(force, od_unpack(side == 1 ? point->arm_b : point->arm_a));
                od_twist response = od_body_response(body, &wrench);
                od_twist_accumulate(&changes[body->place], &response,
                                    (side == 1 ? 1 : -1) * solvers->kernel_substep);
            }
        }
    }
    for (int i = multibody->first_lent; i < substep->bodies.count; i++) {
        od_free_bodies_push(&solvers->free_bodies, substep->bodies.items[i].body, changes[i],
                            (od_twist){0});
    }
}

static void begin_piles(od_solvers *solvers) {
    od_tick *tick = solvers->tick;
    solvers->pile_count = 0;
    for (int i = 0; i < tick->islands.count; i++) {
        od_island *island = &tick->islands.items[i];
        if (!island->has_pile || !island->in_newton) {
            continue;
        }
        if (solvers->pile_count == solvers->in_piles.count &&
            !od_world_check_memory(tick->world,
                                   od_array_push(&solvers->in_piles, (od_multibody){0}))) {
            return;
        }
        od_multibody *multibody = &solvers->in_piles.items[solvers->pile_count++];
        od_multibody_begin(multibody, tick, island);
        if (tick->world->out_of_memory ||
            !od_world_check_memory(
                tick->world,
                od_array_reserve(&multibody->lent_changes, multibody->substep.bodies.count))) {
            return;
        }
        warm_start_lent_bodies(solvers, multibody);
    }
}

/* The kernel has given each lent body the latest sub-step's change again, as its warm start. That
 * is taken off, solved for anew, and put back. */
static void advance_in_pile(const od_solvers *solvers, od_multibody *multibody) {
    const od_substep *substep = &multibody->substep;
    double duration = solvers->kernel_substep;
    od_twist *changes = multibody->lent_changes.items;
    for (int i = multibody->first_lent; i < substep->bodies.count; i++) {
        od_body_step *lent = &substep->bodies.items[i];
        od_twist velocity = od_twist_add(substep->tick->bodies.items[lent->body].velocity,
                                         od_free_bodies_change(&solvers->free_bodies, lent->body));
        lent->end.twist = velocity;
        lent->start.twist = od_twist_sub(velocity, changes[i]);
        lent->displacement = (od_twist){0};
        changes[i] = lent->start.twist;
    }
    od_multibody_advance(multibody, duration);
    for (int i = multibody->first_lent; i < substep->bodies.count; i++) {
        od_body_step *lent = &substep->bodies.items[i];
        od_twist velocity = od_twist_add(substep->tick->bodies.items[lent->body].velocity,
                                         od_free_bodies_change(&solvers->free_bodies, lent->body));
        changes[i] = od_twist_sub(lent->end.twist, changes[i]);
        od_twist_accumulate(&lent->displacement, &lent->end.twist, -duration);
        od_free_bodies_push(&solvers->free_bodies, lent->body,
                            od_twist_sub(lent->end.twist, velocity), lent->displacement);
    }
}

static void advance_piles(void *context, int begin, int end, OD_UNUSED int worker) {
    const od_solvers *solvers = context;
    for (int i = begin; i < end; i++) {
        advance_in_pile(solvers, &solvers->in_piles.items[i]);
    }
}

static bool is_in_kernel(const od_island *island) {
    return island->has_pile || (!island->in_newton && island->point_count > 0 && !island->in_ode);
}

static void run_kernel(od_solvers *solvers) {
    od_tick *tick = solvers->tick;
    od_free_bodies *free_bodies = &solvers->free_bodies;
    int substeps = od_choose_kernel_substeps(tick);
    solvers->kernel_substep = tick->world->settings.step / substeps;
    if (!od_world_check_memory(tick->world,
                               od_free_bodies_begin(free_bodies, tick, solvers->kernel_substep))) {
        return;
    }
    begin_piles(solvers);
    for (int i = 0; i < substeps && !tick->world->out_of_memory; i++) {
        if (i > 0) {
            od_free_bodies_next_substep(free_bodies);
        }
        od_free_bodies_solve(free_bodies, OD_PASS_PUSH);
        od_parallel_for(tick->threads, solvers->pile_count, 1, advance_piles, solvers);
        od_free_bodies_move(free_bodies);
        od_free_bodies_solve(free_bodies, OD_PASS_RELAX);
    }
    od_free_bodies_end(free_bodies);
    for (int i = 0; i < solvers->pile_count && !tick->world->out_of_memory; i++) {
        od_multibody_end(&solvers->in_piles.items[i]);
    }
    for (int i = 0; i < tick->islands.count && tick->has_bounce; i++) {
        const od_island *island = &tick->islands.items[i];
        if (island->has_bounce && is_in_kernel(island)) {
            od_world_check_memory(tick->world,
                                  od_rebound_free_bodies(&solvers->rebounds, tick, island));
        }
    }
}

void od_solve_natively(od_solvers *solvers) {
    od_tick *tick = solvers->tick;
    bool any_in_kernel = false;
    for (int i = 0; i < tick->islands.count && !any_in_kernel; i++) {
        any_in_kernel = is_in_kernel(&tick->islands.items[i]);
    }
    if (any_in_kernel && !tick->world->out_of_memory) {
        run_kernel(solvers);
    }
    if (any_in_kernel && !tick->world->out_of_memory) {
        od_review_choices(tick);
    }
    if (!tick->world->out_of_memory) {
        step_multibodies(solvers, false, tick->threads);
    }
}

static void count_multibody(od_multibody *multibody, od_tick_stats *stats) {
    stats->substeps += multibody->substeps;
    stats->newton_iterations += multibody->newton.iterations;
    multibody->substeps = multibody->newton.iterations = 0;
}

void od_count_solves(od_solvers *solvers, od_tick_stats *stats) {
    stats->ode_failures += (uint64_t)od_ode_end_tick(solvers->ode);
    stats->substeps = stats->newton_iterations = 0;
    for (int i = 0; i < solvers->by_worker.count; i++) {
        count_multibody(&solvers->by_worker.items[i], stats);
    }
    for (int i = 0; i < solvers->in_piles.count; i++) {
        count_multibody(&solvers->in_piles.items[i], stats);
    }
}
