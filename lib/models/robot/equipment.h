/* What a blueprint may hold besides its tree: rules for contacts, sites, tendons, actuators, loops,
 * sensors, lights, cameras and keyframes. A reader fills these in before the blueprint is finished.
 *
 * Names are without the robot's. A joint is given by its child link, and a site, tendon or surface
 * by its index, or OD_NO_PLAN. */
#ifndef OD_MODELS_ROBOT_EQUIPMENT_H
#define OD_MODELS_ROBOT_EQUIPMENT_H

#include "base/arena.h"
#include "base/array.h"

#include <odeon/actuator.h>
#include <odeon/camera.h>
#include <odeon/coupling.h>
#include <odeon/fluid.h>
#include <odeon/light.h>

enum { OD_NO_PLAN = -1 };

typedef struct od_blueprint_link od_blueprint_link;

typedef struct od_link_frame {
    const od_blueprint_link *link; /* NULL is the scene's own frame */
    od_pose pose;
} od_link_frame;

typedef struct od_link_collider {
    const od_blueprint_link *link;
    int index;
} od_link_collider;

typedef struct od_pair_plan {
    od_link_collider sides[2];
    int surface;
} od_pair_plan;

typedef struct od_exclusion_plan {
    const od_blueprint_link *links[2];
} od_exclusion_plan;

/* A joint that makes two frames' origins meet, and with `welds` their axes too. */
typedef struct od_loop_plan {
    const char *name;
    od_link_frame sides[2];
    bool welds;
    double time_constant, impedance; /* which count only against a mocap body */
} od_loop_plan;

typedef struct od_site_plan {
    const char *name;
    od_link_frame frame;
    const od_shape *shape;
} od_site_plan;

/* A joint with its coefficient, a site, or else a pulley with its divisor. */
typedef struct od_tendon_term {
    const od_blueprint_link *joint;
    int site;
    double factor;
} od_tendon_term;

typedef struct od_tendon_plan {
    od_tendon_def def;
    const od_tendon_term *terms;
    int term_count;
} od_tendon_plan;

typedef struct od_actuator_plan {
    od_actuator_def def;
    const od_blueprint_link *joint, *body;
    int tendon, site, reference;
} od_actuator_plan;

/* The follower, and then the leader. */
typedef struct od_coupling_plan {
    od_coupling_def def;
    const od_blueprint_link *joints[2];
    int tendons[2];
} od_coupling_plan;

/* A light, or else a camera. */
typedef struct od_node_plan {
    const char *name;
    od_link_frame frame;
    bool is_light;
    od_light_def light;
    od_camera_def camera;
    const od_blueprint_link *followed;
} od_node_plan;

typedef enum od_measurand {
    OD_MEASURE_TOUCH,
    OD_MEASURE_ACCELEROMETER,
    OD_MEASURE_VELOCIMETER,
    OD_MEASURE_GYRO,
    OD_MEASURE_FORCE,
    OD_MEASURE_TORQUE,
    OD_MEASURE_MAGNETIC_FIELD,
    OD_MEASURE_RANGE,
    OD_MEASURE_JOINT_LIMIT_POSITION,
    OD_MEASURE_JOINT_LIMIT_VELOCITY,
    OD_MEASURE_JOINT_LIMIT_FORCE,
    OD_MEASURE_JOINT_POSITION,
    OD_MEASURE_JOINT_VELOCITY,
    OD_MEASURE_JOINT_EFFORT,
    OD_MEASURE_BALL_ROTATION,
    OD_MEASURE_BALL_VELOCITY,
    OD_MEASURE_TENDON_LIMIT_POSITION,
    OD_MEASURE_TENDON_LIMIT_VELOCITY,
    OD_MEASURE_TENDON_LIMIT_FORCE,
    OD_MEASURE_TENDON_LENGTH,
    OD_MEASURE_TENDON_VELOCITY,
    OD_MEASURE_TENDON_EFFORT,
    OD_MEASURE_ACTUATOR_LENGTH,
    OD_MEASURE_ACTUATOR_VELOCITY,
    OD_MEASURE_ACTUATOR_FORCE,
    OD_MEASURE_POSITION,
    OD_MEASURE_ROTATION,
    OD_MEASURE_X_AXIS,
    OD_MEASURE_Y_AXIS,
    OD_MEASURE_Z_AXIS,
    OD_MEASURE_VELOCITY,
    OD_MEASURE_ANGULAR_VELOCITY,
    OD_MEASURE_ACCELERATION,
    OD_MEASURE_ANGULAR_ACCELERATION,
    OD_MEASURE_SUBTREE_CENTER,
    OD_MEASURE_SUBTREE_VELOCITY,
    OD_MEASURE_SUBTREE_MOMENTUM,
    OD_MEASURE_CONTACTS,
    OD_MEASURE_TIME,
    OD_MEASURANDS,
} od_measurand;

/* What a contact sensor reports of each contact, in this order. */
typedef enum od_contact_datum {
    OD_CONTACT_FOUND,
    OD_CONTACT_FORCE,
    OD_CONTACT_TORQUE,
    OD_CONTACT_DISTANCE,
    OD_CONTACT_POSITION,
    OD_CONTACT_NORMAL,
    OD_CONTACT_TANGENT,
    OD_CONTACT_DATA,
} od_contact_datum;

typedef enum od_contact_reduction {
    OD_REDUCE_NONE,
    OD_REDUCE_DEEPEST,
    OD_REDUCE_STRONGEST,
    OD_REDUCE_NET_FORCE,
} od_contact_reduction;

typedef struct od_contact_side {
    enum { OD_MATCH_ANY, OD_MATCH_COLLIDER, OD_MATCH_LINK, OD_MATCH_SUBTREE } match;
    od_link_collider collider;
} od_contact_side;

typedef struct od_contact_query {
    od_contact_side sides[2];
    unsigned data; /* a bit for each od_contact_datum */
    int slots;
    od_contact_reduction reduction;
} od_contact_query;

typedef struct od_sensor_plan {
    const char *name;
    od_measurand measurand;
    od_link_frame frame; /* its link also stands for a joint, or a subtree */
    od_link_frame reference;
    const od_shape *zone; /* around the frame, in which contacts count */
    int index;            /* of a tendon or an actuator */
    double cutoff;        /* of the size of each number; 0 is none */
    od_contact_query contacts;
} od_sensor_plan;

/* What a range finder can see, whether it collides or not. */
typedef struct od_ray_target {
    od_link_frame frame;
    const od_shape *shape;
    double half_sides[2]; /* of a plane; 0 has no end */
} od_ray_target;

/* A hinge or slider takes q and qd. A ball joint takes the rotation and the angular velocity, in
 * the link's axes. A link that no joint holds takes those too, with the position and velocity in
 * the blueprint's frame. */
typedef struct od_link_state {
    const od_blueprint_link *link;
    double q, qd;
    od_pose pose;
    od_vec3 velocity, angular_velocity;
} od_link_state;

typedef struct od_actuator_state {
    int actuator;
    double control, activation;
} od_actuator_state;

/* What it leaves out is as the robot is built, and at rest. */
typedef struct od_keyframe_plan {
    const char *name;
    const od_link_state *links;
    const od_actuator_state *actuators;
    int link_count, actuator_count;
} od_keyframe_plan;

typedef struct od_equipment {
    od_arena arena;                  /* for the names and lists of the plans */
    OD_ARRAY(const void *) retained; /* their shapes */

    OD_ARRAY(od_material_def) surfaces;
    OD_ARRAY(od_pair_plan) pairs;
    OD_ARRAY(od_exclusion_plan) exclusions;
    OD_ARRAY(od_loop_plan) loops;
    OD_ARRAY(od_site_plan) sites;
    OD_ARRAY(od_tendon_plan) tendons;
    OD_ARRAY(od_actuator_plan) actuators;
    OD_ARRAY(od_coupling_plan) couplings;
    OD_ARRAY(od_node_plan) nodes;
    OD_ARRAY(od_sensor_plan) sensors;
    OD_ARRAY(od_ray_target) ray_targets;
    OD_ARRAY(od_keyframe_plan) keyframes;
    od_fluid fluid;
    od_vec3 magnetic_field;
} od_equipment;

void od_equipment_free(od_equipment *equipment);

/* Keeps an object for as long as the blueprint lasts. False when memory runs out. */
bool od_equipment_retain(od_equipment *equipment, const void *object);

/* The index of an equal surface, which is added if there is none. OD_NO_PLAN on failure. */
int od_equipment_surface(od_equipment *equipment, const od_material_def *surface);

#endif
