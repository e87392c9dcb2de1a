#include "physics/solver/choice.h"

#include "base/scalar.h"
#include "physics/contact/manifold.h"
#include "physics/solver/heaps.h"
#include "physics/solver/island.h"
#include "physics/solver/load_path.h"
#include "physics/solver/residual.h"
#include "physics/solver/simd/substep.h"

/* A residual that no impact caused lasts, and the Newton solver does best from its own forces. */
enum { NEWTON_TICKS = 25 };

/* Free bodies that stand on the ground, within this ratio of the largest in their island, are its
 * hubs if they are few. */
static const double HUB_SIZE_RATIO = 3;

/* A pile of small parts needs shorter sub-steps to be as stiff, for its size, as one of large
 * parts. At three times this sag, a stack of 16 cubes buckles. */
static const double MOST_RELATIVE_SAG = 1.7e-4;
enum { MOST_KERNEL_SUBSTEPS = 64 };

/* Iteration converges slowly when a body rests on a much lighter one. */
static const double HARD_MASS_RATIO = 20;
static const double HARD_LOAD_PER_MASS = 300; /* N/kg */

/* Marks the bodies that are struck by much heavier ones, or that bear far more than their weight.
 * The kernel fails outright on those without extra sweeps. */
static void strain_light_bodies(od_tick *tick, od_island *island) {
    if (island->body_count == island->jointed_count || island->body_count == 1) {
        return;
    }
    double least = INFINITY, most = 0; /* of the inverse masses */
    OD_EACH_BODY (body, tick, island) {
        least = od_min(least, body->inverse_mass);
        most = od_max(most, body->inverse_mass);
    }
    if (most <= HARD_MASS_RATIO * least) {
        return;
    }
    OD_EACH_CONTACT (contact, tick, island) {
        double load = od_manifold_load(od_manifold_at(tick->world, contact->manifold));
        for (int side = 0; side < 2; side++) {
            od_solver_body *own = &tick->bodies.items[contact->bodies[side]];
            double other = tick->bodies.items[contact->bodies[1 - side]].inverse_mass;
            bool is_struck =
                contact->impact && other > 0 && own->inverse_mass > HARD_MASS_RATIO * other;
            bool is_light = own->inverse_mass > HARD_MASS_RATIO * least;
            own->strained |=
                is_struck || (is_light && load * own->inverse_mass > HARD_LOAD_PER_MASS);
            island->is_strained |= own->strained;
        }
    }
}

static void give_to_newton(od_tick *tick, od_island *island) {
    island->in_newton = true;
    OD_EACH_BODY (body, tick, island) {
        body->in_multibody = true;
    }
}

static void choose_for_mechanism(od_tick *tick, od_island *island) {
    give_to_newton(tick, island);
    if (!island->in_ode &&
        !od_is_affordable(island->contact_count, island->contact_count, island->contact_count)) {
        OD_EACH_BODY (body, tick, island) {
            body->is_hub = body->jointed;
        }
        od_set_piles_apart(tick, island);
    }
}

static bool touches_ground(const od_tick *tick, const od_tick_contact *contact) {
    return tick->bodies.items[contact->bodies[0]].inverse_mass == 0 ||
           tick->bodies.items[contact->bodies[1]].inverse_mass == 0;
}

/* What shares only a table or a tray with a pile need not share its solver. */
static void part_at_hubs(od_tick *tick, od_island *island) {
    double least = INFINITY, most = 0; /* of the reaches */
    OD_EACH_BODY (body, tick, island) {
        least = od_min(least, body->reach);
        most = od_max(most, body->reach);
    }
    if (most < HUB_SIZE_RATIO * least) {
        return;
    }
    int hubs = 0, contacts = 0, impacts = 0;
    OD_EACH_CONTACT (contact, tick, island) {
        int sides[2] = {od_heap_side(tick, contact, 0), od_heap_side(tick, contact, 1)};
        od_solver_body *body = &tick->bodies.items[od_max_int(sides[0], sides[1])];
        if (touches_ground(tick, contact) && HUB_SIZE_RATIO * body->reach > most) {
            body->is_hub = true;
            hubs++;
        }
    }
    if (od_is_affordable(0, (double)hubs * hubs, 0)) {
        od_set_piles_apart(tick, island);
        OD_EACH_CONTACT (contact, tick, island) {
            contacts += od_touches_multibody(tick, contact);
            impacts += od_touches_multibody(tick, contact) && contact->impact;
        }
        island->in_newton = od_is_affordable(contacts, hubs * hubs, impacts);
    }
    OD_EACH_BODY (body, tick, island) {
        body->in_multibody &= island->in_newton;
        body->is_hub = false;
    }
    island->has_pile |= !island->in_newton;
}

/* A pile cannot be solved again after the kernel, so an impact counts against it beforehand. */
static void choose_for_free_bodies(od_tick *tick, od_island *island, double sag_rate) {
    bool falls_short = island->needs_newton || od_would_sag(tick, island, sag_rate);
    island->has_pile =
        (falls_short || island->impact_count > 0) && !od_island_is_affordable(tick, island);
    if (island->has_pile) {
        part_at_hubs(tick, island);
    } else if (falls_short) {
        give_to_newton(tick, island);
    }
}

static void choose_solver(od_tick *tick, od_island *island, double sag_rate) {
    /* A coupling spans up to four bodies, and ODE has no joint for more than two. */
    island->in_ode = tick->world->settings.solver == OD_SOLVER_ODE && !island->has_coupling;
    strain_light_bodies(tick, island);
    if (island->jointed_count > 0) {
        choose_for_mechanism(tick, island);
    } else if (!island->in_ode) {
        choose_for_free_bodies(tick, island, sag_rate);
    }
    if (island->has_pile) {
        od_set_load_paths_apart(tick, island);
    }
}

void od_choose_solvers(od_tick *tick) {
    double sag_rate = od_sag_rate(tick->world->settings.step);
    for (int i = 0; i < tick->islands.count; i++) {
        if (!od_island_is_free(&tick->islands.items[i])) {
            choose_solver(tick, &tick->islands.items[i], sag_rate);
        }
    }
}

/* How far the bodies of a pile sag under their own weight, as a mean share of their size. */
static double relative_sag(const od_tick *tick, const od_island *island) {
    double sum = 0;
    OD_EACH_BODY (body, tick, island) {
        sum += body->in_multibody ? 0 : 1 / body->reach;
    }
    const od_world_settings *settings = &tick->world->settings;
    return settings->gravity_strength * od_sag_rate(settings->step) * sum / island->body_count;
}

/* The sag goes with the square of the sub-step. */
int od_choose_kernel_substeps(const od_tick *tick) {
    double sag = MOST_RELATIVE_SAG;
    for (int i = 0; i < tick->islands.count; i++) {
        if (tick->islands.items[i].has_pile) {
            sag = od_max(sag, relative_sag(tick, &tick->islands.items[i]));
        }
    }
    double count = od_substep_count(tick->world->settings.step) * sqrt(sag / MOST_RELATIVE_SAG);
    return (int)od_min(ceil(count), MOST_KERNEL_SUBSTEPS);
}

static void review_choice(od_tick *tick, od_island *island, double sag_rate) {
    island->has_pile = island->has_pile || !od_island_is_affordable(tick, island);
    if (island->has_pile || !od_has_residual(tick, island, sag_rate)) {
        return;
    }
    give_to_newton(tick, island);
    OD_EACH_BODY (body, tick, island) {
        body->change = (od_twist){0};
        tick->world->rigids.items[body->rigid].newton_ticks =
            island->impact_count > 0 ? 0 : NEWTON_TICKS;
    }
    OD_EACH_CONTACT (contact, tick, island) {
        od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        for (int i = 0; i < manifold->count; i++) {
            manifold->points[i].separation = manifold->points[i].start_separation;
        }
    }
}

void od_review_choices(od_tick *tick) {
    double sag_rate = od_sag_rate(tick->world->settings.step);
    for (int i = 0; i < tick->islands.count; i++) {
        od_island *island = &tick->islands.items[i];
        if (!island->in_newton && !island->in_ode && island->point_count > 0) {
            review_choice(tick, island, sag_rate);
        }
    }
}
