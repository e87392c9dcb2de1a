/* The surface of a contact manifold: what its pair's materials and bodies make of it. */
#ifndef OD_PHYSICS_CONTACT_SURFACE_H
#define OD_PHYSICS_CONTACT_SURFACE_H

#include "physics/state/world.h"

/* The manifold's normal must be set. */
void od_manifold_set_surface(od_contact_manifold *manifold, const od_world *world,
                             const od_pair *pair);

/* The same in two halves. Between them a filter may edit `surface` and `surface_velocity`. */
void od_manifold_propose_surface(od_contact_manifold *manifold, const od_world *world,
                                 const od_pair *pair);
void od_manifold_finish_surface(od_contact_manifold *manifold, const od_world *world,
                                const od_pair *pair);

/* For a manifold that is kept from the latest tick: its friction axis turns with the body. */
static inline void od_manifold_keep_surface(od_contact_manifold *manifold, const od_world *world,
                                            const od_pair *pair) {
    if (manifold->axial_friction != (float)manifold->surface.friction) {
        od_manifold_set_surface(manifold, world, pair);
    }
}

#endif
