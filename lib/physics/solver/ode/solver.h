/* ODE's solvers, one island at a time. They give velocities and forces; poses are integrated by the
 * same code as for the other solvers. ODE's bodies are posed from the articulations, and the
 * joints' rates are read back from them, so its joints cannot drift. */
#ifndef OD_PHYSICS_SOLVER_ODE_SOLVER_H
#define OD_PHYSICS_SOLVER_ODE_SOLVER_H

#include "physics/constraint/substep.h"

typedef struct od_ode_solver od_ode_solver;

/* What one thread solves islands with. */
typedef struct od_ode_bench od_ode_bench;

/* NULL, with a message, on failure. */
od_ode_solver *od_ode_solver_create(void);
void od_ode_solver_destroy(od_ode_solver *solver);

/* After the world has been replaced by another. */
void od_ode_solver_forget(od_ode_solver *solver);

/* Begins a tick: solves the islands that are in_ode and have no joints or rows. One that ODE fails
 * on loses that mark, here and below, and so goes to another solver. */
void od_ode_solve_free_bodies(od_ode_solver *solver, od_tick *tick, od_thread_pool *threads);

od_ode_bench *od_ode_bench_of(const od_ode_solver *solver, int worker);

/* Sets the bodies' `end` and `move`. Only storing gives the rows, joints and manifolds their
 * forces. */
bool od_ode_solve_substep(od_ode_bench *bench, od_substep *substep);
void od_ode_store_substep(od_ode_bench *bench);

/* Returns how many times dWorldStep gave up. */
int od_ode_end_tick(od_ode_solver *solver);

#endif
