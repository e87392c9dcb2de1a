#include "models/sensor/noise.h"

#include <odeon/sketch.h>

/* The WGS 84 ellipsoid. */
#define EQUATOR_RADIUS 6378137.0
#define FLATTENING (1 / 298.257223563)
#define ECCENTRICITY_SQUARED (FLATTENING * (2 - FLATTENING))
#define DEGREE (OD_PI / 180)

/* From the surface to the Earth's axis, along the local vertical. */
static double vertical_radius(double latitude) {
    return EQUATOR_RADIUS / sqrt(1 - ECCENTRICITY_SQUARED * sin(latitude) * sin(latitude));
}

/* The world is the plane that touches the ellipsoid below its origin. The result is centred on the
 * Earth, with Z through the north pole and X through the origin's meridian. */
static od_vec3 from_earth_center(const od_sensor_def *def, od_vec3 position) {
    double latitude = def->latitude * DEGREE, radius = vertical_radius(latitude);
    od_vec3 east = {0, 1, 0}, up = {cos(latitude), 0, sin(latitude)};
    od_mat3 local_axes = {east, od_cross(up, east), up};
    od_vec3 foot_of_vertical = {0, 0, -ECCENTRICITY_SQUARED * radius * sin(latitude)};
    position.z += radius + def->altitude;
    return od_add(foot_of_vertical, od_mat3_apply(&local_axes, position));
}

/* Each pass makes the latitude about 150 times as exact. */
static void locate(const od_sensor_def *def, od_sensor_reading *reading) {
    od_vec3 point = from_earth_center(def, reading->position);
    double from_axis = hypot(point.x, point.y), latitude = def->latitude * DEGREE, rise = 0;
    for (int pass = 0; pass < 6; pass++) {
        rise = point.z + ECCENTRICITY_SQUARED * vertical_radius(latitude) * sin(latitude);
        latitude = atan2(rise, from_axis);
    }
    reading->latitude = latitude / DEGREE;
    reading->longitude = remainder(def->longitude + atan2(point.y, point.x) / DEGREE, 360);
    reading->altitude = hypot(from_axis, rise) - vertical_radius(latitude);
}

static void measure(od_sensor_unit *unit) {
    od_sensor_reading *reading = &unit->state->reading;
    od_vec3 place = reading->pose.position;
    reading->position = od_sensor_disturb_vector(unit, OD_GPS_POSITION, place);
    reading->velocity =
        od_sensor_disturb_vector(unit, OD_GPS_VELOCITY, od_sensor_world_velocity(unit, place));
    locate(&unit->def, reading);
}

static void draw(const od_sensor_unit *unit, od_sketch *sketch) {
    od_vec3 antenna = od_sensor_world_pose(unit).position, fix = unit->state->reading.position;
    od_sketch_line(sketch, antenna, fix, od_sensor_color());
    od_sketch_point(sketch, fix, od_sensor_color());
    od_sketch_circle(sketch, fix, od_v3(0, 0, 1), OD_SENSOR_MARK_SIZE, od_sensor_color());
}

OD_VECTOR_READER(position)
OD_VECTOR_READER(velocity)
OD_SCALAR_READER(latitude)
OD_SCALAR_READER(longitude)
OD_SCALAR_READER(altitude)

static const od_signal_field signals[] = {
    {"position", OD_SIGNAL_VECTOR, .read = read_position},
    {"velocity", OD_SIGNAL_VECTOR, .read = read_velocity},
    {"latitude", .read = read_latitude},
    {"longitude", .read = read_longitude},
    {"altitude", .read = read_altitude},
    {0},
};

const od_sensor_kind od_gps_kind = {"gps", {"position", "velocity"}, signals, measure, draw};
