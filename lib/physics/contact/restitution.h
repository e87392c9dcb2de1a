/* Bounces. A solver first stops the bodies where they meet, and then gives them the velocities to
 * leave with. This is what both solvers share, before and after. */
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

/* A solver calls this once the island has stopped, and before it rebounds. */
void od_note_stop(od_tick *tick, const od_island *island);

/* With friction, a rebound at the speed that restitution asks for can leave with more energy than
 * came in. This takes back as much of it as it must. */
void od_limit_restitution(od_tick *tick);

#endif
