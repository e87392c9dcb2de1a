/* Gathers a file's polygons into meshes of triangles, with equal vertices welded. */
#ifndef OD_IO_ASSET_MESH_BUILDER_H
#define OD_IO_ASSET_MESH_BUILDER_H

#include "io/asset/mesh/mesh_file.h"

/* A zeroed one is empty. */
typedef struct od_mesh_builder {
    OD_ARRAY(od_file_vertex) vertices;
    OD_ARRAY(uint32_t) indices;
    od_int_array table; /* a hash table of indices into `vertices`, plus one */
    bool has_uvs;       /* for the reader to set, for each mesh */

    OD_ARRAY(od_file_vertex) corners; /* of the polygon that has not ended */
    OD_ARRAY(struct od_ring_node) ring;
    int triangle_count; /* of all meshes so far */
} od_mesh_builder;

/* These refuse what passes a limit. A polygon of fewer than three corners is left out. */
bool od_add_corner(od_mesh_builder *builder, od_file_vertex corner);
bool od_end_polygon(od_mesh_builder *builder);

/* The polygons since the last call, which may be none, in the arena. NULL on failure. */
const od_file_mesh *od_end_mesh(od_mesh_builder *builder, od_arena *arena);

void od_mesh_builder_free(od_mesh_builder *builder);

/* Whether a file may have so many triangles, with a message if not. */
bool od_require_triangle_limit(double count);

#endif
