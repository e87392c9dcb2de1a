/* Sweeps: their cases, and the names of their goldens. */
#include "running.h"

#define TOGETHER                                          \
    "  together:\n"                                       \
    "    - {bodies.ball.mass: 1, expect.0.near: 9.81}\n"  \
    "    - {bodies.ball.mass: 3, expect.0.near: 29.43}\n" \
    "    - {bodies.ball.mass: 3, expect.0.near: 15, world.gravity: [0, 0, -5]}\n"
#define WEIGHED DROP "expect: [{contact: [ball, ground], of: force, near: 0, tol: 0.05}]\n"

TEST(values_that_belong_together_make_one_axis) {
    put_text("s.yaml", WEIGHED "sweep:\n" TOGETHER "  seeds: 2\n");
    assert_exits(run_here("s.yaml", "--table", "t.csv"), 0);
    assert_printed("6 passed");
    assert_printed("s.yaml[bodies.ball.mass=3,expect.0.near=29.43,world.seed=1]");
    assert_printed(
        "s.yaml[bodies.ball.mass=3,expect.0.near=15,world.gravity=[0, 0, -5],world.seed=0]");
    assert_contains(text_of("t.csv"), "case,outcome,bodies.ball.mass,expect.0.near,world.seed,");
}

TEST(an_option_pins_a_swept_key) {
    put_text("s.yaml", WEIGHED "sweep:\n" TOGETHER);
    assert_exits(
        run("s.yaml", "--list", "--set", "expect.0.near=1", "--set", "world.gravity=[0, 0, 1]"), 0);
    assert_string_equal(printed(), "s.yaml[bodies.ball.mass=1]\ns.yaml[bodies.ball.mass=3]\n");

    put_text("s.yaml", PASSING "sweep: {bodies.ball.position.z: [0.2, 0.21]}\n");
    assert_exits(run_here("s.yaml", "--set", "bodies.ball.position=[0, 0, 9]"), 1);
    assert_exits(run_here("s.yaml", "--set", "bodies.0.position.2=9"), 1);

    put_text("s.yaml", PASSING "sweep: {duration: [1, 2]}\n");
    assert_exits(run("s.yaml", "--list", "--duration", "0.3"), 0);
    assert_string_equal(printed(), "s.yaml\n");
}

TEST(a_sweep_does_not_undo_an_override_of_a_part_of_its_value) {
    put_text("s.yaml", PASSING "sweep: {bodies.ball.position: [[0, 0, 0.2], [1, 0, 0.2]]}\n");
    assert_exits(run_here("s.yaml"), 0);
    assert_exits(run_here("s.yaml", "--set", "bodies.ball.position.z=9"), 1);
    put_text("s.yaml",
             PASSING "sweep: {bodies.ball.position.z: [9], bodies.ball.position: [[0, 0, 0.2]]}\n");
    assert_exits(run_here("s.yaml"), 1);
}

TEST(a_bad_together_is_refused_at_its_place) {
    static const char *const cases[][2] = {
        {"{together: {duration: 1}}", "a list of mappings"},
        {"{together: [1]}", "a mapping of keys to values"},
        {"{together: []}", "from 1 to"},
        {"{together: [{duration: }]}", "has no value"},
        {"{together: [{duration: 1, seeds: 2}, {world.seed: 2, duration: 1.0}]}",
         "this choice twice"},
        {"{seeds: 2, together: [{world.seed: 5}]}", "both by itself and in together"},
        {"{together: [{record: ball.speed}]}", "belongs to the sweep"},
        {"{duration: [15, 15.0]}", "takes the value 15.0 twice"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        assert_exits(run_here(put_text("s.yaml", formatted(PASSING "sweep: %s\n", cases[i][0]))),
                     2);
        assert_printed("s.yaml:8:");
        assert_printed(cases[i][1]);
    }
}

static const char *put_sweep(const char *mass, const char *velocity) {
    return put_text("s.yaml",
                    formatted(GOLDEN "sweep: {bodies.ball.mass: %s, bodies.ball.velocity: [%s]}\n",
                              mass, velocity));
}

TEST(a_golden_outlasts_the_spelling_of_its_numbers) {
    assert_exits(run_here(put_sweep("[15, 0.5]", "[1, 0, 0]"), "--accept"), 0);
    assert_exits(run_here(put_sweep("[15.0, .50]", "[1.0, -0.0, 0]")), 0);
    assert_exits(run_here(put_sweep("[1.5e1, 5E-1]", "[+1, 0, 0]")), 0);
    assert_exits(run_here(put_sweep("{from: 0.5, to: 15, count: 2}", "[1, 0, 0]")), 0);
    assert_null(strstr(printed(), "no case owns"));
}

TEST(a_golden_that_is_named_for_a_spelling_is_still_found) {
    put_text("s.yaml", GOLDEN "sweep: {bodies.ball.mass: [15.0]}\n");
    assert_exits(run_here("s.yaml", "--accept"), 0);
    assert_int_equal(rename("s.bodies.ball.mass=15.trace", "s.bodies.ball.mass=15.0.trace"), 0);
    assert_exits(run_here("s.yaml", "--prune"), 0);
    assert_true(od_path_exists("s.bodies.ball.mass=15.0.trace"));
    put_text("s.yaml", GOLDEN "sweep: {bodies.ball.mass: [15]}\n");
    assert_exits(run_here("s.yaml"), 0);
    assert_null(strstr(printed(), "no case owns"));
    put_text("s.yaml", GOLDEN "sweep: {bodies.ball.mass: [150]}\n");
    assert_exits(run_here("s.yaml"), 1);
}

static void note_case(const od_case_report *report, void *names) {
    od_text_printf(names, "%s %d %d\n", report->name, report->passed, report->failure_count);
}

TEST(a_program_adds_a_sweep_and_hears_of_each_case) {
    static const char *const overrides[] = {
        "sweep.together=[{bodies.ball.mass: 1, expect.0.near: 9.81}, {bodies.ball.mass: 2}]"};
    od_suite_def def = od_suite_defaults();
    def.overrides = overrides;
    def.override_count = 1;
    def.on_case = note_case;
    def.user = pooled_text();
    assert_false(od_suite_passes(put_text("s.yaml", WEIGHED), &def, false));
    assert_string_equal(od_text_string(def.user),
                        "s.yaml[bodies.ball.mass=1,expect.0.near=9.81] 1 0\n"
                        "s.yaml[bodies.ball.mass=2] 0 1\n");
}

/* The name is that which Odeon 0.1 gave it. */
TEST(so_is_one_that_is_named_for_the_spelling_of_a_list) {
    assert_exits(run_here(put_text("s.yaml", GOLDEN), "--accept"), 0);
    assert_int_equal(
        rename("s.trace",
               "s.bodies.ball.mass=15.0,bodies.ball.velocity=_1.0,_0,_0_.b339f84c6998be4f.trace"),
        0);
    assert_exits(run_here(put_sweep("[15]", "[1, 0, 0]")), 0);
    assert_exits(run_here(put_sweep("[1.5e1]", "[1, 0.0, 0]")), 0);
    assert_exits(run_here(put_sweep("[15]", "[1, 0, 0], [0, 1, 0]")), 1);
    assert_printed("1 passed, 1 failed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(values_that_belong_together_make_one_axis),
        cmocka_unit_test_in_sandbox(an_option_pins_a_swept_key),
        cmocka_unit_test_in_sandbox(a_sweep_does_not_undo_an_override_of_a_part_of_its_value),
        cmocka_unit_test_in_sandbox(a_bad_together_is_refused_at_its_place),
        cmocka_unit_test_in_sandbox(a_golden_outlasts_the_spelling_of_its_numbers),
        cmocka_unit_test_in_sandbox(a_golden_that_is_named_for_a_spelling_is_still_found),
        cmocka_unit_test_in_sandbox(a_program_adds_a_sweep_and_hears_of_each_case),
        cmocka_unit_test_in_sandbox(so_is_one_that_is_named_for_the_spelling_of_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
