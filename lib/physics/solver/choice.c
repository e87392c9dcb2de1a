#include "physics/solver/choice.h"

#include "base/scalar.h"
#include "physics/contact/manifold.h"
#include "physics/solver/island.h"
#include "physics/solver/simd/substep.h"

/* dWorldStep is exact, but cubic in rows, and it fails on stacks. */
enum { MOST_ODE_ROWS = 120, MOST_ODE_FREE_BODIES = 2 };

/* The cost of the Newton solver grows fast with the size of a heap of free bodies, so larger ones
 * stay in the kernel even where they touch a multibody. */
enum { LARGEST_NEWTON_HEAP = 16 };

/* Up to this size, an island can afford extra sweeps for every impact. */
enum { SMALL_ISLAND = 12 };

/* Iteration converges slowly when a body rests on a much lighter one. */
static const double HARD_MASS_RATIO = 20;
static const double HARD_LOAD_PER_MASS = 300; /* N/kg */

/* A tower of n blocks of size a buckles on its contacts' springs when n^3 g substep^2 / a is
 * about 1. */
static const double NEAR_BUCKLING = 0.3;
static const double FEWEST_TOWER_BLOCKS = 4;
static const double MOST_CONTACTS_PER_BLOCK = 1.25;

/* Marks the bodies that are struck by much heavier ones, or that bear far more than their weight.
 * Returns whether there are any. */
static bool strain_light_bodies(od_tick *tick, const od_island *island) {
    if (island->most_inverse_mass <= HARD_MASS_RATIO * island->least_inverse_mass) {
        return false;
    }
    bool any = false;
    OD_EACH_CONTACT (contact, tick, island) {
        double load = od_manifold_load(od_manifold_at(tick->world, contact->manifold));
        for (int side = 0; side < 2; side++) {
            od_solver_body *own = &tick->bodies.items[contact->bodies[side]];
            double other = tick->bodies.items[contact->bodies[1 - side]].inverse_mass;
            bool is_struck =
                contact->impact && other > 0 && own->inverse_mass > HARD_MASS_RATIO * other;
            bool is_light = own->inverse_mass > HARD_MASS_RATIO * island->least_inverse_mass;
            if (is_struck || (is_light && load * own->inverse_mass > HARD_LOAD_PER_MASS)) {
                own->strained = any = true;
            }
        }
    }
    return any;
}

/* Now, or in the latest tick, whose forces the next solve starts from. */
static bool feels_an_impact(const od_tick *tick, const od_island *island) {
    OD_EACH_CONTACT (contact, tick, island) {
        double load = od_manifold_load(od_manifold_at(tick->world, contact->manifold));
        double inverse_mass = od_max(tick->bodies.items[contact->bodies[0]].inverse_mass,
                                     tick->bodies.items[contact->bodies[1]].inverse_mass);
        if (contact->impact || load * inverse_mass > HARD_LOAD_PER_MASS) {
            return true;
        }
    }
    return false;
}

/* It has about one contact to a body, and a body that bears half of them all is small enough
 * to buckle. */
static bool is_slender_tower(const od_tick *tick, const od_island *island) {
    const od_world *world = tick->world;
    double height = island->body_count;
    if (height < FEWEST_TOWER_BLOCKS ||
        island->contact_count > MOST_CONTACTS_PER_BLOCK * height + 1) {
        return false;
    }
    double gravity = od_length(world->settings.gravity);
    double substep = world->settings.step / od_substep_count(world->settings.step);
    double buckling_size = height * height * height * gravity * substep * substep / NEAR_BUCKLING;
    OD_EACH_CONTACT (contact, tick, island) {
        double load = od_manifold_load(od_manifold_at(world, contact->manifold));
        for (int side = 0; side < 2; side++) {
            const od_solver_body *own = &tick->bodies.items[contact->bodies[side]];
            if (load * own->inverse_mass > height * gravity / 2 &&
                2 * world->rigids.items[own->rigid].inradius < buckling_size) {
                return true;
            }
        }
    }
    return false;
}

static bool suits_ode(const od_tick *tick, const od_island *island, bool crushes) {
    od_solver solver = tick->world->settings.solver;
    /* A coupling spans up to four bodies, and ODE has no joint for more than two. */
    if (island->has_coupling) {
        return false;
    }
    if (solver != OD_SOLVER_AUTO) {
        return solver == OD_SOLVER_ODE;
    }
    if (island->row_count > MOST_ODE_ROWS) {
        return false;
    }
    if (island->jointed_count > 0) {
        return false;
    }
    bool few_are_free = island->body_count <= MOST_ODE_FREE_BODIES;
    /* Free bodies need a direct solver only where iteration would not converge. */
    return (crushes && island->point_count > 1) ||
           (few_are_free && island->has_impact && island->point_count > 2);
}

/* Gives a multibody the heaps of free bodies in its island, apart from piles. */
static void sort_heaps(od_tick *tick, od_island *island) {
    int *roots = tick->roots.items;
    int *sizes = NULL;
    if (!island->in_ode && island->body_count - island->jointed_count > LARGEST_NEWTON_HEAP) {
        sizes = od_tick_scratch(tick, (size_t)tick->bodies.count * sizeof *sizes);
    }
    OD_EACH_BODY (body, tick, island) {
        int index = (int)(body - tick->bodies.items);
        body->in_multibody = body->jointed || !sizes;
        roots[index] = index;
        if (sizes) {
            sizes[index] = 0;
        }
    }
    if (!sizes) {
        return;
    }
    OD_EACH_CONTACT (contact, tick, island) {
        if (!od_touches_multibody(tick, contact) &&
            tick->bodies.items[contact->bodies[0]].inverse_mass > 0 &&
            tick->bodies.items[contact->bodies[1]].inverse_mass > 0) {
            od_unite(roots, contact->bodies[0], contact->bodies[1]);
        }
    }
    OD_EACH_BODY (body, tick, island) {
        sizes[od_find_root(roots, (int)(body - tick->bodies.items))]++;
    }
    OD_EACH_BODY (body, tick, island) {
        body->in_multibody =
            sizes[od_find_root(roots, (int)(body - tick->bodies.items))] <= LARGEST_NEWTON_HEAP;
        island->has_pile |= !body->in_multibody;
    }
}

static void choose_solver(od_tick *tick, od_island *island) {
    if (island->jointed_count > 0) {
        island->in_ode = suits_ode(tick, island, false);
        sort_heaps(tick, island);
        if (island->has_pile) {
            strain_light_bodies(tick, island);
        }
        return;
    }
    island->in_ode = suits_ode(tick, island, strain_light_bodies(tick, island));
    if (island->in_ode) {
        return;
    }
    if ((island->body_count <= SMALL_ISLAND && feels_an_impact(tick, island)) ||
        is_slender_tower(tick, island)) {
        OD_EACH_BODY (body, tick, island) {
            body->strained = true;
        }
    }
}

void od_choose_solvers(od_tick *tick) {
    for (int i = 0; i < tick->islands.count; i++) {
        if (!od_island_is_free(&tick->islands.items[i])) {
            choose_solver(tick, &tick->islands.items[i]);
        }
    }
}
