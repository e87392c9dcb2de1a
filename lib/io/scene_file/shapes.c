#include "io/scene_file/shapes.h"

#include "base/array.h"
#include "base/validate.h"
#include "geometry/shape.h"
#include "io/asset/assets.h"
#include "io/scene_file/limits.h"

#include <stdio.h>

enum {
    RODS = 1 << OD_SHAPE_CAPSULE | 1 << OD_SHAPE_CYLINDER,
    MODELLED = 1 << OD_SHAPE_CONVEX | 1 << OD_SHAPE_MESH,
    TERRAIN = 1 << OD_SHAPE_HEIGHTFIELD,
};

static const char *const road_classes[] = {"A", "B", "C", "D", "E", "F", "G", "H", NULL};

const od_yaml_key od_shape_keys[] = {
    {OD_FIELD(od_shape_recipe, type), "What kind of shape", .choices = od_shape_type_names,
     .required = true},
    {"radius", .type = OD_IS_NUMBER, "m", .variants = 1 << OD_SHAPE_SPHERE | RODS,
     .required = true},
    {"length", .type = OD_IS_NUMBER, "m along Z, without a capsule's caps", .variants = RODS,
     .required = true},
    {"size", .type = OD_IS_NUMBERS,
     "Full lengths: x, y, z of a box or ellipsoid, or x, y of a heightfield",
     .variants = 1 << OD_SHAPE_BOX | 1 << OD_SHAPE_ELLIPSOID | TERRAIN, .required = true},
    {"points", .type = OD_IS_ROWS, "That a hull is drawn around", .variants = 1 << OD_SHAPE_CONVEX},
    {"vertices", .type = OD_IS_ROWS, "Of a mesh", .variants = 1 << OD_SHAPE_MESH},
    {"triangles", .type = OD_IS_ROWS, "Three vertex indices each, from 0",
     .variants = 1 << OD_SHAPE_MESH},
    {"heights", .type = OD_IS_ROWS, "Rows from -Y to +Y, each from -X to +X", .variants = TERRAIN},
    {"file", .type = OD_IS_TEXT, "STL, OBJ, COLLADA or glTF; PNG or CSV for a heightfield",
     .variants = MODELLED | TERRAIN},
    {"scale", .type = OD_IS_OTHER, "One factor, or one for each axis", .variants = MODELLED,
     .schema = "\"type\": [\"number\", \"array\"]"},
    {"height_scale", .type = OD_IS_NUMBER, "Multiplies the heights; a PNG's white is 1",
     .variants = TERRAIN},
    {"road", .type = OD_IS_CHOICE, "An ISO 8608 class, for a random road along X",
     .choices = road_classes, .variants = TERRAIN},
    {"seed", .type = OD_IS_INTEGER, "Of a road; the world's by default", .variants = TERRAIN},
    {"spacing", .type = OD_IS_NUMBER, "m between a road's heights; 0.05", .variants = TERRAIN},
    {"lead_in", .type = OD_IS_NUMBER, "m from a road's -X end that are level", .variants = TERRAIN},
    {"same_across", .type = OD_IS_BOOL, "Whether all of a road's tracks have one profile",
     .variants = TERRAIN},
    {"max_vertices", .type = OD_IS_INTEGER,
     "The most corners that a hull keeps; as many as it needs", .variants = 1 << OD_SHAPE_CONVEX},
    {0},
};

static bool read_scale(const od_yaml *mapping, od_vec3 *scale) {
    const od_yaml *node = od_yaml_get(mapping, "scale");
    double factor = 1;
    if (od_yaml_scalar(node) && !od_yaml_number(node, "scale", &factor)) {
        return false;
    }
    *scale = od_v3(factor, factor, factor);
    if (!od_yaml_scalar(node) && !od_yaml_vector(node, "scale", scale)) {
        return false;
    }
    if (!od_require_vector("scale", *scale)) {
        return od_yaml_blame(mapping);
    }
    return (scale->x != 0 && scale->y != 0 && scale->z != 0) ||
           od_yaml_fail(node, "scale must not be 0");
}

static bool check_data_or_file(const od_yaml *mapping, const od_shape_recipe *recipe,
                               const char *key) {
    const od_yaml *data = od_yaml_get(mapping, key);
    if (data && recipe->file) {
        return od_yaml_fail(data, "give either \"%s\" or \"file\", not both", key);
    }
    return data || recipe->file ||
           od_yaml_fail(mapping, "a %s shape needs \"%s\" or \"file\"",
                        od_shape_type_names[recipe->type], key);
}

static bool check_terrain(const od_yaml *mapping, const od_shape_recipe *recipe) {
    static const char *const road_keys[] = {"seed", "spacing", "lead_in", "same_across"};
    const od_yaml *road = od_yaml_get(mapping, "road");
    if (road) {
        return !(recipe->file || od_yaml_get(mapping, "heights")) ||
               od_yaml_fail(road,
                            "a road makes its own heights, so give no \"heights\" or \"file\"");
    }
    for (int i = 0; i < OD_COUNT_OF(road_keys); i++) {
        const od_yaml *node = od_yaml_get(mapping, road_keys[i]);
        if (node) {
            return od_yaml_fail(node, "%s needs \"road\", such as road: C", road_keys[i]);
        }
    }
    return check_data_or_file(mapping, recipe, "heights");
}

bool od_read_shape_recipe(od_loader *loader, const od_yaml *mapping, const od_yaml_key *keys,
                          od_shape_recipe *recipe) {
    *recipe = (od_shape_recipe){0};
    if (!od_yaml_require_mapping(mapping, "a shape") || !od_yaml_read(mapping, keys, NULL) ||
        !od_yaml_store(mapping, od_shape_keys, recipe)) {
        return false;
    }
    char what[32];
    snprintf(what, sizeof what, "a %s shape", od_shape_type_names[recipe->type]);
    if (!od_yaml_check_variant(mapping, keys, recipe->type, what) ||
        !od_read_path(loader, mapping, "file", &recipe->file) ||
        !read_scale(mapping, &recipe->scale)) {
        return false;
    }
    if (recipe->type == OD_SHAPE_MESH) {
        return check_data_or_file(mapping, recipe, "vertices") &&
               check_data_or_file(mapping, recipe, "triangles");
    }
    return recipe->type == OD_SHAPE_CONVEX        ? check_data_or_file(mapping, recipe, "points")
           : recipe->type == OD_SHAPE_HEIGHTFIELD ? check_terrain(mapping, recipe)
                                                  : true;
}

/* Inline geometry, on its way to a shape. */
typedef struct geometry {
    OD_ARRAY(od_vec3) points;
    OD_ARRAY(uint32_t) indices;
    OD_ARRAY(double) heights;
} geometry;

static bool read_points(const od_yaml *list, od_vec3 scale, geometry *g) {
    if (!od_array_resize(&g->points, list->count)) {
        return false;
    }
    for (int i = 0; i < list->count; i++) {
        od_vec3 p = {0};
        if (!od_yaml_vector(list->items[i], "a point", &p)) {
            return false;
        }
        g->points.items[i] = od_v3(p.x * scale.x, p.y * scale.y, p.z * scale.z);
    }
    return true;
}

static bool read_triangles(const od_yaml *list, geometry *g) {
    for (int i = 0; i < list->count; i++) {
        double corners[3];
        if (!od_yaml_numbers(list->items[i], "a triangle", corners, 3)) {
            return false;
        }
        for (int j = 0; j < 3; j++) {
            if (corners[j] < 0 || corners[j] >= g->points.count ||
                corners[j] != floor(corners[j])) {
                return od_yaml_fail(list->items[i]->items[j],
                                    "there is no vertex %g: the %d vertices count from 0",
                                    corners[j], g->points.count);
            }
            if (!od_array_push(&g->indices, (uint32_t)corners[j])) {
                return false;
            }
        }
    }
    return true;
}

static bool read_heights(const od_yaml *rows, double scale, geometry *g) {
    int columns = rows->count ? rows->items[0]->count : 0;
    if (rows->count < 2 || columns < 2) {
        return od_yaml_fail(rows, "heights needs at least two rows of two numbers");
    }
    bool read = od_require_terrain_size(rows, columns) &&
                od_array_resize(&g->heights, rows->count * columns);
    for (int i = 0; read && i < rows->count; i++) {
        read = od_yaml_numbers(rows->items[i], "each row of heights",
                               g->heights.items + (size_t)i * columns, columns);
    }
    for (int i = 0; read && i < g->heights.count; i++) {
        g->heights.items[i] *= scale;
    }
    return read;
}

static bool spend(od_loader *loader, const od_yaml *place, od_allowance allowance, int amount) {
    return od_assets_spend(loader->assets, allowance, amount) == OD_OK || od_yaml_blame(place);
}

/* Each make function returns false for a fault in the file, whose message has its place. When the
 * library refuses the values, it returns true and leaves `*shape` NULL. */

static bool make_convex(od_loader *loader, const od_yaml *mapping, const od_shape_recipe *recipe,
                        geometry *g, const od_shape **shape) {
    int most = OD_CONVEX_DEFAULT_VERTICES;
    if (!od_yaml_get_integer(mapping, "max_vertices", &most) ||
        (!recipe->file && !read_points(od_yaml_get(mapping, "points"), recipe->scale, g))) {
        return false;
    }
    *shape = recipe->file ? od_convex_load(loader->assets, recipe->file, recipe->scale, most)
                          : od_convex_create(g->points.items, g->points.count, most);
    return !*shape || spend(loader, mapping, OD_SHAPE_TRIANGLES, od_shape_triangle_count(*shape));
}

static bool make_mesh(od_loader *loader, const od_yaml *mapping, const od_shape_recipe *recipe,
                      geometry *g, const od_shape **shape) {
    if (recipe->file) {
        *shape = od_mesh_shape_load(loader->assets, recipe->file, recipe->scale);
        return true;
    }
    if (!read_points(od_yaml_get(mapping, "vertices"), recipe->scale, g) ||
        !read_triangles(od_yaml_get(mapping, "triangles"), g) ||
        !spend(loader, mapping, OD_SHAPE_TRIANGLES, g->indices.count / 3)) {
        return false;
    }
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = g->points.items;
    def.vertex_count = g->points.count;
    def.indices = g->indices.items;
    def.triangle_count = g->indices.count / 3;
    *shape = od_mesh_shape_create(&def);
    return true;
}

static bool make_road(od_loader *loader, const od_yaml *mapping, od_road_def def,
                      const od_shape **shape) {
    int road_class = 0, seed = 0;
    if (!od_yaml_get_choice(mapping, "road", road_classes, &road_class) ||
        !od_yaml_get_integer(mapping, "seed", &seed) ||
        !od_yaml_get_number(mapping, "spacing", &def.spacing) ||
        !od_yaml_get_number(mapping, "lead_in", &def.lead_in) ||
        !od_yaml_get_bool(mapping, "same_across", &def.same_across)) {
        return false;
    }
    def.road_class = road_classes[road_class][0];
    def.seed = od_yaml_get(mapping, "seed") ? (uint64_t)seed : od_scene_seed(loader->scene);
    *shape = od_road_create(&def);
    return !*shape || spend(loader, mapping, OD_TERRAIN_HEIGHTS, od_shape_vertex_count(*shape));
}

static bool make_heightfield(od_loader *loader, const od_yaml *mapping,
                             const od_shape_recipe *recipe, geometry *g, const od_shape **shape) {
    const od_yaml *rows = od_yaml_get(mapping, "heights");
    double size[2] = {0};
    double scale = 1;
    if (!od_yaml_get_numbers(mapping, "size", size, 2) ||
        !od_yaml_get_number(mapping, "height_scale", &scale) ||
        (rows && !read_heights(rows, scale, g)) ||
        !spend(loader, mapping, OD_TERRAIN_HEIGHTS, g->heights.count)) {
        return false;
    }
    if (od_yaml_get(mapping, "road")) {
        od_road_def road = od_road_defaults();
        road.length = size[0];
        road.width = size[1];
        road.height_scale = scale;
        return make_road(loader, mapping, road, shape);
    }
    *shape = rows ? od_heightfield_create(size[0], size[1], g->heights.items,
                                          g->heights.count / rows->count, rows->count)
                  : od_heightfield_load(loader->assets, recipe->file, size[0], size[1], scale);
    return true;
}

static bool make_primitive(const od_yaml *mapping, od_shape_type type, const od_shape **shape) {
    double radius = 0;
    double length = 0;
    od_vec3 size = {0};
    if (!od_yaml_get_number(mapping, "radius", &radius) ||
        !od_yaml_get_number(mapping, "length", &length) ||
        !od_yaml_get_vector(mapping, "size", &size)) {
        return false;
    }
    *shape = type == OD_SHAPE_SPHERE      ? od_sphere_create(radius)
             : type == OD_SHAPE_BOX       ? od_box_create(size)
             : type == OD_SHAPE_ELLIPSOID ? od_ellipsoid_create(size)
             : type == OD_SHAPE_CAPSULE   ? od_capsule_create(radius, length)
             : type == OD_SHAPE_CYLINDER  ? od_cylinder_create(radius, length)
                                          : od_plane_create();
    return true;
}

static const od_shape *make(od_loader *loader, const od_yaml *mapping,
                            const od_shape_recipe *recipe) {
    geometry g = {0};
    const od_shape *shape = NULL;
    od_shape_type type = recipe->type;
    bool read = type == OD_SHAPE_CONVEX ? make_convex(loader, mapping, recipe, &g, &shape)
                : type == OD_SHAPE_MESH ? make_mesh(loader, mapping, recipe, &g, &shape)
                : type == OD_SHAPE_HEIGHTFIELD
                    ? make_heightfield(loader, mapping, recipe, &g, &shape)
                    : make_primitive(mapping, type, &shape);
    od_array_free(&g.points);
    od_array_free(&g.indices);
    od_array_free(&g.heights);
    if (read && !shape) {
        od_yaml_blame(recipe->file && !*od_last_error_field() ? od_yaml_get(mapping, "file")
                                                              : mapping);
    }
    return shape;
}

/* Equal shapes get equal text, so that they are made once. A long list goes in as its address,
 * which an alias or a merge key shares. */
static void write_fingerprint(od_text *text, const od_yaml *mapping, const char *file) {
    for (const od_yaml_key *key = od_shape_keys; key->name; key++) {
        const od_yaml *value = od_yaml_get(mapping, key->name);
        if (value && key->type == OD_IS_ROWS) {
            od_text_printf(text, "%p", (const void *)value);
        } else if (value) {
            od_yaml_print(text, value);
        }
        od_text_append_char(text, '\n');
    }
    od_text_append(text, file ? file : "");
}

const od_shape *od_make_shape(od_loader *loader, const od_yaml *mapping,
                              const od_shape_recipe *recipe) {
    od_text fingerprint = {0};
    write_fingerprint(&fingerprint, mapping, recipe->file);
    if (od_text_status(&fingerprint) != OD_OK) {
        od_text_free(&fingerprint);
        return NULL;
    }
    const od_shape *shape = od_name_map_get(&loader->shapes, fingerprint.data);
    if (!shape) {
        const char *kept = od_arena_copy(loader->arena, fingerprint.data);
        shape = kept ? make(loader, mapping, recipe) : NULL;
        shape = shape && od_name_map_put(&loader->shapes, kept, (void *)shape) ? shape : NULL;
    }
    od_text_free(&fingerprint);
    return shape;
}
