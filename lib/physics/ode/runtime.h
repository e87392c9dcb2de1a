/* ODE's process-wide state, and calling it so that it can neither print nor abort. */
#ifndef OD_PHYSICS_ODE_RUNTIME_H
#define OD_PHYSICS_ODE_RUNTIME_H

#include <odeon/error.h>

#include <ode/ode.h>
#include <stdbool.h>

/* Initialises ODE once, and checks that it is a double-precision build. */
od_status od_ode_start(void);

/* Has a world step through a self-threaded implementation, with each of its jobs guarded. */
void od_ode_use_threading(dWorldID world, dThreadingImplementationID threading);

/* Runs `calls`, which a failed assertion in ODE cuts short. The result is then false, and the world
 * that they worked on must be destroyed. They must hold no lock or memory of their own. */
bool od_ode_guard(void (*calls)(void *context), void *context);

typedef enum od_ode_outcome {
    OD_ODE_SOLVED,
    OD_ODE_GAVE_UP, /* the result is not to be trusted */
    OD_ODE_CRASHED, /* an assertion failed: the world is spoiled, and must be destroyed */
} od_ode_outcome;

/* dWorldStep, or dWorldQuickStep if `iterations` is above 0. */
od_ode_outcome od_ode_step(dWorldID world, double step, int iterations);

#endif
