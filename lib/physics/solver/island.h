#ifndef OD_PHYSICS_SOLVER_ISLAND_H
#define OD_PHYSICS_SOLVER_ISLAND_H

#include "physics/state/tick.h"

/* Union-find: sets of bodies, each named by its lowest member. `roots` starts as 0, 1, 2... */
static inline int od_find_root(int *roots, int body) {
    while (roots[body] != body) {
        roots[body] = roots[roots[body]];
        body = roots[body];
    }
    return body;
}

static inline void od_unite(int *roots, int a, int b) {
    a = od_find_root(roots, a);
    b = od_find_root(roots, b);
    roots[a > b ? a : b] = a < b ? a : b;
}

/* Groups the bodies that constraints tie together, and lists each group's constraints. */
void od_find_islands(od_tick *tick);

/* Puts one of the tick's contacts at the head of its island's list. */
void od_add_to_island(od_tick *tick, int index);

#endif
