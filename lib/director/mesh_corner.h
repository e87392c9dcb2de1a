/* Reading a mesh triangle by triangle. */
#ifndef OD_DIRECTOR_MESH_CORNER_H
#define OD_DIRECTOR_MESH_CORNER_H

#include <odeon/mesh.h>

static inline od_vec3 od_mesh_corner(const od_mesh *mesh, int triangle, int corner) {
    size_t vertex = od_mesh_indices(mesh)[3 * (size_t)triangle + corner];
    const float *at = od_mesh_positions(mesh) + 3 * vertex;
    return od_v3(at[0], at[1], at[2]);
}

#endif
