/* What each kind of a robot's sensors reads. They are defined as MuJoCo's are. */
#include "models/robot/sensors.h"

#include "base/scalar.h"
#include "models/transmission/transmitter.h"
#include "scene/body/body.h"
#include "scene/joint/joint.h"

#include <odeon/scene.h>

static const od_body *body_of(const od_measuring *sensor) {
    return od_rig_body(sensor->rig, sensor->plan->frame.link);
}

static const od_joint *joint_of(const od_measuring *sensor) {
    return sensor->rig->links[sensor->plan->frame.link->index].joint;
}

static od_twist frame_twist(const od_robot_rig *rig, od_link_frame frame, od_vec3 point) {
    const od_body *body = od_rig_body(rig, frame.link);
    return body ? (od_twist){od_body_velocity_at(body, point), od_body_angular_velocity(body)}
                : (od_twist){0};
}

static od_vec3 felt_acceleration(const od_measuring *sensor) {
    const od_sensor_reading *reading = od_sensor_read(sensor->imu);
    return reading ? reading->acceleration : od_v3(NAN, NAN, NAN);
}

bool od_rig_is_in_subtree(const od_robot_rig *rig, const od_blueprint_link *top, int link) {
    const od_blueprint_link *plan = rig->links[link].plan;
    return top == rig->blueprint->world ||
           (link >= top->index && link < top->subtree_end && plan->tree == top->tree);
}

/* A link's own mass, but for what has been merged into it. One that is merged into a link outside
 * the subtree has the mass of its file. */
static od_mass mass_in_subtree(const od_robot_rig *rig, const od_blueprint_link *top, int link) {
    if (!od_rig_is_in_subtree(rig, top, link)) {
        return (od_mass){0};
    }
    bool has_host = od_rig_is_in_subtree(rig, top, rig->links[link].host);
    od_mass own = has_host ? od_rig_mass(rig, link) : rig->links[link].plan->mass;
    return od_mass_transform(own, od_body_pose(rig->links[link].body));
}

typedef struct subtree {
    double mass;
    od_vec3 center;
    od_twist momentum; /* about the centre */
} subtree;

static subtree measure_subtree(const od_measuring *sensor) {
    const od_robot_rig *rig = sensor->rig;
    od_vec3 origin = sensor->pose.position, moment = {0};
    subtree whole = {0};
    for (int i = 0; i < rig->link_count; i++) {
        od_mass mass = mass_in_subtree(rig, sensor->plan->frame.link, i);
        if (mass.mass > 0) {
            const od_body *body = rig->links[i].body;
            od_vec3 arm = od_sub(mass.center, origin);
            od_twist own = {od_scale(od_body_velocity_at(body, mass.center), mass.mass),
                            od_mat3_apply(&mass.inertia, od_body_angular_velocity(body))};
            whole.mass += mass.mass;
            whole.momentum = od_twist_add(whole.momentum, od_shift_wrench(&own, arm));
            moment = od_add_scaled(moment, arm, mass.mass);
        }
    }
    od_vec3 offset = whole.mass > 0 ? od_scale(moment, 1 / whole.mass) : moment;
    whole.center = od_add(origin, offset);
    whole.momentum = od_shift_wrench(&whole.momentum, od_negate(offset));
    return whole;
}

static od_twist reaction_about(const od_joint *joint, od_vec3 point) {
    od_twist reaction = {od_joint_reaction_force(joint), od_joint_reaction_torque(joint)};
    return od_shift_wrench(&reaction, od_sub(od_joint_anchor(joint), point));
}

/* Of the parent on the sensor's link, about the sensor. A static link has no joint to ask, and
 * bears its own weight and the joints on it. Gravity compensation stands for
 * motors, so that weight too passes through. */
static od_twist transmitted_wrench(const od_measuring *sensor) {
    const od_robot_rig *rig = sensor->rig;
    const od_blueprint_link *top = sensor->plan->frame.link;
    od_vec3 point = sensor->pose.position;
    bool is_static = od_rig_is_static(rig, top->index);
    od_vec3 gravity = od_scene_gravity(od_robot_scene(sensor->robot));
    od_twist sum = joint_of(sensor) ? reaction_about(joint_of(sensor), point) : (od_twist){0};
    for (int i = top->index; i < top->subtree_end && (is_static || rig->compensates_gravity); i++) {
        const od_rig_link *link = &rig->links[i];
        double share = od_rig_is_static(rig, i) ? 1 : link->plan->gravity_compensation;
        double borne = od_rig_is_in_subtree(rig, top, i) ? share * link->plan->mass.mass : 0;
        od_vec3 center = od_pose_apply(od_body_pose(link->body), link->plan->mass.center);
        sum = od_twist_add(sum, od_wrench(od_scale(gravity, -borne), od_sub(center, point)));
        if (is_static && link->joint && od_rig_is_static(rig, link->plan->parent)) {
            sum = od_twist_add(sum, reaction_about(link->joint, point));
        }
    }
    return sum;
}

/* In the axes of the sensor's own frame. */
static od_vec3 measure_locally(const od_measuring *sensor) {
    od_quat axes = sensor->pose.rotation;
    switch (sensor->plan->measurand) {
    case OD_MEASURE_ACCELEROMETER:
        return felt_acceleration(sensor);
    case OD_MEASURE_VELOCIMETER:
        return od_unrotate(axes, od_body_velocity_at(body_of(sensor), sensor->pose.position));
    case OD_MEASURE_GYRO:
        return od_unrotate(axes, od_body_angular_velocity(body_of(sensor)));
    case OD_MEASURE_FORCE:
        return od_unrotate(axes, transmitted_wrench(sensor).linear);
    case OD_MEASURE_TORQUE:
        return od_unrotate(axes, transmitted_wrench(sensor).angular);
    default:
        return od_unrotate(axes, sensor->rig->blueprint->equipment.magnetic_field);
    }
}

/* As seen from the reference frame, and in its axes. */
static od_vec3 measure_relatively(const od_measuring *sensor) {
    const od_sensor_plan *plan = sensor->plan;
    od_pose reference = od_rig_frame_pose(sensor->rig, plan->reference);
    od_pose seen = od_pose_mul(od_pose_inverse(reference), sensor->pose);
    if (plan->measurand == OD_MEASURE_POSITION) {
        return seen.position;
    }
    if (plan->measurand <= OD_MEASURE_Z_AXIS && plan->measurand >= OD_MEASURE_X_AXIS) {
        int axis = (int)plan->measurand - OD_MEASURE_X_AXIS;
        return od_rotate(seen.rotation, od_v3(axis == 0, axis == 1, axis == 2));
    }
    od_twist own = frame_twist(sensor->rig, plan->frame, sensor->pose.position);
    od_twist carried = frame_twist(sensor->rig, plan->reference, sensor->pose.position);
    return od_unrotate(reference.rotation, plan->measurand == OD_MEASURE_VELOCITY
                                               ? od_sub(own.linear, carried.linear)
                                               : od_sub(own.angular, carried.angular));
}

static od_vec3 measure_vector(const od_measuring *sensor) {
    switch (sensor->plan->measurand) {
    case OD_MEASURE_ACCELERATION:
        return od_rotate(sensor->pose.rotation, felt_acceleration(sensor));
    case OD_MEASURE_ANGULAR_ACCELERATION:
        return sensor->angular_acceleration;
    case OD_MEASURE_SUBTREE_CENTER:
        return measure_subtree(sensor).center;
    case OD_MEASURE_SUBTREE_VELOCITY: {
        subtree whole = measure_subtree(sensor);
        return od_scale(whole.momentum.linear, whole.mass > 0 ? 1 / whole.mass : 0);
    }
    case OD_MEASURE_SUBTREE_MOMENTUM:
        return measure_subtree(sensor).momentum.angular;
    case OD_MEASURE_BALL_VELOCITY:
        return od_unrotate(sensor->pose.rotation,
                           od_sub(od_body_angular_velocity(body_of(sensor)),
                                  od_body_angular_velocity(od_joint_parent(joint_of(sensor)))));
    default:
        return sensor->plan->measurand <= OD_MEASURE_MAGNETIC_FIELD ? measure_locally(sensor)
                                                                    : measure_relatively(sensor);
    }
}

/* The joint's effort for a unit force along a path: the power that this gives all beyond the joint,
 * as that moves at a unit speed. */
static double moment_arm(const od_measuring *sensor, const od_path *path) {
    const od_blueprint_link *plan = sensor->plan->frame.link;
    od_vec3 axis = od_joint_axis(joint_of(sensor), 0), anchor = od_joint_anchor(joint_of(sensor));
    double arm = 0;
    for (int i = plan->index; i < plan->subtree_end; i++) {
        const od_body *body = sensor->rig->links[i].body;
        if (!od_body_is_present(body) || od_body_host(body) != body) {
            continue;
        }
        od_twist wrench = od_path_wrench(&body->scene->world, path, od_body_part(body)->rigid);
        od_vec3 lever = od_sub(od_body_rigid(body)->pose.position, anchor);
        arm += od_dot(axis, plan->joint.type == OD_LINK_PRISMATIC
                                ? wrench.linear
                                : od_add(wrench.angular, od_cross(lever, wrench.linear)));
    }
    return arm;
}

static double joint_effort(const od_measuring *sensor) {
    const od_blueprint_link *joint = sensor->plan->frame.link;
    double sum = od_rig_compensating_effort(sensor->rig, joint);
    for (int i = 0; i < od_robot_actuator_count(sensor->robot); i++) {
        const od_actuator *actuator = od_robot_actuator(sensor->robot, i);
        const od_model *model = od_actuator_model(actuator);
        double arm =
            model && od_transmitter_is_whole(model) ? moment_arm(sensor, od_path_of(model)) : 0;
        sum += arm == 0 ? 0 : arm * od_actuator_force(actuator);
    }
    return od_clamp(sum, joint->actuator_range[0], joint->actuator_range[1]);
}

/* The nearer limit of a joint or tendon. Its gap and speed count away from it. */
typedef struct limit_state {
    double gap, speed, force;
} limit_state;

static limit_state nearer_limit(double low, double high, double position, double speed,
                                double force) {
    bool is_low = position - low < high - position;
    return (limit_state){is_low ? position - low : high - position, is_low ? speed : -speed,
                         fabs(force)};
}

static limit_state joint_limit(const od_joint *joint) {
    const od_joint_data *data = od_joint_data_of(joint);
    if (!data) {
        return (limit_state){NAN, NAN, NAN};
    }
    const od_dof *dof = data->dofs;
    return nearer_limit(
        dof->settings.low, dof->settings.high, dof->position, od_joint_velocity(joint, 0),
        data->efforts[0][OD_DRIVE_LOW_LIMIT] + data->efforts[0][OD_DRIVE_HIGH_LIMIT]);
}

static limit_state tendon_limit(const od_tendon *tendon) {
    od_tendon_settings settings = od_tendon_get_settings(tendon);
    return nearer_limit(settings.low, settings.high, od_tendon_length(tendon),
                        od_tendon_velocity(tendon), od_tendon_limit_tension(tendon));
}

/* Its position, velocity or force, each of which is 0 away from the limit. */
static double measure_limit(limit_state limit, int which) {
    const double values[] = {od_min(limit.gap, 0),
                             limit.gap < 0 || limit.force > 0 ? limit.speed : 0, limit.force};
    return values[which];
}

static double tendon_effort(const od_measuring *sensor) {
    const od_equipment *equipment = &sensor->rig->blueprint->equipment;
    double sum = 0;
    for (int i = 0; i < equipment->actuators.count; i++) {
        if (equipment->actuators.items[i].tendon == sensor->plan->index) {
            sum += od_actuator_force(od_robot_actuator(sensor->robot, i));
        }
    }
    return sum;
}

static double measure_scalar(const od_measuring *sensor) {
    int index = sensor->plan->index, kind = (int)sensor->plan->measurand;
    switch (kind) {
    case OD_MEASURE_JOINT_POSITION:
        return od_joint_position(joint_of(sensor), 0);
    case OD_MEASURE_JOINT_VELOCITY:
        return od_joint_velocity(joint_of(sensor), 0);
    case OD_MEASURE_JOINT_EFFORT:
        return joint_effort(sensor);
    case OD_MEASURE_JOINT_LIMIT_POSITION:
    case OD_MEASURE_JOINT_LIMIT_VELOCITY:
    case OD_MEASURE_JOINT_LIMIT_FORCE:
        return measure_limit(joint_limit(joint_of(sensor)), kind - OD_MEASURE_JOINT_LIMIT_POSITION);
    case OD_MEASURE_TENDON_LIMIT_POSITION:
    case OD_MEASURE_TENDON_LIMIT_VELOCITY:
    case OD_MEASURE_TENDON_LIMIT_FORCE:
        return measure_limit(tendon_limit(od_robot_tendon(sensor->robot, index)),
                             kind - OD_MEASURE_TENDON_LIMIT_POSITION);
    case OD_MEASURE_TENDON_LENGTH:
        return od_tendon_length(od_robot_tendon(sensor->robot, index));
    case OD_MEASURE_TENDON_VELOCITY:
        return od_tendon_velocity(od_robot_tendon(sensor->robot, index));
    case OD_MEASURE_TENDON_EFFORT:
        return tendon_effort(sensor);
    case OD_MEASURE_ACTUATOR_LENGTH:
        return od_actuator_length(od_robot_actuator(sensor->robot, index));
    case OD_MEASURE_ACTUATOR_VELOCITY:
        return od_actuator_velocity(od_robot_actuator(sensor->robot, index));
    case OD_MEASURE_ACTUATOR_FORCE:
        return od_actuator_force(od_robot_actuator(sensor->robot, index));
    default:
        return od_scene_time(od_robot_scene(sensor->robot));
    }
}

/* A ball joint's reference is its link at rest, on the parent. */
static void measure_rotation(const od_measuring *sensor, double *values) {
    od_link_frame reference = sensor->plan->reference;
    if (sensor->plan->measurand == OD_MEASURE_BALL_ROTATION) {
        const od_blueprint_link *link = sensor->plan->frame.link;
        reference = (od_link_frame){sensor->rig->links[link->parent].plan, link->joint.origin};
    }
    od_quat axes = od_rig_frame_pose(sensor->rig, reference).rotation;
    od_quat seen = od_quat_mul(od_quat_inverse(axes), sensor->pose.rotation);
    values[0] = seen.w;
    od_write_vector(values + 1, od_v3(seen.x, seen.y, seen.z));
}

int od_sensor_plan_size(const od_sensor_plan *plan) {
    od_measurand kind = plan->measurand;
    if (kind == OD_MEASURE_CONTACTS) {
        return od_contact_query_size(&plan->contacts);
    }
    if (kind == OD_MEASURE_ROTATION || kind == OD_MEASURE_BALL_ROTATION) {
        return 4;
    }
    bool is_scalar = kind == OD_MEASURE_TOUCH || kind == OD_MEASURE_TIME ||
                     (kind >= OD_MEASURE_RANGE && kind <= OD_MEASURE_ACTUATOR_FORCE &&
                      kind != OD_MEASURE_BALL_VELOCITY);
    return is_scalar ? 1 : 3;
}

void od_sense(const od_measuring *sensor, double *values) {
    const od_sensor_plan *plan = sensor->plan;
    int size = od_sensor_plan_size(plan);
    if (plan->measurand == OD_MEASURE_CONTACTS) {
        od_sense_contacts(sensor, values);
    } else if (plan->measurand == OD_MEASURE_TOUCH) {
        od_sense_touch(sensor, values);
    } else if (plan->measurand == OD_MEASURE_RANGE) {
        od_sense_range(sensor, values);
    } else if (size == 4) {
        measure_rotation(sensor, values);
    } else if (size == 3) {
        od_write_vector(values, measure_vector(sensor));
    } else {
        values[0] = measure_scalar(sensor);
    }
    double least = plan->measurand == OD_MEASURE_RANGE ? -1 : -plan->cutoff; /* -1 is a miss */
    for (int i = 0; plan->cutoff > 0 && i < size; i++) {
        values[i] = od_clamp(values[i], least, plan->cutoff);
    }
}
