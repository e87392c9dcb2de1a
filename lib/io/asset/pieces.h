/* The triangles of a mesh file, with its units, its nodes' transforms and a scale applied. */
#ifndef OD_IO_ASSET_PIECES_H
#define OD_IO_ASSET_PIECES_H

#include "base/array.h"
#include "io/asset/assets.h"
#include "io/asset/import.h"

/* One of the file's meshes, where one of its nodes puts it. */
typedef struct od_mesh_piece {
    const struct aiMesh *mesh;
    od_mat3 linear;
    od_vec3 offset;
    int object; /* the same for the pieces of one node, which follow each other */
    int triangle_count;
} od_mesh_piece;

typedef struct od_mesh_pieces {
    const od_import *import;
    OD_ARRAY(od_mesh_piece) all;
    int vertex_count, triangle_count, object_count;
} od_mesh_pieces;

/* An autoreleased object with at least one triangle, or NULL with a message. */
od_mesh_pieces *od_mesh_pieces_load(const od_asset_request *request);

od_vec3 od_mesh_piece_position(const od_mesh_piece *piece, unsigned vertex);

/* Unit, or zero where the file's is of no use. The mesh must have normals. */
od_vec3 od_mesh_piece_normal(const od_mesh_piece *piece, unsigned vertex);

/* Writes three indices for each triangle, counted from `first_vertex`. A mirrored piece's are
 * reversed, so that outside stays outside. */
void od_mesh_piece_indices(const od_mesh_piece *piece, uint32_t first_vertex, uint32_t *indices);

#endif
