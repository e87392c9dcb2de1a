/* An assembly through a tick: its contacts are swept against the linkages' mobilities, and then the
 * linkages are solved directly. Where a function returns false, memory has run out. */
#ifndef OD_PHYSICS_SOLVER_SIMD_ASSEMBLY_H
#define OD_PHYSICS_SOLVER_SIMD_ASSEMBLY_H

#include "physics/solver/simd/solver.h"

/* Lists the island's assembly. One without contacts is solved at once instead, in one step. */
bool od_assembly_add(od_tuned_solver *solver, const od_island *island, double substep);

/* Begins the first sub-step, with gravity, loads and the latest tick's forces. */
void od_assembly_warm_start(od_tuned_solver *solver, const od_assembly *assembly);

/* Does the solver's present pass. Threads may do different assemblies at once. */
void od_assembly_pass(od_tuned_solver *solver, const od_assembly *assembly);

/* Gives bodies that have stopped where they met the velocities to leave with. It replaces all the
 * solver's constraints, so those must have been stored. The assembly may have no linkages. */
bool od_assembly_rebound(od_tuned_solver *solver, od_assembly assembly);

/* Once the constraints are stored: completes the moves, rebounds, and reports the joints' forces.
 */
bool od_assembly_finish(od_tuned_solver *solver, const od_assembly *assembly, int substeps);

#endif
