/* A joint's frame, coordinates and constraint directions. */
#include "physics/joint/link.h"

#include "base/scalar.h"

/* Joints that are coupled while out of step come together no faster than this. */
static const double COUPLING_RECOVERY_SPEED = 2;

static const od_vec3 WORLD_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

od_joint_frame od_link_frame_at(const od_world *world, const od_link *link,
                                const od_pose poses[2]) {
    od_joint_frame frame;
    for (int side = 0; side < 2; side++) {
        od_vec3 arm = link->anchors[side];
        if (link->rigids[side] != OD_NONE) {
            arm = od_sub(arm, world->rigids.items[link->rigids[side]].mass.center);
        }
        frame.rotations[side] = poses[side].rotation;
        frame.arms[side] = od_rotate(poses[side].rotation, arm);
        frame.axes[side] = od_rotate(poses[side].rotation, link->axes[side]);
    }
    frame.offset =
        od_add(od_sub(poses[1].position, poses[0].position), od_sub(frame.arms[1], frame.arms[0]));
    return frame;
}

od_joint_frame od_link_frame(const od_world *world, const od_link *link) {
    const od_rigid *rigids = world->rigids.items;
    const od_pose poses[2] = {link->rigids[0] == OD_NONE ? od_pose_identity()
                                                         : rigids[link->rigids[0]].pose,
                              rigids[link->rigids[1]].pose};
    return od_link_frame_at(world, link, poses);
}

/* How the child has turned against the parent since the joint was made, in the parent's axes. */
static od_quat turn_since_rest(const od_link *link, od_quat parent, od_quat child) {
    return od_quat_mul(od_quat_mul(od_quat_inverse(parent), child), od_quat_inverse(link->rest));
}

static bool anchors_slide(const od_link *link) {
    return link->type == OD_JOINT_SLIDER || link->suspension_stiffness < INFINITY;
}

static od_row linear_row(const od_link *link, const od_joint_frame *frame, od_vec3 direction) {
    od_vec3 parent_arm =
        anchors_slide(link) ? od_add(frame->arms[0], frame->offset) : frame->arms[0];
    return (od_row){.direction = direction,
                    .arms = {parent_arm, frame->arms[1]},
                    .min_force = -INFINITY,
                    .max_force = INFINITY};
}

static od_row angular_row(od_vec3 direction) {
    return (od_row){
        .angular = true, .direction = direction, .min_force = -INFINITY, .max_force = INFINITY};
}

od_row od_link_coordinate_row(const od_link *link, const od_joint_frame *frame, int coordinate) {
    const od_vec3 *axes = frame->axes;
    if (link->type == OD_JOINT_HINGE) {
        return angular_row(axes[0]);
    }
    if (link->type == OD_JOINT_SLIDER) {
        return linear_row(link, frame, axes[0]);
    }
    double cosine = od_dot(axes[0], axes[1]);
    if (link->type != OD_JOINT_BALL) {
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

double od_link_speed(const od_world *world, const od_link *link, const od_row *row) {
    double speed = 0;
    for (int side = 0; side < 2; side++) {
        if (link->rigids[side] != OD_NONE) {
            od_twist wrench = od_row_wrench(row, side);
            speed += od_twist_dot(&wrench, &world->rigids.items[link->rigids[side]].velocity);
        }
    }
    return speed;
}

void od_link_holding_rows(const od_link *link, const od_joint_frame *frame, od_row *rows,
                          double *drifts) {
    od_vec3 basis[3] = {frame->axes[0], od_perpendicular(frame->axes[0])};
    basis[2] = od_cross(basis[0], basis[1]);
    int count = 0;
    for (int i = link->type == OD_JOINT_SLIDER ? 1 : 0; i < 3; i++, count++) {
        rows[count] = linear_row(link, frame, basis[i]);
        drifts[count] = od_dot(basis[i], frame->offset);
    }
    od_vec3 across = od_cross(frame->axes[0], frame->axes[1]);
    if (link->type == OD_JOINT_HINGE) {
        for (int i = 1; i < 3; i++, count++) {
            rows[count] = angular_row(basis[i]);
            drifts[count] = od_dot(basis[i], across);
        }
    } else if (od_link_has_two_axes(link)) {
        double rest_cosine = od_dot(link->axes[0], od_rotate(link->rest, link->axes[1]));
        double sine = od_max(od_length(across), 1e-6);
        rows[count] = angular_row(od_scale(across, 1 / sine));
        drifts[count] = (rest_cosine - od_dot(frame->axes[0], frame->axes[1])) / sine;
    } else if (link->type != OD_JOINT_BALL) {
        od_quat turn = turn_since_rest(link, frame->rotations[0], frame->rotations[1]);
        od_vec3 drift = od_rotate(frame->rotations[0], od_v3(turn.x, turn.y, turn.z));
        for (int i = 0; i < 3; i++, count++) {
            rows[count] = angular_row(WORLD_AXES[i]);
            drifts[count] = od_component(drift, i) * (turn.w < 0 ? -2 : 2);
        }
    }
}

double od_link_gap(const od_link *link, const od_joint_frame *frame) {
    return od_length(anchors_slide(link) ? od_cross(frame->offset, frame->axes[0]) : frame->offset);
}

static double twist_about(od_quat turn, od_vec3 axis) {
    return 2 * atan2(od_dot(od_v3(turn.x, turn.y, turn.z), axis), turn.w);
}

static double angle_about(od_vec3 axis, od_vec3 from, od_vec3 to) {
    return atan2(od_dot(axis, od_cross(from, to)),
                 od_dot(from, to) - od_dot(from, axis) * od_dot(to, axis));
}

static void set_angle(od_freedom *freedom, double angle) {
    double turns = floor((freedom->position - angle) / (2 * OD_PI) + 0.5);
    freedom->position = angle + turns * 2 * OD_PI;
}

void od_link_measure(const od_world *world, od_link *link) {
    if (link->type == OD_JOINT_FIXED || link->broken) {
        return;
    }
    if (link->type == OD_JOINT_SLIDER) {
        od_joint_frame frame = od_link_frame(world, link);
        link->freedoms[0].position = link->start + od_dot(frame.offset, frame.axes[0]);
        return;
    }
    const od_rigid *rigids = world->rigids.items;
    od_quat parent =
        link->rigids[0] == OD_NONE ? od_quat_identity() : rigids[link->rigids[0]].pose.rotation;
    od_quat turn = turn_since_rest(link, parent, rigids[link->rigids[1]].pose.rotation);
    od_vec3 first = link->axes[0];
    if (link->type == OD_JOINT_HINGE) {
        set_angle(&link->freedoms[0], link->start + twist_about(turn, first));
    } else if (link->type == OD_JOINT_BALL) {
        od_vec3 swung = od_rotate(turn, first);
        link->freedoms[0].position = atan2(od_length(od_cross(first, swung)), od_dot(first, swung));
        set_angle(&link->freedoms[1], twist_about(turn, first));
    } else {
        od_vec3 second = od_rotate(link->rest, link->axes[1]);
        set_angle(&link->freedoms[0], angle_about(first, second, od_rotate(turn, second)));
        set_angle(&link->freedoms[1], angle_about(second, od_unrotate(turn, first), first));
    }
}

void od_link_coupling_rows(const od_world *world, const od_link *follower, od_row rows[2]) {
    const od_link *links[2] = {follower, &world->links.items[follower->leader]};
    for (int i = 0; i < 2; i++) {
        od_joint_frame frame = od_link_frame(world, links[i]);
        rows[i] = od_link_coordinate_row(links[i], &frame, 0);
        od_link_movers(world, links[i], rows[i].movers);
    }
    double drift = follower->freedoms[0].position -
                   (follower->multiplier * links[1]->freedoms[0].position + follower->offset);
    rows[0].velocity = od_clamp(-OD_JOINT_RECOVERY * drift / world->settings.step,
                                -COUPLING_RECOVERY_SPEED, COUPLING_RECOVERY_SPEED);
}

void od_link_add_coupling_reaction(od_world *world, od_link *follower, double force) {
    od_row rows[2];
    od_link_coupling_rows(world, follower, rows);
    od_link_add_reaction(follower, &rows[0], force);
    if (rows[1].movers[0] != 0 || rows[1].movers[1] != 0) {
        od_link_add_reaction(&world->links.items[follower->leader], &rows[1],
                             -follower->multiplier * force);
    }
}
