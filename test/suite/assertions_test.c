/* Each assertion of odeon/cmocka.h must be able to fail, and say why. */
#include "running.h"

static jmp_buf escape;
static char reason[4096];

static void catch_failure(int holds, const char *text, OD_UNUSED const char *file,
                          OD_UNUSED int line) {
    if (!holds) {
        snprintf(reason, sizeof reason, "%s", text);
        longjmp(escape, 1);
    }
}

#define _assert_true catch_failure
#include <odeon/cmocka.h>
#undef _assert_true

#define assert_reason(assertion, expected) \
    do {                                   \
        strcpy(reason, "it held");         \
        if (!setjmp(escape)) {             \
            assertion;                     \
        }                                  \
        assert_contains(reason, expected); \
    } while (0)
#define assert_holds(assertion) assert_reason(assertion, "it held")

static od_scene *scene;

TEST(assertions_on_numbers_and_contacts) {
    scene = od_scene_load(put_text("s.yaml", DROP));
    assert_reason(od_assert_made(od_sphere_create(-1)), "radius");
    assert_reason(od_assert_ok(od_scene_write(scene, "ball.sped", 1)), "ball.sped");
    assert_reason(od_assert_near(NAN, 1, INFINITY), "nan, not 1 +- inf");
    assert_reason(od_assert_vec3_near(od_v3(3, 4, 0), od_v3(0, 0, 0), 4.9), "is (3, 4, 0)");
    assert_holds(od_assert_vec3_near(od_v3(3, 4, 0), od_v3(0, 0, 0), 5));
    assert_reason(od_assert_signal_near(scene, "ball.position.z", 1, 0.1), "position.z is 0.2,");
    assert_reason(od_assert_touching(scene, "ball", "ground"), "are apart at 0 s");
    assert_reason(od_assert_apart(scene, "bell", "ground"), "bell");
    assert_holds(od_assert_runs(scene, 0.3));
    assert_reason(od_assert_apart(scene, "ground", "ball"), "touch at 0.3 s");
}

TEST(assertions_on_checkers_goldens_and_files) {
    assert_reason(od_assert_scenes_pass(put_text("bad.yaml", FAILING), NULL), "bad.yaml:7:");
    assert_holds(od_assert_scenes_pass(put_text("s.yaml", PASSING), NULL));
    assert_reason(od_assert_checker_passes(od_checker_create(od_scene_create(NULL), 0)),
                  "no expectations");
    assert_reason(
        od_assert_checker_passes(od_document_create_checker(od_document_load("bad.yaml", NULL))),
        "bad.yaml:7:");

    scene = od_scene_load("s.yaml");
    unsetenv("ODEON_ACCEPT");
    assert_reason(od_assert_golden(scene, 0.1, "ball.speed", "g.trace"), "ODEON_ACCEPT=1");
    setenv("ODEON_ACCEPT", "1", 1);
    assert_holds(od_assert_golden(scene, 0.1, "ball.speed", "g.trace"));
    unsetenv("ODEON_ACCEPT");
    assert_ok(od_scene_reset(scene));
    assert_holds(od_assert_golden(scene, 0.1, "ball.speed", "g.trace"));
    assert_ok(od_scene_reset(scene));
    assert_ok(od_scene_set_gravity(scene, od_v3(0, 0, -9)));
    assert_reason(od_assert_golden(scene, 0.1, "ball.speed", "g.trace"), "tolerance at tick 1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(assertions_on_numbers_and_contacts),
        cmocka_unit_test_in_sandbox(assertions_on_checkers_goldens_and_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
