/* A glTF primitive, on its way to Assimp and back. Assimp reads integers rightly only as colours,
 * so the texture coordinates go as colour set 0, and the joints and weights by turns as the rest.
 */
#include "base/scalar.h"
#include "io/asset/mesh/gltf.h"

#include <stdio.h>

enum { JOINT_SETS = (AI_MAX_NUMBER_OF_COLOR_SETS - 1) / 2, TRIANGLES = 4 };
enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123 };

static const json_t *texture_of(const json_t *root, const json_t *primitive) {
    const json_t *material =
        od_gltf_item(root, "materials", json_object_get(primitive, "material"));
    const json_t *glossy = od_gltf_extension(material, OD_GLTF_GLOSSY);
    return glossy ? json_object_get(glossy, "diffuseTexture")
                  : json_object_get(json_object_get(material, "pbrMetallicRoughness"),
                                    "baseColorTexture");
}

static json_t *numbered(const json_t *attributes, const char *semantic, int set) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", semantic, set);
    return json_object_get(attributes, name);
}

/* Assimp wants no gap in the sets, so the positions stand in for missing texture coordinates. */
static json_t *rename_attributes(const json_t *attributes, int uv_set) {
    json_t *position = json_object_get(attributes, "POSITION");
    json_t *uvs = numbered(attributes, "TEXCOORD", uv_set);
    uvs = uvs ? uvs : numbered(attributes, "TEXCOORD", 0);
    json_t *renamed = json_pack("{sO*sO*sO*}", "POSITION", position, "NORMAL",
                                json_object_get(attributes, "NORMAL"), "COLOR_0",
                                uvs || !numbered(attributes, "JOINTS", 0) ? uvs : position);
    for (int i = 0; i < 2 * JOINT_SETS && numbered(attributes, "JOINTS", i / 2) &&
                    numbered(attributes, "WEIGHTS", i / 2);
         i++) {
        char name[] = "COLOR_1";
        name[strlen(name) - 1] += (char)i;
        json_object_set(renamed, name, numbered(attributes, i % 2 ? "WEIGHTS" : "JOINTS", i / 2));
    }
    return renamed;
}

static double count_of(const json_t *root, const json_t *object, const char *key) {
    return fabs(
        od_json_number(od_gltf_item(root, "accessors", json_object_get(object, key)), "count", 0));
}

/* Of the indices or values of a sparse accessor, whose `owner` gives their component type. */
static bool lies_in_view(const json_t *root, const json_t *part, const json_t *owner,
                         double components) {
    const json_t *view = od_gltf_item(root, "bufferViews", json_object_get(part, "bufferView"));
    double type = od_json_number(owner, "componentType", 0);
    double size = type == UNSIGNED_SHORT || type == UNSIGNED_SHORT - 1 ? 2
                  : type > UNSIGNED_SHORT                              ? 4
                                                                       : 1;
    return view && fabs(od_json_number(part, "byteOffset", 0)) + size * components <=
                       od_json_number(view, "byteLength", 0);
}

bool od_gltf_check_accessor(od_import *import, const json_t *root, const json_t *reference) {
    const json_t *accessor = od_gltf_item(root, "accessors", reference);
    const json_t *sparse = json_object_get(accessor, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    const char *type = json_string_value(json_object_get(accessor, "type"));
    double side = type && strlen(type) == 4 ? fmax(type[3] - '0', 1) : 1; /* VEC3, MAT4, SCALAR */
    double width = side > 1 && type[0] == 'M' ? side * side : side;
    double changed = fabs(od_json_number(sparse, "count", 0));
    if (sparse &&
        !(lies_in_view(root, indices, indices, changed) &&
          lies_in_view(root, json_object_get(sparse, "values"), accessor, width * changed))) {
        return od_import_fail("a sparse accessor lies outside its buffer view");
    }
    return od_import_count_numbers(import, width * fabs(od_json_number(accessor, "count", 0)));
}

/* Assimp takes it on trust that all attributes have as many elements. */
static bool count_attributes(od_import *import, const json_t *root, json_t *attributes,
                             double vertices) {
    const char *name = NULL;
    json_t *accessor = NULL;
    json_object_foreach(attributes, name, accessor) {
        if (count_of(root, attributes, name) != vertices) {
            return od_import_fail("a mesh's attributes differ in their number of vertices");
        }
        if (!od_gltf_check_accessor(import, root, accessor)) {
            return false;
        }
    }
    return true;
}

static json_t *prepare_targets(od_import *import, const json_t *root, const json_t *targets,
                               json_t *attributes) {
    json_t *kept = json_array();
    double vertices = count_of(root, attributes, "POSITION");
    for (size_t i = 0; kept && i < json_array_size(targets); i++) {
        const json_t *target = json_array_get(targets, i);
        json_t *copy = json_pack(
            "{sO*sO*}", "POSITION", json_object_get(target, "POSITION"), "NORMAL",
            json_object_get(attributes, "NORMAL") ? json_object_get(target, "NORMAL") : NULL);
        /* Each target starts as a copy of the whole mesh. */
        if (json_array_append_new(kept, copy) != 0 ||
            !count_attributes(import, root, copy, vertices) ||
            !count_attributes(import, root, attributes, vertices)) {
            json_decref(kept);
            return NULL;
        }
    }
    return kept;
}

json_t *od_gltf_prepare_primitive(od_import *import, const json_t *root, const json_t *primitive,
                                  bool is_morphed) {
    const json_t *texture = texture_of(root, primitive);
    double set = od_json_number(od_gltf_extension(texture, "KHR_texture_transform"), "texCoord",
                                od_json_number(texture, "texCoord", 0));
    int uv_set = (int)od_clamp(set, 0, INT16_MAX);
    json_t *attributes = rename_attributes(json_object_get(primitive, "attributes"), uv_set);
    json_t *copy =
        json_pack("{sosO*sO*sO*}", "attributes", attributes, "indices",
                  json_object_get(primitive, "indices"), "mode", json_object_get(primitive, "mode"),
                  "material", json_object_get(primitive, "material"));
    const json_t *compression = od_gltf_extension(primitive, OD_GLTF_DRACO);
    if (compression) {
        json_object_set_new(
            copy, "extensions",
            json_pack("{s{sO*so}}", OD_GLTF_DRACO, "bufferView",
                      json_object_get(compression, "bufferView"), "attributes",
                      rename_attributes(json_object_get(compression, "attributes"), uv_set)));
    }
    if (!copy) {
        od_out_of_memory();
        return NULL;
    }
    double vertices = count_of(root, attributes, "POSITION");
    double corners = json_object_get(copy, "indices") ? count_of(root, copy, "indices") : vertices;
    import->declared_triangles +=
        od_json_number(copy, "mode", TRIANGLES) > TRIANGLES ? corners - 2 : floor(corners / 3);
    const json_t *targets = is_morphed ? json_object_get(primitive, "targets") : NULL;
    if (!od_require_triangle_limit(import->declared_triangles) ||
        !(vertices <= OD_ASSET_MAX_VERTICES ||
          od_import_fail_past("vertices", OD_ASSET_MAX_VERTICES)) ||
        !count_attributes(import, root, attributes, vertices) ||
        !od_gltf_check_accessor(import, root, json_object_get(copy, "indices")) ||
        json_object_set_new(copy, "targets", prepare_targets(import, root, targets, attributes))) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

/* Assimp gives each target as the mesh at full weight. */
static void morph(const struct aiMesh *mesh, const json_t *weights, od_file_vertex *vertices) {
    for (unsigned t = 0; t < mesh->mNumAnimMeshes; t++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[t];
        double weight = json_number_value(json_array_get(weights, t));
        for (unsigned i = 0; target->mVertices && i < mesh->mNumVertices; i++) {
            od_vec3 change = od_sub(od_vec3_from_assimp(target->mVertices[i]),
                                    od_vec3_from_assimp(mesh->mVertices[i]));
            vertices[i].position = od_add_scaled(vertices[i].position, change, weight);
        }
        for (unsigned i = 0; target->mNormals && i < mesh->mNumVertices; i++) {
            vertices[i].normal[0] += (float)weight * (target->mNormals[i].x - mesh->mNormals[i].x);
            vertices[i].normal[1] += (float)weight * (target->mNormals[i].y - mesh->mNormals[i].y);
            vertices[i].normal[2] += (float)weight * (target->mNormals[i].z - mesh->mNormals[i].z);
        }
    }
}

/* Linear blend skinning, with weights made to sum to one. A vertex without any stays. `ranges` has
 * what each set of joints was divided by. */
static void skin(const struct aiMesh *mesh, unsigned index, const double *ranges, od_gltf_pose pose,
                 od_file_vertex *vertex) {
    od_vec3 position = {0}, normal = {0};
    od_vec3 rest_normal = {vertex->normal[0], vertex->normal[1], vertex->normal[2]};
    double sum = 0;
    for (int set = 0; set < JOINT_SETS && mesh->mColors[2 * set + 1] && mesh->mColors[2 * set + 2];
         set++) {
        float joints[4], weights[4];
        memcpy(joints, &mesh->mColors[2 * set + 1][index], sizeof joints);
        memcpy(weights, &mesh->mColors[2 * set + 2][index], sizeof weights);
        for (int k = 0; k < 4; k++) {
            double joint = round(joints[k] * ranges[set]);
            if (weights[k] > 0 && joint >= 0 && joint < (double)pose.joint_count) {
                const od_affine *m = &pose.joints[(size_t)joint];
                position =
                    od_add_scaled(position, od_affine_apply(m, vertex->position), weights[k]);
                normal = od_add_scaled(normal, od_affine_normal(m, rest_normal), weights[k]);
                sum += weights[k];
            }
        }
    }
    if (sum > 0) {
        *vertex = (od_file_vertex){od_scale(position, 1 / sum),
                                   {(float)normal.x, (float)normal.y, (float)normal.z}};
    }
}

static void map_texture(const json_t *texture, const struct aiMesh *mesh,
                        od_file_vertex *vertices) {
    const json_t *transform = od_gltf_extension(texture, "KHR_texture_transform");
    double offset[] = {0, 0}, scale[] = {1, 1}, angle = od_json_number(transform, "rotation", 0);
    od_json_numbers(transform, "offset", offset, 2);
    od_json_numbers(transform, "scale", scale, 2);
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++) {
        double u = scale[0] * mesh->mColors[0][i].r, v = scale[1] * mesh->mColors[0][i].g;
        vertices[i].uv[0] = (float)(offset[0] + cos(angle) * u + sin(angle) * v);
        vertices[i].uv[1] = (float)(offset[1] - sin(angle) * u + cos(angle) * v);
    }
}

const od_file_mesh *od_gltf_copy_primitive(od_import *import, const json_t *root,
                                           const json_t *primitive, const struct aiMesh *mesh,
                                           od_gltf_pose pose) {
    od_file_vertex *vertices = od_copy_vertices(mesh);
    if (!vertices) {
        return NULL;
    }
    morph(mesh, pose.weights, vertices);
    const json_t *attributes = json_object_get(primitive, "attributes");
    double ranges[JOINT_SETS];
    for (int set = 0; set < JOINT_SETS; set++) {
        const json_t *joints = od_gltf_item(root, "accessors", numbered(attributes, "JOINTS", set));
        bool are_bytes = od_json_number(joints, "componentType", 0) == UNSIGNED_BYTE;
        ranges[set] = are_bytes ? UINT8_MAX : UINT16_MAX;
    }
    for (unsigned i = 0; pose.joints && i < mesh->mNumVertices; i++) {
        skin(mesh, i, ranges, pose, &vertices[i]);
    }
    map_texture(texture_of(root, primitive), mesh, vertices);
    import->builder.has_uvs = numbered(attributes, "TEXCOORD", 0) != NULL;
    const od_file_mesh *copy = od_copy_faces(import, mesh, vertices);
    free(vertices);
    return copy;
}
