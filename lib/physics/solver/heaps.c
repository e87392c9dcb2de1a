#include "physics/solver/heaps.h"

#include "base/scalar.h"
#include "physics/contact/manifold.h"
#include "physics/solver/island.h"

/* The Newton solver's cost grows with a heap's contacts, with the square of the number of cycles
 * among them, which fill its factors in, and with those that strike or slide. */
enum { MOST_NEWTON_COST = 1000 };
static const double SLIDING_SPEED = 0.002;

/* With a strained body it is worth any number of iterations, and this many cycles. */
enum { MOST_STRAINED_CYCLES = 100 };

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

static void add_to_heap(const od_tick *tick, const heaps *found, const od_tick_contact *contact,
                        bool bears) {
    int a = od_heap_side(tick, contact, 0);
    int b = od_heap_side(tick, contact, 1);
    found->contacts[od_max_int(a, b)]++;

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

bool od_is_affordable(double contacts, double cycles, double unsettled) {
    double iterations = od_clamp(unsettled * unsettled / 4, 1, od_max(contacts, 1));
    return contacts * iterations + cycles * cycles <= MOST_NEWTON_COST;
}

static bool heap_is_affordable(const heaps *found, int body) {
    int root = od_find_root(found->roots, body);
    return od_is_affordable(found->contacts[root], found->cycles[root], found->unsettled[root]);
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
        }
    }
    OD_EACH_CONTACT (contact, tick, island) {
        int body = od_max_int(od_heap_side(tick, contact, 0), od_heap_side(tick, contact, 1));
        if (body != 0 && heap_is_affordable(found, body)) {
            found->unsettled[od_find_root(found->roots, body)] += is_unsettled(tick, contact);
        }
    }
    return true;
}

/* A quick test that most piles fail: a forest has fewer edges than bodies. */
static bool may_be_affordable(const od_tick *tick, const od_island *island) {
    int cycles = 1 - island->body_count;
    int latest_pair = OD_NONE;
    OD_EACH_CONTACT (contact, tick, island) {
        if (!od_is_affordable(island->contact_count, od_max_int(cycles, 0), 0)) {
            return false;
        }
        cycles += contact->pair != latest_pair && od_heap_side(tick, contact, 0) != 0 &&
                  od_heap_side(tick, contact, 1) != 0 &&
                  od_manifold_load(od_manifold_at(tick->world, contact->manifold)) > 0;
        latest_pair = contact->pair;
    }
    return true;
}

bool od_island_is_affordable(od_tick *tick, const od_island *island) {
    if (od_is_affordable(island->contact_count, island->contact_count, island->contact_count)) {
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

void od_set_piles_apart(od_tick *tick, od_island *island) {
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
