/* A parked vehicle is a dormant model, whose contacts stand as they were last reported. */
#include "models/vehicle/tick.h"
#include "scene/body/body.h"
#include "scene/contact/reports.h"
#include "scene/model/dormancy.h"

static void set_parked(od_vehicle *vehicle, bool parked) {
    vehicle->state->parked = parked;
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_rest_reports(vehicle->model->scene, vehicle->wheel_bodies[i]->part, parked);
    }
}

void od_vehicle_park(od_vehicle *vehicle) {
    vehicle->state->lookout = od_post_lookout(&vehicle->neighbors, vehicle->wheel_bodies[0]);
    set_parked(vehicle, true);
}

bool od_vehicle_stays_parked(od_vehicle *vehicle) {
    od_vehicle_state *state = vehicle->state;
    if (!state->parked) {
        return false;
    }
    if (od_body_is_asleep(vehicle->chassis) && state->latest_brake == state->inputs[OD_BRAKE] &&
        !od_lookout_sees_change(&state->lookout, &vehicle->neighbors, vehicle->chassis)) {
        od_model_go_dormant(vehicle->model);
    } else {
        set_parked(vehicle, false);
    }
    return state->parked;
}
