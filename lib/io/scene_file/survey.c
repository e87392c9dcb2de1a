/* Finds the mesh files that a scene names, for asset/mesh/survey.h. Whatever else is wrong with an
 * entry is left for its reader to say. */
#include "io/asset/mesh/survey.h"

#include "io/scene_file/bodies.h"
#include "io/scene_file/sections.h"
#include "io/urdf/survey.h"

/* Spares the file system, where thousands of entries name one file. */
static bool is_new(od_loader *surveyor, const char *key) {
    return key && !od_name_map_get(&surveyor->shapes, key) &&
           od_name_map_put(&surveyor->shapes, key, surveyor);
}

static bool survey_shape(od_loader *surveyor, const od_yaml *mapping, const od_yaml_key *keys,
                         od_mesh_use use_of_mesh) {
    const od_yaml *file = od_yaml_get(mapping, "file");
    if (file && !od_count_pieces(surveyor, mapping, 1)) {
        return false;
    }
    od_shape_recipe recipe;
    if (!file || !od_read_shape_recipe(surveyor, mapping, keys, &recipe) ||
        recipe.type == OD_SHAPE_HEIGHTFIELD) {
        return true;
    }
    od_mesh_use use = recipe.type == OD_SHAPE_MESH ? use_of_mesh : OD_MESH_AS_HULL;
    const char *key = od_arena_printf(surveyor->arena, "%d %a %a %a %s", (int)use, recipe.scale.x,
                                      recipe.scale.y, recipe.scale.z, recipe.file);
    return !is_new(surveyor, key) ||
           od_survey_mesh(surveyor->assets, recipe.file, recipe.scale, use) == OD_OK ||
           od_yaml_blame(file);
}

/* Of a body or a vehicle, which may have a trailer. */
static bool survey_body(od_loader *surveyor, const od_yaml *body) {
    const od_yaml *visuals = surveyor->visuals ? od_yaml_get(body, "visuals") : NULL;
    const od_yaml *trailer = od_yaml_get(body, "trailer");
    bool fits = true;
    for (int i = 0; fits && i < od_count_shapes(body); i++) {
        fits = survey_shape(surveyor, od_shape_at(body, i), od_collider_keys, OD_MESH_AS_SHAPE);
    }
    for (int i = 0; fits && i < od_yaml_count(visuals); i++) {
        fits = survey_shape(surveyor, od_yaml_at(visuals, i), od_visual_keys, OD_MESH_AS_VISUAL);
    }
    return fits && (!trailer || survey_body(surveyor, trailer));
}

static bool survey_robot(od_loader *surveyor, const od_yaml *robot) {
    const char *path = NULL;
    od_urdf_def def;
    return !od_read_urdf_source(surveyor, robot, &path, &def) || !is_new(surveyor, path) ||
           od_urdf_survey(path, &def) || od_yaml_blame(od_yaml_get(robot, "urdf"));
}

static bool survey_each(od_loader *surveyor, const od_yaml *list,
                        bool (*survey)(od_loader *, const od_yaml *)) {
    for (int i = 0; i < od_yaml_count(list); i++) {
        if (!survey(surveyor, od_yaml_at(list, i))) {
            return false;
        }
    }
    return true;
}

bool od_survey_meshes(const od_loader *loader, const od_yaml *root) {
    od_warning_handler outer = od_set_warning_handler((od_warning_handler){0});
    od_arena scratch = {0};
    od_loader surveyor = {.document = loader->document,
                          .assets = od_assets_for_survey(loader->assets),
                          .arena = &scratch,
                          .visuals = loader->visuals};
    bool fits = surveyor.assets &&
                survey_each(&surveyor, od_yaml_get(root, "bodies"), survey_body) &&
                survey_each(&surveyor, od_yaml_get(root, "robots"), survey_robot) &&
                survey_each(&surveyor, od_yaml_get(root, "vehicles"), survey_body);
    od_name_map_free(&surveyor.shapes);
    od_arena_free(&scratch);
    od_set_warning_handler(outer);
    return fits;
}
