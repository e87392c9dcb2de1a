/* Bounces. A solver first stops the bodies where they meet, and then gives them the velocities to
 * leave with. This is what the solvers share, before and after. */
#ifndef OD_PHYSICS_CONTACT_RESTITUTION_H
#define OD_PHYSICS_CONTACT_RESTITUTION_H

#include "physics/state/tick.h"

/* Once the contacts are listed: settles the speeds of rebound, and takes out contacts that an
 * impact has yet to reach. */
void od_plan_restitution(od_tick *tick);

/* Whether a point is so near to striking that it bounces with one of its manifold that has struck.
 * Otherwise a box that lands all but flat would spin off. `gap` is the point's after the move. */
static inline bool od_strikes_along(const od_contact_manifold_point *point, double gap,
                                    double step) {
    const double share_of_tick = 0.05;
    return gap < share_of_tick * point->approach_speed * step;
}

/* With friction, a rebound at the speed that restitution asks for can leave with more energy than
 * came in. This is twice the contacts' work, as a polynomial in the share of the rebound that is
 * kept. It starts at zero. */
typedef struct od_rebound_budget {
    double constant, linear, quadratic;
} od_rebound_budget;

/* On b, and of its surface past a's. */
typedef struct od_contact_state {
    od_vec3 impulse, velocity;
} od_contact_state;

/* Adds a point, from its velocity before, and its state once stopped and after the rebound.
 * `restitution_speed` is 0 unless the point itself rebounds. */
void od_budget_rebound(od_rebound_budget *budget, const od_contact_manifold *manifold,
                       double restitution_speed, od_vec3 before, od_contact_state stop,
                       od_contact_state end);

/* The share that adds no energy. */
double od_affordable_rebound(const od_rebound_budget *budget);

#endif
