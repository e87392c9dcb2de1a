/* The inside of a model. */
#ifndef OD_SCENE_MODEL_MODEL_H
#define OD_SCENE_MODEL_MODEL_H

#include "base/array.h"

#include <odeon/model.h>
#include <odeon/object.h>

typedef struct od_signal_group {
    char *owner;
    const od_signal_field *fields;
    int index;
} od_signal_group;

typedef OD_ARRAY(od_body *) od_retained_bodies;

struct od_model {
    od_scene *scene; /* NULL while it is out of the scene */
    uint32_t id;     /* in order of creation */
    bool is_dormant; /* see dormancy.h */
    const od_model_class *type;
    od_model_class hooks; /* the class, with NULL for what it predates */
    char *name;
    void *data;
    void *state;
    size_t state_size;
    OD_ARRAY(od_signal_group) signal_groups;
    od_retained_bodies bodies, needs;
};

extern const od_class od_model_object_class;

/* The scene's roster must have room. Leaving does not release the model. */
void od_model_enter(od_model *model, od_scene *scene);
void od_model_leave(od_model *model);

uint32_t od_latest_model_id(const od_scene *scene);

/* Gives new ids to the models with ids above `after` and up to `last`, as if they were made now. */
bool od_run_models_last(od_scene *scene, uint32_t after, uint32_t last);

/* As od_scene_find_model, without a message. */
od_model *od_find_model(const od_scene *scene, const od_model_class *type, const char *name);

/* The first body of the oldest model of this name that has any, or NULL. */
od_body *od_find_model_body(const od_scene *scene, const char *name);

/* The oldest model that has the body among its own, or NULL. */
od_model *od_body_model(const od_body *body);

#endif
