/* Joints in the world: adding and removing them, and their geometry. */
#ifndef OD_PHYSICS_JOINT_LINK_H
#define OD_PHYSICS_JOINT_LINK_H

#include "physics/tick.h"

enum { OD_MAX_HOLDING_ROWS = 6 };

/* The share of a joint's drift that a tick takes back. */
#define OD_JOINT_RECOVERY 0.4

static inline od_link *od_edge_link(const od_world *world, int edge) {
    return &world->links.items[edge / 2];
}

#define OD_EACH_JOINT_EDGE(edge, world, rigid)                  \
    for (int edge = (rigid)->first_joint_edge; edge != OD_NONE; \
         edge = od_edge_link(world, edge)->next_edge[edge % 2])

static inline bool od_rigid_is_jointed(const od_world *world, const od_rigid *rigid) {
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        if (!od_edge_link(world, edge)->broken) {
            return true;
        }
    }
    return false;
}

/* The definition is valid, with unit axes. Returns OD_NONE when memory runs out. */
int od_link_add(od_world *world, const od_joint_def *def, int parent, int child, uint32_t id);
void od_link_remove(od_world *world, int link);
void od_link_break(od_world *world, int link);
void od_link_wake(od_world *world, const od_link *link);

static inline int od_coordinate_count(od_joint_type type) {
    return type == OD_JOINT_FIXED ? 0 : type == OD_JOINT_HINGE || type == OD_JOINT_SLIDER ? 1 : 2;
}

static inline int od_link_coordinate_count(const od_link *link) {
    return od_coordinate_count(link->type);
}

static inline bool od_link_has_two_axes(const od_link *link) {
    return link->type == OD_JOINT_UNIVERSAL || link->type == OD_JOINT_HINGE2;
}

/* How many rows hold the joint together. */
static inline int od_link_holding_count(const od_link *link) {
    return link->type == OD_JOINT_BALL ? 3 : 6 - od_link_coordinate_count(link);
}

/* As the rigids stand, or for other poses of their centres. */
od_joint_frame od_link_frame(const od_world *world, const od_link *link);
od_joint_frame od_link_frame_at(const od_world *world, const od_link *link, const od_pose poses[2]);

/* The movers of the two sides in this tick. */
void od_link_movers(const od_world *world, const od_link *link, int movers[2]);

/* A row without movers or bounds, whose speed is the rate of a coordinate. */
od_row od_link_coordinate_row(const od_link *link, const od_joint_frame *frame, int coordinate);
double od_link_speed(const od_world *world, const od_link *link, const od_row *row);

/* Writes the rows that hold the joint together, without movers, and how far each has drifted. */
void od_link_holding_rows(const od_link *link, const od_joint_frame *frame, od_row *rows,
                          double *drifts);

/* How far the anchors are apart where they should not be. */
double od_link_gap(const od_link *link, const od_joint_frame *frame);

/* Reads the coordinates off the poses. An angle takes the turn nearest to what it was. */
void od_link_measure(const od_world *world, od_link *link);

/* The coordinate rows of a follower and its leader, with movers. The first one's velocity is what
 * the follower's speed should exceed the multiple of the leader's by. */
void od_link_coupling_rows(const od_world *world, const od_link *follower, od_row rows[2]);
void od_link_add_coupling_reaction(od_world *world, od_link *follower, double force);

/* Adds a solved row of the joint to its reaction. */
static inline void od_link_add_reaction(od_link *link, const od_row *row, double force) {
    od_vec3 *sum = row->angular ? &link->reaction.angular : &link->reaction.linear;
    *sum = od_add_scaled(*sum, row->direction, force);
}

#endif
