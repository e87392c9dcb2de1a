/* Checking and setting the motion of a body that a model jumps to another state. */
#ifndef OD_MODELS_MOTION_H
#define OD_MODELS_MOTION_H

#include "base/validate.h"

#include <odeon/body.h>

static inline bool od_require_motion(od_pose pose, od_vec3 velocity, od_vec3 angular_velocity) {
    return od_require_pose(pose) && od_require_vector("velocity", velocity) &&
           od_require_vector("angular_velocity", angular_velocity);
}

/* The angular velocity goes first, because the other is that of the frame's origin. */
static inline od_status od_set_velocities(od_body *body, od_vec3 velocity,
                                          od_vec3 angular_velocity) {
    od_status status = od_body_set_angular_velocity(body, angular_velocity);
    return status ? status : od_body_set_velocity(body, velocity);
}

#endif
