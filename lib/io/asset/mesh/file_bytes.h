/* The bytes of a mesh file, or of a file that it names, as Assimp can read them. */
#ifndef OD_IO_ASSET_MESH_FILE_BYTES_H
#define OD_IO_ASSET_MESH_FILE_BYTES_H

#include "base/text.h"

typedef enum od_mesh_format { OD_STL, OD_OBJ, OD_COLLADA, OD_GLTF } od_mesh_format;

/* By the extension. Here and below, a failure's message starts with the path. */
bool od_find_mesh_format(const char *path, od_mesh_format *format);

/* Text is left as od_tidy_text leaves it, and an STL's in lower case. */
od_status od_read_mesh_bytes(const char *path, od_text *contents);

/* Zero if the contents are not those of a binary STL file. */
size_t od_binary_stl_triangles(const od_text *contents);

#endif
