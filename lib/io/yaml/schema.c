/* Writes a key table as JSON Schema. */
#include "io/yaml/keys.h"

#include "base/escape.h"
#include "base/name_map.h"

#define NUMBERS "\"type\": \"array\", \"items\": {\"type\": \"number\"}"

static void append_choices(od_text *text, const char *const *choices) {
    od_text_append(text, "\"enum\": [");
    for (const char *separator = ""; *choices; choices++) {
        if (**choices) {
            od_text_append(text, separator);
            od_text_append_json_string(text, *choices);
            separator = ", ";
        }
    }
    od_text_append(text, "]");
}

static void append_inner(od_text *text, const char *opening, const od_yaml_key *keys) {
    od_text_append(text, opening);
    od_yaml_append_schema(text, keys);
    od_text_append(text, "}");
}

static void append_keys(od_text *text, const od_yaml_key *keys);

static void append_type(od_text *text, const od_yaml_key *key) {
    static const char *const plain[] = {
        [OD_IS_NUMBER] = "\"type\": \"number\"",
        [OD_IS_INTEGER] = "\"type\": \"integer\"",
        [OD_IS_BOOL] = "\"type\": \"boolean\"",
        [OD_IS_TEXT] = "\"type\": \"string\"",
        [OD_IS_VECTOR] = (NUMBERS ", \"minItems\": 3, \"maxItems\": 3"),
        [OD_IS_NUMBERS] = NUMBERS,
        [OD_IS_ROWS] = ("\"type\": \"array\", \"items\": {" NUMBERS "}"),
        [OD_IS_TEXTS] = "\"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}",
        [OD_IS_OTHER] = "\"$comment\": \"any value\"",
    };
    if (key->schema) {
        od_text_append(text, key->schema);
        if (key->type == OD_IS_OTHER && key->keys) {
            od_text_append(text, ", \"items\": {");
            append_keys(text, key->keys);
            od_text_append(text, "}");
        }
    } else if (key->type == OD_IS_CHOICE) {
        append_choices(text, key->choices);
    } else if (key->type == OD_IS_MAPPING) {
        od_yaml_append_schema(text, key->keys);
    } else if (key->type == OD_IS_LIST) {
        append_inner(text, "\"type\": \"array\", \"items\": {", key->keys);
    } else if (key->type == OD_IS_NAMED) {
        append_inner(text, "\"type\": \"object\", \"additionalProperties\": {", key->keys);
    } else {
        od_text_append(text, plain[key->type]);
    }
}

static void append_properties(od_text *text, const od_yaml_key *keys, od_name_map *written) {
    for (const od_yaml_key *key = keys; key->name || key->keys; key++) {
        if (!key->name || od_name_map_get(written, key->name)) {
            continue;
        }
        od_text_append(text, written->count ? ",\n" : "\n");
        text->failed |= !od_name_map_put(written, key->name, (void *)key);
        od_text_append_json_string(text, key->name);
        od_text_append(text, ": {\"description\": ");
        od_text_append_json_string(text, key->help ? key->help : "");
        od_text_append(text, ", ");
        append_type(text, key);
        od_text_append(text, "}");
    }
    for (const od_yaml_key *key = keys; key->name || key->keys; key++) {
        if (!key->name) {
            append_properties(text, key->keys, written);
        }
    }
}

/* No key is listed as required, because an included file may supply it. */
static void append_keys(od_text *text, const od_yaml_key *keys) {
    od_name_map written = {0};
    od_text_append(text, "\"additionalProperties\": false, \"properties\": {");
    append_properties(text, keys, &written);
    od_text_append(text, "}");
    od_name_map_free(&written);
}

void od_yaml_append_schema(od_text *text, const od_yaml_key *keys) {
    od_text_append(text, keys ? "\"type\": \"object\", " : "\"type\": \"object\"");
    if (keys) {
        append_keys(text, keys);
    }
}
