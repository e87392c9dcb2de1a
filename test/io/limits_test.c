/* A short scene file cannot ask for memory without bound. yaml_test.c has the limits on nesting and
 * includes, and the tests of asset files have theirs. */
#include "generated.h"
#include "support/scene_text.h"

#include <odeon/expect.h>

TEST(aliases_cannot_multiply_a_long_text) {
    assert_refused(formatted("templates: [&a %s]\nbodies: [{shape: {type: box, size: [%s]}}]",
                             repeated("1", 100000), repeated("*a,", 2000)),
                   "aliases expand to more than the limit of 128 MB of text");
}

TEST(copies_cannot_multiply_a_long_name) {
    static const char body[] = "bodies: [{name: %s, " BALL "}]";
    scene_of(formatted(body, repeated("x", 255)));
    assert_refused(formatted(body, repeated("x", 256)),
                   "scene.yaml:2:17: the name is longer than the limit of 255 bytes");
}

TEST(a_sweep_cannot_multiply_a_long_value) {
    assert_refused(formatted("sweep: {seeds: 100000, world.solver: [%s]}", repeated("x", 1000)),
                   "the names of the sweep's cases pass the limit of 64 MB");
}

TEST(sensors_have_a_limit_together) {
    static const char camera[] = "- {name: %s, type: depth_camera, body: world, width: 4000, "
                                 "height: 3000}\n";
    assert_refused(formatted("sensors:\n%s%s", formatted(camera, "a"), formatted(camera, "b")),
                   "scene.yaml:4:3: the sensors have more rays and pixels than the limit");
}

TEST(expectations_have_a_limit_together) {
    od_document *document = document_of(formatted("bodies: [{name: b, " BALL
                                                  ", repeat: {count: 1000, spacing: [1, 0, 0]}}]\n"
                                                  "expect: [{only_contacts: [%s]}]",
                                                  repeated("['*', '*'],", 1001)));
    assert_null(od_document_create_checker(document));
    assert_error_contains("scene.yaml:3:10: the expectations match more signals and bodies than");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(aliases_cannot_multiply_a_long_text),
        cmocka_unit_test_in_sandbox(copies_cannot_multiply_a_long_name),
        cmocka_unit_test_in_sandbox(a_sweep_cannot_multiply_a_long_value),
        cmocka_unit_test_in_sandbox(sensors_have_a_limit_together),
        cmocka_unit_test_in_sandbox(expectations_have_a_limit_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
