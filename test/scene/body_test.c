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

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_chain_of_calls_keeps_its_first_failure),
        POOLED_TEST(meshes_that_make_too_many_hulls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
