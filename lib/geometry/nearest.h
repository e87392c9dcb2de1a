/* The point of a segment or triangle that is nearest to the origin, and the weights of the corners
 * in it. */
#ifndef OD_GEOMETRY_NEAREST_H
#define OD_GEOMETRY_NEAREST_H

#include "geometry/vector.h"

static inline od_vec3 od_nearest_on_segment(od_vec3 a, od_vec3 b, double *weight_a,
                                            double *weight_b) {
    od_vec3 edge = od_sub(b, a);
    double along = -od_dot(a, edge), length_squared = od_length_squared(edge);
    *weight_b = along <= 0 ? 0 : along >= length_squared ? 1 : along / length_squared;
    *weight_a = 1 - *weight_b;
    if (*weight_b == 0 || *weight_a == 0) {
        return *weight_b == 0 ? a : b;
    }
    /* Unlike a sum of the ends, this is square to the edge however near the origin it is. */
    return od_scale(od_cross(edge, od_cross(a, edge)), 1 / length_squared);
}

od_vec3 od_nearest_on_triangle(od_vec3 a, od_vec3 b, od_vec3 c, double weights[3]);

/* From a point to the nearest point of a triangle. */
static inline od_vec3 od_offset_to_triangle(od_vec3 point, const od_vec3 corners[3]) {
    double weights[3];
    return od_nearest_on_triangle(od_sub(corners[0], point), od_sub(corners[1], point),
                                  od_sub(corners[2], point), weights);
}

#endif
