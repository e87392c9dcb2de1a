/* What is indexed or put off for the sake of large scenes gives the answers of the plain way. */
#include "support/dice.h"
#include "support/scene_text.h"
#include "support/yard.h"

enum { PARTS = 200 };

static od_body *add_part(od_body *host, double mass, od_vec3 position) {
    od_body_def def = body_of(od_sphere_create(0.1), mass, position);
    def.host = host;
    return add_body(od_body_scene(host), def);
}

/* Of balls of radius 0.1 along X: their mass, centre, and moment about Z through it. */
static void assert_sums(const od_scene *scene, const od_body *host) {
    double mass = 0, first = 0, second = 0;
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const od_body *body = od_scene_body(scene, i);
        double own = od_body_own_mass(body).mass, x = od_body_position(body).x;
        mass += own;
        first += own * x;
        second += own * (x * x + 0.4 * 0.01);
    }
    od_mass whole = od_body_mass(host);
    assert_near(whole.mass, mass, 1e-10 * mass);
    assert_near(od_body_center_of_mass(host).x, first / mass, 1e-9);
    assert_near(whole.inertia.z.z, second - first * first / mass, 1e-9 * second);
}

TEST(a_host_has_its_mass_and_shapes_as_each_of_many_parts_comes_and_goes) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body *host = add_ball(scene, 0.1, 0.001, od_v3(0, 0, 0));
    dice d = {2};
    for (int i = 1; i <= PARTS; i++) {
        od_body *part = add_part(host, i == 150 ? 1e12 : roll(&d, 1, 2), od_v3(0.3 * i, 0, 0));
        od_hit hit;
        assert_ok(od_scene_cast_ray(scene, (od_ray){{0.3 * i, 0, 1}, {0, 0, -1}, 2}, NULL, &hit));
        assert_ptr_equal(hit.body, part);
        assert_sums(scene, host);
    }
    for (int count = PARTS; count > 0; count--) {
        od_body_remove(od_scene_body(scene, 1 + (int)roll(&d, 0, count)));
        assert_sums(scene, host);
    }
}

/* The host stands on the parts that came last, in a clone and after a restore too. */
TEST(the_latest_of_many_parts_collide_in_the_next_tick_and_each_has_its_force) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    add_ground(scene);
    od_body *host = add_ball(scene, 0.1, 1, od_v3(0, 0, 1));
    for (int i = 0; i < PARTS; i++) {
        add_part(host, 1, od_v3(0, 0, 1));
    }
    assert_ok(od_scene_step(scene, 1));
    od_body *feet[3];
    for (int i = 0; i < 3; i++) {
        feet[i] = add_part(host, 1, od_v3(cos(i * 2 * OD_PI / 3), sin(i * 2 * OD_PI / 3), 0.1));
    }
    od_scene *clone = od_scene_clone(scene);
    const od_snapshot *snapshot = od_snapshot_create(scene);
    run_for(clone, 0.5);
    for (int round = 0; round < 2; round++) {
        assert_ok(od_scene_restore(scene, snapshot));
        run_for(scene, 0.5);
        assert_true(od_scene_hash(scene) == od_scene_hash(clone));
    }
    for (int i = 0; i < 3; i++) {
        assert_near(od_body_contact_force(feet[i]).z, (PARTS + 4) * G / 3, 1);
    }
}

static const char *paths_of(od_scene *scene, const char *glob) {
    od_text *text = pooled_text();
    const od_signal_list *list = od_scene_match_signals(scene, glob);
    for (int i = 0; i < od_signal_list_count(list); i++) {
        od_text_printf(text, "%s ", od_signal_path(od_signal_list_at(list, i)));
    }
    return od_text_string(text);
}

/* The names are sorted after some searches, and again after a change. */
TEST(a_glob_matches_the_same_signals_in_the_same_order_however_often_it_is_asked) {
    od_scene *scene = scene_of("bodies: [{name: b.s, " BALL "}, {name: b, " BALL "},\n"
                               "         {name: ba, " BALL "}, {name: a, " BALL "}]\n"
                               "sensors: [{name: b.s.t, type: touch, body: a}]\n");
    for (int i = 0; i < 20; i++) {
        assert_string_equal(paths_of(scene, "b*speed"), "b.s.speed b.speed ba.speed ");
        assert_string_equal(paths_of(scene, "b.s*ed"), "b.s.speed b.speed ");
        assert_string_equal(paths_of(scene, "b.s.t.to*"), "b.s.t.touching ");
    }
    od_body_remove(od_scene_find_body(scene, "a"));
    od_body_remove(od_scene_find_body(scene, "b"));
    for (int i = 0; i < 20; i++) {
        assert_string_equal(paths_of(scene, "b*speed"), "b.s.speed ba.speed ");
        assert_null(od_scene_signal(scene, "b.s.t.touching"));
    }
    assert_ok(od_scene_reset(scene));
    assert_string_equal(paths_of(scene, "b*speed"), "b.s.speed b.speed ba.speed ");
    assert_made(od_scene_signal(scene, "b.s.t.touching"));
    od_body_remove(od_scene_find_body(scene, "a"));
    assert_int_equal(od_scene_model_count(scene), 0);
}

static void expect_of(od_checker *checker, od_expectation_kind kind, od_measure of, const char *a,
                      const char *b) {
    od_expectation_def def = od_expectation_defaults();
    def.kind = kind;
    def.of = of;
    def.pair = (od_name_pair){a, b};
    def.above = -1e9;
    assert_ok(od_checker_add(checker, &def));
}

static od_body *add_named(od_scene *scene, od_body_def def, const char *stem, int number) {
    char name[32];
    snprintf(name, sizeof name, "%s%d", stem, number);
    def.name = name;
    return add_body(scene, def);
}

static double least_distance(const od_scene *scene) {
    double least = INFINITY;
    for (int a = 0; a < od_scene_body_count(scene); a += 2) {
        for (int b = 1; b < od_scene_body_count(scene); b += 2) {
            od_gap gap;
            assert_ok(od_body_distance(od_scene_body(scene, a), od_scene_body(scene, b), &gap));
            least = fmin(least, gap.distance);
        }
    }
    return least;
}

/* The closer scatterings overlap, and the last of each has a tilted plane. */
TEST(a_clearance_between_two_crowds_is_that_of_their_nearest_pair) {
    const od_shape *shapes[] = {od_sphere_create(0.2), od_box_create(od_v3(1, 0.1, 0.3)),
                                od_capsule_create(0.05, 2), od_plane_create()};
    for (int seed = 0; seed < 12; seed++) {
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
        dice d = {(uint64_t)seed};
        for (int i = 0; i < 60; i++) {
            od_body_def def = od_body_defaults();
            def.shape = shapes[i == 59 && seed % 4 == 3 ? 3 : i % 3];
            def.motion = OD_KINEMATIC;
            def.collides_with = 0;
            def.pose = roll_pose(&d, 2 + 3 * seed);
            def.velocity = roll_vector(&d, -300, 300);
            add_named(scene, def, i % 2 ? "b" : "a", i);
        }
        od_checker *checker = od_checker_create(scene, 0.02);
        expect_of(checker, OD_EXPECT_CLEARANCE, OD_OF_MIN, "a*", "b*");
        double least = least_distance(scene);
        for (int tick = 0; tick < 10; tick++) {
            assert_ok(od_scene_step(scene, 1));
            least = fmin(least, least_distance(scene));
        }
        assert_near(od_checker_verdict(checker, 0)->value, least, 0);
    }
}

/* Ball i weighs i + 1 kg. The last comes after the expectations, and lands on another newcomer. */
TEST(each_of_many_contact_expectations_hears_its_own_pairs) {
    enum { BALLS = 30 };
    od_scene *scene = scene_of("bodies: [" GROUND "]");
    const od_shape *ball = od_sphere_create(0.1);
    for (int i = 0; i < BALLS; i++) {
        add_named(scene, body_of(ball, i + 1, od_v3(i, 0, 0.1)), "b", i);
    }
    od_checker *checker = od_checker_create(scene, 0.4);
    for (int i = 0; i < BALLS; i++) {
        const char *name = od_body_name(od_scene_body(scene, i + 1));
        expect_of(checker, OD_EXPECT_CONTACT, OD_OF_FORCE, i % 2 ? name : "ground",
                  i % 2 ? "ground" : name);
    }
    expect_of(checker, OD_EXPECT_CONTACT, OD_OF_COUNT, "b*", "ground");
    expect_of(checker, OD_EXPECT_CONTACT, OD_OF_COUNT, "b*", "b*");
    add_named(scene, body_of(ball, 1, od_v3(-1, 0, 0.1)), "b", BALLS);
    add_named(scene, body_of(ball, 1, od_v3(-1, 0, 0.3)), "b", BALLS + 1);
    assert_ok(od_checker_run(checker));
    for (int i = 0; i < BALLS; i++) {
        assert_near(od_checker_verdict(checker, i)->value, (i + 1) * G, 0.1);
    }
    assert_near(od_checker_verdict(checker, BALLS)->value, BALLS + 1, 0);
    assert_near(od_checker_verdict(checker, BALLS + 1)->value, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(
            a_host_has_its_mass_and_shapes_as_each_of_many_parts_comes_and_goes),
        cmocka_unit_test_in_sandbox(
            the_latest_of_many_parts_collide_in_the_next_tick_and_each_has_its_force),
        cmocka_unit_test_in_sandbox(
            a_glob_matches_the_same_signals_in_the_same_order_however_often_it_is_asked),
        cmocka_unit_test_in_sandbox(a_clearance_between_two_crowds_is_that_of_their_nearest_pair),
        cmocka_unit_test_in_sandbox(each_of_many_contact_expectations_hears_its_own_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
