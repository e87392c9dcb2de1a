/* Poses, Jacobians and inverse dynamics, all worked out in the world's axes. */
#include <odeon/kinematics.h>

#include "base/validate.h"
#include "models/robot/rig.h"

#include <odeon/scene.h>

/* The robot's rig with its links placed, or NULL if an argument is wrong. */
static const od_robot_rig *placed_rig(const od_robot *robot, const double *positions,
                                      const char *field, const void *result) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_require_given(field, result) ||
        !od_rig_require_array(rig, "positions", positions)) {
        return NULL;
    }
    od_rig_place_links(rig, positions);
    return rig;
}

od_status od_robot_link_pose(const od_robot *robot, const double *positions, const od_body *link,
                             od_pose *pose) {
    const od_robot_rig *rig = placed_rig(robot, positions, "pose", pose);
    int index = rig ? od_rig_link_index(rig, link) : -1;
    if (index < 0) {
        return OD_INVALID;
    }
    *pose = rig->motion[index].pose;
    return OD_OK;
}

od_status od_robot_jacobian(const od_robot *robot, const double *positions, const od_body *link,
                            od_vec3 point, double *jacobian) {
    const od_robot_rig *rig = placed_rig(robot, positions, "jacobian", jacobian);
    int index = rig ? od_rig_link_index(rig, link) : -1;
    if (index < 0 || !od_require_vector("point", point)) {
        return OD_INVALID;
    }
    int columns = rig->joint_count;
    memset(jacobian, 0, 6 * (size_t)columns * sizeof *jacobian);
    od_vec3 world_point = od_pose_apply(rig->motion[index].pose, point);
    for (int i = index; !od_rig_moves_freely(rig, i); i = rig->links[i].plan->parent) {
        int slot = rig->links[i].plan->slot;
        if (slot >= 0) {
            od_twist twist = od_rig_joint_twist(rig, i, world_point);
            for (int axis = 0; axis < 3; axis++) {
                jacobian[axis * columns + slot] += od_component(twist.linear, axis);
                jacobian[(3 + axis) * columns + slot] += od_component(twist.angular, axis);
            }
        }
    }
    return OD_OK;
}

static double entry(const double *values, int slot) {
    return values ? values[slot] : 0;
}

/* Of a point that a link carries at `arm` from its origin. */
static od_vec3 acceleration_at(const od_link_motion *motion, od_vec3 arm) {
    od_vec3 centripetal =
        od_cross(motion->angular_velocity, od_cross(motion->angular_velocity, arm));
    return od_add(od_add(motion->acceleration, od_cross(motion->angular_acceleration, arm)),
                  centripetal);
}

/* Gravity enters as an upward acceleration of whatever is held. */
static void find_acceleration(const od_robot_rig *rig, int link, od_vec3 gravity, double speed,
                              double acceleration) {
    od_link_motion *motion = &rig->motion[link];
    if (od_rig_moves_freely(rig, link)) {
        motion->angular_velocity = motion->angular_acceleration = od_v3(0, 0, 0);
        motion->acceleration = od_negate(gravity);
        return;
    }
    const od_link_motion *parent = &rig->motion[rig->links[link].plan->parent];
    od_twist twist = od_rig_joint_twist(rig, link, motion->pose.position);
    od_vec3 spin = od_scale(twist.angular, speed), slide = od_scale(twist.linear, speed);
    od_vec3 carried = acceleration_at(parent, od_sub(motion->pose.position, parent->pose.position));
    od_vec3 coriolis = od_scale(od_cross(parent->angular_velocity, slide), 2);

    motion->angular_velocity = od_add(parent->angular_velocity, spin);
    motion->angular_acceleration =
        od_add(od_add_scaled(parent->angular_acceleration, twist.angular, acceleration),
               od_cross(parent->angular_velocity, spin));
    motion->acceleration = od_add(od_add_scaled(carried, twist.linear, acceleration), coriolis);
}

static void find_own_load(const od_robot_rig *rig, int link) {
    od_link_motion *motion = &rig->motion[link];
    od_mass mass =
        od_mass_transform(od_rig_mass(rig, link), (od_pose){.rotation = motion->pose.rotation});
    od_vec3 momentum = od_mat3_apply(&mass.inertia, motion->angular_velocity);
    od_vec3 turning = od_add(od_mat3_apply(&mass.inertia, motion->angular_acceleration),
                             od_cross(motion->angular_velocity, momentum));
    motion->force = od_scale(acceleration_at(motion, mass.center), mass.mass);
    motion->torque = od_add(turning, od_cross(mass.center, motion->force));
}

static void pass_load_up(const od_robot_rig *rig, int link, double *efforts) {
    const od_blueprint_link *plan = rig->links[link].plan;
    const od_link_motion *motion = &rig->motion[link];
    od_link_motion *parent = &rig->motion[plan->parent];
    if (plan->slot >= 0) {
        od_twist twist = od_rig_joint_twist(rig, link, motion->pose.position);
        efforts[plan->slot] +=
            od_dot(twist.linear, motion->force) + od_dot(twist.angular, motion->torque);
    }
    od_vec3 arm = od_sub(motion->pose.position, parent->pose.position);
    parent->force = od_add(parent->force, motion->force);
    parent->torque = od_add(parent->torque, od_add(motion->torque, od_cross(arm, motion->force)));
}

/* The recursive Newton-Euler method, on placed links. `efforts` may be one of the inputs. */
static void find_efforts(const od_robot_rig *rig, od_vec3 gravity, const double *velocities,
                         const double *accelerations, double *efforts) {
    for (int i = 0; i < rig->link_count; i++) {
        int slot = rig->links[i].plan->slot;
        find_acceleration(rig, i, gravity, slot < 0 ? 0 : entry(velocities, slot),
                          slot < 0 ? 0 : entry(accelerations, slot));
        find_own_load(rig, i);
    }
    memset(efforts, 0, (size_t)rig->joint_count * sizeof *efforts);
    for (int i = rig->link_count - 1; i > 0; i--) {
        if (!od_rig_moves_freely(rig, i)) {
            pass_load_up(rig, i, efforts);
        }
    }
}

static bool require_numbers(const od_robot_rig *rig, const char *field, const double *values) {
    for (int i = 0; values && i < rig->joint_count; i++) {
        if (!od_require_finite(field, values[i])) {
            od_fail_within("joint \"%s\"", od_joint_name(od_rig_slot(rig, i)->joint));
            return false;
        }
    }
    return true;
}

od_status od_robot_inverse_dynamics(const od_robot *robot, const double *positions,
                                    const double *velocities, const double *accelerations,
                                    double *efforts) {
    const od_robot_rig *rig = placed_rig(robot, positions, "efforts", efforts);
    if (!rig || !require_numbers(rig, "velocities", velocities) ||
        !require_numbers(rig, "accelerations", accelerations)) {
        return OD_INVALID;
    }
    find_efforts(rig, od_scene_gravity(od_robot_scene(robot)), velocities, accelerations, efforts);
    return OD_OK;
}

od_status od_robot_gravity_efforts(const od_robot *robot, const double *positions,
                                   double *efforts) {
    return od_robot_inverse_dynamics(robot, positions, NULL, NULL, efforts);
}

od_status od_robot_mass_matrix(const od_robot *robot, const double *positions, double *matrix) {
    const od_robot_rig *rig = placed_rig(robot, positions, "matrix", matrix);
    if (!rig) {
        return OD_INVALID;
    }
    int size = rig->joint_count;
    for (int i = 0; i < size; i++) {
        double *row = matrix + i * size;
        memset(row, 0, (size_t)size * sizeof *row);
        row[i] = 1;
        find_efforts(rig, od_v3(0, 0, 0), NULL, row, row);
    }
    return OD_OK;
}
