/* The YAML tree, and a scene file's includes and overrides, before anything is built. */
#include "generated.h"
#include "io/scene_file/source.h"
#include "support/scene_text.h"

#include <odeon/body.h>
#include <odeon/scene.h>

/* The tree on one line, or the error. */
static const char *outcome(const char *text, const char *override) {
    od_scene_source source;
    od_text *printed = pooled_text();
    if (od_scene_source_read(&source, "a.yaml", text, &override, override != NULL)) {
        od_yaml_print(printed, source.root);
    } else {
        od_text_append(printed, od_last_error());
    }
    od_scene_source_free(&source);
    return od_text_string(printed);
}

#define assert_read(text, part) assert_contains(outcome("odeon: 1\n" text, NULL), part)
#define assert_set(text, override, part) assert_contains(outcome("odeon: 1\n" text, override), part)

TEST(resolves_aliases_and_merge_keys) {
    assert_read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}",
                "c: {y: 1, z: 2, x: 3}");
    assert_read("a: &a {density: 5, rpy: 1}\nb: {<<: *a, mass: 2}", "b: {rpy: 1, mass: 2}");
    assert_read("a: &n 1\nb: &n 2\nc: *n", "c: 2");
}

TEST(takes_untidy_text_that_has_one_meaning) {
    assert_read("\t\n\t# note\na:\t1\t\n---\n", "a: 1");
    assert_read("a: !!float 1", "a: 1");
    assert_contains(outcome("{\n\t\"odeon\":1,\n\t\"a\":\"\\ud83d\\ude80\\\\u0041\"\n}", NULL),
                    "a: \"🚀\\\\u0041\"");
}

TEST(a_comment_may_hold_any_bytes_of_a_legacy_encoding) {
    char high_bytes[129] = {0};
    for (int i = 0; i < 128; i++) {
        high_bytes[i] = (char)(128 + i);
    }
    const char *path = put_text("a.yaml", formatted("odeon: 1 # %s\nduration: 3", high_bytes));
    assert_near(od_document_duration(od_document_load(path, NULL)), 3, 0);
}

TEST(whole_numbers_may_be_hexadecimal_or_octal) {
    od_scene *scene = scene_of("world: {seed: 0xFFFFFFFFFFFFFFFE}\n"
                               "bodies: [{" BALL ", position: [0x1f, -0x10, 0o17], mass: 010,\n"
                               "          repeat: {count: 0x10, spacing: [1, 0, 0]}}]");
    assert_int_equal(od_scene_body_count(scene), 16);
    assert_vec3_near(od_body_position(od_scene_body(scene, 0)), od_v3(31, -16, 15), 0);
    assert_near(od_body_mass(od_scene_body(scene, 0)).mass, 10, 1e-12);
    assert_near(od_scene_random(scene),
                od_scene_random(scene_of("world: {seed: 18446744073709551614}")), 0);
    assert_refused("duration: 0x", "must be a number");
    assert_refused("duration: 0x1p3", "must be a number");
    assert_refused("duration: 0o8", "must be a number");
    assert_refused("world: {seed: 0x10000000000000000}", "from 0 to 2^64 - 1");
}

TEST(names_the_place_and_cause_of_a_slip) {
    assert_read("a:\n\tb: 1", "a.yaml:3:1: a tab is used for indentation");
    assert_read("a: 1\nb: 2\na: 3", "a.yaml:4:1: the key \"a\" is repeated; it is first on line 2");
    assert_read("x: {a, b, c, d, e, f, g, h, i, j, k, l, m, n, b}",
                "2:47: the key \"b\" is repeated");
    assert_read("a: {mass: 9,81}", "a.yaml:2:11: \"9,81\" has a comma");
    assert_read("a: [ball, *_wheel]", "put a glob that starts with * in quotes");
    assert_read("a: &crate 1\nb: *crat", "did you mean \"crate\"?");
    assert_read("a: &a [*a]", "no anchor \"&a\" ends before this alias");
    assert_read("a: [1, 2\nb: 3", "that starts on line 2; is a comma, bracket or quote missing?");
    assert_read("a: \"C:\\meshes\"", "write / for each backslash");
    assert_read("a: 1\n---\nb: 1", "a.yaml:4:1: a second YAML document");
    assert_read("a: !include b", "the tag \"!include\" has no meaning");
    assert_read("é: \x01", "a.yaml:2:4: control characters");
    assert_read("a: \"\\0\"", "zero character");
    assert_read("a: {<<: 1}", "takes a mapping");
    assert_read("a = 1\nb: 2", "a.yaml:2:1: a key must end with a colon");
    assert_read("a:\u00A01\nb: 2", "a.yaml:2:3: this is a no-break space");
    assert_read("# // fine\n// note\nb: 2", "a.yaml:3:1: a comment starts with #");
    assert_read("[a]: 1", "a key must be a name");
    assert_contains(outcome("# nothing", NULL), "a.yaml:1:1: the file is empty");
    assert_contains(outcome("<robot/>", NULL), "not a scene file");
    assert_contains(outcome("bodies: []", NULL), "start with \"odeon: 1\"");
    assert_contains(outcome("odeon: 2", NULL), "a.yaml:1:8: the format's version is 2");
}

TEST(refuses_deep_nesting_and_alias_bombs) {
    od_text *deep = pooled_text();
    od_text *chained = pooled_text();
    od_text *bomb = pooled_text();
    od_text_append(chained, "a0: &a0 1\n");
    od_text_append(bomb, "a0: &a0 1\n");
    for (int i = 1; i < 100; i++) {
        od_text_append(deep, "[[");
        od_text_printf(chained, "a%d: &a%d [*a%d]\n", i, i, i - 1);
        od_text_printf(bomb, "a%d: &a%d [*a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1, i - 1);
    }
    assert_contains(outcome(deep->data, NULL), "deeper than the limit of 64");
    assert_contains(outcome(chained->data, NULL), "deeper than the limit of 64");
    assert_contains(outcome(bomb->data, NULL), "aliases expand to more than the limit");
}

TEST(an_including_file_adds_and_overrides) {
    put_text("parts/base.yaml", "world: {step: 1, seed: 2}\nexpect: [one]\nbodies:\n"
                                "- {name: a, density: 3, shape: {type: sphere, radius: 1}}\n"
                                "- {name: b, shape: {type: capsule, radius: 1, length: 2}}");
    put_text("parts/more.yaml", "include: base.yaml\nbodies: [{name: c}]");
    const char *merged = outcome("odeon: 1\ninclude: [parts/base.yaml, 'parts\\more.yaml']\n"
                                 "world: {step: 5}\nexpect: [two]\nbodies:\n"
                                 "- {name: a, mass: 4, shape: {type: box}}\n"
                                 "- {name: b, shape: {radius: 7}}\n"
                                 "- {name: d}",
                                 NULL);
    assert_contains(merged, "world: {step: 5, seed: 2}");
    assert_contains(merged, "expect: [one, two]");
    assert_contains(merged, "bodies: [{name: a, shape: {type: box}, mass: 4}, {name: b, shape: "
                            "{type: capsule, radius: 7, length: 2}}, {name: c}, {name: d}]");
}

TEST(includes_have_limits) {
    put_text("b.yaml", "include: ./c.yaml");
    put_text("c.yaml", "\ninclude: b.yaml");
    assert_read("include: b.yaml", "c.yaml:2:10: the includes form a cycle");
    assert_read("include: nowhere.yaml", "a.yaml:2:10: cannot read nowhere.yaml");
    for (int i = 0; i < 20; i++) {
        char name[16];
        char text[32];
        snprintf(name, sizeof name, "%d.yaml", i);
        snprintf(text, sizeof text, "include: %d.yaml", i + 1);
        put_text(name, text);
    }
    assert_read("include: 0.yaml", "15.yaml:1:10: includes nest deeper than the limit of 16");
}

TEST(overrides_reach_any_value) {
    assert_set("", "world.step=0.001", "world: {step: 0.001}");
    assert_set("bodies: [{name: a}, {name: a.b, density: 2}]", "bodies.a.b.mass=3",
               "[{name: a}, {name: a.b, mass: 3}]");
    assert_set("bodies: [{name: a, position: [1, 2, 3]}]", "bodies.0.position.z=9", "[1, 2, 9]");
    assert_set("a: &a {b: 1}\nc: *a", "c.b=[2, x=y]", "a: {b: 1}, c: {b: [2, \"x=y\"]}");
    assert_set("", "materials.default.friction=1", "materials: {default: {friction: 1}}");
}

TEST(an_override_that_would_do_nothing_is_refused) {
    assert_set("bodies: [{name: crate}]", "bodies.crat.mass=3",
               "a.yaml: --set bodies.crat.mass=3: the list has no entry \"crat\"; did you mean");
    assert_set("materials: {rubber: {}}", "materials.ruber.friction=1", "did you mean \"rubber\"?");
    assert_set("duration: 1", "duration.x=1", "is a single value");
    assert_set("", "include=b.yaml", "cannot be overridden");
    assert_set("", "world.step", "--set needs KEY=VALUE");
    assert_set("", "world.step=", "--set needs KEY=VALUE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(resolves_aliases_and_merge_keys),
        cmocka_unit_test_in_sandbox(takes_untidy_text_that_has_one_meaning),
        cmocka_unit_test_in_sandbox(a_comment_may_hold_any_bytes_of_a_legacy_encoding),
        cmocka_unit_test_in_sandbox(whole_numbers_may_be_hexadecimal_or_octal),
        cmocka_unit_test_in_sandbox(names_the_place_and_cause_of_a_slip),
        cmocka_unit_test_in_sandbox(refuses_deep_nesting_and_alias_bombs),
        cmocka_unit_test_in_sandbox(an_including_file_adds_and_overrides),
        cmocka_unit_test_in_sandbox(includes_have_limits),
        cmocka_unit_test_in_sandbox(overrides_reach_any_value),
        cmocka_unit_test_in_sandbox(an_override_that_would_do_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
