/* The `camera` section. */
#include "io/scene_file/sections.h"

#include <odeon/camera.h>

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
