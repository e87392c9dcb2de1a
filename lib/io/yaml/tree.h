/* A YAML tree that knows where each value was written. Aliases and merge keys are resolved, and no
 * key is repeated. Nodes never change, so trees share them, and an arena owns them all.
 *
 * Functions here and in keys.h fail with false or NULL, and a message that starts with the place.
 */
#ifndef OD_IO_YAML_TREE_H
#define OD_IO_YAML_TREE_H

#include "base/arena.h"
#include "base/text.h"

enum {
    OD_YAML_MAX_BYTES = 64 << 20,
    OD_YAML_MAX_DEPTH = 64,
    OD_YAML_MAX_VALUES = 50 * 1000 * 1000, /* with aliases expanded */
    OD_YAML_MAX_TEXT = 128 << 20,          /* bytes in those values */
    OD_YAML_MAX_MEMORY = 256 << 20,        /* of the arena */
};

typedef struct od_yaml_source {
    const char *name; /* for messages */
    const char *path; /* paths in the text are relative to this file */
    bool is_override; /* given on the command line, so lines and columns mean nothing */
} od_yaml_source;

typedef enum od_yaml_kind {
    OD_YAML_EMPTY, /* nothing was written */
    OD_YAML_NULL,  /* null or ~, which unsets a key */
    OD_YAML_SCALAR,
    OD_YAML_LIST,
    OD_YAML_MAPPING,
} od_yaml_kind;

typedef struct od_yaml od_yaml;
struct od_yaml {
    od_yaml_kind kind;
    int count;        /* of a list's items or a mapping's entries; otherwise 0 */
    int line, column; /* from 1 */
    const od_yaml_source *source;
    union {
        const char *text;      /* unless it is a list or mapping */
        const od_yaml **items; /* in a mapping, keys and values by turns */
    };
};

/* The text is UTF-8; see od_tidy_text. The source is copied. */
const od_yaml *od_yaml_parse(od_arena *arena, const char *text, od_yaml_source source);

/* These three take a NULL node, or one of another kind, as holding nothing. */
int od_yaml_count(const od_yaml *node);

/* A key's value; NULL if it is absent or null. */
const od_yaml *od_yaml_get(const od_yaml *mapping, const char *key);

/* The text of a scalar, or NULL. */
const char *od_yaml_scalar(const od_yaml *node);

/* A list's item, or the value of a mapping's entry. */
static inline const od_yaml *od_yaml_at(const od_yaml *node, int index) {
    return node->items[node->kind == OD_YAML_MAPPING ? 2 * index + 1 : index];
}

/* Read its `text`: od_yaml_scalar gives NULL for a key that is empty or spelled "null". */
static inline const od_yaml *od_yaml_key_at(const od_yaml *mapping, int index) {
    return mapping->items[2 * index];
}

/* Writes the node on one line, as YAML that reads back the same. */
void od_yaml_print(od_text *text, const od_yaml *node);

/* Records OD_INVALID at the node's place, and returns false. */
bool od_yaml_fail(const od_yaml *node, const char *format, ...) OD_PRINTF(2, 3);
void od_yaml_warn(const od_yaml *node, const char *format, ...) OD_PRINTF(2, 3);

/* After a failed call to the library: puts a place before its message, and returns false. That is
 * the place of the key that od_last_error_field() names, as a path from `node` or else anywhere
 * below it, or the node's own. */
bool od_yaml_blame(const od_yaml *node);

/* `over`, with what it leaves out taken from `under`; either may be NULL. Mappings merge key by
 * key, unless their `type` differs. A list of named entries merges by name with another. Anything
 * else is replaced. */
const od_yaml *od_yaml_merge(od_arena *arena, const od_yaml *under, const od_yaml *over);

/* Both lists in one. With `by_name`, an entry of `over` merges with one of `under` of its name. */
const od_yaml *od_yaml_join(od_arena *arena, const od_yaml *under, const od_yaml *over,
                            bool by_name);

/* The tree with the value at a path replaced, and mappings made on the way where needed. A step
 * into a list is an entry's name, an index from 0, or x, y or z. */
const od_yaml *od_yaml_set(od_arena *arena, const od_yaml *root, const char *path,
                           const od_yaml *value);

/* Whether the arena is within OD_YAML_MAX_MEMORY. */
bool od_yaml_within_memory(const od_arena *arena, const od_yaml *place);

/* A list or mapping at `place`'s place, with room for `capacity` items or entries and none yet. */
od_yaml *od_yaml_create(od_arena *arena, od_yaml_kind kind, int capacity, const od_yaml *place);

static inline void od_yaml_add_entry(od_yaml *mapping, const od_yaml *key, const od_yaml *value) {
    mapping->items[2 * mapping->count] = key;
    mapping->items[2 * mapping->count++ + 1] = value;
}

/* The key that says the same thing another way, as `density` does for `mass`, or NULL. Wherever
 * one mapping overrides another, a key displaces its rival. */
const char *od_yaml_rival(const char *key);

/* The index of the entry or item that `path` starts with, or -1. `*rest` gets what follows its
 * dot. Names may hold dots, so the longest one that fits is taken. */
int od_yaml_step(const od_yaml *node, const char *path, const char **rest);

#endif
