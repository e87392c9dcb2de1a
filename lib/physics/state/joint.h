/* A joint's edges, frame, coordinates and constraint rows. */
#ifndef OD_PHYSICS_STATE_JOINT_H
#define OD_PHYSICS_STATE_JOINT_H

#include "physics/state/tick.h"

enum { OD_MAX_CONSTRAINT_ROWS = 6 };

/* The share of a joint's drift that a tick takes back. */
#define OD_JOINT_RECOVERY 0.4

static inline od_joint_data *od_edge_joint(const od_world *world, int edge) {
    return &world->joints.items[edge / 2];
}

#define OD_EACH_JOINT_EDGE(edge, world, rigid)                  \
    for (int edge = (rigid)->first_joint_edge; edge != OD_NONE; \
         edge = od_edge_joint(world, edge)->next_edge[edge % 2])

static inline bool od_rigid_is_jointed(const od_world *world, const od_rigid *rigid) {
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        if (!od_edge_joint(world, edge)->broken) {
            return true;
        }
    }
    return false;
}

static inline int od_coordinate_count(od_joint_type type) {
    return type == OD_JOINT_FIXED ? 0 : type == OD_JOINT_HINGE || type == OD_JOINT_SLIDER ? 1 : 2;
}

static inline int od_dof_count(const od_joint_data *joint) {
    return od_coordinate_count(joint->type);
}

static inline bool od_has_two_axes(const od_joint_data *joint) {
    return joint->type == OD_JOINT_UNIVERSAL || joint->type == OD_JOINT_HINGE2;
}

/* How many rows hold the joint together. */
static inline int od_constraint_row_count(const od_joint_data *joint) {
    return joint->type == OD_JOINT_BALL ? 3 : 6 - od_dof_count(joint);
}

/* As the rigids stand, or for other poses of their centres. */
od_joint_frame od_joint_frame_of(const od_world *world, const od_joint_data *joint);
od_joint_frame od_joint_frame_at(const od_world *world, const od_joint_data *joint,
                                 const od_pose poses[2]);

/* The bodies of the two sides in this tick. */
void od_joint_bodies(const od_world *world, const od_joint_data *joint, int bodies[2]);

/* A row without bodies or bounds, whose speed is the rate of a coordinate. */
od_row od_dof_row(const od_joint_data *joint, const od_joint_frame *frame, int coordinate);
double od_joint_row_speed(const od_world *world, const od_joint_data *joint, const od_row *row);

/* Writes the rows that hold the joint together, without bodies, and how far each has drifted. */
void od_constraint_rows(const od_joint_data *joint, const od_joint_frame *frame, od_row *rows,
                        double *drifts);

/* How far the anchors are apart where they should not be. */
double od_anchor_gap(const od_joint_data *joint, const od_joint_frame *frame);

/* Reads the coordinates off the poses. An angle takes the turn nearest to what it was. */
void od_measure_joint(const od_world *world, od_joint_data *joint);

/* The coordinate rows of a follower and its leader, with bodies. The first one's velocity is what
 * the follower's speed should exceed the multiple of the leader's by. */
void od_coupling_rows(const od_world *world, const od_joint_data *follower, od_row rows[2]);
void od_add_coupling_reaction(od_world *world, od_joint_data *follower, double force);

/* Adds a solved row of the joint to its reaction. */
static inline void od_add_reaction(od_joint_data *joint, const od_row *row, double force) {
    od_vec3 *sum = row->angular ? &joint->reaction.angular : &joint->reaction.linear;
    *sum = od_add_scaled(*sum, row->direction, force);
}

#endif
