/* The scene's side of odeon/ode.h. */
#include "physics/solver/ode/handles.h"
#include "scene/body.h"
#include "scene/joint.h"

od_status od_scene_set_ode_hook(od_scene *scene, od_ode_hook hook, void *user) {
    if (!od_require_changeable(scene)) {
        return od_last_status();
    }
    scene->controller.tick.ode_hook = hook;
    scene->controller.tick.ode_hook_user = user;
    return OD_OK;
}

struct dxBody *od_ode_body(const od_ode_island *island, const od_body *body) {
    return island && od_body_is_present(body)
               ? od_ode_rigid_handle(island, &body->scene->world, od_body_part(body)->rigid)
               : NULL;
}

struct dxJoint *od_ode_joint(const od_ode_island *island, const od_joint *joint) {
    return island && od_joint_data_of(joint)
               ? od_ode_joint_handle(island, &joint->scene->world, joint->index)
               : NULL;
}
