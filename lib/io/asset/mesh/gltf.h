/* What the parts of the glTF reader share. They fail as the functions of import.h do. */
#ifndef OD_IO_ASSET_MESH_GLTF_H
#define OD_IO_ASSET_MESH_GLTF_H

#include "io/asset/mesh/assimp.h"

#include <jansson.h>

#define OD_GLTF_DRACO "KHR_draco_mesh_compression"
#define OD_GLTF_GLOSSY "KHR_materials_pbrSpecularGlossiness"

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

static inline json_t *od_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

/* The item of a top-level list that a reference means. */
static inline json_t *od_gltf_item(const json_t *root, const char *list, const json_t *reference) {
    size_t index = json_is_integer(reference) ? (size_t)json_integer_value(reference) : SIZE_MAX;
    return json_array_get(json_object_get(root, list), index);
}

/* Counts its numbers, and checks what Assimp would take on trust. The reference may be NULL. */
bool od_gltf_check_accessor(od_import *import, const json_t *root, const json_t *reference);

/* A copy for Assimp, with only what is used of it, and within the limits. */
json_t *od_gltf_prepare_primitive(od_import *import, const json_t *root, const json_t *primitive,
                                  bool is_morphed);

/* What changes a mesh's vertices in one node. */
typedef struct od_gltf_pose {
    const json_t *weights;   /* of the morph targets, or NULL */
    const od_affine *joints; /* from the mesh's frame to the result's; NULL without a skin */
    size_t joint_count;
} od_gltf_pose;

/* Takes the primitive as it was in the file, and what Assimp made of its copy. */
const od_file_mesh *od_gltf_copy_primitive(od_import *import, const json_t *root,
                                           const json_t *primitive, const struct aiMesh *mesh,
                                           od_gltf_pose pose);

#endif
