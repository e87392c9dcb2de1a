#include "base/validate.h"
#include "event/scheduler_internal.h"
#include "physics/state/packed_world.h"
#include "scene/body/body.h"
#include "scene/contact/reports.h"
#include "scene/joint/joint.h"
#include "scene/model/dormancy.h"
#include "scene/model/model.h"
#include "scene/state/model_names.h"

typedef struct saved_body {
    od_body *body;
    od_node *parent; /* of its node */
    od_jump_marks jumps;
} saved_body;

struct od_snapshot {
    od_weak *scene;
    od_packed_world world;
    od_scene_counters counters;
    od_reports reports[OD_REPORT_SETS];
    void *timers;

    /* What keeps the objects below: each itself, or if `is_weak` a weak reference to it. */
    OD_ARRAY(void *) references;
    bool is_weak;
    OD_ARRAY(saved_body) bodies;
    OD_ARRAY(od_joint *) joints;
    OD_ARRAY(od_model *) models;

    OD_ARRAY(od_user_state) user_states;
    OD_ARRAY(char) bytes; /* the models' states, and then the users' */
};

static void destroy_snapshot(void *object) {
    od_snapshot *snapshot = object;
    for (int i = snapshot->references.count - 1; i >= 0; i--) {
        od_release(snapshot->references.items[i]);
    }
    od_array_free(&snapshot->references);
    od_release(snapshot->timers);
    od_release(snapshot->scene);
    od_packed_world_free(&snapshot->world);
    for (int set = 0; set < OD_REPORT_SETS; set++) {
        od_array_free(&snapshot->reports[set]);
    }
    od_array_free(&snapshot->bodies);
    od_array_free(&snapshot->joints);
    od_array_free(&snapshot->models);
    od_array_free(&snapshot->user_states);
    od_array_free(&snapshot->bytes);
}

static const od_class snapshot_class = {.name = "snapshot", .destroy = destroy_snapshot};

static bool save_bytes(od_snapshot *snapshot, const void *bytes, size_t size) {
    int start = snapshot->bytes.count;
    if (size >= (size_t)(INT_MAX - start)) {
        od_out_of_memory();
        return false;
    }
    if (!od_array_reserve(&snapshot->bytes, start + (int)size + 1)) {
        return false;
    }
    memcpy(snapshot->bytes.items + start, bytes, size);
    snapshot->bytes.count += (int)size;
    return true;
}

/* There is room for it. */
static bool refer_to(od_snapshot *snapshot, void *object) {
    void *reference = snapshot->is_weak && object ? od_weak_create(object) : object;
    if (reference) {
        snapshot->references.items[snapshot->references.count++] = od_retain(reference);
    }
    return reference || !object;
}

static bool save_contents(od_snapshot *snapshot, const od_scene *scene) {
    int objects = 2 * scene->bodies.count + scene->joints.count + scene->models.count;
    if (!od_array_reserve(&snapshot->references, objects) ||
        !od_array_reserve(&snapshot->bodies, scene->bodies.count) ||
        !od_array_reserve(&snapshot->joints, scene->joints.count) ||
        !od_array_reserve(&snapshot->models, scene->models.count) ||
        !od_array_copy(&snapshot->user_states, &scene->user_states)) {
        return false;
    }
    bool saved = true;
    for (int i = 0; i < scene->bodies.count && saved; i++) {
        od_body *body = od_roster_at(&scene->bodies, i);
        od_node *parent = od_node_parent(body->node);
        snapshot->bodies.items[snapshot->bodies.count++] = (saved_body){body, parent, body->jumps};
        saved = refer_to(snapshot, body) && refer_to(snapshot, parent);
    }
    for (int i = 0; i < scene->joints.count && saved; i++) {
        od_joint *joint = od_roster_at(&scene->joints, i);
        snapshot->joints.items[snapshot->joints.count++] = joint;
        saved = refer_to(snapshot, joint);
    }
    for (int i = 0; i < scene->models.count && saved; i++) {
        od_model *model = od_roster_at(&scene->models, i);
        snapshot->models.items[snapshot->models.count++] = model;
        saved = refer_to(snapshot, model) && save_bytes(snapshot, model->state, model->state_size);
    }
    for (int i = 0; i < scene->user_states.count && saved; i++) {
        saved = save_bytes(snapshot, scene->user_states.items[i].address,
                           scene->user_states.items[i].size);
    }
    return saved;
}

typedef enum snapshot_form { STRONG, WEAK, COMPRESSED } snapshot_form;

static od_snapshot *take_snapshot(od_scene *scene, snapshot_form form) {
    od_snapshot *snapshot = od_require_at_rest(scene, "save")
                                ? od_object_create(&snapshot_class, sizeof *snapshot)
                                : NULL;
    if (!snapshot) {
        return NULL;
    }
    snapshot->is_weak = form == WEAK;
    snapshot->counters = scene->counters;
    snapshot->scene = od_retain(od_weak_create(scene));
    snapshot->timers = od_retain(od_scheduler_save(scene->scheduler));
    bool saved = snapshot->scene && snapshot->timers &&
                 od_world_pack(&snapshot->world, &scene->world, form == COMPRESSED) &&
                 save_contents(snapshot, scene);
    for (int set = 0; set < OD_REPORT_SETS && saved; set++) {
        saved = od_array_copy(&snapshot->reports[set], &scene->reports[set].list);
    }
    return saved ? snapshot : NULL;
}

od_snapshot *od_snapshot_create(od_scene *scene) {
    return take_snapshot(scene, STRONG);
}

od_snapshot *od_snapshot_create_weak(od_scene *scene) {
    return take_snapshot(scene, WEAK);
}

bool od_snapshot_has_expired(const od_snapshot *snapshot) {
    for (int i = 0; snapshot && snapshot->is_weak && i < snapshot->references.count; i++) {
        if (!od_weak_get(snapshot->references.items[i])) {
            return true;
        }
    }
    return false;
}

uint64_t od_snapshot_tick(const od_snapshot *snapshot) {
    return snapshot ? snapshot->counters.tick : 0;
}

/* Everything that can fail, before anything changes. */
static bool prepare(od_scene *scene, const od_snapshot *snapshot, od_world *world) {
    bool ready = od_world_unpack(world, &snapshot->world) &&
                 od_scene_reserve_body(scene, snapshot->bodies.count, world->parts.count) &&
                 od_scene_reserve_joint(scene, snapshot->joints.count, world->joints.count) &&
                 od_roster_reserve(&scene->models, snapshot->models.count);
    for (int set = 0; set < OD_REPORT_SETS && ready; set++) {
        ready = od_reserve_reports(&scene->reports[set], snapshot->reports[set].count,
                                   world->parts.count);
    }
    /* Materials that were defined since stay defined. */
    for (int i = world->materials.entries.count; i < scene->material_names.count && ready; i++) {
        ready = od_array_push(&world->materials.entries, scene->world.materials.entries.items[i]);
    }
    return ready && od_scheduler_restore(scene->scheduler, snapshot->timers) == OD_OK;
}

/* The pool keeps them until it is known which come back. */
static void turn_out_contents(od_scene *scene) {
    for (int i = 0; i < scene->models.count; i++) {
        ((od_model *)od_autorelease(od_roster_at(&scene->models, i)))->scene = NULL;
    }
    for (int i = 0; i < scene->joints.count; i++) {
        ((od_joint *)od_autorelease(od_roster_at(&scene->joints, i)))->scene = NULL;
    }
    for (int i = 0; i < scene->bodies.count; i++) {
        od_body_leave(od_autorelease(od_roster_at(&scene->bodies, i)));
    }
    od_roster_clear(&scene->models);
    od_roster_clear(&scene->joints);
    od_roster_clear(&scene->bodies);
    od_model_names_free(&scene->model_names);
    od_directory_forget(&scene->directory);
    od_name_map_clear(&scene->body_names);
    od_name_map_clear(&scene->joint_names);
}

static bool is_registered(const od_scene *scene, od_user_state state) {
    for (int i = 0; i < scene->user_states.count; i++) {
        if (scene->user_states.items[i].address == state.address &&
            scene->user_states.items[i].size == state.size) {
            return true;
        }
    }
    return false;
}

static void bring_back_contents(od_scene *scene, const od_snapshot *snapshot) {
    for (int i = 0; i < snapshot->bodies.count; i++) {
        const saved_body *saved = &snapshot->bodies.items[i];
        saved->body->jumps = saved->jumps;
        od_body_enter(saved->body, scene);
    }
    for (int i = 0; i < snapshot->joints.count; i++) {
        od_joint_enter(snapshot->joints.items[i], scene);
    }
    const char *bytes = snapshot->bytes.items;
    for (int i = 0; i < snapshot->models.count; i++) {
        od_model *model = snapshot->models.items[i];
        od_model_enter(model, scene);
        memcpy(model->state, bytes, model->state_size);
        bytes += model->state_size;
    }
    for (int i = 0; i < snapshot->user_states.count; i++) {
        od_user_state state = snapshot->user_states.items[i];
        if (is_registered(scene, state)) {
            memcpy(state.address, bytes, state.size);
        }
        bytes += state.size;
    }
}

static void mend_tree(od_scene *scene, const od_snapshot *snapshot, od_body *const *earlier,
                      int earlier_count) {
    for (int i = 0; i < earlier_count; i++) {
        if (!earlier[i]->scene) {
            od_node_remove(earlier[i]->node);
        }
    }
    for (int i = 0; i < snapshot->bodies.count; i++) {
        const saved_body *saved = &snapshot->bodies.items[i];
        if (od_node_scene(saved->body->node) != scene) {
            od_node_add_child(od_node_scene(saved->parent) == scene ? saved->parent : scene->root,
                              saved->body->node);
        }
    }
}

static void replace_state(od_scene *scene, const od_snapshot *snapshot, const od_world *world) {
    turn_out_contents(scene);
    od_world_free(&scene->world);
    scene->world = *world;
    scene->counters = snapshot->counters;
    scene->carried_time = 0;
    for (int set = 0; set < OD_REPORT_SETS; set++) {
        od_replace_reports(scene, set, &snapshot->reports[set]);
    }
    od_stir_models(scene);
    od_ode_solver_forget(scene->controller.solvers.ode);
    bring_back_contents(scene, snapshot);
}

od_status od_scene_restore(od_scene *scene, const od_snapshot *snapshot) {
    if (!od_require_at_rest(scene, "restore") || !od_require_object("snapshot", snapshot)) {
        return od_last_status();
    }
    if (od_weak_get(snapshot->scene) != scene) {
        return od_fail_field("snapshot", "the snapshot is of another scene");
    }
    if (od_snapshot_has_expired(snapshot)) {
        return od_fail(OD_NOT_FOUND,
                       "the snapshot is weak, and something in it has been destroyed");
    }
    OD_POOL_SCOPE;
    OD_STRONG(const od_snapshot, alive, snapshot);
    /* A hook that runs meanwhile may give up the last reference to one. */
    for (int i = 0; snapshot->is_weak && i < snapshot->references.count; i++) {
        od_autorelease(od_weak_retain(snapshot->references.items[i]));
    }
    od_world world = {0};
    OD_ARRAY(od_body *) earlier = {0};
    if (!od_array_reserve(&earlier, scene->bodies.count) || !prepare(scene, snapshot, &world)) {
        od_world_free(&world);
        od_array_free(&earlier);
        return od_last_status();
    }
    for (; earlier.count < scene->bodies.count; earlier.count++) {
        earlier.items[earlier.count] = od_roster_at(&scene->bodies, earlier.count);
    }
    od_scene_hold(scene);
    scene->phase = OD_SCENE_RESTORING;
    replace_state(scene, snapshot, &world);
    mend_tree(scene, snapshot, earlier.items, earlier.count);
    od_array_free(&earlier);
    scene->phase = OD_SCENE_AT_REST;
    for (int i = 0; i < scene->models.count; i++) {
        od_model *model = od_roster_at(&scene->models, i);
        if (model->hooks.restored) {
            model->hooks.restored(model);
        }
    }
    od_scene_let_go(scene);
    return OD_OK;
}

od_status od_scene_mark_start(od_scene *scene) {
    OD_POOL_SCOPE;
    od_snapshot *start = take_snapshot(scene, COMPRESSED);
    if (!start) {
        return od_last_status();
    }
    od_release(scene->start);
    scene->start = od_retain(start);
    return OD_OK;
}

od_status od_scene_return_to_start(od_scene *scene) {
    if (!od_require_at_rest(scene, "reset") ||
        (scene->start && od_scene_restore(scene, scene->start) != OD_OK)) {
        return od_last_status();
    }
    scene->dropped_time = 0;
    return OD_OK;
}

od_status od_scene_reset(od_scene *scene) {
    OD_STRONG(od_scene, alive, scene);
    od_status status = od_scene_return_to_start(scene);
    if (status == OD_OK) {
        od_scene_publish(scene, OD_RESET, NULL, NULL, NULL);
    }
    return status;
}

od_status od_scene_register_state(od_scene *scene, void *state, size_t size) {
    if (!od_require_object("scene", scene) || !od_require_given("state", state)) {
        return OD_INVALID;
    }
    od_scene_forget_state(scene, state);
    od_user_state registered = {state, size};
    if (!od_array_push(&scene->user_states, registered)) {
        return OD_NO_MEMORY;
    }
    /* While the scene is still at its start, the state becomes part of that start. */
    od_snapshot *start = scene->start;
    if (start && start->counters.tick == scene->counters.tick &&
        !(od_array_reserve(&start->user_states, start->user_states.count + 1) &&
          save_bytes(start, state, size) && od_array_push(&start->user_states, registered))) {
        scene->user_states.count--;
        return OD_NO_MEMORY;
    }
    return OD_OK;
}

void od_scene_forget_state(od_scene *scene, const void *state) {
    for (int i = 0; scene && i < scene->user_states.count; i++) {
        if (scene->user_states.items[i].address == state) {
            od_array_remove(&scene->user_states, i);
            return;
        }
    }
}
