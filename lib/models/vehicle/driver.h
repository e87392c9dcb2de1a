/* What a driver knows and remembers. */
#ifndef OD_MODELS_VEHICLE_DRIVER_H
#define OD_MODELS_VEHICLE_DRIVER_H

#include "models/vehicle/route.h"
#include "models/vehicle/vehicle.h"

#include <odeon/driver.h>

/* The driver plans to brake at this share of the acceleration allowed, and so has some to spare. */
#define OD_PLANNED_BRAKING 0.6

typedef struct od_driver_state {
    double speed; /* to hold */
    bool backing; /* the latest speed other than zero was negative */
    bool was_automatic;
    double felt_speed;
    double resistance; /* m/s^2 that the pedals must make up: drag, hills and the like */
    od_route_place place;
    double steer_trim; /* what the turn has lacked */
} od_driver_state;

struct od_driver {
    od_model *model; /* which retains the driver; NULL once it is gone */
    od_driver_state *state;
    od_vehicle *vehicle;
    od_driver_def def; /* without its path */
    od_route route;    /* with no points if there is none */
};

/* driving.c */
void od_driver_control(od_model *model);
double od_vehicle_wheelbase(const od_vehicle *vehicle);

#endif
