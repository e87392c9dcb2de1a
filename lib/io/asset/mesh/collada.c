/* COLLADA 1.4 and 1.5: the visual scene and its nodes. As in ROS, the up axis is ignored, and a
 * skin or morph is its source geometry. */
#include "io/asset/mesh/collada.h"

#include "io/asset/mesh/words.h"
#include "io/written_names.h"
#include "io/xml_text.h"

bool od_collada_name(od_collada *file, od_collada_kind kind, const char *id,
                     const od_xml *element) {
    od_collada_entry *entry = id ? od_arena_array(&file->arena, od_collada_entry, 1) : NULL;
    if (entry) {
        entry->element = element;
    }
    return !id || (entry && od_name_map_put(&file->ids[kind], id, entry));
}

od_collada_entry *od_collada_find(const od_collada *file, od_collada_kind kind, const char *url) {
    const char *id = url && *url == '#' ? url + 1 : url;
    od_collada_entry *entry = id ? od_name_map_get(&file->ids[kind], id) : NULL;
    char *decoded = id && !entry && strchr(id, '%') ? od_string_copy(id) : NULL;
    if (decoded) {
        od_decode_percent_escapes(decoded);
        entry = od_name_map_get(&file->ids[kind], decoded);
        free(decoded);
    }
    return entry;
}

/* Of two with one id, the first counts. */
static bool index_elements(od_collada *file, const od_xml *element) {
    static const struct {
        const char *name, *attribute;
        od_collada_kind kind;
    } kinds[] = {{"node", "id", OD_COLLADA_NODE},
                 {"node", "name", OD_COLLADA_NODE_NAME},
                 {"visual_scene", "id", OD_COLLADA_NODE},
                 {"geometry", "id", OD_COLLADA_GEOMETRY},
                 {"controller", "id", OD_COLLADA_CONTROLLER},
                 {"source", "id", OD_COLLADA_SOURCE},
                 {"material", "id", OD_COLLADA_MATERIAL},
                 {"effect", "id", OD_COLLADA_EFFECT},
                 {"image", "id", OD_COLLADA_IMAGE},
                 {"float_array", "id", OD_COLLADA_ARRAY}};
    bool indexed = true;
    for (int i = 0; indexed && i < OD_COUNT_OF(kinds); i++) {
        const char *id = od_xml_is(element, kinds[i].name)
                             ? od_xml_attribute(element, kinds[i].attribute)
                             : NULL;
        if (id && !od_name_map_get(&file->ids[kinds[i].kind], id)) {
            indexed = od_collada_name(file, kinds[i].kind, id, element);
        }
    }
    for (const od_xml *child = element->first_child; indexed && child; child = child->next) {
        indexed = index_elements(file, child);
    }
    return indexed;
}

static od_affine from_matrix(const double *m) {
    return (od_affine){{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}},
                       {m[3], m[7], m[11]}};
}

static od_affine from_translation(const double *offset) {
    return (od_affine){od_affine_identity().linear, od_vec3_at(offset)};
}

static od_affine from_rotation(const double *axis_and_degrees) {
    od_vec3 axis = od_normalize(od_vec3_at(axis_and_degrees));
    od_vec3 rotation = od_scale(axis, axis_and_degrees[3] * M_PI / 180);
    return (od_affine){od_mat3_from_quat(od_quat_from_rotation_vector(rotation))};
}

static od_affine from_scale(const double *factors) {
    return od_affine_scaling(od_vec3_at(factors));
}

static od_affine from_look_at(const double *eye_target_up) {
    od_vec3 eye = od_vec3_at(eye_target_up);
    od_vec3 back = od_normalize(od_sub(eye, od_vec3_at(eye_target_up + 3)));
    od_vec3 right = od_normalize(od_cross(od_vec3_at(eye_target_up + 6), back));
    return (od_affine){{right, od_cross(back, right), back}, eye};
}

/* RenderMan's skew: a shear along the second vector that turns the first by the angle. */
static od_affine from_skew(const double *degrees_and_vectors) {
    od_vec3 turned = od_normalize(od_vec3_at(degrees_and_vectors + 1));
    od_vec3 along = od_normalize(od_vec3_at(degrees_and_vectors + 4));
    od_vec3 across = od_normalize(od_add_scaled(turned, along, -od_dot(turned, along)));
    double angle = asin(od_dot(turned, along));
    od_vec3 shift = od_scale(along, tan(angle + degrees_and_vectors[0] * M_PI / 180) - tan(angle));
    return (od_affine){{od_add_scaled(od_v3(1, 0, 0), shift, across.x),
                        od_add_scaled(od_v3(0, 1, 0), shift, across.y),
                        od_add_scaled(od_v3(0, 0, 1), shift, across.z)}};
}

/* Leaves the transform alone for an element of another kind. */
static bool apply_transform(const od_xml *element, od_affine *transform) {
    static const struct {
        const char *name;
        int numbers;
        od_affine (*make)(const double *values);
    } kinds[] = {{"matrix", 16, from_matrix},  {"translate", 3, from_translation},
                 {"rotate", 4, from_rotation}, {"scale", 3, from_scale},
                 {"lookat", 9, from_look_at},  {"skew", 7, from_skew}};
    for (int i = 0; i < OD_COUNT_OF(kinds); i++) {
        if (od_xml_is(element, kinds[i].name)) {
            double values[16];
            const char *cursor = element->text;
            if (od_read_numbers(&cursor, values, kinds[i].numbers) < kinds[i].numbers) {
                return od_import_fail("<%s> needs %d numbers", kinds[i].name, kinds[i].numbers);
            }
            *transform = od_affine_mul(*transform, kinds[i].make(values));
        }
    }
    return true;
}

static bool leave_out(od_collada *file, const od_xml *instance) {
    const char *url = od_xml_attribute(instance, "url");
    if (!file->has_warned) {
        od_warn("%s:%d: \"%s\" is not in the file, and is left out", file->import->path,
                instance->line, url ? url : "");
    }
    file->has_warned = true;
    return true;
}

/* A skin's source may be a morph, whose source is the geometry. */
static od_collada_entry *find_geometry(const od_collada *file, const char *url) {
    od_collada_entry *geometry = od_collada_find(file, OD_COLLADA_GEOMETRY, url);
    for (int controllers = 0; !geometry && controllers < 4; controllers++) {
        const od_collada_entry *found = od_collada_find(file, OD_COLLADA_CONTROLLER, url);
        const od_xml *controller = found ? found->element : NULL;
        const od_xml *skin = od_xml_child(controller, "skin");
        url = od_xml_attribute(skin ? skin : od_xml_child(controller, "morph"), "source");
        geometry = od_collada_find(file, OD_COLLADA_GEOMETRY, url);
    }
    return geometry;
}

static bool place_instance(od_collada *file, const od_xml *instance, od_affine transform) {
    const char *url = od_xml_attribute(instance, "url");
    od_collada_entry *geometry = find_geometry(file, url);
    if (!geometry && url && *url != '#' && strchr(url, '#')) {
        return od_import_fail("\"%.200s\" is geometry in another file, which is not read", url);
    }
    return geometry ? od_collada_bind(file, instance) && od_collada_place(file, geometry, transform)
                    : leave_out(file, instance);
}

static bool visit_node(od_collada *file, const od_xml *node, const od_node_visit *parent);

static bool visit_instance(od_collada *file, const od_xml *instance, const od_node_visit *parent) {
    const char *url = od_xml_attribute(instance, "url");
    const od_collada_entry *node = od_collada_find(file, OD_COLLADA_NODE, url);
    node = node ? node : od_collada_find(file, OD_COLLADA_NODE_NAME, url);
    return node ? visit_node(file, node->element, parent) : leave_out(file, instance);
}

/* Its transforms, then its own geometry, which makes one object, then its children. */
static bool visit_node(od_collada *file, const od_xml *node, const od_node_visit *parent) {
    od_import *import = file->import;
    od_node_visit visit = {parent, node, parent->transform};
    import->line = node->line;
    bool read = od_import_enter_node(import, &visit);
    for (const od_xml *child = node->first_child; read && child; child = child->next) {
        import->line = child->line;
        read = od_import_count_numbers(import, 16) && apply_transform(child, &visit.transform);
    }
    for (const od_xml *child = node->first_child; read && child; child = child->next) {
        if (od_xml_is(child, "instance_geometry") || od_xml_is(child, "instance_controller")) {
            import->line = child->line;
            read = place_instance(file, child, visit.transform);
        }
    }
    for (const od_xml *child = od_xml_child(node, "node"); read && child;
         child = od_xml_next(child)) {
        read = visit_node(file, child, &visit);
    }
    for (const od_xml *child = od_xml_child(node, "instance_node"); read && child;
         child = od_xml_next(child)) {
        read = visit_instance(file, child, &visit);
    }
    return read;
}

static bool read_unit(od_import *import, const od_xml *root, double *metres) {
    const od_xml *unit = od_xml_child(od_xml_child(root, "asset"), "unit");
    const char *written = od_xml_attribute(unit, "meter"), *cursor = written;
    if (written && *od_skip_space(written) &&
        (od_read_numbers(&cursor, metres, 1) < 1 || !(*metres > 0))) {
        import->line = unit->line;
        return od_import_fail("the unit must be a positive number of metres, not \"%.60s\"",
                              written);
    }
    return true;
}

static bool read_scene(od_collada *file, const od_xml *root) {
    if (!od_xml_is(root, "COLLADA")) {
        return od_import_fail("this is not COLLADA: it holds <%.100s>", root->name);
    }
    double metres = 1;
    if (!read_unit(file->import, root, &metres) || !index_elements(file, root)) {
        return false;
    }
    file->first_material =
        od_xml_attribute(od_xml_child(od_xml_child(root, "library_materials"), "material"), "id");
    od_node_visit world = {.transform = od_affine_scaling(od_v3(metres, metres, metres))};
    const od_xml *instance = od_xml_child(od_xml_child(root, "scene"), "instance_visual_scene");
    const od_xml *first = od_xml_child(od_xml_child(root, "library_visual_scenes"), "visual_scene");
    return instance ? visit_instance(file, instance, &world)
                    : !first || visit_node(file, first, &world);
}

bool od_read_collada(od_import *import, od_text *contents) {
    od_collada file = {import};
    od_xml_limits limits = {2 * OD_MESH_MAX_DEPTH, OD_MESH_MAX_ELEMENTS,
                            .references_are_escaped = true};
    const od_xml *root = NULL;
    if (od_tidy_mesh_text(contents, import->path)) {
        od_xml_blank_asides(contents->data);
        root = od_xml_escape_strays(contents)
                   ? od_xml_parse_strictly(&file.arena, contents, import->path, limits)
                   : NULL;
    }
    od_text_free(contents);
    bool read = root && (read_scene(&file, root) || od_import_blame(import));
    for (int kind = 0; kind < OD_COLLADA_KIND_COUNT; kind++) {
        od_name_map_free(&file.ids[kind]);
    }
    od_name_map_free(&file.bindings);
    od_arena_free(&file.arena);
    return read;
}
