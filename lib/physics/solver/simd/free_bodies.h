/* Bodies without joints or rows, and the contacts among them, which the vector kernel solves. */
#ifndef OD_PHYSICS_SOLVER_SIMD_FREE_BODIES_H
#define OD_PHYSICS_SOLVER_SIMD_FREE_BODIES_H

#include "physics/solver/simd/coloring.h"
#include "physics/solver/simd/kernel.h"

typedef struct od_free_bodies {
    const od_kernel *kernel;
    od_coloring coloring;
    od_kernel_work work;        /* in the tick's scratch memory */
    od_record *earlier_changes; /* as the sub-step began */
    od_tick *tick;
} od_free_bodies;

/* The kernel of a width, the widest for 0, or NULL if this processor has none. */
const od_kernel *od_find_kernel(int width);

void od_free_bodies_free(od_free_bodies *free_bodies);

/* Begins the first sub-step, with gravity, loads and the latest tick's contact forces. */
bool od_free_bodies_begin(od_free_bodies *free_bodies, od_tick *tick, double substep);
void od_free_bodies_next_substep(od_free_bodies *free_bodies);
void od_free_bodies_solve(od_free_bodies *free_bodies, od_pass pass);
void od_free_bodies_move(od_free_bodies *free_bodies);

/* Writes the results to the bodies. The last pass has written the manifolds. */
void od_free_bodies_end(od_free_bodies *free_bodies);

/* For a body that a multibody touches: its change of velocity so far, and a way to add to that and
 * to its displacement. */
od_twist od_free_bodies_change(const od_free_bodies *free_bodies, int body);
void od_free_bodies_push(const od_free_bodies *free_bodies, int body, od_twist change,
                         od_twist shift);

#endif
