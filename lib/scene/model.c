#include "scene/model.h"

#include "base/validate.h"
#include "scene/body.h"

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

static od_model *find_model(const od_scene *scene, const od_model_class *type, const char *name) {
    for (int i = 0; i < scene->models.count && name; i++) {
        od_model *model = scene->models.items[i];
        if (model->type == type && model->name && strcmp(model->name, name) == 0) {
            return model;
        }
    }
    return NULL;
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
    if (find_model(scene, type, name)) {
        od_fail_field("name", "another %s is called \"%s\"", type->kind, name);
        return NULL;
    }
    od_model *model = od_object_create_retained(&od_model_object_class, sizeof *model);
    if (!model) {
        return NULL;
    }
    model->name = name ? strdup(name) : NULL;
    model->state = calloc(1, state_size + 1);
    if ((name && !model->name) || !model->state || !od_array_push(&scene->models, model)) {
        od_release(model);
        od_out_of_memory();
        return NULL;
    }
    memcpy(&model->hooks, type, type->struct_size);
    model->scene = scene;
    model->type = type;
    model->data = data;
    model->state_size = state_size;
    return od_autorelease(od_retain(model));
}

od_model *od_scene_find_model(const od_scene *scene, const od_model_class *type, const char *name) {
    if (!od_require_object("scene", scene) || !require_class(type) ||
        !od_require_given("name", name)) {
        return NULL;
    }
    od_model *model = find_model(scene, type, name);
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

static od_status keep_body(const od_model *model, od_retained_bodies *bodies, od_body *body) {
    if (!od_require_body_in(model->scene, "body", body) || !od_array_push(bodies, body)) {
        return od_last_status();
    }
    od_retain(body);
    return OD_OK;
}

od_status od_model_depend_on(od_model *model, od_body *body) {
    od_status status = require_model(model) ? keep_body(model, &model->needs, body) : OD_INVALID;
    if (status == OD_OK) {
        body->has_dependents = true;
    }
    return status;
}

od_status od_model_add_body(od_model *model, od_body *body) {
    return require_model(model) ? keep_body(model, &model->bodies, body) : OD_INVALID;
}

int od_model_body_count(const od_model *model) {
    return model ? model->bodies.count : 0;
}

od_body *od_model_body(const od_model *model, int index) {
    return index >= 0 && index < od_model_body_count(model) ? model->bodies.items[index] : NULL;
}

od_status od_model_add_signals(od_model *model, const char *owner, const od_signal_field *fields,
                               int index) {
    if (!require_model(model) || !od_require_given("owner", owner) ||
        !od_require_given("fields", fields)) {
        return OD_INVALID;
    }
    od_signal_group group = {strdup(owner), fields, index};
    if (!group.owner || !od_array_push(&model->signal_groups, group)) {
        free(group.owner);
        return od_out_of_memory();
    }
    return OD_OK;
}
