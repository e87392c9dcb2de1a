/* Running a scene's ticks. */
#include "base/scalar.h"
#include "base/ticks.h"
#include "base/validate.h"
#include "event/scheduler_internal.h"
#include "scene/contact/contacts.h"
#include "scene/contact/reports.h"
#include "scene/faults.h"
#include "scene/model/dormancy.h"
#include "scene/solver_warnings.h"

/* Elapsed times that add up to a whole step but for rounding make a tick. */
static const double ROUNDING_SHARE = 1e-9;

void od_scene_publish(od_scene *scene, od_topic topic, const void *first, const void *second,
                      const void *payload) {
    if (od_bus_is_heard(scene->bus, topic)) {
        od_message message = {.topic = topic,
                              .scene = scene,
                              .tick = scene->counters.tick,
                              .time = od_scene_time(scene),
                              .elapsed = scene->world.settings.step,
                              .subjects = {first, second},
                              .payload = payload};
        od_bus_publish(scene->bus, &message);
    }
}

/* A hook may add models, which then run too. */
#define RUN_MODELS(scene, hook)                                              \
    for (int i = od_next_running_model(scene, 0); i < (scene)->models.count; \
         i = od_next_running_model(scene, i + 1)) {                          \
        od_model *model = od_roster_at(&(scene)->models, i);                 \
        if (model->hooks.hook) {                                             \
            model->hooks.hook(model);                                        \
        }                                                                    \
    }

static void take_inputs(od_scene *scene) {
    scene->phase = OD_SCENE_BEFORE_SOLVE;
    od_roster_compact(&scene->models);
    od_scene_publish(scene, OD_PHYSICS_STEP, NULL, NULL, NULL);
    od_scheduler_run_tick(scene->scheduler, scene->world.settings.step);
    od_rouse_models(scene, false);
    od_list_running_models(scene);
    RUN_MODELS(scene, control)
    od_rouse_models(scene, false);
    RUN_MODELS(scene, before_solve)
}

static bool serve_roused_models(void *context) {
    od_scene *scene = context;
    scene->phase = OD_SCENE_BEFORE_SOLVE;
    bool served = od_rouse_models(scene, true);
    scene->phase = OD_SCENE_SOLVING;
    return served;
}

static void give_results(od_scene *scene) {
    scene->phase = OD_SCENE_REPORTING;
    od_open_reports(scene);
    RUN_MODELS(scene, after_solve)
    od_close_reports(scene);

    scene->phase = OD_SCENE_AFTER_SOLVE;
    od_publish_contacts(scene);
    const od_int_array *broken = &scene->controller.tick.broken_joints;
    for (int i = 0; i < broken->count; i++) {
        const od_joint *joint = scene->joint_handles.items[broken->items[i]];
        od_scene_publish(scene, OD_JOINT_BREAK, joint, NULL, joint);
    }
    RUN_MODELS(scene, sense)
    od_scene_publish(scene, OD_POST_STEP, NULL, NULL, NULL);
}

static void run_tick(od_scene *scene) {
    od_scene_hold(scene);
    od_controller_begin(&scene->controller);
    take_inputs(scene);

    scene->phase = OD_SCENE_SOLVING;
    od_status status =
        od_controller_step(&scene->controller, (od_late_inputs){serve_roused_models, scene});
    if (status == OD_OK) {
        scene->counters.tick++;
        od_review_solves(scene);
        give_results(scene);
    } else {
        od_note_failed_step(scene, status);
    }
    od_controller_end(&scene->controller);
    scene->phase = OD_SCENE_AT_REST;
    od_scene_let_go(scene);
}

od_status od_scene_step(od_scene *scene, uint64_t ticks) {
    if (!od_require_at_rest(scene, "step") ||
        (ticks > 0 && !scene->start && od_scene_mark_start(scene) != OD_OK)) {
        return od_last_status();
    }
    OD_STRONG(od_scene, alive, scene);
    for (uint64_t i = 0; i < ticks && scene->counters.failure == OD_OK; i++) {
        OD_POOL_SCOPE;
        run_tick(scene);
    }
    od_status status = scene->counters.failure;
    return status == OD_OK ? OD_OK : od_fail(status, "%s", scene->counters.failure_text);
}

od_status od_scene_run(od_scene *scene, double seconds) {
    if (!od_require_object("scene", scene) || !od_require_not_negative("seconds", seconds)) {
        return od_last_status();
    }
    return od_scene_step(scene, od_nearest_tick(seconds, scene->world.settings.step));
}

od_status od_scene_advance(od_scene *scene, double seconds) {
    if (!od_require_at_rest(scene, "advance") || !od_require_not_negative("seconds", seconds)) {
        return od_last_status();
    }
    double step = scene->world.settings.step;
    double taken = od_min(seconds, od_scene_max_catch_up(scene));
    scene->dropped_time += seconds - taken;
    double ticks = floor((scene->carried_time + taken) / step + ROUNDING_SHARE);
    scene->carried_time = od_max(scene->carried_time + taken - ticks * step, 0);
    return od_scene_step(scene, (uint64_t)od_min(ticks, OD_LARGEST_VALUE));
}

double od_scene_max_catch_up(const od_scene *scene) {
    return scene ? od_max(scene->def.max_catch_up, scene->world.settings.step) : NAN;
}

double od_scene_interpolation(const od_scene *scene) {
    return scene ? od_min(scene->carried_time / scene->world.settings.step, 1) : 1;
}

double od_scene_dropped_time(const od_scene *scene) {
    return scene ? scene->dropped_time : 0;
}

uint64_t od_scene_tick(const od_scene *scene) {
    return scene ? scene->counters.tick : 0;
}

double od_scene_time(const od_scene *scene) {
    return scene ? (double)scene->counters.tick * scene->world.settings.step : 0;
}

double od_scene_time_step(const od_scene *scene) {
    return scene ? scene->world.settings.step : NAN;
}

const od_tick_stats *od_scene_stats(const od_scene *scene) {
    return scene ? &scene->controller.stats : NULL;
}

void od_scene_time_stages(od_scene *scene, bool on) {
    if (scene) {
        scene->controller.timing = on;
    }
}

const char *od_tick_stage_name(od_tick_stage stage) {
    static const char *const names[OD_TICK_STAGE_COUNT] = {
        [OD_TICK_INPUTS] = "inputs",
        [OD_TICK_BROAD_PHASE] = "broad phase",
        [OD_TICK_NARROW_PHASE] = "narrow phase",
        [OD_TICK_ISLANDS] = "islands",
        [OD_TICK_ODE_SOLVER] = "ODE solver",
        [OD_TICK_TUNED_SOLVER] = "tuned solver",
        [OD_TICK_INTEGRATE] = "integrate",
        [OD_TICK_MESSAGES] = "messages",
    };
    return (unsigned)stage < OD_TICK_STAGE_COUNT ? names[stage] : "";
}
