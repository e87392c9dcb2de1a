/* What queries ask of one shape. Poses and results are in the world, and directions are unit.
 * A hit is written only if it is within `hit->distance`, and its body is left alone. */
#ifndef OD_PHYSICS_COLLIDE_MEASURE_H
#define OD_PHYSICS_COLLIDE_MEASURE_H

#include "physics/collide/piece.h"

#include <odeon/query.h>

bool od_cast_ray(od_vec3 origin, od_vec3 direction, const od_shape *shape, const od_pose *pose,
                 od_hit *hit);

/* A convex shape or a mesh, grown by a rounding, about to be carried along a direction. */
typedef struct od_caster {
    od_piece piece; /* about its own position */
    od_vec3 origin, direction;
    double growth; /* what has been added to the shape's own rounding */
} od_caster;

od_caster od_caster_make(const od_shape *shape, const od_pose *pose, double rounding,
                         od_vec3 direction);
bool od_cast_shape(const od_caster *caster, const od_shape *shape, const od_pose *pose,
                   od_hit *hit);

/* False if the shapes are more than `limit` apart, or are two planes. */
bool od_measure_gap(const od_shape *a, const od_pose *pose_a, const od_shape *b,
                    const od_pose *pose_b, double limit, od_gap *gap);

#endif
