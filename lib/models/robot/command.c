/* Commands to all of a robot's motors at once. */
#include "models/robot/rig.h"

#include "base/validate.h"

static od_status command_joint(od_joint *joint, od_motor_mode mode, double target,
                               double feed_forward) {
    od_motor_def motor = od_motor_defaults();
    od_status status = od_joint_get_motor(joint, 0, &motor);
    motor.mode = mode;
    motor.target = target;
    if (feed_forward != OD_UNCHANGED) {
        motor.feed_forward = feed_forward;
    }
    return status ? status : od_joint_set_motor(joint, 0, &motor);
}

static od_status command(od_robot *robot, od_motor_mode mode, const char *field,
                         const double *targets, const double *feed_forward) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_require_given(field, targets) || !od_rig_require_array(rig, field, targets) ||
        !od_rig_require_array(rig, "feed_forward", feed_forward)) {
        return OD_INVALID;
    }
    od_status status = OD_OK;
    for (int i = 0; i < rig->joint_count && status == OD_OK; i++) {
        if (targets[i] != OD_UNCHANGED) {
            status = command_joint(od_rig_slot(rig, i)->joint, mode, targets[i],
                                   feed_forward ? feed_forward[i] : 0);
        }
    }
    return status;
}

od_status od_robot_command_positions(od_robot *robot, const double *positions,
                                     const double *feed_forward) {
    return command(robot, OD_MOTOR_POSITION, "positions", positions, feed_forward);
}

od_status od_robot_command_velocities(od_robot *robot, const double *velocities,
                                      const double *feed_forward) {
    return command(robot, OD_MOTOR_VELOCITY, "velocities", velocities, feed_forward);
}

od_status od_robot_command_efforts(od_robot *robot, const double *efforts) {
    return command(robot, OD_MOTOR_EFFORT, "efforts", efforts, NULL);
}

static od_status switch_all(od_robot *robot, od_motor_mode mode) {
    const od_robot_rig *rig = od_rig_of(robot);
    od_status status = rig ? OD_OK : OD_INVALID;
    for (int i = 0; status == OD_OK && i < rig->joint_count; i++) {
        status = command_joint(od_rig_slot(rig, i)->joint, mode, NAN, 0);
    }
    return status;
}

od_status od_robot_hold(od_robot *robot) {
    return switch_all(robot, OD_MOTOR_POSITION);
}

od_status od_robot_relax(od_robot *robot) {
    return switch_all(robot, OD_MOTOR_OFF);
}

static bool require_gains(const od_robot_rig *rig, const char *field, const double *gains) {
    if (!od_require_given(field, gains)) {
        return false;
    }
    for (int i = 0; i < rig->joint_count; i++) {
        if (gains[i] != OD_UNCHANGED && !od_require_not_negative(field, gains[i])) {
            od_fail_within("joint \"%s\"", od_joint_name(od_rig_slot(rig, i)->joint));
            return false;
        }
    }
    return true;
}

static double new_gain(const double *gains, int slot, double present) {
    if (!gains) {
        return NAN;
    }
    return gains[slot] == OD_UNCHANGED ? present : gains[slot];
}

od_status od_robot_set_gains(od_robot *robot, const double *kp, const double *kd) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || ((kp || kd) && !(require_gains(rig, "kp", kp) && require_gains(rig, "kd", kd)))) {
        return OD_INVALID;
    }
    od_status status = OD_OK;
    for (int i = 0; i < rig->joint_count && status == OD_OK; i++) {
        od_joint *joint = od_rig_slot(rig, i)->joint;
        od_motor_def motor = od_motor_defaults();
        status = od_joint_get_motor(joint, 0, &motor);
        motor.kp = new_gain(kp, i, motor.kp);
        motor.kd = new_gain(kd, i, motor.kd);
        status = status ? status : od_joint_set_motor(joint, 0, &motor);
    }
    return status;
}
