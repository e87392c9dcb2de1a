/* An object-list radar, by lines of sight. A ray goes to the nearest point and to the middle of
 * each shape in range, so that ranges are exact and nothing small slips through. A fan of rays
 * finds what shows only in part. The list does not depend on the order in which they come. */
#include "models/sensor/noise.h"

#include "base/scalar.h"
#include "base/text.h"
#include "scene/model/model.h"

#include <odeon/sketch.h>

#include <stdio.h>

/* In radians. */
#define HALF_FOV 0.8
#define HALF_VERTICAL_FOV 0.1
#define FAN_SPACING (OD_PI / 180)
#define LAYER_SPACING 0.1

#define GROUND_NORMAL                                                                     \
    0.7            /* a static surface that faces up by more is ground, and gives no echo \
                    */
#define INSET 1e-4 /* m inside a shape to aim at, so that a ray does not graze its corner */

static void settle_fan(double ends[2], double spacing, int *count) {
    double span = od_min(fabs(ends[1] - ends[0]), 2 * OD_PI);
    double least = od_min(ends[0], ends[1]), most = od_max(ends[0], ends[1]);
    ends[0] = least;
    ends[1] = most;
    *count = 2 * (int)ceil(span / (2 * spacing)) + 1; /* odd, so that one is in the middle */
}

void od_radar_settle(od_sensor_def *def) {
    if (isnan(def->fov[0]) && isnan(def->fov[1])) {
        def->fov[0] = -(def->fov[1] = HALF_FOV);
    }
    if (def->vertical_fov[0] == 0 && def->vertical_fov[1] == 0) {
        def->vertical_fov[0] = -(def->vertical_fov[1] = HALF_VERTICAL_FOV);
    }
    settle_fan(def->fov, FAN_SPACING, &def->rays);
    settle_fan(def->vertical_fov, LAYER_SPACING, &def->layers);
}

/* The body that stands for the whole. */
static const od_body *object_of(const od_body *body) {
    const od_body *host = od_body_host(body);
    const od_model *model = od_body_model(host);
    return model ? od_model_body(model, 0) : host;
}

static const char *name_of(const od_body *object) {
    const char *name = od_model_name(od_body_model(object));
    return *name ? name : od_body_name(object);
}

typedef struct scan {
    const od_sensor_unit *unit;
    const od_scene *scene;
    od_pose pose;
    od_vec3 velocity;
    const od_body *own;
    od_query_def query;
    od_radar_object *objects;
    int count;
} scan;

static bool is_before(const od_radar_object *a, const od_radar_object *b) {
    return a->range != b->range   ? a->range < b->range
           : a->id != b->id       ? a->id < b->id
           : a->angle != b->angle ? a->angle < b->angle
                                  : a->elevation < b->elevation;
}

/* Insertion into the sorted list, in place of the same object's farther echo or of the last. */
static void list_echo(scan *s, const od_body *object, od_radar_object *echo) {
    int place = 0;
    while (place < s->count && s->objects[place].id != echo->id) {
        place++;
    }
    place = od_min_int(place, s->unit->def.max_objects - 1);
    if (place < s->count && !is_before(echo, &s->objects[place])) {
        return;
    }
    s->count = od_max_int(s->count, place + 1);
    for (; place > 0 && is_before(echo, &s->objects[place - 1]); place--) {
        s->objects[place] = s->objects[place - 1];
    }
    (void)snprintf(echo->name, sizeof echo->name, "%s", name_of(object));
    s->objects[place] = *echo;
}

static double angle_of(od_vec3 direction) {
    return atan2(direction.y, direction.x);
}

static double elevation_of(od_vec3 direction) {
    return atan2(direction.z, hypot(direction.x, direction.y));
}

/* Along a unit direction in the radar's axes, for one object, or with NULL for any. */
static void look(scan *s, od_vec3 direction, const od_body *wanted) {
    const od_sensor_def *def = &s->unit->def;
    od_vec3 along = od_rotate(s->pose.rotation, direction);
    od_ray ray = {od_add_scaled(s->pose.position, along, def->min_range), along,
                  def->range - def->min_range};
    od_hit hit;
    if (od_scene_cast_ray(s->scene, ray, &s->query, &hit) != OD_OK || !hit.body ||
        (od_body_motion(hit.body) == OD_STATIC && hit.normal.z > GROUND_NORMAL)) {
        return;
    }
    const od_body *object = object_of(hit.body);
    if (!wanted || object == wanted) {
        od_radar_object echo = {
            .id = od_body_id(object),
            .range = def->min_range + hit.distance,
            .range_rate =
                od_dot(along, od_sub(od_body_velocity_at(hit.body, hit.point), s->velocity)),
            .angle = angle_of(direction),
            .elevation = elevation_of(direction),
        };
        list_echo(s, object, &echo);
    }
}

static void look_at(scan *s, od_vec3 point, const od_body *object) {
    const od_sensor_def *def = &s->unit->def;
    od_vec3 direction = od_normalize(od_pose_unapply(s->pose, point));
    double angle = angle_of(direction), elevation = elevation_of(direction);
    if (angle >= def->fov[0] && angle <= def->fov[1] && elevation >= def->vertical_fov[0] &&
        elevation <= def->vertical_fov[1]) {
        look(s, direction, object);
    }
}

static bool is_foreign(const od_body *body, void *user) {
    return object_of(body) != ((const scan *)user)->own;
}

/* It accepts nothing, and so is shown every shape in range. */
static bool visit_collider(const od_body *body, int index, void *user) {
    scan *s = user;
    const od_collider *collider = od_body_collider(body, index);
    od_shape_type type = od_shape_get_type(collider->shape);
    od_pose pose = od_pose_mul(od_body_pose(body), collider->pose);
    od_gap gap;
    if (type == OD_SHAPE_HEIGHTFIELD ||
        od_shape_distance(s->unit->point, s->pose, collider->shape, pose, &gap) != OD_OK ||
        (s->count == s->unit->def.max_objects && gap.distance > s->objects[s->count - 1].range)) {
        return false;
    }
    od_vec3 inward = {0, 0, 0};
    if (type != OD_SHAPE_PLANE) {
        od_bounds bounds = od_shape_bounds(collider->shape, pose);
        od_vec3 middle = od_scale(od_add(bounds.min, bounds.max), 0.5);
        inward = od_normalize(od_sub(middle, gap.point_b));
        look_at(s, middle, object_of(body));
    }
    look_at(s, od_add_scaled(gap.point_b, inward, INSET), object_of(body));
    return false;
}

/* An object's noise goes by its id, so that others do not change it. */
static void disturb(const od_sensor_unit *unit, od_radar_object *objects, int count) {
    od_noise range = od_sensor_noise(unit, OD_RADAR_RANGE);
    od_noise rate = od_sensor_noise(unit, OD_RADAR_RANGE_RATE);
    od_noise angle = od_sensor_noise(unit, OD_RADAR_ANGLE);
    for (od_radar_object *object = objects; object < objects + count; object++) {
        int index = (int)(object->id % (INT_MAX / 2)) * 2;
        object->range = od_noise_apply_to_range(&range, &unit->def, object->range, index);
        object->range_rate = od_noise_apply(&rate, object->range_rate, index, 0);
        object->angle = od_noise_apply(&angle, object->angle, index, 0);
        object->elevation = od_noise_apply(&angle, object->elevation, index + 1, 1);
    }
}

static int by_range(const void *a, const void *b) {
    return is_before(b, a) - is_before(a, b);
}

static void measure(od_sensor_unit *unit) {
    od_sensor_reading *reading = &unit->state->reading;
    scan s = {.unit = unit,
              .scene = od_model_scene(unit->model),
              .pose = reading->pose,
              .velocity = od_sensor_world_velocity(unit, reading->pose.position),
              .own = unit->def.body ? object_of(unit->def.body) : NULL,
              .query = od_query_defaults(),
              .objects = od_sensor_samples(unit)};
    memset(s.objects, 0, od_sensor_samples_size(&unit->def));
    s.query.sees = unit->def.sees;
    s.query.accept = is_foreign;
    s.query.user = &s;
    for (int i = 0; i < unit->ray_count; i++) {
        look(&s, unit->directions[i], NULL);
    }
    od_query_def in_range = s.query;
    in_range.accept_collider = visit_collider;
    od_hit none;
    od_scene_nearest(s.scene, unit->point, s.pose, unit->def.range, &in_range, &none);

    disturb(unit, s.objects, s.count);
    qsort(s.objects, (size_t)s.count, sizeof *s.objects, by_range);
    reading->object_count = s.count;
    reading->range = s.count > 0 ? s.objects[0].range : unit->def.range;
}

static od_vec3 toward(double angle, double elevation, double range) {
    return od_scale(od_v3(cos(angle) * cos(elevation), sin(angle) * cos(elevation), sin(elevation)),
                    range);
}

static void draw(const od_sensor_unit *unit, od_sketch *sketch) {
    const od_sensor_reading *reading = &unit->state->reading;
    const od_radar_object *objects = od_sensor_samples(unit);
    od_pose now = od_sensor_world_pose(unit);
    od_color faint = od_sensor_color();
    faint.alpha = 0.4;
    for (int i = 0; i < 2; i++) {
        od_vec3 edge =
            toward(unit->def.fov[i], 0, od_min(unit->def.range, 20 * OD_SENSOR_MARK_SIZE));
        od_sketch_line(sketch, now.position, od_pose_apply(now, edge), faint);
    }
    for (const od_radar_object *seen = objects; seen < objects + reading->object_count; seen++) {
        od_vec3 point =
            od_pose_apply(reading->pose, toward(seen->angle, seen->elevation, seen->range));
        od_sketch_line(sketch, now.position, point, od_sensor_color());
        od_sketch_point(sketch, point, od_sensor_color());
        od_sketch_label(sketch, point, od_sensor_color(), "%s %.1f m", seen->name, seen->range);
    }
}

/* The radar's own signals have the index 0 and take a place in the list. Those of target n have the
 * index n + 1. NULL where there is no such object. */
static const od_radar_object *object_for(const od_model *model, int index, int place) {
    const od_sensor_reading *reading = od_model_reading(model);
    const od_sensor_unit *unit = od_model_data(model);
    while (index > 0 && place < reading->object_count &&
           reading->objects[place].id != unit->target_ids[index - 1]) {
        place++;
    }
    return place < reading->object_count ? &reading->objects[place] : NULL;
}

#define OBJECT_READER(member, otherwise)                                       \
    static double read_##member(const od_model *model, int index, int place) { \
        const od_radar_object *object = object_for(model, index, place);       \
        return object ? object->member : (otherwise);                          \
    }

OBJECT_READER(range, ((const od_sensor_unit *)od_model_data(model))->def.range)
OBJECT_READER(range_rate, 0)
OBJECT_READER(angle, 0)
OBJECT_READER(elevation, 0)
OBJECT_READER(id, 0)
OD_SCALAR_READER(object_count)

static double read_seen(const od_model *model, int index, int place) {
    return object_for(model, index, place) != NULL;
}

static int count_places(const od_model *model, OD_UNUSED int index) {
    return ((const od_sensor_unit *)od_model_data(model))->def.max_objects;
}

static const od_signal_field signals[] = {
    {"count", .read = read_object_count},
    {"nearest", .read = read_range},
    {"range", OD_SIGNAL_ARRAY, .read = read_range, .length = count_places},
    {"range_rate", OD_SIGNAL_ARRAY, .read = read_range_rate, .length = count_places},
    {"angle", OD_SIGNAL_ARRAY, .read = read_angle, .length = count_places},
    {"elevation", OD_SIGNAL_ARRAY, .read = read_elevation, .length = count_places},
    {"id", OD_SIGNAL_ARRAY, .read = read_id, .length = count_places},
    {0},
};

static const od_signal_field target_signals[] = {
    {"seen", .read = read_seen},
    {"range", .read = read_range},
    {"range_rate", .read = read_range_rate},
    {"angle", .read = read_angle},
    {"elevation", .read = read_elevation},
    {0},
};

od_status od_radar_add_targets(od_sensor_unit *unit, od_body *const *targets) {
    od_status status = OD_OK;
    for (int i = 0; status == OD_OK && i < unit->def.target_count; i++) {
        const od_body *object = object_of(targets[i]);
        unit->target_ids[i] = od_body_id(object);
        char *owner = od_string_printf("%s/%s", od_model_name(unit->model), name_of(object));
        status =
            owner ? od_model_add_signals(unit->model, owner, target_signals, i + 1) : OD_NO_MEMORY;
        free(owner);
    }
    return status;
}

const od_sensor_kind od_radar_kind = {
    "radar", {"range", "range_rate", "angle"}, signals, measure, draw};
