/* The suspension's linkage, to first order: a hub that moves along a straight path, on a carrier
 * that turns in proportion. By virtual work, a tyre's force then pushes on the spring by as much as
 * the contact's path leans along it, and the rest goes through the links. */
#include "models/vehicle/vehicle.h"

#include "base/scalar.h"

#define MOST_SLOPE 1.0 /* of a path, fore and aft */

static double braking_share(const od_vehicle *vehicle, const od_axle_def *axle) {
    double total = 0;
    for (int i = 0; i < vehicle->def.axle_count; i++) {
        total += 2 * vehicle->axles[i].def.brake / vehicle->axles[i].def.wheel_radius;
    }
    return total > 0 ? axle->brake / axle->wheel_radius / total : 0;
}

/* The slope at which a wheel's share of the force bears `anti` of the load that it gains. */
static double anti_slope(double anti, double transfer, double share) {
    return share > 0 ? od_clamp(anti * transfer / share, -MOST_SLOPE, MOST_SLOPE) : 0;
}

void od_rate_linkage(od_vehicle *vehicle, int index, double transfer) {
    const od_axle *axle = od_wheel_axle(vehicle, index);
    const od_axle_def *def = &axle->def;
    od_wheel_rating *rating = &vehicle->state->wheels[index].rating;
    double scrub = 2 * def->roll_center / def->track;
    double outward = scrub + def->camber_gain * def->wheel_radius;

    /* A shaft drives the wheel at its hub, and a brake holds it to the carrier. */
    double hub_slope = anti_slope(def->anti_squat, transfer, axle->drive_share / 2);
    double contact_slope = anti_slope(def->anti_dive, transfer, braking_share(vehicle, def));
    rating->path = od_v3(hub_slope, od_wheel_side(index) * outward, 1);
    rating->carrier_turn = od_v3(-od_wheel_side(index) * def->camber_gain,
                                 (hub_slope - contact_slope) / def->wheel_radius, 0);
}

void od_orient_wheel(od_vehicle *vehicle, int index) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, index)->def;
    od_wheel *wheel = &vehicle->state->wheels[index];
    od_wheel_state *shown = &wheel->shown;
    double side = od_wheel_side(index);
    double toe = axle->toe + axle->toe_gain * shown->compression;
    double steering = wheel->linkage_angle + wheel->inputs[OD_WHEEL_STEER_ANGLE] - side * toe;
    double camber = axle->camber + axle->camber_gain * shown->compression;
    if (steering != shown->steering || camber != shown->camber) {
        shown->steering = steering;
        shown->camber = camber;
        wheel->attitude = od_quat_mul(od_quat_from_rotation_vector(od_v3(0, 0, steering)),
                                      od_quat_from_rotation_vector(od_v3(-side * camber, 0, 0)));
        wheel->spin_axis = od_rotate(wheel->attitude, od_v3(0, 1, 0));
    }
}
