/* Counts what a scene would make, for asset/survey.h. Whatever else is wrong with an entry is left
 * for its reader to say. */
#include "io/asset/mesh/survey.h"
#include "io/asset/survey.h"

#include "io/scene_file/bodies.h"
#include "io/scene_file/sections.h"
#include "io/urdf/survey.h"

typedef struct survey {
    od_loader loader;
    od_name_map seen;
    od_name_map links; /* a URDF file's path, to their number */
    int64_t bodies;
} survey;

/* Equal shapes count once, and thousands of entries may name one file. */
static bool is_new(survey *s, const char *use, const char *source, od_vec3 scale) {
    const char *key =
        od_arena_printf(s->loader.arena, "%s %a %a %a %s", use, scale.x, scale.y, scale.z, source);
    return key && !od_name_map_get(&s->seen, key) && od_name_map_put(&s->seen, key, s);
}

/* An alias shares the address of its rows. */
static bool survey_rows(survey *s, const od_yaml *rows, od_vec3 scale, od_allowance allowance,
                        int per_row) {
    const char *address = od_arena_printf(s->loader.arena, "%p", (const void *)rows);
    return !address || !is_new(s, "rows", address, scale) ||
           od_assets_spend(s->loader.assets, allowance, (int64_t)od_yaml_count(rows) * per_row) ==
               OD_OK ||
           od_yaml_blame(rows);
}

static bool survey_terrain(survey *s, const od_yaml *mapping, const char *file) {
    const od_yaml *rows = od_yaml_get(mapping, "heights");
    double size[2] = {0};
    double height_scale = 1;
    if (!od_yaml_get_numbers(mapping, "size", size, 2) ||
        !od_yaml_get_number(mapping, "height_scale", &height_scale)) {
        return true;
    }
    od_vec3 scale = od_v3(size[0], size[1], height_scale);
    if (!file) {
        int columns = od_yaml_count(rows) ? od_yaml_count(od_yaml_at(rows, 0)) : 0;
        return od_require_terrain_size(rows, columns) &&
               survey_rows(s, rows, scale, OD_TERRAIN_HEIGHTS, columns);
    }
    return !is_new(s, "terrain", file, scale) ||
           od_survey_terrain(s->loader.assets, file, scale) == OD_OK ||
           od_yaml_blame(od_yaml_get(mapping, "file"));
}

static bool survey_mesh(survey *s, const od_yaml *mapping, const od_shape_recipe *recipe,
                        od_mesh_use use) {
    static const char *const uses[] = {
        [OD_MESH_AS_HULL] = "hull", [OD_MESH_AS_SHAPE] = "shape", [OD_MESH_AS_VISUAL] = "visual"};
    if (!recipe->file) {
        return survey_rows(s, od_yaml_get(mapping, "triangles"), recipe->scale, OD_SHAPE_TRIANGLES,
                           1);
    }
    return !is_new(s, uses[use], recipe->file, recipe->scale) ||
           od_survey_mesh(s->loader.assets, recipe->file, recipe->scale, use) == OD_OK ||
           od_yaml_blame(od_yaml_get(mapping, "file"));
}

static bool may_be_large(const od_yaml *shape) {
    return od_yaml_get(shape, "file") || od_yaml_get(shape, "texture") ||
           od_yaml_get(shape, "heights") || od_yaml_get(shape, "triangles");
}

static bool survey_shape(survey *s, const od_yaml *mapping, const od_yaml_key *keys,
                         od_mesh_use use_of_mesh) {
    if (!may_be_large(mapping)) {
        return true;
    }
    if (!od_count_pieces(&s->loader, mapping, 1)) {
        return false;
    }
    od_shape_recipe recipe;
    if (!od_read_shape_recipe(&s->loader, mapping, keys, &recipe)) {
        return true;
    }
    return recipe.type == OD_SHAPE_HEIGHTFIELD
               ? survey_terrain(s, mapping, recipe.file)
               : survey_mesh(s, mapping, &recipe,
                             recipe.type == OD_SHAPE_MESH ? use_of_mesh : OD_MESH_AS_HULL);
}

static bool survey_texture(survey *s, const od_yaml *visual) {
    const char *path = NULL;
    if (!od_read_path(&s->loader, visual, "texture", &path) || !path) {
        return true;
    }
    return !is_new(s, "texture", path, (od_vec3){0}) ||
           od_survey_image(s->loader.assets, path) == OD_OK ||
           od_yaml_blame(od_yaml_get(visual, "texture"));
}

static bool survey_visual(survey *s, const od_yaml *visual) {
    return survey_shape(s, visual, od_visual_keys, OD_MESH_AS_VISUAL) && survey_texture(s, visual);
}

static bool survey_each(survey *s, const od_yaml *list, bool (*visit)(survey *, const od_yaml *)) {
    for (int i = 0; i < od_yaml_count(list); i++) {
        if (!visit(s, od_yaml_at(list, i))) {
            return false;
        }
    }
    return true;
}

static bool add_bodies(survey *s, const od_yaml *place, int count) {
    s->bodies += count;
    return od_require_room_for_bodies(&s->loader, place, s->bodies);
}

/* Of a body or a vehicle, which may have a trailer. */
static bool survey_body(survey *s, const od_yaml *body) {
    const od_yaml *visuals = s->loader.visuals ? od_yaml_get(body, "visuals") : NULL;
    const od_yaml *repeat = od_yaml_get(body, "repeat");
    const od_yaml *trailer = od_yaml_get(body, "trailer");
    bool fits = add_bodies(s, repeat ? repeat : body, od_count_copies(body));
    for (int i = 0; fits && i < od_count_shapes(body); i++) {
        fits = survey_shape(s, od_shape_at(body, i), od_collider_keys, OD_MESH_AS_SHAPE);
    }
    return fits && survey_each(s, visuals, survey_visual) &&
           (!trailer || trailer->kind != OD_YAML_MAPPING || survey_body(s, trailer));
}

static bool survey_robot(survey *s, const od_yaml *robot) {
    const char *path = NULL;
    od_urdf_def def;
    if (!od_read_urdf_source(&s->loader, robot, &path, &def) || !path) {
        return true;
    }
    int *links = od_name_map_get(&s->links, path);
    if (!links) {
        links = od_arena_array(s->loader.arena, int, 1);
        if (!links || !od_name_map_put(&s->links, path, links) ||
            !od_urdf_survey(path, &def, links)) {
            return od_yaml_blame(od_yaml_get(robot, "urdf"));
        }
    }
    return add_bodies(s, robot, *links);
}

bool od_survey_scene(const od_loader *loader, const od_yaml *root) {
    od_warning_handler outer = od_set_warning_handler((od_warning_handler){0});
    od_arena scratch = {0};
    survey s = {.loader = {.document = loader->document,
                           .scene = loader->scene,
                           .assets = od_assets_for_survey(loader->assets),
                           .arena = &scratch,
                           .visuals = loader->visuals}};
    bool fits = s.loader.assets && survey_each(&s, od_yaml_get(root, "bodies"), survey_body) &&
                survey_each(&s, od_yaml_get(root, "robots"), survey_robot) &&
                survey_each(&s, od_yaml_get(root, "vehicles"), survey_body);
    od_name_map_free(&s.seen);
    od_name_map_free(&s.links);
    od_arena_free(&scratch);
    od_set_warning_handler(outer);
    return fits;
}
