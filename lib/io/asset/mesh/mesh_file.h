/* What is kept of a mesh file: its triangles, where its nodes place them, and how they look. */
#ifndef OD_IO_ASSET_MESH_MESH_FILE_H
#define OD_IO_ASSET_MESH_MESH_FILE_H

#include "base/arena.h"
#include "base/array.h"
#include "io/asset/assets.h"

typedef struct od_file_mesh {
    const float *positions, *normals, *uvs; /* the last two may be NULL */
    const uint32_t *indices;
    int vertex_count, triangle_count;
    int material; /* or -1 */
} od_file_mesh;

/* A mesh, where one node puts it. */
typedef struct od_mesh_piece {
    const od_file_mesh *mesh;
    od_mat3 linear;
    od_vec3 offset;
    int object; /* the same for the pieces of one node, which follow each other */
} od_mesh_piece;

typedef struct od_file_material {
    od_color color;           /* without a texture */
    od_color tint;            /* with one */
    const char *texture_name; /* of another file, as written, or NULL */
    int image;                /* an embedded texture, or -1 */
} od_file_material;

typedef struct od_file_image {
    const void *bytes;
    size_t size;
} od_file_image;

typedef struct od_mesh_file {
    od_arena arena;
    OD_ARRAY(od_mesh_piece) pieces;
    int vertex_count, triangle_count, object_count; /* of all pieces */
    od_file_material *materials;
    int material_count;
    od_file_image *images;
} od_mesh_file;

/* An autoreleased object with at least one triangle, or NULL with a message. */
const od_mesh_file *od_mesh_file_fetch(od_assets *load, const char *path);

/* The same, if the request's scale is sound and leaves every vertex at a finite place. */
const od_mesh_file *od_mesh_file_for(const od_asset_request *request);

od_mesh_piece od_mesh_piece_scaled(const od_mesh_piece *piece, od_vec3 scale);
od_vec3 od_mesh_piece_position(const od_mesh_piece *piece, int vertex);

/* Unit, or zero where the file's is of no use. The mesh must have normals. */
od_vec3 od_mesh_piece_normal(const od_mesh_piece *piece, int vertex);

/* Writes three indices for each triangle, counted from `first_vertex`. A mirrored piece's are
 * reversed, so that outside stays outside. */
void od_mesh_piece_indices(const od_mesh_piece *piece, uint32_t first_vertex, uint32_t *indices);

#endif
