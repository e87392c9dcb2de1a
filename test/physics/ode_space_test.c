/* ODE's space and colliders. The scenes of test/scenes run in it too. */
#include "physics/props.h"
#include "support/scene_text.h"

#include <odeon/ode.h>

#include <ode/ode.h>

#define IN_ODE "world: {solver: ode, space: ode}\n"
#define DROPPED_BALL \
    "bodies: [" GROUND ", {name: ball, " BALL ", mass: 2, position: [0, 0, 0.15]}]\n"

static od_scene *ode_scene(double gravity) {
    od_scene_def def = od_scene_defaults();
    def.space = OD_SPACE_ODE;
    def.gravity = od_v3(0, 0, -gravity);
    return make_scene(&def);
}

static void keep_contact(const od_message *message, void *kept) {
    *(od_contact *)kept = *od_message_contact(message);
}

TEST(a_contact_is_published_with_its_place_speed_and_force) {
    od_scene *scene = scene_of(IN_ODE DROPPED_BALL);
    od_contact first = {0}, latest = {0};
    int begins = 0, ends = 0;
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_BEGIN, keep_contact, &first);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_BEGIN, count_message, &begins);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_PERSIST, keep_contact, &latest);
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_END, count_message, &ends);
    run_for(scene, 0.4);
    assert_string_equal(od_body_name(first.b), "ball");
    assert_near(first.approach_speed, sqrt(2 * G * 0.05), G * 0.002);
    assert_vec3_near(latest.position, od_v3(0, 0, 0), 1e-4);
    assert_vec3_near(latest.force, od_v3(0, 0, 2 * G), 0.01);
    assert_ok(od_body_set_velocity(first.b, od_v3(0, 0, 3)));
    run_for(scene, 0.1);
    assert_true(begins == 1 && ends == 1);
}

TEST(a_body_that_crosses_a_trigger_within_a_tick_enters_and_leaves_once) {
    od_scene *scene = scene_of(IN_ODE "bodies:\n"
                                      "  - {name: line, motion: static, trigger: true,\n"
                                      "     shape: {type: box, size: [0.002, 9, 9]}}\n"
                                      "  - {name: ball, " BALL
                                      ", position: [-1.5, 0, 0], velocity: [500, 0, 0]}\n");
    int enters = 0, exits = 0;
    od_bus_subscribe(od_scene_bus(scene), OD_TRIGGER_ENTER, count_message, &enters);
    od_bus_subscribe(od_scene_bus(scene), OD_TRIGGER_EXIT, count_message, &exits);
    assert_ok(od_scene_step(scene, 5));
    assert_true(enters == 1 && exits == 1);
    assert_near(od_scene_read(scene, "ball.velocity.x"), 500, 0);
}

static bool refuse_pair(OD_UNUSED od_body *a, OD_UNUSED od_body *b, OD_UNUSED void *user) {
    return false;
}

static bool veto(OD_UNUSED od_contact_proposal *proposal, OD_UNUSED void *user) {
    return false;
}

TEST(masks_exclusions_and_filters_each_let_a_ball_fall_through) {
    for (int way = 0; way < 4; way++) {
        od_scene *scene = scene_of(IN_ODE DROPPED_BALL);
        od_body *ball = od_scene_find_body(scene, "ball");
        if (way == 0) {
            assert_ok(od_body_set_masks(ball, 1, 0));
        } else if (way == 1) {
            assert_ok(od_body_exclude(ball, od_scene_find_body(scene, "ground")));
        } else if (way == 2) {
            od_scene_set_pair_filter(scene, refuse_pair, NULL);
        } else {
            assert_ok(od_body_set_contact_filter(ball, veto, NULL));
        }
        run_for(scene, 0.5);
        assert_near(od_body_position(ball).z, 0.15 - G * 0.5 * 0.5 / 2, 1e-9);
    }
}

/* A near callback as ODE's manual writes it. */
static int collide_by_hand(const od_near_pair *pair, od_near_point *points, int capacity,
                           OD_UNUSED void *user) {
    dContactGeom found[4];
    assert_true(capacity >= 4);
    int count = dCollide(od_ode_geom(pair->b, pair->collider_b),
                         od_ode_geom(pair->a, pair->collider_a), 4, found, sizeof *found);
    for (int i = 0; i < count; i++) {
        const dReal *p = found[i].pos, *n = found[i].normal;
        points[i] = (od_near_point){{p[0], p[1], p[2]}, {n[0], n[1], n[2]}, found[i].depth};
    }
    return count;
}

static int lower_the_ground(const od_near_pair *pair, od_near_point *points, int capacity,
                            void *user) {
    od_near_pair lowered = *pair;
    lowered.pose_a.position.z -= 0.03;
    return od_default_near_callback(&lowered, points, capacity, user);
}

TEST(a_near_callback_may_call_ode_or_fall_back_on_it) {
    const od_near_callback callbacks[] = {collide_by_hand, lower_the_ground};
    for (int i = 0; i < 2; i++) {
        od_scene *scene = scene_of(IN_ODE DROPPED_BALL);
        od_scene_set_near_callback(scene, callbacks[i], NULL);
        run_for(scene, 1);
        assert_near(od_scene_read(scene, "ball.position.z"), 0.1 - 0.03 * i, 2e-4);
    }
}

static int break_down(OD_UNUSED dGeomID a, OD_UNUSED dGeomID b, OD_UNUSED int flags,
                      OD_UNUSED dContactGeom *contacts, OD_UNUSED int skip) {
    dDebug(d_ERR_IASSERT, "an assertion");
}

/* The override lasts, so no other test has two capsules. */
TEST(an_assertion_in_a_collider_stops_the_scene_and_names_the_bodies) {
    for (int way = 0; way < 3; way++) {
        od_scene *scene =
            scene_of(IN_ODE "bodies:\n"
                            "  - {name: a, shape: {type: capsule, radius: 0.1, length: 1}}\n"
                            "  - {name: b, shape: {type: capsule, radius: 0.1, length: 1},\n"
                            "     position: [0.2, 0, 0]}\n");
        dSetColliderOverride(dCapsuleClass, dCapsuleClass, break_down);
        od_scene_set_near_callback(scene, way == 1 ? od_default_near_callback : NULL, NULL);
        if (way == 2) {
            assert_int_equal(od_scene_step(scene, 1), OD_UNSUPPORTED);
            assert_ok(od_scene_reset(scene));
            od_body_remove(od_scene_find_body(scene, "b"));
            assert_ok(od_scene_step(scene, 1));
            continue;
        }
        assert_int_equal(od_scene_step(scene, 1), OD_UNSUPPORTED);
        assert_error_contains("tick 1 (at 0.002 s): ODE failed to collide the capsule of body "
                              "\"a\" with the capsule of body \"b\"");
    }
}

#define TWO_GROUNDS                         \
    "bodies:\n"                             \
    "  - " GROUND "\n"                      \
    "  - {name: dune, motion: kinematic,\n" \
    "     shape: {type: heightfield, size: [1, 1], heights: [[0, 0], [0, 1]]}}\n"

TEST(a_pair_without_a_collider_is_refused_by_name) {
    assert_refused(IN_ODE TWO_GROUNDS, "ODE cannot collide the heightfield of body \"dune\" with "
                                       "the plane of body \"ground\"");
    assert_ok(od_scene_step(scene_of(TWO_GROUNDS), 5));
    od_scene *scene = scene_of(IN_ODE TWO_GROUNDS "exclude: [[ground, dune]]");
    assert_ok(od_scene_step(scene, 5));
    od_body_def def = body_of(od_plane_create(), NAN, od_v3(0, 0, 0.5));
    def.name = "flood";
    def.motion = OD_KINEMATIC;
    add_body(scene, def);
    assert_int_equal(od_scene_step(scene, 1), OD_UNSUPPORTED);
    assert_error_contains("with the plane of body \"flood\"");
}

typedef struct probe {
    const od_scene *scene;
    od_body *body;
    double depth;
} probe;

static void note_probed(void *context, dGeomID own, dGeomID other) {
    probe *found = context;
    dContactGeom points[16];
    int count = dCollide(own, other, 16, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        if (points[i].depth > found->depth) {
            od_body *body = od_ode_geom_body(found->scene, other);
            *found = (probe){found->scene, body ? body : od_ode_geom_body(found->scene, own),
                             points[i].depth};
        }
    }
}

static probe probe_space(od_scene *scene, od_vec3 center, double radius) {
    probe found = {scene};
    dGeomID ball = dCreateSphere(NULL, radius);
    dGeomSetPosition(ball, center.x, center.y, center.z);
    assert_null(od_ode_geom_body(scene, ball));
    dSpaceCollide2(ball, (dGeomID)od_scene_ode_space(scene), &found, note_probed);
    dGeomDestroy(ball);
    return found;
}

static double saddle(double x, double y) {
    return 0.3 * x + 0.2 * y + 0.4 * x * y;
}

/* A small ball of ODE's is put 1 mm into the surface, where one of Odeon's rays meets it. */
TEST(each_geom_has_the_surface_of_its_shape) {
    prop props[LOADS + 2];
    make_loads(props, 0.5);
    props[LOADS] = (prop){"plane", od_plane_create()};
    props[LOADS + 1] = (prop){"terrain", make_ground(OD_SHAPE_HEIGHTFIELD, 4, 2, saddle, 0)};
    od_scene *scene = ode_scene(0);
    dice d = {7};
    for (int i = 0; i < 10 * (LOADS + 2); i++) {
        const prop *p = &props[i % (LOADS + 2)];
        od_body *body = add_fixture(scene, OD_KINEMATIC, p->shape, od_v3(0, 0, 0));
        assert_made(od_ode_geom(body, 0));
        od_pose pose = roll_pose(&d, 5);
        assert_ok(od_body_set_pose(body, pose));
        od_vec3 from = od_v3(roll(&d, 0.1, 0.15), roll(&d, -0.3, -0.2), 9);
        od_ray ray = {od_pose_apply(pose, from), od_rotate(pose.rotation, od_v3(0, 0, -1)), 20};
        od_hit hit;
        assert_ok(od_scene_cast_ray(scene, ray, NULL, &hit));
        probe found = probe_space(scene, od_add_scaled(hit.point, hit.normal, 0.004), 0.005);
        assert_ptr_equal(found.body, body);
        check_case("depth", found.depth, 0.001, 2e-5, p, p, OD_SOLVER_AUTO);
        od_body_remove(body);
    }
    assert_int_equal(dSpaceGetNumGeoms(od_scene_ode_space(scene)), 0);
    assert_no_case_off();
}

TEST(kept_handles_follow_the_ticks_and_a_restore_and_leave_a_users_geom_alone) {
    od_pool *pool = od_pool_push("scene");
    od_scene *scene = scene_of(IN_ODE DROPPED_BALL);
    od_body *ball = od_scene_find_body(scene, "ball");
    dGeomID geom = od_ode_geom(ball, 0);
    dGeomID own = dCreateBox(od_scene_ode_space(scene), 1, 1, 0.08);
    run_for(scene, 0.5);
    assert_near(dGeomGetPosition(geom)[2], od_body_position(ball).z, 0);
    assert_near(od_body_position(ball).z, 0.1, 1e-4);
    assert_ok(od_scene_reset(scene));
    assert_ptr_equal(od_ode_geom(ball, 0), geom);
    assert_near(dGeomGetPosition(geom)[2], 0.15, 0);
    assert_null(od_ode_geom(ball, 1));
    od_pool_pop(pool);
    assert_null(dGeomGetSpace(own));
    dGeomDestroy(own);

    assert_null(od_scene_ode_space(scene_of(DROPPED_BALL)));
    assert_error_contains("only a scene with space: ode");
}

static void step_from_inside(void *scene, OD_UNUSED dGeomID a, OD_UNUSED dGeomID b) {
    assert_made(od_ode_geom(od_scene_find_body(scene, "ground"), 0));
    assert_int_equal(od_scene_step(scene, 1), OD_UNSUPPORTED);
    assert_error_contains("ODE refused to make or move the sphere of body \"ball\"");
}

TEST(a_step_from_inside_the_spaces_near_callback_is_no_abort) {
    if (dCheckConfiguration("ODE_EXT_no_debug")) {
        skip();
    }
    od_scene *scene = scene_of(IN_ODE DROPPED_BALL);
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "ball"), od_pose_at(0, 0, 0.05)));
    dSpaceID space = od_scene_ode_space(scene);
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "ball"), od_pose_at(0, 0, 1)));
    dSpaceCollide(space, scene, step_from_inside);
    assert_int_equal(od_scene_step(scene, 1), OD_UNSUPPORTED);
    assert_ok(od_scene_reset(scene));
    run_for(scene, 0.5);
    assert_near(od_scene_read(scene, "ball.position.z"), 0.1, 1e-4);
}

static od_scene *heap_of_everything(uint64_t seed) {
    prop loads[LOADS], floors[FLOORS];
    make_loads(loads, 0.1);
    make_floors(floors, 2, 0.2);
    od_scene *scene = ode_scene(G);
    dice d = {seed};
    add_prop(scene, seed % 2 ? OD_STATIC : OD_KINEMATIC, &floors[seed / 2 % FLOORS],
             od_pose_identity());
    /* Some touch exactly, or share their centres; that is where ODE gives no normal. */
    for (int i = 0; i < 2 * LOADS; i++) {
        od_pose pose =
            i < LOADS ? od_pose_at(0, 0, 0.2 * floor(roll(&d, 0, 3))) : roll_pose(&d, 0.5);
        bool is_mesh = od_shape_get_type(loads[i % LOADS].shape) == OD_SHAPE_MESH;
        add_prop(scene, is_mesh && i < LOADS ? OD_KINEMATIC : OD_DYNAMIC, &loads[i % LOADS], pose);
    }
    return scene;
}

TEST(heaps_of_all_shapes_run_and_their_clones_give_the_same_bits) {
    for (uint64_t seed = 0; seed < 2 * (uint64_t)FLOORS; seed++) {
        od_scene *scene = heap_of_everything(seed);
        assert_ok(od_scene_step(scene, 20));
        od_scene *clone = od_scene_clone(scene);
        assert_ok(od_scene_step(scene, 40));
        assert_ok(od_scene_step(clone, 40));
        assert_true(od_scene_stats(scene)->contacts > 0);
        assert_true(od_scene_hash(scene) == od_scene_hash(clone));
    }
}

TEST(a_mesh_of_one_triangle_holds_every_shape) {
    od_mesh_shape_def triangle = od_mesh_shape_defaults();
    triangle.vertices = (const od_vec3[]){{4, 0, 0}, {-2, 3, 0}, {-2, -3, 0}};
    triangle.indices = (const uint32_t[]){0, 1, 2};
    triangle.vertex_count = 3;
    triangle.triangle_count = 1;
    prop loads[LOADS], floor = {"triangle", od_mesh_shape_create(&triangle), od_pose_identity()};
    make_loads(loads, 0.1);
    for (const prop *load = loads; load < loads + LOADS; load++) {
        od_scene *scene = ode_scene(G);
        add_prop(scene, OD_STATIC, &floor, od_pose_identity());
        add_prop(scene, OD_KINEMATIC, &floor, od_pose_at(0, 0, -0.001));
        od_body *body = add_prop(scene, OD_DYNAMIC, load, od_pose_at(0, 0, 0.01));
        run_for(scene, 0.3);
        check_case("height", od_body_position(body).z, 0.1, 0.005, load, &floor, OD_SOLVER_AUTO);
    }
    assert_no_case_off();
}

/* An L of unit squares in X and Z, one deep, whose step is at Z = 1 from X = 1 to 2. */
static const od_shape *make_stair(bool inside_out) {
    static const double outline[6][2] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    od_vec3 vertices[12];
    uint32_t indices[60], *next = indices;
    for (uint32_t i = 0; i < 6; i++) {
        vertices[i] = od_v3(outline[i][0], -0.5, outline[i][1]);
        vertices[i + 6] = od_v3(outline[i][0], 0.5, outline[i][1]);
        uint32_t j = (i + 1) % 6;
        const uint32_t faces[4][3] = {
            {i, i + 6, j}, {j, i + 6, j + 6}, {0, i, j}, {6, j + 6, i + 6}};
        for (int k = 0; k < (i > 0 && j > 0 ? 12 : 6); k++) {
            *next++ = faces[k / 3][inside_out ? 2 - k % 3 : k % 3];
        }
    }
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = vertices;
    def.vertex_count = 12;
    def.indices = indices;
    def.triangle_count = 20;
    return od_mesh_shape_create(&def);
}

TEST(a_concave_body_is_a_trimesh_that_bears_a_ball_in_either_winding) {
    for (int inside_out = 0; inside_out < 2; inside_out++) {
        od_scene *scene = ode_scene(G);
        add_ground(scene);
        od_body *stair = add_body(scene, body_of(make_stair(inside_out), 30, od_v3(0, 0, 0)));
        od_body *ball = add_ball(scene, 0.1, 1, od_v3(1.4, 0.2, 1.2));
        assert_int_equal(dGeomGetClass(od_ode_geom(stair, 0)), dTriMeshClass);
        run_for(scene, 0.5);
        assert_vec3_near(od_body_position(ball), od_v3(1.4, 0.2, 1.1), 0.001);
        assert_near(od_body_contact_force(stair).z, 30 * G, 0.5);
    }
}

/* Far from the origin, and about the cell at which ODE's hash space loses pairs. */
TEST(the_broad_phase_finds_the_pairs_that_odeons_does) {
    for (int far = 0; far < 2; far++) {
        int pairs[2];
        for (od_space space = OD_SPACE_AUTO; space <= OD_SPACE_ODE; space++) {
            od_scene_def def = od_scene_defaults();
            def.space = space;
            od_scene *scene = make_scene(&def);
            dice d = {3};
            for (int i = 0; i < 300; i++) {
                od_vec3 place = od_add(roll_vector(&d, -3, 3), od_v3(far * 5e6, 0, 0));
                add_fixture(scene, i % 3 ? OD_DYNAMIC : OD_STATIC, od_sphere_create(0.4), place);
            }
            assert_ok(od_scene_step(scene, 1));
            pairs[space] = od_scene_stats(scene)->pairs;
        }
        assert_true(pairs[0] > 300);
        assert_int_equal(pairs[0], pairs[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(a_contact_is_published_with_its_place_speed_and_force),
        cmocka_unit_test_in_sandbox(
            a_body_that_crosses_a_trigger_within_a_tick_enters_and_leaves_once),
        cmocka_unit_test_in_sandbox(masks_exclusions_and_filters_each_let_a_ball_fall_through),
        cmocka_unit_test_in_sandbox(a_near_callback_may_call_ode_or_fall_back_on_it),
        cmocka_unit_test_in_sandbox(a_pair_without_a_collider_is_refused_by_name),
        cmocka_unit_test_in_sandbox(each_geom_has_the_surface_of_its_shape),
        cmocka_unit_test_in_sandbox(
            kept_handles_follow_the_ticks_and_a_restore_and_leave_a_users_geom_alone),
        cmocka_unit_test_in_sandbox(heaps_of_all_shapes_run_and_their_clones_give_the_same_bits),
        cmocka_unit_test_in_sandbox(a_mesh_of_one_triangle_holds_every_shape),
        cmocka_unit_test_in_sandbox(a_step_from_inside_the_spaces_near_callback_is_no_abort),
        cmocka_unit_test_in_sandbox(
            a_concave_body_is_a_trimesh_that_bears_a_ball_in_either_winding),
        cmocka_unit_test_in_sandbox(the_broad_phase_finds_the_pairs_that_odeons_does),
        cmocka_unit_test_in_sandbox(
            an_assertion_in_a_collider_stops_the_scene_and_names_the_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
