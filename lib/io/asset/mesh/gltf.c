/* glTF 2, whose buffers, accessors, Draco data and materials Assimp decodes. It would expand nodes
 * without bound, round their transforms and pose no mesh. So the nodes are walked here, and Assimp
 * gets a document with a plain node for each mesh in each pose. */
#include "io/asset/mesh/gltf.h"

#include "io/asset/raster.h"

/* A binary file has its magic word, version and size, then chunks: a size, a type and the bytes. */
enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };
enum {
    BONE_NUMBERS = 64
}; /* what a joint counts as in each primitive, where Assimp makes a bone */
static const char chunk_name[] = "the binary chunk";

typedef struct placement {
    const json_t *node;
    od_affine transform;
    int plain_node; /* in Assimp's document, where node 0 is empty */
} placement;

typedef struct gltf {
    od_import *import;
    json_t *root, *plain_nodes, *plain_meshes, *plain_skins;
    od_text chunk;
    size_t decoded_meshes; /* primitives and morph targets */
    OD_ARRAY(placement) placements;
    od_int_array placement_of_node;  /* plus one, or 0 */
    od_int_array plain_node_of_mesh; /* without a node's own pose, or 0 */
} gltf;

static const od_affine y_up_to_z_up = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};

static json_t *item_of(const gltf *file, const char *list, const json_t *owner, const char *key) {
    return od_gltf_item(file->root, list, json_object_get(owner, key));
}

static const json_t *weights_of(const gltf *file, const json_t *node) {
    const json_t *own = json_object_get(node, "weights");
    return own ? own : json_object_get(item_of(file, "meshes", node, "mesh"), "weights");
}

static const json_t *primitives_of(const gltf *file, const json_t *node) {
    return json_object_get(item_of(file, "meshes", node, "mesh"), "primitives");
}

/* A skin is there only to have Assimp read its inverse bind matrices. */
static bool add_plain_node(gltf *file, const json_t *node) {
    const json_t *skin = item_of(file, "skins", node, "skin");
    json_t *primitives = json_array(), *joints = json_array();
    json_t *plain = json_pack("{sI}", "mesh", (json_int_t)json_array_size(file->plain_meshes));
    size_t count = json_array_size(json_object_get(skin, "joints"));
    bool added = od_import_count_numbers(file->import,
                                         BONE_NUMBERS * (double)count *
                                             (double)json_array_size(primitives_of(file, node)));
    for (size_t i = 0; added && i < count; i++) {
        json_array_append_new(joints, json_integer(0));
    }
    json_t *binds = json_object_get(skin, "inverseBindMatrices");
    added = added && od_gltf_check_accessor(file->import, file->root, binds);
    if (binds &&
        od_json_number(od_gltf_item(file->root, "accessors", binds), "count", 0) >= (double)count) {
        json_object_set_new(plain, "skin",
                            json_integer((json_int_t)json_array_size(file->plain_skins)));
        json_array_append_new(file->plain_skins,
                              json_pack("{sOsO}", "joints", joints, "inverseBindMatrices", binds));
    }
    json_decref(joints);
    for (size_t i = 0; added && i < json_array_size(primitives_of(file, node)); i++) {
        json_t *copy = od_gltf_prepare_primitive(file->import, file->root,
                                                 json_array_get(primitives_of(file, node), i),
                                                 weights_of(file, node) != NULL);
        file->decoded_meshes += 1 + json_array_size(json_object_get(copy, "targets"));
        added = json_array_append_new(primitives, copy) == 0 &&
                (file->decoded_meshes <= OD_MESH_MAX_OBJECTS ||
                 od_import_fail_past("nodes and meshes", OD_MESH_MAX_OBJECTS));
    }
    json_array_append_new(file->plain_meshes, json_pack("{so}", "primitives", primitives));
    return json_array_append_new(file->plain_nodes, plain) == 0 && added;
}

static bool find_plain_node(gltf *file, const json_t *node, int *index) {
    if (!item_of(file, "meshes", node, "mesh")) {
        return od_import_fail("a node names a mesh that the file lacks");
    }
    int own = 0, *known = &own;
    if (!json_object_get(node, "skin") && !json_object_get(node, "weights")) {
        known = &file->plain_node_of_mesh.items[json_integer_value(json_object_get(node, "mesh"))];
    }
    bool is_new = *known == 0;
    *index = *known = is_new ? (int)json_array_size(file->plain_nodes) : *known;
    return !is_new || add_plain_node(file, node);
}

static od_affine local_transform(const json_t *node) {
    double m[16], offset[] = {0, 0, 0}, turn[] = {0, 0, 0, 1}, scale[] = {1, 1, 1};
    if (od_json_numbers(node, "matrix", m, 16)) {
        return (od_affine){{od_vec3_at(m), od_vec3_at(m + 4), od_vec3_at(m + 8)},
                           od_vec3_at(m + 12)};
    }
    od_json_numbers(node, "translation", offset, 3);
    od_json_numbers(node, "rotation", turn, 4);
    od_json_numbers(node, "scale", scale, 3);
    od_quat rotation =
        od_quat_normalize((od_quat){.x = turn[0], .y = turn[1], .z = turn[2], .w = turn[3]});
    return od_affine_mul((od_affine){od_mat3_from_quat(rotation), od_vec3_at(offset)},
                         od_affine_scaling(od_vec3_at(scale)));
}

static bool visit_nodes(gltf *file, const json_t *references, const od_node_visit *parent,
                        od_affine outer) {
    for (size_t i = 0; i < json_array_size(references); i++) {
        const json_t *reference = json_array_get(references, i);
        const json_t *node = od_gltf_item(file->root, "nodes", reference);
        if (!node) {
            return od_import_fail("the scene names a node that the file lacks");
        }
        od_node_visit visit = {parent, node};
        placement p = {node, od_affine_mul(outer, local_transform(node))};
        file->placement_of_node.items[json_integer_value(reference)] = file->placements.count + 1;
        if (!od_import_enter_node(file->import, &visit) ||
            (json_object_get(node, "mesh") && !find_plain_node(file, node, &p.plain_node)) ||
            !od_array_push(&file->placements, p) ||
            !visit_nodes(file, json_object_get(node, "children"), &visit, p.transform)) {
            return false;
        }
    }
    return true;
}

static bool make_table(const gltf *file, const char *list, od_int_array *table) {
    table->count = (int)json_array_size(json_object_get(file->root, list));
    table->items = calloc((size_t)table->count + 1, sizeof *table->items);
    return table->items || od_out_of_memory() == OD_OK;
}

static bool visit_scene(gltf *file) {
    const json_t *scene = item_of(file, "scenes", file->root, "scene");
    scene = scene ? scene : json_array_get(json_object_get(file->root, "scenes"), 0);
    return make_table(file, "nodes", &file->placement_of_node) &&
           make_table(file, "meshes", &file->plain_node_of_mesh) &&
           visit_nodes(file, json_object_get(scene, "nodes"), NULL, y_up_to_z_up);
}

static bool read_buffer(void *user, const char *name, od_text *contents) {
    gltf *file = user;
    if (strcmp(name, chunk_name) != 0) {
        return od_import_named_file(file->import, name, contents) == OD_OK;
    }
    *contents = file->chunk;
    file->chunk = (od_text){0};
    return true;
}

static const struct aiScene *decode(gltf *file) {
    static const char *const kept[] = {"buffers", "bufferViews", "accessors", "materials",
                                       "images",  "textures",    "samplers"};
    json_t *roots = json_array();
    for (size_t i = 0; i < json_array_size(file->plain_nodes); i++) {
        json_array_append_new(roots, json_integer((json_int_t)i));
    }
    json_t *plain = json_pack("{s{ss}sis[{so}]sOsOsO}", "asset", "version", "2.0", "scene", 0,
                              "scenes", "nodes", roots, "nodes", file->plain_nodes, "meshes",
                              file->plain_meshes, "skins", file->plain_skins);
    for (int i = 0; i < OD_COUNT_OF(kept); i++) {
        json_object_set(plain, kept[i], json_object_get(file->root, kept[i]));
    }
    json_object_set_new(plain, "extensionsUsed", json_pack("[ss]", OD_GLTF_DRACO, OD_GLTF_GLOSSY));
    if (file->chunk.length > 0) {
        json_object_set_new(json_array_get(json_object_get(plain, "buffers"), 0), "uri",
                            json_string(chunk_name));
    }
    od_text text = {json_dumps(plain, JSON_COMPACT)};
    json_decref(plain);
    if (!text.data) {
        od_out_of_memory();
        return NULL;
    }
    text.length = strlen(text.data);
    const struct aiScene *scene = od_run_assimp(
        (od_assimp_input){"mesh.gltf", &text, .read_named = read_buffer, .user = file});
    free(text.data);
    return scene;
}

/* Each is the joint's transform times its inverse bind matrix, in the frame that `mirror` places.
 * That mirrors if the first does, so that outside stays outside. False if one is not in the scene.
 */
static bool find_joints(const gltf *file, const json_t *joints, const struct aiMesh *mesh,
                        od_affine *matrices, od_affine *mirror) {
    for (size_t i = 0; i < json_array_size(joints); i++) {
        const json_t *joint = json_array_get(joints, i);
        int place = od_gltf_item(file->root, "nodes", joint)
                        ? file->placement_of_node.items[json_integer_value(joint)]
                        : 0;
        if (place == 0) {
            return false;
        }
        od_affine m = file->placements.items[place - 1].transform;
        if (i < mesh->mNumBones) {
            m = od_affine_mul(m, od_affine_from_assimp(&mesh->mBones[i]->mOffsetMatrix));
        }
        if (i == 0) {
            *mirror = od_affine_scaling(od_v3(od_affine_mirrors(&m) ? -1 : 1, 1, 1));
        }
        matrices[i] = od_affine_mul(*mirror, m);
    }
    return true;
}

/* Its joints alone place a skinned mesh, whatever its node's transform. */
static bool place_primitive(gltf *file, const placement *p, size_t index,
                            const struct aiMesh *source, const od_file_mesh **mesh) {
    const json_t *joints = json_object_get(item_of(file, "skins", p->node, "skin"), "joints");
    od_gltf_pose pose = {weights_of(file, p->node), .joint_count = json_array_size(joints)};
    od_affine mirror = od_affine_identity(), *matrices = NULL;
    if (pose.joint_count > 0 && source->mColors[2]) {
        matrices = calloc(pose.joint_count, sizeof *matrices);
        if (!matrices) {
            return od_out_of_memory() == OD_OK;
        }
        pose.joints = find_joints(file, joints, source, matrices, &mirror) ? matrices : NULL;
    }
    const json_t *primitive = json_array_get(primitives_of(file, p->node), index);
    *mesh =
        *mesh ? *mesh : od_gltf_copy_primitive(file->import, file->root, primitive, source, pose);
    int material =
        item_of(file, "materials", primitive, "material") ? (int)source->mMaterialIndex : -1;
    bool placed = *mesh && od_import_place(file->import, *mesh, pose.joints ? mirror : p->transform,
                                           material);
    free(matrices);
    return placed;
}

/* glTF's colours are linear, and ours are sRGB. */
static double to_srgb(double value) {
    return value <= 0.0031308 ? 12.92 * value : fmin(1, 1.055 * pow(value, 1 / 2.4) - 0.055);
}

/* An opaque material ignores its texture's alpha. A mask compares it, times the colour's. */
static void finish_material(const struct aiMaterial *source, od_file_material *material) {
    struct aiString mode = {0};
    ai_real cutoff = 0;
    aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &mode);
    if (strcmp(mode.data, "MASK") == 0) {
        aiGetMaterialFloatArray(source, "$mat.gltf.alphaCutoff", 0, 0, &cutoff, NULL);
    }
    od_color c = material->color;
    bool blends = strcmp(mode.data, "BLEND") == 0;
    material->alpha_cutoff = blends       ? OD_ALPHA_AS_STORED
                             : cutoff > 0 ? (int)fmin(ceil(255 * cutoff / fmax(c.alpha, 0)), 256)
                                          : 0;
    material->color = material->tint = (od_color){to_srgb(c.red), to_srgb(c.green), to_srgb(c.blue),
                                                  blends ? od_visible_opacity(c.alpha) : 1};
}

static bool copy_scene(gltf *file, const struct aiScene *scene) {
    od_mesh_file *result = file->import->file;
    const od_file_mesh **meshes =
        od_arena_array(&result->arena, const od_file_mesh *, scene->mNumMeshes + 1);
    bool copied = meshes && od_copy_materials(file->import, scene);
    for (int i = 0; copied && i < result->materials.count; i++) {
        finish_material(scene->mMaterials[i], &result->materials.items[i]);
    }
    for (int i = 0; copied && i < file->placements.count; i++) {
        const placement *p = &file->placements.items[i];
        const struct aiNode *node = scene->mRootNode->mChildren[p->plain_node];
        file->import->in_object = false;
        for (unsigned k = 0; copied && k < node->mNumMeshes; k++) {
            unsigned mesh = node->mMeshes[k];
            copied = place_primitive(file, p, k, scene->mMeshes[mesh], &meshes[mesh]);
        }
    }
    return copied;
}

/* Lights, and the shading of materials beyond their base colour, leave what is read as it is. */
static bool is_known_extension(const char *name) {
    return strcmp(name, OD_GLTF_DRACO) == 0 || strcmp(name, "KHR_texture_transform") == 0 ||
           strcmp(name, "KHR_lights_punctual") == 0 || od_starts_with(name, "KHR_materials_") ||
           od_starts_with(name, "KHR_technique");
}

static bool check_document(const gltf *file) {
    const json_t *asset = json_object_get(file->root, "asset");
    const char *version = json_string_value(json_object_get(asset, "version"));
    if (version ? version[0] != '2' : floor(od_json_number(asset, "version", 0)) != 2) {
        return od_import_fail("this is not glTF 2: asset.version is %.20s",
                              version ? version : "missing");
    }
    const json_t *required = json_object_get(file->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_known_extension(name)) {
            return od_import_fail("the file requires the glTF extension %.100s, which is not "
                                  "supported; export it without",
                                  name);
        }
    }
    const json_t *images = json_object_get(file->root, "images");
    double bytes = 0; /* Assimp copies each image out of its buffer */
    for (size_t i = 0; i < json_array_size(images); i++) {
        const json_t *view = item_of(file, "bufferViews", json_array_get(images, i), "bufferView");
        bytes += fabs(od_json_number(view, "byteLength", 0));
    }
    return bytes <= OD_ASSET_MAX_BYTES ||
           od_import_fail("the file's images pass the limit of %d MB", OD_ASSET_MAX_BYTES >> 20);
}

/* Numbers are parsed as reals, so that none is too large, and Assimp wants whole ones as such. */
static void restore_integers(json_t *json) {
    void *member = json_object_iter(json);
    for (size_t i = 0; member || i < json_array_size(json); i++) {
        json_t *value = member ? json_object_iter_value(member) : json_array_get(json, i);
        double real = json_real_value(value);
        if (!json_is_real(value) || real != floor(real) || fabs(real) > UINT32_MAX) {
            restore_integers(value);
        } else if (member) {
            json_object_iter_set_new(json, member, json_integer((json_int_t)real));
        } else {
            json_array_set_new(json, i, json_integer((json_int_t)real));
        }
        member = json_object_iter_next(json, member);
    }
}

/* False if it is cut short. */
static bool take_chunk(const od_text *glb, size_t *position, od_text *chunk) {
    uint32_t size = 0;
    size_t start = *position + CHUNK_HEADER;
    if (start <= glb->length) {
        memcpy(&size, glb->data + *position, sizeof size);
    }
    if (start + size > glb->length) {
        return false;
    }
    od_text_append_bytes(chunk, glb->data + start, size);
    *position = start + ((size_t)size + 3) / 4 * 4;
    return od_text_status(chunk) == OD_OK;
}

static bool parse(gltf *file, od_text *contents) {
    if (od_starts_with(od_text_string(contents), "glTF")) {
        od_text glb = *contents;
        *contents = (od_text){0};
        size_t position = GLB_HEADER;
        bool is_whole = take_chunk(&glb, &position, contents);
        take_chunk(&glb, &position, &file->chunk);
        od_text_free(&glb);
        if (!is_whole) {
            return od_import_fail("this glTF file is damaged or cut short");
        }
    }
    if (!od_tidy_mesh_text(contents, "its JSON")) {
        return false;
    }
    if (contents->data[strspn(contents->data, " \t\n")] != '{') {
        return od_import_fail("this is not a glTF file");
    }
    json_error_t error;
    file->root = json_loads(
        contents->data, JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    od_text_free(contents);
    file->import->line = file->root ? 0 : error.line;
    restore_integers(file->root);
    return file->root || od_import_fail("this glTF file is damaged or cut short: %s", error.text);
}

bool od_read_gltf(od_import *import, od_text *contents) {
    gltf file = {import, NULL, json_pack("[{}]"), json_array(), json_array()};
    bool read = parse(&file, contents) && check_document(&file) && visit_scene(&file);
    if (read && json_array_size(file.plain_meshes) > 0) {
        const struct aiScene *scene = decode(&file);
        read = scene && copy_scene(&file, scene);
        aiReleaseImport(scene);
    }
    json_decref(file.root);
    json_decref(file.plain_nodes);
    json_decref(file.plain_meshes);
    json_decref(file.plain_skins);
    od_text_free(&file.chunk);
    od_array_free(&file.placements);
    od_array_free(&file.placement_of_node);
    od_array_free(&file.plain_node_of_mesh);
    return read || od_import_blame(import);
}
