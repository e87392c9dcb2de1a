/* Builds the tree from libyaml's events. */
#include "io/yaml/tree.h"

#include "base/array.h"
#include "base/name_map.h"
#include "base/scalar.h"
#include "base/suggest.h"
#include "io/yaml/syntax.h"

typedef struct anchor {
    const od_yaml *node;
    int64_t values, bytes; /* in it, with aliases expanded */
    int height;
} anchor;

typedef struct parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text;
    od_arena *arena;
    const od_yaml_source *source;
    od_name_map anchors;
    OD_ARRAY(const od_yaml *) pending; /* the children of the lists and mappings that are open */
    int64_t values, bytes;
    int deepest; /* within the node that is being read */
} parser;

static od_yaml here(const parser *p) {
    return (od_yaml){.source = p->source,
                     .line = (int)p->event.start_mark.line + 1,
                     .column = (int)p->event.start_mark.column + 1};
}

static bool advance(parser *p) {
    yaml_event_delete(&p->event);
    return yaml_parser_parse(&p->yaml, &p->event) ||
           od_yaml_fail_syntax(&p->yaml, p->text, p->source);
}

static bool count_values(parser *p, int64_t values, int64_t bytes, int depth) {
    od_yaml place = here(p);
    p->values += values;
    p->bytes += bytes;
    p->deepest = od_max_int(p->deepest, depth);
    if (depth > OD_YAML_MAX_DEPTH) {
        return od_yaml_fail(&place, "the nesting is deeper than the limit of %d levels",
                            OD_YAML_MAX_DEPTH);
    }
    if (p->values > OD_YAML_MAX_VALUES) {
        return od_yaml_fail(&place, "aliases expand to more than the limit of %d values",
                            OD_YAML_MAX_VALUES);
    }
    if (p->bytes > OD_YAML_MAX_TEXT) {
        return od_yaml_fail(&place, "aliases expand to more than the limit of %d MB of text",
                            OD_YAML_MAX_TEXT >> 20);
    }
    return od_yaml_within_memory(p->arena, &place);
}

static const od_yaml *read_alias(parser *p, int depth) {
    const char *name = (const char *)p->event.data.alias.anchor;
    const anchor *found = od_name_map_get(&p->anchors, name);
    if (found) {
        return count_values(p, found->values, found->bytes, depth + found->height) ? found->node
                                                                                   : NULL;
    }
    od_suggestion nearest = {.given = name};
    for (size_t i = 0; i < p->anchors.capacity; i++) {
        if (p->anchors.slots[i].key) {
            od_suggest(&nearest, p->anchors.slots[i].key);
        }
    }
    od_yaml place = here(p);
    od_yaml_fail(&place, "no anchor \"&%s\" ends before this alias%s", name,
                 nearest.hint[0] ? nearest.hint : "; put a glob that starts with * in quotes");
    return NULL;
}

static od_yaml_kind plain_kind(const char *text) {
    bool null = strcmp(text, "~") == 0 || strcmp(text, "null") == 0 || strcmp(text, "Null") == 0 ||
                strcmp(text, "NULL") == 0;
    return null ? OD_YAML_NULL : *text ? OD_YAML_SCALAR : OD_YAML_EMPTY;
}

static bool read_scalar(parser *p, od_yaml *node) {
    const char *text = (const char *)p->event.data.scalar.value;
    if (strlen(text) != p->event.data.scalar.length) {
        return od_yaml_fail(node, "a text may not hold a zero character");
    }
    node->kind = p->event.data.scalar.plain_implicit ? plain_kind(text) : OD_YAML_SCALAR;
    node->text = od_arena_copy(p->arena, text);
    return node->text != NULL;
}

static const od_yaml *read_node(parser *p, int depth);

/* Leaves the children on the pending stack. */
static bool read_children(parser *p, int depth) {
    while (advance(p)) {
        if (p->event.type == YAML_SEQUENCE_END_EVENT || p->event.type == YAML_MAPPING_END_EVENT) {
            return true;
        }
        const od_yaml *child = read_node(p, depth + 1);
        if (!child || !od_array_push(&p->pending, child)) {
            return false;
        }
    }
    return false;
}

static bool fail_repeated(const od_yaml *key, const od_yaml *first) {
    return od_yaml_fail(key, "the key \"%s\" is repeated; it is first on line %d", key->text,
                        first->line);
}

static bool check_keys(const od_yaml *mapping) {
    enum { FEW = 12 }; /* keys, which are compared without a map */
    od_name_map seen = {0};
    bool sound = true;
    for (int i = 0; sound && i < mapping->count; i++) {
        const od_yaml *key = od_yaml_key_at(mapping, i);
        if (key->kind == OD_YAML_LIST || key->kind == OD_YAML_MAPPING) {
            sound = od_yaml_fail(key, "a key must be a name, not a list or mapping");
        } else if (mapping->count > FEW) {
            const od_yaml *first = od_name_map_get(&seen, key->text);
            sound =
                first ? fail_repeated(key, first) : od_name_map_put(&seen, key->text, (void *)key);
        } else {
            for (int j = 0; sound && j < i; j++) {
                const od_yaml *first = od_yaml_key_at(mapping, j);
                sound = strcmp(first->text, key->text) != 0 || fail_repeated(key, first);
            }
        }
    }
    od_name_map_free(&seen);
    return sound;
}

/* Takes the entries of `from` that `taken` lacks, and notes them there. */
static bool inherit(od_yaml *merged, const od_yaml *from, od_name_map *taken) {
    for (int i = 0; i < from->count; i++) {
        const od_yaml *key = od_yaml_key_at(from, i);
        const char *rival = od_yaml_rival(key->text);
        const od_yaml *rival_from = rival ? od_name_map_get(taken, rival) : NULL;
        if (od_name_map_get(taken, key->text) || (rival_from && rival_from != from)) {
            continue;
        }
        if (!od_name_map_put(taken, key->text, (void *)from)) {
            return false;
        }
        od_yaml_add_entry(merged, key, od_yaml_at(from, i));
    }
    return true;
}

/* What is inherited comes first, so that where order matters the mapping's own entries win. */
static bool resolve_merge_key(parser *p, od_yaml *mapping, int merge_index) {
    const od_yaml *value = od_yaml_at(mapping, merge_index);
    const od_yaml *const *parents = value->kind == OD_YAML_LIST ? value->items : &value;
    int parent_count = value->kind == OD_YAML_LIST ? value->count : 1;
    int capacity = mapping->count;
    for (int i = 0; i < parent_count; i++) {
        if (parents[i]->kind != OD_YAML_MAPPING) {
            return od_yaml_fail(od_yaml_key_at(mapping, merge_index),
                                "\"<<\" takes a mapping, or a list of mappings");
        }
        capacity += parents[i]->count;
    }
    od_yaml *merged = od_yaml_create(p->arena, OD_YAML_MAPPING, capacity, mapping);
    od_name_map taken = {0};
    bool sound = merged != NULL;
    for (int i = 0; sound && i < mapping->count; i++) {
        sound = od_name_map_put(&taken, od_yaml_key_at(mapping, i)->text, mapping);
    }
    for (int i = 0; sound && i < parent_count; i++) {
        sound = inherit(merged, parents[i], &taken);
    }
    od_name_map_free(&taken);
    for (int i = 0; sound && i < mapping->count; i++) {
        if (i != merge_index) {
            od_yaml_add_entry(merged, od_yaml_key_at(mapping, i), od_yaml_at(mapping, i));
        }
    }
    if (sound) {
        *mapping = *merged;
    }
    return sound;
}

static bool finish_mapping(parser *p, od_yaml *mapping) {
    mapping->count /= 2;
    if (!od_yaml_check_commas(mapping) || !check_keys(mapping)) {
        return false;
    }
    for (int i = 0; i < mapping->count; i++) {
        if (strcmp(od_yaml_key_at(mapping, i)->text, "<<") == 0) {
            return resolve_merge_key(p, mapping, i);
        }
    }
    return true;
}

static bool read_collection(parser *p, od_yaml *node, int depth) {
    int first = p->pending.count;
    node->kind = p->event.type == YAML_MAPPING_START_EVENT ? OD_YAML_MAPPING : OD_YAML_LIST;
    if (!read_children(p, depth)) {
        return false;
    }
    node->count = p->pending.count - first;
    node->items = od_arena_array(p->arena, const od_yaml *, node->count);
    if (!node->items) {
        return false;
    }
    for (int i = 0; i < node->count; i++) {
        node->items[i] = p->pending.items[first + i];
    }
    p->pending.count = first;
    return node->kind == OD_YAML_LIST || finish_mapping(p, node);
}

/* Checks the event's tag, and copies its anchor's name if it has one. */
static bool read_properties(parser *p, const char **anchor_name) {
    const yaml_event_t *event = &p->event;
    bool scalar = event->type == YAML_SCALAR_EVENT;
    bool list = event->type == YAML_SEQUENCE_START_EVENT;
    const char *tag = (const char *)(scalar ? event->data.scalar.tag
                                     : list ? event->data.sequence_start.tag
                                            : event->data.mapping_start.tag);
    const char *name = (const char *)(scalar ? event->data.scalar.anchor
                                      : list ? event->data.sequence_start.anchor
                                             : event->data.mapping_start.anchor);
    static const char standard[] = "tag:yaml.org,2002:";
    if (tag && (!od_starts_with(tag, standard) || strchr(tag, '/'))) {
        od_yaml place = here(p);
        return od_yaml_fail(&place, "the tag \"%s\" has no meaning here", tag);
    }
    *anchor_name = name ? od_arena_copy(p->arena, name) : NULL;
    return !name || *anchor_name;
}

static bool define_anchor(parser *p, const char *name, anchor value) {
    anchor *kept = od_arena_array(p->arena, anchor, 1);
    if (kept) {
        *kept = value;
    }
    return kept && od_name_map_put(&p->anchors, name, kept);
}

static const od_yaml *read_node(parser *p, int depth) {
    if (p->event.type == YAML_ALIAS_EVENT) {
        return read_alias(p, depth);
    }
    bool scalar = p->event.type == YAML_SCALAR_EVENT;
    int64_t bytes = scalar ? (int64_t)p->event.data.scalar.length : 0;
    int64_t values_before = p->values, bytes_before = p->bytes;
    int deepest_before = p->deepest;
    p->deepest = 0;
    const char *anchor_name = NULL;
    od_yaml *node = od_arena_array(p->arena, od_yaml, 1);
    if (!node || !count_values(p, 1, bytes, depth) || !read_properties(p, &anchor_name)) {
        return NULL;
    }
    *node = here(p);
    if (!(scalar ? read_scalar(p, node) : read_collection(p, node, depth))) {
        return NULL;
    }
    anchor extent = {node, p->values - values_before, p->bytes - bytes_before, p->deepest - depth};
    p->deepest = od_max_int(p->deepest, deepest_before);
    return !anchor_name || define_anchor(p, anchor_name, extent) ? node : NULL;
}

static const od_yaml *read_stream(parser *p) {
    od_yaml *nothing = od_arena_array(p->arena, od_yaml, 1);
    if (!nothing) {
        return NULL;
    }
    *nothing = (od_yaml){.line = 1, .column = 1, .source = p->source, .text = ""};
    const od_yaml *root = nothing;
    while (advance(p)) {
        if (p->event.type == YAML_STREAM_END_EVENT) {
            return root;
        }
        if (p->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        const od_yaml *node = advance(p) ? read_node(p, 1) : NULL;
        if (!node) {
            return NULL;
        }
        if (node->kind != OD_YAML_EMPTY && root != nothing) {
            od_yaml_fail(node, "a second YAML document starts here, and a file holds only one");
            return NULL;
        }
        root = node->kind == OD_YAML_EMPTY ? root : node;
    }
    return NULL;
}

const od_yaml *od_yaml_parse(od_arena *arena, const char *text, od_yaml_source source) {
    od_yaml_source *kept = od_arena_array(arena, od_yaml_source, 1);
    source.name = od_arena_copy(arena, source.name);
    source.path = od_arena_copy(arena, source.path);
    if (!kept || !source.name || !source.path) {
        return NULL;
    }
    *kept = source;

    char *prepared = od_yaml_prepare(text);
    parser p = {.text = prepared, .arena = arena, .source = kept};
    if (!prepared || !yaml_parser_initialize(&p.yaml)) {
        free(prepared);
        od_out_of_memory();
        return NULL;
    }
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)prepared, strlen(prepared));
    const od_yaml *root = read_stream(&p);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    od_name_map_free(&p.anchors);
    od_array_free(&p.pending);
    free(prepared);
    return root;
}
