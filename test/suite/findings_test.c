/* Goldens, sensitivity and the reports. Most run in this process, where sanitizers see leaks. */
#include "running.h"

#include <odeon/odeon.h>

#include <expat.h>

TEST(a_golden_is_created_compared_and_updated) {
    put_text("it's.yaml", GOLDEN);
    assert_exits(run_here("it's.yaml"), 1);
    assert_printed("it's.trace: there is no golden yet");
    assert_printed("tester --accept 'it'\\''s.yaml'");
    assert_false(od_path_exists("it's.trace"));
    assert_exits(run_here("it's.yaml", "--set", "bodies.ball.position=[0,\t0,\n0.2]"), 1);
    assert_printed("--set $'bodies.ball.position=[0,\\0110,\\0120.2]'");

    assert_exits(run("it's.yaml", "--accept"), 0);
    assert_printed("created it's.trace");
    const char *first = text_of("it's.trace");
    assert_exits(run_here("it's.yaml"), 0);
    assert_exits(run_here("it's.yaml", "--accept", "--set", "bodies.ball.position.z=0.20001"), 0);
    assert_printed("0 goldens written");
    assert_string_equal(text_of("it's.trace"), first);

    assert_exits(run_here("it's.yaml", "--set", "bodies.ball.position.z=0.3", "--traces", "t"), 1);
    assert_printed("ball.position.z is first out of tolerance at tick 0 (0 s): "
                   "expected 0.2 +- 0.0001, got 0.3");
    assert_printed("the contact begin of ball and ground moved from tick 7");
    assert_contains(text_of("t/it's.trace"), "\n0 0.3\n");

    assert_exits(run_here("it's.yaml", "--accept", "--set", "bodies.ball.position.z=0.3"), 0);
    assert_printed("updated it's.trace\n    ball.position.z is first out");
    assert_string_equal(text_of("it's.trace"), text_of("t/it's.trace"));
}

TEST(only_accept_writes_a_golden) {
    assert_exits(run_here(put_text("a/s.yaml", GOLDEN), "--traces", "."), 2);
    assert_false(od_path_exists("a/s.trace"));

    assert_exits(run_here("a", "--accept"), 0);
    const char *golden = text_of("a/s.trace");
    assert_exits(run_here("a", "--set", "bodies.ball.position.z=0.3", "--traces", "."), 2);
    assert_printed("would replace the golden a/s.trace");
    assert_exits(run_here("a", "--junit", "./a/s.trace"), 2);
    assert_string_equal(text_of("a/s.trace"), golden);
}

TEST(only_angles_may_differ_by_a_whole_turn) {
    put_text("s.yaml", "odeon: 1\nduration: 0\nbodies: [{name: a.rpy, motion: static}]\n"
                       "golden: {signals: a.rpy.position.x}\n");
    assert_exits(run_here("s.yaml", "--accept"), 0);
    assert_exits(run_here("s.yaml", "--set", "bodies.0.position=[6.283185, 0, 0]"), 1);
}

/* Each body has a part to play: a slab slides, a cart is pushed, a ball lands, a box rests. */
static const char yard[] =
    "odeon: 1\n"
    "duration: 0.3\n"
    "materials: {wood: {friction: 0.4}}\n"
    "bodies:\n"
    "  - {name: ground, motion: static, shape: {type: plane}}\n"
    "  - {name: shelf, motion: static, category: [shelves], position: [0, 6, 0.25],\n"
    "     shape: {type: box, size: [1, 1, 0.5]}}\n"
    "  - {name: slab, material: wood, position: [0, 0, 0.05], velocity: [3, 0, 0],\n"
    "     shape: {type: box, size: [0.4, 0.4, 0.1]}}\n"
    "  - {name: cart, mass: 2, position: [0, 2, 5], shape: {type: sphere, radius: 0.1}}\n"
    "  - {name: ball, position: [0, 4, 0.3], shape: {type: sphere, radius: 0.1}}\n"
    "  - {name: tin, position: [0, 6, 0.8], shape: {type: sphere, radius: 0.1}}\n"
    "timeline: [{at: 0.1, set: {cart.force.x: 4}}]\n"
    "golden: {signals: '*.position.*'}\n";

static od_scene *load_yard(const char *override) {
    od_document_def def = od_document_defaults();
    def.overrides = &override;
    def.override_count = override != NULL;
    return od_document_scene(od_document_load("yard.yaml", &def));
}

/* The runner's question, put to two scenes side by side with no trace between them. */
static int first_tick_apart(od_scene *expected, od_scene *actual) {
    od_signal_list *signals = od_scene_match_signals(expected, "*.position.*");
    for (int tick = 0; tick < 1000; tick++) {
        for (int i = 0; i < od_signal_list_count(signals); i++) {
            const od_signal *signal = od_signal_list_at(signals, i);
            double value = od_signal_read(signal);
            if (fabs(od_scene_read(actual, od_signal_path(signal)) - value) > OD_TRACE_ABSOLUTE) {
                return tick;
            }
        }
        assert_ok(od_scene_step(expected, 1));
        assert_ok(od_scene_step(actual, 1));
    }
    return -1;
}

TEST(a_vehicles_name_covers_its_trailer_in_a_goldens_contacts) {
    put_text("s.yaml", "odeon: 1\nduration: 4\nbodies:\n"
                       "- {name: ground, motion: static, shape: {type: plane}}\n"
                       "- {name: dock, motion: static, shape: {type: box, size: [1, 6, 3]}, "
                       "position: [-40, 0, 1.5]}\n"
                       "vehicles: [{name: truck, ready: truck, driver: {speed: -1.5}}]\n"
                       "golden: {signals: [], contacts: [[truck, dock]]}\n");
    assert_exits(run_here("s.yaml", "--accept"), 0);
    assert_exits(run_here("s.yaml"), 0);
    assert_exits(run_here("s.yaml", "--set", "bodies.dock.position.x=-16"), 1);
    assert_printed("truck_trailer");
}

TEST(a_change_is_traced_to_its_body_and_tick) {
    /* The slab slows by 0.107 m/s^2 more, and the cart gains 0.095 m/s^2 less: a t^2 / 2 then
     * reaches the tolerance after 0.043 and 0.046 s. A fall of 0.19 or 0.2 m takes 0.2 s. */
    static const struct {
        const char *override, *signal;
        double time;
    } changes[] = {
        {"materials.wood.friction=0.418", "slab.position.x", 0.043},
        {"bodies.cart.mass=2.1", "cart.position.x", 0.146},
        {"bodies.ball.shape.radius=0.11", "ball.position.z", 0.197},
        {"bodies.tin.collides_with=[default]", "tin.position.z", 0.202},
    };
    assert_exits(run_here(put_text("yard.yaml", yard), "--accept"), 0);
    assert_exits(run_here("yard.yaml"), 0);
    for (int i = 0; i < OD_COUNT_OF(changes); i++) {
        int tick = first_tick_apart(load_yard(NULL), load_yard(changes[i].override));
        assert_near(tick * 0.002, changes[i].time, 0.005);
        od_text *finding = pooled_text();
        od_text_printf(finding, "%s is first out of tolerance at tick %d ", changes[i].signal,
                       tick);

        assert_exits(
            run_here("yard.yaml", "--set", changes[i].override, "--report", "r", "--traces", "t"),
            1);
        assert_printed(finding->data);
        assert_contains(text_of("r/index.html"), finding->data);
        assert_contains(od_comparison_text(od_trace_diff("yard.trace", "t/yard.trace", NULL)),
                        finding->data);
    }
    assert_printed("the contact begin of shelf and tin vanished from tick 10");
    assert_printed("tester --accept yard.yaml --set 'bodies.tin.collides_with=[default]'\n");
}

TEST(a_damaged_golden_is_an_error_until_it_is_replaced) {
    assert_exits(run_here(put_text("s.yaml", GOLDEN), "--accept"), 0);
    const char *whole = text_of("s.trace");
    for (size_t length = 0; length < strlen(whole) - 1; length += strlen(whole) / 2 - 1) {
        put_bytes("s.trace", whole, length);
        assert_exits(run_here("s.yaml"), 2);
        assert_printed("the trace is damaged");
        assert_exits(run_here("s.yaml", "--accept"), 0);
        assert_string_equal(text_of("s.trace"), whole);
    }
    put_text("s.trace", "odeon-trace 9\n");
    assert_exits(run_here("s.yaml", "--accept"), 2);
    assert_string_equal(text_of("s.trace"), "odeon-trace 9\n");
}

TEST(a_run_that_fails_is_not_accepted) {
    assert_exits(run_here(put_text("s.yaml", FAILING "golden: {}\n"), "--accept"), 1);
    assert_false(od_path_exists("s.trace"));
}

TEST(each_point_of_a_sweep_has_its_own_golden) {
    put_text("s.yaml",
             GOLDEN "sweep: {bodies.ball.velocity: [[0, 0, 1], [0, 0, 2]], seeds: [3]}\n");
    assert_exits(run_here("s.yaml", "--accept"), 0);
    assert_printed("2 goldens written");
    assert_exits(run_here("s.yaml"), 0);
    assert_exits(run_here(put_text("t.yaml", GOLDEN "sweep: {seeds: [3]}\n"), "--accept"), 0);
    assert_true(od_path_exists("t.world.seed=3.trace"));
}

TEST(a_bad_golden_section_is_refused_at_its_place) {
    static const char *const cases[][2] = {
        {"{signals: [bell.speed]}", "bell.speed"},
        {"{signal: [ball.speed]}", "did you mean \"signals\""},
        {"{signals: [{signal: ball.speed, absolute: -1}]}", "absolute"},
        {"{contacts: [ball, ground]}", "a pair of names"},
        {"{contacts: [[ball, grund]]}", "did you mean \"ground\""},
        {"{signals: [], contacts: false}", "records nothing"},
        {"{signals: ball.speed, every: 151}", "only the start"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        od_text *scene = pooled_text();
        od_text_printf(scene, DROP "golden: %s\n", cases[i][0]);
        assert_exits(run_here(put_text("s.yaml", scene->data), "--accept"), 2);
        assert_printed("s.yaml:7:");
        assert_printed(cases[i][1]);
    }
}

/* An upright pendulum of 0.1 m magnifies a tilt by e in 0.1 s, so 1e-8 reaches 1e-4 near 0.9 s. */
TEST(sensitivity_tells_chaos_from_steady_motion) {
    put_text("s.yaml",
             "odeon: 1\n"
             "duration: 2\n"
             "world: {sleep: false, step: 0.005}\n"
             "bodies:\n"
             "  - {name: bob, position: [0, 0, 0.1], shape: {type: sphere, radius: 0.01}}\n"
             "  - {name: stone, position: [5, 0, 0], shape: {type: sphere, radius: 0.1}}\n"
             "joints: [{name: pin, type: hinge, parent: world, child: bob, anchor: [0, 0, 0],\n"
             "          axis: [0, 1, 0]}]\n"
             "expect:\n"
             "  - {signal: pin.q, near: 0, tol: 0.001}\n"
             "  - {signal: stone.velocity.z, near: -19.62, tol: 0.001}\n"
             "golden: {signals: [pin.q, stone.position.z]}\n");
    assert_exits(run_here("s.yaml", "--accept", "--sensitivity"), 0);
    assert_printed("s.yaml:10: ");
    assert_printed("4 of 4 runs fail");
    assert_null(strstr(printed(), "s.yaml:11: "));
    assert_printed("golden stone.position.z\n      steady");
    assert_printed("3 of 5 checks are steady");

    static const char lead[] = "golden pin.q\n      chaotic from ";
    assert_printed(lead);
    assert_near(strtod(strstr(printed(), lead) + strlen(lead), NULL), 0.9, 0.25);
}

static const char hostile_file[] = "=1+1 <b>&\"# TODO\033.yaml";

static void put_hostile_scene(void) {
    put_text(hostile_file,
             "odeon: 1\n"
             "duration: 0.3\n"
             "bodies:\n"
             "  - {name: '<script>', motion: static, shape: {type: plane}}\n"
             "  - {name: '@ball]]>', position: [0, 0, 0.2], shape: {type: sphere, radius: 0.1}}\n"
             "sweep: {record: ['@ball]]>.position.x'], 'bodies.@ball]]>.position.x': [-2]}\n"
             "expect:\n"
             "  - {no_contact: ['<script>', '@ball]]>']}\n"
             "  - {signal: '@ball]]>.speed', during: [0, 0.3], below: 1}\n");
}

static void note_case(void *names, const char *element, const char **attributes) {
    for (; *attributes && strcmp(element, "testcase") == 0; attributes += 2) {
        if (strcmp(attributes[0], "file") == 0) {
            od_text_printf(names, "%s\n", attributes[1]);
        }
    }
}

TEST(names_stay_text_in_every_report) {
    put_hostile_scene();
    put_text("ok.yaml", PASSING);
    assert_exits(run(".", "--results", ".json", "--tap"), 1);
    assert_printed("TAP version 13\n1..2\nnot ok 1 - =1+1 <b>&\"\\x23 TODO\\x1");
    assert_printed("\nok 2 - ok.yaml\n");
    assert_null(strchr(printed(), '\033'));
    assert_exits(run("--merge", ".json", "--junit", "j.xml", "--table", "t.csv", "--report", "r"),
                 1);

    od_text *names = pooled_text();
    const char *xml = text_of("j.xml");
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, names);
    XML_SetStartElementHandler(parser, note_case);
    assert_int_equal(XML_Parse(parser, xml, (int)strlen(xml), 1), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_string_equal(names->data, "=1+1 <b>&\"# TODO\uFFFD.yaml\nok.yaml\n");
    assert_contains(xml, "tests=\"2\" failures=\"1\" errors=\"0\"");

    const char *html = text_of("r/index.html");
    assert_null(strstr(html, "<script"));
    assert_null(strstr(html, "<b>&"));
    assert_contains(html, "&lt;script&gt; \u2013 @ball]]&gt;</text>");

    assert_contains(text_of("t.csv"), "'@ball]]>.position.x");
    assert_contains(text_of("t.csv"), "\n\"'=1+1 ");
    assert_contains(text_of("t.csv"), ",failed,-2,-2,");
}

TEST(the_table_has_a_row_for_each_case) {
    put_text("s.yaml",
             DROP "sweep: {world.gravity: [[0, 0, -1], [0, 0, 2]], record: ball.speed}\n");
    assert_exits(run_here("s.yaml", "--table", "t.csv"), 0);
    const char *table = text_of("t.csv");
    static const char lead[] = "passed,\"[0, 0, 2]\",";
    assert_contains(table, "case,outcome,world.gravity,ball.speed\n");
    assert_contains(table, lead);
    assert_near(strtod(strstr(table, lead) + strlen(lead), NULL), 0.6, 1e-5);
}

static od_status capture_ball(od_view *view, const od_view_layer *layer,
                              const od_capture_def *def) {
    double *height = od_view_data(view);
    bool is_first_picture = *height == 0;
    for (int i = 0; is_first_picture && i < od_draw_list_count(layer->list); i++) {
        *height = fmax(*height, od_draw_list_item(layer->list, i)->pose.position.z);
    }
    memset(def->color, 0xFF, 4 * (size_t)def->width * (size_t)def->height);
    return OD_OK;
}

TEST(the_page_shows_the_failing_tick) {
    static const od_view_class fake = {sizeof fake, .capture = capture_ball};
    double height = 0;
    od_suite_def def = od_suite_defaults();
    def.view = od_view_create(&fake, &height, (od_resize_event){1, 1, 1});
    assert_exits(run_here(put_text("s.yaml", GOLDEN), "--accept"), 0);
    put_text("s.yaml", GOLDEN "timeline: [{at: 0.1, set: {ball.force.z: 500}}]\n");
    assert_exits(run_with(&def, "s.yaml", "--no-fork", "--report", "r"), 1);

    const char *html = text_of("r/index.html");
    assert_near(height, 0.2 - 9.81 * 0.1 * 0.1 / 2, 0.005);
    assert_contains(html, "<figcaption>Tick 51 (0.102 s)</figcaption><img ");
    assert_contains(html, ": ball, and the golden as a blue ghost</figcaption><img ");
    assert_contains(html, "src='data:image/png;base64,iVBORw0KGgo");
    assert_int_equal(count_in(html, "<polygon class='band'"), 2);
    assert_int_equal(count_in(html, "<rect class='expected'"), 1);
    assert_int_equal(count_in(html, "<rect class='actual'"), 0);

    assert_exits(run("s.yaml", "--report", "r"), 1);
    assert_contains(text_of("r/index.html"), "No picture: the program has no view");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(a_golden_is_created_compared_and_updated),
        cmocka_unit_test_in_sandbox(a_vehicles_name_covers_its_trailer_in_a_goldens_contacts),
        cmocka_unit_test_in_sandbox(a_change_is_traced_to_its_body_and_tick),
        cmocka_unit_test_in_sandbox(only_accept_writes_a_golden),
        cmocka_unit_test_in_sandbox(only_angles_may_differ_by_a_whole_turn),
        cmocka_unit_test_in_sandbox(a_damaged_golden_is_an_error_until_it_is_replaced),
        cmocka_unit_test_in_sandbox(a_run_that_fails_is_not_accepted),
        cmocka_unit_test_in_sandbox(each_point_of_a_sweep_has_its_own_golden),
        cmocka_unit_test_in_sandbox(a_bad_golden_section_is_refused_at_its_place),
        cmocka_unit_test_in_sandbox(sensitivity_tells_chaos_from_steady_motion),
        cmocka_unit_test_in_sandbox(names_stay_text_in_every_report),
        cmocka_unit_test_in_sandbox(the_table_has_a_row_for_each_case),
        cmocka_unit_test_in_sandbox(the_page_shows_the_failing_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
