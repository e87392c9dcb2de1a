/* The JSON Schema allows what the loader reads, and no key that it refuses. */
#include "support/schema.h"

#include "base/array.h"
#include "support/sandbox.h"

#include <glob.h>

/* Apart from every_mapping.yaml, because a fuzzer's seed cannot name a file. */
static const char robots[] = "robots:\n"
                             "  - urdf: ../../demos/files/rover.urdf\n"
                             "    drive: {left: 'left_*', right: 'right_*'}\n"
                             "    links: {caster: {material: default}}\n"
                             "    joints: {'*': {damping: 1, motor: {mode: velocity}}}\n";

typedef struct survey {
    od_arena arena;
    const od_yaml *schema;
    const char *path, *text;
    OD_ARRAY(const od_yaml *) compared; /* the parts of the schema */
} survey;

static bool is_closed(const od_yaml *schema) {
    return has_text(od_yaml_get(schema, "additionalProperties"), "false");
}

/* As ", a, b, c,", from the message with which it refuses a strange key there. Or NULL. */
static const char *keys_of_loader(survey *s, const char *place) {
    static const char lead[] = "the keys here are ";
    const char *override = od_arena_printf(&s->arena, "%sqqqqqqqq=1", place);
    od_document_def def = od_document_defaults();
    def.overrides = &override;
    def.override_count = 1;
    def.visuals = false;
    OD_POOL_SCOPE;
    const char *keys =
        od_document_parse(s->text, s->path, &def) ? NULL : strstr(od_last_error(), lead);
    return keys ? od_arena_printf(&s->arena, ", %s,", keys + strlen(lead)) : NULL;
}

static void compare_keys(survey *s, const od_yaml *schema, const char *place) {
    const char *keys = keys_of_loader(s, place);
    if ((keys != NULL) != is_closed(schema)) {
        fail_msg("at \"%s\" only the %s limits the keys", place, keys ? "loader" : "schema");
    }
    const od_yaml *properties = od_yaml_get(schema, "properties");
    for (int i = 0; keys && i < od_yaml_count(properties); i++) {
        assert_contains(keys,
                        od_arena_printf(&s->arena, ", %s,", od_yaml_key_at(properties, i)->text));
    }
    for (const char *key = keys; key && key[1]; key = strchr(key + 1, ',')) {
        const char *name = od_arena_printf(&s->arena, "%.*s", (int)strcspn(key + 2, ","), key + 2);
        if (!od_yaml_get(properties, name)) {
            fail_msg("the schema lacks \"%s%s\"", place, name);
        }
    }
}

static bool was_compared(const survey *s, const od_yaml *schema) {
    for (int i = 0; i < s->compared.count; i++) {
        if (s->compared.items[i] == schema) {
            return true;
        }
    }
    return false;
}

static void visit(survey *s, const od_yaml *schema, const od_yaml *value, const char *place) {
    schema = follow_reference(s->schema, schema);
    const od_yaml *choices = od_yaml_get(schema, "anyOf");
    for (int i = 0; i < od_yaml_count(choices); i++) {
        if (!find_misfit(s->schema, od_yaml_at(choices, i), value)) {
            visit(s, od_yaml_at(choices, i), value, place);
            return;
        }
    }
    /* A sensor's type decides which quantities its noise may name, which the schema leaves open. */
    if (value->kind == OD_YAML_MAPPING && !strstr(place, ".noise.") && !was_compared(s, schema)) {
        compare_keys(s, schema, place);
        assert_true(!schema || od_array_push(&s->compared, schema));
    }
    for (int i = 0; i < od_yaml_count(value); i++) {
        const char *inner =
            value->kind == OD_YAML_LIST
                ? od_arena_printf(&s->arena, "%s%d.", place, i)
                : od_arena_printf(&s->arena, "%s%s.", place, od_yaml_key_at(value, i)->text);
        visit(s, schema_of_entry(schema, value, i), od_yaml_at(value, i), inner);
    }
}

static void require_all_compared(const survey *s, const od_yaml *part) {
    if (is_closed(part) && !was_compared(s, part)) {
        fail_msg("every_mapping.yaml lacks the mapping on line %d of the schema", part->line);
    }
    for (int i = 0; i < od_yaml_count(part); i++) {
        require_all_compared(s, od_yaml_at(part, i));
    }
}

TEST(each_mapping_has_the_same_keys_in_both) {
    survey s = {0};
    s.schema = parse_scene_schema(&s.arena);
    s.path = od_arena_printf(&s.arena, "%s/test/io/every_mapping.yaml", getenv("ODEON_SOURCE"));
    s.text = od_arena_printf(&s.arena, "%s%s", text_of(s.path), robots);
    assert_made(od_document_parse(s.text, s.path, NULL));
    const od_yaml *scene = parse_yaml(&s.arena, s.text, s.path);
    assert_fits_schema(s.schema, scene);

    visit(&s, s.schema, scene, "");
    require_all_compared(&s, s.schema);
    od_array_free(&s.compared);
    od_arena_free(&s.arena);
}

TEST(the_projects_scenes_fit) {
    od_arena arena = {0};
    const od_yaml *schema = parse_scene_schema(&arena);
    glob_t files;
    assert_int_equal(chdir(getenv("ODEON_SOURCE")), 0);
    assert_int_equal(glob("test/scenes/*/*.yaml", 0, NULL, &files), 0);
    assert_int_equal(glob("demos/files/*.yaml", GLOB_APPEND, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        assert_fits_schema(schema, parse_yaml(&arena, text_of(path), path));
    }
    globfree(&files);
    od_arena_free(&arena);
}

TEST(what_the_loader_refuses_does_not_fit) {
    static const char *const scenes[] = {
        "{odeon: 2}",
        "{odeon: 1, world: {gravity: [0, 1]}}",
        "{odeon: 1, world: {solver: quick}}",
        "{odeon: 1, bodies: [{mass: heavy}]}",
        "{odeon: 1, golden: {signals: [{signal: a, tol: 1}]}}",
        "{odeon: 1, sweep: {duration: 3}}",
        "{odeon: 1, vehicles: [{ready: saloon, trailer: big}]}",
    };
    od_arena arena = {0};
    const od_yaml *schema = parse_scene_schema(&arena);
    for (int i = 0; i < OD_COUNT_OF(scenes); i++) {
        assert_null(od_document_parse(scenes[i], "scene.yaml", NULL));
        assert_non_null(find_misfit(schema, schema, parse_yaml(&arena, scenes[i], "scene.yaml")));
    }
    od_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(each_mapping_has_the_same_keys_in_both),
        cmocka_unit_test_in_sandbox(the_projects_scenes_fit),
        cmocka_unit_test_in_sandbox(what_the_loader_refuses_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
