/* Makes new trees from old ones, sharing whatever does not change. */
#include "io/yaml/tree.h"

#include "base/array.h"
#include "base/name_map.h"
#include "base/suggest.h"

bool od_yaml_within_memory(const od_arena *arena, const od_yaml *place) {
    return arena->total <= OD_YAML_MAX_MEMORY ||
           od_yaml_fail(place, "there are too many values: they pass the limit of %d MB of memory",
                        OD_YAML_MAX_MEMORY >> 20);
}

od_yaml *od_yaml_create(od_arena *arena, od_yaml_kind kind, int capacity, const od_yaml *place) {
    od_yaml *node = od_yaml_within_memory(arena, place) ? od_arena_array(arena, od_yaml, 1) : NULL;
    if (!node) {
        return NULL;
    }
    *node = (od_yaml){kind, .line = place->line, .column = place->column, .source = place->source};
    node->items =
        od_arena_array(arena, const od_yaml *, kind == OD_YAML_MAPPING ? 2 * capacity : capacity);
    return node->items ? node : NULL;
}

const char *od_yaml_rival(const char *key) {
    static const char *const pairs[][2] = {
        {"mass", "density"}, {"rpy", "quaternion"}, {"shape", "shapes"}};
    for (int i = 0; i < OD_COUNT_OF(pairs); i++) {
        for (int side = 0; side < 2; side++) {
            if (key[0] == pairs[i][side][0] && strcmp(key, pairs[i][side]) == 0) {
                return pairs[i][1 - side];
            }
        }
    }
    return NULL;
}

static const char *name_of(const od_yaml *entry) {
    return od_yaml_scalar(od_yaml_get(entry, "name"));
}

static bool is_named_list(const od_yaml *node) {
    for (int i = 0; node->kind == OD_YAML_LIST && i < node->count; i++) {
        if (!name_of(node->items[i])) {
            return false;
        }
    }
    return node->kind == OD_YAML_LIST && node->count > 0;
}

static od_yaml *copy_collection(od_arena *arena, const od_yaml *node, int extra) {
    od_yaml *copy = od_yaml_create(arena, node->kind, node->count + extra, node);
    int item_count = node->kind == OD_YAML_MAPPING ? 2 * node->count : node->count;
    for (int i = 0; copy && i < item_count; i++) {
        copy->items[i] = node->items[i];
    }
    if (copy) {
        copy->count = node->count;
    }
    return copy;
}

const od_yaml *od_yaml_join(od_arena *arena, const od_yaml *under, const od_yaml *over,
                            bool by_name) {
    od_yaml *joined = copy_collection(arena, under, over->count);
    od_name_map slots = {0};
    bool sound = joined != NULL;
    for (int i = 0; sound && by_name && i < under->count; i++) {
        const char *name = name_of(under->items[i]);
        sound = !name || od_name_map_put(&slots, name, (void *)&joined->items[i]);
    }
    for (int i = 0; sound && i < over->count; i++) {
        const char *name = name_of(over->items[i]);
        const od_yaml **slot = name ? (const od_yaml **)od_name_map_get(&slots, name) : NULL;
        if (slot) {
            od_name_map_remove(&slots, name);
            *slot = od_yaml_merge(arena, *slot, over->items[i]);
            sound = *slot != NULL;
        } else {
            joined->items[joined->count++] = over->items[i];
        }
    }
    od_name_map_free(&slots);
    return sound ? joined : NULL;
}

static bool displaces(const od_yaml *over, const char *key) {
    const char *rival = od_yaml_rival(key);
    return rival && od_yaml_get(over, rival);
}

static const od_yaml *merge_mappings(od_arena *arena, const od_yaml *under, const od_yaml *over) {
    od_yaml *merged = od_yaml_create(arena, OD_YAML_MAPPING, under->count + over->count, over);
    od_name_map slots = {0};
    bool sound = merged != NULL;
    for (int i = 0; sound && i < under->count; i++) {
        const od_yaml *key = od_yaml_key_at(under, i);
        if (!displaces(over, key->text)) {
            od_yaml_add_entry(merged, key, od_yaml_at(under, i));
            sound =
                od_name_map_put(&slots, key->text, (void *)&merged->items[2 * merged->count - 1]);
        }
    }
    for (int i = 0; sound && i < over->count; i++) {
        const od_yaml *key = od_yaml_key_at(over, i);
        const od_yaml **slot = (const od_yaml **)od_name_map_get(&slots, key->text);
        if (slot) {
            *slot = od_yaml_merge(arena, *slot, od_yaml_at(over, i));
            sound = *slot != NULL;
        } else {
            od_yaml_add_entry(merged, key, od_yaml_at(over, i));
        }
    }
    od_name_map_free(&slots);
    return sound ? merged : NULL;
}

static bool differ_in_type(const od_yaml *a, const od_yaml *b) {
    const char *a_type = od_yaml_scalar(od_yaml_get(a, "type"));
    const char *b_type = od_yaml_scalar(od_yaml_get(b, "type"));
    return a_type && b_type && strcmp(a_type, b_type) != 0;
}

const od_yaml *od_yaml_merge(od_arena *arena, const od_yaml *under, const od_yaml *over) {
    if (!under || !over) {
        return over ? over : under;
    }
    if (over->kind == OD_YAML_EMPTY && under->count > 0) {
        return under;
    }
    if (under->kind == OD_YAML_MAPPING && over->kind == OD_YAML_MAPPING &&
        !differ_in_type(under, over)) {
        return merge_mappings(arena, under, over);
    }
    return is_named_list(under) && is_named_list(over) ? od_yaml_join(arena, under, over, true)
                                                       : over;
}

static const od_yaml *set_in_list(od_arena *arena, const od_yaml *list, const char *path,
                                  const od_yaml *value) {
    const char *rest = NULL;
    int index = od_yaml_step(list, path, &rest);
    if (index < 0) {
        char *step = od_arena_printf(arena, "%.*s", (int)strcspn(path, "."), path);
        od_suggestion nearest = {.given = step};
        for (int i = 0; step && i < list->count; i++) {
            if (name_of(list->items[i])) {
                od_suggest(&nearest, name_of(list->items[i]));
            }
        }
        od_yaml_fail(value, "the list has no entry \"%s\"%s", step ? step : path, nearest.hint);
        return NULL;
    }
    od_yaml *copy = copy_collection(arena, list, 0);
    const od_yaml *item = copy ? od_yaml_set(arena, list->items[index], rest, value) : NULL;
    if (item) {
        copy->items[index] = item;
    }
    return item ? copy : NULL;
}

static const od_yaml *create_key(od_arena *arena, const char *path, const od_yaml *place) {
    od_yaml *key = od_arena_array(arena, od_yaml, 1);
    char *name = od_arena_printf(arena, "%.*s", (int)strcspn(path, "."), path);
    if (!key || !name) {
        return NULL;
    }
    *key = (od_yaml){OD_YAML_SCALAR, .line = place->line, .column = place->column,
                     .source = place->source, .text = name};
    return key;
}

/* The mapping may be NULL. */
static const od_yaml *set_in_mapping(od_arena *arena, const od_yaml *mapping, const char *path,
                                     const od_yaml *value) {
    const char *rest = NULL;
    int index = od_yaml_step(mapping, path, &rest);
    const od_yaml *key =
        index < 0 ? create_key(arena, path, value) : od_yaml_key_at(mapping, index);
    const od_yaml *inner =
        key ? od_yaml_set(arena, index < 0 ? NULL : od_yaml_at(mapping, index), rest, value) : NULL;
    int count = od_yaml_count(mapping);
    od_yaml *copy =
        inner ? od_yaml_create(arena, OD_YAML_MAPPING, count + 1, mapping ? mapping : value) : NULL;
    if (!copy) {
        return NULL;
    }
    const char *rival = inner->kind == OD_YAML_NULL ? NULL : od_yaml_rival(key->text);
    for (int i = 0; i < count; i++) {
        const od_yaml *old_key = od_yaml_key_at(mapping, i);
        if (!rival || strcmp(old_key->text, rival) != 0) {
            od_yaml_add_entry(copy, old_key, i == index ? inner : od_yaml_at(mapping, i));
        }
    }
    if (index < 0) {
        od_yaml_add_entry(copy, key, inner);
    }
    return copy;
}

const od_yaml *od_yaml_set(od_arena *arena, const od_yaml *root, const char *path,
                           const od_yaml *value) {
    if (!*path) {
        return value;
    }
    if (od_yaml_scalar(root)) {
        od_yaml_fail(value, "\"%s\" is a single value, so it has no \"%s\"", root->text, path);
        return NULL;
    }
    if (root && root->kind == OD_YAML_LIST) {
        return set_in_list(arena, root, path, value);
    }
    return set_in_mapping(arena, root && root->kind == OD_YAML_MAPPING ? root : NULL, path, value);
}
