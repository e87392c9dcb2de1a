/* The inside of a blueprint. */
#ifndef OD_MODELS_ROBOT_BLUEPRINT_H
#define OD_MODELS_ROBOT_BLUEPRINT_H

#include "base/array.h"
#include "base/name_map.h"

#include <odeon/blueprint.h>
#include <odeon/body.h>

typedef struct od_range {
    double low, high;
} od_range;

typedef struct od_blueprint_link {
    char *name;
    od_mass mass;
    OD_ARRAY(od_collider) colliders;
    OD_ARRAY(od_visual_def) visuals;
    bool carrier; /* made up to stand between the three joints of a planar one */
    int index;

    /* The rest is filled in when the blueprint is finished. */
    od_link_joint_def joint; /* to the parent; the root's has no name */
    int parent;              /* -1 for the root */
    int depth;
    int slot;   /* the entry of the robot's arrays that moves the joint, or -1 */
    int leader; /* the link whose joint has that entry: this one, unless it mimics */

    /* The joint's q = multiplier * the entry + offset, through any chain of mimic joints. */
    double multiplier, offset;

    od_range travel; /* of a leader: within its limits, and those of the joints that mimic it */
} od_blueprint_link;

struct od_blueprint {
    char *name;
    OD_ARRAY(od_blueprint_link *) links;  /* once finished, depth first from the root */
    OD_ARRAY(od_link_joint_def *) joints; /* which own their names */
    od_name_map links_by_name, joints_by_name;
    od_int_array slots; /* the link of each entry of the arrays */
    bool has_visuals;
    bool finished;
};

/* The part of its leader's `travel` that keeps a mimic joint within `limits`. If there is none, its
 * low end is above its high one. */
od_range od_travel_within(const od_blueprint_link *follower, od_range limits, od_range travel);

/* As URDF spells it. */
const char *od_link_joint_type_name(od_link_joint_type type);

static inline bool od_has_coordinate(od_link_joint_type type) {
    return type == OD_LINK_REVOLUTE || type == OD_LINK_PRISMATIC;
}

static inline bool od_link_mimics(const od_blueprint_link *link) {
    return link->slot >= 0 && link->leader != link->index;
}

#endif
