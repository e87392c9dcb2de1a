/* Contact points by ODE's dCollide. */
#ifndef OD_PHYSICS_CONTACT_ODE_NARROW_PHASE_H
#define OD_PHYSICS_CONTACT_ODE_NARROW_PHASE_H

#include "physics/state/tick.h"

/* As od_collide, for a pair's geoms in the tick's ODE space, at these poses. What ODE cannot do is
 * noted as the tick's fault. */
int od_collide_in_ode(od_tick *tick, const od_pair *pair, const od_pose poses[2], double margin,
                      od_manifold manifolds[OD_MAX_MANIFOLDS]);

/* Notes a fault for the first two geoms that may meet, and that ODE has no collider for. */
void od_check_ode_colliders(od_tick *tick);

#endif
