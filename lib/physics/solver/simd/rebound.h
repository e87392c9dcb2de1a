/* Restitution among the kernel's bodies. They have stopped where they met, and this gives them the
 * velocities to leave with, by projected Gauss-Seidel in doubles. */
#ifndef OD_PHYSICS_SOLVER_SIMD_REBOUND_H
#define OD_PHYSICS_SOLVER_SIMD_REBOUND_H

#include "physics/contact/friction.h"
#include "physics/state/tick.h"

/* Rows work on one twist: the motion of b past a at the manifold's first point. */
typedef struct od_rebound_row {
    od_twist wrench;
    od_twist response; /* the motion that a unit impulse gives */
    double impulse;    /* over the whole tick */
} od_rebound_row;

typedef struct od_rebound_point {
    od_rebound_row normal, tangents[2];
    od_vec3 offset; /* from the first point */
    bool rebounds;
    double approach; /* the speed that is allowed */
    bool may_press;  /* harder than it does */
    bool is_weighed; /* the responses and what follows are set */
    double mass;
    double slip[3];       /* the tangents' inverse effective mass: along each, and across */
    double friction_mass; /* of the easiest direction */
} od_rebound_point;

typedef struct od_rebound_contact {
    od_contact_manifold *manifold;
    od_solver_body *bodies[2];
    od_vec3 arms[2];
    od_twist start_motion, stop_motion;
    od_twist added; /* to the impulse since it stopped */
    od_friction_limit limit;
    od_rebound_point points[OD_MANIFOLD_POINTS];
} od_rebound_contact;

typedef OD_ARRAY(od_rebound_contact) od_rebound_contacts;

/* `contacts` is scratch space. False when memory runs out. */
bool od_rebound_free_bodies(od_rebound_contacts *contacts, od_tick *tick, const od_island *island);

#endif
