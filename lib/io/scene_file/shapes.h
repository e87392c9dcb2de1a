/* A shape's mapping, in `shape`, `shapes` or `visuals`. */
#ifndef OD_IO_SCENE_FILE_SHAPES_H
#define OD_IO_SCENE_FILE_SHAPES_H

#include "io/scene_file/loader.h"

#include <odeon/shape.h>

/* The type, and the keys of its geometry. */
extern const od_yaml_key od_shape_keys[];

typedef struct od_shape_recipe {
    od_shape_type type;
    const char *file; /* or NULL */
    od_vec3 scale;
} od_shape_recipe;

/* Checks the mapping against `keys`, which include those above, and reads no file yet. */
bool od_read_shape_recipe(od_loader *loader, const od_yaml *mapping, const od_yaml_key *keys,
                          od_shape_recipe *recipe);

/* Autoreleased. Equal mappings give one shape. */
const od_shape *od_make_shape(od_loader *loader, const od_yaml *mapping,
                              const od_shape_recipe *recipe);

#endif
