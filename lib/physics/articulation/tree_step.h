/* Bodies and articulations within one sub-step. See integration.h for the names of the velocities.
 */
#ifndef OD_PHYSICS_ARTICULATION_TREE_STEP_H
#define OD_PHYSICS_ARTICULATION_TREE_STEP_H

#include "physics/articulation/dynamics.h"

/* effort - resistance * v+ */
typedef struct od_linear_law {
    double effort, resistance;
} od_linear_law;

/* A link or a free body. */
typedef struct od_body_step {
    int body;      /* among the solver bodies; 0 for a root that does not float */
    int tree;      /* of a link, among those that are solved together */
    od_link *link; /* NULL for a free body */
    double mass;
    double reach; /* of a link */
    od_mat3 inertia;
    od_twist load;          /* gravity and other known forces */
    od_twist inertial;      /* the impulse of the velocity products and the projections */
    od_link_velocity start; /* v- */

    od_linear_law passive[OD_MAX_LINK_DOFS]; /* of its joint, where that has no row */

    /* A solver's results. */
    od_link_velocity end;          /* v+, with any rebound; before the solve, a guess at it */
    od_link_velocity move;         /* what the position follows, with any push out of overlap */
    double lead[OD_MAX_LINK_DOFS]; /* in the last sub-step: what `drift_wrench` would add to the
                                      rates in half of it */

    /* At the midpoint. */
    double middle[OD_MAX_LINK_DOFS];
    od_link_drift drift;
    od_twist drift_wrench;

    od_twist displacement; /* since the tick began */
} od_body_step;

typedef struct od_tree_step {
    od_articulation *articulation;
    od_link *links;
    od_body_step *bodies; /* one for each link */
    double mass;
    bool follows_edit; /* the tick began with velocities that were set */
    bool is_resolved;
    double length;
    double lag;                      /* how far v- lies behind q */
    double turn;                     /* the largest of a link, in radians */
    double drive_work;               /* that drives or impacts have done or taken, without sign */
    double rigid_work, elastic_work; /* that its loops have done, as either */
    double rescaling;    /* the share by which its speeds change, to take back a defect of energy */
    od_vec3 middle_spin; /* of the root */

    /* About the centre of mass, and 0 unless it floats. */
    od_twist locked_velocity; /* that its momentum would give it as one rigid body */
    od_twist total_drift;     /* the sum of the drift wrenches */
    od_twist shift;           /* from `start`, which has the momentum at q, to v- */
} od_tree_step;

static inline od_vec3 od_from_center(const od_articulation *articulation, const od_link *link) {
    return od_sub(link->from_root, articulation->centroid.center);
}

#endif
