/* Robots for tests. */
#ifndef OD_TEST_ROBOTS_H
#define OD_TEST_ROBOTS_H

#include "support/testing.h"

#include <odeon/odeon.h>

#include <stdio.h>
#include <stdlib.h>

/* Pieces of URDF. */
#define UNIT_MASS "<inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='1'/></inertial>"
#define JOINT(name, type, parent, child, inside)                                            \
    "<joint name='" name "' type='" type "'><parent link='" parent "'/><child link='" child \
    "'/>" inside "</joint>"

/* Valid until the next call. */
static inline const char *source_path(const char *relative) {
    static char path[4096];
    assert_non_null(getenv("ODEON_SOURCE"));
    snprintf(path, sizeof path, "%s/%s", getenv("ODEON_SOURCE"), relative);
    return path;
}

static inline od_blueprint *parse_urdf(const char *text) {
    return od_urdf_parse(text, strlen(text), "robot.urdf", NULL);
}

/* For a file in the project's tree. The robot is named "bot". */
static inline od_robot_def robot_def_of(const char *relative, od_robot_base base) {
    od_robot_def def = od_robot_defaults();
    def.name = "bot";
    def.base = base;
    def.blueprint = od_urdf_load(source_path(relative), NULL);
    assert_made(def.blueprint);
    return def;
}

/* In a new scene of its own. */
static inline od_robot *spawn(const od_robot_def *def) {
    od_robot *robot = od_robot_create(od_scene_create(NULL), def);
    assert_made(robot);
    return robot;
}

static inline od_robot *spawn_file(const char *relative, od_robot_base base) {
    od_robot_def def = robot_def_of(relative, base);
    return spawn(&def);
}

static inline void add_ground(od_scene *scene) {
    od_body_def ground = od_body_defaults();
    ground.name = "ground";
    ground.motion = OD_STATIC;
    ground.shape = od_plane_create();
    assert_made(od_body_create(scene, &ground));
}

static inline od_body *link_of(const od_robot *robot, const char *name) {
    od_body *link = od_robot_find_link(robot, name);
    assert_made(link);
    return link;
}

/* Mimic and ball joints too. */
static inline od_joint *joint_of(const od_robot *robot, const char *name) {
    char full[256];
    snprintf(full, sizeof full, "%s/%s", od_robot_name(robot), name);
    od_joint *joint = od_scene_find_joint(od_robot_scene(robot), full);
    assert_made(joint);
    return joint;
}

static inline od_motor_def motor_of(const od_joint *joint) {
    od_motor_def motor = od_motor_defaults();
    assert_ok(od_joint_get_motor(joint, 0, &motor));
    return motor;
}

static inline void run_robot(const od_robot *robot, double seconds) {
    od_scene *scene = od_robot_scene(robot);
    assert_ok(od_scene_run(scene, seconds));
}

static inline double angle_between(od_quat a, od_quat b) {
    return od_length(od_quat_to_rotation_vector(od_quat_mul(a, od_quat_inverse(b))));
}

#endif
