#ifndef OD_IO_ASSET_MESH_OBJ_TEXT_H
#define OD_IO_ASSET_MESH_OBJ_TEXT_H

#include "base/text.h"

/* Rewrites an OBJ file, as od_tidy_text leaves it, with one statement on each line and no
 * indentation. Assimp silently passes over a line that is indented, or a vertex that has a number
 * such as ".5" or a colour with alpha, and then every later face names the wrong corners. */
od_status od_mend_obj(od_text *contents, const char *path);

#endif
