/* Adding, breaking and removing joints. */
#ifndef OD_PHYSICS_EDIT_JOINT_H
#define OD_PHYSICS_EDIT_JOINT_H

#include "physics/state/joint.h"

/* The definition is valid, with unit axes. Returns OD_NONE when memory runs out. */
int od_world_add_joint(od_world *world, const od_joint_def *def, int parent, int child,
                       uint32_t id);
void od_world_remove_joint(od_world *world, int joint);
void od_break_joint(od_world *world, int joint);

#endif
