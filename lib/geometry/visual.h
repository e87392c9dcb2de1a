/* The corners and bounds of what is drawn. */
#ifndef OD_GEOMETRY_VISUAL_H
#define OD_GEOMETRY_VISUAL_H

#include "geometry/vector.h"

#include <odeon/mesh.h>
#include <odeon/shape.h>

static inline od_vec3 od_mesh_corner(const od_mesh *mesh, int triangle, int corner) {
    size_t vertex = od_mesh_indices(mesh)[3 * (size_t)triangle + corner];
    const float *at = od_mesh_positions(mesh) + 3 * vertex;
    return od_v3(at[0], at[1], at[2]);
}

/* From 0 to 7. */
static inline od_vec3 od_bounds_corner(od_bounds box, int corner) {
    return od_v3((corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                 (corner & 4 ? box.max : box.min).z);
}

/* The same of a box about the origin, with these full lengths. */
static inline od_vec3 od_box_corner(od_vec3 size, int corner) {
    return od_bounds_corner((od_bounds){od_scale(size, -0.5), od_scale(size, 0.5)}, corner);
}

static inline od_bounds od_no_bounds(void) {
    return (od_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline od_bounds od_join_bounds(od_bounds a, od_bounds b) {
    return (od_bounds){od_vec3_min(a.min, b.min), od_vec3_max(a.max, b.max)};
}

/* Meshes are drawn in single precision, which is good to 0.5 mm within 10 km. One that lies farther
 * from its frame's origin, as in map coordinates, is stored about this point: its own centre. */
static inline od_vec3 od_drawing_origin(od_bounds bounds) {
    od_vec3 center = od_lerp(bounds.min, bounds.max, 0.5);
    return od_length(center) > 1e4 ? center : od_v3(0, 0, 0);
}

/* Of a shape, or if that is NULL of a mesh. */
static inline od_bounds od_visual_bounds(const od_shape *shape, const od_mesh *mesh, od_pose pose) {
    if (shape) {
        return od_shape_bounds(shape, pose);
    }
    od_bounds local = od_mesh_bounds(mesh), bounds = od_no_bounds();
    for (int i = 0; i < 8; i++) {
        od_vec3 corner = od_pose_apply(pose, od_bounds_corner(local, i));
        bounds = od_join_bounds(bounds, (od_bounds){corner, corner});
    }
    return bounds;
}

#endif
