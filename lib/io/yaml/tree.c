/* Looking things up in a tree, printing it, and naming places in it. */
#include "io/yaml/tree.h"

#include "base/escape.h"
#include "base/number.h"

#include <string.h>

int od_yaml_count(const od_yaml *node) {
    return node ? node->count : 0;
}

const od_yaml *od_yaml_get(const od_yaml *mapping, const char *key) {
    for (int i = 0; mapping && mapping->kind == OD_YAML_MAPPING && i < mapping->count; i++) {
        const char *name = od_yaml_key_at(mapping, i)->text;
        if (name[0] == key[0] && strcmp(name, key) == 0) {
            const od_yaml *value = od_yaml_at(mapping, i);
            return value->kind == OD_YAML_NULL ? NULL : value;
        }
    }
    return NULL;
}

const char *od_yaml_scalar(const od_yaml *node) {
    return node && node->kind == OD_YAML_SCALAR ? node->text : NULL;
}

static int index_in_list(const od_yaml *list, const char *step, size_t length) {
    double index = -1;
    if (length == 1 && list->count == 3 && strchr("xyz", *step) && od_yaml_scalar(list->items[0])) {
        return *step - 'x';
    }
    if (strspn(step, "0123456789") != length || length > 9 || length == 0) {
        return -1;
    }
    char digits[10] = {0};
    od_parse_number(memcpy(digits, step, length), &index);
    return index < list->count ? (int)index : -1;
}

int od_yaml_step(const od_yaml *node, const char *path, const char **rest) {
    int found = -1;
    size_t found_length = 0;
    for (int i = 0; i < od_yaml_count(node); i++) {
        const char *name = node->kind == OD_YAML_MAPPING
                               ? od_yaml_key_at(node, i)->text
                               : od_yaml_scalar(od_yaml_get(node->items[i], "name"));
        size_t length = name ? strlen(name) : 0;
        if (length > found_length && strncmp(name, path, length) == 0 &&
            (path[length] == '.' || path[length] == '\0')) {
            found = i;
            found_length = length;
        }
    }
    if (found < 0) {
        found_length = strcspn(path, ".");
        found = node && node->kind == OD_YAML_LIST ? index_in_list(node, path, found_length) : -1;
    }
    *rest = path + found_length + (path[found_length] == '.');
    return found;
}

/* The deepest node on a path such as "axles.front.spring" or "shapes.2", and `node` at worst. */
static const od_yaml *find_nearest(const od_yaml *node, const char *path) {
    for (int index = 0; *path && (index = od_yaml_step(node, path, &path)) >= 0;) {
        node = od_yaml_at(node, index);
    }
    return node;
}

static void print_scalar(od_text *text, const char *scalar) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
    bool reserved = strcmp(scalar, "null") == 0 || strcmp(scalar, "Null") == 0 ||
                    strcmp(scalar, "NULL") == 0 || !scalar[strspn(scalar, "-.")];
    if (reserved || scalar[strspn(scalar, plain)]) {
        od_text_append_json_string(text, scalar);
    } else {
        od_text_append(text, scalar);
    }
}

void od_yaml_print(od_text *text, const od_yaml *node) {
    if (node->kind != OD_YAML_LIST && node->kind != OD_YAML_MAPPING) {
        if (node->kind == OD_YAML_SCALAR) {
            print_scalar(text, node->text);
        } else {
            od_text_append(text, "null");
        }
        return;
    }
    od_text_append(text, node->kind == OD_YAML_LIST ? "[" : "{");
    for (int i = 0; i < node->count; i++) {
        od_text_append(text, i ? ", " : "");
        if (node->kind == OD_YAML_MAPPING) {
            print_scalar(text, od_yaml_key_at(node, i)->text);
            od_text_append(text, ": ");
        }
        od_yaml_print(text, od_yaml_at(node, i));
    }
    od_text_append(text, node->kind == OD_YAML_LIST ? "]" : "}");
}

static void append_place(od_text *text, const od_yaml *node) {
    od_text_append(text, node->source->name);
    if (!node->source->is_override) {
        od_text_printf(text, ":%d:%d", node->line, node->column);
    }
}

OD_PRINTF(2, 0)
static od_text compose(const od_yaml *node, const char *format, va_list arguments) {
    od_text message = {0};
    if (node) {
        append_place(&message, node);
        od_text_append(&message, ": ");
    }
    od_text_vprintf(&message, format, arguments);
    return message;
}

bool od_yaml_fail(const od_yaml *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    od_text message = compose(node, format, arguments);
    va_end(arguments);
    if (od_text_status(&message) == OD_OK) {
        od_fail(OD_INVALID, "%s", od_text_string(&message));
    }
    od_text_free(&message);
    return false;
}

void od_yaml_warn(const od_yaml *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    od_text message = compose(node, format, arguments);
    va_end(arguments);
    od_warn("%s", od_text_string(&message));
    od_text_free(&message);
}

static const od_yaml *find_below(const od_yaml *node, const char *field) {
    const od_yaml *found = find_nearest(node, field);
    if (found != node) {
        return found;
    }
    for (int i = 0; i < node->count; i++) {
        found = find_below(od_yaml_at(node, i), field);
        if (found) {
            return found;
        }
    }
    return NULL;
}

bool od_yaml_blame(const od_yaml *node) {
    if (!node) {
        return false;
    }
    const char *field = od_last_error_field();
    const od_yaml *found = *field ? find_below(node, field) : NULL;
    od_text place = {0};
    append_place(&place, found ? found : node);
    od_fail_within("%s", od_text_string(&place));
    od_text_free(&place);
    return false;
}
