/* A scene's life, settings and contents. Stepping is in scene_step.c. */
#include "scene/state/scene.h"

#include "base/def.h"
#include "base/random.h"
#include "base/validate.h"
#include "physics/space/ode_space.h"
#include "physics/space/wake.h"
#include "scene/body/body.h"
#include "scene/body/jump.h"
#include "scene/joint/joint.h"
#include "scene/model/model.h"
#include "scene/node/node.h"
#include "scene/state/model_names.h"

#include <odeon/scheduler.h>

OD_DEFINE_DEFAULTS(od_scene, .step = 0.002, .gravity = {0, 0, -9.81}, .sleep = true, .threads = 1,
                   .max_catch_up = 0.25);

/* Everything is cut loose before anything is released, since a model's end may call on the rest. */
static void release_contents(od_scene *scene) {
    for (int i = 0; i < scene->models.count; i++) {
        od_scene_model(scene, i)->scene = NULL;
    }
    for (int i = 0; i < scene->joints.count; i++) {
        od_scene_joint(scene, i)->scene = NULL;
    }
    for (int i = 0; i < scene->bodies.count; i++) {
        od_body_leave(od_roster_at(&scene->bodies, i));
    }
    if (scene->root) {
        od_node_make_root(scene->root, NULL);
    }
    for (int i = 0; i < scene->models.count; i++) {
        od_release(od_roster_at(&scene->models, i));
    }
    for (int i = 0; i < scene->joints.count; i++) {
        od_release(od_roster_at(&scene->joints, i));
    }
    for (int i = 0; i < scene->bodies.count; i++) {
        od_release(od_roster_at(&scene->bodies, i));
    }
}

static void destroy_scene(void *object) {
    od_scene *scene = object;
    release_contents(scene);
    od_release(scene->start);
    od_release(scene->root);
    od_release(scene->scheduler);
    od_release(scene->bus);
    od_controller_free(&scene->controller);
    od_world_free(&scene->world);
    od_roster_free(&scene->bodies);
    od_roster_free(&scene->joints);
    od_roster_free(&scene->models);
    od_array_free(&scene->part_bodies);
    od_array_free(&scene->joint_handles);
    od_name_map_free(&scene->body_names);
    od_name_map_free(&scene->joint_names);
    od_model_names_free(&scene->model_names);
    od_array_free(&scene->directory.sorted);
    od_names_free(&scene->material_names);
    od_names_free(&scene->category_names);
    od_array_free(&scene->user_states);
    od_array_free(&scene->removals);
    for (int i = 0; i < OD_REPORT_SETS; i++) {
        od_array_free(&scene->reports[i].list);
        od_array_free(&scene->reports[i].first);
    }
    od_array_free(&scene->dormancy.running);
    od_array_free(&scene->earlier_reports);
    od_array_free(&scene->candidates);
    od_array_free(&scene->points);
    od_array_free(&scene->visited_pairs);
    od_array_free(&scene->visited_points);
}

static const od_class scene_class = {.name = "scene", .destroy = destroy_scene};

static bool require_def(const od_scene_def *def) {
    return od_require_positive("step", def->step) &&
           od_require_within("step", def->step, 1e-9, 10) &&
           od_require_vector("gravity", def->gravity) &&
           od_require_within("solver", def->solver, OD_SOLVER_AUTO, OD_SOLVER_TUNED) &&
           od_require_within("space", def->space, OD_SPACE_AUTO, OD_SPACE_ODE) &&
           od_require_within("threads", def->threads, 1, OD_MAX_THREADS) &&
           od_require_within("max_catch_up", def->max_catch_up, 0, INFINITY);
}

static bool add_standard_contents(od_scene *scene) {
    scene->bus = od_retain(od_bus_create());
    scene->root = od_retain(od_node_create("scene"));
    scene->scheduler = od_retain(od_scheduler_create());
    if (!scene->bus || !scene->root || !scene->scheduler) {
        return false;
    }
    od_node_make_root(scene->root, scene);
    od_material_def material = od_material_defaults();
    material.name = "default";
    return od_scene_define_material(scene, &material) != OD_NO_MATERIAL &&
           od_scene_category(scene, "default") != 0;
}

od_scene *od_scene_create(const od_scene_def *given) {
    od_scene_def def = od_scene_defaults();
    if ((given && od_def_read(od_scene, &def, given) != OD_OK) || !require_def(&def)) {
        return NULL;
    }
    od_scene *scene = od_object_create(&scene_class, sizeof *scene);
    if (!scene ||
        od_controller_init(&scene->controller, &scene->world, def.vector_width) != OD_OK) {
        return NULL;
    }
    scene->def = def;
    scene->world.settings =
        (od_world_settings){def.step, def.gravity, od_length(def.gravity), def.solver, def.sleep};
    scene->controller.tick.hooks.context = scene;
    if (def.space == OD_SPACE_ODE) {
        scene->controller.tick.ode_space = od_ode_space_create();
        if (!scene->controller.tick.ode_space) {
            return NULL;
        }
    }
    od_choose_narrow_phase(scene);
    od_controller_set_threads(&scene->controller, def.threads);
    od_scene_set_seed(scene, def.seed);
    return add_standard_contents(scene) ? scene : NULL;
}

bool od_require_changeable(const od_scene *scene) {
    if (scene && (scene->phase == OD_SCENE_SOLVING || scene->phase == OD_SCENE_RESTORING)) {
        od_fail(OD_BUSY, "the scene cannot be changed from a filter, a near callback or a restore");
        return false;
    }
    return od_require_object("scene", scene);
}

bool od_require_at_rest(const od_scene *scene, const char *action) {
    if (scene && scene->holds > 0) {
        od_fail(OD_BUSY, "cannot %s a scene from inside its own tick or callback", action);
        return false;
    }
    return od_require_object("scene", scene);
}

od_bus *od_scene_bus(const od_scene *scene) {
    return scene ? scene->bus : NULL;
}

od_node *od_scene_root(const od_scene *scene) {
    return scene ? scene->root : NULL;
}

od_scheduler *od_scene_scheduler(const od_scene *scene) {
    return scene ? scene->scheduler : NULL;
}

od_vec3 od_scene_gravity(const od_scene *scene) {
    return scene ? scene->world.settings.gravity : (od_vec3){0};
}

od_status od_scene_set_gravity(od_scene *scene, od_vec3 gravity) {
    if (!od_require_changeable(scene) || !od_require_vector("gravity", gravity)) {
        return od_last_status();
    }
    if (od_distance(gravity, scene->world.settings.gravity) > 0) {
        scene->world.settings.gravity = gravity;
        scene->world.settings.gravity_strength = od_length(gravity);
        od_wake_all(&scene->world);
    }
    return OD_OK;
}

od_status od_scene_set_threads(od_scene *scene, int threads) {
    if (!od_require_changeable(scene) ||
        !od_require_within("threads", threads, 1, OD_MAX_THREADS)) {
        return od_last_status();
    }
    scene->def.threads = threads;
    od_controller_set_threads(&scene->controller, threads);
    return OD_OK;
}

double od_scene_energy(const od_scene *scene) {
    if (!scene) {
        return NAN;
    }
    double energy = od_world_energy(&scene->world);
    for (int i = 0; i < scene->models.count; i++) {
        const od_model *model = od_roster_at(&scene->models, i);
        energy += model->hooks.energy ? model->hooks.energy(model) : 0;
    }
    return energy;
}

uint64_t od_scene_hash(const od_scene *scene) {
    return scene ? od_world_hash(&scene->world, scene->counters.tick) : 0;
}

uint64_t od_scene_seed(const od_scene *scene) {
    return scene ? scene->counters.seed : 0;
}

void od_scene_set_seed(od_scene *scene, uint64_t seed) {
    if (scene) {
        scene->counters.seed = scene->counters.random = seed;
        od_note_edit(scene);
    }
}

double od_scene_random(od_scene *scene) {
    return scene ? od_random_uniform(&scene->counters.random) : NAN;
}

double od_scene_random_normal(od_scene *scene) {
    return scene ? od_random_normal(&scene->counters.random) : NAN;
}

int od_scene_body_count(const od_scene *scene) {
    return scene ? scene->bodies.count : 0;
}

int od_scene_joint_count(const od_scene *scene) {
    return scene ? scene->joints.count : 0;
}

int od_scene_model_count(const od_scene *scene) {
    return scene ? scene->models.count : 0;
}

static bool is_index(const char *kind, int index, int count) {
    if (index < 0 || index >= count) {
        od_fail(OD_NOT_FOUND, "there is no %s %d: the scene has %d", kind, index, count);
    }
    return index >= 0 && index < count;
}

od_body *od_scene_body(const od_scene *scene, int index) {
    return is_index("body", index, od_scene_body_count(scene)) ? od_roster_at(&scene->bodies, index)
                                                               : NULL;
}

od_joint *od_scene_joint(const od_scene *scene, int index) {
    return is_index("joint", index, od_scene_joint_count(scene))
               ? od_roster_at(&scene->joints, index)
               : NULL;
}

od_model *od_scene_model(const od_scene *scene, int index) {
    return is_index("model", index, od_scene_model_count(scene))
               ? od_roster_at(&scene->models, index)
               : NULL;
}

static void *find_by_name(const od_name_map *names, const char *kind, const char *name) {
    void *found = od_require_given("name", name) ? od_name_map_get(names, name) : NULL;
    if (name && !found) {
        od_fail(OD_NOT_FOUND, "there is no %s \"%s\"", kind, name);
    }
    return found;
}

od_body *od_scene_find_body(const od_scene *scene, const char *name) {
    return od_require_object("scene", scene) ? find_by_name(&scene->body_names, "body", name)
                                             : NULL;
}

od_joint *od_scene_find_joint(const od_scene *scene, const char *name) {
    return od_require_object("scene", scene) ? find_by_name(&scene->joint_names, "joint", name)
                                             : NULL;
}
