/* Adding, breaking and removing joints, and noting edits for the articulations. */
#ifndef OD_PHYSICS_EDIT_JOINT_H
#define OD_PHYSICS_EDIT_JOINT_H

#include "physics/state/joint.h"

/* The definition is valid, with unit axes. Returns OD_NONE when memory runs out. */
int od_world_add_joint(od_world *world, const od_joint_def *def, int parent, int child,
                       uint32_t id);
void od_world_remove_joint(od_world *world, int joint);
void od_break_joint(od_world *world, int joint);

/* Has the next tick project what was done to a rigid onto its articulation, or onto those that hang
 * from it. A move is an edit of the pose that puts the rigid somewhere on purpose. */
void od_mark_edit(od_world *world, int rigid, od_edit edit);
void od_mark_move(od_world *world, int rigid);

/* Counts an angle's whole turns so that it is nearest to q. */
void od_count_turns_near(od_world *world, od_joint_data *joint, int dof, double q);

#endif
