/* Where loops are redundant, rigid bodies leave open which joint bears a load: any set of forces
 * that balance each other round a loop can be added, and nothing moves. The solver leaves all of it
 * to the tree's joints. This adds the set that makes the reactions least in norm, which is how
 * equally stiff joints would share them. */
#ifndef OD_PHYSICS_CONSTRAINT_LOAD_SHARING_H
#define OD_PHYSICS_CONSTRAINT_LOAD_SHARING_H

#include "physics/constraint/substep.h"

/* Changes the reactions of the tick's joints. False when memory runs out. */
bool od_share_loads(od_substep *substep);

#endif
