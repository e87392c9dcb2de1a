/* Adding, changing and removing rigids and their parts. Arguments have been validated. */
#ifndef OD_PHYSICS_EDIT_RIGID_H
#define OD_PHYSICS_EDIT_RIGID_H

#include "physics/state/world.h"

/* Adds a part to the rigid `host`, or to a new one for OD_NONE. The definition's colliders all
 * have materials, and `mass` is in the part's frame. Returns OD_NONE when memory runs out. */
int od_part_add(od_world *world, const od_body_def *def, od_mass mass, int host, uint32_t id);

/* A rigid goes with its last part. Its joints must be gone by then. */
void od_part_remove(od_world *world, int part);

/* Before a tick. Until then a rigid of many parts, of which some have come or gone, has its new
 * mass, but may have its old size and pairs. */
void od_finish_reshaping(od_world *world);

void od_part_set_mass(od_world *world, int part, od_mass mass);

/* For a part with one geom, about its origin, that has made no pairs yet. */
void od_part_make_swept(od_world *world, int part);

/* False when memory runs out. */
bool od_part_hold(od_world *world, int part, od_twist held);
bool od_part_set_surface_velocity(od_world *world, int part, od_vec3 velocity);

/* For a pose of the rigid's centre of mass. */
od_pose od_part_pose_at(const od_world *world, int part, od_pose rigid_pose);

/* Puts the rigid's frame somewhere else, at once. */
void od_rigid_place(od_world *world, int rigid, od_pose frame);
void od_rigid_set_velocity(od_world *world, int rigid, od_twist velocity);
void od_rigid_set_damping(od_world *world, int rigid, double linear, double angular);

/* For a kinematic rigid, which stops there. */
void od_rigid_move_to(od_world *world, int rigid, od_pose frame, int ticks);

/* Both are about the centre of mass. A load does not wake the rigid. */
void od_rigid_add_impulse(od_world *world, int rigid, od_twist impulse);
void od_rigid_add_load(od_world *world, int rigid, od_twist load);

#endif
