/* Gives each island to its solver. Free bodies go through the soft-step kernel, all at once, and
 * then through the Newton solver if that was not good enough. A
 * multibody that touches a pile keeps pace with the kernel's sub-steps, and borrows the bodies that
 * it touches between the kernel's passes. */
#ifndef OD_PHYSICS_SOLVER_SOLVE_H
#define OD_PHYSICS_SOLVER_SOLVE_H

#include "physics/solver/multibody.h"
#include "physics/solver/simd/free_bodies.h"
#include "physics/solver/simd/rebound.h"

/* Scratch space, which holds nothing from one tick to the next. */
typedef OD_ARRAY(od_multibody) od_multibodies;

void od_multibodies_free(od_multibodies *multibodies);

typedef struct od_solvers {
    od_tick *tick;
    od_ode_solver *ode;
    od_free_bodies free_bodies;
    double kernel_substep; /* its length in this tick */
    od_rebound_contacts rebounds;
    od_multibodies by_worker, in_piles;
    int pile_count;
    od_int_array multibody_islands;
    bool may_add_contacts; /* see late_contacts.h */
} od_solvers;

void od_solvers_free(od_solvers *solvers);

/* The islands that are in ODE, and then the others, with any free bodies that ODE has given up on.
 * Lack of memory is noted in the world. */
void od_solve_with_ode(od_solvers *solvers);
void od_solve_natively(od_solvers *solvers);

/* Takes what the solvers have counted since the last call. */
void od_count_solves(od_solvers *solvers, od_tick_stats *stats);

#endif
