/* Typed values, and key tables: one table checks a mapping, fills a struct from it, and gives its
 * JSON Schema.
 *
 *     static const od_yaml_key wheel_keys[] = {
 *         {OD_FIELD(wheel, radius), "m", .required = true},
 *         {"mass", OD_INTO(wheel, own_mass), "kg"},
 *         {"tyre", .type = OD_IS_MAPPING, "The rubber", .keys = tyre_keys}, // read by hand
 *         {.keys = od_pose_keys}, // all of that table, read by hand too
 *         {0},
 *     };
 *     return od_yaml_read(node, wheel_keys, &wheel) && od_read_pose(node, &wheel.pose) && ...
 */
#ifndef OD_IO_YAML_KEYS_H
#define OD_IO_YAML_KEYS_H

#include "io/yaml/tree.h"

#include <odeon/math.h>

typedef enum od_yaml_type {
    /* These can be stored. */
    OD_IS_NUMBER,  /* double; .inf is taken, and NaN never */
    OD_IS_INTEGER, /* int */
    OD_IS_BOOL,    /* bool */
    OD_IS_TEXT,    /* const char *, owned by the tree */
    OD_IS_VECTOR,  /* od_vec3 */
    OD_IS_CHOICE,  /* an enum: the index in `choices` */

    OD_IS_MAPPING, /* with `keys` */
    OD_IS_LIST,    /* of mappings with `keys` */
    OD_IS_NAMED,   /* a mapping from any names to mappings with `keys` */
    OD_IS_NUMBERS, /* a list of numbers */
    OD_IS_ROWS,    /* a list of lists of numbers */
    OD_IS_TEXTS,   /* a text, or a list of them */
    OD_IS_OTHER,   /* whatever `schema` says, or anything; mappings in a list there have `keys` */
} od_yaml_type;

typedef struct od_yaml_key {
    const char *name; /* NULL with `keys` allows another table's keys, and without ends the table */
    size_t stored_at; /* 1 + the offset in the target; 0 for a key that is read by hand */
    od_yaml_type type;
    const char *help;
    const struct od_yaml_key *keys;
    const char *const *choices; /* ends with NULL; a "" cannot be chosen */
    const char *schema;         /* JSON members, such as "\"type\": \"string\"" */
    unsigned variants;          /* bits of the variants that have this key; 0 is all */
    bool required;              /* in those variants */
} od_yaml_key;

/* clang-format off */
#define OD_INTO(owner, member)                   \
    .stored_at = offsetof(owner, member) + 1,    \
    .type = _Generic(((owner *)0)->member,       \
                     double: OD_IS_NUMBER,       \
                     int: OD_IS_INTEGER,         \
                     bool: OD_IS_BOOL,           \
                     const char *: OD_IS_TEXT,   \
                     od_vec3: OD_IS_VECTOR,      \
                     unsigned: OD_IS_CHOICE)
/* clang-format on */
#define OD_FIELD(owner, member) .name = #member, OD_INTO(owner, member)

/* Refuses anything but a mapping, an unknown key, a missing required one, two rivals, and a value
 * of the wrong kind. Then stores the values that are there in `target`, unless that is NULL. It
 * does not go into inner mappings. A NULL or empty node is a mapping with no entries. */
bool od_yaml_read(const od_yaml *mapping, const od_yaml_key *keys, void *target);

/* Only stores: for a table that is included in the one that the mapping was checked with. */
bool od_yaml_store(const od_yaml *mapping, const od_yaml_key *keys, void *target);

/* After od_yaml_read: refuses the keys of other variants, and requires this one's. `what` is "a
 * sphere". */
bool od_yaml_check_variant(const od_yaml *mapping, const od_yaml_key *keys, unsigned variant,
                           const char *what);

/* Each reads the value of a key, and leaves the result alone if the key is absent. */
bool od_yaml_get_number(const od_yaml *mapping, const char *key, double *value);
bool od_yaml_get_integer(const od_yaml *mapping, const char *key, int *value);
bool od_yaml_get_bool(const od_yaml *mapping, const char *key, bool *value);
bool od_yaml_get_text(const od_yaml *mapping, const char *key, const char **value);
bool od_yaml_get_vector(const od_yaml *mapping, const char *key, od_vec3 *value);
bool od_yaml_get_choice(const od_yaml *mapping, const char *key, const char *const *choices,
                        int *index);

/* A list of exactly `count` numbers. */
bool od_yaml_get_numbers(const od_yaml *mapping, const char *key, double *values, int count);

/* One text or a list of them, as an array in the arena. */
bool od_yaml_get_texts(od_arena *arena, const od_yaml *mapping, const char *key,
                       const char *const **texts, int *count);

/* The same of a node itself, which may be NULL. `name` is for messages. */
bool od_yaml_number(const od_yaml *node, const char *name, double *value);
bool od_yaml_integer(const od_yaml *node, const char *name, int *value);
bool od_yaml_bool(const od_yaml *node, const char *name, bool *value);
bool od_yaml_text(const od_yaml *node, const char *name, const char **value);
bool od_yaml_vector(const od_yaml *node, const char *name, od_vec3 *value);
bool od_yaml_numbers(const od_yaml *node, const char *name, double *values, int count);

/* Whether the node is a list, or a mapping. NULL and an empty node are both. */
bool od_yaml_require_list(const od_yaml *node, const char *name);
bool od_yaml_require_mapping(const od_yaml *node, const char *name);

/* Fails with "NAME must be WANTED, not" and what it is. */
bool od_yaml_fail_type(const od_yaml *node, const char *name, const char *wanted);

/* Appends the members of the JSON Schema of a mapping with these keys. */
void od_yaml_append_schema(od_text *text, const od_yaml_key *keys);

/* A whole number without a sign, as YAML 1.2 writes it: 16, 0x10 or 0o20. Leaves no message. */
bool od_yaml_parse_unsigned(const char *text, uint64_t *value);

#endif
