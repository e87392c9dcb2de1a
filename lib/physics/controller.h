/* The fixed-step controller: takes a world through the stages of one tick. */
#ifndef OD_PHYSICS_CONTROLLER_H
#define OD_PHYSICS_CONTROLLER_H

#include "physics/articulation/projection.h"
#include "physics/solver/breakage.h"
#include "physics/solver/solve.h"

/* Gives loads and rows to the bodies that collisions have woken. Returns whether it may have. */
typedef struct od_late_inputs {
    bool (*give)(void *context);
    void *context;
} od_late_inputs;

typedef struct od_controller {
    od_tick tick;
    od_projector projector;
    od_solvers solvers;
    od_breakage breakage;
    od_thread_pool *pool;
    int thread_count; /* they start with the first tick that could use them */
    od_tick_stats stats;
    bool timing;
    double stage_start;
    int diverged_part; /* after OD_DIVERGED */
} od_controller;

/* The controller starts zeroed, and must be freed even if this fails. */
od_status od_controller_init(od_controller *controller, od_world *world, int vector_width);
void od_controller_free(od_controller *controller);
void od_controller_set_threads(od_controller *controller, int count);

/* A tick is begin, then the models' rows, step, its messages, and end. A step that diverges leaves
 * the poses and velocities as they were. A failed step sets no error message; OD_INVALID is for
 * the tick's fault. */
void od_controller_begin(od_controller *controller);
od_status od_controller_step(od_controller *controller, od_late_inputs late_inputs);
void od_controller_end(od_controller *controller);

#endif
