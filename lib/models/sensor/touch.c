#include "models/sensor/noise.h"

#include <odeon/sketch.h>

static void feel(const od_contact *contact, void *user) {
    od_sensor_unit *unit = user;
    od_sensor_reading *reading = &unit->state->reading;
    if (contact->trigger || od_contact_was_left(contact)) {
        return;
    }
    for (int i = 0; i < contact->point_count; i++) {
        const od_contact_point *point = &contact->points[i];
        if (od_distance(point->position, reading->pose.position) <= unit->def.radius) {
            reading->touching = true;
            reading->normal_force += point->normal_force;
        }
    }
}

static void measure(od_sensor_unit *unit) {
    od_sensor_reading *reading = &unit->state->reading;
    reading->touching = false;
    reading->normal_force = 0;
    if (od_body_visit_contacts(unit->def.body, feel, unit) != OD_OK) {
        reading->normal_force = NAN;
    }
    reading->normal_force = od_sensor_disturb(unit, 0, reading->normal_force);
}

static void draw(const od_sensor_unit *unit, od_sketch *sketch) {
    od_pose pose = od_sensor_world_pose(unit);
    od_mat3 axes = od_mat3_from_quat(pose.rotation);
    od_color color = unit->state->reading.touching ? od_sensor_color() : od_color_hex(0x9098a0);
    double radius = isfinite(unit->def.radius) ? unit->def.radius : OD_SENSOR_MARK_SIZE / 2;
    od_sketch_circle(sketch, pose.position, axes.x, radius, color);
    od_sketch_circle(sketch, pose.position, axes.y, radius, color);
    od_sketch_circle(sketch, pose.position, axes.z, radius, color);
}

OD_SCALAR_READER(normal_force)
OD_SCALAR_READER(touching)

static const od_signal_field signals[] = {
    {"normal_force", .read = read_normal_force},
    {"touching", .read = read_touching},
    {0},
};

const od_sensor_kind od_touch_kind = {"touch", {"normal_force"}, signals, measure, draw};
