/* What the sensor tests build their scenes from. */
#ifndef OD_TEST_MODELS_SENSOR_RIG_H
#define OD_TEST_MODELS_SENSOR_RIG_H

#include "support/testing.h"

#include <odeon/odeon.h>

#define CUBE_MASS 4.0

static inline od_body *add_cube(od_scene *scene, od_motion motion, od_vec3 position) {
    od_body_def def = od_body_defaults();
    def.motion = motion;
    def.shape = od_box_create(od_v3(1, 1, 1));
    def.mass = CUBE_MASS;
    def.pose.position = position;
    od_body *cube = od_body_create(scene, &def);
    assert_made(cube);
    return cube;
}

static inline void add_plane(od_scene *scene, od_pose pose) {
    od_body_def def = od_body_defaults();
    def.motion = OD_STATIC;
    def.shape = od_plane_create();
    def.pose = pose;
    assert_made(od_body_create(scene, &def));
}

static inline od_sensor_def sensor_on(od_sensor_type type, od_body *body) {
    od_sensor_def def = od_sensor_defaults();
    def.name = "probe";
    def.type = type;
    def.body = body;
    return def;
}

static inline const od_sensor_reading *add_sensor(od_scene *scene, const od_sensor_def *def) {
    od_sensor *sensor = od_sensor_create(scene, def);
    assert_made(sensor);
    return od_sensor_read(sensor);
}

#endif
