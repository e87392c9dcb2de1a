/* What the readers of OBJ files and of their material files share. */
#ifndef OD_IO_ASSET_MESH_OBJ_H
#define OD_IO_ASSET_MESH_OBJ_H

#include "base/name_map.h"
#include "io/asset/mesh/import.h"
#include "io/asset/mesh/words.h"

/* Copies the line at the cursor to the end of `line`, without white space around it, and moves on
 * to the next. */
static inline void od_take_line(const char **cursor, od_text *line) {
    const char *start = *cursor + strspn(*cursor, " \t"), *end = start + strcspn(start, "\n");
    *cursor = end + (*end == '\n');
    while (end > start && !od_is_word_byte(end[-1])) {
        end--;
    }
    od_text_append_bytes(line, start, (size_t)(end - start));
}

/* A zeroed one is empty. */
typedef struct od_obj_materials {
    od_name_map indices;
    od_arena arena;
} od_obj_materials;

/* The index of a name's material, which a later file may define; -1 on failure. */
int od_obj_material(od_import *import, od_obj_materials *materials, const char *name);

/* Reads the files of an `mtllib` statement. A mesh does without one that is missing or damaged. */
bool od_read_mtl_files(od_import *import, od_obj_materials *materials, const char *names);

#endif
