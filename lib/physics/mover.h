/* Movers: from rigids to the solvers' view of them, and the solvers' results back. */
#ifndef OD_PHYSICS_MOVER_H
#define OD_PHYSICS_MOVER_H

#include "physics/tick.h"

/* One for each awake rigid, with gravity, loads, damping and the gyroscopic effect worked in. */
void od_make_movers(od_tick *tick);

/* The result for movers that nothing constrains. */
void od_coast(od_tick *tick);

/* The first mover whose result is not finite or is absurdly large, or 0. */
int od_find_diverged(od_tick *tick);

/* Moves the rigids and their geoms. */
void od_integrate(od_tick *tick);

/* The inertia that the solvers are to use, in the body's axes. */
static inline od_mat3 od_steadied_inertia(const od_rigid *rigid, const od_mover *mover) {
    od_mat3 inertia = rigid->mass.inertia;
    inertia.x.x += mover->added_inertia;
    inertia.y.y += mover->added_inertia;
    inertia.z.z += mover->added_inertia;
    return inertia;
}

/* Where a displacement takes a pose of the centre of mass. */
static inline od_pose od_displace(od_pose pose, const od_twist *displacement) {
    od_quat turn = od_quat_from_rotation_vector(displacement->angular);
    return od_pose_make(od_add(pose.position, displacement->linear),
                        od_quat_normalize(od_quat_mul(turn, pose.rotation)));
}

#endif
