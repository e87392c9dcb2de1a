/* Which rigids are awake. Sleepers are in no list that a tick goes through. */
#ifndef OD_PHYSICS_SPACE_WAKE_H
#define OD_PHYSICS_SPACE_WAKE_H

#include "physics/state/world.h"

/* A kinematic rigid counts as awake for a tick after it stops, but disturbs nothing then. */
static inline bool od_rigid_wakes_others(const od_rigid *rigid) {
    return rigid->awake &&
           (rigid->motion == OD_DYNAMIC || od_twist_dot(&rigid->velocity, &rigid->velocity) > 0);
}

/* Wakes a rigid with all that fell asleep with it, and starts its time of rest anew. */
void od_wake(od_world *world, int rigid);

/* Also wakes what it touches or is joined to: it is about to jump, change or go. */
void od_wake_with_neighbours(od_world *world, int rigid);

/* Wakes the part's rigid, and what the part itself touches. */
void od_wake_around_part(od_world *world, int part);
void od_wake_joint(od_world *world, const od_joint_data *joint);
void od_wake_all(od_world *world);

/* Takes what has gone or fallen asleep off the list of awake rigids. */
void od_drop_stale_entries(od_world *world);

/* Drops stale entries from the list of awake rigids, and puts it in order of id. */
void od_tidy_awake(od_world *world);

#endif
