/* What the Newton solver works on: laws, and the Jacobians that tie them to the bodies. */
#ifndef OD_PHYSICS_SOLVER_NEWTON_PROBLEM_H
#define OD_PHYSICS_SOLVER_NEWTON_PROBLEM_H

#include "physics/articulation/system.h"
#include "physics/constraint/substep.h"
#include "physics/solver/newton/law.h"

/* A scalar law on one rate of a link's joint. */
typedef struct od_dof_jacobian {
    int law, variable, dof;
} od_dof_jacobian;

typedef struct od_term {
    od_twist wrench;
    int variable;
} od_term;

/* A scalar law on the twists of some bodies. */
typedef struct od_row_jacobian {
    int law;
    int first_term, term_count;
    double target;
} od_row_jacobian;

/* A manifold's points have consecutive scalar laws, and consecutive friction laws, after which
 * comes one for rolling if the surface resists it. */
typedef struct od_contact_constraint {
    od_contact_manifold *manifold;
    int bodies[2];
    int variables[2]; /* OD_NONE for a side that is not dynamic */
    int first_normal, first_friction;

    /* Its points are measured from the centre of one dynamic side, the smaller if both are. */
    int near;
    od_vec3 to_near; /* from the other's centre */
    od_vec3 arms[OD_MANIFOLD_POINTS];
    od_vec3 offsets[OD_MANIFOLD_POINTS]; /* to where friction acts */
    bool resists_turning;
    double resting_speeds[OD_MANIFOLD_POINTS]; /* along the normal, at which a gap stays as it is */
    double targets[OD_MANIFOLD_POINTS];
    od_vec3 start_velocities[OD_MANIFOLD_POINTS]; /* past those at which it rests and sticks */
    double rebounds[OD_MANIFOLD_POINTS];          /* speeds, or 0 */
} od_contact_constraint;

/* The motion of b past a, about the near side's centre. */
static inline od_twist od_relative_twist(const od_contact_constraint *contact, const od_twist *a,
                                         const od_twist *b) {
    return contact->near == 1 ? od_twist_sub(*b, od_shift_motion(a, contact->to_near))
                              : od_twist_sub(od_shift_motion(b, contact->to_near), *a);
}

/* The variables are the sub-step's bodies. The scalar laws are its other drives, its equalities,
 * the models' rows and the contact points, in that order. A zeroed problem is empty. */
typedef struct od_problem {
    od_substep *substep;
    od_system system;
    od_laws laws;

    OD_ARRAY(od_dof_jacobian) dofs;
    int first_equality; /* among the rows */
    OD_ARRAY(od_row_jacobian) rows;
    OD_ARRAY(od_term) terms;
    OD_ARRAY(od_contact_constraint) contacts;
    double tolerance;    /* of the contacts' speeds */
    double largest_load; /* of a point, in the latest sub-step */
} od_problem;

/* A spring, damper or armature on a link's dof has no bounds, so it needs no law: it adds to the
 * mass matrix and to the known impulses. */
static inline void od_add_linear_law(od_variable *variable, int dof, od_linear_law law, double rate,
                                     double time) {
    variable->armature[dof] += time * law.resistance;
    variable->joint_impulse[dof] += time * (law.effort - law.resistance * rate);
}

/* rows.c: all but the contacts. Listing also connects the variables, and is false without memory.
 */
bool od_list_rows(od_problem *problem);
void od_retarget_equalities(od_problem *problem);
void od_apply_curving(od_problem *problem);
void od_add_row_slopes(od_problem *problem, const od_laws *laws);
void od_measure_rows(const od_problem *problem, od_laws *laws);
void od_store_rows(const od_problem *problem);

/* What the impulses that od_apply_rows and od_apply_contacts add to the variables are. */
typedef enum od_impulses { OD_MISSING_IMPULSES, OD_GIVEN_IMPULSES } od_impulses;

static inline double od_scalar_impulse(const od_scalar_law *law, od_impulses which) {
    return which == OD_GIVEN_IMPULSES ? law->impulse : law->wanted - law->impulse;
}

void od_apply_rows(od_problem *problem, const od_laws *laws, od_impulses which);

/* contacts.c and contact_jacobians.c: likewise. */
bool od_list_contact_constraints(od_problem *problem);
void od_add_contact_slopes(od_problem *problem, const od_laws *laws);
void od_apply_contacts(od_problem *problem, const od_laws *laws, od_impulses which);
void od_measure_contacts(const od_problem *problem, od_laws *laws);

/* Sums over a body's contacts, of each impulse times its arm along the normal. */
typedef struct od_pull {
    double net;
    od_symmetric3 lines; /* of those that pull, times n n' */
} od_pull;

/* geometric_stiffness.c: from solved laws, with room for each body's pull. Returns whether a
 * body's inertia has changed. */
bool od_add_geometric_stiffness(const od_problem *problem, od_pull *pulls);

/* contact_results.c. With `move` settled: brings the separations to the end of the sub-step. Then
 * gives the points that have struck their speeds of restitution as targets, and returns whether
 * there were any. */
bool od_finish_contact_moves(od_problem *problem);

/* The share of the rebound that adds no energy. `stopped` are the laws as they were before it. */
double od_weigh_rebound(const od_problem *problem, const od_laws *stopped);
void od_store_contacts(const od_problem *problem, bool converged);

#endif
