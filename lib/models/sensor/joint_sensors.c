/* The encoder and the force-torque sensor. */
#include "models/sensor/noise.h"

#include <odeon/joint.h>
#include <odeon/sketch.h>

static void measure_coordinate(od_sensor_unit *unit) {
    const od_sensor_def *def = &unit->def;
    od_sensor_reading *reading = &unit->state->reading;
    reading->q =
        od_sensor_disturb(unit, OD_ENCODER_Q, od_joint_position(def->joint, def->coordinate));
    reading->qd =
        od_sensor_disturb(unit, OD_ENCODER_QD, od_joint_velocity(def->joint, def->coordinate));
}

static void draw_encoder(const od_sensor_unit *unit, od_sketch *sketch) {
    const od_joint *joint = unit->def.joint;
    if (od_joint_scene(joint)) {
        od_sketch_circle(sketch, od_joint_anchor(joint), od_joint_axis(joint, unit->def.coordinate),
                         OD_SENSOR_MARK_SIZE, od_sensor_color());
    }
}

static void measure_load(od_sensor_unit *unit) {
    const od_joint *joint = unit->def.joint;
    od_sensor_reading *reading = &unit->state->reading;
    od_quat axes = reading->pose.rotation;
    od_vec3 force = od_joint_reaction_force(joint);
    od_vec3 lever = od_sub(od_joint_anchor(joint), reading->pose.position);
    od_vec3 torque = od_add(od_joint_reaction_torque(joint), od_cross(lever, force));
    if (od_sensor_mount_jumped(unit)) {
        force = torque = od_v3(0, 0, 0); /* the reaction is still that of the old place */
    }
    reading->force = od_sensor_disturb_vector(unit, OD_SENSED_FORCE, od_unrotate(axes, force));
    reading->torque = od_sensor_disturb_vector(unit, OD_SENSED_TORQUE, od_unrotate(axes, torque));
}

/* The arrow grows with the logarithm of the force, so that newtons and kilonewtons both show. */
static void draw_load(const od_sensor_unit *unit, od_sketch *sketch) {
    od_pose pose = od_sensor_world_pose(unit);
    od_vec3 force = unit->state->reading.force;
    double length = OD_SENSOR_MARK_SIZE * log1p(od_length(force));
    od_vec3 tip = od_pose_apply(pose, od_scale(od_normalize(force), length));
    od_sketch_axes(sketch, pose, OD_SENSOR_MARK_SIZE);
    od_sketch_arrow(sketch, pose.position, tip, od_sensor_color());
}

OD_SCALAR_READER(q)
OD_SCALAR_READER(qd)
OD_VECTOR_READER(force)
OD_VECTOR_READER(torque)

static const od_signal_field encoder_signals[] = {
    {"q", .read = read_q},
    {"qd", .read = read_qd},
    {0},
};

static const od_signal_field load_signals[] = {
    {"force", OD_SIGNAL_VECTOR, .read = read_force},
    {"torque", OD_SIGNAL_VECTOR, .read = read_torque},
    {0},
};

const od_sensor_kind od_encoder_kind = {
    "encoder", {"q", "qd"}, encoder_signals, measure_coordinate, draw_encoder};

const od_sensor_kind od_force_torque_kind = {
    "force_torque", {"force", "torque"}, load_signals, measure_load, draw_load};
