/* Tallies a COLLADA file as expat streams through it. */
#include "io/asset/mesh/tally.h"

#include "base/arena.h"
#include "base/name_map.h"
#include "base/number.h"
#include "io/xml_text.h"

#include <math.h>

enum { MAX_ELEMENTS = 5 * 1000 * 1000, MAX_NESTING = 2 * OD_MESH_MAX_DEPTH };

typedef enum target_kind { NODE, GEOMETRY, CONTROLLER, KIND_COUNT } target_kind;

typedef struct reference {
    int from;
    target_kind kind;
    const char *name;
} reference;

/* How the corners in one <p> make triangles or lines. */
typedef struct primitive_kind {
    const char *name;
    int corners_each, corners_spare;
    bool is_polygon;
} primitive_kind;

static const primitive_kind primitive_kinds[] = {
    {"triangles", 3, 0, false},  {"polylist", 1, 0, false},  {"polygons", 1, 2, true},
    {"trifans", 1, 2, true},     {"tristrips", 1, 2, false}, {"lines", 2, 0, false},
    {"linestrips", 1, 1, false},
};

typedef struct primitive {
    const primitive_kind *kind; /* NULL outside one */
    double declared, triangles, corners;
    double polygons; /* in its <vcount> */
    double stride, inputs;
} primitive;

/* The numbers in the innermost element's text. */
typedef struct number_list {
    double declared, count;
    double latest, sum, largest; /* read as whole numbers */
    bool in_word;
} number_list;

typedef struct collada {
    XML_Parser parser;
    char *text;
    od_tally *tally;
    od_status status;
    double elements, used_numbers, vertex_inputs;
    int depth;
    int owners[MAX_NESTING + 1]; /* the graph's entry at each depth, or -1 */
    bool ended;
    int animation_depth; /* of the library that is being passed over, or 0 */
    size_t animation_start;
    primitive primitive;
    number_list list;

    od_node_graph graph;
    od_arena arena;
    od_name_map ids[KIND_COUNT], node_names; /* to the index of an entry */
    OD_ARRAY(reference) references;
} collada;

static bool is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

static const char *attribute(const char **attributes, const char *name) {
    while (*attributes && !is(*attributes, name)) {
        attributes += 2;
    }
    return *attributes ? attributes[1] : NULL;
}

static double number_attribute(const char **attributes, const char *name) {
    const char *text = attribute(attributes, name);
    double value = 0;
    return text && od_parse_number(text, &value) ? fabs(value) : 0;
}

static bool name_entry(collada *file, od_name_map *map, const char *name, int index) {
    if (!name || od_name_map_get(map, name)) {
        return true;
    }
    const char *key = od_arena_copy(&file->arena, name);
    int *value = od_arena_array(&file->arena, int, 1);
    if (value) {
        *value = index;
    }
    return key && value && od_name_map_put(map, key, value);
}

static od_status open_entry(collada *file, target_kind kind, const char **attributes) {
    int parent = file->owners[file->depth], index = file->graph.entries.count;
    if (od_graph_add(&file->graph, (od_mesh_size){.objects = kind == NODE}) != OD_OK ||
        (parent >= 0 && od_graph_place(&file->graph, parent, index) != OD_OK)) {
        return od_last_status();
    }
    file->owners[file->depth] = index;
    const char *name = kind == NODE ? attribute(attributes, "name") : NULL;
    return name_entry(file, &file->ids[kind], attribute(attributes, "id"), index) &&
                   name_entry(file, &file->node_names, name, index)
               ? OD_OK
               : OD_NO_MEMORY;
}

/* What it names may come later in the file. */
static od_status refer(collada *file, target_kind kind, const char *url) {
    if (!url || file->owners[file->depth] < 0) {
        return OD_OK;
    }
    reference made = {file->owners[file->depth], kind,
                      od_arena_copy(&file->arena, url + (*url == '#'))};
    return made.name && od_array_push(&file->references, made) ? OD_OK : OD_NO_MEMORY;
}

static void open_data(collada *file, const char *name, const char **attributes) {
    primitive *open = &file->primitive;
    if (is(name, "input") && open->kind) {
        open->stride = fmax(open->stride, number_attribute(attributes, "offset") + 1);
        open->inputs++;
    } else if (is(name, "input")) {
        file->vertex_inputs++;
    } else if (is(name, "vertices")) {
        file->vertex_inputs = -1; /* a primitive has an input of its own for the positions */
    } else if (is(name, "material")) {
        file->tally->materials++;
    } else if (is(name, "vertex_weights") || strstr(name, "_array")) {
        file->tally->numbers +=
            is(name, "vertex_weights") ? number_attribute(attributes, "count") : 0;
        file->list.declared = number_attribute(attributes, "count");
    }
    for (int i = 0; i < OD_COUNT_OF(primitive_kinds); i++) {
        if (is(name, primitive_kinds[i].name)) {
            *open = (primitive){&primitive_kinds[i], number_attribute(attributes, "count"),
                                .stride = 1, .inputs = fmax(file->vertex_inputs, 0)};
        }
    }
}

static od_status open_element(collada *file, const char *name, const char **attributes) {
    if (is(name, "node") || is(name, "visual_scene")) {
        return open_entry(file, NODE, attributes);
    }
    if (is(name, "geometry") || is(name, "controller")) {
        return open_entry(file, is(name, "geometry") ? GEOMETRY : CONTROLLER, attributes);
    }
    if (is(name, "instance_node")) {
        return refer(file, NODE, attribute(attributes, "url"));
    }
    if (is(name, "instance_geometry")) {
        return refer(file, GEOMETRY, attribute(attributes, "url"));
    }
    if (is(name, "instance_controller")) {
        return refer(file, CONTROLLER, attribute(attributes, "url"));
    }
    if (is(name, "skin") || is(name, "morph")) {
        return refer(file, GEOMETRY, attribute(attributes, "source"));
    }
    open_data(file, name, attributes);
    return OD_OK;
}

static void start_element(void *user, const char *name, const char **attributes) {
    collada *file = user;
    file->elements += 1 + XML_GetSpecifiedAttributeCount(file->parser) / 2.0;
    file->list = (number_list){0};
    if (file->depth == MAX_NESTING) {
        file->status =
            od_fail(OD_INVALID, "elements nest deeper than the limit of %d", MAX_NESTING);
    } else if (file->elements > MAX_ELEMENTS) {
        file->status =
            od_fail(OD_INVALID, "there are more elements and attributes than the limit of %d",
                    MAX_ELEMENTS);
    } else if (file->depth == 0 && !is(name, "COLLADA")) {
        file->status = od_fail(OD_INVALID, "this is not COLLADA: it holds <%.100s>", name);
    } else {
        file->depth++;
        file->owners[file->depth] = file->owners[file->depth - 1];
        if (file->depth == 2 &&
            (is(name, "library_animations") || is(name, "library_animation_clips"))) {
            file->animation_depth = file->depth;
            file->animation_start = (size_t)XML_GetCurrentByteIndex64(file->parser);
        }
        file->status = file->animation_depth ? OD_OK : open_element(file, name, attributes);
    }
    if (file->status != OD_OK) {
        XML_StopParser(file->parser, XML_FALSE);
    }
}

static void read_text(void *user, const char *text, int length) {
    number_list *list = &((collada *)user)->list;
    for (int i = 0; i < length; i++) {
        bool in_word = (unsigned char)text[i] > ' ';
        list->count += in_word && !list->in_word;
        list->in_word = in_word;
        double digit = text[i] >= '0' && text[i] <= '9' ? text[i] - '0' : 0;
        double grown = in_word ? 10 * list->latest + digit : 0;
        list->sum += in_word ? grown - list->latest : 0;
        list->largest = grown > list->largest ? grown : list->largest;
        list->latest = grown;
    }
}

static void close_primitive(collada *file) {
    const primitive *closed = &file->primitive;
    int owner = file->owners[file->depth];
    if (owner >= 0) {
        od_mesh_size *size = &file->graph.entries.items[owner].size;
        size->triangles += fmax(closed->declared, closed->triangles - 2 * closed->polygons);
        size->objects++;
    }
    file->used_numbers += 3 * closed->corners * closed->inputs;
    file->primitive = (primitive){0};
}

static void close_element(collada *file, const char *name) {
    primitive *open = &file->primitive;
    const number_list *list = &file->list;
    od_tally *tally = file->tally;
    if (open->kind && is(name, open->kind->name)) {
        close_primitive(file);
    } else if (open->kind && is(name, "p")) {
        double corners = floor(list->count / open->stride);
        open->corners += corners;
        open->triangles +=
            fmax(floor((corners - open->kind->corners_spare) / open->kind->corners_each), 1);
        tally->corners = fmax(tally->corners, open->kind->is_polygon ? corners : 0);
    } else if (open->kind && is(name, "vcount")) {
        open->polygons += list->count;
        open->declared = fmax(open->declared, list->sum - 2 * list->count);
        tally->corners = fmax(tally->corners, list->largest);
    } else if (is(name, "vcount")) {
        tally->numbers += 4 * list->sum; /* of a skin: each weight is two wide indices */
    } else if (is(name, "Name_array") || is(name, "IDREF_array")) {
        tally->numbers += 8 * fmax(list->declared, list->count);
    } else if (strstr(name, "_array")) {
        tally->numbers += fmax(list->declared, list->count);
    }
}

static void end_element(void *user, const char *name) {
    collada *file = user;
    if (file->status != OD_OK) {
        return;
    }
    if (!file->animation_depth) {
        close_element(file, name);
    } else if (file->depth == file->animation_depth) {
        size_t end = (size_t)XML_GetCurrentByteIndex64(file->parser) +
                     (size_t)XML_GetCurrentByteCount64(file->parser);
        memset(file->text + file->animation_start, ' ', end - file->animation_start);
        file->animation_depth = 0;
    }
    file->list = (number_list){0};
    file->ended = --file->depth == 0;
}

typedef struct markup {
    bool in_tag;
    char quote; /* that opened an attribute's value, or 0 */
} markup;

/* Assimp takes a bare & or control character, and a < in quotes, where expat does not. Without &
 * there are no entities to expand, either. */
static char soften(char byte, markup *state) {
    if (byte == '&' || (byte == '<' && state->quote)) {
        return '_';
    }
    if (state->quote) {
        state->quote = byte == state->quote ? '\0' : state->quote;
    } else if (byte == '<' || byte == '>' || byte == '[') { /* the last opens CDATA */
        state->in_tag = byte == '<';
    } else if (state->in_tag && (byte == '"' || byte == '\'')) {
        state->quote = byte;
    }
    return (unsigned char)byte < ' ' && byte != '\n' ? ' ' : byte;
}

static od_status parse(collada *file, size_t length) {
    enum { BLOCK = 1 << 20 };
    markup state = {0};
    bool sound = true;
    for (size_t done = 0; sound && !file->ended && done < length; done += BLOCK) {
        int size = length - done < BLOCK ? (int)(length - done) : BLOCK;
        char *block = XML_GetBuffer(file->parser, size);
        if (!block) {
            return od_out_of_memory();
        }
        for (int i = 0; i < size; i++) {
            block[i] = soften(file->text[done + (size_t)i], &state);
        }
        sound = XML_ParseBuffer(file->parser, size, done + BLOCK >= length) == XML_STATUS_OK;
    }
    if (file->ended && file->status == OD_OK) {
        return OD_OK;
    }
    if (file->status == OD_OK) {
        od_fail(OD_INVALID, "this COLLADA file is damaged or cut short: %s",
                XML_ErrorString(XML_GetErrorCode(file->parser)));
    }
    return od_fail_within("line %d", (int)XML_GetCurrentLineNumber64(file->parser));
}

static od_status resolve_references(collada *file) {
    od_status status = OD_OK;
    for (int i = 0; i < file->references.count && status == OD_OK; i++) {
        const reference *r = &file->references.items[i];
        const int *target = od_name_map_get(&file->ids[r->kind], r->name);
        if (!target) { /* Assimp takes a node by name, and a mesh or a controller for the other */
            target = od_name_map_get(r->kind == NODE       ? &file->node_names
                                     : r->kind == GEOMETRY ? &file->ids[CONTROLLER]
                                                           : &file->ids[GEOMETRY],
                                     r->name);
        }
        status = target ? od_graph_place(&file->graph, r->from, *target) : OD_OK;
    }
    return status;
}

od_status od_tally_collada(od_text *contents, od_tally *tally) {
    /* In this encoding no byte is an error. */
    collada file = {XML_ParserCreate("ISO-8859-1"), contents->data, tally, .owners = {-1}};
    if (!file.parser) {
        return od_out_of_memory();
    }
    od_xml_blank_asides(contents->data);
    XML_SetUserData(file.parser, &file);
    XML_SetElementHandler(file.parser, start_element, end_element);
    XML_SetCharacterDataHandler(file.parser, read_text);
    od_status status = parse(&file, contents->length);
    status = status == OD_OK ? resolve_references(&file) : status;
    status = status == OD_OK ? od_graph_tally(&file.graph, tally) : status;
    tally->numbers = fmax(tally->numbers, file.used_numbers);

    XML_ParserFree(file.parser);
    od_graph_free(&file.graph);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        od_name_map_free(&file.ids[kind]);
    }
    od_name_map_free(&file.node_names);
    od_array_free(&file.references);
    od_arena_free(&file.arena);
    return status;
}
