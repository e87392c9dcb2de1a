/* Wavefront OBJ: vertices, faces, objects, groups and materials. A name is the rest of its line. */
#include "io/asset/mesh/obj.h"

typedef enum vertex_kind { POSITION, UV, NORMAL, KIND_COUNT } vertex_kind; /* as in "f 1/2/3" */

typedef struct vertex_list {
    OD_ARRAY(double) numbers; /* three for each */
    int passed;               /* how many stand before the statement that is being read */
} vertex_list;

typedef struct obj {
    od_import *import;
    vertex_list lists[KIND_COUNT];
    od_obj_materials materials;
    int material;
    od_text group;
    int malformed_line; /* of the first such vertex, which does no harm until a face uses one */
} obj;

static bool refuse_malformed(const obj *file) {
    file->import->line = file->malformed_line;
    return od_import_fail("a vertex or a normal needs three numbers");
}

static vertex_kind kind_of(const char *statement) {
    return od_is_keyword(statement, "v")    ? POSITION
           : od_is_keyword(statement, "vt") ? UV
           : od_is_keyword(statement, "vn") ? NORMAL
                                            : KIND_COUNT;
}

static bool is_face(const char *statement) {
    return od_is_keyword(statement, "f") || od_is_keyword(statement, "fo");
}

/* After x, y and z comes a weight, which only curves have a use for, or a colour. */
static bool read_vertex(obj *file, const char *statement) {
    vertex_kind kind = kind_of(statement);
    if (kind == KIND_COUNT) {
        return true;
    }
    vertex_list *list = &file->lists[kind];
    int first = list->numbers.count;
    if (kind == POSITION && first == 3 * OD_ASSET_MAX_VERTICES) {
        return od_import_fail_past("vertices", OD_ASSET_MAX_VERTICES);
    }
    double values[3] = {0};
    const char *cursor = od_skip_word(statement);
    if (od_read_numbers(&cursor, values, 3) < 3 && kind != UV) {
        file->malformed_line = file->malformed_line ? file->malformed_line : file->import->line;
        values[0] = NAN;
    }
    values[1] = kind == UV ? 1 - values[1] : values[1];
    if (!od_import_count_numbers(file->import, 3) || !od_array_resize(&list->numbers, first + 3)) {
        return false;
    }
    memcpy(list->numbers.items + first, values, sizeof values);
    return true;
}

/* An index counts from 1, or back from -1. NULL if there is no such vertex. */
static const double *look_up(const vertex_list *list, long index) {
    index = index < 0 ? list->passed + index : index - 1;
    return index >= 0 && index < list->numbers.count / 3 ? list->numbers.items + 3 * index : NULL;
}

/* A corner does without a normal or texture coordinates that the file lacks. */
static bool read_corner(obj *file, const char *word) {
    const double *values[KIND_COUNT] = {0};
    const char *cursor = word;
    for (int kind = 0; kind < KIND_COUNT && od_is_word_byte(*cursor); kind++) {
        char *end = NULL;
        values[kind] = look_up(&file->lists[kind], strtol(cursor, &end, 10));
        cursor = end + (*end == '/');
    }
    if (!values[POSITION]) {
        return od_import_fail("a face names the vertex \"%.*s\", but there are %d, counted from 1",
                              (int)fmin(40, (double)strcspn(word, "/ \t")), word,
                              file->lists[POSITION].numbers.count / 3);
    }
    if (file->malformed_line && isnan(values[POSITION][0])) {
        return refuse_malformed(file);
    }
    static const double none[3] = {0};
    const double *n = values[NORMAL] ? values[NORMAL] : none, *uv = values[UV] ? values[UV] : none;
    od_file_vertex corner = {od_vec3_at(values[POSITION]),
                             {(float)n[0], (float)n[1], (float)n[2]},
                             {(float)uv[0], (float)uv[1]}};
    file->import->builder.has_uvs |= uv != none;
    return od_add_corner(&file->import->builder, corner);
}

static bool read_face(obj *file, char *statement) {
    statement[strcspn(statement, "#")] = '\0';
    for (const char *word = od_next_word(statement); *word; word = od_next_word(word)) {
        if (*word != '/' && !read_corner(file, word)) {
            return false;
        }
    }
    return od_end_polygon(&file->import->builder);
}

static bool start_object(obj *file, const char *group) {
    bool ended = od_import_end_mesh(file->import, file->material);
    file->import->in_object = false;
    od_text_clear(&file->group);
    od_text_append(&file->group, group);
    return ended && od_text_status(&file->group) == OD_OK;
}

static bool use_material(obj *file, const char *name) {
    int earlier = file->material;
    file->material = od_obj_material(file->import, &file->materials, name);
    return file->material >= 0 &&
           (file->material == earlier || od_import_end_mesh(file->import, earlier));
}

static bool read_statement(obj *file, char *statement) {
    const char *rest = od_next_word(statement);
    vertex_kind kind = kind_of(statement);
    if (kind != KIND_COUNT) {
        file->lists[kind].passed++;
    } else if (is_face(statement)) {
        return read_face(file, statement);
    } else if (od_is_keyword(statement, "o")) {
        return start_object(file, "");
    } else if (od_is_keyword(statement, "g") && strcmp(rest, od_text_string(&file->group)) != 0) {
        return start_object(file, rest);
    } else if (od_is_keyword(statement, "usemtl")) {
        return use_material(file, rest);
    } else if (od_is_keyword(statement, "mtllib")) {
        return od_read_mtl_files(file->import, &file->materials, rest);
    }
    return true;
}

/* A backslash carries numbers on to the next line. It does not do so after a name or a comment,
 * where it may end a path, or be half of a character in Shift-JIS. */
static bool take_statement(od_import *import, const char **cursor, od_text *statement) {
    od_text_clear(statement);
    for (size_t start = 0; od_text_reserve(statement, 0); start = statement->length) {
        od_take_line(cursor, statement);
        import->line++;
        char *text = statement->data;
        if (statement->length == start || text[statement->length - 1] != '\\' ||
            strchr(text + start, '#') || !(*text == 'v' || *text == 'f')) {
            break;
        }
        text[statement->length - 1] = ' ';
    }
    return od_text_status(statement) == OD_OK;
}

/* Vertices come first, since a face may name those that follow it. */
static bool read_statements(obj *file, const char *text) {
    od_text statement = {0};
    bool read = true;
    for (int pass = 0; read && pass < 2; pass++) {
        file->import->line = 0;
        for (const char *cursor = text; read && *cursor;) {
            read = take_statement(file->import, &cursor, &statement) &&
                   (pass == 0 ? read_vertex(file, statement.data)
                              : read_statement(file, statement.data));
        }
    }
    od_text_free(&statement);
    if (read && file->malformed_line && file->import->builder.triangle_count == 0) {
        return refuse_malformed(file);
    }
    return read && od_import_end_mesh(file->import, file->material);
}

bool od_read_obj(od_import *import, od_text *contents) {
    obj file = {import, .material = -1};
    bool read = od_tidy_mesh_text(contents, import->path) &&
                (read_statements(&file, contents->data) || od_import_blame(import));
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        od_array_free(&file.lists[kind].numbers);
    }
    od_name_map_free(&file.materials.indices);
    od_arena_free(&file.materials.arena);
    od_text_free(&file.group);
    return read;
}
