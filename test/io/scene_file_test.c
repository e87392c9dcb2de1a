/* What each key of a scene file makes, and what is refused. */
#include "support/scene_text.h"

#include "base/number.h"

#include <odeon/odeon.h>

#include <locale.h>

static od_body *body_of(od_scene *scene, const char *name) {
    od_body *body = od_scene_find_body(scene, name);
    assert_made(body);
    return body;
}

TEST(reads_the_world_and_materials) {
    od_document *document = document_of(
        "duration: 2\n"
        "world: {step: 1e-3, gravity: [0, .5, -1], seed: 18446744073709551615, solver: ode}\n"
        "materials:\n"
        "  default: {friction: 0.9}\n"
        "  ice: {friction: 0.1, restitution: 0.5, surface_velocity: [1, 0, 0]}\n"
        "  plain:\n"
        "material_pairs: [{between: [default, ice], rolling: 0.01}]");
    od_scene *scene = od_document_scene(document);
    assert_int_equal(od_document_ticks(document), 2000);
    assert_vec3_near(od_scene_gravity(scene), od_v3(0, 0.5, -1), 0);
    assert_true(od_scene_seed(scene) == UINT64_MAX);

    od_material ice = od_scene_find_material(scene, "ice");
    od_surface surface = od_scene_surface(scene, ice, OD_DEFAULT_MATERIAL);
    assert_near(surface.friction, 0.3, 1e-12);
    assert_near(surface.restitution, 0.5, 0);
    assert_near(surface.rolling, 0.01, 0);
    assert_near(od_scene_material_velocity(scene, ice).x, 1, 0);
    od_material plain = od_scene_find_material(scene, "plain");
    assert_near(od_scene_surface(scene, plain, plain).friction, 0.6, 1e-12);
}

TEST(reads_mass_and_pose) {
    od_scene *scene = scene_of(
        "bodies:\n"
        "- {name: dense, shape: {type: box, size: [1, 2, 3]}, density: 10, rpy: [0, 0, 1]}\n"
        "- {name: given, " BALL ", mass: 2, center_of_mass: [0, 0, 1], quaternion: [0, 0, 0, 2],\n"
        "   inertia: [4, 5, 6, 0.1, 0.2, 0.3], position: [1, 2, 3], velocity: [4, 0, 0]}\n"
        "- name: dumbbell\n"
        "  mass: 1\n"
        "  shapes: [{type: sphere, radius: 1}, {type: sphere, radius: 1, position: [4, 0, 0]}]\n"
        "- {name: tag, host: dumbbell, " BALL ", mass: 1}");
    assert_near(od_body_mass(body_of(scene, "dense")).mass, 60, 1e-9);
    assert_near(od_scene_read(scene, "dense.rpy.z"), 1, 1e-12);

    od_mass given = od_body_mass(body_of(scene, "given"));
    assert_vec3_near(given.center, od_v3(0, 0, 1), 1e-12);
    assert_vec3_near(given.inertia.x, od_v3(4, 0.1, 0.2), 1e-9);
    assert_vec3_near(given.inertia.z, od_v3(0.2, 0.3, 6), 1e-9);
    assert_vec3_near(od_body_position(body_of(scene, "given")), od_v3(1, 2, 3), 1e-12);
    assert_near(od_scene_read(scene, "given.quaternion.z"), 1, 1e-12);
    assert_near(od_scene_read(scene, "given.velocity.x"), 4, 1e-12);
    assert_vec3_near(od_body_center_of_mass(body_of(scene, "tag")), od_v3(1, 0, 0), 1e-12);
}

TEST(reads_inline_geometry) {
    od_document *document = document_of(
        "templates: [&corners [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]]\n"
        "bodies:\n"
        "- {name: hull, density: 6, shape: {type: convex, points: *corners, scale: [1, 2, 3]}}\n"
        "- name: shell\n"
        "  density: 6\n"
        "  shape: {type: mesh, vertices: *corners, triangles: [[0, 1, 2], [0, 1, 3], [1, 2, 3]]}\n"
        "- name: land\n"
        "  motion: static\n"
        "  shape: {type: heightfield, size: [4, 2], heights: [[1, 2, 3], [4, 5, 6]], "
        "height_scale: 2}");
    od_scene *scene = od_document_scene(document);
    assert_near(od_body_mass(body_of(scene, "hull")).mass, 6, 1e-9);
    assert_near(od_body_mass(body_of(scene, "shell")).mass, 1, 1e-9);
    const od_shape *land = od_body_collider(body_of(scene, "land"), 0)->shape;
    assert_near(od_heightfield_height(land, 2, -1), 6, 1e-9);
    assert_near(od_heightfield_height(land, -2, 1), 8, 1e-9);
}

TEST(paths_are_relative_to_the_file_that_has_them) {
    put_text("my parts/land.csv", "1,1\n1,1\n");
    put_text("my parts/yard.yaml", "bodies: [{name: land, motion: static, shape: "
                                   "{type: heightfield, size: [2, 2], file: land.csv}}]");
    od_document *document = document_of("include: my parts/yard.yaml");
    assert_int_equal(od_document_file_count(document), 3);
    assert_string_equal(od_document_file(document, 2), "my parts/land.csv");
    assert_refused("bodies: [{shape: {type: mesh, file: land.stl}}]", "scene.yaml:2:37: ");
}

TEST(reads_who_collides) {
    od_scene *scene = scene_of("bodies:\n"
                               "- {name: a, " BALL ", category: red, group: g}\n"
                               "- {name: b, " BALL ", collides_with: [default, gren]}\n"
                               "- {name: c, " BALL ", group: g}\n"
                               "- {name: d, " BALL "}\n"
                               "exclude: [[c, d]]");
    assert_false(od_body_can_touch(body_of(scene, "a"), body_of(scene, "b")));
    assert_false(od_body_can_touch(body_of(scene, "a"), body_of(scene, "c")));
    assert_false(od_body_can_touch(body_of(scene, "c"), body_of(scene, "d")));
    assert_true(od_body_can_touch(body_of(scene, "a"), body_of(scene, "d")));
    assert_true(od_body_can_touch(body_of(scene, "b"), body_of(scene, "c")));
    assert_contains(sandbox_warnings(), "scene.yaml:4:74: no body is in the category \"gren\"");
}

TEST(repeats_rows_and_grids) {
    od_scene *scene = scene_of(
        "bodies:\n"
        "- {name: row, " BALL ", position: [0, 0, 1], repeat: {count: 3, spacing: [1, 1, 0]}}\n"
        "- {name: grid, " BALL ", repeat: {count: [2, 3, 4], spacing: [1, 2, 3]}}\n"
        "- {name: loose, " BALL ", repeat: {count: 2, spacing: [0, 0, 0], jitter: [0, 0, 1]}}");
    assert_int_equal(od_scene_body_count(scene), 3 + 24 + 2);
    assert_vec3_near(od_body_position(body_of(scene, "row_2")), od_v3(2, 2, 1), 1e-12);
    assert_vec3_near(od_body_position(body_of(scene, "grid_9")), od_v3(1, 2, 3), 1e-12);
    assert_vec3_near(od_body_position(body_of(scene, "loose_1")), od_v3(0, 0, 0), 1);
    assert_true(od_scene_read(scene, "loose_0.position.z") !=
                od_scene_read(scene, "loose_1.position.z"));
    assert_ptr_equal(od_body_collider(body_of(scene, "row_0"), 0)->shape,
                     od_body_collider(body_of(scene, "grid_0"), 0)->shape);

    assert_refused("bodies: [{" BALL ", repeat: {count: [9999, 9999, 9999], spacing: [1, 1, 1]}}]",
                   "more bodies than the limit");
    assert_refused("bodies: [{" BALL ", repeat: {count: 0, spacing: [1, 1, 1]}}]", "at least 1");
}

TEST(reads_joints) {
    od_scene *scene = scene_of(
        "bodies: [{name: a, " BALL "}, {name: b, " BALL "}, {name: c, " BALL "}]\n"
        "joints:\n"
        "- {name: lead, type: hinge, parent: world, child: a, axis: [0, 2, 0], start: 0.5,\n"
        "   limits: [-1, .inf], damping: 2, stiffness: 3, motor: {mode: position, kp: 9, kd: 1}}\n"
        "- {name: cross, type: universal, parent: a, child: b, anchor: [1, 0, 0], limits: none,\n"
        "   second: {axis: [1, 0, 0], friction: 4, motor: {mode: velocity, target: 7}}}\n"
        "- {type: slider, parent: world, child: c, mimic: {joint: lead, multiplier: 0}}");
    od_joint *lead = od_scene_find_joint(scene, "lead");
    od_coordinate coordinate = od_joint_coordinate(lead, 0);
    assert_true(coordinate.low == -1 && isinf(coordinate.high));
    assert_true(coordinate.damping == 2 && coordinate.stiffness == 3);
    assert_vec3_near(od_joint_axis(lead, 0), od_v3(0, 1, 0), 1e-12);
    assert_near(od_scene_read(scene, "lead.target"), 0.5, 1e-12);

    od_joint *cross = od_scene_find_joint(scene, "cross");
    assert_vec3_near(od_joint_anchor(cross), od_v3(1, 0, 0), 1e-12);
    assert_vec3_near(od_joint_axis(cross, 1), od_v3(1, 0, 0), 1e-12);
    assert_near(od_joint_coordinate(cross, 1).friction, 4, 0);
    assert_near(od_scene_read(scene, "cross.target2"), 7, 0);
}

TEST(reads_what_is_drawn) {
    od_scene *scene = scene_of(
        "bodies:\n"
        "- {name: a, color: '#ff000080', position: [1, 0, 0],\n"
        "   shapes: [{type: sphere, radius: 1}, {type: sphere, radius: 2, color: [0, 1, 0]}]}\n"
        "- {name: b, " BALL ", visuals: [{type: box, size: [1, 1, 1], position: [0, 0, 2]}]}\n"
        "- {name: c, " BALL ", metallic: 0.5}\n"
        "camera: {follow: a, position: [1, -3, 4], fov: 0.5}\n"
        "lights: [{name: lamp, type: spot, cone: 0.3, color: yellow}]");
    od_node *a = od_body_node(body_of(scene, "a"));
    assert_int_equal(od_node_visual_count(a), 2);
    assert_near(od_node_visual(a, 0)->color.alpha, 128 / 255.0, 0);
    assert_near(od_node_visual(a, 1)->color.green, 1, 0);
    od_node *b = od_body_node(body_of(scene, "b"));
    assert_int_equal(od_node_visual_count(b), 1);
    assert_int_equal(od_shape_get_type(od_node_visual(b, 0)->shape), OD_SHAPE_BOX);

    od_node *c = od_body_node(body_of(scene, "c"));
    assert_int_equal(od_node_visual_count(c), 1);
    assert_near(od_node_visual(c, 0)->metallic, 0.5, 0);
    assert_refused("bodies: [{" BALL ", metallic: 2}]", "metallic must be");

    od_node *camera = od_scene_camera(scene);
    assert_ptr_equal(od_camera_followed(camera), a);
    assert_near(od_node_camera(camera)->focus_distance, 5, 1e-12);
    assert_near(od_node_light(od_node_find(od_scene_root(scene), "lamp"))->cone, 0.3, 0);
}

#define JOINED "bodies: [{name: a, " BALL "}]\njoints:\n"

TEST(refusals_name_the_place_and_the_cause) {
    assert_refused("bodies:\n- shape: {type: sphere, raduis: 1}",
                   "scene.yaml:3:25: unknown key \"raduis\"; did you mean \"radius\"?");
    assert_refused("bodies:\n- shape: {type: sphere, radius: -1}", "scene.yaml:3:33: ");
    assert_refused("bodies:\n- shape: {type: sphere, radius:1}", "put a space after the colon");
    assert_refused("bodies:\n- shape: {type: sphere}",
                   "3:10: a sphere shape needs the key \"radius\"");
    assert_refused("bodies:\n- shape: {type: box, radius: 1}",
                   "3:22: a box shape has no \"radius\"");
    assert_refused("bodies:\n- shape: {type: spere}", "did you mean \"sphere\"?");
    assert_refused("bodies:\n- shape: sphere", "3:10: shape must be a mapping");
    assert_refused("bodies:\n- " BALL "\n  mass: -2", "scene.yaml:4:9: ");
    assert_refused("bodies:\n- mass: 9,81",
                   "3:9: mass must be a number, not \"9,81\": write a decimal");
    assert_refused("bodies:\n- mass: .nan", "mass must be a number");
    assert_refused("bodies:\n- mass:", "mass has no value");
    assert_refused("bodies:\n- {mass: 1, density: 2}", "either \"mass\" or \"density\"");
    assert_refused("bodies:\n- {quaternion: [0, 0, 0, 0]}", "3:16: quaternion");
    assert_refused("bodies:\n- {material: defualt}", "3:14: no material is named \"defualt\"; did");
    assert_refused("bodies:\n- color: #ff0000", "# starts a comment");
    assert_refused("bodies:\n- {name: a, " BALL "}\n- {name: a, " BALL "}", "scene.yaml:4:10: ");
    assert_refused("bodies:\n- {name: world, " BALL "}", "stands for the world");
    assert_refused("bodies: {a: 1}", "bodies must be a list");
    assert_refused("bodies:\n- shape: {type: mesh, vertices: [[0, 0, 0]], triangles: [[0, 0, 1]]}",
                   "3:65: there is no vertex 1");
    assert_refused("world: {gravity: [0, 0, -9,81]}",
                   "2:25: gravity needs 3 numbers, not 4; if \"-9,81\"");
    assert_refused("world: {step: 0}", "scene.yaml:2:15: ");
    assert_refused("world: {sleep: maybe}", "sleep must be true or false");
    assert_refused("duration: -1", "scene.yaml:2:11: duration");
    assert_refused("physics: 1", "2:1: unknown key \"physics\"; the keys here are odeon,");
    assert_refused(JOINED "- {type: hinge, parent: world, child: b}", "scene.yaml:4:39: ");
    assert_refused(
        JOINED
        "- {type: universal, parent: world, child: a, damping: 1,\n   second: {damping: -1}}",
        "scene.yaml:5:22: ");
    assert_refused(JOINED "- {type: fixed, parent: world, child: a, damping: 1}",
                   "a fixed joint has no");
    assert_refused(JOINED "- {type: hinge, parent: world, child: a, limits: [1, 0]}",
                   "4:50: the low");
    assert_refused(JOINED "- {type: hinge, parent: world, child: a, motor: {target: 1}}",
                   "\"mode\"");
}

TEST(warns_of_a_decimal_comma_that_still_fits) {
    scene_of("world: {gravity: [0,0,-9]}\nbodies: [{" BALL ", position: [1, 2, 3]}]");
    assert_string_equal(sandbox_warnings(), "");
    scene_of("world: {gravity: [0, -9,81]}");
    assert_contains(sandbox_warnings(), "scene.yaml:2:22: \"-9,81\" is read as two numbers");
}

TEST(options_override_the_file) {
    const char *overrides[] = {"bodies.crate.mass=3", "world.gravity.z=-1.6", "duration=9"};
    od_document_def def = od_document_defaults();
    def.overrides = overrides;
    def.override_count = 3;
    def.duration = 0;
    put_text("A.YAML", "odeon: 1\nbodies: [{name: crate, density: 5, " BALL "}]");
    od_document *document = od_document_load("A.YAML", &def);
    assert_made(document);
    assert_near(od_body_mass(body_of(od_document_scene(document), "crate")).mass, 3, 1e-12);
    assert_vec3_near(od_scene_gravity(od_document_scene(document)), od_v3(0, 0, -1.6), 0);
    assert_int_equal(od_document_ticks(document), 0);

    overrides[0] = "bodies.crate.mas=3";
    assert_null(od_document_load("A.YAML", &def));
    assert_error_contains("A.YAML: --set bodies.crate.mas=3: unknown key \"mas\"");
    assert_null(od_scene_load(NULL));
    assert_null(od_scene_load("missing.yaml"));
}

TEST(a_load_leaves_nothing_behind) {
    long before = od_live_object_count(NULL);
    od_pool *pool = od_pool_push("load");
    put_text("a.yaml", "odeon: 1\nbodies: [{name: a, " BALL "}]\ncamera: {follow: a}\n"
                       "timeline: [{at: 0, set: {world.gravity.x: 1, a.force.x: 1}}]");
    assert_ok(od_scene_step(od_scene_load("a.yaml"), 1));
    assert_refused("bodies: [{name: a, " BALL "}]\nexpect: [1]", "must be a mapping");
    od_pool_pop(pool);
    assert_int_equal(od_live_object_count(NULL), before);
}

TEST(a_decimal_comma_locale_changes_nothing) {
    put_text("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\n"
                       "END LC_NUMERIC\n");
    bool ran = system("localedef -c -i ./source ./comma > /dev/null 2>&1") != -1;
    setenv("LOCPATH", current_sandbox()->folder, 1);
    if (!ran || !setlocale(LC_NUMERIC, "comma")) {
        skip();
    }
    od_scene *scene = scene_of("world: {step: 0.25}");
    const char *refusal = refusal_of("world: {step: -0.25}");
    od_number_text half = od_format_number(0.5);
    char own[8];
    snprintf(own, sizeof own, "%g", 0.5);
    setlocale(LC_NUMERIC, "C");
    assert_near(od_scene_time_step(scene), 0.25, 0);
    assert_contains(refusal, "-0.25");
    assert_string_equal(half.text, "0.5");
    assert_string_equal(own, "0,5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(reads_the_world_and_materials),
        cmocka_unit_test_in_sandbox(reads_mass_and_pose),
        cmocka_unit_test_in_sandbox(reads_inline_geometry),
        cmocka_unit_test_in_sandbox(paths_are_relative_to_the_file_that_has_them),
        cmocka_unit_test_in_sandbox(reads_who_collides),
        cmocka_unit_test_in_sandbox(repeats_rows_and_grids),
        cmocka_unit_test_in_sandbox(reads_joints),
        cmocka_unit_test_in_sandbox(reads_what_is_drawn),
        cmocka_unit_test_in_sandbox(refusals_name_the_place_and_the_cause),
        cmocka_unit_test_in_sandbox(warns_of_a_decimal_comma_that_still_fits),
        cmocka_unit_test_in_sandbox(options_override_the_file),
        cmocka_unit_test_in_sandbox(a_load_leaves_nothing_behind),
        cmocka_unit_test_in_sandbox(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
