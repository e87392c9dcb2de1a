/* A scene's materials, by name. How they combine is in physics/state/materials.c. */
#include "base/def.h"
#include "base/suggest.h"
#include "base/validate.h"
#include "physics/space/pair.h"
#include "physics/space/wake.h"
#include "scene/state/scene.h"

OD_DEFINE_DEFAULTS(od_material, .surface = {.friction = 0.6, .stiffness = INFINITY},
                   .spinning = NAN, .axial_friction = NAN);

static bool is_material(const od_scene *scene, od_material material) {
    return scene && material >= 0 && material < scene->material_names.count;
}

bool od_require_material_in(const od_scene *scene, const char *field, od_material material) {
    if (material == OD_UNKNOWN_MATERIAL) {
        return od_require_object(field, NULL); /* which repeats the look-up's message */
    }
    if (!is_material(scene, material)) {
        od_fail_field(field, "the scene has no material %d", material);
        return false;
    }
    return true;
}

/* What was at rest on the old surface may not be on the new one. */
static void apply_change(od_scene *scene) {
    if (scene->counters.tick > 0) {
        od_pairs_invalidate(&scene->world);
        od_wake_all(&scene->world);
    }
}

od_material od_scene_define_material(od_scene *scene, const od_material_def *given) {
    od_material_def def;
    if (!od_require_changeable(scene) || od_def_read(od_material, &def, given) != OD_OK ||
        !od_require_given("name", def.name)) {
        return OD_NO_MATERIAL;
    }
    if (!od_require_material(&def)) {
        od_fail_within("material \"%s\"", def.name);
        return OD_NO_MATERIAL;
    }
    od_materials *materials = &scene->world.materials;
    od_material material = od_array_reserve(&materials->entries, materials->entries.count + 1)
                               ? od_names_intern(&scene->material_names, def.name)
                               : OD_NONE;
    if (material == OD_NONE) {
        return OD_NO_MATERIAL;
    }
    materials->entries.items[material] = od_material_entry_make(&def);
    if (material < materials->entries.count) {
        apply_change(scene);
    }
    materials->entries.count = scene->material_names.count;
    return material;
}

od_material od_scene_find_material(const od_scene *scene, const char *name) {
    if (!od_require_object("scene", scene) || !od_require_given("name", name)) {
        return OD_UNKNOWN_MATERIAL;
    }
    od_material material = od_names_find(&scene->material_names, name);
    if (material != OD_NONE) {
        return material;
    }
    od_suggestion nearest = {.given = name};
    for (int i = 0; i < scene->material_names.count; i++) {
        od_suggest(&nearest, scene->material_names.items[i]);
    }
    od_fail(OD_NOT_FOUND, "there is no material \"%s\"%s", name, nearest.hint);
    return OD_UNKNOWN_MATERIAL;
}

int od_scene_material_count(const od_scene *scene) {
    return scene ? scene->material_names.count : 0;
}

const char *od_scene_material_name(const od_scene *scene, od_material material) {
    return is_material(scene, material) ? scene->material_names.items[material] : NULL;
}

od_status od_scene_get_material(const od_scene *scene, od_material material, od_material_def *def) {
    od_material_def full;
    if (!od_require_object("scene", scene) || od_def_read(od_material, &full, def) != OD_OK) {
        return OD_INVALID;
    }
    if (!od_require_material_in(scene, "material", material)) {
        return OD_INVALID;
    }
    const od_material_entry *entry = &scene->world.materials.entries.items[material];
    full = (od_material_def){
        .struct_size = def->struct_size,
        .name = scene->material_names.items[material],
        .surface = entry->surface,
        .surface_velocity = entry->velocity,
        .spinning = entry->spinning,
        .friction_axis = entry->friction_axis,
        .axial_friction = entry->axial_friction,
        .friction_turn = entry->friction_turn,
        .priority = entry->priority,
        .condim = entry->condim,
    };
    memcpy(def, &full, full.struct_size);
    return OD_OK;
}

od_vec3 od_scene_material_velocity(const od_scene *scene, od_material material) {
    return is_material(scene, material) ? scene->world.materials.entries.items[material].velocity
                                        : (od_vec3){0};
}

od_surface od_scene_surface(const od_scene *scene, od_material a, od_material b) {
    return is_material(scene, a) && is_material(scene, b)
               ? od_materials_combine(&scene->world.materials, a, b)
               : od_material_defaults().surface;
}

od_status od_scene_set_surface(od_scene *scene, od_material a, od_material b,
                               const od_surface *surface) {
    if (!od_require_changeable(scene) || !od_require_given("surface", surface)) {
        return od_last_status();
    }
    if (!od_require_material_in(scene, "between", a) ||
        !od_require_material_in(scene, "between", b)) {
        return OD_INVALID;
    }
    if (!od_require_surface(surface)) {
        return od_fail_within("between \"%s\" and \"%s\"", scene->material_names.items[a],
                              scene->material_names.items[b]);
    }
    if (!od_materials_set_pair(&scene->world.materials, a, b, *surface)) {
        return OD_NO_MEMORY;
    }
    apply_change(scene);
    return OD_OK;
}
