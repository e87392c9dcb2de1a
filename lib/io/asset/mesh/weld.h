#ifndef OD_IO_ASSET_MESH_WELD_H
#define OD_IO_ASSET_MESH_WELD_H

#include "io/asset/mesh/mesh_file.h"

#include <assimp/mesh.h>

/* Copies the triangles into the arena, with equal vertices joined. Lines and points are left out,
 * with the vertices that only they use. Assimp's own step for this doubles the memory of a load. */
bool od_weld_mesh(const struct aiMesh *source, od_arena *arena, od_file_mesh *mesh);

#endif
