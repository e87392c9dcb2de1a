/* Forward kinematics by the product of exponentials, on an array of links. */
#ifndef OD_PHYSICS_ARTICULATION_KINEMATICS_H
#define OD_PHYSICS_ARTICULATION_KINEMATICS_H

#include "physics/state/link.h"

/* From the root's pose and the joints' positions: all that od_link says follows from them. */
void od_place_links(od_link *links, int count);

/* The same for one link. `parent` is placed, or NULL for the root. */
void od_place_link(od_link *link, const od_link *parent);

/* Where the link would be, for another position of its joint and pose of its parent. */
od_pose od_link_pose_at(const od_link *link, const od_link_position *position, od_pose parent);

/* Moves a position of the link's joint on for `time`, at the rates `v`. */
static inline void od_advance_position(od_link_position *position, const od_link *link,
                                       const double *v, double time) {
    if (link->is_ball) {
        od_quat turn = od_quat_from_rotation_vector(od_scale(od_v3(v[0], v[1], v[2]), time));
        position->turn = od_quat_normalize(od_quat_mul(turn, position->turn));
        return;
    }
    for (int k = 0; k < link->dof_count; k++) {
        position->q[k] += v[k] * time;
    }
}

/* The link's twist, for its parent's and for its joint's rates. */
static inline od_twist od_link_motion(const od_link *link, const od_twist *parent,
                                      const double *v) {
    od_twist twist = od_shift_motion(parent, link->offset);
    for (int k = 0; k < link->dof_count; k++) {
        od_twist_accumulate(&twist, &link->subspace[k], v[k]);
    }
    return twist;
}

/* Gives each link its twist, from the root's and the joints' rates. */
void od_propagate_velocities(od_link *links, int count);

#endif
