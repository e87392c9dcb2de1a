/* The contact patch: the area or line that a manifold's few points stand for. Under even pressure,
 * friction against spin acts at the patch's mean radius, its mean distance from its centroid. */
#ifndef OD_PHYSICS_COLLIDE_PATCH_H
#define OD_PHYSICS_COLLIDE_PATCH_H

#include "physics/collide/collide.h"

/* A share of the points' mean radius. What is farther out of level carries no load. */
#define OD_PATCH_LEVEL 5e-3

typedef struct od_patch {
    od_vec3 centroid;
    double radius;
} od_patch;

/* Of two shapes that touch at all of a manifold's two or more points. Where they share no area and
 * no line, the points are separate feet, and the radius is 0. */
od_patch od_measure_patch(const od_manifold *manifold, const od_shape *const shapes[2],
                          const od_pose poses[2]);

static inline od_vec3 od_manifold_middle(const od_manifold *manifold) {
    od_vec3 sum = manifold->points[0].position;
    for (int i = 1; i < manifold->count; i++) {
        sum = od_add(sum, manifold->points[i].position);
    }
    return od_scale(sum, 1.0 / manifold->count);
}

/* The points' own mean distance from a centre. */
static inline double od_manifold_radius(const od_manifold *manifold, od_vec3 center) {
    double sum = 0;
    for (int i = 0; i < manifold->count; i++) {
        sum += od_distance(manifold->points[i].position, center);
    }
    return sum / manifold->count;
}

#endif
