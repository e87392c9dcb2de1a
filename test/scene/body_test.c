/* Making and changing bodies. */
#include "support/pooled.h"
#include "support/yard.h"

#include <stdlib.h>

TEST(a_chain_of_calls_keeps_its_first_failure) {
    od_scene *scene = make_scene(NULL);
    od_body *body = od_scene_find_body(scene, "crate");
    assert_int_equal(od_body_set_velocity(body, od_v3(1, 0, 0)), OD_INVALID);
    assert_int_equal(od_scene_step(od_body_scene(body), 1), OD_INVALID);
    assert_string_equal(od_last_error(),
                        "scene is missing; the failure before was: there is no body \"crate\"");
    assert_string_equal(od_last_error_field(), "scene");
}

/* Each part is the same tetrahedron. */
static const od_shape *mesh_of_parts(int part_count) {
    static const od_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    uint32_t *indices = calloc((size_t)part_count, sizeof faces);
    int *part_triangles = calloc((size_t)part_count, sizeof *part_triangles);
    for (size_t i = 0; i < (size_t)part_count; i++) {
        memcpy(indices + 12 * i, faces, sizeof faces);
        part_triangles[i] = 4;
    }

    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = corners;
    def.vertex_count = 4;
    def.indices = indices;
    def.triangle_count = 4 * part_count;
    def.part_triangles = part_triangles;
    def.part_count = part_count;
    const od_shape *mesh = od_mesh_shape_create(&def);
    free(indices);
    free(part_triangles);
    assert_made(mesh);
    return mesh;
}

TEST(meshes_that_make_too_many_hulls_are_refused) {
    enum { PARTS = 256, COPIES = 5000 };
    static od_collider colliders[COPIES];
    const od_shape *mesh = mesh_of_parts(PARTS);
    for (int i = 0; i < COPIES; i++) {
        colliders[i] = od_collider_make(mesh, od_pose_identity());
    }

    od_scene *scene = make_scene(NULL);
    od_body_def def = od_body_defaults();
    def.colliders = colliders;
    def.collider_count = COPIES;
    assert_null(od_body_create(scene, &def));
    assert_error_contains("more hulls than the limit");

    def.collider_count = 2;
    assert_int_equal(od_body_collider_count(add_body(scene, def)), 2 * PARTS);
}

TEST(what_is_removed_lasts_until_the_pool_drains) {
    od_scene *scene = make_scene(NULL);
    od_pool *pool = od_pool_push("additions");
    od_body *ball = add_ball(scene, 0.1, 1, od_v3(0, 0, 2));
    od_joint *joint =
        add_joint(scene, joint_of(OD_JOINT_BALL, NULL, ball, od_v3(0, 0, 3), od_v3(0, 0, 1)));
    od_sensor_def imu = od_sensor_defaults();
    imu.name = "imu";
    imu.body = ball;
    od_sensor *sensor = od_sensor_create(scene, &imu);

    od_body_remove(ball);
    assert_null(od_body_scene(ball));
    assert_null(od_joint_scene(joint));
    assert_null(od_sensor_scene(sensor));
    assert_near(od_body_position(ball).z, 2, 0);
    assert_int_equal(od_live_object_count("body"), 1);
    od_pool_pop(pool);
    assert_int_equal(od_live_object_count("body"), 0);
}

TEST(a_shape_that_failed_makes_no_body) {
    od_scene *scene = make_scene(NULL);
    od_body_def def = body_of(od_sphere_create(-1), NAN, od_v3(0, 0, 0));
    def.motion = OD_STATIC;
    assert_null(od_body_create(scene, &def));
    assert_error_contains("radius must be more than 0");

    def.shapeless = true;
    assert_int_equal(od_body_collider_count(add_body(scene, def)), 0);
    def.shape = od_plane_create();
    assert_null(od_body_create(scene, &def));
}

TEST(a_body_that_was_not_found_is_not_at_the_origin) {
    const od_body *typo = od_scene_find_body(make_scene(NULL), "bal");
    assert_true(isnan(od_body_position(typo).z) && isnan(od_body_pose(typo).rotation.w));
    assert_true(isnan(od_body_velocity(typo).x) && isnan(od_body_angular_velocity(typo).x));
    assert_true(isnan(od_body_contact_force(typo).z) && isnan(od_joint_reaction_force(NULL).z));
    assert_string_equal(od_body_name(typo), "");
}

TEST(a_centre_or_an_inertia_that_is_given_is_used) {
    od_scene *scene = make_scene(NULL);
    od_body_def def = body_of(od_sphere_create(0.5), 10, od_v3(0, 0, 0));
    def.center_of_mass = od_v3(0, 0, -0.2);
    od_mass weighted = od_body_mass(add_body(scene, def));
    assert_near(weighted.center.z, -0.2, 1e-15);
    assert_near(weighted.inertia.x.x, 0.4 * 10 * 0.5 * 0.5, 1e-12);

    def.inertia = od_mat3_diagonal(od_v3(2, 3, 4));
    assert_near(od_body_mass(add_body(scene, def)).inertia.y.y, 3, 1e-12);
    def.center_of_mass.x = NAN;
    assert_null(od_body_create(scene, &def));
}

/* A ball of 3 kg, with one of 1 kg as a part 4 m along Y, turned about Z. */
static od_body *add_weighted_ball(od_scene *scene) {
    od_body_def def = body_of(od_sphere_create(0.5), 1, od_v3(0, 4, 0));
    def.pose.rotation = od_quat_from_rpy(od_v3(0, 0, 1));
    def.host = add_body(scene, body_of(od_sphere_create(0.5), 3, od_v3(0, 0, 0)));
    return add_body(scene, def);
}

TEST(the_host_takes_the_difference_when_a_whole_mass_is_set) {
    od_body *part = add_weighted_ball(make_scene(NULL)), *host = od_body_host(part);
    od_body *both[] = {host, part};
    for (int i = 0; i < 2; i++) {
        assert_ok(od_body_set_mass(both[i], od_body_mass(both[i])));
        assert_near(od_body_mass(host).mass, 4 + i, 1e-12);

        od_mass point = {.mass = 1,
                         .center = od_pose_unapply(od_body_pose(both[i]), od_v3(0, 0, 0))};
        assert_ok(od_body_set_mass(both[i], od_mass_combine(od_body_mass(both[i]), point)));
        assert_near(od_body_own_mass(part).mass, 1, 0);
    }
    od_body_remove(part);
    assert_near(od_body_mass(host).mass, 5, 1e-12);
    assert_vec3_near(od_body_mass(host).center, od_v3(0, 0, 0), 1e-12);
    assert_near(od_body_mass(host).inertia.x.x, 0.4 * 3 * 0.5 * 0.5, 1e-12);
}

TEST(a_whole_mass_that_the_parts_exceed_goes_to_the_host) {
    const double masses[] = {0.5, 10}; /* the second has too little inertia for a far part */
    for (int i = 0; i < 2; i++) {
        od_body *part = add_weighted_ball(make_scene(NULL)), *host = od_body_host(part);
        assert_ok(od_body_set_mass(
            host, (od_mass){masses[i], .inertia = od_mat3_diagonal(od_v3(1, 1, 1))}));
        assert_near(od_body_mass(host).mass, masses[i], 0);
        assert_near(od_body_mass(host).inertia.z.z, 1, 1e-12);
        assert_near(od_body_own_mass(part).mass, 0, 0);
    }
}

TEST(a_parts_own_mass_is_in_its_own_frame) {
    od_body *part = add_weighted_ball(make_scene(NULL));
    od_mass own = od_body_own_mass(part);
    assert_vec3_near(own.center, od_v3(0, 0, 0), 1e-12);
    own.mass = 9;
    assert_ok(od_body_set_own_mass(part, own));
    assert_near(od_body_mass(part).mass, 12, 1e-12);
    assert_vec3_near(od_body_center_of_mass(part), od_v3(0, 3, 0), 1e-12);
    assert_int_equal(od_body_set_own_mass(od_body_host(part), (od_mass){0}), OD_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_chain_of_calls_keeps_its_first_failure),
        POOLED_TEST(meshes_that_make_too_many_hulls_are_refused),
        POOLED_TEST(what_is_removed_lasts_until_the_pool_drains),
        POOLED_TEST(a_shape_that_failed_makes_no_body),
        POOLED_TEST(a_body_that_was_not_found_is_not_at_the_origin),
        POOLED_TEST(a_centre_or_an_inertia_that_is_given_is_used),
        POOLED_TEST(the_host_takes_the_difference_when_a_whole_mass_is_set),
        POOLED_TEST(a_whole_mass_that_the_parts_exceed_goes_to_the_host),
        POOLED_TEST(a_parts_own_mass_is_in_its_own_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
