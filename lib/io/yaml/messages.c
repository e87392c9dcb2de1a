/* Failures and warnings that start with a node's place. */
#include "io/yaml/tree.h"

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

/* The deepest node on a path such as "axles.front.spring" or "shapes.2", and `node` at worst. */
static const od_yaml *find_nearest(const od_yaml *node, const char *path) {
    for (int index = 0; *path && (index = od_yaml_step(node, path, &path)) >= 0;) {
        node = od_yaml_at(node, index);
    }
    return node;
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
