/* Gathers a file's polygons into meshes of triangles, with equal vertices welded. */
#ifndef OD_IO_ASSET_MESH_BUILDER_H
#define OD_IO_ASSET_MESH_BUILDER_H

#include "io/asset/mesh/mesh_file.h"
#include "io/asset/mesh/polygon.h"

/* A zeroed one is empty. */
typedef struct od_mesh_builder {
    OD_ARRAY(od_file_vertex) vertices;
    OD_ARRAY(uint32_t) indices;
    od_int_array table; /* a hash table of indices into `vertices`, plus one */
    bool has_uvs;
    od_polygon polygon;
    int triangle_count; /* of all meshes so far */
} od_mesh_builder;

/* These refuse what passes a limit. */

/* Adds a corner to the polygon: three numbers, three or NULL, and two or NULL. */
bool od_add_corner(od_mesh_builder *builder, const double *position, const double *normal,
                   const double *uv);

/* The corners that follow go round a hole in the polygon. */
bool od_start_hole(od_mesh_builder *builder);

/* A polygon of fewer than three corners is left out. */
bool od_end_polygon(od_mesh_builder *builder);

/* The polygons since the last call, which may be none, in the arena. NULL if memory runs out. */
const od_file_mesh *od_end_mesh(od_mesh_builder *builder, od_arena *arena);

void od_mesh_builder_free(od_mesh_builder *builder);

/* Whether a file may have so many triangles, with a message if not. */
bool od_require_triangle_limit(double count);

#endif
