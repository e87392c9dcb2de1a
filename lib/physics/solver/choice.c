#include "physics/solver/choice.h"

#include "base/scalar.h"
#include "physics/contact/manifold.h"
#include "physics/solver/island.h"
#include "physics/solver/residual.h"

/* The Newton solver's cost grows with a heap's contacts, with the square of the number of cycles
 * among them, which fill its factors in, and with those that strike or slide. */
enum { MOST_NEWTON_COST = 1000 };
static const double SLIDING_SPEED = 0.002;

/* A residual that no impact caused will last, and the Newton solver does best from its own forces.
 */
enum { NEWTON_TICKS = 25 };

/* With a strained body it is worth any number of iterations, and this many cycles. */
enum { MOST_STRAINED_CYCLES = 100 };

/* Free bodies that stand on the ground, within this ratio of the largest in their island, are its
 * hubs if they are few. */
static const double HUB_SIZE_RATIO = 3;

/* Iteration converges slowly when a body rests on a much lighter one. */
static const double HARD_MASS_RATIO = 20;
static const double HARD_LOAD_PER_MASS = 300; /* N/kg */

/* Marks the bodies that are struck by much heavier ones, or that bear far more than their weight.
 * The kernel fails outright on those without extra sweeps. */
static void strain_light_bodies(od_tick *tick, od_island *island) {
    if (island->body_count == island->jointed_count ||
        island->most_inverse_mass <= HARD_MASS_RATIO * island->least_inverse_mass) {
        return;
    }
    OD_EACH_CONTACT (contact, tick, island) {
        double load = od_manifold_load(od_manifold_at(tick->world, contact->manifold));
        for (int side = 0; side < 2; side++) {
            od_solver_body *own = &tick->bodies.items[contact->bodies[side]];
            double other = tick->bodies.items[contact->bodies[1 - side]].inverse_mass;
            bool is_struck =
                contact->impact && other > 0 && own->inverse_mass > HARD_MASS_RATIO * other;
            bool is_light = own->inverse_mass > HARD_MASS_RATIO * island->least_inverse_mass;
            own->strained |=
                is_struck || (is_light && load * own->inverse_mass > HARD_LOAD_PER_MASS);
            island->is_strained |= own->strained;
        }
    }
}

/* Free bodies that touch one another, as forests over the solver bodies. */
typedef struct heaps {
    int *roots;
    int *bearing_roots;                 /* by the contacts that count for cycles */
    int *contacts, *cycles, *unsettled; /* by root */
} heaps;

/* It strikes, or slides under load. */
static bool is_unsettled(const od_tick *tick, const od_tick_contact *contact) {
    const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
    if (contact->impact || od_manifold_load(manifold) * manifold->surface.friction == 0) {
        return contact->impact;
    }
    const od_contact_manifold_point *point = manifold->points;
    while (point->last_normal_force == 0) {
        point++;
    }
    od_vec3 slip = od_sub(
        od_twist_at(&tick->bodies.items[contact->bodies[1]].velocity, od_unpack(point->arm_b)),
        od_twist_at(&tick->bodies.items[contact->bodies[0]].velocity, od_unpack(point->arm_a)));
    return od_distance(slip, od_unpack(manifold->surface_velocity)) > SLIDING_SPEED;
}

static int free_side(const od_tick *tick, const od_tick_contact *contact, int side) {
    const od_solver_body *body = &tick->bodies.items[contact->bodies[side]];
    return body->inverse_mass > 0 && !body->is_hub ? contact->bodies[side] : 0;
}

static void add_to_heap(const od_tick *tick, const heaps *found, const od_tick_contact *contact,
                        bool bears) {
    int a = free_side(tick, contact, 0);
    int b = free_side(tick, contact, 1);
    found->contacts[od_max_int(a, b)]++;
    found->unsettled[od_max_int(a, b)] += is_unsettled(tick, contact);
    if (a == 0 || b == 0) {
        return;
    }
    od_unite(found->roots, a, b);
    if (bears) {
        found->cycles[a] +=
            od_find_root(found->bearing_roots, a) == od_find_root(found->bearing_roots, b);
        od_unite(found->bearing_roots, a, b);
    }
}

/* Where the forces are known, a contact without any fills nothing in. False without memory. */
static bool find_heaps(od_tick *tick, const od_island *island, bool knows_forces, heaps *found) {
    size_t count = (size_t)tick->bodies.count;
    int *memory = od_tick_scratch(tick, 5 * count * sizeof *memory);
    if (!memory) {
        return false;
    }
    *found =
        (heaps){memory, memory + count, memory + 2 * count, memory + 3 * count, memory + 4 * count};
    found->contacts[0] = found->unsettled[0] = 0;
    OD_EACH_BODY (body, tick, island) {
        int index = (int)(body - tick->bodies.items);
        found->roots[index] = found->bearing_roots[index] = index;
        found->contacts[index] = found->cycles[index] = found->unsettled[index] = 0;
    }
    int latest_pair = OD_NONE;
    OD_EACH_CONTACT (contact, tick, island) {
        bool bears =
            contact->pair != latest_pair &&
            (!knows_forces || od_manifold_load(od_manifold_at(tick->world, contact->manifold)) > 0);
        add_to_heap(tick, found, contact, bears);
        latest_pair = bears ? contact->pair : latest_pair;
    }
    OD_EACH_BODY (body, tick, island) {
        int index = (int)(body - tick->bodies.items);
        int root = od_find_root(found->roots, index);
        if (root != index) {
            found->contacts[root] += found->contacts[index];
            found->cycles[root] += found->cycles[index];
            found->unsettled[root] += found->unsettled[index];
        }
    }
    return true;
}

static bool is_affordable(double contacts, double cycles, double unsettled) {
    double iterations = od_clamp(unsettled * unsettled / 4, 1, od_max(contacts, 1));
    return contacts * iterations + cycles * cycles <= MOST_NEWTON_COST;
}

static bool heap_is_affordable(const heaps *found, int body) {
    int root = od_find_root(found->roots, body);
    return is_affordable(found->contacts[root], found->cycles[root], found->unsettled[root]);
}

/* A quick test that most piles fail: a forest has fewer edges than bodies. */
static bool may_be_affordable(const od_tick *tick, const od_island *island) {
    int cycles = 1 - island->body_count;
    int latest_pair = OD_NONE;
    OD_EACH_CONTACT (contact, tick, island) {
        if (!is_affordable(island->contact_count, od_max_int(cycles, 0), 0)) {
            return false;
        }
        cycles += contact->pair != latest_pair && free_side(tick, contact, 0) != 0 &&
                  free_side(tick, contact, 1) != 0 &&
                  od_manifold_load(od_manifold_at(tick->world, contact->manifold)) > 0;
        latest_pair = contact->pair;
    }
    return true;
}

static bool island_is_affordable(od_tick *tick, const od_island *island) {
    if (is_affordable(island->contact_count, island->contact_count, island->contact_count)) {
        return true;
    }
    heaps found;
    if (island->is_strained && island->contact_count <= MOST_NEWTON_COST &&
        find_heaps(tick, island, true, &found)) {
        return found.cycles[od_find_root(found.roots, island->first_body)] <= MOST_STRAINED_CYCLES;
    }
    return may_be_affordable(tick, island) && find_heaps(tick, island, true, &found) &&
           heap_is_affordable(&found, island->first_body);
}

static void give_to_newton(od_tick *tick, od_island *island) {
    island->in_newton = true;
    OD_EACH_BODY (body, tick, island) {
        body->in_multibody = true;
    }
}

/* The Newton solver gets the hubs, and all the heaps between them but for piles. */
static void set_piles_apart(od_tick *tick, od_island *island) {
    heaps found;
    if (!find_heaps(tick, island, false, &found)) {
        return;
    }
    island->has_pile = false;
    OD_EACH_BODY (body, tick, island) {
        body->in_multibody = heap_is_affordable(&found, (int)(body - tick->bodies.items));
        island->has_pile |= !body->in_multibody;
    }
}

static void choose_for_mechanism(od_tick *tick, od_island *island) {
    give_to_newton(tick, island);
    if (!island->in_ode &&
        !is_affordable(island->contact_count, island->contact_count, island->contact_count)) {
        OD_EACH_BODY (body, tick, island) {
            body->is_hub = body->jointed;
        }
        set_piles_apart(tick, island);
    }
}

/* What shares only a table or a tray with a pile need not share its solver. */
static void part_at_hubs(od_tick *tick, od_island *island) {
    if (island->most_reach < HUB_SIZE_RATIO * island->least_reach) {
        return;
    }
    int hubs = 0, contacts = 0, impacts = 0;
    OD_EACH_CONTACT (contact, tick, island) {
        int sides[2] = {free_side(tick, contact, 0), free_side(tick, contact, 1)};
        od_solver_body *body = &tick->bodies.items[od_max_int(sides[0], sides[1])];
        bool is_grounded = tick->bodies.items[contact->bodies[0]].inverse_mass *
                               tick->bodies.items[contact->bodies[1]].inverse_mass ==
                           0;
        if (is_grounded && HUB_SIZE_RATIO * body->reach > island->most_reach) {
            body->is_hub = true;
            hubs++;
        }
    }
    if (is_affordable(0, (double)hubs * hubs, 0)) {
        set_piles_apart(tick, island);
        OD_EACH_CONTACT (contact, tick, island) {
            contacts += od_touches_multibody(tick, contact);
            impacts += od_touches_multibody(tick, contact) && contact->impact;
        }
        island->in_newton = is_affordable(contacts, hubs * hubs, impacts);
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
        (falls_short || island->impact_count > 0) && !island_is_affordable(tick, island);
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
}

void od_choose_solvers(od_tick *tick) {
    double sag_rate = od_sag_rate(tick->world->settings.step);
    for (int i = 0; i < tick->islands.count; i++) {
        if (!od_island_is_free(&tick->islands.items[i])) {
            choose_solver(tick, &tick->islands.items[i], sag_rate);
        }
    }
}

static void review_choice(od_tick *tick, od_island *island, double sag_rate) {
    island->has_pile = island->has_pile || !island_is_affordable(tick, island);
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
