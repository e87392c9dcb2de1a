/* Tallies a glTF file from its JSON, which the YAML reader takes as it is. What is malformed counts
 * as nothing, and is left for Assimp to refuse. */
#include "io/asset/mesh/tally.h"

#include "base/number.h"
#include "io/asset/limits.h"
#include "io/yaml/tree.h"

#include <math.h>

/* A binary file starts with its magic word, version and size, then the JSON's size and type. */
enum { GLB_JSON_SIZE_AT = 12, GLB_JSON_AT = 20 };
enum { LONGEST_KEPT_STRING = 200 };
enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES }; /* modes; strips and fans follow */

typedef struct gltf {
    const od_yaml *root, *accessors;
    od_node_graph graph; /* meshes, then nodes, then scenes */
    double used_numbers; /* an accessor's are copied for each use */
} gltf;

static od_status find_json(od_text *contents, char **start, char **end) {
    *start = contents->data;
    size_t size = contents->length;
    if (size >= GLB_JSON_AT && memcmp(*start, "glTF", 4) == 0) {
        const uint8_t *b = (const uint8_t *)*start + GLB_JSON_SIZE_AT;
        size = b[0] | b[1] << 8 | b[2] << 16 | (size_t)b[3] << 24;
        if (size > contents->length - GLB_JSON_AT) {
            return od_fail(OD_INVALID, "this glTF file is damaged or cut short");
        }
        *start += GLB_JSON_AT;
    }
    *end = *start + strnlen(*start, size);
    return (*start)[strspn(*start, " \t\r\n")] == '{'
               ? OD_OK
               : od_fail(OD_INVALID, "this is not a glTF file");
}

/* Returns what follows the string. One that is long, such as embedded data, is left empty. YAML
 * takes fewer characters than JSON does, and the names that matter here are plain. */
static char *copy_string(od_text *outline, char *start, char *end) {
    char *close = start + 1;
    while (close < end && *close != '"') {
        close += *close == '\\' && close + 1 < end ? 2 : 1;
    }
    od_text_append_char(outline, '"');
    for (const char *c = start + 1; c < close && close - start <= LONGEST_KEPT_STRING; c++) {
        bool plain = *c >= ' ' && *c <= '~' && *c != '"' && *c != '\\';
        od_text_printf(outline, plain ? "%c" : "%%%02X", (unsigned char)*c);
    }
    od_text_append_bytes(outline, "\"", close < end);
    return close < end ? close + 1 : end;
}

/* Assimp takes time and memory without bound over animations and over the metadata of nodes, which
 * we have no use for. It passes over a key that it does not know. */
static void hide_if_unused(char *key, int depth, const char *section) {
    bool in_node = depth == 3 &&
                   (od_starts_with(section, "\"nodes\"") || od_starts_with(section, "\"scenes\""));
    if ((depth == 1 && od_starts_with(key, "\"animations\"")) ||
        (in_node && (od_starts_with(key, "\"extensions\"") || od_starts_with(key, "\"extras\"")))) {
        key[1] = '_';
    }
}

static od_status write_outline(od_text *contents, od_text *outline) {
    char *cursor = NULL, *end = NULL;
    if (find_json(contents, &cursor, &end) != OD_OK) {
        return OD_INVALID;
    }
    const char *section = "";
    for (int depth = 0; cursor < end && outline->length <= OD_YAML_MAX_BYTES;) {
        if (*cursor == '"') {
            section = depth == 1 ? cursor : section;
            hide_if_unused(cursor, depth, section);
            cursor = copy_string(outline, cursor, end);
        } else {
            depth += (*cursor == '{' || *cursor == '[') - (*cursor == '}' || *cursor == ']');
            od_text_append_char(outline, *cursor == '\t' ? ' ' : *cursor);
            cursor++;
        }
    }
    return cursor == end ? od_text_status(outline)
                         : od_fail(OD_INVALID, "the JSON, less its data, passes the limit of %d MB",
                                   OD_YAML_MAX_BYTES >> 20);
}

static double number_of(const od_yaml *node, double otherwise) {
    double value = 0;
    return od_yaml_scalar(node) && od_parse_number(node->text, &value) && value >= 0 ? value
                                                                                     : otherwise;
}

/* Where a reference points in a list of `count`, or -1. */
static int index_of(const od_yaml *reference, int count) {
    double index = number_of(reference, count);
    return index < count ? (int)index : -1;
}

static const od_yaml *follow(const od_yaml *list, const od_yaml *reference) {
    int index = index_of(reference, od_yaml_count(list));
    return index >= 0 ? od_yaml_at(list, index) : NULL;
}

static double elements_in(const od_yaml *accessor) {
    return fmax(number_of(od_yaml_get(accessor, "count"), 0),
                number_of(od_yaml_get(od_yaml_get(accessor, "sparse"), "count"), 0));
}

/* The types are SCALAR, VEC2 to VEC4, and MAT2 to MAT4. */
static double numbers_in(const od_yaml *accessor) {
    const char *type = od_yaml_scalar(od_yaml_get(accessor, "type"));
    int side = type && strlen(type) == 4 && strchr("234", type[3]) ? type[3] - '0' : 1;
    return elements_in(accessor) * side * (side > 1 && type[0] == 'M' ? side : 1);
}

static const od_yaml *use_accessor(gltf *file, const od_yaml *reference) {
    const od_yaml *accessor = follow(file->accessors, reference);
    file->used_numbers += numbers_in(accessor);
    return accessor;
}

/* Returns how many vertices they make. */
static double use_attributes(gltf *file, const od_yaml *attributes) {
    double vertices = 0;
    for (int i = 0; i < od_yaml_count(attributes); i++) {
        vertices = fmax(vertices, elements_in(use_accessor(file, od_yaml_at(attributes, i))));
    }
    return vertices;
}

static void add_primitive(gltf *file, const od_yaml *primitive, od_mesh_size *size) {
    double before = file->used_numbers;
    double vertices = use_attributes(file, od_yaml_get(primitive, "attributes"));
    /* Each morph target starts as a copy of the whole mesh. */
    int targets = od_yaml_count(od_yaml_get(primitive, "targets"));
    file->used_numbers += targets * (file->used_numbers - before);

    const od_yaml *indices = use_accessor(file, od_yaml_get(primitive, "indices"));
    double corners = indices ? elements_in(indices) : vertices;
    double mode = number_of(od_yaml_get(primitive, "mode"), TRIANGLES);
    size->triangles += floor(corners / (mode == TRIANGLES ? 3 : mode == LINES ? 2 : 1));
    size->vertices += vertices;
    size->objects += 1 + targets;
}

static od_status add_meshes(gltf *file, const od_yaml *meshes) {
    od_status status = OD_OK;
    for (int i = 0; i < od_yaml_count(meshes) && status == OD_OK; i++) {
        const od_yaml *primitives = od_yaml_get(od_yaml_at(meshes, i), "primitives");
        od_mesh_size size = {0};
        for (int j = 0; j < od_yaml_count(primitives); j++) {
            add_primitive(file, od_yaml_at(primitives, j), &size);
        }
        status = od_graph_add(&file->graph, size);
    }
    return status;
}

static od_status fill_graph(gltf *file) {
    const od_yaml *meshes = od_yaml_get(file->root, "meshes");
    const od_yaml *nodes = od_yaml_get(file->root, "nodes");
    const od_yaml *scenes = od_yaml_get(file->root, "scenes");
    int first_node = od_yaml_count(meshes), node_count = od_yaml_count(nodes);
    od_status status = add_meshes(file, meshes);
    for (int i = 0; i < node_count + od_yaml_count(scenes) && status == OD_OK; i++) {
        bool is_node = i < node_count;
        const od_yaml *parent = is_node ? od_yaml_at(nodes, i) : od_yaml_at(scenes, i - node_count);
        const od_yaml *children = od_yaml_get(parent, is_node ? "children" : "nodes");
        int mesh = index_of(od_yaml_get(parent, "mesh"), first_node);
        status = od_graph_add(&file->graph, (od_mesh_size){.objects = 1});
        if (mesh >= 0 && status == OD_OK) {
            status = od_graph_place(&file->graph, first_node + i, mesh);
        }
        for (int j = 0; j < od_yaml_count(children) && status == OD_OK; j++) {
            int child = index_of(od_yaml_at(children, j), node_count);
            status = child < 0 ? OD_OK
                               : od_graph_place(&file->graph, first_node + i, first_node + child);
        }
    }
    return status;
}

/* Assimp makes room for each buffer, and copies each image out of its buffer. */
static od_status check_bytes(const gltf *file) {
    const od_yaml *buffers = od_yaml_get(file->root, "buffers");
    const od_yaml *views = od_yaml_get(file->root, "bufferViews");
    const od_yaml *images = od_yaml_get(file->root, "images");
    double buffer_bytes = 0, image_bytes = 0;
    for (int i = 0; i < od_yaml_count(buffers); i++) {
        buffer_bytes += number_of(od_yaml_get(od_yaml_at(buffers, i), "byteLength"), 0);
    }
    for (int i = 0; i < od_yaml_count(images); i++) {
        const od_yaml *view = follow(views, od_yaml_get(od_yaml_at(images, i), "bufferView"));
        image_bytes += number_of(od_yaml_get(view, "byteLength"), 0);
    }
    return fmax(buffer_bytes, image_bytes) <= OD_ASSET_MAX_BYTES
               ? OD_OK
               : od_fail(OD_INVALID, "the file's %s pass the limit of %d MB",
                         buffer_bytes > OD_ASSET_MAX_BYTES ? "buffers" : "images",
                         OD_ASSET_MAX_BYTES >> 20);
}

static od_status tally_tree(gltf *file, od_tally *tally) {
    const char *version = od_yaml_scalar(od_yaml_get(od_yaml_get(file->root, "asset"), "version"));
    if (!version || version[0] != '2') {
        return od_fail(OD_INVALID, "this is not glTF 2: asset.version is %s",
                       version ? version : "missing");
    }
    file->accessors = od_yaml_get(file->root, "accessors");
    if (fill_graph(file) != OD_OK || od_graph_tally(&file->graph, tally) != OD_OK) {
        return od_last_status();
    }
    for (int i = 0; i < od_yaml_count(file->accessors); i++) {
        tally->numbers += numbers_in(od_yaml_at(file->accessors, i));
    }
    tally->numbers = fmax(tally->numbers, file->used_numbers);
    tally->materials = od_yaml_count(od_yaml_get(file->root, "materials"));
    return check_bytes(file);
}

od_status od_tally_gltf(od_text *contents, od_tally *tally) {
    od_text outline = {0};
    od_arena arena = {0};
    gltf file = {0};
    if (write_outline(contents, &outline) == OD_OK) {
        file.root = od_yaml_parse(&arena, outline.data, (od_yaml_source){"JSON", "", false});
    }
    od_status status = file.root ? tally_tree(&file, tally) : od_last_status();
    od_graph_free(&file.graph);
    od_arena_free(&arena);
    od_text_free(&outline);
    return status;
}
