/* Runs Assimp on a mesh file. */
#ifndef OD_IO_ASSET_IMPORT_H
#define OD_IO_ASSET_IMPORT_H

#include <assimp/scene.h>

typedef enum od_mesh_format { OD_STL, OD_OBJ, OD_COLLADA, OD_GLTF } od_mesh_format;

typedef struct od_import {
    od_mesh_format format;
    const struct aiScene *scene; /* with polygons cut into triangles */
} od_import;

/* An autoreleased object, or NULL with a message that names the file. */
od_import *od_import_mesh_file(const char *path);

#endif
