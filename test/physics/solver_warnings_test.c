/* A solver that falls short never does so silently. */
#include "support/scene_text.h"

#include <odeon/ode.h>
#include <odeon/odeon.h>

#include <ode/ode.h>

#define GEARS                                                                                    \
    "bodies:\n"                                                                                  \
    "  - {name: drop, " BALL ", position: [5, 0, 0]}\n"                                          \
    "  - {name: pinion, " BALL "}\n"                                                             \
    "  - {name: wheel, " BALL ", position: [1, 0, 0]}\n"                                         \
    "joints:\n"                                                                                  \
    "  - {name: in, type: hinge, parent: world, child: pinion, axis: [0, 0, 1]}\n"               \
    "  - {name: out, type: hinge, parent: world, child: wheel, anchor: [1, 0, 0], axis: [0, 0, " \
    "1],\n"                                                                                      \
    "     mimic: {joint: in}}\n"

static void assert_one_warning(const char *start) {
    assert_contains(sandbox_warnings(), start);
    assert_string_equal(strchr(sandbox_warnings(), '\n'), "\n");
}

TEST(an_island_that_ode_cannot_express_is_counted_on_each_tick_and_warned_of_once) {
    od_scene *scene = scene_of("world: {solver: ode}\n" GEARS);
    assert_ok(od_scene_step(scene, 10));
    assert_near(od_scene_read(scene, "world.ode_fallbacks"), 10, 0);
    assert_ok(od_scene_reset(scene));
    assert_near(od_scene_read(scene, "world.ode_fallbacks"), 0, 0);
    assert_ok(od_scene_step(scene, 3));
    assert_near(od_scene_read(od_scene_clone(scene), "world.ode_fallbacks"), 3, 0);
    assert_one_warning("at 0.002 s the island of body \"pinion\" went from ODE to another solver, "
                       "since ODE has no mimic joint");
}

TEST(the_choice_of_auto_is_no_fallback) {
    od_scene *scene = scene_of(GEARS);
    assert_ok(od_scene_step(scene, 10));
    assert_near(od_scene_read(scene, "world.ode_fallbacks"), 0, 0);
    assert_near(od_scene_read(scene, "world.unconverged_solves"), 0, 0);
    assert_string_equal(sandbox_warnings(), "");
}

static void spoil(const od_ode_island *island, void *body) {
    dBodyAddTorque(od_ode_body(island, body), NAN, 0, 0);
}

TEST(an_island_that_ode_fails_on_is_counted) {
    const char *const holds[] = {
        "", "joints: [{type: slider, parent: world, child: ball, axis: [0, 0, 1]}]"};
    for (int i = 0; i < 2 && !dCheckConfiguration("ODE_EXT_no_debug"); i++) {
        od_text *text = pooled_text();
        od_text_printf(text,
                       "world: {solver: ode}\n"
                       "bodies: [" GROUND ", {name: ball, " BALL ", position: [0, 0, 0.1]}]\n%s",
                       holds[i]);
        od_scene *scene = scene_of(text->data);
        assert_ok(od_scene_step(scene, 5));
        assert_near(od_scene_read(scene, "world.ode_fallbacks"), 0, 0);
        assert_ok(od_scene_set_ode_hook(scene, spoil, od_scene_find_body(scene, "ball")));
        assert_ok(od_scene_step(scene, 5));
        assert_near(od_scene_read(scene, "world.ode_fallbacks"), 5, 0);
        assert_near(od_scene_read(scene, "ball.position.z"), 0.1, 1e-4);
        assert_contains(sandbox_warnings(), "at 0.012 s the island of body \"ball\" went from ODE "
                                            "to another solver, since ODE failed on it");
    }
}

/* It turns through thousands of radians in a tick, about no principal axis. */
TEST(a_solve_that_does_not_converge_is_counted_and_warned_of_once) {
    od_scene *scene =
        scene_of("world: {step: 0.1}\n"
                 "bodies:\n"
                 "  - {name: drop, " BALL ", position: [5, 0, 0]}\n"
                 "  - {name: top, shape: {type: box, size: [0.1, 0.2, 0.3]},\n"
                 "     angular_velocity: [30000, 20000, 10000]}\n"
                 "joints: [{type: ball, parent: world, child: top, anchor: [0, 0, 0.1]}]\n");
    assert_ok(od_scene_step(scene, 2));
    double count = od_scene_read(scene, "world.unconverged_solves");
    assert_true(count >= 1);
    assert_near((double)od_scene_stats(scene)->unconverged_solves, count, 0);
    assert_one_warning("at 0.1 s the solver did not converge on the island of body \"top\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(
            an_island_that_ode_cannot_express_is_counted_on_each_tick_and_warned_of_once),
        cmocka_unit_test_in_sandbox(the_choice_of_auto_is_no_fallback),
        cmocka_unit_test_in_sandbox(an_island_that_ode_fails_on_is_counted),
        cmocka_unit_test_in_sandbox(a_solve_that_does_not_converge_is_counted_and_warned_of_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
