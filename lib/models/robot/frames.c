/* Forward kinematics: where the links are in a configuration. */
#include "models/robot/rig.h"

#include "base/random.h"
#include "base/scalar.h"

od_pose od_link_offset(const od_blueprint_link *link, double q) {
    od_pose offset = link->joint.origin;
    if (link->joint.type == OD_LINK_REVOLUTE) {
        offset.rotation =
            od_quat_mul(offset.rotation, od_quat_from_axis_angle(link->joint.axis, q));
    } else if (link->joint.type == OD_LINK_PRISMATIC) {
        offset.position = od_pose_apply(offset, od_scale(link->joint.axis, q));
    }
    return offset;
}

double od_rig_position(const od_robot_rig *rig, int link, const double *positions) {
    const od_blueprint_link *plan = rig->links[link].plan;
    if (plan->slot < 0) {
        return 0;
    }
    bool given = positions && positions[plan->slot] != OD_UNCHANGED;
    double entry =
        given ? positions[plan->slot] : od_joint_position(rig->links[plan->leader].joint, 0);
    return plan->multiplier * entry + plan->offset;
}

void od_rig_place_link(const od_robot_rig *rig, int link, const double *positions) {
    const od_blueprint_link *plan = rig->links[link].plan;
    od_link_motion *motion = &rig->motion[link];
    if (od_rig_moves_freely(rig, link)) {
        motion->pose = od_body_pose(rig->links[link].body);
        return;
    }
    motion->q = od_rig_position(rig, link, positions);
    od_pose offset = od_link_offset(plan, motion->q);
    if (plan->joint.type == OD_LINK_SPHERICAL) {
        od_quat parent = od_body_pose(rig->links[plan->parent].body).rotation;
        offset.rotation =
            od_quat_mul(od_quat_inverse(parent), od_body_pose(rig->links[link].body).rotation);
    }
    motion->pose = od_pose_mul(rig->motion[plan->parent].pose, offset);
    motion->axis = od_rotate(motion->pose.rotation, plan->joint.axis);
}

void od_rig_place_links(const od_robot_rig *rig, const double *positions) {
    for (int i = 0; i < rig->link_count; i++) {
        od_rig_place_link(rig, i, positions);
    }
}

od_twist od_rig_joint_twist(const od_robot_rig *rig, int link, od_vec3 point) {
    const od_blueprint_link *plan = rig->links[link].plan;
    const od_link_motion *motion = &rig->motion[link];
    od_vec3 axis = od_scale(motion->axis, plan->multiplier);
    if (plan->joint.type == OD_LINK_PRISMATIC) {
        return (od_twist){.linear = axis};
    }
    return (od_twist){od_cross(axis, od_sub(point, motion->pose.position)), axis};
}

double od_random_position(od_range limits, double middle, uint64_t *random) {
    double low = od_max(limits.low, middle - 2 * OD_PI);
    double high = od_min(limits.high, middle + 2 * OD_PI);
    return low + (high - low) * od_random_uniform(random);
}
