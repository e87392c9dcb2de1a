/* A sweep passes an impact on by only a body or so. So to the kernel a pile is an elastic medium,
 * which throws back what should stop dead. The bodies that an impact drives into one another, its
 * load path, go to the Newton solver for that tick instead. */
#ifndef OD_PHYSICS_SOLVER_LOAD_PATH_H
#define OD_PHYSICS_SOLVER_LOAD_PATH_H

#include "physics/state/tick.h"

/* For an island with a pile. It does nothing if that would cost too much. */
void od_set_load_paths_apart(od_tick *tick, od_island *island);

#endif
