#include "physics/solver/simd/assembly.h"

#include "base/scalar.h"
#include "physics/contact/restitution.h"
#include "physics/solver/simd/port.h"

enum { MOST_SWEEPS = 4, MOST_REBOUND_SWEEPS = 16, MOST_ROUNDS = 6 };

static const double SETTLED_SPEED = 1e-6;

#define OD_EACH_LINKAGE(linkage, solver, assembly)                                        \
    for (od_linkage *linkage = (solver)->linkages.list.items + (assembly)->first_linkage; \
         linkage < (solver)->linkages.list.items + (assembly)->end_linkage; linkage++)

#define OD_EACH_CONSTRAINT(constraint, solver, assembly)                 \
    for (od_contact_constraint *constraint =                             \
             (solver)->constraints.items + (assembly)->first_constraint; \
         constraint < (solver)->constraints.items + (assembly)->end_constraint; constraint++)

static bool solve_linkages(od_tuned_solver *solver, const od_assembly *assembly) {
    bool changed = false;
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        od_flush_ports(&solver->linkages, linkage);
        changed |= od_linkage_solve(&solver->linkages, linkage);
    }
    return changed;
}

static void update_masses(od_tuned_solver *solver, const od_assembly *assembly) {
    const od_linkages *linkages = &solver->linkages;
    OD_EACH_CONSTRAINT (constraint, solver, assembly) {
        for (int side = 0; side < 2; side++) {
            int body = constraint->bodies[side];
            if (linkages->tick->bodies.items[body].jointed &&
                linkages->list.items[linkages->members.items[body].linkage].inverse_mass_is_stale) {
                od_constraint_forget_masses(constraint);
            }
        }
    }
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        od_update_mobilities(&solver->linkages, linkage);
    }
}

static void sweep_constraints(od_tuned_solver *solver, const od_assembly *assembly, od_pass pass) {
    int most_sweeps = pass == OD_PASS_REBOUND ? MOST_REBOUND_SWEEPS : MOST_SWEEPS;
    OD_EACH_CONSTRAINT (constraint, solver, assembly) {
        od_constraint_mark(constraint);
    }
    double largest_change = INFINITY;
    for (int sweep = 0; sweep < most_sweeps && largest_change > SETTLED_SPEED; sweep++) {
        largest_change = 0;
        OD_EACH_CONSTRAINT (constraint, solver, assembly) {
            largest_change =
                od_max(largest_change, od_constraint_solve(constraint, &solver->linkages, pass));
        }
    }
}

/* An impulse meant for a whole robot would fling its foot away once the ankle's motor gave. So the
 * contacts keep only as much of a sweep's work as takes no motor far past its limit. */
static void keep_bearable_share(od_tuned_solver *solver, const od_assembly *assembly) {
    double share = 1;
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        double work = od_pending_work(&solver->linkages, linkage);
        od_flush_ports(&solver->linkages, linkage);
        share = od_min(share, od_linkage_bearable_share(&solver->linkages, linkage, work));
    }
    if (share == 1) {
        return;
    }
    OD_EACH_CONSTRAINT (constraint, solver, assembly) {
        od_constraint_fall_back(constraint, &solver->linkages, share);
    }
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        linkage->steps_are_found = false;
    }
}

/* The contacts count on each motor either holding or giving way. If they make one do the other,
 * they are solved again. The joints come last, so they always hold. */
static void solve_contacts(od_tuned_solver *solver, const od_assembly *assembly, od_pass pass) {
    bool changed = true;
    for (int round = 0; round < MOST_ROUNDS && changed; round++) {
        update_masses(solver, assembly);
        sweep_constraints(solver, assembly, pass);
        keep_bearable_share(solver, assembly);
        changed = solve_linkages(solver, assembly);
    }
}

/* Lends or takes back each free body that one of the assembly's constraints touches. */
static void exchange_free_bodies(od_tuned_solver *solver, const od_assembly *assembly,
                                 void (*exchange)(const od_free_bodies *free_bodies, int body)) {
    const od_solver_body *bodies = solver->linkages.tick->bodies.items;
    OD_EACH_CONSTRAINT (constraint, solver, assembly) {
        for (int side = 0; side < 2; side++) {
            if (bodies[constraint->bodies[side]].inverse_mass > 0 &&
                !bodies[constraint->bodies[side]].jointed) {
                exchange(&solver->free_bodies, constraint->bodies[side]);
            }
        }
    }
}

void od_assembly_warm_start(od_tuned_solver *solver, const od_assembly *assembly) {
    od_linkages *linkages = &solver->linkages;
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        OD_EACH_MEMBER (index, linkages, linkage) {
            od_solver_body *body = &linkages->tick->bodies.items[index];
            body->change = od_twist_scale(body->acceleration, linkage->substep);
        }
        od_linkage_warm_start(linkages, linkage);
    }
    exchange_free_bodies(solver, assembly, od_free_bodies_lend);
    OD_EACH_CONSTRAINT (constraint, solver, assembly) {
        od_constraint_warm_start(constraint, linkages);
    }
    exchange_free_bodies(solver, assembly, od_free_bodies_take_back);
}

/* The warm start of a later sub-step, as repeat_changes in free_bodies.c. */
static void repeat_member_changes(od_tuned_solver *solver, const od_assembly *assembly) {
    od_linkages *linkages = &solver->linkages;
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        OD_EACH_MEMBER (index, linkages, linkage) {
            od_twist *change = &linkages->tick->bodies.items[index].change;
            od_twist *earlier = &linkages->members.items[index].earlier_change;
            od_twist latest = od_twist_sub(*change, *earlier);
            if (solver->substep_index == 2) {
                linkages->members.items[index].second_change = latest;
            }
            *earlier = *change;
            *change = od_twist_add(*change, latest);
        }
    }
}

static void move(od_tuned_solver *solver, const od_assembly *assembly) {
    od_linkages *linkages = &solver->linkages;
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        OD_EACH_MEMBER (index, linkages, linkage) {
            od_solver_body *body = &linkages->tick->bodies.items[index];
            od_twist velocity = od_twist_add(body->velocity, body->change);
            od_twist_accumulate(&body->displacement, &velocity, linkage->substep);
        }
    }
    OD_EACH_CONSTRAINT (constraint, solver, assembly) {
        od_constraint_move(constraint, linkages);
    }
}

static void tally(od_tuned_solver *solver, const od_assembly *assembly) {
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        od_linkage_tally(&solver->linkages, linkage, 1);
    }
    OD_EACH_CONSTRAINT (constraint, solver, assembly) {
        od_constraint_tally(constraint);
    }
}

void od_assembly_pass(od_tuned_solver *solver, const od_assembly *assembly) {
    exchange_free_bodies(solver, assembly, od_free_bodies_lend);
    if (solver->pass == OD_PASS_PUSH) {
        if (solver->substep_index > 0) {
            repeat_member_changes(solver, assembly);
        }
        solve_linkages(solver, assembly);
        solve_contacts(solver, assembly, OD_PASS_PUSH);
        move(solver, assembly);
    } else {
        solve_contacts(solver, assembly, OD_PASS_RELAX);
        tally(solver, assembly);
    }
    exchange_free_bodies(solver, assembly, od_free_bodies_take_back);
}

static void store_linkages(od_tuned_solver *solver, const od_assembly *assembly) {
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        od_linkage_store(&solver->linkages, linkage);
    }
}

static bool add_constraint(od_tuned_solver *solver, const od_tick_contact *contact, double duration,
                           bool rebound) {
    int index = solver->constraints.count;
    if (!od_array_resize(&solver->constraints, index + 1)) {
        return false;
    }
    od_constraint_load(&solver->constraints.items[index], &solver->linkages, contact, duration,
                       rebound);
    return true;
}

static bool touches_linkage(const od_tick *tick, const od_tick_contact *contact) {
    return tick->bodies.items[contact->bodies[0]].jointed ||
           tick->bodies.items[contact->bodies[1]].jointed;
}

bool od_assembly_add(od_tuned_solver *solver, const od_island *island, double substep) {
    od_linkages *linkages = &solver->linkages;
    const od_tick *tick = linkages->tick;
    bool alone = island->point_count == 0;
    od_assembly assembly = {island, .first_linkage = linkages->list.count,
                            .first_constraint = solver->constraints.count};
    if (!od_linkages_add(linkages, island, alone ? tick->world->settings.step : substep) ||
        !od_find_ports(linkages, island, assembly.first_linkage)) {
        return false;
    }
    OD_EACH_CONTACT (contact, tick, island) {
        if (touches_linkage(tick, contact) && !add_constraint(solver, contact, substep, false)) {
            return false;
        }
    }
    assembly.end_linkage = linkages->list.count;
    assembly.end_constraint = solver->constraints.count;
    if (!alone) {
        return od_array_push(&solver->assemblies, assembly);
    }
    od_assembly_warm_start(solver, &assembly);
    solve_linkages(solver, &assembly);
    move(solver, &assembly);
    tally(solver, &assembly);
    store_linkages(solver, &assembly);
    return true;
}

bool od_assembly_rebound(od_tuned_solver *solver, od_assembly assembly) {
    const od_tick *tick = solver->linkages.tick;
    double step = tick->world->settings.step;
    od_note_stop(solver->linkages.tick, assembly.island);
    solver->constraints.count = assembly.first_constraint = 0;
    OD_EACH_CONTACT (contact, tick, assembly.island) {
        bool struck = tick->bodies.items[contact->bodies[0]].impact_speed > 0 ||
                      tick->bodies.items[contact->bodies[1]].impact_speed > 0;
        bool soft = od_surface_is_soft(&od_manifold_at(tick->world, contact->manifold)->surface);
        if ((struck || touches_linkage(tick, contact)) && !soft &&
            !add_constraint(solver, contact, step, true)) {
            return false;
        }
    }
    assembly.end_constraint = solver->constraints.count;
    OD_EACH_LINKAGE (linkage, solver, &assembly) {
        od_linkage_tally(&solver->linkages, linkage, -1);
    }
    solve_contacts(solver, &assembly, OD_PASS_REBOUND);
    tally(solver, &assembly);
    OD_EACH_CONSTRAINT (constraint, solver, &assembly) {
        od_constraint_store(constraint, step, true);
    }
    return true;
}

/* Only for comparing two velocities of one body. */
static double rough_energy(const od_solver_body *body, const od_twist *velocity) {
    const od_mat3 *inverse = &body->inverse_inertia;
    return od_length_squared(velocity->linear) / body->inverse_mass +
           od_length_squared(velocity->angular) / (inverse->x.x + inverse->y.y + inverse->z.z);
}

/* Joints and springs keep their directions and stretch for the whole tick. That is stable only if
 * a body moves as if it had all of the tick's acceleration from the start, so the sub-steps' lag is
 * made up. An impact is no part of that acceleration, so it is taken from the second sub-step or
 * the last, whichever is the gentler. */
static void make_up_lag(od_linkages *linkages, const od_linkage *linkage, int substeps) {
    od_solver_body *bodies = linkages->tick->bodies.items;
    double second_excess = 0;
    OD_EACH_MEMBER (index, linkages, linkage) {
        const od_member *member = &linkages->members.items[index];
        od_twist last = od_twist_sub(bodies[index].change, member->earlier_change);
        second_excess += rough_energy(&bodies[index], &member->second_change) -
                         rough_energy(&bodies[index], &last);
    }
    double lag = linkage->substep * substeps * (substeps - 1) / 2;
    OD_EACH_MEMBER (index, linkages, linkage) {
        const od_member *member = &linkages->members.items[index];
        od_twist last = od_twist_sub(bodies[index].change, member->earlier_change);
        od_twist_accumulate(&bodies[index].displacement,
                            second_excess < 0 ? &member->second_change : &last, lag);
    }
}

bool od_assembly_finish(od_tuned_solver *solver, const od_assembly *assembly, int substeps) {
    OD_EACH_LINKAGE (linkage, solver, assembly) {
        make_up_lag(&solver->linkages, linkage, substeps);
    }
    bool done = !assembly->island->has_bounce || od_assembly_rebound(solver, *assembly);
    store_linkages(solver, assembly);
    return done;
}
