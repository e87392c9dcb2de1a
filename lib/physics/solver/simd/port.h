/* Ports: the members at which a linkage touches other things. A contact at a port feels the whole
 * linkage behind it, joints and motors included. If it felt only the link, a light foot or finger
 * would have to pass a heavy body's weight on by iteration, and would sag and slip. */
#ifndef OD_PHYSICS_SOLVER_SIMD_PORT_H
#define OD_PHYSICS_SOLVER_SIMD_PORT_H

#include "physics/solver/simd/linkage.h"

/* Finds the ports of the island's linkages, which start at `first_linkage`. */
bool od_find_ports(od_linkages *linkages, const od_island *island, int first_linkage);

/* Does nothing unless the set of held equations has changed. The linkage must be solved. */
void od_update_mobilities(od_linkages *linkages, od_linkage *linkage);

/* The functions that take a body take any. One that is no port responds as a lone body. */

/* The change of velocity, with pending impulses worked in. */
od_twist od_port_change(const od_linkages *linkages, int body);

/* One over the mass that sizes the spring of a contact on the body. It does not change with what
 * motors and stops are doing. */
double od_port_inverse_bulk(const od_linkages *linkages, int body);

/* Adds to *change what an impulse on `source` would do to `body`. */
void od_port_respond(const od_linkages *linkages, int body, int source, const od_twist *impulse,
                     od_twist *change);
void od_port_apply(od_linkages *linkages, int body, const od_twist *impulse);

/* The energy that the pending impulses would give the linkage at rest. INFINITY without ports. */
double od_pending_work(const od_linkages *linkages, const od_linkage *linkage);

/* Gives the pending impulses to the members themselves, ready for the linkage's next solve. */
void od_flush_ports(od_linkages *linkages, const od_linkage *linkage);

/* Of the body's linkage, or its own, or 0 unless it is dynamic. */
double od_port_whole_mass(const od_linkages *linkages, int body);

#endif
