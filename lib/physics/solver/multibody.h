/* Takes an island that has joints or rows through a tick, in as many sub-steps as its fastest turn
 * or its tautest link calls for. Each is solved by the Newton solver, or by ODE. */
#ifndef OD_PHYSICS_SOLVER_MULTIBODY_H
#define OD_PHYSICS_SOLVER_MULTIBODY_H

#include "physics/solver/newton/solver.h"
#include "physics/solver/ode/solver.h"

/* A zeroed one is empty. It can serve one island after another. */
typedef struct od_multibody {
    od_substep substep;
    od_newton newton;
    od_ode_bench *ode; /* for an island that is in ODE */
    int first_lent;    /* the bodies from here on are a pile's, and the kernel's to move */
    double frequency;  /* sub-steps a second */
    bool may_restart;  /* for contacts that it lacks; see late_contacts.h */
    od_int_array walls;
    OD_ARRAY(double) swings;
    OD_ARRAY(od_twist)
    lent_changes; /* what it gave each lent body in the kernel's latest sub-step */

    int substeps; /* a running count */
} od_multibody;

void od_multibody_free(od_multibody *multibody);

/* A tick is begin, advance by its length in one or more parts, and end. Lack of memory is noted in
 * the world, and nothing more may be called after that. Nor if the island lacks contacts: it has
 * then been left as it was. */
void od_multibody_begin(od_multibody *multibody, od_tick *tick, od_island *island);
void od_multibody_advance(od_multibody *multibody, double duration);
void od_multibody_end(od_multibody *multibody);

#endif
