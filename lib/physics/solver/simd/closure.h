#ifndef OD_PHYSICS_SOLVER_SIMD_CLOSURE_H
#define OD_PHYSICS_SOLVER_SIMD_CLOSURE_H

#include "physics/solver/simd/linkage.h"

/* Either solver moves anchors along straight lines, so a fast turn would open a joint. Where that
 * would pass a small allowance, this adds the impulses that keep it shut. They go into the velocity
 * too, as in SHAKE, so that a spinning linkage keeps its energy, but never so far that it gains
 * any. False when memory runs out. */
bool od_close_joints(od_linkages *linkages, od_tick *tick);

#endif
