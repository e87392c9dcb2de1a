/* A joint's frame, coordinates and constraint directions. */
#include "physics/state/joint.h"

#include "base/scalar.h"
#include "geometry/vector.h"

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

od_vec3 od_ball_turn(const od_joint_data *joint, const od_joint_frame *frame) {
    od_quat turn = turn_since_rest(joint, frame->rotations[0], frame->rotations[1]);
    return od_rotate(frame->rotations[0], od_quat_to_rotation_vector(turn));
}

static bool anchors_slide(const od_joint_data *joint) {
    return joint->type == OD_JOINT_SLIDER || joint->suspension_stiffness < INFINITY;
}

static od_row linear_row(const od_joint_data *joint, const od_joint_frame *frame,
                         od_vec3 direction) {
    od_vec3 parent_arm =
        anchors_slide(joint) ? od_add(frame->arms[0], frame->offset) : frame->arms[0];
    return (od_row){.direction = direction, .arms = {parent_arm, frame->arms[1]}};
}

static od_row angular_row(od_vec3 direction) {
    return (od_row){.angular = true, .direction = direction};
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
    od_vec3 swing = joint->whole_turn ? od_ball_turn(joint, frame) : od_cross(axes[0], axes[1]);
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

od_row od_suspension_row(const od_joint_data *joint, const od_joint_frame *frame) {
    return linear_row(joint, frame, frame->axes[0]);
}

int od_constraint_rows(const od_joint_data *joint, const od_joint_frame *frame, od_row *rows) {
    od_vec3 basis[3] = {frame->axes[0], od_perpendicular(frame->axes[0])};
    basis[2] = od_cross(basis[0], basis[1]);
    int count = 0;
    for (int i = anchors_slide(joint) ? 1 : 0; i < 3; i++) {
        rows[count++] = linear_row(joint, frame, basis[i]);
    }
    if (od_has_two_axes(joint)) {
        rows[count++] = angular_row(od_normalize(od_cross(frame->axes[0], frame->axes[1])));
    } else if (joint->type != OD_JOINT_BALL) {
        for (int i = joint->type == OD_JOINT_HINGE ? 1 : 0; i < 3; i++) {
            rows[count++] = angular_row(basis[i]);
        }
    }
    return count;
}

od_twist od_joint_error(const od_joint_data *joint, const od_joint_frame *frame) {
    od_twist error = {anchors_slide(joint) ? od_reject(frame->offset, frame->axes[0])
                                           : frame->offset};
    od_vec3 across = od_cross(frame->axes[0], frame->axes[1]);
    if (joint->type == OD_JOINT_HINGE) {
        error.angular = across;
    } else if (od_has_two_axes(joint)) {
        double rest_cosine = od_dot(joint->axes[0], od_rotate(joint->rest, joint->axes[1]));
        double excess = rest_cosine - od_dot(frame->axes[0], frame->axes[1]);
        error.angular = od_scale(across, excess / od_max(od_length_squared(across), 1e-12));
    } else if (joint->type != OD_JOINT_BALL) {
        od_quat turn = turn_since_rest(joint, frame->rotations[0], frame->rotations[1]);
        od_vec3 half = od_rotate(frame->rotations[0], od_v3(turn.x, turn.y, turn.z));
        error.angular = od_scale(half, turn.w < 0 ? -2 : 2);
    }
    return error;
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

static void set_angle(double *position, double angle) {
    *position = angle + floor((*position - angle) / (2 * OD_PI) + 0.5) * 2 * OD_PI;
}

void od_measure_coordinates(const od_joint_data *joint, const od_joint_frame *frame,
                            double positions[2]) {
    od_quat turn = turn_since_rest(joint, frame->rotations[0], frame->rotations[1]);
    od_vec3 first = joint->axes[0];
    if (joint->type == OD_JOINT_SLIDER) {
        positions[0] = joint->start + od_dot(frame->offset, frame->axes[0]);
    } else if (joint->type == OD_JOINT_HINGE) {
        set_angle(&positions[0], joint->start + twist_about(turn, first));
    } else if (joint->type == OD_JOINT_BALL) {
        od_vec3 swung = od_rotate(turn, first);
        positions[0] = joint->whole_turn
                           ? od_length(od_quat_to_rotation_vector(turn))
                           : atan2(od_length(od_cross(first, swung)), od_dot(first, swung));
        set_angle(&positions[1], twist_about(turn, first));
    } else if (joint->type != OD_JOINT_FIXED) {
        od_vec3 second = od_rotate(joint->rest, joint->axes[1]);
        set_angle(&positions[0], angle_about(first, second, od_rotate(turn, second)));
        set_angle(&positions[1], angle_about(second, od_unrotate(turn, first), first));
    }
}

void od_measure_joint(const od_world *world, od_joint_data *joint) {
    if (!joint->broken) {
        od_joint_frame frame = od_joint_frame_of(world, joint);
        double positions[2] = {joint->dofs[0].position, joint->dofs[1].position};
        od_measure_coordinates(joint, &frame, positions);
        joint->dofs[0].position = positions[0];
        joint->dofs[1].position = positions[1];
    }
}

od_articulation *od_mechanism_of(const od_world *world, const od_rigid *rigid,
                                 od_articulation **end) {
    od_articulation *first = od_articulation_of(world, rigid);
    od_articulation *last = first;
    while (first->net != 0 && first > world->articulations.items && first[-1].net == first->net) {
        first--;
    }
    while (last->net != 0 && last < &od_array_last(&world->articulations) &&
           last[1].net == last->net) {
        last++;
    }
    *end = last + 1;
    return first;
}
