/* The joints that close loops, and couplings between joints, as rows for the Newton solver. */
#ifndef OD_PHYSICS_CONSTRAINT_EQUALITY_H
#define OD_PHYSICS_CONSTRAINT_EQUALITY_H

#include "physics/constraint/substep.h"

/* The drives have been listed. False when memory runs out. */
bool od_list_equalities(od_substep *substep);

/* Sets the loops' velocities anew, so that they are closed after a sub-step at about `end`. Returns
 * whether that has changed them enough to solve again. */
bool od_aim_loops(od_substep *substep);

/* Adds the solved forces to the joints' reactions. */
void od_add_equality_reactions(const od_substep *substep);

/* Gives each tree the work that its loops have done. */
void od_note_loop_work(const od_substep *substep);

#endif
