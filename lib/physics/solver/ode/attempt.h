/* One call of ODE's solver on one island. A tick may take several: to get friction right, and to
 * find the velocities after a push or a bounce. */
#ifndef OD_PHYSICS_SOLVER_ODE_ATTEMPT_H
#define OD_PHYSICS_SOLVER_ODE_ATTEMPT_H

#include "physics/contact/restitution.h"
#include "physics/solver/ode/mirror.h"

/* A separating speed that no normal row could be asked to beat. */
#define OD_ODE_NEVER (-1e9)

/* A row as an ODE joint that lasts for one attempt. */
typedef struct od_ode_row {
    od_row *row;
    od_vec3 direction; /* of the force on ODE's first body, for a unit force of the row */
    double offset;     /* the part of the force that was applied outright */
    bool presumed;     /* to stay within its bounds */
    dJointFeedback feedback;
} od_ode_row;

/* A contact point, with the latest guess at its forces on b. */
typedef struct od_ode_point {
    const od_tick_contact *contact;
    od_contact_manifold *manifold;
    od_contact_manifold_point *point;
    double normal_force;
    od_vec3 friction_force;
    od_vec3 sticking; /* see od_manifold_sticking_velocity */
    od_vec3 offset;   /* to where friction acts */
    od_vec3 slip;
    od_contact_state stop; /* before any rebound */
    bool guessed;          /* the normal force can be trusted to set the limit of friction */
    bool rebounds;
    bool stays_clear; /* the bodies have moved without meeting here, so it has no part in a rebound
                       */
    dJointFeedback feedback, friction_feedback; /* the second if friction acts elsewhere */
} od_ode_point;

typedef struct od_attempt {
    od_substep *substep;
    od_tick *tick; /* its own, like the island */
    const od_island *island;
    od_mirrors *mirrors;
    od_mirror *mirror;
    bool relaxing; /* the positions are settled, and only velocities are wanted */

    /* Each bounded row costs dWorldStep a pivot, and unbounded ones come almost free. So the first
     * attempt leaves out the bounds that the latest tick's forces were well within. */
    bool presuming;
    bool overlapping; /* a joint is past its limit, or a rigid contact far deeper than its load
                         explains */

    /* ODE keeps pointers into these, so they must not grow during an attempt. */
    OD_ARRAY(od_ode_row) rows;
    OD_ARRAY(od_ode_point) points;
    OD_ARRAY(od_row) rolling; /* three for each manifold that resists rolling */
    double stiffness;         /* of a rigid contact */
} od_attempt;

struct od_ode_island {
    const od_attempt *attempt;
};

static inline dBodyID od_attempt_ode_body(const od_attempt *attempt, int body) {
    return attempt->mirrors->by_body.items[body];
}

static inline bool od_presumes_to_hold(const od_attempt *attempt, double force, double limit) {
    return attempt->presuming && fabs(force) < 0.8 * limit;
}

/* rows.c: drives and models' rows. Reading sets each row's force. */
void od_ode_add_row(od_attempt *attempt, od_row *row);
void od_ode_add_rows(od_attempt *attempt);
bool od_ode_rows_are_within_bounds(const od_attempt *attempt);
void od_ode_read_rows(od_attempt *attempt);
void od_ode_store_reactions(const od_attempt *attempt);

#endif
