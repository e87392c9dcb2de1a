/* Bodies without joints or rows, and the contacts among them, which the vector kernel solves. */
#ifndef OD_PHYSICS_TUNED_LOOSE_H
#define OD_PHYSICS_TUNED_LOOSE_H

#include "physics/tuned/coloring.h"
#include "physics/tuned/kernel.h"

typedef struct od_loose {
    const od_kernel *kernel;
    od_coloring coloring;
    od_kernel_work work;        /* in the tick's scratch memory */
    od_record *earlier_changes; /* as the sub-step began */
    od_tick *tick;
} od_loose;

/* The kernel of a width, the widest for 0, or NULL if this processor has none. */
const od_kernel *od_find_kernel(int width);

void od_loose_free(od_loose *loose);

/* Begins the first sub-step, with gravity, loads and the latest tick's contact forces. */
bool od_loose_begin(od_loose *loose, od_tick *tick, double substep);
void od_loose_next_substep(od_loose *loose);
void od_loose_solve(od_loose *loose, od_pass pass);
void od_loose_move(od_loose *loose);

/* Writes the results to the movers. The last pass has written the patches. */
void od_loose_end(od_loose *loose);

/* Copy a mover's change of velocity out of the lanes and back, for a linkage that it touches. */
void od_loose_lend(const od_loose *loose, int mover);
void od_loose_take_back(const od_loose *loose, int mover);

#endif
