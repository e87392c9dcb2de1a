/* Measures a wheel from its collision shapes. */
#include "models/robot/rig.h"

#include <odeon/shape.h>

/* The mean all round, since a mesh's rim is a polygon. */
static double reach_from_axle(const od_shape *shape, od_pose pose, od_vec3 anchor, od_vec3 axis) {
    enum { DIRECTIONS = 16 };
    double sum = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        od_quat turn = od_quat_from_axis_angle(axis, 2 * OD_PI * i / DIRECTIONS);
        od_vec3 outward = od_rotate(turn, od_perpendicular(axis));
        od_vec3 farthest = od_shape_support(shape, od_unrotate(pose.rotation, outward));
        sum += od_dot(od_sub(od_pose_apply(pose, farthest), anchor), outward);
    }
    return sum / DIRECTIONS;
}

od_rim od_rig_measure_rim(const od_robot_rig *rig, const od_rig_link *hub) {
    od_vec3 anchor = od_joint_anchor(hub->joint), axis = od_joint_axis(hub->joint, 0);
    od_rim widest = {0, anchor};
    for (int i = 0; i < rig->link_count; i++) {
        const od_body *body = rig->links[i].body;
        for (int j = 0; rig->links[i].host == hub->host && j < od_body_collider_count(body); j++) {
            const od_collider *collider = od_body_collider(body, j);
            od_pose pose = od_pose_mul(od_body_pose(body), collider->pose);
            double radius = reach_from_axle(collider->shape, pose, anchor, axis);
            if (radius > widest.radius) {
                od_bounds bounds = od_shape_bounds(collider->shape, od_pose_identity());
                widest =
                    (od_rim){radius, od_pose_apply(pose, od_lerp(bounds.min, bounds.max, 0.5))};
            }
        }
    }
    return widest;
}
