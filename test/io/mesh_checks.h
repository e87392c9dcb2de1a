#ifndef OD_TEST_IO_MESH_CHECKS_H
#define OD_TEST_IO_MESH_CHECKS_H

#include "support/testing.h"

#include <odeon/asset.h>

static const od_vec3 unscaled = {1, 1, 1};

/* Negative for a mesh that is inside out. */
static inline double signed_volume(const od_mesh *mesh) {
    double sum = 0;
    for (int i = 0; i < od_mesh_triangle_count(mesh); i++) {
        od_vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            const float *p = od_mesh_positions(mesh) + 3 * od_mesh_indices(mesh)[3 * i + j];
            corners[j] = od_v3(p[0], p[1], p[2]);
        }
        sum += od_dot(corners[0], od_cross(corners[1], corners[2])) / 6;
    }
    return sum;
}

/* As x and y, of the first vertex at a place. */
static inline od_vec3 uv_at(const od_mesh *mesh, od_vec3 place) {
    for (int i = 0; od_mesh_uvs(mesh) && i < od_mesh_vertex_count(mesh); i++) {
        const float *p = od_mesh_positions(mesh) + 3 * i, *uv = od_mesh_uvs(mesh) + 2 * i;
        if (od_distance(od_v3(p[0], p[1], p[2]), place) == 0) {
            return od_v3(uv[0], uv[1], 0);
        }
    }
    return od_v3(NAN, NAN, NAN);
}

static inline void assert_mesh_refused(const char *path, const char *cause) {
    assert_null(od_mesh_shape_load(NULL, path, unscaled));
    assert_error_contains(path);
    assert_error_contains(cause);
}

static inline const od_visual_def *only_visual(const char *path, od_vec3 scale) {
    const od_visuals *visuals = od_visuals_load(NULL, path, scale);
    assert_made(visuals);
    assert_int_equal(od_visuals_count(visuals), 1);
    return od_visuals_at(visuals, 0);
}

/* It lies at the origin, with edges of 1, 2 and 3 along the axes: its volume is 1. */
static inline void assert_is_the_tetrahedron(const char *path) {
    const od_shape *shape = od_mesh_shape_load(NULL, path, unscaled);
    assert_made(shape);
    assert_int_equal(od_shape_triangle_count(shape), 4);
    assert_vec3_near(od_shape_bounds(shape, od_pose_identity()).max, od_v3(1, 2, 3), 1e-6);

    const od_shape *hull = od_convex_load(NULL, path, unscaled, OD_CONVEX_DEFAULT_VERTICES);
    assert_made(hull);
    assert_near(od_shape_mass(hull, 1).mass, 1, 1e-6);
    assert_near(signed_volume(only_visual(path, unscaled)->mesh), 1, 1e-6);
}

#endif
