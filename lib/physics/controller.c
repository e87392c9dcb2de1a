#include "physics/controller.h"

#include "base/wall_clock.h"
#include "physics/constraint/joints.h"
#include "physics/contact/anticipation.h"
#include "physics/contact/contact_list.h"
#include "physics/contact/narrow_phase.h"
#include "physics/contact/restitution.h"
#include "physics/contact/touch.h"
#include "physics/edit/rigid.h"
#include "physics/motion/ccd.h"
#include "physics/motion/drag.h"
#include "physics/motion/integrate.h"
#include "physics/motion/sleep.h"
#include "physics/motion/solver_body.h"
#include "physics/solver/choice.h"
#include "physics/solver/island.h"
#include "physics/space/broad_phase.h"
#include "physics/space/ode_space.h"
#include "physics/space/pair.h"
#include "physics/space/pair_order.h"

/* Below this many pairs, or as much other work, passing data between cores costs more than it
 * saves. */
enum { LEAST_WORK_FOR_THREADS = 3000, WORK_OF_A_JOINT = 20 };

od_status od_controller_init(od_controller *controller, od_world *world, int vector_width) {
    controller->tick.world = world;
    controller->solvers.tick = &controller->tick;
    controller->thread_count = 1;
    controller->solvers.free_bodies.kernel = od_find_kernel(vector_width);
    if (!controller->solvers.free_bodies.kernel) {
        return od_fail(OD_UNSUPPORTED, "this processor has no vectors of width %d", vector_width);
    }
    controller->solvers.ode = od_ode_solver_create();
    if (!controller->solvers.ode || !od_array_push(&controller->tick.workers, (od_worker){0})) {
        return od_last_status();
    }
    return OD_OK;
}

static void keep_workers(od_controller *controller, int count) {
    od_tick *tick = &controller->tick;
    while (tick->workers.count > count) {
        od_worker *worker = &tick->workers.items[--tick->workers.count];
        od_array_free(&worker->found);
        od_array_free(&worker->partner_of);
        od_array_free(&worker->new_pairs);
        od_array_free(&worker->set_aside);
        od_array_free(&worker->contacts);
    }
    od_thread_pool_destroy(controller->pool);
    controller->pool = NULL;
}

void od_controller_free(od_controller *controller) {
    od_tick *tick = &controller->tick;
    od_projector_free(&controller->projector);
    od_solvers_free(&controller->solvers);
    od_breakage_free(&controller->breakage);
    od_ode_space_destroy(tick->ode_space);
    keep_workers(controller, 0);
    od_array_free(&tick->workers);
    od_array_free(&tick->scratch);
    od_array_free(&tick->pair_outcomes);
    od_array_free(&tick->jolts);
    od_array_free(&tick->bodies);
    od_array_free(&tick->contacts);
    od_array_free(&tick->joints);

    od_array_free(&tick->rows);
    od_array_free(&tick->transmissions);
    od_array_free(&tick->islands);

    od_array_free(&tick->roots);

    od_array_free(&tick->changed_pairs);
    od_array_free(&tick->broken_joints);
}

void od_controller_set_threads(od_controller *controller, int count) {
    controller->thread_count = count;
}

/* If the threads cannot be had, one does the work, to the same result. */
static void start_threads(od_controller *controller) {
    od_tick *tick = &controller->tick;
    keep_workers(controller, 1);
    if (controller->thread_count > 1 &&
        od_array_reserve(&tick->workers, controller->thread_count)) {
        controller->pool = od_thread_pool_create(controller->thread_count);
    }
    controller->thread_count = od_thread_pool_size(controller->pool);
    while (tick->workers.count < controller->thread_count) {
        tick->workers.items[tick->workers.count++] = (od_worker){0};
    }
}

static void arrange_threads(od_controller *controller) {
    od_tick *tick = &controller->tick;
    const od_world *world = tick->world;
    int64_t work = (int64_t)WORK_OF_A_JOINT * tick->joints.count + world->active_pairs.count +
                   world->awake.count;
    bool is_large = work >= LEAST_WORK_FOR_THREADS;
    if (tick->workers.count != controller->thread_count && (is_large || controller->pool)) {
        start_threads(controller);
    }
    tick->threads = is_large ? controller->pool : NULL;
}

static void finish_stage(od_controller *controller, od_tick_stage stage) {
    if (controller->timing) {
        double now = od_wall_seconds();
        controller->stats.stage_seconds[stage] += now - controller->stage_start;
        controller->stage_start = now;
    }
}

void od_controller_begin(od_controller *controller) {
    memset(controller->stats.stage_seconds, 0, sizeof controller->stats.stage_seconds);
    controller->stage_start = controller->timing ? od_wall_seconds() : 0;
}

static void collide(od_controller *controller) {
    od_tick *tick = &controller->tick;
    od_wake_joined(tick);
    od_find_new_pairs(tick);
    od_order_pairs(tick);
    finish_stage(controller, OD_TICK_BROAD_PHASE);
    od_update_manifolds(tick);
    od_anticipate_impacts(tick);
    finish_stage(controller, OD_TICK_NARROW_PHASE);
}

/* Their rows may wake more. */
static void take_late_inputs(od_tick *tick, od_late_inputs inputs) {
    while (inputs.give(inputs.context)) {
        od_wake_joined(tick);
        od_update_added_manifolds(tick);
    }
}

static void gather(od_controller *controller) {
    od_tick *tick = &controller->tick;
    od_breakage_prepare(&controller->breakage, tick);
    od_make_solver_bodies(tick);
    if (!tick->world->out_of_memory) {
        od_list_contacts(tick);
        od_plan_restitution(tick);
        od_list_joints(tick);
        od_find_islands(tick);
    }
    if (!tick->world->out_of_memory) {
        od_choose_solvers(tick);
    }
    finish_stage(controller, OD_TICK_ISLANDS);
}

static void solve(od_controller *controller) {
    od_tick *tick = &controller->tick;
    /* A checkpoint holds the pairs where they are, and a near callback decides what a wall is. */
    controller->solvers.may_add_contacts =
        !controller->breakage.is_possible && !tick->hooks.collide;
    od_solve_with_ode(&controller->solvers);
    finish_stage(controller, OD_TICK_ODE_SOLVER);
    od_solve_natively(&controller->solvers);
    od_count_solves(&controller->solvers, &controller->stats);
    finish_stage(controller, OD_TICK_TUNED_SOLVER);
    od_coast(tick);
}

/* It is done again while joints break. */
static void gather_and_solve(od_controller *controller, od_late_inputs late_inputs) {
    od_tick *tick = &controller->tick;
    od_world *world = tick->world;
    take_late_inputs(tick, late_inputs);
    od_apply_drag(tick);
    while (!world->out_of_memory) {
        gather(controller);
        if (!world->out_of_memory) {
            solve(controller);
        }
        if (world->out_of_memory || !od_break_overloaded(&controller->breakage, tick)) {
            break;
        }
        od_apply_edits(world, &controller->projector);
        od_update_added_manifolds(tick);
        take_late_inputs(tick, late_inputs);
    }
    od_breakage_end(&controller->breakage, tick);
}

static void stop_at_targets(const od_tick *tick) {
    for (int i = 0; i < tick->islands.count; i++) {
        int index = tick->bodies.items[tick->islands.items[i].first_body].rigid;
        od_rigid *rigid = &tick->world->rigids.items[index];
        if (rigid->ticks_to_stop > 0 && --rigid->ticks_to_stop == 0) {
            od_rigid_set_velocity(tick->world, index, (od_twist){0});
        }
    }
}

static void move(od_controller *controller) {
    od_tick *tick = &controller->tick;
    od_integrate(tick);
    finish_stage(controller, OD_TICK_INTEGRATE);
    od_find_new_pairs(tick);
    finish_stage(controller, OD_TICK_BROAD_PHASE);
    od_undo_tunnelling(tick);
    od_finish_joints(tick);
    od_find_touches(tick);
    od_fall_asleep(tick);
    stop_at_targets(tick);
    finish_stage(controller, OD_TICK_INTEGRATE);
}

static void count_work(od_controller *controller) {
    const od_tick *tick = &controller->tick;
    od_tick_stats *stats = &controller->stats;
    stats->awake_bodies = tick->bodies.count - 1;
    stats->pairs = tick->pair_outcomes.count;
    stats->contacts = tick->contacts.count;
    stats->islands = tick->islands.count;
    stats->ode_islands = 0;
    for (int i = 0; i < tick->islands.count; i++) {
        stats->ode_islands += tick->islands.items[i].in_ode;
    }
}

od_status od_controller_step(od_controller *controller, od_late_inputs late_inputs) {
    od_tick *tick = &controller->tick;
    const od_world *world = tick->world;
    od_finish_reshaping(tick->world);
    od_breakage_begin(&controller->breakage, tick->world);
    od_apply_edits(tick->world, &controller->projector);
    if (world->out_of_memory) {
        return OD_NO_MEMORY;
    }
    arrange_threads(controller);
    finish_stage(controller, OD_TICK_INPUTS);
    collide(controller);
    if (tick->fault.kind != OD_NO_PAIR_FAULT) {
        return OD_INVALID;
    }
    gather_and_solve(controller, late_inputs);
    if (world->out_of_memory) {
        return OD_NO_MEMORY;
    }
    int diverged = od_find_diverged(tick);
    if (diverged != 0) {
        controller->diverged_part =
            world->rigids.items[tick->bodies.items[diverged].rigid].first_part;
        return OD_DIVERGED;
    }
    move(controller);
    count_work(controller);
    if (tick->fault.kind != OD_NO_PAIR_FAULT) {
        return OD_INVALID;
    }
    return world->out_of_memory ? OD_NO_MEMORY : OD_OK;
}

void od_controller_end(od_controller *controller) {
    od_tick *tick = &controller->tick;
    od_settle_touches(tick);
    od_pairs_retire(tick->world);
    tick->rows.count = tick->transmissions.count = 0;
    tick->broken_joints.count = 0;
    finish_stage(controller, OD_TICK_MESSAGES);
}
