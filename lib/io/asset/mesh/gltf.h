/* What the parts of the glTF reader share. They fail as those of import.h do. */
#ifndef OD_IO_ASSET_MESH_GLTF_H
#define OD_IO_ASSET_MESH_GLTF_H

#include "io/asset/mesh/import.h"

#include <jansson.h>

typedef struct od_bytes {
    const uint8_t *data;
    size_t size;
} od_bytes;

/* Which coordinates a material's texture takes, and KHR_texture_transform's matrix for them. */
typedef struct od_gltf_mapping {
    int set;
    double rows[2][3];
} od_gltf_mapping;

/* The arrays are in the arena, and have an item for each of the file's. */
typedef struct od_gltf {
    od_import *import;
    json_t *root;
    od_bytes binary_chunk;
    od_arena arena;
    od_text *buffers; /* each is read on its first use */
    od_gltf_mapping *mappings;
    bool is_quantized, has_warned;
} od_gltf;

/* These take NULL, or JSON of another type, as holding nothing. */

static inline double od_json_number(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

/* The values are left alone, and the result is false, unless the list has so many. */
static inline bool od_json_numbers(const json_t *object, const char *key, double *values,
                                   size_t count) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; json_array_size(list) >= count && i < count; i++) {
        values[i] = json_number_value(json_array_get(list, i));
    }
    return json_array_size(list) >= count;
}

static inline const char *od_json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline json_t *od_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

/* gltf_data.c */

/* Room in the arena for something of each item of a top-level list. */
void *od_gltf_table(od_gltf *file, const char *list, size_t item_size);

/* The item of a top-level list that a reference means. `index` may be NULL. */
json_t *od_gltf_follow(const od_gltf *file, const char *list, const json_t *reference, int *index);

bool od_gltf_read_view(od_gltf *file, const json_t *reference, od_bytes *bytes);

/* Appends what a "data:" URI holds. */
bool od_gltf_decode_uri(const char *uri, od_text *bytes);

/* The caller frees the numbers, after a failure too. */
typedef struct od_gltf_array {
    double *numbers;
    int count, width; /* of elements; of numbers in each */
} od_gltf_array;

/* Counts the numbers toward the limit, and makes them zero. */
bool od_gltf_allocate(od_gltf *file, double count, int width, od_gltf_array *array);

/* The first `width` components of each element, as they are stored. */
bool od_gltf_read_accessor(od_gltf *file, const json_t *accessor, int width, od_gltf_array *array);

/* Maps integers to the range from 0 or -1 to 1, as their accessor's component type says. */
void od_gltf_normalize(const json_t *accessor, od_gltf_array *array);

/* gltf_material.c: gives the import a material for each of the file's, and sets the mappings. */
bool od_gltf_read_materials(od_gltf *file);

/* gltf_mesh.c */

/* What changes a mesh's vertices in one node. */
typedef struct od_gltf_pose {
    const json_t *weights;   /* of the morph targets, or NULL */
    const od_affine *joints; /* from the mesh's frame to the scene's; NULL without a skin */
    int joint_count;
} od_gltf_pose;

/* `material` may be -1. */
const od_file_mesh *od_gltf_read_primitive(od_gltf *file, const json_t *primitive, int material,
                                           const od_gltf_pose *pose);

#endif
