/* Jumping a vehicle, with what it tows, to another pose or speed. */
#include "models/vehicle/tick.h"

#include "base/validate.h"

void od_vehicle_set_rolling(od_vehicle *vehicle) {
    od_vec3 forward = od_rotate(od_body_pose(vehicle->chassis).rotation, od_v3(1, 0, 0));
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_wheel *wheel = &vehicle->state->wheels[i];
        double speed = od_dot(od_body_velocity(vehicle->wheel_bodies[i]), forward);
        wheel->shown.spin = speed / od_wheel_axle(vehicle, i)->def.wheel_radius;
        for (int axis = OD_FORWARD; axis <= OD_SIDEWAYS; axis++) {
            wheel->force[axis] = wheel->carcass[axis] = wheel->slip[axis] = 0;
        }
        wheel->slide_speed = 0;
    }
    vehicle->state->push = (od_spatial){0};
    od_drivetrain_start(vehicle);
}

static od_vehicle *towed_by(const od_vehicle *vehicle) {
    od_vehicle *trailer = od_vehicle_trailer(vehicle);
    return trailer && od_vehicle_is_towed(trailer) ? trailer : NULL;
}

static od_status set_chassis_velocity(od_body *chassis, od_vec3 velocity, od_vec3 spin) {
    od_status status = od_body_set_angular_velocity(chassis, spin);
    return status ? status : od_body_set_velocity(chassis, velocity);
}

static od_status jump_by(od_vehicle *vehicle, od_pose jump) {
    od_body *chassis = vehicle->chassis;
    od_vec3 velocity = od_rotate(jump.rotation, od_body_velocity(chassis));
    od_vec3 spin = od_rotate(jump.rotation, od_body_angular_velocity(chassis));
    od_status status = od_body_set_pose(chassis, od_pose_mul(jump, od_body_pose(chassis)));
    return status ? status : set_chassis_velocity(chassis, velocity, spin);
}

od_status od_vehicle_set_pose(od_vehicle *vehicle, od_pose pose) {
    if (!od_require_vehicle(vehicle) || !od_settle_pose(&pose)) {
        return OD_INVALID;
    }
    od_pose jump = od_pose_mul(pose, od_pose_inverse(od_body_pose(vehicle->chassis)));
    od_status status = OD_OK;
    for (od_vehicle *each = vehicle; each && status == OD_OK; each = towed_by(each)) {
        status = jump_by(each, jump);
    }
    return status;
}

od_status od_vehicle_set_velocity(od_vehicle *vehicle, od_vec3 velocity, od_vec3 angular_velocity) {
    if (!od_require_vehicle(vehicle) || !od_require_vector("velocity", velocity) ||
        !od_require_vector("angular_velocity", angular_velocity)) {
        return OD_INVALID;
    }
    od_vec3 origin = od_body_position(vehicle->chassis);
    for (od_vehicle *each = vehicle; each; each = towed_by(each)) {
        od_vec3 arm = od_sub(od_body_position(each->chassis), origin);
        od_vec3 carried = od_add(velocity, od_cross(angular_velocity, arm));
        if (set_chassis_velocity(each->chassis, carried, angular_velocity) != OD_OK) {
            return od_last_status();
        }
        od_vehicle_set_rolling(each);
    }
    return OD_OK;
}
