/* ODE's space, with a geom for each of the world's. It is only a cache: it follows the world, and
 * no result depends on its history, so snapshots and clones leave it out. */
#ifndef OD_PHYSICS_SPACE_ODE_SPACE_H
#define OD_PHYSICS_SPACE_ODE_SPACE_H

#include "physics/state/tick.h"

/* NULL, with a message, on failure. */
od_ode_space *od_ode_space_create(void);
void od_ode_space_destroy(od_ode_space *space);

/* Brings all geoms, or one, to the world's shapes, poses and masks. False, with a message, when
 * memory runs out, or if ODE refuses since the space is in the middle of a dSpaceCollide. */
bool od_ode_space_follow(od_ode_space *space, const od_world *world);
bool od_ode_space_follow_one(od_ode_space *space, const od_world *world, int geom);

/* The same for all, with a failure noted in the world or as the tick's fault. */
bool od_ode_space_follow_tick(od_tick *tick);

/* Appends each pair that masks allow, whose boxes overlap, and of which a geom is marked as moved:
 * that one first, in no set order. The space must have followed the world. False when memory runs
 * out. */
bool od_ode_space_find_overlaps(od_ode_space *space, const od_world *world, od_geom_pairs *pairs);

/* Of a geom that has been followed. */
struct od_ode_shape *od_ode_space_shape(const od_ode_space *space, int geom);
struct dxGeom *od_ode_space_geom(const od_ode_space *space, int geom);

struct dxSpace *od_ode_space_handle(const od_ode_space *space);

/* The world's geom for one of ODE's, or OD_NONE. */
int od_ode_space_look_up(const od_ode_space *space, const od_world *world, struct dxGeom *geom);

#endif
