/* The gyroscopic effect, for a rigid whose moments of inertia differ.
 *
 * Euler's equations are the sum of two precessions of the spin, about the long and the short axis.
 * Each has a closed form that keeps the energy, and a symmetric top has only one of them.
 *
 * A tick's turn is split likewise, as by Touma and Wisdom: a roll about the long axis, and then a
 * swing about a fixed one. With a fixed axis alone, the ends of a rod that rolls and yaws would go
 * round a cone, and into the floor. */
#ifndef OD_PHYSICS_MOTION_SPIN_H
#define OD_PHYSICS_MOTION_SPIN_H

#include "physics/state/tick.h"

/* The spin that the solvers start from. `axes` is the rigid's rotation. */
od_vec3 od_gyroscopic_spin(const od_world *world, const od_rigid *rigid, const od_mat3 *axes);

/* The turn and final spin of a body that nothing constrains, whose change is its load's. */
void od_coast_spin(const od_rigid *rigid, od_solver_body *body, double step);

/* Where a displacement takes a rigid that is no link, from a pose of its centre of mass. */
od_pose od_move_freely(const od_rigid *rigid, od_pose pose, const od_twist *displacement);

/* Turns the solved spin along with the rigid, into its new pose. So the energy stays as the solver
 * left it, however a rebound, a push or a setback has changed the move. */
void od_carry_spin(od_rigid *rigid, const od_solver_body *body);

/* For the next tick's od_gyroscopic_spin. */
void od_note_kick(od_rigid *rigid, const od_solver_body *body, double step);

#endif
