/* Which pairs touch at the end of a tick, and what they feel. */
#ifndef OD_PHYSICS_CONTACT_TOUCH_H
#define OD_PHYSICS_CONTACT_TOUCH_H

#include "physics/state/tick.h"

#include <odeon/contact.h>

typedef OD_ARRAY(od_contact_point) od_contact_points;

/* Judges every active pair, notes those that changed, and removes those that have parted. */
void od_find_touches(od_tick *tick);

/* Once the changes have been published. */
void od_settle_touches(od_tick *tick);

typedef struct od_touch_state {
    bool was_touching; /* before the latest tick, until that is settled */
    bool touching;
} od_touch_state;

/* Of two parts, the lower id first, by any of their shapes. Appends the points, unless NULL. */
od_touch_state od_touch_between(od_world *world, int part_a, int part_b, od_contact_points *points);

od_vec3 od_contact_force_on(const od_world *world, int part);

#endif
