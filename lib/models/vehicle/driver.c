/* A driver's life and signals. driving.c and pursuit.c work the controls. */
#include "models/vehicle/driver.h"

#include "base/array.h"
#include "base/def.h"
#include "base/text.h"
#include "base/unused.h"
#include "models/fields.h"
#include "scene/model/dormancy.h"

#include <odeon/object.h>
#include <odeon/sketch.h>

#define PATH_COLOR 0x2fb36b

OD_DEFINE_DEFAULTS(od_driver, .speed = NAN, .preview = 0.5, .min_preview = NAN, .acceleration = 4,
                   .cornering = INFINITY);

static void destroy(void *object) {
    od_driver *driver = object;
    od_release(driver->vehicle);
    free(driver->route.points);
}

static const od_class driver_type = {.name = "driver", .destroy = destroy};

static void draw(const od_model *model, od_sketch *sketch) {
    const od_route *route = &((const od_driver *)od_model_data(model))->route;
    od_vec3 lift = {0, 0, 0.02};
    for (int i = 1; i < route->count; i++) {
        od_sketch_line(sketch, od_add(route->points[i - 1].position, lift),
                       od_add(route->points[i].position, lift), od_color_hex(PATH_COLOR));
    }
}

static void *clone(const od_model *model, od_model *copy_model) {
    const od_driver *driver = od_model_data(model);
    od_driver *copy = od_object_create(&driver_type, sizeof *copy);
    if (!copy) {
        return NULL;
    }
    copy->def = driver->def;
    copy->route = driver->route;
    if (driver->route.points) {
        size_t size = (size_t)driver->route.count * sizeof *driver->route.points;
        copy->route.points = malloc(size);
        if (!copy->route.points) {
            od_out_of_memory();
            return NULL;
        }
        memcpy(copy->route.points, driver->route.points, size);
    }
    copy->vehicle =
        od_retain(od_scene_find_vehicle(od_model_scene(copy_model), od_model_name(model)));
    copy->model = copy_model;
    copy->state = od_model_state(copy_model);
    return copy->vehicle ? od_retain(copy) : NULL;
}

static void leave_model(void *data) {
    od_driver *driver = data;
    driver->model = NULL;
    driver->state = NULL;
    od_release(driver);
}

static const od_model_class driver_class = {
    .struct_size = sizeof(od_model_class),
    .kind = "driver",
    .control = od_driver_control,
    .draw = draw,
    .clone = clone,
    .destroy = leave_model,
};

static bool is_driving(const od_driver *driver) {
    return driver && driver->model && od_model_scene(driver->model);
}

static double read_speed(const od_model *model, OD_UNUSED int index, OD_UNUSED int component) {
    const od_driver *driver = od_model_data(model);
    return isnan(driver->state->speed) ? od_vehicle_local_velocity(driver->vehicle).x
                                       : driver->state->speed;
}

static od_status write_speed(od_model *model, OD_UNUSED int index, OD_UNUSED int component,
                             double value) {
    return od_driver_set_speed(od_model_data(model), value);
}

static double read_progress(const od_model *model, OD_UNUSED int index, OD_UNUSED int component) {
    return od_driver_progress(od_model_data(model));
}

static double read_offset(const od_model *model, OD_UNUSED int index, OD_UNUSED int component) {
    return od_driver_offset(od_model_data(model));
}

static bool add_signals(od_driver *driver) {
    static const od_signal_field pedal_fields[] = {
        {.name = "speed", .read = read_speed, .write = write_speed},
        {0},
    };
    static const od_signal_field path_fields[] = {
        {.name = "progress", .read = read_progress},
        {.name = "offset", .read = read_offset},
        {0},
    };
    char *owner = od_string_printf("%s/driver", od_vehicle_name(driver->vehicle));
    bool added = owner &&
                 (!driver->route.points ||
                  od_model_add_signals(driver->model, owner, path_fields, 0) == OD_OK) &&
                 od_model_add_signals(driver->model, owner, pedal_fields, 0) == OD_OK;
    free(owner);
    return added;
}

static bool require_steering(const od_vehicle *vehicle) {
    bool steers = vehicle->def.skid_steer;
    for (int i = 0; i < vehicle->def.axle_count; i++) {
        steers = steers || vehicle->axles[i].def.max_steer != 0;
    }
    if (!steers) {
        od_fail_field("path", "a path needs an axle with a max_steer, or skid_steer");
    }
    return steers;
}

static bool require_speed(const od_vehicle *vehicle, double speed) {
    if (isnan(speed) || speed == 0) {
        return true;
    }
    if (vehicle->engine.torque_count == 0) {
        od_fail_field("speed", "a speed other than 0 needs an engine");
        return false;
    }
    return od_require_finite("speed", speed);
}

static bool define(od_driver *driver, const od_driver_def *given) {
    od_driver_def *def = &driver->def;
    if (od_def_read(od_driver, def, given) != OD_OK) {
        return false;
    }
    def->min_preview = od_given_or(def->min_preview, 1.5 * od_vehicle_wheelbase(driver->vehicle));
    if (!require_speed(driver->vehicle, def->speed) ||
        !od_require_not_negative("preview", def->preview) ||
        !od_require_positive("min_preview", def->min_preview) ||
        !od_require_positive("acceleration", def->acceleration) ||
        !od_require_positive_limit("cornering", def->cornering)) {
        return false;
    }
    if (def->path) {
        if (!require_steering(driver->vehicle) ||
            od_route_init(&driver->route, def->path, def->path_count, def->loop) != OD_OK) {
            return false;
        }
        od_route_plan_speeds(&driver->route, def->cornering, OD_PLANNED_BRAKING * def->acceleration,
                             def->min_preview);
        def->path = NULL;
    }
    return true;
}

/* A brake that was on before the driver had the pedals is the driver's to release. */
static void take_pedals(od_driver *driver, double speed) {
    if (isnan(driver->state->speed) && !isnan(speed)) {
        driver->vehicle->state->pressed_brake = 0;
    }
    if (driver->state->holding && driver->state->speed != speed) {
        driver->state->holding = false;
        od_stir_models(driver->model->scene);
    }
    driver->state->speed = speed;
}

static bool seat(od_driver *driver) {
    od_vehicle *vehicle = driver->vehicle;
    driver->model = od_model_create(od_vehicle_scene(vehicle), &driver_class,
                                    od_vehicle_name(vehicle), driver, sizeof *driver->state);
    if (!driver->model) {
        return false;
    }
    od_retain(driver);
    od_driver_state *state = driver->state = od_model_state(driver->model);
    state->speed = NAN;
    state->felt_speed = od_vehicle_local_velocity(vehicle).x;
    if (driver->route.points) {
        state->place = od_route_find(&driver->route, od_body_center_of_mass(vehicle->chassis));
    }
    if (od_model_depend_on(driver->model, vehicle->chassis) != OD_OK || !add_signals(driver)) {
        od_model_remove(driver->model);
        return false;
    }
    take_pedals(driver, driver->def.speed);
    return true;
}

static bool unseat(const od_vehicle *vehicle) {
    od_model *model =
        od_find_model(od_vehicle_scene(vehicle), &driver_class, od_vehicle_name(vehicle));
    if (model && !od_require_at_rest(od_vehicle_scene(vehicle), "replace a driver in")) {
        return false;
    }
    od_model_remove(model);
    return true;
}

static od_driver *create(od_vehicle *vehicle, const od_driver_def *def, bool replaces) {
    od_driver *driver =
        od_require_vehicle(vehicle) ? od_object_create(&driver_type, sizeof *driver) : NULL;
    if (!driver) {
        return NULL;
    }
    driver->vehicle = od_retain(vehicle);
    if (!define(driver, def) || (replaces && !unseat(vehicle)) || !seat(driver)) {
        od_fail_within("the driver of \"%s\"", od_vehicle_name(vehicle));
        return NULL;
    }
    return driver;
}

od_driver *od_driver_create(od_vehicle *vehicle, const od_driver_def *def) {
    return create(vehicle, def, false);
}

od_driver *od_driver_replace(od_vehicle *vehicle, const od_driver_def *def) {
    return create(vehicle, def, true);
}

void od_driver_remove(od_driver *driver) {
    if (is_driving(driver)) {
        od_model_remove(driver->model);
    }
}

od_driver *od_vehicle_driver(const od_vehicle *vehicle) {
    if (!od_require_vehicle(vehicle)) {
        return NULL;
    }
    const od_model *model =
        od_scene_find_model(od_vehicle_scene(vehicle), &driver_class, od_vehicle_name(vehicle));
    return model ? od_model_data(model) : NULL;
}

od_status od_driver_set_speed(od_driver *driver, double speed) {
    if (!is_driving(driver)) {
        return od_fail(OD_INVALID, "the driver is missing, or out of its scene");
    }
    if (!require_speed(driver->vehicle, speed)) {
        return od_fail_within("the driver of \"%s\"", od_vehicle_name(driver->vehicle));
    }
    if (isnan(speed) && !isnan(driver->state->speed)) {
        od_vehicle_work_pedals(driver->vehicle, 0, 0);
    }
    take_pedals(driver, speed);
    return OD_OK;
}

double od_driver_progress(const od_driver *driver) {
    return is_driving(driver) && driver->route.points ? driver->state->place.distance : NAN;
}

double od_driver_offset(const od_driver *driver) {
    return is_driving(driver) && driver->route.points ? driver->state->place.offset : NAN;
}
