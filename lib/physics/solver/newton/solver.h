/* The Newton solver, in joint coordinates. It minimises, over the change of velocity x,
 *
 *     x' M x / 2 - x' p + the sum of the laws' costs at their speeds,
 *
 * where p is the impulse of the loads and the velocity products. So drives, limits, loops, contacts
 * and models' rows are all solved together. Each iteration solves  (M + J' K J) dx = -gradient with
 * articulation/system.h, where K holds the slopes of the laws in law.h.
 *
 * It starts from the latest step's active set and multipliers, and takes full steps, which settle
 * most problems in a few. If they do not, an exact line search makes sure of the rest. */
#ifndef OD_PHYSICS_SOLVER_NEWTON_SOLVER_H
#define OD_PHYSICS_SOLVER_NEWTON_SOLVER_H

#include "physics/solver/newton/problem.h"

/* A zeroed one is empty. */
typedef struct od_newton {
    od_problem problem;
    od_laws position_laws;
    OD_ARRAY(od_twist) known_impulses; /* the p that each body has been given */
    OD_ARRAY(od_link_velocity) stops;  /* the velocities before a rebound */
    OD_ARRAY(od_pull) pulls;           /* scratch */
    bool converged;
    int iterations; /* a running count */
} od_newton;

void od_newton_free(od_newton *newton);

/* Sets the bodies' `end`, and changes nothing else. False when memory runs out. */
bool od_newton_solve(od_newton *newton, od_substep *substep);

/* The same, after the midpoint or the loops' aim has been corrected. */
void od_newton_solve_again(od_newton *newton);

/* Sets `move`, adds any rebound to `end`, and gives the rows, joints and manifolds their forces. */
bool od_newton_finish(od_newton *newton);

#endif
