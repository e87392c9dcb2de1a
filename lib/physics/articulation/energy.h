/* The integrator's energy budget. Velocity products do no work, so whatever a sub-step changes the
 * kinetic energy by, beyond the work of the real impulses, is its own error. That defect estimates
 * the error for the choice of step, and the next sub-step takes it back by rescaling the speeds. */
#ifndef OD_PHYSICS_ARTICULATION_ENERGY_H
#define OD_PHYSICS_ARTICULATION_ENERGY_H

#include "physics/articulation/tree_step.h"

/* Sets `rescaling`, as the sub-step begins. */
void od_plan_rescaling(od_tree_step *tree);

/* It scales only the motion of the links past each other, which has no momentum. */
static inline od_twist od_rescaling_impulse(const od_tree_step *tree, const od_body_step *body) {
    od_twist locked =
        od_shift_motion(&tree->locked_velocity, od_from_center(tree->articulation, body->link));
    od_twist change = od_twist_scale(od_twist_sub(body->start.twist, locked), tree->rescaling);
    return od_link_momentum(body->link, &change);
}

/* A defect is less than the energy times the square of the turn. Where the work of drives is more
 * in doubt than that, no budget need be kept. */
bool od_drives_outweigh_defect(const od_tree_step *tree);

/* The energy that the sub-step should end with. The links have not moved yet, and `momentum` is the
 * linear one that a floating tree will have. */
double od_expected_energy(od_tree_step *tree, od_vec3 momentum);

/* The links have moved, and have the twists of `end`'s rates there. Returns the sub-steps a second
 * that the defect calls for. */
double od_note_defect(const od_tree_step *tree, double expected);

/* The velocities that the links show are extrapolated, and should have the same energy. Returns the
 * sub-steps a second that the difference calls for. */
double od_showing_frequency(const od_tree_step *tree);

#endif
