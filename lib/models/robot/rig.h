/* The inside of a robot. An od_robot is its od_model under another name, and the model's data is a
 * rig: the bodies and joints that were made from the blueprint's links. */
#ifndef OD_MODELS_ROBOT_RIG_H
#define OD_MODELS_ROBOT_RIG_H

#include "models/robot/blueprint.h"
#include "physics/articulation/dynamics.h"

#include <odeon/model.h>
#include <odeon/robot.h>

typedef struct od_rig_link {
    const od_blueprint_link *plan;
    od_body *body;
    od_joint *joint;     /* to the parent; NULL for the root, and for a merged or floating link */
    int host;            /* the link that this one is merged into, or itself */
    od_mass static_mass; /* of a host that is not dynamic, and whose body so has none */

    /* The furthest positions past its limits that od_robot_get_state has reported. */
    od_range overshoot;
} od_rig_link;

/* Scratch for working out a link's motion, in the world. */
typedef struct od_rig_motion {
    double q; /* of its joint */
    od_pose pose;
    od_vec3 velocity, angular_velocity; /* of its origin */

    /* About its centre of mass. */
    od_twist twist;
    od_link_drift drift;
    od_twist wrench;     /* that its joint passes on */
    double rotor_effort; /* that its joint's armature takes */
} od_rig_motion;

typedef enum od_self_collision {
    OD_SELF_COLLISION_OFF,
    OD_SELF_COLLISION_ON,
    OD_SELF_COLLISION_FROM_FILE,
} od_self_collision;

typedef struct od_robot_rig {
    od_blueprint *blueprint;
    od_rig_link *links;
    int link_count, joint_count;
    od_actuator **actuators; /* in a clone, NULL until od_robot_actuator has found one */
    od_tendon **tendons;     /* likewise */

    /* Scratch. The links of `tree` are the same, as the articulation's algorithms take them. One
     * that moves freely has the spare composite past the last as its parent. */
    od_rig_motion *motion;
    od_link *tree;
    od_composite *composites;
    double *factors; /* for forward dynamics, from its first use */

    bool fixed_base;
    bool compensates_gravity;
    bool uses_gazebo_friction;
    double made_up_mass; /* in all, of the links that have one only for the solvers' sake */
    od_self_collision self_collision;

    od_robot_controller controller;
    void *controller_user;
    double controller_rate;
} od_robot_rig;

/* An empty rig for a finished blueprint, which it retains. It retains its bodies and joints too. */
od_robot_rig *od_rig_create(od_blueprint *blueprint);

/* Makes the model that owns the rig. NULL on failure, and then the rig has been freed. */
od_robot *od_rig_enter_scene(od_robot_rig *rig, od_scene *scene, const char *name);

/* NULL, with a message, unless the robot is in a scene. */
od_robot_rig *od_rig_of(const od_robot *robot);

/* -1, with a message, for a body that is not one of the links. */
int od_rig_link_index(const od_robot_rig *rig, const od_body *body);

/* OD_NOT_FOUND, with a message that names the robot, unless the glob matches some link. */
od_status od_rig_require_links(const od_robot_rig *rig, const char *robot, const char *glob);

/* Of a host with its parts as they are now, in its frame. Nothing for a part. */
od_mass od_rig_mass(const od_robot_rig *rig, int link);

extern const od_signal_field od_robot_signals[];

static inline od_rig_link *od_rig_slot(const od_robot_rig *rig, int slot) {
    return &rig->links[rig->blueprint->slots.items[slot]];
}

/* NULL for NULL. */
static inline od_body *od_rig_body(const od_robot_rig *rig, const od_blueprint_link *link) {
    return link ? rig->links[link->index].body : NULL;
}

static inline od_pose od_rig_frame_pose(const od_robot_rig *rig, od_link_frame frame) {
    return frame.link ? od_pose_mul(od_body_pose(od_rig_body(rig, frame.link)), frame.pose)
                      : od_pose_identity();
}

static inline od_motion od_rig_link_motion(const od_robot_rig *rig, int link) {
    int host = rig->links[link].host;
    return host == 0 && rig->fixed_base ? OD_STATIC : rig->links[host].plan->motion;
}

/* Or kinematic: no force moves it. */
static inline bool od_rig_is_static(const od_robot_rig *rig, int link) {
    return od_rig_link_motion(rig, link) != OD_DYNAMIC;
}

/* Whether links that overlap are Odeon's to judge. A file with its own rules has done so. */
static inline bool od_rig_minds_overlaps(const od_robot_rig *rig) {
    return rig->self_collision == OD_SELF_COLLISION_ON && !rig->blueprint->has_contact_rules;
}

/* Whether no joint holds the link: it is the root, or floats. */
static inline bool od_rig_moves_freely(const od_robot_rig *rig, int link) {
    return link == 0 || rig->links[link].plan->joint.type == OD_LINK_FLOATING;
}

/* Zero unless the link has a hinge or slider. */
static inline double od_rig_armature(const od_robot_rig *rig, int link) {
    const od_joint *joint = rig->links[link].joint;
    return rig->links[link].plan->slot >= 0 && od_joint_scene(joint) ? od_joint_armature(joint, 0)
                                                                     : 0;
}

/* masses.c: the mass of each host with its parts, in its own frame, repaired so that it can be
 * simulated. The links must have been placed. `name` is the robot's, for warnings. */
void od_rig_gather_masses(od_robot_rig *rig, const char *name, od_mass *masses);

/* contact_rules.c: among its body's colliders, or -1 if it was left out. */
int od_rig_collider_index(const od_robot_rig *rig, od_link_collider collider);

/* actuators.c */
od_tendon *od_robot_tendon(const od_robot *robot, int index);

/* Fails if it has been removed. */
bool od_robot_require_actuator(const od_robot *robot, int index);

/* keyframe.c */
od_status od_robot_jump_to(od_robot *robot, const od_keyframe_plan *keyframe);

/* frames.c */

/* From the centre of mass of a placed link to its origin. */
od_vec3 od_rig_origin_arm(const od_robot_rig *rig, int link);

/* Of a link's frame, for its joint at q and its parent's frame at `parent`. */
od_pose od_link_frame_at(const od_blueprint_link *plan, double q, od_pose parent);

/* The q of a link's hinge or slider. NULL positions, or OD_UNCHANGED, are the present ones. */
double od_rig_position(const od_robot_rig *rig, int link, const double *positions);

/* Gives the tree the bodies' present masses, and places all links. A NULL `base` is the root link's
 * present pose. */
void od_rig_place_links(const od_robot_rig *rig, const od_pose *base, const double *positions);

/* After that: moves one link to other positions. Its parent has been placed. */
void od_rig_place_link(const od_robot_rig *rig, int index, const double *positions);

/* What a unit speed of the array entry does, through this placed link's joint, to a point that it
 * carries: the point's velocity, and the angular velocity. */
od_twist od_rig_joint_twist(const od_robot_rig *rig, int index, od_vec3 point);

/* Within the limits, and up to a turn from `middle`. `random` is a state of base/random.h. */
double od_random_position(od_range limits, double middle, uint64_t *random);

/* state.c: each entry of an array, unless it is NULL, must be finite or OD_UNCHANGED. */
bool od_rig_require_array(const od_robot_rig *rig, const char *field, const double *values);

/* Gives every link the pose, velocities and q of its `motion`, or fails and changes nothing. */
od_status od_rig_jump(const od_robot_rig *rig);

/* Fails if the link was made with a joint that has been removed since. */
bool od_rig_require_joint(const od_robot_rig *rig, const od_rig_link *link);

/* limits.c */

/* As od_robot_get_limits. */
od_range od_rig_limits(const od_robot_rig *rig, int slot);

/* Lets the present positions be set again later, however far past a limit they are. */
void od_rig_note_overshoots(const od_robot_rig *rig);
bool od_rig_require_within_limits(const od_robot_rig *rig, const double *positions);

/* rim.c: how far a wheel's shapes reach from its axle, and the middle of the furthest. */
typedef struct od_rim {
    double radius;
    od_vec3 center; /* in the world */
} od_rim;
od_rim od_rig_measure_rim(const od_robot_rig *rig, const od_rig_link *hub);

/* self_collision.c */

/* Excludes the pairs that are neighbours in all but name. */
od_status od_rig_exclude_neighbours(const od_robot_rig *rig);

/* Visits the pairs of links that may collide with each other, and overlap now. */
typedef void (*od_overlap_visitor)(const od_rig_link *a, const od_rig_link *b, double depth,
                                   void *user);
void od_rig_visit_overlaps(const od_robot_rig *rig, od_overlap_visitor visit, void *user);

/* Before each solve. */
void od_rig_compensate_gravity(od_model *model);

/* The part of that which counts as the effort of the actuators on a link's joint. */
double od_rig_compensating_effort(const od_robot_rig *rig, const od_blueprint_link *plan);

#endif
