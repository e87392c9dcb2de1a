/* A COLLADA <mesh>: its sources of numbers, and the primitives that index them. */
#include "io/asset/mesh/collada.h"

#include "io/asset/mesh/words.h"

typedef enum semantic { POSITION, NORMAL, TEXCOORD, SEMANTIC_COUNT } semantic;

/* An array as its <accessor> lays it out. */
typedef struct source {
    const double *numbers;
    double count, stride; /* of vectors; of numbers from one to the next */
    int places[3];        /* of a vector's components in the stride */
} source;

typedef struct input {
    const source *source; /* or NULL */
    double offset;        /* of its index among a corner's */
} input;

typedef struct primitive {
    od_mesh_builder *builder;
    input inputs[SEMANTIC_COUNT];
    double indices_per_corner;
} primitive;

typedef struct corner {
    double values[SEMANTIC_COUNT][3];
    bool has[SEMANTIC_COUNT];
} corner;

/* A geometry, once it has been read. */
typedef struct part {
    const od_xml *primitive;
    const od_file_mesh *mesh;
    struct part *next;
} part;

static double whole_attribute(const od_xml *element, const char *name, double otherwise) {
    const char *cursor = od_xml_attribute(element, name);
    double value = 0;
    return cursor && od_read_numbers(&cursor, &value, 1) && value >= 0 ? floor(value) : otherwise;
}

static bool fail_at_word(const char *word) {
    return od_import_fail("\"%.*s\" is not a number",
                          (int)fmin(40, (double)(od_skip_word(word) - word)), word);
}

static bool fail_short(const od_xml *element) {
    return od_import_fail("<%s> holds less than its counts say", element->name);
}

/* Its `count` may be absent or too low. What follows so many numbers does no harm. */
static bool read_array(od_collada *file, const od_xml *array, source *made) {
    int words = 0;
    for (const char *word = array->text; *word; word = od_next_word(word)) {
        words++;
    }
    double declared = whole_attribute(array, "count", 0);
    int room = (int)fmax(words, fmin(declared, (double)strlen(array->text)));
    file->import->line = array->line;
    double *numbers = od_import_count_numbers(file->import, room)
                          ? od_arena_array(&file->arena, double, room + 1)
                          : NULL;
    if (!numbers) {
        return false;
    }
    const char *cursor = array->text;
    *made = (source){numbers, od_read_numbers(&cursor, numbers, room)};
    if (*cursor && (declared == 0 || made->count < declared)) {
        return fail_at_word(cursor);
    }
    return made->count >= declared || fail_short(array);
}

/* A parameter's name says which component it is. Without such names, their order does. */
static void read_layout(const od_xml *accessor, int width, source *made) {
    static const char *const names[] = {"XSU", "YTV", "Z"};
    int place = 0, last = 0;
    memcpy(made->places, (int[]){0, 1, 2}, sizeof made->places);
    for (const od_xml *param = od_xml_child(accessor, "param"); param; param = od_xml_next(param)) {
        const char *name = od_xml_attribute(param, "name");
        for (int i = 0; name && strlen(name) == 1 && i < 3; i++) {
            made->places[i] = strchr(names[i], *name) ? place : made->places[i];
        }
        place++;
    }
    made->stride = fmax(whole_attribute(accessor, "stride", place > 0 ? place : width), 1);
    for (int i = 0; i < 3; i++) {
        made->places[i] = made->places[i] < made->stride ? made->places[i] : -1;
        last = made->places[i] > last ? made->places[i] : last;
    }
    double offset = fmin(whole_attribute(accessor, "offset", 0), made->count);
    made->numbers += (size_t)offset;
    made->count = ceil((made->count - offset - last) / made->stride);
}

/* An accessor may read the array of another <source>. */
static const od_xml *find_array(od_collada *file, const od_xml *holder, const od_xml *accessor) {
    const od_xml *own = od_xml_child(holder, "float_array");
    own = own ? own : od_xml_child(holder, "int_array");
    const od_collada_entry *other =
        own ? NULL : od_collada_find(file, OD_COLLADA_ARRAY, od_xml_attribute(accessor, "source"));
    return other ? other->element : own;
}

static bool read_source(od_collada *file, const od_xml *element, semantic meaning, input *result) {
    const char *url = od_xml_attribute(element, "source");
    od_collada_entry *entry = od_collada_find(file, OD_COLLADA_SOURCE, url);
    if (!entry || !entry->made) {
        const od_xml *holder = entry ? entry->element : NULL;
        const od_xml *accessor = od_xml_child(od_xml_child(holder, "technique_common"), "accessor");
        const od_xml *array = find_array(file, holder, accessor);
        if (!entry || !array) {
            return meaning != POSITION ||
                   od_import_fail("there is no source of numbers \"%.200s\"", url ? url : "");
        }
        entry->made = od_arena_array(&file->arena, source, 1);
        if (!entry->made || !read_array(file, array, entry->made)) {
            return false;
        }
        read_layout(accessor, meaning == TEXCOORD ? 2 : 3, entry->made);
    }
    result->source = entry->made;
    return true;
}

/* Those of a primitive, or of <vertices>, which all have the offset of the primitive's VERTEX. */
static bool read_inputs(od_collada *file, const od_xml *holder, const od_xml *vertices,
                        double shared_offset, const char *uv_set, primitive *p) {
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD"};
    bool read = true;
    for (const od_xml *in = od_xml_child(holder, "input"); read && in; in = od_xml_next(in)) {
        double offset = vertices ? whole_attribute(in, "offset", 0) : shared_offset;
        p->indices_per_corner = fmax(p->indices_per_corner, offset + 1);
        read = od_import_count_numbers(file->import, 1);
        if (read && vertices && od_xml_says(in, "semantic", "VERTEX")) {
            read = read_inputs(file, vertices, NULL, offset, uv_set, p);
        }
        for (semantic i = 0; read && i < SEMANTIC_COUNT; i++) {
            bool is_chosen =
                !p->inputs[i].source || (i == TEXCOORD && od_xml_says(in, "set", uv_set));
            if (is_chosen && od_xml_says(in, "semantic", names[i])) {
                p->inputs[i].offset = offset;
                read = read_source(file, in, i, &p->inputs[i]);
            }
        }
    }
    return read;
}

/* SketchUp writes -1 where a corner has no texture coordinates. */
static bool look_up(const source *from, double index, double vector[3]) {
    index = fmax(floor(index), 0);
    if (index >= from->count) {
        return false;
    }
    const double *numbers = from->numbers + (size_t)(index * from->stride);
    for (int i = 0; i < 3; i++) {
        vector[i] = from->places[i] >= 0 ? numbers[from->places[i]] : 0;
    }
    return true;
}

static bool read_corner(const primitive *p, const char **cursor, corner *c) {
    *c = (corner){0};
    for (int offset = 0; offset < p->indices_per_corner; offset++) {
        double index = 0;
        if (!od_read_numbers(cursor, &index, 1)) {
            return **cursor ? fail_at_word(*cursor)
                            : od_import_fail("<p> has too few indices for its polygons");
        }
        for (int i = 0; i < SEMANTIC_COUNT; i++) {
            if (p->inputs[i].source && p->inputs[i].offset == offset) {
                c->has[i] = look_up(p->inputs[i].source, index, c->values[i]);
            }
        }
    }
    c->values[TEXCOORD][1] = 1 - c->values[TEXCOORD][1];
    return c->has[POSITION] || od_import_fail("<p> names a vertex that the mesh lacks");
}

static bool add_corner(const primitive *p, const corner *c) {
    return od_add_corner(p->builder, c->values[POSITION], c->has[NORMAL] ? c->values[NORMAL] : NULL,
                         c->has[TEXCOORD] ? c->values[TEXCOORD] : NULL);
}

/* An infinite count takes all that are left. */
static bool add_corners(const primitive *p, const char **cursor, double count) {
    bool added = true;
    for (int i = 0; added && i < count && (**cursor || isfinite(count)); i++) {
        corner c;
        added = read_corner(p, cursor, &c) && add_corner(p, &c);
    }
    return added;
}

static bool read_triangles(const primitive *p, const od_xml *element) {
    bool read = true;
    int count = 0;
    for (const od_xml *list = od_xml_child(element, "p"); read && list; list = od_xml_next(list)) {
        for (const char *cursor = list->text; read && *cursor; count++) {
            read = add_corners(p, &cursor, 3) && od_end_polygon(p->builder);
        }
    }
    return read &&
           (count == 0 || count >= whole_attribute(element, "count", 0) || fail_short(element));
}

static bool read_polylist(const primitive *p, const od_xml *element) {
    const char *sizes = od_xml_text(od_xml_child(element, "vcount"));
    const char *cursor = od_xml_text(od_xml_child(element, "p"));
    bool read = true;
    while (read && sizes && cursor && *sizes) {
        double corners = 0;
        read = (od_read_numbers(&sizes, &corners, 1) || fail_at_word(sizes)) &&
               add_corners(p, &cursor, corners) && od_end_polygon(p->builder);
    }
    return read;
}

static bool add_ring(const primitive *p, const od_xml *list) {
    const char *cursor = list ? list->text : "";
    return add_corners(p, &cursor, INFINITY);
}

static bool read_polygons(const primitive *p, const od_xml *element) {
    bool read = true;
    for (const od_xml *child = element->first_child; read && child; child = child->next) {
        read = add_ring(p, od_xml_is(child, "p") ? child : od_xml_child(child, "p"));
        for (const od_xml *hole = od_xml_child(child, "h"); read && hole;
             hole = od_xml_next(hole)) {
            read = od_start_hole(p->builder) && add_ring(p, hole);
        }
        read = read && od_end_polygon(p->builder);
    }
    return read;
}

/* Each new corner makes a triangle with two earlier ones, and then replaces one of them: in a fan
 * always the second, and in a strip each by turns, which keeps the winding. */
static bool read_strips_or_fans(const primitive *p, const od_xml *element) {
    bool read = true, is_fan = od_xml_is(element, "trifans");
    for (const od_xml *list = od_xml_child(element, "p"); read && list; list = od_xml_next(list)) {
        corner earlier[2], latest;
        const char *cursor = list->text;
        for (int i = 0; read && *cursor; i++) {
            read = read_corner(p, &cursor, &latest) &&
                   (i < 2 || (add_corner(p, &earlier[0]) && add_corner(p, &earlier[1]) &&
                              add_corner(p, &latest) && od_end_polygon(p->builder)));
            earlier[is_fan ? i > 0 : i % 2] = latest;
        }
    }
    return read;
}

typedef bool primitive_reader(const primitive *p, const od_xml *element);

/* NULL for lines, and for what is no primitive. */
static primitive_reader *find_reader(const od_xml *element) {
    bool is_chain = od_xml_is(element, "tristrips") || od_xml_is(element, "trifans");
    return od_xml_is(element, "triangles")  ? read_triangles
           : od_xml_is(element, "polylist") ? read_polylist
           : od_xml_is(element, "polygons") ? read_polygons
           : is_chain                       ? read_strips_or_fans
                                            : NULL;
}

static bool read_primitive(od_collada *file, const od_xml *element, const od_xml *vertices,
                           part *made) {
    od_import *import = file->import;
    primitive p = {&import->builder, .indices_per_corner = 1};
    od_collada_look look;
    import->line = element->line;
    if (!od_collada_read_look(file, element, &look) ||
        !read_inputs(file, element, vertices, 0, look.uv_set, &p)) {
        return false;
    }
    import->line = element->line;
    made->primitive = element;
    made->mesh = find_reader(element)(&p, element)
                     ? od_end_mesh(&import->builder, &import->file->arena)
                     : NULL;
    return made->mesh != NULL;
}

/* Some exporters give the sources of every mesh the same ids, so a mesh's own come first. */
static bool read_geometry(od_collada *file, const od_xml *geometry, part *head) {
    const od_xml *mesh = od_xml_child(geometry, "mesh"), *vertices = od_xml_child(mesh, "vertices");
    bool read = true;
    for (const od_xml *own = od_xml_child(mesh, "source"); read && own; own = od_xml_next(own)) {
        read = od_collada_name(file, OD_COLLADA_SOURCE, od_xml_attribute(own, "id"), own);
    }
    for (const od_xml *child = vertices ? mesh->first_child : NULL; read && child;
         child = child->next) {
        if (find_reader(child)) {
            head->next = od_arena_array(&file->arena, part, 1);
            head = head->next;
            read = head && read_primitive(file, child, vertices, head);
        }
    }
    return read;
}

bool od_collada_place(od_collada *file, od_collada_entry *geometry, od_affine transform) {
    if (!geometry->made) {
        geometry->made = od_arena_array(&file->arena, part, 1);
        if (!geometry->made || !read_geometry(file, geometry->element, geometry->made)) {
            return false;
        }
    }
    bool placed = true;
    for (const part *p = ((const part *)geometry->made)->next; placed && p; p = p->next) {
        od_collada_look look;
        placed = od_collada_read_look(file, p->primitive, &look) &&
                 od_import_place(file->import, p->mesh, transform, look.material);
    }
    return placed;
}
