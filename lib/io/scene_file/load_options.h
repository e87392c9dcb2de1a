/* The options of every command that loads a scene. */
#ifndef OD_IO_SCENE_FILE_LOAD_OPTIONS_H
#define OD_IO_SCENE_FILE_LOAD_OPTIONS_H

#include "base/options.h"

#include <odeon/document.h>

typedef struct od_load_options {
    od_document_def def;       /* start with od_document_defaults() */
    od_string_array overrides; /* the caller frees it */
} od_load_options;

/* Three rows for a table of od_option. */
/* clang-format off */
#define OD_LOAD_OPTIONS(load)                                                               \
    {"duration", "SECONDS", "how long to run; 0 gives the state as loaded",                 \
     .number = &(load)->def.duration},                                                      \
    {"threads", "N", "threads for one scene; the count never changes a result",             \
     .count = &(load)->def.threads},                                                        \
    {"set", "KEY=VALUE", "override the file, as in world.step=0.001 (repeatable)",          \
     .list = &(load)->overrides}
/* clang-format on */

static inline od_document *od_load_with_options(const char *path, const od_load_options *load) {
    od_document_def def = load->def;
    def.overrides = load->overrides.items;
    def.override_count = load->overrides.count;
    return od_document_load(path, &def);
}

#endif
