/* Telling a robot's file from a scene's. */
#ifndef OD_IO_URDF_FILE_NAME_H
#define OD_IO_URDF_FILE_NAME_H

#include "base/path.h"

static inline bool od_is_urdf_path(const char *path) {
    return path && (od_path_has_extension(path, ".urdf") || od_path_has_extension(path, ".xacro"));
}

#endif
