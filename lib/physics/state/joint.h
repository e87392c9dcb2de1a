/* A joint's edges, frame, coordinates and constraint rows. */
#ifndef OD_PHYSICS_STATE_JOINT_H
#define OD_PHYSICS_STATE_JOINT_H

#include "physics/state/tick.h"

enum { OD_MAX_CONSTRAINT_ROWS = 6 };

static inline od_joint_data *od_edge_joint(const od_world *world, int edge) {
    return &world->joints.items[edge / 2];
}

#define OD_EACH_JOINT_EDGE(edge, world, rigid)                  \
    for (int edge = (rigid)->first_joint_edge; edge != OD_NONE; \
         edge = od_edge_joint(world, edge)->next_edge[edge % 2])

static inline int od_coordinate_count(od_joint_type type) {
    return type == OD_JOINT_FIXED ? 0 : type == OD_JOINT_HINGE || type == OD_JOINT_SLIDER ? 1 : 2;
}

static inline int od_dof_count(const od_joint_data *joint) {
    return od_coordinate_count(joint->type);
}

static inline bool od_is_breakable(const od_joint_data *joint) {
    return !joint->broken && (joint->break_force < INFINITY || joint->break_torque < INFINITY);
}

static inline bool od_has_two_axes(const od_joint_data *joint) {
    return joint->type == OD_JOINT_UNIVERSAL || joint->type == OD_JOINT_HINGE2;
}

static inline double od_armature(const od_joint_data *joint, int dof) {
    return joint->type == OD_JOINT_BALL ? joint->dofs[0].armature
           : dof < od_dof_count(joint)  ? joint->dofs[dof].armature
                                        : 0;
}

/* Its coordinates are those of a link. A ball's are only read off its link's turn. */
static inline bool od_has_link_coordinates(const od_joint_data *joint) {
    return joint->link != OD_NONE && joint->type != OD_JOINT_BALL;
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
static inline void od_joint_bodies(const od_world *world, const od_joint_data *joint,
                                   int bodies[2]) {
    bodies[0] = od_body_of(world, joint->rigids[0]);
    bodies[1] = od_body_of(world, joint->rigids[1]);
}

/* A row without bodies or bounds, whose speed is the rate of a coordinate. */
od_row od_dof_row(const od_joint_data *joint, const od_joint_frame *frame, int coordinate);
double od_joint_row_speed(const od_world *world, const od_joint_data *joint, const od_row *row);

/* The row along a hinge2's suspension. */
od_row od_suspension_row(const od_joint_data *joint, const od_joint_frame *frame);

/* Writes the rows that hold the joint together, without bodies, and returns how many. */
int od_constraint_rows(const od_joint_data *joint, const od_joint_frame *frame, od_row *rows);

/* How far the child has shifted and turned in ways that the joint forbids. */
od_twist od_joint_error(const od_joint_data *joint, const od_joint_frame *frame);

/* How far the anchors are apart where they should not be. */
double od_anchor_gap(const od_joint_data *joint, const od_joint_frame *frame);

/* Reads the coordinates off the poses. An angle takes the turn nearest to what it was. */
void od_measure_coordinates(const od_joint_data *joint, const od_joint_frame *frame,
                            double positions[2]);
void od_measure_joint(const od_world *world, od_joint_data *joint);

/* Gives a link's joint its coordinates. The rigids stand where the links do. */
static inline void od_read_link_joint(const od_world *world, const od_link *link) {
    od_joint_data *joint = &world->joints.items[link->joint];
    if (link->is_ball) {
        od_measure_joint(world, joint);
        return;
    }
    for (int k = 0; k < od_dof_count(joint); k++) {
        joint->dofs[k].position = link->position.q[k];
    }
}

/* The articulations that joints tie to a rigid that has a link: its own, or all of its net. */
od_articulation *od_mechanism_of(const od_world *world, const od_rigid *rigid,
                                 od_articulation **end);

/* Adds a solved row of a joint to its reaction. */
static inline void od_add_reaction(od_twist *reaction, const od_row *row, double force) {
    od_vec3 *sum = row->angular ? &reaction->angular : &reaction->linear;
    *sum = od_add_scaled(*sum, row->direction, force);
}

/* The child's rotation vector against the parent since the joint was made, in world axes. */
od_vec3 od_ball_turn(const od_joint_data *joint, const od_joint_frame *frame);

#endif
