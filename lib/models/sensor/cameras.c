/* The colour and depth cameras, which draw through the view interface. */
#include "models/sensor/noise.h"

#include "base/scalar.h"
#include "base/unused.h"

#include <odeon/display.h>

static double half_height_over_distance(const od_sensor_def *def) {
    return tan(def->view_angle / 2) * def->height / def->width;
}

static od_status capture(const od_sensor_unit *unit) {
    const od_sensor_def *def = &unit->def;
    if (!def->view) {
        return od_fail(OD_UNSUPPORTED, "it has no view to draw with; see od_scene_use_view");
    }
    od_viewpoint viewpoint = {unit->state->reading.pose, 2 * atan(half_height_over_distance(def)),
                              od_max(def->min_range, OD_NEAREST_CLIP), def->range};
    od_capture_def picture = od_capture_defaults();
    picture.width = def->width;
    picture.height = def->height;
    picture.viewpoint = &viewpoint;
    picture.hidden = def->body;
    if (def->type == OD_SENSOR_CAMERA) {
        picture.color = od_sensor_samples(unit);
    } else {
        picture.depth = od_sensor_samples(unit);
    }
    return od_view_capture(def->view, od_model_scene(unit->model), &picture);
}

/* A scene gets its view after it is loaded, so the lack of one is no news until it runs. */
static bool take_picture(od_sensor_unit *unit) {
    od_sensor_state *state = unit->state;
    state->reading.width = unit->def.width;
    state->reading.height = unit->def.height;
    state->has_picture = capture(unit) == OD_OK;
    if (!state->has_picture && !unit->has_warned && (unit->def.view || state->ticks > 0)) {
        od_warn("sensor \"%s\" sees nothing: %s", od_model_name(unit->model), od_last_error());
        unit->has_warned = true;
    }
    return state->has_picture;
}

static void disturb_colors(const od_noise *noise, uint8_t *colors, int pixels) {
    if (noise->deviation == 0 && noise->resolution == 0 && od_length_squared(noise->bias) == 0) {
        return;
    }
    for (int pixel = 0; pixel < pixels; pixel++) {
        for (int channel = 0; channel < 3; channel++) {
            int index = 4 * pixel + channel;
            double level = od_noise_apply(noise, colors[index] / 255.0, index, channel);
            colors[index] = (uint8_t)lround(255 * od_clamp(level, 0, 1));
        }
    }
}

static void measure_colors(od_sensor_unit *unit) {
    od_color *mean = &unit->state->reading.mean_color;
    if (!take_picture(unit)) {
        *mean = (od_color){NAN, NAN, NAN, NAN};
        return;
    }
    uint8_t *colors = od_sensor_samples(unit);
    int pixels = unit->def.width * unit->def.height;
    od_noise noise = od_sensor_noise(unit, 0);
    disturb_colors(&noise, colors, pixels);
    od_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 4 * pixels; i += 4) {
        sum = od_add(sum, od_v3(colors[i], colors[i + 1], colors[i + 2]));
    }
    double full = 255.0 * pixels;
    *mean = (od_color){sum.x / full, sum.y / full, sum.z / full, 1};
}

static void measure_depths(od_sensor_unit *unit) {
    double *nearest = &unit->state->reading.range;
    if (!take_picture(unit)) {
        *nearest = NAN;
        return;
    }
    float *depths = od_sensor_samples(unit);
    od_noise noise = od_sensor_noise(unit, 0);
    *nearest = unit->def.range;
    for (int i = 0; i < unit->def.width * unit->def.height; i++) {
        double depth = od_noise_apply_to_range(&noise, &unit->def, depths[i], i);
        depths[i] = (float)depth;
        *nearest = od_min(*nearest, depth);
    }
}

static void draw_frustum(const od_sensor_unit *unit, od_sketch *sketch) {
    static const od_vec3 corner_signs[] = {{1, 1, 1}, {1, -1, 1}, {1, -1, -1}, {1, 1, -1}};
    od_pose pose = od_sensor_world_pose(unit);
    od_vec3 slope = od_v3(1, tan(unit->def.view_angle / 2), half_height_over_distance(&unit->def));
    od_mat3 to_corner = od_mat3_diagonal(od_scale(od_normalize(slope), 3 * OD_SENSOR_MARK_SIZE));
    for (int i = 0; i < 4; i++) {
        od_vec3 corner = od_pose_apply(pose, od_mat3_apply(&to_corner, corner_signs[i]));
        od_vec3 next = od_pose_apply(pose, od_mat3_apply(&to_corner, corner_signs[(i + 1) % 4]));
        od_sketch_line(sketch, pose.position, corner, od_sensor_color());
        od_sketch_line(sketch, corner, next, od_sensor_color());
    }
}

static double read_red(const od_model *model, OD_UNUSED int index, OD_UNUSED int component) {
    return od_model_reading(model)->mean_color.red;
}

static double read_green(const od_model *model, OD_UNUSED int index, OD_UNUSED int component) {
    return od_model_reading(model)->mean_color.green;
}

static double read_blue(const od_model *model, OD_UNUSED int index, OD_UNUSED int component) {
    return od_model_reading(model)->mean_color.blue;
}

static double read_center(const od_model *model, OD_UNUSED int index, OD_UNUSED int component) {
    const od_sensor_reading *reading = od_model_reading(model);
    int middle = reading->height / 2 * reading->width + reading->width / 2;
    return reading->depths ? reading->depths[middle] : NAN;
}

OD_SCALAR_READER(range)

static const od_signal_field color_signals[] = {
    {"red", .read = read_red},
    {"green", .read = read_green},
    {"blue", .read = read_blue},
    {0},
};

static const od_signal_field depth_signals[] = {
    {"center", .read = read_center},
    {"nearest", .read = read_range},
    {0},
};

const od_sensor_kind od_camera_kind = {
    "camera", {"color"}, color_signals, measure_colors, draw_frustum};

const od_sensor_kind od_depth_camera_kind = {
    "depth_camera", {"depth"}, depth_signals, measure_depths, draw_frustum};
