#ifndef OD_PHYSICS_MOTION_ISLAND_H
#define OD_PHYSICS_MOTION_ISLAND_H

#include "physics/tick.h"

/* Groups the movers that constraints tie together, and chooses each island's solver. The choice
 * depends on the island alone. */
void od_find_islands(od_tick *tick);

/* Sets of movers, each named by its lowest member. `roots` starts as 0, 1, 2... */
static inline int od_find_root(int *roots, int mover) {
    while (roots[mover] != mover) {
        roots[mover] = roots[roots[mover]];
        mover = roots[mover];
    }
    return mover;
}

static inline void od_unite(int *roots, int a, int b) {
    a = od_find_root(roots, a);
    b = od_find_root(roots, b);
    roots[a > b ? a : b] = a < b ? a : b;
}

#endif
