/* Checks mappings against key tables, and fills structs from them. */
#include "io/yaml/keys.h"

#include "base/suggest.h"

#include <string.h>

static bool is_row(const od_yaml_key *key) {
    return key->name || key->keys;
}

/* A table's own row comes before one that it includes. */
static const od_yaml_key *find_key(const od_yaml_key *keys, const char *name) {
    for (const od_yaml_key *key = keys; is_row(key); key++) {
        if (key->name && key->name[0] == name[0] && strcmp(key->name, name) == 0) {
            return key;
        }
    }
    for (const od_yaml_key *key = keys; is_row(key); key++) {
        const od_yaml_key *found = key->name ? NULL : find_key(key->keys, name);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static void offer_keys(const od_yaml_key *keys, od_suggestion *nearest, od_text *all) {
    for (const od_yaml_key *key = keys; is_row(key); key++) {
        if (key->name) {
            od_suggest(nearest, key->name);
            od_text_printf(all, "%s%s", all->length ? ", " : "; the keys here are ", key->name);
        } else {
            offer_keys(key->keys, nearest, all);
        }
    }
}

static bool fail_unknown(const od_yaml *key, const od_yaml_key *keys) {
    od_suggestion nearest = {.given = key->text};
    od_text all = {0};
    offer_keys(keys, &nearest, &all);
    const char *advice = strstr(key->text, "\u00A0") ? "; it holds a no-break space"
                         : strchr(key->text, ':')    ? "; put a space after the colon"
                         : nearest.hint[0]           ? nearest.hint
                                                     : od_text_string(&all);
    od_yaml_fail(key, "unknown key \"%.80s\"%s", key->text, advice);
    od_text_free(&all);
    return false;
}

/* With no place to store it, the value is only checked. */
static bool read_value(const od_yaml *mapping, const od_yaml_key *key, void *place) {
    union {
        double number;
        int integer;
        bool flag;
        const char *text;
        od_vec3 vector;
    } scratch;
    void *value = place ? place : &scratch;
    switch (key->type) {
    case OD_IS_NUMBER:
        return od_yaml_get_number(mapping, key->name, value);
    case OD_IS_INTEGER:
        return od_yaml_get_integer(mapping, key->name, value);
    case OD_IS_BOOL:
        return od_yaml_get_bool(mapping, key->name, value);
    case OD_IS_TEXT:
        return od_yaml_get_text(mapping, key->name, (const char **)value);
    case OD_IS_VECTOR:
        return !place || od_yaml_get_vector(mapping, key->name, value);
    case OD_IS_CHOICE:
        return od_yaml_get_choice(mapping, key->name, key->choices, value);
    case OD_IS_MAPPING:
    case OD_IS_NAMED:
        return od_yaml_require_mapping(od_yaml_get(mapping, key->name), key->name);
    case OD_IS_LIST:
    case OD_IS_NUMBERS:
    case OD_IS_ROWS:
        return od_yaml_require_list(od_yaml_get(mapping, key->name), key->name);
    default:
        return true;
    }
}

static bool check_entry(const od_yaml *mapping, int index, const od_yaml_key *keys) {
    const od_yaml *name = od_yaml_key_at(mapping, index);
    const od_yaml_key *key = find_key(keys, name->text);
    if (!key) {
        return fail_unknown(name, keys);
    }
    const char *rival = od_yaml_rival(key->name);
    if (rival && od_yaml_get(mapping, rival) && od_yaml_get(mapping, key->name)) {
        return od_yaml_fail(name, "give either \"%s\" or \"%s\", not both", key->name, rival);
    }
    return key->stored_at || read_value(mapping, key, NULL);
}

/* With no variant bit, this checks the keys that all variants have. */
static bool check_required(const od_yaml *mapping, const od_yaml_key *keys, unsigned variant_bit,
                           const char *what) {
    for (const od_yaml_key *key = keys; is_row(key); key++) {
        bool applies = variant_bit ? key->variants & variant_bit : !key->variants;
        if (!key->name && !check_required(mapping, key->keys, variant_bit, what)) {
            return false;
        }
        if (key->name && key->required && applies && !od_yaml_get(mapping, key->name)) {
            return what ? od_yaml_fail(mapping, "%s needs the key \"%s\"", what, key->name)
                        : od_yaml_fail(mapping, "the key \"%s\" is missing", key->name);
        }
    }
    return true;
}

bool od_yaml_store(const od_yaml *mapping, const od_yaml_key *keys, void *target) {
    for (const od_yaml_key *key = keys; is_row(key); key++) {
        void *place = target && key->stored_at ? (char *)target + key->stored_at - 1 : NULL;
        if (key->stored_at && !read_value(mapping, key, place)) {
            return false;
        }
    }
    return true;
}

bool od_yaml_read(const od_yaml *mapping, const od_yaml_key *keys, void *target) {
    if (!od_yaml_require_mapping(mapping, "the value")) {
        return false;
    }
    for (int i = 0; i < od_yaml_count(mapping); i++) {
        if (!check_entry(mapping, i, keys)) {
            return false;
        }
    }
    return od_yaml_store(mapping, keys, target) && check_required(mapping, keys, 0, NULL);
}

bool od_yaml_check_variant(const od_yaml *mapping, const od_yaml_key *keys, unsigned variant,
                           const char *what) {
    for (int i = 0; i < od_yaml_count(mapping); i++) {
        const od_yaml *name = od_yaml_key_at(mapping, i);
        const od_yaml_key *key = find_key(keys, name->text);
        if (key && key->variants && !(key->variants & 1U << variant) &&
            od_yaml_get(mapping, name->text)) {
            return od_yaml_fail(name, "%s has no \"%s\"", what, name->text);
        }
    }
    return check_required(mapping, keys, 1U << variant, what);
}
