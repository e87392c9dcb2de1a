/* Copying a scene. The world is plain data; its handles, the tree and the models are made anew. */
#include "scene/body/body.h"
#include "scene/contact/reports.h"
#include "scene/joint/joint.h"
#include "scene/model/model.h"
#include "scene/node/node.h"

#include <odeon/camera.h>

static od_body *counterpart(const od_scene *clone, const od_body *body) {
    return od_body_is_present(body) ? clone->part_bodies.items[body->part] : NULL;
}

static bool copy_names(od_names *to, const od_names *from) {
    for (int i = 0; i < from->count; i++) {
        if (od_names_intern(to, from->items[i]) == OD_NONE) {
            return false;
        }
    }
    return true;
}

static bool copy_body(od_scene *clone, const od_body *body) {
    od_body *copy = od_autorelease(od_body_allocate(body->name, body->collider_count));
    od_node *node = od_node_copy(body->node);
    if (!copy || !node) {
        return false;
    }
    copy->part = body->part;
    copy->id = body->id;
    copy->motion = body->motion;
    copy->trigger = body->trigger;
    copy->jumps = body->jumps;
    copy->node = od_retain(node);
    copy->host = od_retain(counterpart(clone, body->host));
    for (; copy->collider_count < body->collider_count; copy->collider_count++) {
        copy->colliders[copy->collider_count] = body->colliders[copy->collider_count];
        od_retain(copy->colliders[copy->collider_count].shape);
    }
    od_body_enter(copy, clone);
    return true;
}

static bool copy_joint(od_scene *clone, const od_joint *joint) {
    od_joint *copy = od_autorelease(od_joint_allocate(joint->name, joint->type,
                                                      counterpart(clone, joint->parent),
                                                      counterpart(clone, joint->child)));
    if (copy) {
        copy->index = joint->index;
        od_joint_enter(copy, clone);
    }
    return copy != NULL;
}

static bool copy_tree(od_scene *clone, const od_scene *scene) {
    const od_node *camera = od_scene_camera(scene);
    const od_node *parent = scene->root;
    od_node *parent_copy = clone->root;
    for (const od_node *node = od_node_next(parent, scene->root); node;
         node = od_node_next(node, scene->root)) {
        for (; parent != od_node_parent(node); parent = od_node_parent(parent)) {
            parent_copy = od_node_parent(parent_copy);
        }
        const od_body *body = od_node_body(node);
        od_node *copy = body ? counterpart(clone, body)->node : od_node_copy(node);
        if (!copy || od_node_add_child(parent_copy, copy) != OD_OK) {
            return false;
        }
        if (node == camera) {
            od_scene_set_camera(clone, copy);
            od_camera_follow(
                copy, od_body_node(counterpart(clone, od_node_body(od_camera_followed(camera)))));
        }
        parent = node;
        parent_copy = copy;
    }
    return true;
}

static bool copy_model_bodies(od_model *copy, const od_retained_bodies *bodies,
                              od_status (*add)(od_model *, od_body *)) {
    for (int i = 0; i < bodies->count; i++) {
        od_body *body = counterpart(copy->scene, bodies->items[i]);
        if (body && add(copy, body) != OD_OK) {
            return false;
        }
    }
    return true;
}

static bool copy_model(od_scene *clone, const od_model *model) {
    od_model *copy = od_model_create(clone, model->type, model->name, NULL, model->state_size);
    if (!copy || !copy_model_bodies(copy, &model->bodies, od_model_add_body) ||
        !copy_model_bodies(copy, &model->needs, od_model_depend_on)) {
        return false;
    }
    memcpy(copy->state, model->state, model->state_size);
    for (int i = 0; i < model->signal_groups.count; i++) {
        const od_signal_group *group = &model->signal_groups.items[i];
        if (od_model_add_signals(copy, group->owner, group->fields, group->index) != OD_OK) {
            return false;
        }
    }
    copy->data = model->hooks.clone(model, copy);
    return copy->data || !model->data;
}

static bool copy_contents(od_scene *clone, const od_scene *scene) {
    clone->counters = scene->counters;
    bool copied = od_world_copy(&clone->world, &scene->world) &&
                  copy_names(&clone->material_names, &scene->material_names) &&
                  copy_names(&clone->category_names, &scene->category_names) &&
                  od_scene_reserve_body(clone, scene->bodies.count, scene->world.parts.count) &&
                  od_scene_reserve_joint(clone, scene->joints.count, scene->world.joints.count);
    for (int set = 0; set < OD_REPORT_SETS && copied; set++) {
        const od_reports *reports = &scene->reports[set].list;
        copied = od_reserve_reports(&clone->reports[set], reports->count, scene->world.parts.count);
        if (copied) {
            od_replace_reports(clone, set, reports);
        }
    }
    for (int i = 0; i < scene->bodies.count && copied; i++) {
        copied = copy_body(clone, od_roster_at(&scene->bodies, i));
    }
    for (int i = 0; i < scene->joints.count && copied; i++) {
        copied = copy_joint(clone, od_roster_at(&scene->joints, i));
    }
    copied = copied && copy_tree(clone, scene);
    for (int i = 0; i < scene->models.count && copied; i++) {
        const od_model *model = od_roster_at(&scene->models, i);
        copied = !model->hooks.clone || copy_model(clone, model);
    }
    return copied;
}

od_scene *od_scene_clone(od_scene *scene) {
    if (!od_require_at_rest(scene, "clone")) {
        return NULL;
    }
    /* Only the clone itself goes to the caller's pool, so another thread may take it at once. */
    od_pool *pool = od_pool_push("clone");
    od_scene *clone = od_scene_create(&scene->def);
    clone = clone && copy_contents(clone, scene) ? od_retain(clone) : NULL;
    od_pool_pop(pool);
    return od_autorelease(clone);
}
