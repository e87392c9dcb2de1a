/* A joint's frame, coordinates and constraint directions. */
#include "physics/state/joint.h"

#include "base/scalar.h"

/* Joints that are coupled while out of step come together no faster than this. */
static const double COUPLING_RECOVERY_SPEED = 2;

static const od_vec3 WORLD_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

od_joint_frame od_joint_frame_at(const od_world *world, const od_joint_data *joint,
                                 const od_pose poses[2]) {
    od_joint_frame frame;
    for (int side = 0; side < 2; side++) {
        od_vec3 arm = joint->anchors[side];
        if (joint->rigids[side] != OD_NONE) {
            arm = od_sub(arm, world->rigids.items[joint->rigids[side]].mass.center);
        }
        frame.rotations[side] = poses[side].rotation;
        frame.arms[side] = od_rotate(poses[side].rotation, arm);
        frame.axes[side] = od_rotate(poses[side].rotation, joint->axes[side]);
    }
    frame.offset =
        od_add(od_sub(poses[1].position, poses[0].position), od_sub(frame.arms[1], frame.arms[0]));
    return frame;
}

od_joint_frame od_joint_frame_of(const od_world *world, const od_joint_data *joint) {
    const od_rigid *rigids = world->rigids.items;
    const od_pose poses[2] = {joint->rigids[0] == OD_NONE ? od_pose_identity()
                                                          : rigids[joint->rigids[0]].pose,
                              rigids[joint->rigids[1]].pose};
    return od_joint_frame_at(world, joint, poses);
}

/* How the child has turned against the parent since the joint was made, in the parent's axes. */
static od_quat turn_since_rest(const od_joint_data *joint, od_quat parent, od_quat child) {
    return od_quat_mul(od_quat_mul(od_quat_inverse(parent), child), od_quat_inverse(joint->rest));
}

static bool anchors_slide(const od_joint_data *joint) {
    return joint->type == OD_JOINT_SLIDER || joint->suspension_stiffness < INFINITY;
}

static od_row linear_row(const od_joint_data *joint, const od_joint_frame *frame,
                         od_vec3 direction) {
    od_vec3 parent_arm =
        anchors_slide(joint) ? od_add(frame->arms[0], frame->offset) : frame->arms[0];
    return (od_row){.direction = direction,
                    .arms = {parent_arm, frame->arms[1]},
                    .min_force = -INFINITY,
                    .max_force = INFINITY};
}

static od_row angular_row(od_vec3 direction) {
    return (od_row){
        .angular = true, .direction = direction, .min_force = -INFINITY, .max_force = INFINITY};
}

od_row od_dof_row(const od_joint_data *joint, const od_joint_frame *frame, int coordinate) {
    const od_vec3 *axes = frame->axes;
    if (joint->type == OD_JOINT_HINGE) {
        return angular_row(axes[0]);
    }
    if (joint->type == OD_JOINT_SLIDER) {
        return linear_row(joint, frame, axes[0]);
    }
    double cosine = od_dot(axes[0], axes[1]);
    if (joint->type != OD_JOINT_BALL) {
        /* The axes may be oblique, so a rate is read along the dual of its axis. */
        od_vec3 dual = od_add_scaled(axes[coordinate], axes[1 - coordinate], -cosine);
        return angular_row(od_scale(dual, 1 / od_max(1 - cosine * cosine, 1e-6)));
    }
    if (coordinate == 1) { /* a ball's twist; its coordinate 0 is the swing */
        return angular_row(od_scale(od_add(axes[0], axes[1]), 1 / od_max(1 + cosine, 1e-3)));
    }
    od_vec3 swing = od_cross(axes[0], axes[1]);
    return angular_row(od_length_squared(swing) > 1e-20 ? od_normalize(swing)
                                                        : od_perpendicular(axes[0]));
}

double od_joint_row_speed(const od_world *world, const od_joint_data *joint, const od_row *row) {
    double speed = 0;
    for (int side = 0; side < 2; side++) {
        if (joint->rigids[side] != OD_NONE) {
            od_twist wrench = od_row_wrench(row, side);
            speed += od_twist_dot(&wrench, &world->rigids.items[joint->rigids[side]].velocity);
        }
    }
    return speed;
}

void od_constraint_rows(const od_joint_data *joint, const od_joint_frame *frame, od_row *rows,
                        double *drifts) {
    od_vec3 basis[3] = {frame->axes[0], od_perpendicular(frame->axes[0])};
    basis[2] = od_cross(basis[0], basis[1]);
    int count = 0;
    for (int i = joint->type == OD_JOINT_SLIDER ? 1 : 0; i < 3; i++, count++) {
        rows[count] = linear_row(joint, frame, basis[i]);
        drifts[count] = od_dot(basis[i], frame->offset);
    }
    od_vec3 across = od_cross(frame->axes[0], frame->axes[1]);
    if (joint->type == OD_JOINT_HINGE) {
        for (int i = 1; i < 3; i++, count++) {
            rows[count] = angular_row(basis[i]);
            drifts[count] = od_dot(basis[i], across);
        }
    } else if (od_has_two_axes(joint)) {
        double rest_cosine = od_dot(joint->axes[0], od_rotate(joint->rest, joint->axes[1]));
        double sine = od_max(od_length(across), 1e-6);
        rows[count] = angular_row(od_scale(across, 1 / sine));
        drifts[count] = (rest_cosine - od_dot(frame->axes[0], frame->axes[1])) / sine;
    } else if (joint->type != OD_JOINT_BALL) {
        od_quat turn = turn_since_rest(joint, frame->rotations[0], frame->rotations[1]);
        od_vec3 drift = od_rotate(frame->rotations[0], od_v3(turn.x, turn.y, turn.z));
        for (int i = 0; i < 3; i++, count++) {
            rows[count] = angular_row(WORLD_AXES[i]);
            drifts[count] = od_component(drift, i) * (turn.w < 0 ? -2 : 2);
        }
    }
}

double od_anchor_gap(const od_joint_data *joint, const od_joint_frame *frame) {
    return od_length(anchors_slide(joint) ? od_cross(frame->offset, frame->axes[0])
                                          : frame->offset);
}

static double twist_about(od_quat turn, od_vec3 axis) {
    return 2 * atan2(od_dot(od_v3(turn.x, turn.y, turn.z), axis), turn.w);
}

static double angle_about(od_vec3 axis, od_vec3 from, od_vec3 to) {
    return atan2(od_dot(axis, od_cross(from, to)),
                 od_dot(from, to) - od_dot(from, axis) * od_dot(to, axis));
}

static void set_angle(od_dof *dof, double angle) {
    double turns = floor((dof->position - angle) / (2 * OD_PI) + 0.5);
    dof->position = angle + turns * 2 * OD_PI;
}

void od_measure_joint(const od_world *world, od_joint_data *joint) {
    if (joint->type == OD_JOINT_FIXED || joint->broken) {
        return;
    }
    if (joint->type == OD_JOINT_SLIDER) {
        od_joint_frame frame = od_joint_frame_of(world, joint);
        joint->dofs[0].position = joint->start + od_dot(frame.offset, frame.axes[0]);
        return;
    }
    const od_rigid *rigids = world->rigids.items;
    od_quat parent =
        joint->rigids[0] == OD_NONE ? od_quat_identity() : rigids[joint->rigids[0]].pose.rotation;
    od_quat turn = turn_since_rest(joint, parent, rigids[joint->rigids[1]].pose.rotation);
    od_vec3 first = joint->axes[0];
    if (joint->type == OD_JOINT_HINGE) {
        set_angle(&joint->dofs[0], joint->start + twist_about(turn, first));
    } else if (joint->type == OD_JOINT_BALL) {
        od_vec3 swung = od_rotate(turn, first);
        joint->dofs[0].position = atan2(od_length(od_cross(first, swung)), od_dot(first, swung));
        set_angle(&joint->dofs[1], twist_about(turn, first));
    } else {
        od_vec3 second = od_rotate(joint->rest, joint->axes[1]);
        set_angle(&joint->dofs[0], angle_about(first, second, od_rotate(turn, second)));
        set_angle(&joint->dofs[1], angle_about(second, od_unrotate(turn, first), first));
    }
}

void od_coupling_rows(const od_world *world, const od_joint_data *follower, od_row rows[2]) {
    const od_joint_data *joints[2] = {follower, &world->joints.items[follower->leader]};
    for (int i = 0; i < 2; i++) {
        od_joint_frame frame = od_joint_frame_of(world, joints[i]);
        rows[i] = od_dof_row(joints[i], &frame, 0);
        od_joint_bodies(world, joints[i], rows[i].bodies);
    }
    double drift = follower->dofs[0].position -
                   (follower->multiplier * joints[1]->dofs[0].position + follower->offset);
    rows[0].velocity = od_clamp(-OD_JOINT_RECOVERY * drift / world->settings.step,
                                -COUPLING_RECOVERY_SPEED, COUPLING_RECOVERY_SPEED);
}

void od_add_coupling_reaction(od_world *world, od_joint_data *follower, double force) {
    od_row rows[2];
    od_coupling_rows(world, follower, rows);
    od_add_reaction(follower, &rows[0], force);
    if (rows[1].bodies[0] != 0 || rows[1].bodies[1] != 0) {
        od_add_reaction(&world->joints.items[follower->leader], &rows[1],
                        -follower->multiplier * force);
    }
}

void od_joint_bodies(const od_world *world, const od_joint_data *joint, int bodies[2]) {
    for (int side = 0; side < 2; side++) {
        int rigid = joint->rigids[side];
        bodies[side] = rigid == OD_NONE ? 0 : world->rigids.items[rigid].body;
    }
}
