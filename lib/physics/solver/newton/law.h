/* The force laws of the Newton solver, with no geometry. Each is the gradient of a convex function
 * of a speed: an augmented Lagrangian term, with penalty r and multiplier y,
 *
 *     impulse = clamp((y / r - error) / (compliance + 1 / r)),
 *
 * where the clamp is to an interval or, for friction, to its limit. Repeating  y <- impulse  takes
 * the penalty's error away. A law that is softer than the penalty needs neither r nor y. */
#ifndef OD_PHYSICS_SOLVER_NEWTON_LAW_H
#define OD_PHYSICS_SOLVER_NEWTON_LAW_H

#include "physics/contact/friction.h"

typedef enum od_regime {
    OD_AT_LOW, /* or, for friction, without load */
    OD_HOLDING,
    OD_AT_HIGH, /* or sliding */
} od_regime;

typedef struct od_scalar_law {
    double error; /* the speed, less its target */
    double delta; /* what a full Newton step adds to that, or at first is expected to */
    double stiffness;
    double most_penalty;
    double penalty, inverse_penalty; /* the second is 0 for a soft law */
    double multiplier;
    double low, high;
    double mass;      /* about the least that it acts on */
    double tolerance; /* of its speed */
    double push;      /* see od_pose_position_laws */

    double impulse; /* that the bodies have been given */
    double wanted;  /* linearised, the law is  wanted - slope * delta */
    double slope;
    od_regime regime;
} od_scalar_law;

/* Against slip or rolling. Its bound is a share of the impulses of some normals. */
typedef struct od_friction_law {
    od_vec3 error, delta;
    double stiffness, most_stiffness; /* its penalty */
    od_vec3 multiplier;
    od_friction_limit limit;
    int first_normal, normal_count;
    double bound;
    double set_bound, shortfall; /* what the normals last set, and that less the bound then */
    double mass, tolerance;

    od_vec3 impulse, wanted;

    /* Linearised, its slopes are  slope (1 - d d') + axial_slope a a',  for the limit's axis a. */
    double slope, axial_slope;
    od_vec3 direction; /* d: out of the limit while it slides, and otherwise 0 */
    od_regime regime;
} od_friction_law;

/* It has no load, and has given the bodies nothing. */
static inline bool od_friction_is_idle(const od_friction_law *law) {
    return law->regime == OD_AT_LOW && law->impulse.x == 0 && law->impulse.y == 0 &&
           law->impulse.z == 0;
}

/* A zeroed set is empty. */
typedef struct od_laws {
    OD_ARRAY(od_scalar_law) scalars;
    OD_ARRAY(od_friction_law) frictions;
    double sliding_tolerance; /* as a share of the bound */
    bool caps_friction;       /* its bounds may fall, but not rise */
    bool has_secant;          /* the latest shortfalls are of the present regimes */
    bool has_new_slopes;      /* since the Hessian was last factored */
} od_laws;

void od_laws_free(od_laws *laws);
bool od_laws_copy(od_laws *to, const od_laws *from);

/* For  speed error = -compliance * impulse. */
static inline void od_init_scalar_law(od_scalar_law *law, double compliance, double penalty) {
    law->inverse_penalty = compliance * penalty < 1 ? 1 / penalty : 0;
    law->stiffness = 1 / (compliance + law->inverse_penalty);
    law->penalty = law->most_penalty = penalty;
    law->impulse = law->push = law->delta = 0;
}

/* Linearises each law in the regime that its multiplier shows, as the latest step left it. */
void od_linearise_as_before(od_laws *laws);

/* The same, in the regime that its present error shows. */
void od_linearise_for_new_targets(od_laws *laws);

/* After a step: returns whether the impulses obey the laws. Friction's bounds go this share of the
 * way to what the normals now set. A share of 1 is for a full step, before which a law that would
 * go from one bound to the opposite one holds, as in an active-set method. While no regime changes,
 * the bounds may be extrapolated instead. */
bool od_linearise(od_laws *laws, double relaxation, bool accelerates);

/* The share of a Newton step, at most all of it, that takes the cost lowest. */
double od_search_line(const od_laws *laws);

void od_take_step(od_laws *laws, double share);

/* Whether capped friction comes near to what the normals allow. */
bool od_friction_is_whole(const od_laws *laws);

/* The largest error that a penalty leaves, in tolerances. */
double od_penalty_error(const od_laws *laws);

/* It can also raise the penalties that leave too much. Each law stays in
 * its regime for the next step. */
void od_update_multipliers(od_laws *laws, bool raises_penalties);

/* Poses, from solved laws, the problem of a further velocity that only moves positions. Each law
 * with a `push` asks for that much more speed, what holds goes on holding, and nothing passes a
 * limit. False when memory runs out. */
bool od_pose_position_laws(od_laws *positions, const od_laws *solved);

#endif
