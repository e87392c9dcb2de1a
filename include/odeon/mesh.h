/* Triangle meshes to draw. They are immutable, so scenes and threads may share them. */
#ifndef ODEON_MESH_H
#define ODEON_MESH_H

#include <odeon/shape.h>

typedef struct od_mesh od_mesh;

typedef struct od_mesh_def {
    size_t struct_size;
    const float *positions; /* x, y, z for each vertex, in metres */
    const float *normals;   /* x, y, z; NULL: from the triangles, which may add vertices */
    const float *uvs;       /* u, v, with v = 0 at an image's top row; NULL: none */
    int vertex_count;
    const uint32_t *indices; /* three for each triangle, counter-clockwise seen from outside */
    int triangle_count;
    double crease_angle; /* 0.6 rad: without normals, edges that bend more than this stay sharp */
} od_mesh_def;
OD_DECLARE_DEFAULTS(od_mesh);

/* Copies the data into an autoreleased mesh. NULL on failure. */
OD_API od_mesh *od_mesh_create(const od_mesh_def *def);

/* The surface of a shape, so that what is drawn is what collides. It is made on first use and the
 * shape owns it. Round shapes have their vertices on the true surface. A plane gives a square of
 * side 2 km. All but hulls and meshes have uvs. NULL on failure. */
OD_API const od_mesh *od_shape_mesh(const od_shape *shape);

/* The same, with positions from `*origin` in the shape's frame. That is zero, except for a mesh
 * shape more than 10 km away, as in map coordinates, which floats would make bumpy. */
OD_API const od_mesh *od_shape_mesh_to_draw(const od_shape *shape, od_vec3 *origin);

OD_API int od_mesh_vertex_count(const od_mesh *mesh);
OD_API int od_mesh_triangle_count(const od_mesh *mesh);

/* Laid out as in the definition. The mesh owns them. Only the uvs may be NULL. */
OD_API const float *od_mesh_positions(const od_mesh *mesh);
OD_API const float *od_mesh_normals(const od_mesh *mesh);
OD_API const float *od_mesh_uvs(const od_mesh *mesh);
OD_API const uint32_t *od_mesh_indices(const od_mesh *mesh);

OD_API od_bounds od_mesh_bounds(const od_mesh *mesh);

#endif
