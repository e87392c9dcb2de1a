/* glTF 2, as JSON or binary: the container, the extensions that it requires, and the nodes. */
#include "io/asset/mesh/gltf.h"

/* A binary file has its magic word, version and size, then chunks: a size, a type and the bytes. */
enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

typedef struct node_facts {
    int parent; /* plus one, or 0 */
    bool is_placed;
    od_affine in_scene;
} node_facts;

typedef struct scene_reader {
    od_gltf *file;
    node_facts *nodes;
    const od_file_mesh ***meshes; /* the primitives of each, as nodes without a pose share them */
    od_affine **skins;            /* the joint matrices of each */
} scene_reader;

static const od_affine y_up_to_z_up = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};

static od_affine local_transform(const json_t *node) {
    double matrix[16], offset[] = {0, 0, 0}, turn[] = {0, 0, 0, 1}, scale[] = {1, 1, 1};
    if (od_json_numbers(node, "matrix", matrix, 16)) {
        return od_affine_from_columns(matrix);
    }
    od_json_numbers(node, "translation", offset, 3);
    od_json_numbers(node, "rotation", turn, 4);
    od_json_numbers(node, "scale", scale, 3);
    od_quat rotation =
        od_quat_normalize((od_quat){.x = turn[0], .y = turn[1], .z = turn[2], .w = turn[3]});
    return od_affine_mul((od_affine){od_mat3_from_quat(rotation), od_vec3_at(offset)},
                         od_affine_scaling(od_vec3_at(scale)));
}

static void find_parents(const scene_reader *reader) {
    const json_t *nodes = json_object_get(reader->file->root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            double child = json_number_value(json_array_get(children, k));
            if (child >= 0 && child < (double)json_array_size(nodes)) {
                reader->nodes[(size_t)child].parent = (int)i + 1;
            }
        }
    }
}

/* A joint need not have been visited yet, so this goes up from it. */
static bool place_joint(const scene_reader *reader, int index, int depth) {
    node_facts *facts = &reader->nodes[index];
    if (facts->is_placed) {
        return true;
    }
    if (depth > OD_MESH_MAX_DEPTH) {
        return od_import_fail("the joints nest deeper than the limit of %d", OD_MESH_MAX_DEPTH);
    }
    if (facts->parent && !place_joint(reader, facts->parent - 1, depth + 1)) {
        return false;
    }
    const json_t *node =
        json_array_get(json_object_get(reader->file->root, "nodes"), (size_t)index);
    facts->in_scene = od_affine_mul(facts->parent ? reader->nodes[facts->parent - 1].in_scene
                                                  : od_affine_identity(),
                                    local_transform(node));
    facts->is_placed = true;
    return true;
}

/* Each is the joint's transform times its inverse bind matrix. */
static od_affine *read_joint_matrices(const scene_reader *reader, const json_t *skin) {
    od_gltf *file = reader->file;
    const json_t *joints = json_object_get(skin, "joints");
    const json_t *reference = json_object_get(skin, "inverseBindMatrices");
    const json_t *accessor = reference ? od_gltf_follow(file, "accessors", reference, NULL) : NULL;
    od_gltf_array binds = {0};
    size_t count = json_array_size(joints);
    bool read = (!reference || (accessor && od_gltf_read_accessor(file, accessor, 16, &binds))) &&
                od_import_count_numbers(file->import, 12 * (double)count);
    od_affine *matrices = read ? od_arena_array(&file->arena, od_affine, count + 1) : NULL;
    for (int i = 0, index = 0; matrices && i < (int)count; i++) {
        if (!od_gltf_follow(file, "nodes", json_array_get(joints, (size_t)i), &index) ||
            !place_joint(reader, index, 0)) {
            matrices = NULL;
            break;
        }
        matrices[i] = od_affine_mul(reader->nodes[index].in_scene,
                                    i < binds.count ? od_affine_from_columns(binds.numbers + 16 * i)
                                                    : od_affine_identity());
    }
    free(binds.numbers);
    return matrices;
}

static bool read_pose(const scene_reader *reader, const json_t *node, const json_t *mesh,
                      od_gltf_pose *pose) {
    const json_t *weights = json_object_get(node, "weights");
    const json_t *reference = json_object_get(node, "skin");
    *pose = (od_gltf_pose){weights ? weights : json_object_get(mesh, "weights")};
    if (!reference) {
        return true;
    }
    int index = 0;
    const json_t *skin = od_gltf_follow(reader->file, "skins", reference, &index);
    if (skin && !reader->skins[index]) {
        reader->skins[index] = read_joint_matrices(reader, skin);
    }
    pose->joints = skin ? reader->skins[index] : NULL;
    pose->joint_count = (int)json_array_size(json_object_get(skin, "joints"));
    return pose->joints != NULL;
}

static bool place_primitive(od_gltf *file, const json_t *primitive, od_gltf_pose pose,
                            od_affine transform, const od_file_mesh **mesh) {
    const json_t *reference = json_object_get(primitive, "material");
    const json_t *attributes = json_object_get(primitive, "attributes");
    int material = -1;
    if (reference && !od_gltf_follow(file, "materials", reference, &material)) {
        return false;
    }
    if (!json_object_get(attributes, "JOINTS_0") || !json_object_get(attributes, "WEIGHTS_0")) {
        pose.joints = NULL;
    }
    *mesh = *mesh ? *mesh : od_gltf_read_primitive(file, primitive, material, &pose);

    /* Its joints alone place a skinned mesh, whatever its node's transform. */
    return *mesh &&
           od_import_place(file->import, *mesh, pose.joints ? y_up_to_z_up : transform, material);
}

static bool place_mesh(const scene_reader *reader, const json_t *node, od_affine transform) {
    od_gltf *file = reader->file;
    int index = 0;
    od_gltf_pose pose;
    const json_t *mesh = od_gltf_follow(file, "meshes", json_object_get(node, "mesh"), &index);
    if (!mesh || !read_pose(reader, node, mesh, &pose)) {
        return false;
    }
    const json_t *primitives = json_object_get(mesh, "primitives");
    size_t count = json_array_size(primitives);
    if (!reader->meshes[index]) {
        reader->meshes[index] = od_arena_array(&file->arena, const od_file_mesh *, count + 1);
    }
    bool is_posed = pose.joints || json_object_get(node, "weights");
    bool placed = reader->meshes[index] != NULL;
    for (size_t i = 0; placed && i < count; i++) {
        const od_file_mesh *own = NULL;
        placed = place_primitive(file, json_array_get(primitives, i), pose, transform,
                                 is_posed ? &own : &reader->meshes[index][i]);
    }
    return placed;
}

static bool visit_nodes(const scene_reader *reader, const json_t *references,
                        const od_node_visit *parent);

static bool visit_node(const scene_reader *reader, const json_t *node,
                       const od_node_visit *parent) {
    od_node_visit visit = {parent, node, od_affine_mul(parent->transform, local_transform(node))};
    return od_import_enter_node(reader->file->import, &visit) &&
           (!json_object_get(node, "mesh") || place_mesh(reader, node, visit.transform)) &&
           visit_nodes(reader, json_object_get(node, "children"), &visit);
}

static bool visit_nodes(const scene_reader *reader, const json_t *references,
                        const od_node_visit *parent) {
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(references); i++) {
        const json_t *node =
            od_gltf_follow(reader->file, "nodes", json_array_get(references, i), NULL);
        read = node && visit_node(reader, node, parent);
    }
    return read;
}

/* The default scene, or the first, or else every node without a parent. */
static bool read_scene(od_gltf *file) {
    scene_reader reader = {file, od_gltf_table(file, "nodes", sizeof *reader.nodes),
                           od_gltf_table(file, "meshes", sizeof *reader.meshes),
                           od_gltf_table(file, "skins", sizeof *reader.skins)};
    if (!reader.nodes || !reader.meshes || !reader.skins) {
        return false;
    }
    find_parents(&reader);
    od_node_visit world = {.transform = y_up_to_z_up};
    const json_t *reference = json_object_get(file->root, "scene");
    const json_t *scene = reference ? od_gltf_follow(file, "scenes", reference, NULL)
                                    : json_array_get(json_object_get(file->root, "scenes"), 0);
    if (scene || reference) {
        return scene && visit_nodes(&reader, json_object_get(scene, "nodes"), &world);
    }
    const json_t *nodes = json_object_get(file->root, "nodes");
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(nodes); i++) {
        read = reader.nodes[i].parent || visit_node(&reader, json_array_get(nodes, i), &world);
    }
    return read;
}

/* Lights, and the shading of materials beyond their base colour, leave what is read as it is. */
static bool is_known_extension(const char *name) {
    return strcmp(name, "KHR_draco_mesh_compression") == 0 ||
           strcmp(name, "KHR_mesh_quantization") == 0 ||
           strcmp(name, "KHR_texture_transform") == 0 || strcmp(name, "KHR_lights_punctual") == 0 ||
           od_starts_with(name, "KHR_materials_");
}

static bool uses_extension(const od_gltf *file, const char *name) {
    const json_t *used = json_object_get(file->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *text = json_string_value(json_array_get(used, i));
        if (text && strcmp(text, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_version_and_extensions(const json_t *root) {
    const json_t *asset = json_object_get(root, "asset");
    const char *version = od_json_text(asset, "version");
    if (version[0] != '2' && floor(od_json_number(asset, "version", 0)) != 2) {
        return od_import_fail("this is not glTF 2: asset.version is %.20s",
                              *version ? version : "missing");
    }
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_known_extension(name)) {
            return od_import_fail("the file requires the glTF extension %.100s, which is not "
                                  "supported; export it without",
                                  name);
        }
    }
    return true;
}

/* A chunk that is cut short has no data. */
static od_bytes take_chunk(od_bytes *rest) {
    uint32_t size = 0;
    if (rest->size >= CHUNK_HEADER) {
        memcpy(&size, rest->data, sizeof size);
    }
    if (rest->size < CHUNK_HEADER + (size_t)size) {
        return (od_bytes){0};
    }
    od_bytes chunk = {rest->data + CHUNK_HEADER, size};
    size_t taken = CHUNK_HEADER + ((size_t)size + 3) / 4 * 4;
    *rest = taken < rest->size ? (od_bytes){rest->data + taken, rest->size - taken} : (od_bytes){0};
    return chunk;
}

static bool split_binary(od_gltf *file, const od_text *contents, od_text *json) {
    od_bytes rest = {(const uint8_t *)contents->data + GLB_HEADER, contents->length - GLB_HEADER};
    od_bytes chunk = take_chunk(&rest);
    if (!chunk.data) {
        return od_import_fail("this glTF file is damaged or cut short");
    }
    file->binary_chunk = take_chunk(&rest);
    od_text_append_bytes(json, chunk.data, strnlen((const char *)chunk.data, chunk.size));
    return od_text_status(json) == OD_OK;
}

static bool parse_json(od_gltf *file, const od_text *json) {
    if (json->data[strspn(json->data, " \t\n")] != '{') {
        return od_import_fail("this is not a glTF file");
    }
    json_error_t error;
    file->root =
        json_loadb(json->data, json->length,
                   JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    file->import->line = file->root ? 0 : error.line;
    return file->root || od_import_fail("this glTF file is damaged or cut short: %s", error.text);
}

static bool read_document(od_gltf *file) {
    file->is_quantized = uses_extension(file, "KHR_mesh_quantization");
    file->buffers = od_gltf_table(file, "buffers", sizeof *file->buffers);
    return file->buffers && check_version_and_extensions(file->root) &&
           od_gltf_read_materials(file) && read_scene(file);
}

bool od_read_gltf(od_import *import, od_text *contents) {
    od_gltf file = {import};
    od_text chunk = {0};
    bool is_binary = contents->length >= GLB_HEADER && od_starts_with(contents->data, "glTF");
    od_text *json = is_binary ? &chunk : contents;
    bool read = (!is_binary || split_binary(&file, contents, json) || od_import_blame(import)) &&
                od_tidy_mesh_text(json, import->path) &&
                (parse_json(&file, json) || od_import_blame(import));
    od_text_free(json);
    read = read && (read_document(&file) || od_import_blame(import));

    size_t buffer_count = file.buffers ? json_array_size(json_object_get(file.root, "buffers")) : 0;
    for (size_t i = 0; i < buffer_count; i++) {
        od_text_free(&file.buffers[i]);
    }
    json_decref(file.root);
    od_arena_free(&file.arena);
    return read;
}
