/* The integrator: leapfrog in joint coordinates. Velocities lie half a step behind positions, and
 *
 *     M(q) (v+ - v-) = h f - h c(q, (v- + v+) / 2) + J' p,        q <- q + h v+.
 *
 * Taking the velocity products c at the midpoint makes the step symmetric in time, so that a
 * gyroscope precesses as it should. The midpoint is predicted, and corrected for as long as that
 * matters. The invariants are kept by projection: a floating articulation's momentum at once, and
 * the energy in the next step (energy.h). */
#ifndef OD_PHYSICS_ARTICULATION_INTEGRATION_H
#define OD_PHYSICS_ARTICULATION_INTEGRATION_H

#include "physics/articulation/tree_step.h"

/* Sets `start`, a guess at `end`, and `inertial` for the predicted midpoint. A step that is too
 * long to resolve the motion has no velocity products. The links try to keep their twists instead,
 * which loses energy but is stable. */
void od_begin_tree_step(od_tree_step *tree, double length, bool is_resolved);

/* Given `end`: returns whether the midpoint was far enough off to matter, and if so renews
 * `inertial`, for the solver to go on with. */
bool od_correct_midpoint(od_tree_step *tree);

/* The sub-steps a second that the speeds at `end` call for. */
double od_turning_frequency(od_tree_step *tree);

/* Moves the links on by `move`, and gives them the velocities of `end`. Returns the sub-steps a
 * second that its error in energy calls for. */
double od_finish_tree_step(od_tree_step *tree);

/* After the last sub-step: brings the velocities that the links show up to their positions.
 * Returns the sub-steps a second that their error calls for. */
double od_show_velocities(od_tree_step *tree);

/* Takes the links back to a fraction of the way that they have come in this tick. `root` is where
 * that leaves a floating root. */
void od_shorten_tree_move(od_articulation *articulation, od_link *links, od_pose root,
                          double fraction);

#endif
