/* A driver, who holds a speed with the pedals, follows a path with the steering, or both.
 * Its signals belong to VEHICLE/driver. While anyone else has OD_BRAKE above 0, the driver keeps
 * off the throttle, steers on, and can only brake harder. */
#ifndef ODEON_DRIVER_H
#define ODEON_DRIVER_H

#include <odeon/vehicle.h>

typedef struct od_driver od_driver;

typedef struct od_driver_def {
    size_t struct_size;
    double speed;        /* m/s, negative in reverse; NAN leaves the pedals alone */
    const od_vec3 *path; /* points in the world, whose Z is only drawn; NULL leaves the steering */
    int path_count;
    bool loop;           /* false: a driver who holds a speed stops at the last point */
    double preview;      /* 0.5 s: how far ahead the driver aims, */
    double min_preview;  /* but at least this many metres; NAN: 1.5 wheelbases */
    double acceleration; /* 4 m/s^2: the most that the driver asks of the pedals */
    double cornering;    /* m/s^2 sideways, to slow down to for bends; INFINITY */
} od_driver_def;
OD_DECLARE_DEFAULTS(od_driver);

/* Gives a vehicle its one driver. The scene retains it until it or the vehicle is removed. The path
 * is copied. NULL on failure. */
OD_API od_driver *od_driver_create(od_vehicle *vehicle, const od_driver_def *def);

/* The same, in place of any that it has, which stays on failure. That must be between ticks. */
OD_API od_driver *od_driver_replace(od_vehicle *vehicle, const od_driver_def *def);

/* Leaves the vehicle's inputs as they are. */
OD_API void od_driver_remove(od_driver *driver);

/* NULL, with a message, if it has none. */
OD_API od_driver *od_vehicle_driver(const od_vehicle *vehicle);

/* NAN releases the pedals, and leaves them alone from then on. */
OD_API od_status od_driver_set_speed(od_driver *driver, double speed);

/* Metres along the path, laps included, and to the left of it, for the centre of mass, or for the
 * trailer's while it is pushed. NAN without a path. */
OD_API double od_driver_progress(const od_driver *driver);
OD_API double od_driver_offset(const od_driver *driver);

#endif
