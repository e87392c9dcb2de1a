#include "scene/model/dormancy.h"

void od_model_go_dormant(od_model *model) {
    od_dormancy *dormancy = &model->scene->dormancy;
    dormancy->count += !model->is_dormant;
    dormancy->is_stale = model->is_dormant = true;
}

bool od_rouse_models(od_scene *scene, bool serves) {
    od_dormancy *dormancy = &scene->dormancy;
    uint64_t stirrings = od_world_stirrings(&scene->world);
    bool rouses = dormancy->count > 0 && (dormancy->is_stirred || dormancy->stirrings != stirrings);
    dormancy->stirrings = stirrings;
    dormancy->is_stirred = false;
    for (int i = 0; rouses && i < scene->models.count; i++) {
        od_model *model = od_roster_at(&scene->models, i);
        if (model->is_dormant) {
            model->is_dormant = false;
            dormancy->count--;
            dormancy->is_stale = true;
            if (serves && model->hooks.before_solve) {
                model->hooks.before_solve(model);
            }
        }
    }
    return rouses;
}

void od_list_running_models(od_scene *scene) {
    od_dormancy *dormancy = &scene->dormancy;
    int count = scene->models.count;
    if (dormancy->count == 0 || !dormancy->is_stale ||
        !od_world_check_memory(&scene->world, od_array_resize(&dormancy->running, count + 1))) {
        return;
    }
    int *running = dormancy->running.items;
    running[count] = count;
    for (int i = count - 1; i >= 0; i--) {
        const od_model *model = od_roster_at(&scene->models, i);
        running[i] = model->is_dormant ? running[i + 1] : i;
    }
    dormancy->is_stale = false;
}
