/* Making patches from manifolds, and keeping them up to date. */
#ifndef OD_PHYSICS_CONTACT_PATCH_H
#define OD_PHYSICS_CONTACT_PATCH_H

#include "physics/tick.h"

/* An assessed patch with its surface, and without forces. `centers` are the rigids' centres when
 * the manifold was found. */
void od_patch_make(od_patch *patch, const od_manifold *manifold, const od_vec3 centers[2],
                   const od_world *world, const od_pair *pair);

/* From the pair's materials. */
void od_patch_set_surface(od_patch *patch, const od_world *world, const od_pair *pair);

/* Hands the forces of the pair's old patches to the nearest points of the new ones. */
void od_patches_inherit(od_patch *patches, int count, const od_world *world, const od_pair *pair);

/* From the rigids' velocities: each point's approach, and whether it strikes and bounces. */
void od_patch_assess(od_patch *patch, const od_world *world, const od_pair *pair);

/* The least separation now, and the least that the present velocities leave after `time`. */
double od_patch_separation(const od_patch *patch);
double od_patch_separation_after(const od_patch *patch, double time);

/* The normal force at the end of the latest solve. */
double od_patch_load(const od_patch *patch);
void od_patch_unload(od_patch *patch);

/* Brings the separations to the end of the tick, from the movers' displacements. */
void od_patch_follow(od_patch *patch, const od_mover *a, const od_mover *b);

/* The velocity of b's surface past a's at which they stick. Bodies move straight in a tick, so one
 * that rides on a turning one must aim along the chord, or it would creep outwards. */
od_vec3 od_patch_sticking_velocity(const od_patch *patch, const od_mover *a, const od_mover *b,
                                   double step);

/* In the world. */
od_vec3 od_point_position(const od_world *world, const od_pair *pair, const od_patch_point *point);

#endif
