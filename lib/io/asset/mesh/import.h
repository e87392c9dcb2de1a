/* Runs Assimp on a mesh file that is within the limits. */
#ifndef OD_IO_ASSET_MESH_IMPORT_H
#define OD_IO_ASSET_MESH_IMPORT_H

#include "io/asset/assets.h"
#include "io/asset/mesh/file_bytes.h"

#include <assimp/scene.h>

/* A scene for aiReleaseImport, with polygons cut into triangles, or NULL with a message that
 * starts with the path. */
const struct aiScene *od_import_mesh(od_assets *load, const char *path, od_mesh_format format);

#endif
