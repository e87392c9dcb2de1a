/* ODE's solvers, one island at a time. They give velocities and forces; poses are integrated by the
 * same code as for the tuned solver. */
#ifndef OD_PHYSICS_SOLVER_ODE_SOLVER_H
#define OD_PHYSICS_SOLVER_ODE_SOLVER_H

#include "physics/state/tick.h"

typedef struct od_ode_solver od_ode_solver;

/* NULL, with a message, on failure. */
od_ode_solver *od_ode_solver_create(void);
void od_ode_solver_destroy(od_ode_solver *solver);

/* After the world has been replaced by another. */
void od_ode_solver_forget(od_ode_solver *solver);

/* Solves the islands that are in_ode. One that ODE fails on loses that mark, and so goes to the
 * tuned solver. Returns how many times dWorldStep gave up. */
int od_ode_solve(od_ode_solver *solver, od_tick *tick);

#endif
