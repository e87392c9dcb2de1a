/* The wheel-speed sensor. With teeth it times their edges, as an ABS controller does: exact at
 * speed, and late at a crawl. */
#include "models/sensor/noise.h"

#include "base/scalar.h"
#include "models/vehicle/vehicle.h"
#include "scene/model/model.h"

#include <odeon/sketch.h>

#define TIMEOUT 1.0 /* s without an edge, after which the wheel counts as standing */

od_vehicle *od_find_wheel(const od_body *body, int *wheel) {
    for (od_vehicle *vehicle = od_model_vehicle(od_body_model(body)); vehicle;
         vehicle = od_vehicle_trailer(vehicle)) {
        for (*wheel = 0; *wheel < od_vehicle_wheel_count(vehicle); ++*wheel) {
            if (od_vehicle_wheel_body(vehicle, *wheel) == body) {
                return vehicle;
            }
        }
    }
    return NULL;
}

/* NAN in the tick in which the vehicle is removed. */
static double true_spin(const od_sensor_unit *unit) {
    const od_wheel_state *wheel = od_vehicle_wheel(unit->vehicle, unit->wheel);
    return wheel ? wheel->spin : NAN;
}

void od_tone_ring_restart(od_sensor_unit *unit) {
    unit->state->ring = (od_tone_ring){.spin = true_spin(unit)};
}

void od_tone_ring_turn(od_sensor_unit *unit, double step) {
    od_tone_ring *ring = &unit->state->ring;
    double pitch = 2 * OD_PI / unit->def.teeth, teeth_per_second = true_spin(unit) / pitch;
    ring->past_edge += teeth_per_second * step;
    ring->since_edge += step;
    double edges = trunc(ring->past_edge);
    if (edges != 0) {
        ring->past_edge -= edges;
        double since_edge = ring->past_edge / teeth_per_second;
        ring->spin = edges * pitch / (ring->since_edge - since_edge);
        ring->since_edge = since_edge;
    } else {
        double fastest = ring->since_edge < TIMEOUT ? pitch / ring->since_edge : 0;
        ring->spin = od_clamp(ring->spin, -fastest, fastest);
    }
}

static double radius_of(const od_sensor_unit *unit) {
    return od_wheel_axle(unit->vehicle, unit->wheel)->def.wheel_radius;
}

static void measure(od_sensor_unit *unit) {
    od_sensor_reading *reading = &unit->state->reading;
    reading->spin =
        od_sensor_disturb(unit, 0, unit->def.teeth > 0 ? unit->state->ring.spin : true_spin(unit));
    reading->speed = reading->spin * radius_of(unit);
}

static void draw(const od_sensor_unit *unit, od_sketch *sketch) {
    od_pose hub = od_vehicle_wheel_pose(unit->vehicle, unit->wheel);
    od_sketch_circle(sketch, hub.position, od_rotate(hub.rotation, od_v3(0, 1, 0)),
                     radius_of(unit) / 2, od_sensor_color());
}

OD_SCALAR_READER(spin)
OD_SCALAR_READER(speed)

static const od_signal_field signals[] = {
    {"spin", .read = read_spin},
    {"speed", .read = read_speed},
    {0},
};

const od_sensor_kind od_wheel_speed_kind = {"wheel_speed", {"spin"}, signals, measure, draw};
