/* Poses and Jacobians. */
#include "models/robot/posture.h"

#include "base/validate.h"

/* The link's index, or -1 if an argument is wrong. */
static int find_link(const od_posture *posture, const od_body *link, od_vec3 point,
                     const char *field, const void *result) {
    bool valid =
        posture->rig && od_require_given(field, result) && od_require_vector("point", point);
    return valid ? od_rig_link_index(posture->rig, link) : -1;
}

od_status od_robot_link_pose(const od_robot *robot, const double *positions, const od_body *link,
                             od_pose *pose) {
    od_posture posture = od_fixed_posture(robot, positions);
    int index = find_link(&posture, link, od_v3(0, 0, 0), "pose", pose);
    if (index < 0) {
        return OD_INVALID;
    }
    *pose = posture.rig->motion[index].pose;
    return OD_OK;
}

static od_status find_jacobian(od_posture posture, const od_body *link, od_vec3 point,
                               double *jacobian) {
    const od_robot_rig *rig = posture.rig;
    int index = find_link(&posture, link, point, "jacobian", jacobian);
    if (index < 0) {
        return OD_INVALID;
    }
    memset(jacobian, 0, 6 * (size_t)posture.size * sizeof *jacobian);
    point = od_pose_apply(rig->motion[index].pose, point);
    for (; !od_rig_moves_freely(rig, index); index = rig->tree[index].parent) {
        int entry = od_posture_entry(&posture, index);
        if (entry >= 0) {
            od_add_to_column(jacobian + entry, posture.size, od_rig_joint_twist(rig, index, point));
        }
    }
    for (int entry = 0; index == 0 && entry < posture.base_dofs; entry++) {
        od_add_to_column(jacobian + entry, posture.size, od_base_twist(&posture, entry, point));
    }
    return OD_OK;
}

od_status od_robot_jacobian(const od_robot *robot, const double *positions, const od_body *link,
                            od_vec3 point, double *jacobian) {
    return find_jacobian(od_fixed_posture(robot, positions), link, point, jacobian);
}

od_status od_robot_floating_jacobian(const od_robot *robot, const od_pose *base,
                                     const double *positions, const od_body *link, od_vec3 point,
                                     double *jacobian) {
    return find_jacobian(od_floating_posture(robot, base, positions), link, point, jacobian);
}

static od_status find_drift(od_posture posture, const double *velocities, const od_body *link,
                            od_vec3 point, double *drift) {
    int index = find_link(&posture, link, point, "drift", drift);
    if (index < 0 || !od_require_given("velocities", velocities) ||
        !od_posture_require_array(&posture, "velocities", velocities)) {
        return OD_INVALID;
    }
    od_posture_move(&posture, velocities, NULL, od_v3(0, 0, 0));
    const od_link *placed = &posture.rig->tree[index];
    const od_link_drift *center = &posture.rig->motion[index].drift;
    od_vec3 arm =
        od_add(od_rig_origin_arm(posture.rig, index), od_rotate(placed->pose.rotation, point));
    od_write_twist(drift, od_drift_at(center, arm).acceleration);
    return OD_OK;
}

od_status od_robot_jacobian_drift(const od_robot *robot, const double *positions,
                                  const double *velocities, const od_body *link, od_vec3 point,
                                  double *drift) {
    return find_drift(od_fixed_posture(robot, positions), velocities, link, point, drift);
}

od_status od_robot_floating_jacobian_drift(const od_robot *robot, const od_pose *base,
                                           const double *positions, const double *velocities,
                                           const od_body *link, od_vec3 point, double *drift) {
    return find_drift(od_floating_posture(robot, base, positions), velocities, link, point, drift);
}

od_status od_robot_get_floating_velocities(const od_robot *robot, double *velocities) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_require_given("velocities", velocities)) {
        return OD_INVALID;
    }
    const od_body *root = rig->links[0].body;
    od_write_twist(velocities, (od_twist){od_body_velocity(root), od_body_angular_velocity(root)});
    return od_robot_get_state(robot, NULL, velocities + OD_BASE_DOFS, NULL);
}
