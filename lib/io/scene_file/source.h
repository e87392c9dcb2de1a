/* A scene file as one tree, with its includes merged and overrides applied, before anything is
 * built from it. */
#ifndef OD_IO_SCENE_FILE_SOURCE_H
#define OD_IO_SCENE_FILE_SOURCE_H

#include "base/options.h"
#include "io/yaml/tree.h"

#include <odeon/document.h>

enum { OD_MAX_INCLUDE_DEPTH = 16, OD_MAX_INCLUDES = 1000 };

typedef struct od_scene_source {
    od_arena arena;
    const od_yaml *root;   /* a mapping */
    od_string_array files; /* that were read, the scene's own first */
} od_scene_source;

/* Reads `text`, or the file if that is NULL. Free the source after a failure too. */
bool od_scene_source_read(od_scene_source *source, const char *path, const char *text,
                          const char *const *overrides, int override_count);
void od_scene_source_free(od_scene_source *source);

/* The path that a scalar names, from the folder of the file in which it is written. Backslashes
 * count as slashes, unless a file has them in its name. */
const char *od_resolve_path(od_arena *arena, const od_yaml *node);

/* A loaded document's `golden` or `sweep`, which it owns, or NULL. */
const od_yaml *od_document_golden(const od_document *document);
const od_yaml *od_document_sweep(const od_document *document);

#endif
