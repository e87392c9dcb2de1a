/* The `sweep` section. */
#include "base/name_map.h"
#include "io/scene_file/regression.h"
#include "io/scene_file/sections.h"

#include <string.h>

typedef struct range {
    double from, to, step;
    int count;
} range;

static const od_yaml_key range_keys[] = {
    {OD_FIELD(range, from), .required = true},
    {OD_FIELD(range, to), .required = true},
    {OD_FIELD(range, step)},
    {OD_FIELD(range, count)},
    {0},
};

#define NUMBER "{\"type\": \"number\"}"
#define RANGE                                                                                 \
    "\"additionalProperties\": false, \"properties\": {\"from\": " NUMBER ", \"to\": " NUMBER \
    ", \"step\": " NUMBER ", \"count\": {\"type\": \"integer\"}}"

const char od_sweep_schema[] =
    "\"type\": \"object\", \"properties\": {\n"
    "\"seeds\": {\"description\": \"How many seeds, or which\", "
    "\"anyOf\": [{\"type\": \"integer\"}, {\"$ref\": "
    "\"#/properties/sweep/additionalProperties\"}]},\n"
    "\"record\": {\"description\": \"Signals whose final values go in the table\", "
    "\"type\": [\"string\", \"array\"]}},\n"
    "\"additionalProperties\": {\"description\": \"A list of values, or a range\", "
    "\"type\": [\"array\", \"object\"], " RANGE "}";

/* In steps: a range's value that is this near to zero, or to its end, is taken to be there. */
static const double ROUNDING = 1e-9;

static bool make_room(od_arena *arena, const od_yaml *node, double count, od_sweep_axis *axis) {
    if (!(count >= 1 && count <= OD_MAX_SWEEP_CASES)) {
        return od_yaml_fail(node, "%s must take from 1 to %d values, not %g", axis->key,
                            OD_MAX_SWEEP_CASES, count);
    }
    axis->count = (int)count;
    axis->values = od_arena_array(arena, const char *, axis->count);
    return axis->values != NULL;
}

/* Twelve digits turn 0.30000000000000004 back into what was meant. */
static bool spell_range(od_arena *arena, const od_yaml *node, double from, double step,
                        double count, od_sweep_axis *axis) {
    bool sound = make_room(arena, node, count, axis);
    for (int i = 0; sound && i < axis->count; i++) {
        double value = from + i * step;
        axis->values[i] =
            od_arena_printf(arena, "%.12g", fabs(value) < ROUNDING * fabs(step) ? 0 : value);
        sound = axis->values[i] != NULL;
    }
    return sound;
}

static bool read_range(od_arena *arena, const od_yaml *node, od_sweep_axis *axis) {
    range given = {0};
    if (!od_yaml_read(node, range_keys, &given)) {
        return false;
    }
    double span = given.to - given.from;
    bool counted = od_yaml_get(node, "count"), stepped = od_yaml_get(node, "step");
    if (counted && stepped) {
        return od_yaml_fail(node, "give either \"step\" or \"count\", not both");
    }
    if (!isfinite(span) || !isfinite(given.step)) {
        return od_yaml_fail(node, "a range must be finite");
    }
    if (counted) {
        double step = given.count > 1 ? span / (given.count - 1) : 0;
        return spell_range(arena, node, given.from, step, given.count, axis);
    }
    if (!stepped && (given.from != floor(given.from) || given.to != floor(given.to))) {
        return od_yaml_fail(node, "a range of fractions needs \"step\" or \"count\"");
    }
    if (stepped && given.step == 0) {
        return od_yaml_fail(od_yaml_get(node, "step"), "step must not be zero");
    }
    double step = copysign(stepped ? given.step : 1, span);
    return spell_range(arena, node, given.from, step, floor(span / step + ROUNDING) + 1, axis);
}

static bool read_list(od_arena *arena, const od_yaml *node, od_sweep_axis *axis) {
    od_text value = {0};
    bool sound = make_room(arena, node, node->count, axis);
    for (int i = 0; sound && i < axis->count; i++) {
        od_text_clear(&value);
        od_yaml_print(&value, od_yaml_at(node, i));
        axis->values[i] = od_arena_copy(arena, od_text_string(&value));
        sound = axis->values[i] && od_text_status(&value) == OD_OK;
    }
    od_text_free(&value);
    return sound;
}

/* Two cases of one name would share a golden. */
static bool require_distinct(const od_yaml *node, const od_sweep_axis *axis) {
    od_name_map seen = {0};
    bool sound = true;
    for (int i = 0; sound && i < axis->count; i++) {
        sound = od_name_map_get(&seen, axis->values[i])
                    ? od_yaml_fail(node, "%s takes the value %s twice", axis->key, axis->values[i])
                    : od_name_map_put(&seen, axis->values[i], &seen);
    }
    od_name_map_free(&seen);
    return sound;
}

static bool read_axis(od_arena *arena, const char *key, const od_yaml *node, od_sweep_axis *axis) {
    bool seeds = strcmp(key, "seeds") == 0;
    int count = 0;
    axis->key = seeds ? "world.seed" : key;
    if (seeds && node->kind == OD_YAML_SCALAR) {
        return od_yaml_integer(node, key, &count) && spell_range(arena, node, 0, 1, count, axis);
    }
    if (node->kind != OD_YAML_LIST && node->kind != OD_YAML_MAPPING) {
        return od_yaml_fail_type(node, key, "a list of values, or a range with from and to");
    }
    return (node->kind == OD_YAML_LIST ? read_list : read_range)(arena, node, axis) &&
           require_distinct(node, axis);
}

/* What the axis adds, on average, to the name of a case. */
static double label_length(const od_sweep_axis *axis) {
    double bytes = 0;
    for (int i = 0; i < axis->count; i++) {
        bytes += (double)(strlen(axis->key) + strlen(axis->values[i]) + 2);
    }
    return bytes / axis->count;
}

bool od_read_sweep(od_arena *arena, const od_yaml *node, od_sweep *sweep) {
    *sweep = (od_sweep){.axes = od_arena_array(arena, od_sweep_axis, od_yaml_count(node))};
    if (!sweep->axes || !od_yaml_require_mapping(node, "sweep") ||
        !od_yaml_get_texts(arena, node, "record", &sweep->record, &sweep->record_count)) {
        return false;
    }
    if (od_yaml_get(node, "seeds") && od_yaml_get(node, "world.seed")) {
        return od_yaml_fail(node, "give either \"seeds\" or \"world.seed\", not both");
    }
    double cases = 1, label = 0;
    for (int i = 0; i < od_yaml_count(node); i++) {
        const char *key = od_yaml_key_at(node, i)->text;
        if (strcmp(key, "record") == 0 || od_yaml_at(node, i)->kind == OD_YAML_NULL) {
            continue;
        }
        od_sweep_axis *axis = &sweep->axes[sweep->axis_count++];
        if (!read_axis(arena, key, od_yaml_at(node, i), axis)) {
            return false;
        }
        cases *= axis->count;
        if (cases > OD_MAX_SWEEP_CASES) {
            return od_yaml_fail(node, "the sweep has more than the limit of %d cases",
                                OD_MAX_SWEEP_CASES);
        }
        label += label_length(axis);
        if (cases * label > OD_YAML_MAX_BYTES) {
            return od_yaml_fail(node, "the names of the sweep's cases pass the limit of %d MB",
                                OD_YAML_MAX_BYTES >> 20);
        }
    }
    return true;
}

bool od_validate_sweep(od_loader *loader, const od_yaml *sweep) {
    od_sweep unused;
    return od_read_sweep(loader->arena, sweep, &unused);
}
