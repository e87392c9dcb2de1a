#ifndef OD_PHYSICS_MOTION_CCD_H
#define OD_PHYSICS_MOTION_CCD_H

#include "physics/state/tick.h"

/* Only this inner share of an inscribed sphere is swept, so that resting and sliding never count.
 */
#define OD_SWEPT_SHARE 0.5

/* Whether the body is slender, and turns so far that an end can go through a wall while its
 * inscribed sphere stays clear. */
static inline bool od_swings(const od_rigid *rigid, const od_twist *move) {
    const double slender = 3;
    return rigid->reach > slender * rigid->inradius &&
           od_length(move->angular) * rigid->reach > OD_SWEPT_SHARE * rigid->inradius;
}

/* Contacts are found from the velocities before the solve. A body that an impact or a bounce has
 * sent another way may have gone through a wall or another body: this brings it back to where it
 * entered, with its velocity, for the next tick's contact to deal with. All that is joined to it
 * goes back as far, so that the joints stay shut. */
void od_undo_tunnelling(od_tick *tick);

#endif
