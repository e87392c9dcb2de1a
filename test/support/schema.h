/* Holds YAML to a JSON Schema, as far as the keywords go that `odeon schema` uses. */
#ifndef OD_TEST_SCHEMA_H
#define OD_TEST_SCHEMA_H

#include "io/yaml/keys.h"
#include "support/testing.h"

#include <odeon/document.h>

#include <stdio.h>

static inline const od_yaml *parse_yaml(od_arena *arena, const char *text, const char *name) {
    const od_yaml *root = od_yaml_parse(arena, text, (od_yaml_source){name, name, false});
    assert_made(root);
    return root;
}

static inline const od_yaml *parse_scene_schema(od_arena *arena) {
    return parse_yaml(arena, od_document_schema(), "schema");
}

static inline const od_yaml *follow_reference(const od_yaml *root, const od_yaml *schema) {
    const char *reference = od_yaml_scalar(od_yaml_get(schema, "$ref"));
    if (!reference) {
        return schema;
    }
    char path[128], *rest = NULL;
    snprintf(path, sizeof path, "%s", reference + 1);
    for (char *step = strtok_r(path, "/", &rest); step; step = strtok_r(NULL, "/", &rest)) {
        root = od_yaml_get(root, step);
    }
    assert_non_null(root);
    return root;
}

static inline bool has_json_type(const od_yaml *value, const char *type) {
    double number = 0;
    int integer = 0;
    bool flag = false;
    bool is_number = od_yaml_number(value, "", &number), is_flag = od_yaml_bool(value, "", &flag);
    return strcmp(type, "object") == 0    ? value->kind == OD_YAML_MAPPING
           : strcmp(type, "array") == 0   ? value->kind == OD_YAML_LIST
           : strcmp(type, "number") == 0  ? is_number
           : strcmp(type, "integer") == 0 ? od_yaml_integer(value, "", &integer)
           : strcmp(type, "boolean") == 0 ? is_flag
                                          : value->kind == OD_YAML_SCALAR && !is_number;
}

static inline bool has_text(const od_yaml *value, const char *text) {
    return od_yaml_scalar(value) && strcmp(value->text, text) == 0;
}

/* `options` is one text or a list of them. With none, anything will do. */
static inline bool meets_one(const od_yaml *options, const od_yaml *value,
                             bool (*meets)(const od_yaml *, const char *)) {
    bool met = !options || (od_yaml_scalar(options) && meets(value, options->text));
    for (int i = 0; !met && i < od_yaml_count(options); i++) {
        met = meets(value, od_yaml_at(options, i)->text);
    }
    return met;
}

static inline bool has_allowed_length(const od_yaml *schema, const od_yaml *value) {
    int least = 0, most = value->count;
    return value->kind != OD_YAML_LIST || (od_yaml_get_integer(schema, "minItems", &least) &&
                                           od_yaml_get_integer(schema, "maxItems", &most) &&
                                           value->count >= least && value->count <= most);
}

/* The schema of a list's or mapping's entry. NULL allows anything. */
static inline const od_yaml *schema_of_entry(const od_yaml *schema, const od_yaml *value,
                                             int index) {
    if (value->kind == OD_YAML_LIST) {
        return od_yaml_get(schema, "items");
    }
    const od_yaml *named =
        od_yaml_get(od_yaml_get(schema, "properties"), od_yaml_key_at(value, index)->text);
    return named ? named : od_yaml_get(schema, "additionalProperties");
}

/* The innermost value that does not fit, or NULL. */
static inline const od_yaml *find_misfit(const od_yaml *root, const od_yaml *schema,
                                         const od_yaml *value) {
    schema = follow_reference(root, schema);
    const od_yaml *choices = od_yaml_get(schema, "anyOf");
    bool chosen = !choices;
    for (int i = 0; !chosen && i < choices->count; i++) {
        chosen = !find_misfit(root, od_yaml_at(choices, i), value);
    }
    if (!chosen || (schema && has_text(schema, "false")) ||
        !meets_one(od_yaml_get(schema, "type"), value, has_json_type) ||
        !meets_one(od_yaml_get(schema, "enum"), value, has_text) ||
        !meets_one(od_yaml_get(schema, "const"), value, has_text) ||
        !has_allowed_length(schema, value)) {
        return value;
    }
    const od_yaml *misfit = NULL;
    for (int i = 0; !misfit && i < od_yaml_count(value); i++) {
        misfit = find_misfit(root, schema_of_entry(schema, value, i), od_yaml_at(value, i));
    }
    return misfit;
}

static inline void assert_fits_schema(const od_yaml *schema, const od_yaml *scene) {
    const od_yaml *misfit = find_misfit(schema, schema, scene);
    if (misfit) {
        fail_msg("%s:%d:%d does not fit the schema", misfit->source->name, misfit->line,
                 misfit->column);
    }
}

#endif
