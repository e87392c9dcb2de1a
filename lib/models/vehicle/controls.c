/* Setting a vehicle's inputs, and reading what it does. */
#include "models/vehicle/vehicle.h"

#include "base/scalar.h"
#include "base/validate.h"
#include "scene/model/dormancy.h"

bool od_require_vehicle(const od_vehicle *vehicle) {
    if (!od_require_object("vehicle", vehicle)) {
        return false;
    }
    if (!od_vehicle_scene(vehicle)) {
        od_fail(OD_INVALID, "vehicle \"%s\" is out of its scene", od_vehicle_name(vehicle));
        return false;
    }
    return true;
}

static bool require_wheel(const od_vehicle *vehicle, int wheel) {
    return od_require_vehicle(vehicle) &&
           od_require_within("wheel", wheel, 0, od_wheel_count(vehicle) - 1);
}

const char *od_vehicle_name(const od_vehicle *vehicle) {
    return od_body_name(od_vehicle_chassis(vehicle));
}

od_body *od_vehicle_chassis(const od_vehicle *vehicle) {
    return vehicle ? vehicle->chassis : NULL;
}

static void change(od_vehicle *vehicle, double *input, double value) {
    if (*input != value) {
        *input = value;
        od_body_wake(vehicle->chassis);
    }
}

static void set_brake(od_vehicle *vehicle, double brake) {
    if (vehicle->state->parked && vehicle->state->inputs[OD_BRAKE] != brake) {
        od_stir_models(vehicle->model->scene);
    }
    vehicle->state->inputs[OD_BRAKE] = brake;
}

/* A brake that is set to 0 on every tick must not wake a vehicle that its driver holds. So only a
 * new press wakes at once, and the tick looks for any other change. */
static void press_brake(od_vehicle *vehicle, double brake) {
    change(vehicle, &vehicle->state->pressed_brake, brake);
    set_brake(vehicle, brake);
}

void od_vehicle_work_pedals(od_vehicle *vehicle, double throttle, double brake) {
    od_vehicle_state *state = vehicle->state;
    change(vehicle, &state->inputs[OD_THROTTLE],
           state->pressed_brake > 0 ? 0 : od_clamp(throttle, 0, 1));
    set_brake(vehicle, od_clamp(brake, state->pressed_brake, 1));
}

static void shift_to(od_vehicle *vehicle, double gear) {
    od_vehicle_state *state = vehicle->state;
    if (gear != state->inputs[OD_GEAR] && state->started) {
        state->since_shift = 0;
    }
    change(vehicle, &state->inputs[OD_GEAR], gear);
}

od_status od_vehicle_set(od_vehicle *vehicle, od_vehicle_input input, double value) {
    static const char *const names[OD_VEHICLE_INPUTS] = {"throttle", "brake", "handbrake", "steer",
                                                         "clutch",   "gear",  "automatic", "abs"};
    if (!od_require_vehicle(vehicle) ||
        !od_require_within("input", input, 0, OD_VEHICLE_INPUTS - 1)) {
        return OD_INVALID;
    }
    double low = input == OD_STEER || input == OD_GEAR ? -1 : 0;
    double high = input == OD_GEAR ? vehicle->def.gear_count : 1;
    if (!od_require_within(names[input], value, low, high)) {
        return od_fail_within("vehicle \"%s\"", od_vehicle_name(vehicle));
    }
    double *inputs = vehicle->state->inputs;
    if (input == OD_GEAR) {
        inputs[OD_AUTOMATIC] = 0;
        shift_to(vehicle, (int)lround(value));
        return OD_OK;
    }
    if (input == OD_BRAKE) {
        press_brake(vehicle, value);
        return OD_OK;
    }
    change(vehicle, &inputs[input],
           input == OD_AUTOMATIC || input == OD_ABS ? round(value) : value);
    if (inputs[OD_AUTOMATIC] != 0 && inputs[OD_GEAR] < 1) {
        shift_to(vehicle, 1);
    }
    return OD_OK;
}

double od_vehicle_get(const od_vehicle *vehicle, od_vehicle_input input) {
    bool sound =
        od_require_vehicle(vehicle) && od_require_within("input", input, 0, OD_VEHICLE_INPUTS - 1);
    return sound ? vehicle->state->inputs[input] : NAN;
}

double od_vehicle_rpm(const od_vehicle *vehicle) {
    if (!od_require_vehicle(vehicle)) {
        return NAN;
    }
    const od_shaft *shafts = vehicle->state->shafts;
    double speed = vehicle->def.skid_steer ? (fabs(shafts[0].speed) + fabs(shafts[1].speed)) / 2
                                           : shafts[0].speed;
    return speed / OD_RPM;
}

od_vec3 od_vehicle_local_velocity(const od_vehicle *vehicle) {
    if (!od_require_vehicle(vehicle)) {
        return od_v3(NAN, NAN, NAN);
    }
    const od_body *chassis = vehicle->chassis;
    return od_unrotate(od_body_pose(chassis).rotation,
                       od_body_velocity_at(chassis, od_body_center_of_mass(chassis)));
}

od_vec3 od_vehicle_local_acceleration(const od_vehicle *vehicle) {
    return od_require_vehicle(vehicle) ? vehicle->state->acceleration : od_v3(NAN, NAN, NAN);
}

int od_vehicle_wheel_count(const od_vehicle *vehicle) {
    return vehicle ? od_wheel_count(vehicle) : 0;
}

od_body *od_vehicle_wheel_body(const od_vehicle *vehicle, int wheel) {
    return require_wheel(vehicle, wheel) ? vehicle->wheel_bodies[wheel] : NULL;
}

od_status od_vehicle_set_wheel(od_vehicle *vehicle, int wheel, od_wheel_input input, double value) {
    if (!require_wheel(vehicle, wheel) ||
        !od_require_within("input", input, 0, OD_WHEEL_INPUTS - 1)) {
        return OD_INVALID;
    }
    bool sound = input == OD_WHEEL_BRAKE_TORQUE   ? od_require_not_negative("brake_torque", value)
                 : input == OD_WHEEL_DRIVE_TORQUE ? od_require_finite("drive_torque", value)
                                                  : od_require_finite("steer_angle", value);
    if (!sound) {
        return od_fail_within("wheel \"%s\"", od_body_name(vehicle->wheel_bodies[wheel]));
    }
    change(vehicle, &vehicle->state->wheels[wheel].inputs[input], value);
    return OD_OK;
}

double od_vehicle_get_wheel(const od_vehicle *vehicle, int wheel, od_wheel_input input) {
    bool sound =
        require_wheel(vehicle, wheel) && od_require_within("input", input, 0, OD_WHEEL_INPUTS - 1);
    return sound ? vehicle->state->wheels[wheel].inputs[input] : NAN;
}

const od_wheel_state *od_vehicle_wheel(const od_vehicle *vehicle, int wheel) {
    return require_wheel(vehicle, wheel) ? &vehicle->state->wheels[wheel].shown : NULL;
}

od_pose od_vehicle_wheel_pose(const od_vehicle *vehicle, int wheel) {
    if (!require_wheel(vehicle, wheel)) {
        return od_pose_at(NAN, NAN, NAN);
    }
    return od_pose_mul(od_body_pose(vehicle->wheel_bodies[wheel]),
                       od_wheel_local_pose(&vehicle->state->wheels[wheel]));
}
