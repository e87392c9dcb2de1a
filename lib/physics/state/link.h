/* Articulations: trees of links in joint coordinates. See articulation/ for what is done with
 * them. Spatial vectors are in world axes, about each link's own centre of mass. */
#ifndef OD_PHYSICS_STATE_LINK_H
#define OD_PHYSICS_STATE_LINK_H

#include "physics/state/slots.h"
#include "physics/state/twist.h"

#include <stdbool.h>
#include <stdint.h>

enum { OD_MAX_LINK_DOFS = 3, OD_SUSPENSION_DOF = 2 };

/* One elementary motion of a joint: a turn about the anchor, or a slide that takes it along. */
typedef struct od_link_axis {
    od_vec3 direction; /* in the parent's axes, with the joint at rest */
    double zero;       /* the coordinate at rest */
    bool slides;
} od_link_axis;

typedef struct od_link_position {
    double q[OD_MAX_LINK_DOFS];
    od_quat turn; /* in place of q for a ball joint, in the parent's axes */
} od_link_position;

/* A link's joint rates, and the twist that they give it. A root has only the twist. */
typedef struct od_link_velocity {
    od_twist twist;
    double v[OD_MAX_LINK_DOFS];
} od_link_velocity;

/* *sum += term * factor */
static inline void od_add_link_velocity(od_link_velocity *sum, const od_link_velocity *term,
                                        double factor) {
    *sum = (od_link_velocity){od_twist_add(sum->twist, od_twist_scale(term->twist, factor)),
                              {sum->v[0] + term->v[0] * factor, sum->v[1] + term->v[1] * factor,
                               sum->v[2] + term->v[2] * factor}};
}

/* A body with the joint to its parent. Parents come before their children, and the root first. */
typedef struct od_link {
    int parent; /* within the articulation */
    int dof_count;
    uint8_t order[OD_MAX_LINK_DOFS]; /* of the dofs, from the parent to the link */
    bool is_ball;                    /* its three axes are fixed in the parent */

    /* In a world. */
    bool reversed; /* it is the joint's parent, and the joint's child is its parent here */
    bool moved;    /* by the user, since the latest tick */
    int rigid;     /* OD_NONE for a root that is the world */
    int joint;     /* OD_NONE for a root */
    int articulation;

    double mass;
    od_link_axis axes[OD_MAX_LINK_DOFS];
    od_vec3 anchors[2]; /* from the parent's centre and from its own, each in that body's axes */
    od_quat rest;       /* its rotation in the parent, with the joint at rest */
    od_mat3 body_inertia;

    od_link_position position;
    od_link_velocity velocity;

    /* What follows from the positions. */
    od_pose pose;      /* of the centre of mass */
    od_mat3 basis;     /* its rotation, as a matrix */
    od_vec3 offset;    /* from the parent's centre */
    od_vec3 from_root; /* from the root's centre, free of the rounding of a far position */
    od_vec3 arm;       /* from the centre to the anchor */
    od_mat3 inertia;
    od_twist subspace[OD_MAX_LINK_DOFS]; /* the twist for a unit rate of each dof */

    /* The rest is for the integrator. */
    double trend[OD_MAX_LINK_DOFS]; /* the latest accelerations, as a predictor */

    /* As of the latest edit. */
    double dof_inertia[OD_MAX_LINK_DOFS];    /* with the joints beyond it free, */
    double locked_inertia[OD_MAX_LINK_DOFS]; /* and with them locked */
    double carried_mass, carried_moment;     /* of itself and all beyond it */

    /* `velocity` lies half a sub-step behind the position. What the link shows is this far ahead of
     * it. */
    od_link_velocity lead;

    od_twist last_twist; /* before the latest sub-step moved it */

    /* For accelerometers: how far its centre's velocity has turned since the middle of the latest
     * sub-step, and what that changed by in the latest tick. */
    od_vec3 turned_velocity, turn_change;
    od_link_position previous_position; /* as the latest tick began */
} od_link;

static inline od_twist od_link_twist(const od_link *link) {
    return od_twist_add(link->velocity.twist, link->lead.twist);
}

/* All links as if they were one rigid body. */
typedef struct od_centroid {
    double mass;
    od_vec3 center; /* from the root's */
    od_mat3 inverse_inertia;
    od_twist momentum; /* about the centre */
} od_centroid;

/* What has been done to an articulation's bodies since the latest tick. */
typedef enum od_edit {
    OD_EDIT_IMPULSE = 1U << 0U,
    OD_EDIT_VELOCITY = 1U << 1U,
    OD_EDIT_POSE = 1U << 2U, /* or mass */
    OD_EDIT_JOINTS = 1U << 3U,
} od_edit;

typedef struct od_articulation {
    int first_link, link_count;
    int first_loop; /* of the joints that are not in the tree, or OD_NONE */
    int loop_rank;  /* the most of their rows that the tree has been able to move */
    bool floats;    /* otherwise its root stands for the world, or a static or kinematic body */
    uint32_t net;   /* 0, or an id that it shares with the other single bodies of a net */
    unsigned edits;
    double size;          /* a length to compare turning with sliding by */
    od_centroid centroid; /* if it floats */

    /* What the integrator remembers of the latest sub-step. */
    double substep;      /* its length, or 0 after an edit */
    od_vec3 spin_trend;  /* of a floating root */
    double energy;       /* kinetic, less that of a floating one's centre of mass; NAN if unknown */
    double absorbed;     /* by the springs of its loops, in all */
    double defect;       /* what the integrator has made up of that, and has yet to take back */
    double driven_share; /* of that, the share that the work of its drives leaves in doubt */
    double swing_frequency, defect_frequency; /* the sub-steps a second that each called for */
    double frequency;      /* the most sub-steps a second that it has lately needed */
    double held_frequency; /* those that it takes */
} od_articulation;

static inline int od_first_moving_link(const od_articulation *articulation) {
    return articulation->floats ? 0 : 1;
}

#endif
