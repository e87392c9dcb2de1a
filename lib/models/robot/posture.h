/* A robot that is placed in a configuration, for the calls of odeon/kinematics.h. A call for a
 * fixed base is the one for a floating base without the base's entries. */
#ifndef OD_MODELS_ROBOT_POSTURE_H
#define OD_MODELS_ROBOT_POSTURE_H

#include "models/robot/rig.h"

#include <odeon/kinematics.h>

typedef struct od_posture {
    od_robot_rig *rig; /* NULL, with a message, if an argument was wrong */
    od_vec3 gravity;
    int base_dofs; /* 0 or OD_BASE_DOFS: the entries of an array before the joints' */
    int size;      /* of an array */
} od_posture;

od_posture od_fixed_posture(const od_robot *robot, const double *positions);
od_posture od_floating_posture(const od_robot *robot, const od_pose *base, const double *positions);

/* Each entry of an array, unless it is NULL, must be finite. */
bool od_posture_require_array(const od_posture *posture, const char *field, const double *values);

/* Puts the joint or the base's axis that an entry stands for before the latest failure. */
od_status od_posture_fail(const od_posture *posture, int entry);

/* The entry that moves a link's joint, or -1. */
static inline int od_posture_entry(const od_posture *posture, int link) {
    int slot = posture->rig->links[link].plan->slot;
    return slot < 0 ? -1 : posture->base_dofs + slot;
}

/* What a unit of one of the base's velocities does to a point of the root link. */
od_twist od_base_twist(const od_posture *posture, int entry, od_vec3 point);

/* The outward pass of the recursive Newton-Euler algorithm. Gives each link's `drift` its twist and
 * acceleration, and its `wrench` what it alone takes for those under `gravity`. NULL is zeros. */
void od_posture_move(const od_posture *posture, const double *velocities,
                     const double *accelerations, od_vec3 gravity);

/* Fills the rig's composites. */
void od_posture_find_composites(const od_posture *posture);

/* After that: the momentum, about its centre, of a link that carries all beyond it in a motion. */
od_twist od_composite_momentum(const od_composite *composite, const od_twist *motion);

/* Adds to six numbers that lie `stride` apart: the linear part, and then the angular. */
static inline void od_add_to_column(double *column, int stride, od_twist twist) {
    for (ptrdiff_t axis = 0; axis < 3; axis++) {
        column[axis * stride] += od_component(twist.linear, (int)axis);
        column[(3 + axis) * stride] += od_component(twist.angular, (int)axis);
    }
}

static inline void od_write_twist(double *values, od_twist twist) {
    memset(values, 0, 6 * sizeof *values);
    od_add_to_column(values, 1, twist);
}

#endif
