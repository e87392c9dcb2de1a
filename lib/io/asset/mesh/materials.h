#ifndef OD_IO_ASSET_MESH_MATERIALS_H
#define OD_IO_ASSET_MESH_MATERIALS_H

#include "io/asset/mesh/import.h"
#include "io/asset/mesh/mesh_file.h"

/* Gives the file its materials, and the embedded images that they use. */
bool od_copy_materials(const struct aiScene *scene, od_mesh_format format, od_mesh_file *file);

#endif
