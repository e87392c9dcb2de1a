/* The tuned solver: warm-started and sub-stepped. Contacts among free bodies go through the vector
 * kernel. Between its passes each linkage is solved directly, with the contacts that it has. */
#ifndef OD_PHYSICS_SOLVER_SIMD_SOLVER_H
#define OD_PHYSICS_SOLVER_SIMD_SOLVER_H

#include "physics/solver/simd/contact_constraint.h"
#include "physics/solver/simd/free_bodies.h"

/* The linkages of one island, with the constraints that touch them. */
typedef struct od_assembly {
    const od_island *island;
    int first_linkage, end_linkage;
    int first_constraint, end_constraint;
} od_assembly;

typedef struct od_tuned_solver {
    od_free_bodies free_bodies;
    od_linkages linkages;
    OD_ARRAY(od_contact_constraint) constraints;
    OD_ARRAY(od_assembly) assemblies;
    od_pass pass;
    int substep_index;
} od_tuned_solver;

void od_tuned_solver_free(od_tuned_solver *solver);

/* Solves the islands that are neither free nor ODE's. False when memory runs out. */
bool od_tuned_solve(od_tuned_solver *solver, od_tick *tick);

#endif
