/* Contacts in ODE's solvers. */
#ifndef OD_PHYSICS_SOLVER_ODE_CONTACTS_H
#define OD_PHYSICS_SOLVER_ODE_CONTACTS_H

#include "physics/solver/ode/attempt.h"

/* A rigid contact gives this much under the island's weight. Without any give, the load would jump
 * between redundant points with every rounding error. */
#define OD_ODE_SAG 2e-5

/* Lists the island's points, with the latest tick's forces as guesses. False without memory. */
bool od_ode_list_contacts(od_attempt *attempt);

/* Makes ODE's joints for the points, from the guesses. */
void od_ode_add_contacts(od_attempt *attempt);

/* Returns whether friction came out as Coulomb's law has it; if not, it leaves better guesses. */
bool od_ode_read_contacts(od_attempt *attempt);

/* Returns whether the velocities include a push out of overlap, or lack a rebound. */
bool od_ode_prepare_relaxing(od_attempt *attempt);

/* After relaxing: the share of the rebound that adds no energy. */
double od_ode_weigh_rebound(const od_attempt *attempt);
void od_ode_store_contacts(const od_attempt *attempt);

/* A smaller share of the island's weight is rounding, not a force. As the limit of friction, it
 * would scale a row so badly that dWorldStep gives NaN. */
static inline double od_noticeable_force(const od_attempt *attempt, double force) {
    const double least_share = 1e-14;
    return force > least_share * OD_ODE_SAG * attempt->stiffness ? force : 0;
}

/* The force that would stop a unit of slip in one tick, roughly. */
static inline double od_grip_rate(const od_attempt *attempt, const od_tick_contact *contact) {
    const od_solver_body *bodies = attempt->tick->bodies.items;
    double inverse_mass =
        bodies[contact->bodies[0]].inverse_mass + bodies[contact->bodies[1]].inverse_mass;
    return 1 / (inverse_mass * attempt->substep->length);
}

#endif
