/* The `camera` and `lights` sections. */
#include "io/scene_file/sections.h"

#include <odeon/camera.h>
#include <odeon/light.h>

const od_yaml_key od_camera_keys[] = {
    {"position", .type = OD_IS_VECTOR, "m in the world; 4, -4, 2.5 from what it looks at"},
    {"look_at", .type = OD_IS_VECTOR, "m in the world; what it follows, or the origin"},
    {"follow", .type = OD_IS_TEXT, "A body, robot or vehicle to stay with"},
    {OD_FIELD(od_camera_def, fov), "The vertical field of view, in radians"},
    {"near", OD_INTO(od_camera_def, near_clip), "m: nothing nearer is drawn"},
    {"far", OD_INTO(od_camera_def, far_clip), "m: nor anything farther"},
    {0},
};

bool od_read_camera(od_loader *loader, const od_yaml *camera) {
    od_camera_def def = od_camera_defaults();
    od_body *followed = NULL;
    if (!od_yaml_read(camera, od_camera_keys, &def) ||
        !od_read_body_name(loader, camera, "follow", &followed)) {
        return false;
    }
    od_vec3 target = followed ? od_body_position(followed) : od_v3(0, 0, 0);
    if (!od_yaml_get_vector(camera, "look_at", &target)) {
        return false;
    }
    od_vec3 eye = od_add(target, od_v3(4, -4, 2.5));
    if (!od_yaml_get_vector(camera, "position", &eye)) {
        return false;
    }
    od_node *node = od_camera_create("camera", &def);
    bool placed = node && od_node_look_at(node, eye, target) == OD_OK &&
                  od_scene_set_camera(loader->scene, node) == OD_OK &&
                  (!followed || od_camera_follow(node, od_body_node(followed)) == OD_OK);
    return placed || od_yaml_blame(camera);
}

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
        !od_yaml_get_vector(entry, "look_at", &target) || !od_count_bodies(loader, entry, 0, 1)) {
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
