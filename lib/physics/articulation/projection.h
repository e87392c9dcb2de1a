/* Between an articulation and its bodies: edits go in, and poses and velocities come out. */
#ifndef OD_PHYSICS_ARTICULATION_PROJECTION_H
#define OD_PHYSICS_ARTICULATION_PROJECTION_H

#include "physics/articulation/dynamics.h"
#include "physics/articulation/system.h"
#include "physics/state/world.h"

/* A zeroed one is empty. */
typedef struct od_projector {
    od_system system;
    od_int_array rigids;
    OD_ARRAY(od_composite) composites;
} od_projector;

void od_projector_free(od_projector *projector);

/* Brings the articulations up to date with what has been done to their joints and bodies, and the
 * bodies back into their joints. */
void od_apply_edits(od_world *world, od_projector *projector);

/* Makes `system` the mass matrix of one articulation, ready to be factored. False when memory runs
 * out. */
bool od_pose_masses(od_system *system, const od_world *world, const od_articulation *articulation,
                    bool with_armature);

/* A dynamic rigid's mean inverse mass and inverse moment, as its tree lets it move. The edits have
 * been applied. False when memory runs out. */
bool od_find_mobility(const od_world *world, od_system *system, int rigid, double mobility[2]);

/* The reaction of the link's joint, on its child and about its anchor, for the wrench that it puts
 * on the link. */
OD_HOT od_twist od_link_reaction(const od_link *link, const od_link *parent,
                                 const od_twist *wrench) {
    if (!link->reversed) {
        return od_shift_wrench(wrench, od_negate(link->arm));
    }
    od_vec3 from_anchor = od_sub(link->offset, od_mat3_apply(&parent->basis, link->anchors[0]));
    return od_twist_scale(od_shift_wrench(wrench, from_anchor), -1);
}

#endif
