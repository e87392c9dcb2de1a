/* What the readers of the mesh formats share. Every count is checked against its limit as it
 * grows. A node places a mesh by reference, so its copies are counted before any is made.
 *
 * Functions here fail with false, NULL or -1, and a message without the path. */
#ifndef OD_IO_ASSET_MESH_IMPORT_H
#define OD_IO_ASSET_MESH_IMPORT_H

#include "base/text.h"
#include "io/asset/mesh/builder.h"

typedef struct od_import {
    const char *path;
    int line; /* that is being read, or 0 */
    od_mesh_file *file;
    od_mesh_builder builder;
    bool in_object; /* the next piece belongs to the same object as the last */
    int nodes_and_meshes;
    double declared_triangles; /* before Assimp makes room for them */
    double numbers, named_bytes, image_bytes;
} od_import;

/* Fills in the import's file, in the "C" locale, and may change the contents. A reader's message
 * starts with the path. */
typedef bool od_mesh_reader(od_import *import, od_text *contents);
od_mesh_reader od_read_stl, od_read_obj, od_read_collada, od_read_gltf;

/* Makes the contents safe for Assimp, and fails as a reader does. */
bool od_rewrite_collada(od_import *import, od_text *contents);

/* These return false. The last puts the path and line before the latest message. */
bool od_import_fail(const char *format, ...) OD_PRINTF(1, 2);
bool od_import_fail_past(const char *what, int limit);
bool od_import_blame(const od_import *import);

/* Call it before room is made for so many numbers of a file's arrays. */
bool od_import_count_numbers(od_import *import, double count);

/* od_tidy_text, with its path, and without its warning: names and comments in an old encoding do a
 * mesh no harm. */
bool od_tidy_mesh_text(od_text *contents, const char *path);

/* A buffer or material file, by a relative path or URL. OD_INVALID means that a limit is passed. */
od_status od_import_named_file(od_import *import, const char *name, od_text *contents);

/* One visit to a node, on a walk down from the root. */
typedef struct od_node_visit {
    const struct od_node_visit *parent; /* NULL at the root */
    const void *node;
} od_node_visit;

/* Refuses a cycle, too deep a nesting, and too many visits. */
bool od_import_enter_node(od_import *import, const od_node_visit *visit);
bool od_import_place(od_import *import, const od_file_mesh *mesh, od_affine transform,
                     int material);

/* For formats without nodes: ends the builder's mesh, and places it as it is. */
bool od_import_end_mesh(od_import *import, int material);

/* These return an index. A material starts with the automatic colour and no texture. An image's
 * name or bytes are copied. */
int od_import_add_material(od_import *import);
int od_import_add_image(od_import *import, od_file_image image);

/* Exporters disagree on which way transparency counts, and nobody means "invisible". */
static inline double od_visible_opacity(double opacity) {
    return opacity > 0.01 && opacity < 1 ? opacity : 1;
}

#endif
