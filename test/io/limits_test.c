/* A short scene file cannot ask for memory without bound. yaml_test.c has the limits on nesting and
 * includes, and the tests of asset files have theirs. */
#include "generated.h"
#include "io/replay.h"
#include "support/scene_text.h"

#include <odeon/expect.h>
#include <odeon/trace.h>
#include <odeon/urdf.h>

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

/* A thousand tetrahedra, each an object. */
static void put_parts(void) {
    od_text *text = pooled_text();
    for (int i = 0; i < 1000; i++) {
        od_text_printf(text,
                       "o p%d\nv %d 0 0\nv %d.5 0 0\nv %d 1 0\nv %d 0 1\n"
                       "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n",
                       i, i, i, i, i);
    }
    put_text("parts.obj", text->data);
}

TEST(the_parts_of_a_mesh_count_on_each_body_that_moves) {
    static const char row[] = "bodies: [{motion: %s, shape: {type: mesh, file: parts.obj}, "
                              "repeat: {count: 401, spacing: [0, 2, 0]}}]";
    put_parts();
    scene_of(formatted(row, "static"));
    assert_refused(formatted(row, "dynamic"), "more shapes and visuals than the limit of 400000");
}

/* Each counts as 1.5 million triangles. None can be imported, so a message about a limit shows that
 * all were counted before the first import. */
static void put_three_large_meshes(void) {
    const char *polygons = repeated(formatted("f%s\n", repeated(" x", 1002)), 1500);
    put_text("a.obj", polygons);
    put_text("b.obj", polygons);
    put_text("c.obj", polygons);
}

#define COLLISION(file) "<collision><geometry><mesh filename='" file "'/></geometry></collision>"
#define PAST_ALL_FILES "c.obj: with this, there are more triangles in all mesh files than the limit"

TEST(a_scene_counts_all_its_mesh_files_before_it_imports_one) {
    put_three_large_meshes();
    put_text("r.urdf", "<robot name='r'><link name='a'>" COLLISION("b.obj") "</link></robot>");
    assert_refused("bodies: [{shape: {type: convex, file: a.obj}}]\n"
                   "robots: [{urdf: r.urdf}]\n"
                   "vehicles: [{trailer: {shapes: [{type: mesh, file: c.obj}]}}]",
                   PAST_ALL_FILES);
    assert_refused("bodies: [{shape: {type: mesh, file: a.obj}},\n"
                   "         {shape: {type: mesh, file: a.obj, scale: 2}},\n"
                   "         {shape: {type: mesh, file: a.obj, scale: 3}}]",
                   "a.obj: with this, there are more triangles in all shapes than the limit");
}

TEST(a_robot_counts_all_its_mesh_files_before_it_imports_one) {
    static const char robot[] = "<robot name='r'><link name='a'>%s%s%s</link></robot>";
    put_three_large_meshes();
    assert_null(od_urdf_load(put_text("r.urdf", formatted(robot, COLLISION("a.obj"),
                                                          COLLISION("b.obj"), COLLISION("c.obj"))),
                             NULL));
    assert_error_contains(PAST_ALL_FILES);
}

TEST(a_mesh_file_counts_once_however_it_is_named) {
    put_three_large_meshes();
    assert_refused("bodies: [{shape: {type: mesh, file: a.obj}},\n"
                   "         {shape: {type: mesh, file: ./a.obj}},\n"
                   "         {shape: {type: mesh, file: ././a.obj}}]",
                   "a.obj: cannot read the mesh");
}

TEST(visuals_count_only_where_they_are_read) {
    static const char text[] = "odeon: 1\nbodies: [{" BALL ", visuals: [\n"
                               "  {type: mesh, file: a.obj},\n"
                               "  {type: mesh, file: b.obj},\n"
                               "  {type: mesh, file: c.obj}]}]";
    put_three_large_meshes();
    const char *path = put_text("drawn.yaml", text);
    od_document_def def = od_document_defaults();
    def.visuals = false;
    assert_made(od_document_load(path, &def));
    def.visuals = true;
    assert_null(od_document_load(path, &def));
    assert_error_contains(PAST_ALL_FILES);
}

/* A mesh that cannot be imported comes first, so a message about a limit shows that the limit was
 * checked before the import. */
#define AFTER_A_MESH "bodies:\n- {shape: {type: mesh, file: a.obj}}\n"
#define TERRAIN(keys) "- {motion: static, shape: {type: heightfield, size: [1, 1], " keys "}}\n"

TEST(bodies_are_counted_before_a_mesh_is_imported) {
    static const char scene[] =
        AFTER_A_MESH "- {" BALL ", repeat: {count: %d, spacing: [1, 0, 0]}}\n"
                     "robots: [{urdf: r.urdf}, {urdf: r.urdf}]\n"
                     "vehicles: [{ready: saloon, trailer: none}]";
    put_three_large_meshes();
    put_text("r.urdf", "<robot name='r'><link name='a'/><link name='b'/></robot>");
    assert_refused(formatted(scene, 200000 - 6), "a.obj: cannot read the mesh");
    assert_refused(formatted(scene, 200000 - 5), "more bodies than the limit of 200000");
}

TEST(terrain_is_counted_before_a_mesh_is_imported) {
    const char *grid = formatted("templates: [&row [%s], &grid [%s]]\n", repeated("0,", 3400),
                                 repeated("*row,", 3400));
    put_three_large_meshes();
    put_text("a.csv", repeated(formatted("0%s\n", repeated(",0", 3399)), 3400));
    put_text("b.csv", repeated("0,0\n", 4097 * 4097 / 2 + 1));
    assert_refused(AFTER_A_MESH TERRAIN("file: b.csv"), "than the limit of 16785409");
    static const char scene[] = "%s" AFTER_A_MESH TERRAIN("file: a.csv") TERRAIN("heights: *grid")
        TERRAIN("heights: *grid, height_scale: 2");
    assert_refused(formatted(scene, grid), "more heights in all terrain than the limit");
}

TEST(textures_are_counted_before_a_mesh_is_imported) {
    /* The header of a JPEG image of 8192 by 8192, with nothing after it. */
    static const char header[] = "\xFF\xD8\xFF\xC0\0\x0B\x08\x20\0\x20\0\x01\x01\x11\0"
                                 "\xFF\xDA\0\x08\x01\x01\0\0\x3F\0";
    static const char scene[] = "odeon: 1\n" AFTER_A_MESH "- {" BALL ", visuals: [\n"
                                "  {type: sphere, radius: 1, texture: a.jpg},\n"
                                "  {type: sphere, radius: 1, texture: b.jpg},\n"
                                "  {type: sphere, radius: 1, texture: %s}]}";
    put_three_large_meshes();
    put_bytes("a.jpg", header, sizeof header);
    put_bytes("b.jpg", header, sizeof header);
    put_bytes("c.jpg", header, sizeof header);
    od_document_def def = od_document_defaults();
    def.visuals = true;
    assert_null(od_document_load(put_text("drawn.yaml", formatted(scene, "./a.jpg")), &def));
    assert_error_contains("a.obj: cannot read the mesh");
    assert_null(od_document_load(put_text("drawn.yaml", formatted(scene, "c.jpg")), &def));
    assert_error_contains("c.jpg: with this, there are more pixels in all images than the limit");
}

TEST(triangles_in_the_scene_file_are_counted_before_a_mesh_is_imported) {
    od_text *scene = pooled_text();
    od_text_printf(scene, "templates: [&t [0, 1, 2], &all [%s]]\n" AFTER_A_MESH,
                   repeated("*t,", 100000));
    for (int scale = 1; scale <= 26; scale++) {
        od_text_printf(scene, "- {shape: {type: mesh, vertices: [], triangles: *all, scale: %d}}\n",
                       scale);
    }
    put_three_large_meshes();
    assert_refused(scene->data, "more triangles in all shapes than the limit");
}

TEST(the_meshes_of_robots_count_toward_their_scene) {
    static const char robot[] = "<robot name='r'><link name='a'>%s</link></robot>";
    static const char mesh[] = "<%s><geometry><mesh filename='parts.obj'/></geometry></%s>";
    static const char scene[] = "bodies: [{shape: {type: mesh, file: parts.obj}}]\n"
                                "robots: [{urdf: r.urdf}]";
    put_parts();
    put_text("r.urdf", formatted(robot, repeated(formatted(mesh, "collision", "collision"), 400)));
    assert_refused(scene, "r.urdf:1: link \"a\": with this, there are more shapes and visuals");
    put_text("r.urdf", formatted(robot, repeated(formatted(mesh, "visual", "visual"), 400)));
    assert_refused(scene, "r.urdf:1: link \"a\": with this, there are more shapes and visuals");
}

TEST(a_vehicle_has_a_limit_on_axles) {
    assert_refused(formatted("vehicles: [{ready: saloon, axles: [%s]}]", repeated("{},", 101)),
                   "more axles than the limit of 100");
}

TEST(replays_have_a_limit_together_and_on_columns) {
    od_scene *scene = scene_of("vehicles: [{name: car, ready: saloon}]");
    od_replay_def def = od_replay_defaults();
    def.path = put_text("a.csv", "#Saved by hand\ntime,car.throttle\n0,1\n#Then\n1,0\n");
    int cues = OD_MAX_CUES - 3;
    assert_made(od_replay_counted(scene, &def, &cues));
    assert_null(od_replay_counted(scene, &def, &cues));
    assert_error_contains("a.csv:5: there are more values than the limit of 5000000");

    put_text("a.csv", formatted("time%s", repeated(",", 1000000)));
    assert_null(od_timeline_replay(scene, &def));
    assert_error_contains("a.csv:1: there are more columns than the limit of 1000000");
}

TEST(a_text_is_soon_found_to_be_no_terrain) {
    put_text("a.csv", repeated("some words\n", 2000));
    assert_refused(
        "bodies: [{motion: static, shape: {type: heightfield, size: [1, 1], file: a.csv}}]",
        "a.csv: this is no table of heights");
}

TEST(a_trace_has_a_limit_on_the_events_of_a_tick) {
    put_text("a.trace", formatted("odeon-trace 1\nbuild any\nstep 1\nstart 0\nevery 1\n%s",
                                  repeated("0 end a b\n", 2000001)));
    put_text("b.trace", "odeon-trace 1\nbuild any\nstep 1\nstart 0\nevery 1\n1 end a b\n");
    assert_null(od_trace_diff("a.trace", "b.trace", NULL));
    assert_error_contains("a.trace:2000006: the trace passes the limit of 2000000 events in one");
}

TEST(a_scene_has_a_limit_on_models) {
    od_text *sensors = pooled_text();
    for (int i = 0; i <= 10000; i++) {
        od_text_printf(sensors, "- {name: s%d, type: gps, body: world}\n", i);
    }
    assert_refused(formatted("sensors:\n%s", sensors->data),
                   "scene.yaml:10003:3: there are more robots, vehicles, drivers, sensors and");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(aliases_cannot_multiply_a_long_text),
        cmocka_unit_test_in_sandbox(copies_cannot_multiply_a_long_name),
        cmocka_unit_test_in_sandbox(a_sweep_cannot_multiply_a_long_value),
        cmocka_unit_test_in_sandbox(sensors_have_a_limit_together),
        cmocka_unit_test_in_sandbox(expectations_have_a_limit_together),
        cmocka_unit_test_in_sandbox(the_parts_of_a_mesh_count_on_each_body_that_moves),
        cmocka_unit_test_in_sandbox(a_scene_counts_all_its_mesh_files_before_it_imports_one),
        cmocka_unit_test_in_sandbox(a_robot_counts_all_its_mesh_files_before_it_imports_one),
        cmocka_unit_test_in_sandbox(a_mesh_file_counts_once_however_it_is_named),
        cmocka_unit_test_in_sandbox(visuals_count_only_where_they_are_read),
        cmocka_unit_test_in_sandbox(bodies_are_counted_before_a_mesh_is_imported),
        cmocka_unit_test_in_sandbox(terrain_is_counted_before_a_mesh_is_imported),
        cmocka_unit_test_in_sandbox(textures_are_counted_before_a_mesh_is_imported),
        cmocka_unit_test_in_sandbox(
            triangles_in_the_scene_file_are_counted_before_a_mesh_is_imported),
        cmocka_unit_test_in_sandbox(the_meshes_of_robots_count_toward_their_scene),
        cmocka_unit_test_in_sandbox(a_vehicle_has_a_limit_on_axles),
        cmocka_unit_test_in_sandbox(replays_have_a_limit_together_and_on_columns),
        cmocka_unit_test_in_sandbox(a_text_is_soon_found_to_be_no_terrain),
        cmocka_unit_test_in_sandbox(a_trace_has_a_limit_on_the_events_of_a_tick),
        cmocka_unit_test(a_scene_has_a_limit_on_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
