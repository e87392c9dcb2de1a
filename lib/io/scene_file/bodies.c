/* The `bodies` and `exclude` sections. */
#include "io/scene_file/sections.h"

#include "base/validate.h"
#include "io/scene_file/bodies.h"

typedef struct repetition {
    int counts[3];
    bool is_row; /* each copy is one whole spacing on from the last */
    od_vec3 spacing;
    od_vec3 jitter;
} repetition;

static const od_yaml_key repeat_keys[] = {
    {"count", .type = OD_IS_OTHER, "How many in a row, or along each axis of a grid",
     .schema = "\"type\": [\"integer\", \"array\"]", .required = true},
    {OD_FIELD(repetition, spacing), "m from one to the next, in world axes", .required = true},
    {OD_FIELD(repetition, jitter), "m: the largest random offset along each axis"},
    {0},
};

const od_yaml_key od_body_entry_keys[] = {
    {.keys = od_body_keys},
    {"host", .type = OD_IS_TEXT, "An earlier body, of which this one is a rigid part"},
    {"repeat", .type = OD_IS_MAPPING, "Makes a row or grid, named NAME_0, NAME_1 and so on",
     .keys = repeat_keys},
    {0},
};

static bool read_counts(const od_yaml *node, repetition *r) {
    r->is_row = node->kind != OD_YAML_LIST;
    if (!r->is_row && (node->count < 2 || node->count > 3)) {
        return od_yaml_fail_type(node, "count", "one number, or a list of two or three");
    }
    for (int axis = 0; axis < (r->is_row ? 1 : node->count); axis++) {
        const od_yaml *item = r->is_row ? node : node->items[axis];
        if (!od_yaml_integer(item, "count", &r->counts[axis])) {
            return false;
        }
        if (!od_require_within("count", r->counts[axis], 1, INFINITY)) {
            return od_yaml_blame(item);
        }
    }
    return true;
}

static bool read_repetition(const od_yaml *mapping, repetition *r) {
    *r = (repetition){.counts = {1, 1, 1}};
    return od_yaml_read(mapping, repeat_keys, r) && read_counts(od_yaml_get(mapping, "count"), r) &&
           ((od_require_vector("spacing", r->spacing) && od_require_vector("jitter", r->jitter)) ||
            od_yaml_blame(mapping));
}

static int count_of(const repetition *r) {
    double wanted = (double)r->counts[0] * r->counts[1] * r->counts[2];
    return wanted > OD_MAX_BODIES ? OD_MAX_BODIES + 1 : (int)wanted;
}

/* X counts fastest, then Y. */
static od_vec3 offset_of_copy(const repetition *r, int index, od_scene *scene) {
    int x = index % r->counts[0];
    int y = index / r->counts[0] % r->counts[1];
    int z = index / r->counts[0] / r->counts[1];
    od_vec3 offset = r->is_row ? od_scale(r->spacing, index)
                               : od_v3(x * r->spacing.x, y * r->spacing.y, z * r->spacing.z);
    if (od_length_squared(r->jitter) > 0) {
        offset.x += r->jitter.x * (2 * od_scene_random(scene) - 1);
        offset.y += r->jitter.y * (2 * od_scene_random(scene) - 1);
        offset.z += r->jitter.z * (2 * od_scene_random(scene) - 1);
    }
    return offset;
}

static bool create_body(od_loader *loader, const od_yaml *entry, const od_body_def *def) {
    od_body *body = od_body_create(loader->scene, def);
    return body ? od_read_visuals(loader, entry, body) : od_yaml_blame(entry);
}

static bool create_copies(od_loader *loader, const od_yaml *entry, const od_yaml *repeat,
                          const od_body_def *def) {
    repetition r;
    if (!read_repetition(repeat, &r)) {
        return false;
    }
    int count = count_of(&r);
    bool made = od_require_room_for_bodies(loader, repeat, count) &&
                od_count_pieces(loader, repeat, (count - 1) * od_count_solids(def));
    od_text name = {0};
    for (int i = 0; made && i < count; i++) {
        od_body_def copy = *def;
        copy.pose.position = od_add(def->pose.position, offset_of_copy(&r, i, loader->scene));
        if (def->name) {
            od_text_clear(&name);
            od_text_printf(&name, "%s_%d", def->name, i);
            copy.name = name.data;
        }
        made = od_text_status(&name) == OD_OK && create_body(loader, entry, &copy);
    }
    od_text_free(&name);
    return made;
}

bool od_read_body_entry(od_loader *loader, const od_yaml *entry) {
    od_body_def def = od_body_defaults();
    const od_yaml *host = od_yaml_get(entry, "host");
    const od_yaml *repeat = od_yaml_get(entry, "repeat");
    if (!od_yaml_read(entry, od_body_entry_keys, NULL) || !od_read_body(loader, entry, &def) ||
        (host && !od_find_body(loader, host, &def.host))) {
        return false;
    }
    return repeat ? create_copies(loader, entry, repeat, &def) : create_body(loader, entry, &def);
}

bool od_read_exclusions(od_loader *loader, const od_yaml *pairs) {
    for (int i = 0; i < pairs->count; i++) {
        const od_yaml *pair = pairs->items[i];
        od_body *a = NULL;
        od_body *b = NULL;
        if (!od_require_two_names(pair, "each entry of exclude") ||
            !od_find_body(loader, pair->items[0], &a) ||
            !od_find_body(loader, pair->items[1], &b)) {
            return false;
        }
        if (od_body_exclude(a, b) != OD_OK) {
            return od_yaml_blame(pair);
        }
    }
    return true;
}
