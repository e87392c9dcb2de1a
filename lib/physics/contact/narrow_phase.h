/* From pairs to their manifolds. */
#ifndef OD_PHYSICS_CONTACT_NARROW_PHASE_H
#define OD_PHYSICS_CONTACT_NARROW_PHASE_H

#include "physics/state/tick.h"

/* Brings the manifolds of the active pairs up to date, filters them, and wakes what they reach. */
void od_update_manifolds(od_tick *tick);

/* The same for the pairs that have become active since, or once more for one in that list. */
void od_update_added_manifolds(od_tick *tick);
void od_update_manifolds_at(od_tick *tick, int place);

/* Likewise, once the tick's bodies are made. It must have a static side, so that nothing wakes. */
void od_update_late_pair(od_tick *tick, int place);

void od_wake_if_reached(od_world *world, const od_pair *pair);

/* Whether the pair's boxes still overlap, and the masks and the pair filter allow it. */
bool od_pair_is_live(const od_tick *tick, const od_pair *pair);

/* The pair's manifolds at the present poses, by the near callback or our own colliders. */
int od_find_manifolds(const od_tick *tick, const od_pair *pair, double margin,
                      od_contact_manifold manifolds[OD_MAX_MANIFOLDS]);

/* Asks the contact filters. A manifold that they veto is left without points. */
void od_filter_manifolds(const od_tick *tick, od_pair *pair);

#endif
