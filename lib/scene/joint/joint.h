/* The inside of a joint: a handle on a link of the world. */
#ifndef OD_SCENE_JOINT_JOINT_H
#define OD_SCENE_JOINT_JOINT_H

#include "scene/state/scene.h"

struct od_joint {
    od_scene *scene; /* NULL while it is out of the scene */
    int index;       /* its slot whenever it is in */
    od_joint_type type;
    od_body *parent, *child;
    char name[];
};

extern const od_class od_joint_class;

static inline od_joint_data *od_joint_data_of(const od_joint *joint) {
    return joint && joint->scene ? &joint->scene->world.joints.items[joint->index] : NULL;
}

/* NULL for a removed joint, or a coordinate that it lacks. */
static inline od_dof *od_joint_dof(const od_joint *joint, int coordinate) {
    od_joint_data *data = od_joint_data_of(joint);
    return data && coordinate >= 0 && coordinate < od_dof_count(data) ? &data->dofs[coordinate]
                                                                      : NULL;
}

/* A handle that is in no scene. NULL on failure. */
od_joint *od_joint_allocate(const char *name, od_joint_type type, od_body *parent, od_body *child);

/* As for bodies. */
bool od_scene_reserve_joint(od_scene *scene, int count, int slot_count);
void od_joint_enter(od_joint *joint, od_scene *scene);

/* The joints of a present body, with its host and parts, newest first. NULL starts and ends. */
od_joint *od_next_joint_of(const od_body *body, const od_joint *previous);

/* How far past a limit a position may be set: more than a joint that leans on it gives. */
#define OD_ANGLE_SLACK 0.01
#define OD_LENGTH_SLACK 0.001

/* od_joint_set_motor for the first coordinate, where the caller has checked the numbers. */
od_status od_joint_set_sound_motor(od_joint *joint, od_motor_def *motor);

/* A servo follows a moving target at the target's speed, and would take a jump for such a move.
 * This makes it hold the new position from rest. */
void od_joint_restart_servo(od_joint *joint, int coordinate);

bool od_require_coordinate_settings(od_joint_type type, int coordinate,
                                    const od_coordinate *settings);
bool od_require_armature(od_joint_type type, int coordinate, double armature);

#endif
