/* Signals, and the timelines that drive them. */
#include "support/scene_text.h"

#include <odeon/odeon.h>

#define WEIGHTLESS "world: {step: 0.1, gravity: [0, 0, 0]}\n"
#define PUCK WEIGHTLESS "bodies: [{name: puck, " BALL ", mass: 2}]\n"

static const char *paths_of(od_scene *scene, const char *glob) {
    od_signal_list *list = od_scene_match_signals(scene, glob);
    assert_made(list);
    od_text *paths = pooled_text();
    for (int i = 0; i < od_signal_list_count(list); i++) {
        od_text_printf(paths, "%s%s", i ? " " : "", od_signal_path(od_signal_list_at(list, i)));
    }
    return od_text_string(paths);
}

TEST(bodies_joints_and_the_world_have_signals) {
    od_scene *scene =
        scene_of("bodies:\n"
                 "- {name: a.speed, " BALL ", mass: 2, position: [0, 0, 1], velocity: [3, 4, 0]}\n"
                 "- {name: 球, " BALL ", motion: kinematic}\n"
                 "- {name: door, " BALL ", mass: 1}\n"
                 "joints: [{name: door, type: hinge, parent: world, child: door}]");
    assert_near(od_scene_read(scene, "a.speed.speed"), 5, 1e-12);
    assert_near(od_scene_read(scene, "world.energy"), 25 + 2 * 9.81, 1e-9);
    assert_ok(od_scene_write(scene, "球.velocity.y", 2));
    assert_ok(od_scene_write(scene, "球.velocity.x", 1));
    assert_vec3_near(od_body_velocity(od_scene_find_body(scene, "球")), od_v3(1, 2, 0), 1e-12);

    assert_string_equal(paths_of(scene, "*.speed"), "a.speed.speed 球.speed door.speed");
    assert_string_equal(paths_of(scene, "door.q*"),
                        "door.quaternion.w door.quaternion.x "
                        "door.quaternion.y door.quaternion.z door.q door.qd");
    od_signal_list *all = od_scene_match_all_signals(scene, (const char *[]){"door.q", "*"}, 2);
    assert_int_equal(od_signal_list_count(all), 3 * 27 + 11 + 4);
    for (int i = 0; i < od_signal_list_count(all); i++) {
        od_signal *signal = od_signal_list_at(all, i);
        assert_near(od_scene_read(scene, od_signal_path(signal)), od_signal_read(signal), 0);
    }
}

TEST(a_wrong_path_says_what_there_is) {
    od_scene *scene =
        scene_of(PUCK "joints: [{name: pin, type: hinge, parent: world, child: puck}]");
    const char *cases[][2] = {
        {"puk.speed", "did you mean \"puck\"?"},
        {"puck.sped", "did you mean \"speed\"?"},
        {"puck.position", "has the parts .x, .y and .z"},
        {"puck.position.w", "has the parts"},
        {"puck.rpm", "did you mean \"rpy\"?"},
        {"pin.angle", "pin has q, qd, effort, target,"},
        {"pin.q2", "no signal is named"},
        {"", "no signal is named"},
        {".speed", "no signal"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(od_scene_signal(scene, cases[i][0]));
        assert_error_contains(cases[i][1]);
    }
    assert_null(od_scene_match_signals(scene, "wall*"));
    assert_int_equal(od_scene_write(scene, "puck.speed", 1), OD_INVALID);
    assert_int_equal(od_scene_write(scene, "puck.force.x", NAN), OD_INVALID);
    assert_int_equal(od_scene_write(scene, "puck.velocity.x", 1), OD_INVALID);
    assert_error_contains("only a kinematic body's is");
    assert_int_equal(od_scene_write(scene, "pin.target", 1), OD_INVALID);
    assert_error_contains("has no motor");
}

TEST(a_signal_outlives_its_owner) {
    od_pool *pool = od_pool_push("scene");
    od_scene *scene = scene_of(PUCK);
    od_signal *force = od_retain(od_scene_signal(scene, "puck.force.x"));
    od_signal *energy = od_retain(od_scene_signal(scene, "world.energy"));
    od_body_remove(od_scene_find_body(scene, "puck"));
    assert_true(isnan(od_signal_read(force)));
    assert_int_equal(od_signal_write(force, 1), OD_INVALID);
    assert_ok(od_scene_reset(scene));
    assert_ok(od_signal_write(force, 1));
    od_pool_pop(pool);
    assert_true(isnan(od_signal_read(force)) && isnan(od_signal_read(energy)));
    od_release(force);
    od_release(energy);
}

static double read_gauge(const od_model *model, int index, int component) {
    return *(const double *)od_model_state(model) + 10 * index + component;
}

static od_status write_gauge(od_model *model, int index, int component, double value) {
    if (value > 1) {
        return od_fail(OD_INVALID, "too much for gauge %d.%d", index, component);
    }
    *(double *)od_model_state(model) = value;
    return OD_OK;
}

static int count_cells(const od_model *model, int index) {
    return od_model_body_count(model) + index;
}

TEST(models_add_signals_and_stand_for_a_body) {
    static const od_model_class type = {sizeof type, .kind = "gauge"};
    static const od_signal_field fields[] = {
        {"speed", OD_SIGNAL_SCALAR, read_gauge, write_gauge, NULL},
        {"cell", OD_SIGNAL_ARRAY, read_gauge, NULL, count_cells},
        {0},
    };
    od_scene *scene = scene_of(PUCK);
    od_model *model = od_model_create(scene, &type, "rig", NULL, sizeof(double));
    assert_ok(od_model_add_body(model, od_scene_find_body(scene, "puck")));
    assert_ok(od_model_add_signals(model, "rig", fields, 2));
    assert_ok(od_scene_write(scene, "rig.force.z", 3));
    assert_near(od_scene_read(scene, "puck.force.z"), 3, 0);
    assert_near(od_scene_read(scene, "rig.cell.2"), 22, 0);
    assert_null(od_scene_signal(scene, "rig.cell.3"));
    assert_error_contains("has the parts .0 to .2");
    assert_string_equal(paths_of(scene, "r*ed"), "rig.speed");
    assert_near(od_signal_read(od_signal_list_at(od_scene_match_signals(scene, "r*ed"), 0)), 20, 0);

    assert_null(
        od_timeline_create(scene, (od_cue[]){{0, "rig.speed", 1, 0}, {9, "rig.speed", 2, 0}}, 2));
    assert_string_equal(od_last_error_field(), "1.value");
    assert_near(od_scene_read(scene, "rig.speed"), 20, 0);
}

static void assert_history(od_scene *scene, const char *path, const char *expected) {
    od_text *history = pooled_text();
    while (history->length < strlen(expected)) {
        assert_ok(od_scene_step(scene, 1));
        od_text_printf(history, "%s%g", history->length ? " " : "", od_scene_read(scene, path));
    }
    assert_string_equal(od_text_string(history), expected);
}

#define RAMPS                                               \
    PUCK "timeline:\n"                                      \
         "- {at: 0.6, over: 0.4, set: {puck.force.x: 0}}\n" \
         "- {at: 0.1, set: {puck.force: [2, 0, 0]}}\n"      \
         "- {at: 0.2, over: 0.3, set: {'p*.force.x': 8}}\n" \
         "- {at: 0.8, set: {puck.force.x: -1}}\n"

TEST(a_timeline_jumps_and_ramps) {
    od_scene *scene = scene_of(RAMPS);
    assert_history(scene, "puck.force.x", "0 2 4 6 8 8 6 4 -1 -1 -1");
    assert_near(od_scene_read(scene, "puck.velocity.x"), 35 * 0.1 / 2, 1e-9);
}

TEST(a_timeline_joins_snapshots_and_clones) {
    od_scene *scene = scene_of(RAMPS "- {at: 0.5, set: {world.gravity.z: -1}}");
    assert_history(scene, "puck.force.x", "0 2 4");
    od_snapshot *midway = od_snapshot_create(scene);
    od_scene *clone = od_scene_clone(scene);
    assert_history(scene, "puck.force.x", "6 8 8 6");
    assert_history(clone, "puck.force.x", "6 8 8 6");
    assert_true(od_scene_hash(clone) == od_scene_hash(scene));
    assert_ok(od_scene_restore(scene, midway));
    assert_history(scene, "puck.force.x", "6 8 8 6");
    assert_true(od_scene_hash(clone) == od_scene_hash(scene));
    assert_ok(od_scene_reset(scene));
    assert_history(scene, "puck.force.x", "0 2 4");
}

TEST(a_timeline_refuses_what_it_cannot_do) {
    assert_refused(PUCK "timeline: [{at: 0, set: {puck.speed: 1}}]",
                   "4:26: puck.speed is not an input");
    assert_refused(PUCK "timeline: [{at: 0, set: {puck.force.x: .inf}}]", "scene.yaml:4:40: ");
    assert_refused(PUCK "timeline: [{at: 0, set: {'*.speed': 1}}]", "matches no input");
    assert_refused(PUCK "timeline: [{at: -1, set: {puck.force.x: 1}}]",
                   "4:17: at must be at least 0");
    assert_refused(PUCK "timeline: [{set: {puck.force.x: 1}}]", "needs the key \"at\"");
    assert_refused(PUCK "timeline: [{at: 1}]", "needs the key \"set\"");
}

TEST(replays_a_csv_file) {
    put_text("in.csv", "Run 7\r\n\r\nTime;\"puck.force.x\";puck.force.y;puck.speed\r\n"
                       "0;1;1;0\r\n;;;\r\n0,2;;5;0\r\n0,4;3,0;7;0\r\n");
    const char *text =
        PUCK "timeline: [{at: 0.1, replay: in.csv, columns: '*force*', stepped: '*y'}]";
    assert_history(scene_of(text), "puck.force.x", "0 1.5 2 2.5 3 3");
    assert_history(scene_of(text), "puck.force.y", "0 1 1 5 5 7");

    const char *cases[][2] = {
        {"time,puck.speed\n0,1", "in.csv:1: puck.speed is not an input"},
        {"time,puck.force.x\n1,1\n0,1", "in.csv:3: the time goes back"},
        {"time,puck.force.x\n0,1,5", "in.csv:2: the row has 3 cells and the header 2"},
        {"time,puck.force.x\n0,much", "in.csv:2: puck.force.x must be a number"},
        {"time,puck.force.x\n0,1\n1,1e99", "in.csv:3: value must be"},
        {"time,puck.force.x\n#N/A,1\n1,1", "in.csv:2: time must be a number"},
        {"time;puck.force.x\n0.5;1,234", "in.csv:2: the numbers have both points and commas"},
        {"time,puck.force.x", "no values"},
        {"t,puck.force.x\n0,1", "no header"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        put_text("in.csv", cases[i][0]);
        assert_refused(PUCK "timeline: [{replay: in.csv}]", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(bodies_joints_and_the_world_have_signals),
        cmocka_unit_test_in_sandbox(a_wrong_path_says_what_there_is),
        cmocka_unit_test_in_sandbox(a_signal_outlives_its_owner),
        cmocka_unit_test_in_sandbox(models_add_signals_and_stand_for_a_body),
        cmocka_unit_test_in_sandbox(a_timeline_jumps_and_ramps),
        cmocka_unit_test_in_sandbox(a_timeline_joins_snapshots_and_clones),
        cmocka_unit_test_in_sandbox(a_timeline_refuses_what_it_cannot_do),
        cmocka_unit_test_in_sandbox(replays_a_csv_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
