#include "scene/model/model.h"

#include "base/validate.h"
#include "scene/body/body.h"
#include "scene/state/model_names.h"

static void release_bodies(od_retained_bodies *bodies) {
    for (int i = 0; i < bodies->count; i++) {
        od_release(bodies->items[i]);
    }
    od_array_free(bodies);
}

static void destroy_model(void *object) {
    od_model *model = object;
    if (model->hooks.destroy && model->data) {
        model->hooks.destroy(model->data);
    }
    for (int i = 0; i < model->signal_groups.count; i++) {
        free(model->signal_groups.items[i].owner);
    }
    od_array_free(&model->signal_groups);
    release_bodies(&model->bodies);
    release_bodies(&model->needs);
    free(model->state);
    free(model->name);
}

const od_class od_model_object_class = {.name = "model", .destroy = destroy_model};

static void stake_claims(od_model *model, const od_retained_bodies *bodies) {
    for (int i = 0; i < bodies->count; i++) {
        od_body *body = bodies->items[i];
        od_claim claim = {model, bodies == &model->needs};
        od_world_check_memory(&model->scene->world,
                              !body->scene || od_array_push(&body->claims, claim));
    }
}

static void drop_claims(const od_model *model, const od_retained_bodies *bodies) {
    for (int i = 0; i < bodies->count; i++) {
        od_body *body = bodies->items[i];
        for (int k = body->claims.count - 1; k >= 0; k--) {
            if (body->claims.items[k].model == model) {
                od_array_remove(&body->claims, k);
                break;
            }
        }
    }
}

void od_model_enter(od_model *model, od_scene *scene) {
    model->scene = scene;
    od_roster_add(&scene->models, od_retain(model), model->id);
    scene->dormancy.is_stale = true;
    od_directory_forget(&scene->directory);
    bool named = !model->name || od_model_names_add(&scene->model_names, model->name, model);
    for (int i = 0; i < model->signal_groups.count && named; i++) {
        named = od_model_names_add(&scene->model_names, model->signal_groups.items[i].owner, model);
    }
    od_world_check_memory(&scene->world, named);
    stake_claims(model, &model->bodies);
    stake_claims(model, &model->needs);
}

uint32_t od_latest_model_id(const od_scene *scene) {
    return scene->latest_model_id;
}

bool od_run_models_last(od_scene *scene, uint32_t after, uint32_t last) {
    od_roster *models = &scene->models;
    for (int i = 0; i < models->count;) {
        od_model *model = od_roster_at(models, i);
        if (model->id <= after || model->id > last) {
            i++;
            continue;
        }
        if (!od_roster_reserve(models, models->count + 1)) {
            return false;
        }
        od_roster_remove(models, model->id);
        model->id = ++scene->latest_model_id;
        od_roster_add(models, model, model->id);
        scene->dormancy.is_stale = true;
    }
    od_directory_forget(&scene->directory);
    return true;
}

void od_model_leave(od_model *model) {
    od_scene *scene = model->scene;
    od_roster_remove(&scene->models, model->id);
    scene->dormancy.count -= model->is_dormant;
    scene->dormancy.is_stale = true;
    model->is_dormant = false;
    od_directory_forget(&scene->directory);
    if (model->name) {
        od_model_names_remove(&scene->model_names, model->name, model);
    }
    for (int i = 0; i < model->signal_groups.count; i++) {
        od_model_names_remove(&scene->model_names, model->signal_groups.items[i].owner, model);
    }
    drop_claims(model, &model->bodies);
    drop_claims(model, &model->needs);
    model->scene = NULL;
}

od_model *od_find_model(const od_scene *scene, const od_model_class *type, const char *name) {
    od_model_list named = name ? od_models_named(&scene->model_names, name) : (od_model_list){0};
    for (int i = 0; i < named.count; i++) {
        od_model *model = named.items[i];
        if (model->type == type && model->name && strcmp(model->name, name) == 0) {
            return model;
        }
    }
    return NULL;
}

od_body *od_find_model_body(const od_scene *scene, const char *name) {
    od_model_list named = od_models_named(&scene->model_names, name);
    const od_model *oldest = NULL;
    for (int i = 0; i < named.count; i++) {
        const od_model *model = named.items[i];
        if (model->bodies.count > 0 && strcmp(od_model_name(model), name) == 0 &&
            (!oldest || model->id < oldest->id)) {
            oldest = model;
        }
    }
    return od_model_body(oldest, 0);
}

static bool require_class(const od_model_class *type) {
    if (type && (type->struct_size < offsetof(od_model_class, control) ||
                 type->struct_size > sizeof *type)) {
        od_fail_field("struct_size",
                      "a model class must have struct_size = sizeof(od_model_class)");
        return false;
    }
    return od_require_given("type", type) && od_require_given("kind", type->kind);
}

od_model *od_model_create(od_scene *scene, const od_model_class *type, const char *name, void *data,
                          size_t state_size) {
    if (!od_require_changeable(scene) || !require_class(type)) {
        return NULL;
    }
    if (od_find_model(scene, type, name)) {
        od_fail_field("name", "another %s is called \"%s\"", type->kind, name);
        return NULL;
    }
    od_model *model = od_object_create_retained(&od_model_object_class, sizeof *model);
    if (!model) {
        return NULL;
    }
    model->name = name ? strdup(name) : NULL;
    model->state = calloc(1, state_size + 1);
    if ((name && !model->name) || !model->state ||
        !od_roster_reserve(&scene->models, scene->models.count + 1)) {
        od_release(model);
        od_out_of_memory();
        return NULL;
    }
    memcpy(&model->hooks, type, type->struct_size);
    model->id = ++scene->latest_model_id;
    model->type = type;
    model->data = data;
    model->state_size = state_size;
    od_model_enter(model, scene);
    return od_autorelease(model);
}

od_model *od_scene_find_model(const od_scene *scene, const od_model_class *type, const char *name) {
    if (!od_require_object("scene", scene) || !require_class(type) ||
        !od_require_given("name", name)) {
        return NULL;
    }
    od_model *model = od_find_model(scene, type, name);
    if (!model) {
        od_fail(OD_NOT_FOUND, "there is no %s \"%s\"", type->kind, name);
    }
    return model;
}

od_scene *od_model_scene(const od_model *model) {
    return model ? model->scene : NULL;
}

const od_model_class *od_model_get_class(const od_model *model) {
    return model ? model->type : NULL;
}

const char *od_model_name(const od_model *model) {
    return model && model->name ? model->name : "";
}

void *od_model_data(const od_model *model) {
    return model ? model->data : NULL;
}

void *od_model_state(const od_model *model) {
    return model ? model->state : NULL;
}

static bool require_model(const od_model *model) {
    if (model && !model->scene) {
        od_fail_field("model", "the %s has been removed", model->hooks.kind);
        return false;
    }
    return od_require_object("model", model);
}

static od_status keep_body(od_model *model, od_retained_bodies *bodies, od_body *body) {
    if (!od_require_body_in(model->scene, "body", body) ||
        !od_array_reserve(bodies, bodies->count + 1) ||
        !od_array_push(&body->claims, (od_claim){model, bodies == &model->needs})) {
        return od_last_status();
    }
    bodies->items[bodies->count++] = od_retain(body);
    return OD_OK;
}

od_status od_model_depend_on(od_model *model, od_body *body) {
    return require_model(model) ? keep_body(model, &model->needs, body) : OD_INVALID;
}

od_status od_model_add_body(od_model *model, od_body *body) {
    return require_model(model) ? keep_body(model, &model->bodies, body) : OD_INVALID;
}

od_model *od_body_model(const od_body *body) {
    od_model *oldest = NULL;
    for (int i = 0; body && i < body->claims.count; i++) {
        od_claim claim = body->claims.items[i];
        if (!claim.depends && (!oldest || claim.model->id < oldest->id)) {
            oldest = claim.model;
        }
    }
    return oldest;
}

int od_model_body_count(const od_model *model) {
    return model ? model->bodies.count : 0;
}

od_body *od_model_body(const od_model *model, int index) {
    return index >= 0 && index < od_model_body_count(model) ? model->bodies.items[index] : NULL;
}

const char *od_model_signal_owner(const od_model *model, int index) {
    bool exists = model && index >= 0 && index < model->signal_groups.count;
    return exists ? model->signal_groups.items[index].owner : NULL;
}

od_status od_model_add_signals(od_model *model, const char *owner, const od_signal_field *fields,
                               int index) {
    if (!require_model(model) || !od_require_given("owner", owner) ||
        !od_require_given("fields", fields)) {
        return OD_INVALID;
    }
    od_signal_group group = {strdup(owner), fields, index};
    if (!group.owner || !od_array_reserve(&model->signal_groups, model->signal_groups.count + 1) ||
        !od_model_names_add(&model->scene->model_names, owner, model)) {
        free(group.owner);
        return od_out_of_memory();
    }
    model->signal_groups.items[model->signal_groups.count++] = group;
    od_directory_forget(&model->scene->directory);
    return OD_OK;
}
