/* A sensor's errors. Every random number is a function of the scene's seed, the sensor's name, the
 * reading's number, the quantity and the index within it, so nothing else can disturb it. */
#ifndef OD_MODELS_SENSOR_NOISE_H
#define OD_MODELS_SENSOR_NOISE_H

#include "models/sensor/sensor.h"

/* The errors of one quantity in the present reading. */
typedef struct od_noise {
    uint64_t stream;
    double deviation, resolution;
    od_vec3 bias; /* fixed, random and drifted together */
} od_noise;

od_noise od_sensor_noise(const od_sensor_unit *unit, int quantity);

/* Moves each bias along its random walk, for the time since the reading before. */
void od_sensor_drift(od_sensor_unit *unit, double seconds);

/* `index` tells the reading's numbers apart, and `axis` picks the bias. */
double od_noise_apply(const od_noise *noise, double value, int index, int axis);

/* A miss reads exactly the sensor's range, and a hit stays within its limits. */
double od_noise_apply_to_range(const od_noise *noise, const od_sensor_def *def, double range,
                               int index);

/* For a quantity that is one number, or one vector. */
double od_sensor_disturb(const od_sensor_unit *unit, int quantity, double value);
od_vec3 od_sensor_disturb_vector(const od_sensor_unit *unit, int quantity, od_vec3 value);

/* To the nearest multiple; a resolution of 0 leaves the value as it is. */
double od_round_to(double value, double resolution);

#endif
