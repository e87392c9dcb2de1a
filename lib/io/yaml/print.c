/* Writes a tree as one line of YAML. */
#include "io/yaml/tree.h"

#include "base/escape.h"

#include <string.h>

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
