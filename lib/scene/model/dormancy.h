/* A dormant model is skipped, at no cost, until something stirs: a body wakes or is edited, one
 * comes near a lookout, or a snapshot is restored. Then all are roused, and each looks whether it
 * has work to do. */
#ifndef OD_SCENE_MODEL_DORMANCY_H
#define OD_SCENE_MODEL_DORMANCY_H

#include "scene/model/model.h"
#include "scene/state/scene.h"

/* From `control` or `before_solve`. If it is roused later in the tick, but before the solve, its
 * `before_solve` runs then. */
void od_model_go_dormant(od_model *model);

/* For a change that the world does not see. */
static inline void od_stir_models(od_scene *scene) {
    scene->dormancy.is_stirred = true;
}

/* Rouses the models if something has stirred, and returns whether it did. With `serves` it runs
 * the `before_solve` of each. */
bool od_rouse_models(od_scene *scene, bool serves);

/* Makes the function below quick, until a model comes, goes or changes. */
void od_list_running_models(od_scene *scene);

/* The first place in the roster, from this one on, whose model is not dormant. */
static inline int od_next_running_model(const od_scene *scene, int place) {
    const od_dormancy *dormancy = &scene->dormancy;
    if (dormancy->count > 0 && !dormancy->is_stale) {
        return dormancy->running.items[place];
    }
    while (dormancy->count > 0 && place < scene->models.count &&
           ((const od_model *)od_roster_at(&scene->models, place))->is_dormant) {
        place++;
    }
    return place;
}

#endif
