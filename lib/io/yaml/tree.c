/* Looks things up in a tree. */
#include "io/yaml/tree.h"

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
