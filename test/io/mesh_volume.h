#ifndef OD_TEST_IO_MESH_VOLUME_H
#define OD_TEST_IO_MESH_VOLUME_H

#include <odeon/asset.h>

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

#endif
