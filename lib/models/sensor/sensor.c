/* What all sensors share: their life, their timing and their messages. */
#include "models/sensor/sensor.h"

#include "base/array.h"
#include "base/def.h"
#include "base/validate.h"
#include "models/sensor/noise.h"
#include "scene/body/jump.h"

#include <odeon/joint.h>
#include <odeon/object.h>
#include <odeon/scene.h>

od_pose od_sensor_world_pose(const od_sensor_unit *unit) {
    const od_sensor_def *def = &unit->def;
    od_pose mount = def->body ? od_body_pose(def->body) : od_pose_identity();
    if (od_joint_scene(def->joint)) {
        mount.position = od_joint_anchor(def->joint);
    }
    return od_pose_mul(mount, def->pose);
}

od_vec3 od_sensor_world_velocity(const od_sensor_unit *unit, od_vec3 position) {
    return unit->def.body ? od_body_velocity_at(unit->def.body, position) : od_v3(0, 0, 0);
}

static const od_sensor_reading *expose_reading(od_sensor_unit *unit) {
    const od_held_reading *held = unit->held_count > 0 ? od_latency_delivered(unit) : NULL;
    const void *samples = held ? held + 1 : od_sensor_samples(unit);
    bool has_picture = held ? held->has_picture : unit->state->has_picture;
    od_sensor_reading *reading = &unit->reading;
    *reading = held ? held->reading : unit->state->reading;
    reading->sensor = (od_sensor *)unit->model;
    if (unit->def.type == OD_SENSOR_LIDAR || unit->def.type == OD_SENSOR_HEIGHT_SCANNER) {
        reading->ranges = samples;
        reading->range_count = unit->ray_count;
    } else if (unit->def.type == OD_SENSOR_RADAR) {
        reading->objects = samples;
    } else if (has_picture && unit->def.type == OD_SENSOR_CAMERA) {
        reading->colors = samples;
    } else if (has_picture) {
        reading->depths = samples;
    }
    return reading;
}

static void take_reading(od_sensor_unit *unit) {
    od_sensor_state *state = unit->state;
    const od_scene *scene = od_model_scene(unit->model);
    state->edits_seen = od_scene_edit_count(scene);
    state->seed = od_scene_seed(scene);
    state->reading.time = od_scene_time(scene);
    state->reading.pose = od_sensor_world_pose(unit);
    unit->kind->measure(unit);
    /* The first reading waits for nothing, and nor does that of a batch's new episode. */
    if (unit->held_count > 0 && (state->ticks == 0 || state->seed != state->ticked_seed)) {
        state->delivered = state->reading.number;
        od_latency_hold(unit);
    }
    expose_reading(unit);
}

/* The reading keeps its number, and with that its noise and the clock. */
static void retake_reading(od_sensor_unit *unit) {
    od_sensor_type type = unit->def.type;
    if (type == OD_SENSOR_IMU && od_sensor_mount_jumped(unit)) {
        od_imu_restart(unit);
    }
    if (type == OD_SENSOR_WHEEL_SPEED && od_body_velocity_jumped(unit->def.body)) {
        od_tone_ring_restart(unit);
    }
    unit->state->awaits_forces = type == OD_SENSOR_TOUCH || type == OD_SENSOR_FORCE_TORQUE;
    take_reading(unit);
}

/* A jump sets many bodies, so its reading waits until someone asks for it. */
static void follow_jumps(od_sensor_unit *unit) {
    const od_scene *scene = od_model_scene(unit->model);
    if (scene && unit->state->edits_seen != od_scene_edit_count(scene) &&
        od_sensor_is_outdated(unit)) {
        retake_reading(unit);
    }
}

/* Whether or not anyone has asked, so that asking changes nothing that follows. */
static void settle_jumps(od_model *model) {
    od_sensor_unit *unit = od_model_data(model);
    if (od_sensor_is_outdated(unit)) {
        retake_reading(unit);
    }
}

const od_sensor_reading *od_model_reading(const od_model *model) {
    od_sensor_unit *unit = od_model_data(model);
    follow_jumps(unit);
    return expose_reading(unit);
}

/* A reading falls on the first tick that ends at or after a multiple of the period. */
static bool is_due(const od_sensor_unit *unit, double step) {
    const double rounding = 1e-6;
    double readings_per_tick = unit->def.rate * step;
    double periods = ((double)unit->state->ticks + rounding) * readings_per_tick;
    return readings_per_tick >= 1 || periods >= (double)(unit->state->reading.number + 1);
}

static void publish(od_sensor_unit *unit, od_scene *scene) {
    od_message message = {.topic = OD_SENSOR_READING,
                          .scene = scene,
                          .tick = od_scene_tick(scene),
                          .time = od_scene_time(scene),
                          .elapsed = od_scene_time_step(scene),
                          .subjects = {unit->model, unit->def.body},
                          .payload = &unit->reading};
    od_bus_publish(od_scene_bus(scene), &message);
}

static void begin_tick(od_model *model) {
    od_sensor_unit *unit = od_model_data(model);
    if (unit->def.type == OD_SENSOR_IMU) {
        od_imu_begin_tick(unit);
    }
}

static void sense(od_model *model) {
    od_sensor_unit *unit = od_model_data(model);
    od_sensor_state *state = unit->state;
    od_scene *scene = od_model_scene(model);
    if (od_sensor_takes_joint(unit->def.type) && !od_joint_scene(unit->def.joint)) {
        od_model_remove(model);
        return;
    }
    bool carried = od_sensor_was_carried(unit);
    if (unit->def.type == OD_SENSOR_IMU) {
        od_imu_end_tick(unit, carried);
    }
    double step = od_scene_time_step(scene);
    if (unit->def.teeth > 0) {
        od_tone_ring_turn(unit, step);
    }
    state->ticks++;
    state->ticked_seed = state->seed;
    if (state->awaits_forces || carried) {
        state->awaits_forces = false;
        take_reading(unit);
    }
    bool has_news = is_due(unit, step);
    if (has_news) {
        state->reading.number++;
        od_sensor_drift(unit, (double)(state->ticks - state->reading_tick) * step);
        state->reading_tick = state->ticks;
        if (unit->def.type == OD_SENSOR_IMU) {
            od_imu_end_period(unit);
        }
        (od_sensor_is_outdated(unit) ? retake_reading : take_reading)(unit);
    }
    if (unit->held_count > 0) {
        if (has_news) {
            od_latency_hold(unit);
        }
        has_news = od_latency_deliver(unit);
    }
    if (has_news) {
        expose_reading(unit);
        publish(unit, scene);
    }
}

static void draw(const od_model *model, od_sketch *sketch) {
    const od_sensor_unit *unit = od_model_data(model);
    unit->kind->draw(unit, sketch);
}

/* A camera that gets its view late makes up for the picture that it missed, if no tick has run. */
static void catch_up(od_model *model) {
    od_sensor_unit *unit = od_model_data(model);
    const od_sensor_state *state = unit->state;
    if (unit->def.view && !state->has_picture && state->reading_tick == state->ticks) {
        take_reading(unit);
    }
    expose_reading(unit);
}

static void destroy_unit(void *data) {
    od_sensor_unit *unit = data;
    od_release(unit->def.body);
    od_release(unit->def.joint);
    od_release(unit->def.view);
    od_release(unit->point);
    od_release(unit->vehicle);
    od_array_free(&unit->housings);
    free(unit->directions);
    free(unit->target_ids);
    od_array_free(&unit->carriers);
    free(unit);
}

static bool equip(od_sensor_unit *unit) {
    const double speck = 1e-6; /* m */
    const od_sensor_def *def = &unit->def;
    if (def->type == OD_SENSOR_WHEEL_SPEED) {
        unit->vehicle = od_retain(od_find_wheel(def->body, &unit->wheel));
        return od_require_object("vehicle", unit->vehicle);
    }
    if (def->type == OD_SENSOR_HEIGHT_SCANNER) {
        unit->ray_count = def->points[0] * def->points[1];
    }
    if (!od_sensor_casts_rays(def->type) && def->type != OD_SENSOR_RADAR) {
        return true;
    }
    unit->target_ids = calloc((size_t)def->target_count + 1, sizeof *unit->target_ids);
    if (!unit->target_ids) {
        od_out_of_memory();
        return false;
    }
    unit->point = od_retain(od_sphere_create(speck));
    return unit->point && od_sensor_aim_rays(unit);
}

static od_sensor_unit *create_unit(const od_scene *scene, const od_sensor_def *def) {
    od_sensor_unit *unit = calloc(1, sizeof *unit);
    if (!unit) {
        od_out_of_memory();
        return NULL;
    }
    unit->kind = od_sensor_kind_of(def->type);
    unit->def = *def;
    unit->def.name = NULL;
    unit->def.targets = NULL;
    unit->latency_ticks = (uint64_t)od_latency_ticks(def, od_scene_time_step(scene));
    unit->held_count = (int)od_latency_readings(def, od_scene_time_step(scene));
    od_retain(def->body);
    od_retain(def->joint);
    od_retain(def->view);
    if (!equip(unit)) {
        destroy_unit(unit);
        return NULL;
    }
    return unit;
}

static void attach(od_sensor_unit *unit, od_model *model) {
    unit->model = model;
    unit->state = od_model_state(model);
}

static void *clone_unit(const od_model *model, od_model *copy) {
    const od_sensor_unit *original = od_model_data(model);
    od_sensor_def def = original->def;
    const od_scene *scene = od_model_scene(copy);
    def.body = def.body ? od_scene_find_body(scene, od_body_name(def.body)) : NULL;
    def.joint =
        od_joint_scene(def.joint) ? od_scene_find_joint(scene, od_joint_name(def.joint)) : NULL;
    def.view = NULL;
    od_sensor_unit *unit = create_unit(scene, &def);
    if (unit) {
        attach(unit, copy);
        for (int i = 0; i < def.target_count; i++) {
            unit->target_ids[i] = original->target_ids[i];
        }
    }
    return unit;
}

static const od_model_class sensor_class = {
    .struct_size = sizeof(od_model_class),
    .kind = "sensor",
    .control = begin_tick,
    .before_solve = settle_jumps,
    .sense = sense,
    .draw = draw,
    .restored = catch_up,
    .clone = clone_unit,
    .destroy = destroy_unit,
};

static size_t state_size(const od_sensor_unit *unit) {
    size_t samples = od_sensor_samples_size(&unit->def);
    return sizeof(od_sensor_state) + samples +
           (size_t)unit->held_count * (sizeof(od_held_reading) + samples);
}

/* A vehicle ends with any of its wheels, and so must what reads one. */
static bool depend_on_bodies(const od_sensor_unit *unit) {
    bool depends = !unit->def.body || od_model_depend_on(unit->model, unit->def.body) == OD_OK;
    for (int i = 0; unit->vehicle && depends && i < od_vehicle_wheel_count(unit->vehicle); i++) {
        depends = od_model_depend_on(unit->model, od_vehicle_wheel_body(unit->vehicle, i)) == OD_OK;
    }
    return depends;
}

static od_model *add_sensor(od_scene *scene, od_sensor_def def) {
    def.pose.rotation = od_quat_normalize(def.pose.rotation);
    def.body = def.joint ? od_joint_child(def.joint) : def.body;
    def.view = od_sensor_takes_pictures(def.type) ? def.view : NULL;
    if (def.type == OD_SENSOR_RADAR) {
        od_radar_settle(&def);
    }
    od_sensor_unit *unit = create_unit(scene, &def);
    if (!unit) {
        return NULL;
    }
    od_model *model = od_model_create(scene, &sensor_class, def.name, unit, state_size(unit));
    if (!model) {
        destroy_unit(unit);
        return NULL;
    }
    attach(unit, model);
    if (!depend_on_bodies(unit) ||
        od_model_add_signals(model, def.name, unit->kind->signals, 0) != OD_OK ||
        od_radar_add_targets(unit, def.targets) != OD_OK) {
        od_model_remove(model);
        return NULL;
    }
    if (def.type == OD_SENSOR_IMU) {
        od_imu_restart(unit);
    } else if (def.type == OD_SENSOR_WHEEL_SPEED) {
        od_tone_ring_restart(unit);
    }
    take_reading(unit);
    return model;
}

od_sensor *od_sensor_create(od_scene *scene, const od_sensor_def *given) {
    od_sensor_def def;
    if (!od_require_object("scene", scene) || od_def_read(od_sensor, &def, given) != OD_OK) {
        return NULL;
    }
    od_model *model = od_sensor_check_def(scene, &def) ? add_sensor(scene, def) : NULL;
    if (!model) {
        od_fail_within("sensor \"%s\"", def.name ? def.name : "");
    }
    return (od_sensor *)model;
}

void od_sensor_remove(od_sensor *sensor) {
    od_model_remove((od_model *)sensor);
}

od_sensor *od_scene_find_sensor(const od_scene *scene, const char *name) {
    return (od_sensor *)od_scene_find_model(scene, &sensor_class, name);
}

od_sensor *od_model_sensor(const od_model *model) {
    return model && od_model_get_class(model) == &sensor_class ? (od_sensor *)model : NULL;
}

od_status od_scene_use_view(od_scene *scene, od_view *view) {
    if (!od_require_object("scene", scene)) {
        return OD_INVALID;
    }
    for (int i = 0; i < od_scene_model_count(scene); i++) {
        od_model *model = od_scene_model(scene, i);
        od_sensor_unit *unit = od_model_sensor(model) ? od_model_data(model) : NULL;
        if (unit && od_sensor_takes_pictures(unit->def.type)) {
            od_retain(view);
            od_release(unit->def.view);
            unit->def.view = view;
            catch_up(model);
        }
    }
    return OD_OK;
}

static od_sensor_unit *unit_of(const od_sensor *sensor) {
    return od_require_object("sensor", sensor) ? od_model_data(od_sensor_model(sensor)) : NULL;
}

od_model *od_sensor_model(const od_sensor *sensor) {
    return (od_model *)sensor;
}

od_scene *od_sensor_scene(const od_sensor *sensor) {
    return od_model_scene(od_sensor_model(sensor));
}

const char *od_sensor_name(const od_sensor *sensor) {
    return od_model_name(od_sensor_model(sensor));
}

od_sensor_type od_sensor_get_type(const od_sensor *sensor) {
    const od_sensor_unit *unit = unit_of(sensor);
    return unit ? unit->def.type : OD_SENSOR_IMU;
}

od_status od_sensor_get_def(const od_sensor *sensor, od_sensor_def *def) {
    const od_sensor_unit *unit = unit_of(sensor);
    od_sensor_def full;
    if (!unit || od_def_read(od_sensor, &full, def) != OD_OK) {
        return OD_INVALID;
    }
    full = unit->def;
    full.struct_size = def->struct_size;
    full.name = od_sensor_name(sensor);
    memcpy(def, &full, full.struct_size);
    return OD_OK;
}

const od_sensor_reading *od_sensor_read(const od_sensor *sensor) {
    return unit_of(sensor) ? od_model_reading(od_sensor_model(sensor)) : NULL;
}

od_vec3 od_sensor_ray_direction(const od_sensor *sensor, int index) {
    const od_sensor_unit *unit = unit_of(sensor);
    return unit && unit->directions && index >= 0 && index < unit->ray_count
               ? unit->directions[index]
               : od_v3(0, 0, 0);
}

const od_sensor_reading *od_message_sensor_reading(const od_message *message) {
    return message && message->topic == OD_SENSOR_READING ? message->payload : NULL;
}
