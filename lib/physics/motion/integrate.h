/* From the solvers' results to the rigids' new poses. */
#ifndef OD_PHYSICS_MOTION_INTEGRATE_H
#define OD_PHYSICS_MOTION_INTEGRATE_H

#include "physics/tick.h"

/* The result for movers that nothing constrains. */
void od_coast(od_tick *tick);

/* The first mover whose result is not finite or is absurdly large, or 0. */
int od_find_diverged(od_tick *tick);

/* Moves the rigids and their geoms. */
void od_integrate(od_tick *tick);

/* Where a displacement takes a pose of the centre of mass. */
static inline od_pose od_displace(od_pose pose, const od_twist *displacement) {
    od_quat turn = od_quat_from_rotation_vector(displacement->angular);
    return od_pose_make(od_add(pose.position, displacement->linear),
                        od_quat_normalize(od_quat_mul(turn, pose.rotation)));
}

#endif
