/* The `lights` section. */
#include "io/scene_file/sections.h"

#include <odeon/camera.h>
#include <odeon/light.h>

static const char *const light_types[] = {[OD_DIRECTIONAL_LIGHT] = "directional",
                                          [OD_POINT_LIGHT] = "point",
                                          [OD_SPOT_LIGHT] = "spot",
                                          NULL};

const od_yaml_key od_light_keys[] = {
    {"name", .type = OD_IS_TEXT, "Of its node"},
    {OD_FIELD(od_light_def, type), "What kind of light; directional", .choices = light_types},
    {"position", .type = OD_IS_VECTOR, "m in the world; 0, 0, 5"},
    {"look_at", .type = OD_IS_VECTOR, "m in the world; the origin",
     .variants = 1 << OD_DIRECTIONAL_LIGHT | 1 << OD_SPOT_LIGHT},
    OD_COLOR_KEY,
    {OD_FIELD(od_light_def, intensity), "1 is as bright as the view's own sun"},
    {OD_FIELD(od_light_def, range), "m at which it has faded out",
     .variants = 1 << OD_POINT_LIGHT | 1 << OD_SPOT_LIGHT},
    {OD_FIELD(od_light_def, cone), "Radians from its axis to its edge",
     .variants = 1 << OD_SPOT_LIGHT},
    {OD_FIELD(od_light_def, shadows), "Whether it casts them; true"},
    {0},
};

bool od_read_light_entry(od_loader *loader, const od_yaml *entry) {
    od_light_def def = od_light_defaults();
    od_vec3 position = od_v3(0, 0, 5);
    od_vec3 target = od_v3(0, 0, 0);
    if (!od_yaml_read(entry, od_light_keys, &def) || !od_read_color(entry, &def.color) ||
        !od_yaml_check_variant(entry, od_light_keys, def.type, "this type of light") ||
        !od_yaml_get_vector(entry, "position", &position) ||
        !od_yaml_get_vector(entry, "look_at", &target) || !od_count_pieces(loader, entry, 1)) {
        return false;
    }
    if (def.type == OD_POINT_LIGHT) {
        target = od_sub(position, od_v3(0, 0, 1));
    }
    od_node *node = od_light_create(od_yaml_scalar(od_yaml_get(entry, "name")), &def);
    bool placed = node && od_node_look_at(node, position, target) == OD_OK &&
                  od_node_add_child(od_scene_root(loader->scene), node) == OD_OK;
    return placed || od_yaml_blame(entry);
}
