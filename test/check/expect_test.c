/* Each kind of expectation, on a run whose course is known, both passing and failing. */
#include "support/scene_text.h"

#include <odeon/odeon.h>

/* The cart is at x = t, and its front, at t + 0.1, enters the gates at 0.205 and 0.605 s, and
 * passes 0.3 m from the post at 0.5 s. The 2 kg ball falls 0.2 m, and lands at 0.202 s with 3.96 N
 * s. */
static const char course[] =
    "duration: 1\n"
    "world: {step: 0.01}\n"
    "bodies:\n"
    "- {name: ground, motion: static, shape: {type: plane}, position: [0, 0, -5]}\n"
    "- {name: ball, " BALL ", mass: 2, position: [0, 9, -4.7]}\n"
    "- {name: cart, " BALL ", motion: kinematic, velocity: [1, 0, 0]}\n"
    "- {name: gate, " BALL ", motion: static, trigger: true, position: [0.405, 0, 0],\n"
    "   repeat: {count: 2, spacing: [0.4, 0, 0]}}\n"
    "- {name: post, " BALL ", motion: static, position: [0.5, 0.5, 0]}\n"
    "- {name: ghost, " BALL ", collides_with: [], position: [9, 9, 9]}\n"
    "- {name: marker, motion: kinematic}\n"
    "expect:\n";

static od_checker *try_checker(const char *expectation) {
    od_text *text = pooled_text();
    od_text_printf(text, "%s- {%s}", course, expectation);
    od_document *document = try_scene_text(text->data);
    return document ? od_document_create_checker(document) : NULL;
}

static const od_verdict *verdict_on(const char *expectation) {
    od_checker *checker = try_checker(expectation);
    assert_made(checker);
    assert_ok(od_checker_run(checker));
    const od_verdict *verdict = od_checker_verdict(checker, 0);
    assert_int_equal(od_checker_failure_count(checker), !verdict->passed);
    return verdict;
}

#define assert_passes(expectation) assert_contains(verdict_on(expectation)->message, ", and ")
#define assert_fails(expectation, how) \
    assert_contains(verdict_on(expectation)->message, ", but " how)
#define assert_invalid(expectation, why) \
    assert_contains(try_checker(expectation) ? "it was accepted" : od_last_error(), why)

TEST(a_verdict_says_where_what_and_when) {
    const od_verdict *verdict =
        verdict_on("signal: cart.position.x, during: [0.2, 0.8], below: 0.495");
    assert_string_equal(
        verdict->message,
        "scene.yaml:14: expected cart.position.x to be below 0.495 from 0.2 to 0.8 s, but "
        "it was 0.5 at 0.5 s (tick 50); it failed on 31 of 61 ticks, ranging from "
        "0.2 to 0.8");
    assert_int_equal(verdict->tick, 50);
    assert_near(verdict->value, 0.5, 1e-9);
    assert_string_equal(verdict->signal, "cart.position.x");
    assert_true(verdict->first_tick == 20 && verdict->last_tick == 80);
    assert_true(verdict->low == -INFINITY && verdict->high == 0.495);
}

TEST(measures_signals) {
    assert_passes("signal: cart.position.x, near: 1, tol: 1e-9");
    assert_passes("signal: cart.position.x, at: 0, near: 0, tol: 0");
    assert_passes("signal: cart.position.x, at: 0.304, near: 0.3, tol: 1e-9");
    assert_passes("signal: cart.position.x, during: [0.2, 0.6], of: min, near: 0.2, tol: 1e-9");
    assert_passes("signal: cart.position.x, during: [0.2, 0.6], of: max, near: 0.6, tol: 1e-9");
    assert_passes("signal: cart.position.x, during: [0.2, 0.6], of: mean, near: 0.4, tol: 1e-9");
    assert_passes("signal: cart.position.x, during: [0.1, 0.6], of: change, near: 0.5, tol: 1e-9");
    assert_fails("signal: cart.position.x, of: change, below: 0.5", "it changed by 1 ");
    assert_fails("signal: ball.speed, of: max, below: 1", "it was highest, at 1.");
    assert_fails("signal: '*.speed', during: [0, 1], below: 1.5",
                 "ball.speed was 1.5696 at 0.16 s");
}

TEST(bounds_are_strict_and_tolerances_inclusive) {
    assert_fails("signal: cart.speed, above: 1", "it was 1 at");
    assert_fails("signal: cart.speed, below: 1", "it was 1 at");
    assert_passes("signal: cart.speed, above: 0.999, below: 1.001");
    assert_passes("signal: cart.speed, near: 1.1, tol: 0.1");
    assert_fails("signal: cart.speed, near: 1.1, tol: 0.09999999999", "it was 1 at");
    assert_fails("signal: cart.speed, near: 1, tol: 1, below: 0.5", "it was 1 at");
}

TEST(measures_contacts) {
    assert_passes("contact: [ground, ball], of: first, near: 0.205, tol: 0.011");
    assert_passes("contact: [cart, 'gate*'], of: first, during: [0.5, 1], near: 0.61, tol: 0");
    assert_passes("contact: [cart, 'gate*'], of: count, near: 2, tol: 0");
    assert_passes("contact: [cart, 'gate*'], of: count, at: 0.5, near: 1, tol: 0");
    assert_passes("contact: [ball, ground], of: force, near: 19.62, tol: 0.01");
    assert_passes("contact: [ball, ground], of: force, during: [0, 1], near: 19.62, tol: 0.05");
    assert_passes("contact: [ball, ground], of: peak_force, above: 190, below: 440");
    assert_passes("contact: [ball, ground], of: depth, below: 0.005");
    assert_passes("contact: [ghost, ground], of: count, near: 0, tol: 0");
    assert_fails("contact: [cart, post], of: first, below: 100", "no contact had begun at 1 s");
    assert_fails("contact: [cart, 'gate*'], of: count, below: 2",
                 "it was 2; cart with gate_1 was one too many at 0.61 s");
}

TEST(forbids_contacts) {
    assert_passes("no_contact: [cart, post]");
    assert_passes("no_contact: [ball, ground], during: [0, 0.15]");
    assert_fails("no_contact: [ball, 'gr*'], during: [0.9, 1]", "ground touched ball at 0.9 s");
    assert_fails("no_contact: ['*', gate_1]", "cart overlapped gate_1 at 0.61 s");
    assert_passes("only_contacts: [[ball, ground], ['gate*', cart]]");
    assert_passes("only_contacts: [], during: [0, 0.15]");
    assert_fails("only_contacts: [[ball, ground], [gate_0, cart]]",
                 "cart overlapped gate_1 at 0.61 s");
}

TEST(checks_the_order_of_contacts) {
    assert_passes("contact_order: [[cart, gate_0], [cart, gate_1]]");
    assert_passes("contact_order: [[cart, 'gate*'], [cart, 'gate*']]");
    assert_fails("contact_order: [[cart, gate_1], [cart, gate_0]]",
                 "cart overlapped gate_0 at 0.21 s (tick 21), not after cart touched gate_1");
    assert_fails("contact_order: [[cart, gate_0], [cart, gate_0]]", "contact 2 of 2");
    assert_fails("contact_order: [[cart, gate_0], [cart, post]]", "contact 2 of 2, cart with post");
}

TEST(measures_clearance) {
    assert_passes("clearance: [cart, post], above: 0.299");
    assert_passes("clearance: [cart, post], of: min, near: 0.3, tol: 1e-6");
    assert_passes("clearance: [ball, ground], at: 0, near: 0.2, tol: 1e-6");
    const od_verdict *verdict = verdict_on("clearance: ['*', post], above: 0.305");
    assert_false(verdict->passed);
    assert_contains(verdict->actual, "the nearest were");
    assert_int_equal(verdict_on("clearance: [cart, post], above: 0.305")->tick, 43);
}

TEST(nothing_passes_by_accident) {
    assert_invalid("signal: car.speed, below: 1",
                   "scene.yaml:14:3: no signal is named \"car.speed\"");
    assert_invalid("no_contact: [ball, 'wall*']", "no body matches \"wall*\"");
    assert_invalid("only_contacts: [[ball, grund]]", "did you mean \"ground\"?");
    assert_invalid("signal: cart.speed, at: 1.01, below: 2", "outside the run");
    assert_invalid("signal: cart.speed, during: [-0.001, 1], below: 2", "outside the run");
    assert_invalid("signal: cart.speed, during: [1, 0], below: 2", "ends before it starts");
    assert_invalid("signal: cart.speed, during: [1, 1], of: change, below: 2", "within one tick");
    assert_invalid("signal: cart.speed", "no bound");
    assert_invalid("signal: cart.speed, near: 1", "go together");
    assert_invalid("signal: cart.speed, below: .inf", "below must be a number");
    assert_invalid("signal: cart.speed, above: 2, below: 1", "no value can be");
    assert_invalid("signal: cart.speed, of: count, below: 1", "min, max, mean or change");
    assert_invalid("signal: cart.speed, no_contact: [ball, cart]", "one subject");
    assert_invalid("at: 1, below: 1", "needs a subject");
    assert_invalid("contact: [ball, ground], below: 1", "needs \"of\"");
    assert_invalid("contact: [ball, 'ba*'], of: count, below: 1", "one and the same body");
    assert_invalid("no_contact: [post, ground]", "can never touch");
    assert_invalid("no_contact: [ghost, '*']", "can never touch");
    assert_invalid("no_contact: [marker, ball]", "can never touch");
    assert_invalid("no_contact: [ball, ground], at: 0", "before the first tick");
    assert_invalid("no_contact: [ball, ground], below: 1", "takes no bound");
    assert_invalid("contact_order: [[ball, ground]]", "at least two pairs");
    assert_invalid("clearance: [marker, ball], above: 0", "there is no distance");
}

TEST(a_limit_on_bodies_that_cannot_meet_does_not_pass) {
    assert_fails("contact: [ghost, ground], of: peak_force, below: 500", "they can never press");
    assert_fails("contact: [ghost, ground], of: count, below: 3", "they can never touch");
    assert_fails("contact: [ghost, ground], of: count, near: 0, tol: 3", "they can never touch");
    assert_fails("contact: [cart, 'gate*'], of: force, below: 500", "they can never press");
    assert_passes("contact: [ghost, ground], of: count, below: 1");
    assert_passes("contact: [ghost, ground], of: peak_force, near: 0, tol: 0.1");
    assert_passes("contact: [ball, post], of: peak_force, below: 500");
}

TEST(a_wheel_can_touch_the_ground_and_a_trigger) {
    static const char *const pairs[] = {"car, gate", "car/front_left, ground",
                                        "car/front_left, gate"};
    for (int i = 0; i < 3; i++) {
        od_text *scene = pooled_text();
        od_text_printf(scene,
                       "bodies: [" GROUND ", {name: gate, motion: kinematic, trigger: true, " BALL
                       "}]\n"
                       "vehicles: [{name: car, ready: saloon}]\n"
                       "expect: [{no_contact: [%s]}]",
                       pairs[i]);
        assert_made(od_document_create_checker(document_of(scene->data)));
    }
}

static od_checker *watch_speed(od_scene *scene, od_measure of) {
    od_expectation_def def = od_expectation_defaults();
    def.signal = "ball.speed";
    def.of = of;
    def.from = 0;
    def.below = 100;
    od_checker *checker = od_checker_create(scene, 1);
    assert_ok(od_checker_add(checker, &def));
    assert_ok(od_scene_step(scene, 10));
    return checker;
}

TEST(an_unfinished_rewound_or_nan_run_fails) {
    od_scene *scene = scene_of(course);
    od_checker *checker = watch_speed(scene, OD_OF_EACH_TICK);
    assert_string_equal(od_checker_verdict(checker, 0)->actual,
                        "the run stopped at 0.1 s (tick 10)");
    assert_int_equal(od_checker_failure_count(checker), 1);
    assert_ok(od_checker_run(checker));
    assert_int_equal(od_checker_failure_count(checker), 0);

    scene = scene_of(course);
    checker = watch_speed(scene, OD_OF_EACH_TICK);
    assert_ok(od_scene_reset(scene));
    assert_ok(od_checker_run(checker));
    assert_contains(od_checker_verdict(checker, 0)->message, "but the scene was rewound");

    scene = scene_of(course);
    checker = watch_speed(scene, OD_OF_MAX);
    od_body_remove(od_scene_find_body(scene, "ball"));
    assert_ok(od_checker_run(checker));
    assert_contains(od_checker_verdict(checker, 0)->message, "but it was nan at 0.11 s");
}

/* The tick from which it is decided. */
static uint64_t decided_at(const char *expectation) {
    od_text *text = pooled_text();
    od_text_printf(text, "%s- {%s}", course, expectation);
    od_document *document = document_of(text->data);
    od_checker *checker = od_document_create_checker(document);
    od_scene *scene = od_document_scene(document);
    while (!od_checker_is_decided(checker, 0)) {
        assert_true(od_scene_tick(scene) < 100);
        assert_ok(od_scene_step(scene, 1));
    }
    bool passed = od_checker_verdict(checker, 0)->passed;
    uint64_t tick = od_scene_tick(scene);
    assert_ok(od_checker_run(checker));
    assert_int_equal(od_checker_verdict(checker, 0)->passed, passed);
    return tick;
}

TEST(a_verdict_is_decided_as_soon_as_nothing_can_change_it) {
    assert_int_equal(decided_at("signal: cart.position.x, during: [0, 1], below: 0.495"), 50);
    assert_int_equal(decided_at("signal: cart.position.x, during: [0, 0.7], below: 2"), 70);
    assert_int_equal(decided_at("signal: cart.position.x, of: max, below: 0.495"), 50);
    assert_int_equal(decided_at("signal: cart.position.x, of: max, above: 0.495"), 100);
    assert_int_equal(decided_at("signal: cart.position.x, of: mean, below: 0.1"), 100);
    assert_int_equal(decided_at("clearance: [cart, post], of: min, above: 0.305"), 43);
    assert_int_equal(decided_at("contact: [cart, 'gate*'], of: count, below: 2"), 61);
    assert_int_equal(decided_at("contact: [cart, gate_1], of: first, below: 0.7"), 61);
    assert_int_equal(decided_at("contact: [cart, gate_1], of: first, below: 0.305"), 30);
    assert_int_equal(decided_at("contact: [ball, ground], of: peak_force, below: 50"), 21);
    assert_int_equal(decided_at("no_contact: [cart, gate_0]"), 21);
}

TEST(a_checker_that_has_joined_snapshots_goes_back_with_the_scene) {
    od_text *text = pooled_text();
    od_text_printf(text,
                   "%s- {no_contact: [cart, 'gate*']}\n"
                   "- {contact: [cart, 'gate*'], of: count, near: 2, tol: 0}",
                   course);
    od_document *document = document_of(text->data);
    od_scene *scene = od_document_scene(document);
    od_checker *checker = od_document_create_checker(document);
    assert_ok(od_checker_join_snapshots(checker));
    assert_ok(od_scene_step(scene, 30));
    od_snapshot *past_one_gate = od_snapshot_create(scene);

    /* On another branch the cart jumps the first gate. */
    assert_ok(od_scene_reset(scene));
    assert_false(od_checker_is_decided(checker, 0));
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "cart"), od_pose_at(0.9, 0, 0)));
    assert_ok(od_scene_step(scene, 30));
    assert_string_equal(od_checker_verdict(checker, 0)->bodies.b, "gate_1");

    assert_ok(od_scene_restore(scene, past_one_gate));
    assert_ok(od_checker_run(checker));
    assert_string_equal(od_checker_verdict(checker, 0)->actual,
                        "cart overlapped gate_0 at 0.21 s (tick 21)");
    assert_string_equal(od_checker_verdict(checker, 0)->bodies.b, "gate_0");
    assert_true(od_checker_verdict(checker, 1)->passed);
}

TEST(a_glob_takes_in_bodies_that_come_later) {
    od_scene *scene = scene_of(course);
    od_checker *checker = od_checker_create(scene, 1);
    od_expectation_def expectation = od_expectation_defaults();
    expectation.kind = OD_EXPECT_NO_CONTACT;
    expectation.pair = (od_name_pair){"cart", "post*"};
    assert_ok(od_checker_add(checker, &expectation));

    od_body_def late = od_body_defaults();
    late.name = "post 2";
    late.motion = OD_STATIC;
    late.shape = od_sphere_create(0.1);
    late.pose = od_pose_at(1, 0, 0);
    assert_made(od_body_create(scene, &late));
    assert_ok(od_checker_run(checker));
    assert_string_equal(od_checker_verdict(checker, 0)->bodies.b, "post 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(a_verdict_says_where_what_and_when),
        cmocka_unit_test_in_sandbox(measures_signals),
        cmocka_unit_test_in_sandbox(bounds_are_strict_and_tolerances_inclusive),
        cmocka_unit_test_in_sandbox(measures_contacts),
        cmocka_unit_test_in_sandbox(forbids_contacts),
        cmocka_unit_test_in_sandbox(checks_the_order_of_contacts),
        cmocka_unit_test_in_sandbox(measures_clearance),
        cmocka_unit_test_in_sandbox(nothing_passes_by_accident),
        cmocka_unit_test_in_sandbox(a_limit_on_bodies_that_cannot_meet_does_not_pass),
        cmocka_unit_test_in_sandbox(a_wheel_can_touch_the_ground_and_a_trigger),
        cmocka_unit_test_in_sandbox(an_unfinished_rewound_or_nan_run_fails),
        cmocka_unit_test_in_sandbox(a_verdict_is_decided_as_soon_as_nothing_can_change_it),
        cmocka_unit_test_in_sandbox(a_checker_that_has_joined_snapshots_goes_back_with_the_scene),
        cmocka_unit_test_in_sandbox(a_glob_takes_in_bodies_that_come_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
