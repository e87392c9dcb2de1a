/* What is kept of a mesh file: its triangles, where its nodes place them, and how they look. */
#ifndef OD_IO_ASSET_MESH_MESH_FILE_H
#define OD_IO_ASSET_MESH_MESH_FILE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"
#include "io/asset/assets.h"
#include "io/asset/mesh/affine.h"

typedef struct od_file_vertex {
    od_vec3 position;
    float normal[3]; /* zero if the file gives none */
    float uv[2];     /* V counts down from the top of the picture */
} od_file_vertex;

typedef struct od_file_mesh {
    const od_file_vertex *vertices;
    const uint32_t *indices;
    int vertex_count, triangle_count;
    bool has_uvs;
} od_file_mesh;

/* A mesh with at least one triangle, where one node puts it. */
typedef struct od_mesh_piece {
    const od_file_mesh *mesh;
    od_affine transform;
    int material; /* or -1 */
    int object;   /* the same for the pieces of one node, which follow each other */
} od_mesh_piece;

typedef struct od_file_material {
    od_color color;   /* without a texture */
    od_color tint;    /* with one */
    int image;        /* the texture, or -1 */
    int alpha_cutoff; /* of the texture; see raster.h */
} od_file_material;

typedef struct od_file_image {
    const char *name; /* of another file, as written, or NULL if the image is embedded */
    const void *bytes;
    size_t size;
} od_file_image;

typedef struct od_mesh_file {
    od_arena arena;
    OD_ARRAY(od_mesh_piece) pieces;
    OD_ARRAY(od_file_material) materials;
    OD_ARRAY(od_file_image) images;
    int vertex_count, triangle_count, object_count; /* of all pieces */
} od_mesh_file;

/* An autoreleased object, or NULL with a message. Only an empty STL gives one without triangles. */
const od_mesh_file *od_mesh_file_fetch(od_assets *load, const char *path);

/* The same from the bytes, which it may change, and with no cache or allowance. */
od_mesh_file *od_mesh_file_decode(od_text *contents, const char *path);

/* As fetched, if it has triangles, and the request's scale is sound and leaves every vertex at a
 * finite place. */
const od_mesh_file *od_mesh_file_for(const od_asset_request *request);

od_mesh_piece od_mesh_piece_scaled(const od_mesh_piece *piece, od_vec3 scale);
od_vec3 od_mesh_piece_position(const od_mesh_piece *piece, int vertex);

/* Unit, or zero where the file has none that is of use. */
od_vec3 od_mesh_piece_normal(const od_mesh_piece *piece, int vertex);

/* Writes three indices for each triangle, counted from `first_vertex`. A mirrored piece's are
 * reversed, so that outside stays outside. */
void od_mesh_piece_indices(const od_mesh_piece *piece, uint32_t first_vertex, uint32_t *indices);

#endif
