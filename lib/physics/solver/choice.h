/* Which solver takes an island. Free bodies go to the soft-step kernel, unless its residual is too
 * large there and the Newton solver's cost is not. */
#ifndef OD_PHYSICS_SOLVER_CHOICE_H
#define OD_PHYSICS_SOLVER_CHOICE_H

#include "physics/state/tick.h"

/* Sets each island's `in_ode`, `in_newton` and `has_pile`, and its bodies' flags. */
void od_choose_solvers(od_tick *tick);

/* For all the islands that the kernel has been given. */
int od_choose_kernel_substeps(const od_tick *tick);

/* After the kernel. Each of its islands for which that will not do is taken back to the start of
 * the tick for the Newton solver, with the kernel's forces as a first guess. */
void od_review_choices(od_tick *tick);

#endif
