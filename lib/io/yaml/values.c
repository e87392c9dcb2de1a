/* Reads nodes as numbers, texts and vectors. */
#include "io/yaml/keys.h"

#include "base/array.h"
#include "base/number.h"
#include "base/suggest.h"
#include "io/yaml/syntax.h"

#include <errno.h>
#include <stdio.h>

bool od_yaml_fail_type(const od_yaml *node, const char *name, const char *wanted) {
    switch (node->kind) {
    case OD_YAML_SCALAR:
        return od_yaml_fail(node, "%s must be %s, not \"%.60s\"", name, wanted, node->text);
    case OD_YAML_LIST:
        return od_yaml_fail(node, "%s must be %s, not a list of %d", name, wanted, node->count);
    case OD_YAML_MAPPING:
        return od_yaml_fail(node, "%s must be %s, not a mapping", name, wanted);
    default:
        return od_yaml_fail(node, "%s has no value; it must be %s", name, wanted);
    }
}

static bool is_blank(const od_yaml *node) {
    return !node || node->kind == OD_YAML_EMPTY || node->kind == OD_YAML_NULL;
}

bool od_yaml_require_list(const od_yaml *node, const char *name) {
    return is_blank(node) || node->kind == OD_YAML_LIST || od_yaml_fail_type(node, name, "a list");
}

bool od_yaml_require_mapping(const od_yaml *node, const char *name) {
    return is_blank(node) || node->kind == OD_YAML_MAPPING ||
           od_yaml_fail_type(node, name, "a mapping of keys to values");
}

/* YAML's words come in lower case, with a capital, or in capitals. */
static bool is_word(const char *text, const char *lower_case) {
    for (; *text && (*text == *lower_case || *text == *lower_case - 'a' + 'A'); text++) {
        if (!*lower_case++) {
            return false;
        }
    }
    return !*text && !*lower_case;
}

bool od_yaml_parse_unsigned(const char *text, uint64_t *value) {
    int base = od_starts_with(text, "0x") || od_starts_with(text, "0X") ? 16
               : od_starts_with(text, "0o")                             ? 8
                                                                        : 10;
    const char *digits = base == 16  ? "0123456789abcdefABCDEF"
                         : base == 8 ? "01234567"
                                     : "0123456789";
    text += base == 10 ? 0 : 2;
    if (!*text || text[strspn(text, digits)]) {
        return false;
    }
    errno = 0;
    *value = strtoull(text, NULL, base);
    return errno == 0;
}

bool od_yaml_number(const od_yaml *node, const char *name, double *value) {
    const char *text = od_yaml_scalar(node);
    if (!text) {
        return !node || od_yaml_fail_type(node, name, "a number");
    }
    if (od_parse_number(text, value)) {
        return true;
    }
    const char *size = text + (*text == '-' || *text == '+');
    uint64_t whole = 0;
    if (od_yaml_parse_unsigned(size, &whole)) {
        *value = *text == '-' ? -(double)whole : (double)whole;
        return true;
    }
    if (*size == '.' && is_word(size + 1, "inf")) {
        *value = *text == '-' ? -INFINITY : INFINITY;
        return true;
    }
    od_fail_not_a_number(name, text);
    return od_yaml_blame(node);
}

bool od_yaml_integer(const od_yaml *node, const char *name, int *value) {
    double number = 0;
    if (!node || !od_yaml_number(node, name, &number)) {
        return !node;
    }
    if (number != floor(number)) {
        return od_yaml_fail_type(node, name, "a whole number");
    }
    if (fabs(number) > INT_MAX) {
        return od_yaml_fail(node, "%s is too large: %s", name, node->text);
    }
    *value = (int)number;
    return true;
}

bool od_yaml_bool(const od_yaml *node, const char *name, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (int i = 0; od_yaml_scalar(node) && i < OD_COUNT_OF(words); i++) {
        if (is_word(node->text, words[i])) {
            *value = i % 2;
            return true;
        }
    }
    return !node || od_yaml_fail_type(node, name, "true or false");
}

bool od_yaml_text(const od_yaml *node, const char *name, const char **value) {
    const char *text = od_yaml_scalar(node);
    if (!text || !*text) {
        return !node || od_yaml_fail_type(node, name, "a text");
    }
    *value = text;
    return true;
}

static bool fail_count(const od_yaml *list, const char *name, int count) {
    int split = list->count > count ? od_yaml_find_split_number(list) : -1;
    if (split >= 0) {
        return od_yaml_fail(list->items[split],
                            "%s needs %d numbers, not %d; if \"%s,%s\" is one number, write a "
                            "decimal point, not a comma",
                            name, count, list->count, list->items[split]->text,
                            list->items[split + 1]->text);
    }
    return od_yaml_fail(list, "%s needs %d numbers%s, not %d", name, count,
                        list->count == 1 ? " with commas between them" : "", list->count);
}

bool od_yaml_numbers(const od_yaml *node, const char *name, double *values, int count) {
    if (!node) {
        return true;
    }
    if (node->kind != OD_YAML_LIST) {
        char wanted[48];
        snprintf(wanted, sizeof wanted, "a list of %d numbers", count);
        return od_yaml_fail_type(node, name, wanted);
    }
    if (node->count != count) {
        return fail_count(node, name, count);
    }
    if (od_yaml_spacing_shows_split(node)) {
        int split = od_yaml_find_split_number(node);
        od_yaml_warn(node->items[split], "\"%s,%s\" is read as two numbers, not as a decimal comma",
                     node->items[split]->text, node->items[split + 1]->text);
    }
    for (int i = 0; i < count; i++) {
        if (!od_yaml_number(node->items[i], name, &values[i])) {
            return false;
        }
    }
    return true;
}

/* What --set world.gravity.z=-1.6 makes where the file has no such vector. */
static bool read_components(const od_yaml *node, const char *name, od_vec3 *value) {
    double *components[] = {&value->x, &value->y, &value->z};
    for (int i = 0; i < node->count; i++) {
        const char *key = od_yaml_key_at(node, i)->text;
        const char *names = "xyz012";
        const char *found = strlen(key) == 1 ? strchr(names, *key) : NULL;
        if (!found) {
            return od_yaml_fail(node, "%s has x, y and z, but no \"%s\"", name, key);
        }
        if (!od_yaml_number(od_yaml_at(node, i), name, components[(found - names) % 3])) {
            return false;
        }
    }
    return true;
}

bool od_yaml_vector(const od_yaml *node, const char *name, od_vec3 *value) {
    if (node && node->kind == OD_YAML_MAPPING && node->source->is_override) {
        return read_components(node, name, value);
    }
    double numbers[3] = {0};
    if (!node || !od_yaml_numbers(node, name, numbers, 3)) {
        return !node;
    }
    *value = od_v3(numbers[0], numbers[1], numbers[2]);
    return true;
}

bool od_yaml_get_number(const od_yaml *mapping, const char *key, double *value) {
    return od_yaml_number(od_yaml_get(mapping, key), key, value);
}

bool od_yaml_get_integer(const od_yaml *mapping, const char *key, int *value) {
    return od_yaml_integer(od_yaml_get(mapping, key), key, value);
}

bool od_yaml_get_bool(const od_yaml *mapping, const char *key, bool *value) {
    return od_yaml_bool(od_yaml_get(mapping, key), key, value);
}

bool od_yaml_get_text(const od_yaml *mapping, const char *key, const char **value) {
    return od_yaml_text(od_yaml_get(mapping, key), key, value);
}

bool od_yaml_get_vector(const od_yaml *mapping, const char *key, od_vec3 *value) {
    return od_yaml_vector(od_yaml_get(mapping, key), key, value);
}

bool od_yaml_get_numbers(const od_yaml *mapping, const char *key, double *values, int count) {
    return od_yaml_numbers(od_yaml_get(mapping, key), key, values, count);
}

bool od_yaml_get_choice(const od_yaml *mapping, const char *key, const char *const *choices,
                        int *index) {
    const od_yaml *node = od_yaml_get(mapping, key);
    if (!node) {
        return true;
    }
    const char *text = od_yaml_scalar(node);
    for (int i = 0; text && *text && choices[i]; i++) {
        if (strcmp(choices[i], text) == 0) {
            *index = i;
            return true;
        }
    }
    od_text wanted = {0};
    od_suggestion nearest = {.given = text ? text : ""};
    for (int i = 0; choices[i]; i++) {
        if (*choices[i]) {
            od_text_append(&wanted, wanted.length == 0 ? "" : choices[i + 1] ? ", " : " or ");
            od_text_append(&wanted, choices[i]);
            od_suggest(&nearest, choices[i]);
        }
    }
    od_yaml_fail_type(node, key, od_text_string(&wanted));
    od_fail(OD_INVALID, "%s%s", od_last_error(), nearest.hint);
    od_text_free(&wanted);
    return false;
}

bool od_yaml_get_texts(od_arena *arena, const od_yaml *mapping, const char *key,
                       const char *const **texts, int *count) {
    const od_yaml *node = od_yaml_get(mapping, key);
    if (!node) {
        return true;
    }
    bool is_list = node->kind == OD_YAML_LIST;
    int length = is_list ? node->count : 1;
    const char **items = od_arena_array(arena, const char *, length);
    if (!items || !od_yaml_within_memory(arena, node)) {
        return false;
    }
    for (int i = 0; i < length; i++) {
        if (!od_yaml_text(is_list ? node->items[i] : node, key, &items[i])) {
            return false;
        }
    }
    *texts = items;
    *count = length;
    return true;
}
