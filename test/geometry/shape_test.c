#include "support/dice.h"
#include "support/testing.h"

#include <odeon/image.h>
#include <odeon/mesh.h>
#include <odeon/object.h>
#include <odeon/shape.h>

static void check_inertia(const od_mat3 *actual, const od_mat3 *expected, double tolerance) {
    assert_vec3_near(actual->x, expected->x, tolerance);
    assert_vec3_near(actual->y, expected->y, tolerance);
    assert_vec3_near(actual->z, expected->z, tolerance);
}

static void check_mass(const od_shape *shape, double mass, od_vec3 moments) {
    od_mass found = od_shape_mass(shape, 1000);
    od_mat3 expected = od_mat3_diagonal(moments);
    assert_near(found.mass, mass, 1e-9 * mass);
    assert_vec3_near(found.center, od_v3(0, 0, 0), 1e-12);
    check_inertia(&found.inertia, &expected, 1e-9 * mass);
}

TEST(primitives_have_the_textbook_mass) {
    OD_POOL_SCOPE;
    double ball = 1000 * 4.0 / 3 * OD_PI * 8, drum = 1000 * OD_PI * 4 * 3;
    check_mass(od_sphere_create(2), ball, od_scale(od_v3(1, 1, 1), 0.4 * ball * 4));
    check_mass(od_capsule_create(2, 0), ball, od_scale(od_v3(1, 1, 1), 0.4 * ball * 4));
    check_mass(od_box_create(od_v3(1, 2, 3)), 6000, od_v3(500 * 13, 500 * 10, 500 * 5));
    check_mass(od_cylinder_create(2, 3), drum, od_v3(drum * 21 / 12, drum * 21 / 12, drum * 2));
    assert_near(od_shape_mass(od_plane_create(), 1000).mass, 0, 0);
}

TEST(a_capsule_has_the_mass_of_its_slices) {
    OD_POOL_SCOPE;
    enum { SLICES = 100000 };
    const double radius = 0.3, half = 0.5, thickness = 2 * (half + radius) / SLICES;
    double mass = 0, along = 0, across = 0;
    for (int i = 0; i < SLICES; i++) {
        double z = (i + 0.5) * thickness - half - radius, beyond = fmax(fabs(z) - half, 0);
        double squared = radius * radius - beyond * beyond;
        double slice = 1000 * OD_PI * squared * thickness;
        mass += slice;
        along += slice * squared / 2;
        across += slice * (squared / 4 + z * z);
    }
    check_mass(od_capsule_create(radius, 2 * half), mass, od_v3(across, across, along));
}

static void box_corners(od_vec3 size, od_pose pose, od_vec3 *corners) {
    for (int i = 0; i < 8; i++) {
        corners[i] =
            od_pose_apply(pose, od_v3(size.x * ((i & 1) - 0.5), size.y * ((i >> 1 & 1) - 0.5),
                                      size.z * ((i >> 2) - 0.5)));
    }
}

TEST(the_hull_of_a_box_has_that_box_s_mass_and_principal_moments) {
    OD_POOL_SCOPE;
    dice d = {1};
    od_mass box = od_shape_mass(od_box_create(od_v3(1, 2, 3)), 1000);
    for (int trial = 0; trial < 20; trial++) {
        od_pose pose = roll_pose(&d, 100);
        od_vec3 points[9] = {[8] = pose.position};
        box_corners(od_v3(1, 2, 3), pose, points);
        od_shape *hull = od_convex_create(points, 9, OD_CONVEX_DEFAULT_VERTICES);
        assert_int_equal(od_shape_vertex_count(hull), 8);
        od_mass found = od_shape_mass(hull, 1000), expected = od_mass_transform(box, pose);
        assert_near(found.mass, 6000, 1e-7);
        assert_vec3_near(found.center, pose.position, 1e-10);
        check_inertia(&found.inertia, &expected.inertia, 1e-7);

        od_mat3 axes;
        assert_vec3_near(od_principal_moments(&found.inertia, &axes), od_v3(2500, 5000, 6500),
                         1e-7);
        assert_near(fabs(od_dot(axes.x, od_rotate(pose.rotation, od_v3(0, 0, 1)))), 1, 1e-12);
        assert_vec3_near(od_cross(axes.x, axes.y), axes.z, 1e-12);
    }
}

TEST(two_unequal_blocks_combine_into_the_whole) {
    OD_POOL_SCOPE;
    od_mass thin = od_shape_mass(od_box_create(od_v3(1, 2, 1)), 1000);
    od_mass thick = od_shape_mass(od_box_create(od_v3(1, 2, 2)), 1000);
    od_mass whole = od_mass_combine(od_mass_transform(thin, od_pose_at(0, 0, -1)),
                                    od_mass_transform(thick, od_pose_at(0, 0, 0.5)));
    whole = od_mass_combine((od_mass){.center = {7, 7, 7}}, whole);
    od_mat3 expected = od_mat3_diagonal(od_v3(6500, 5000, 2500));
    assert_vec3_near(whole.center, od_v3(0, 0, 0), 1e-12);
    check_inertia(&whole.inertia, &expected, 1e-9);
}

TEST(a_capped_hull_keeps_the_points_that_stand_out) {
    OD_POOL_SCOPE;
    enum { POINTS = 2000 };
    static od_vec3 points[POINTS];
    dice d = {2};
    for (int i = 0; i < POINTS; i++) {
        points[i] = roll_direction(&d);
    }
    const int caps[] = {4, 12, 64, OD_CONVEX_MAX_VERTICES};
    const double least_fill[] = {0.05, 0.45, 0.87, 0.96}; /* a regular 12 fills 0.605 */
    for (int i = 0; i < 4; i++) {
        od_shape *hull = od_convex_create(points, POINTS, caps[i]);
        assert_made(hull);
        assert_int_equal(od_shape_vertex_count(hull), caps[i]);
        assert_true(od_shape_mass(hull, 1).mass > least_fill[i] * 4 / 3 * OD_PI);
    }
    points[777] = od_v3(0.7, 0.7, 0.9);
    od_shape *spiked = od_convex_create(points, POINTS, 16);
    assert_vec3_near(od_shape_support(spiked, od_v3(1, 1, 1)), points[777], 0);
}

TEST(a_hull_joins_faces_that_single_precision_has_bent) {
    OD_POOL_SCOPE;
    dice d = {3};
    od_vec3 points[8];
    box_corners(od_v3(1, 2, 3), roll_pose(&d, 1), points);
    for (int i = 0; i < 8; i++) {
        points[i] = od_add(points[i], roll_vector(&d, -1e-7, 1e-7));
    }
    assert_int_equal(od_mesh_vertex_count(od_shape_mesh(od_convex_create(points, 8, 8))), 6 * 4);
}

static const uint32_t box_indices[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

TEST(a_mesh_gives_one_hull_for_each_part_with_volume) {
    OD_POOL_SCOPE;
    od_vec3 corners[8], vertices[2 * 36 + 6] = {[72] = {9, 0, 0}, {9, 1, 0}, {9, 0, 1}};
    uint32_t indices[2 * 36 + 6];
    for (uint32_t i = 0; i < 2 * 36 + 6; i++) {
        indices[i] = i;
    }
    for (int part = 0; part < 2; part++) {
        box_corners(od_v3(1, 1, 1 + part), od_pose_at(3 * part, 0, 0), corners);
        for (int i = 0; i < 36; i++) {
            vertices[36 * part + i] = corners[box_indices[i]];
        }
    }
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = vertices;
    def.vertex_count = 78;
    def.indices = indices;
    def.triangle_count = 26;
    assert_int_equal(od_shape_solid_count(od_mesh_shape_create(&def)), 1);

    def.part_triangles = (const int[]){12, 12, 2};
    def.part_count = 3;
    od_shape *mesh = od_mesh_shape_create(&def);
    assert_int_equal(od_shape_vertex_count(mesh), 8 + 8 + 3);
    assert_int_equal(od_shape_triangle_count(mesh), 25);
    assert_int_equal(od_shape_solid_count(mesh), 2);
    assert_near(od_shape_mass(od_shape_solid(mesh, 1), 1).mass, 2, 1e-12);
    assert_null(od_shape_solid(mesh, 2));

    def.part_count = 2;
    assert_null(od_mesh_shape_create(&def));
    assert_error_contains("the parts have 24 triangles, but the mesh has 26");
    indices[4] = 78;
    assert_null(od_mesh_shape_create(&def));
    assert_error_contains("triangle 1 names vertex 78");
}

TEST(terrain_runs_from_minus_x_and_minus_y) {
    OD_POOL_SCOPE;
    od_shape *terrain = od_heightfield_create(4, 2, (const double[]){0, 1, 2, 3, 8, 5}, 3, 2);
    assert_near(od_heightfield_height(terrain, 2, -1), 2, 1e-12);
    assert_near(od_heightfield_height(terrain, -2, 1), 3, 1e-12);
    assert_near(od_heightfield_height(terrain, -1, 0), 4, 1e-12);
    assert_near(od_heightfield_height(terrain, -1, -1), 0.5, 1e-12);
    assert_true(isnan(od_heightfield_height(terrain, 2.01, 0)));
    assert_vec3_near(od_shape_size(terrain), od_v3(4, 2, 8), 0);
    assert_int_equal(od_shape_solid_count(terrain), 0);

    const od_mesh *mesh = od_shape_mesh(terrain);
    for (int t = 0; t < od_mesh_triangle_count(mesh); t++) {
        od_vec3 middle = {0, 0, 0};
        for (int k = 0; k < 3; k++) {
            const float *p = od_mesh_positions(mesh) + 3 * od_mesh_indices(mesh)[3 * t + k];
            middle = od_add_scaled(middle, od_v3(p[0], p[1], p[2]), 1.0 / 3);
        }
        assert_near(od_heightfield_height(terrain, middle.x, middle.y), middle.z, 1e-6);
    }
}

/* Also checks that each vertex's normal agrees with its triangles' winding. */
static double drawn_volume(const od_mesh *mesh) {
    double volume = 0;
    for (int t = 0; t < od_mesh_triangle_count(mesh); t++) {
        const uint32_t *indices = od_mesh_indices(mesh) + 3 * t;
        od_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            const float *p = od_mesh_positions(mesh) + 3 * indices[k];
            corners[k] = od_v3(p[0], p[1], p[2]);
        }
        od_vec3 cross = od_cross(od_sub(corners[1], corners[0]), od_sub(corners[2], corners[0]));
        const float *n = od_mesh_normals(mesh) + 3 * indices[0];
        assert_true(od_dot(od_normalize(cross), od_v3(n[0], n[1], n[2])) > 0.98);
        volume += od_dot(cross, corners[0]) / 6;
    }
    return volume;
}

TEST(what_is_drawn_and_bounded_is_the_shape) {
    OD_POOL_SCOPE;
    dice d = {4};
    od_vec3 points[30];
    for (int i = 0; i < 30; i++) {
        points[i] = roll_vector(&d, 1, 2);
    }
    const od_shape *shapes[] = {od_sphere_create(0.4), od_capsule_create(0.2, 1),
                                od_box_create(od_v3(1, 2, 3)), od_cylinder_create(0.5, 0.2),
                                od_convex_create(points, 30, 30)};
    for (int i = 0; i < 5; i++) {
        assert_near(drawn_volume(od_shape_mesh(shapes[i])) / od_shape_mass(shapes[i], 1).mass, 0.99,
                    0.0101);
        assert_ptr_equal(od_shape_mesh(shapes[i]), od_shape_mesh(shapes[i]));
        od_pose pose = roll_pose(&d, 5);
        od_bounds bounds = od_shape_bounds(shapes[i], pose);
        od_vec3 top = od_shape_support(shapes[i], od_unrotate(pose.rotation, od_v3(0, 0, 1)));
        od_vec3 left = od_shape_support(shapes[i], od_unrotate(pose.rotation, od_v3(-1, 0, 0)));
        assert_near(bounds.max.z, od_pose_apply(pose, top).z, 1e-12);
        assert_near(bounds.min.x, od_pose_apply(pose, left).x, 1e-12);
    }
}

TEST(a_mesh_without_normals_keeps_sharp_edges_and_smooths_gentle_ones) {
    OD_POOL_SCOPE;
    od_vec3 corners[8];
    float positions[24];
    box_corners(od_v3(1, 1, 1), od_pose_identity(), corners);
    for (int i = 0; i < 24; i++) {
        positions[i] = (float)od_component(corners[i / 3], i % 3);
    }
    od_mesh_def def = od_mesh_defaults();
    def.positions = positions;
    def.vertex_count = 8;
    def.indices = box_indices;
    def.triangle_count = 12;
    const od_mesh *sharp = od_mesh_create(&def);
    assert_int_equal(od_mesh_vertex_count(sharp), 24);
    assert_near(drawn_volume(sharp), 1, 1e-6);
    assert_null(od_mesh_uvs(sharp));

    def.crease_angle = 2;
    const od_mesh *smooth = od_mesh_create(&def);
    assert_int_equal(od_mesh_vertex_count(smooth), 8);
    for (int i = 0; i < 24; i++) {
        assert_near(od_mesh_normals(smooth)[i], od_mesh_positions(smooth)[i] * 2 / sqrt(3), 1e-6);
    }
}

TEST(an_image_keeps_its_own_pixels) {
    OD_POOL_SCOPE;
    uint8_t pixels[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    const od_image *image = od_image_create(2, 1, pixels);
    pixels[7] = 0;
    assert_int_equal(od_image_width(image), 2);
    assert_int_equal(od_image_height(image), 1);
    assert_int_equal(od_image_pixels(image)[7], 8);
    assert_null(od_image_create(0, 1, pixels));
    assert_error_contains("width");
}

TEST(bad_shapes_are_refused_with_the_cause) {
    OD_POOL_SCOPE;
    assert_null(od_sphere_create(NAN));
    assert_error_contains("radius");
    assert_null(od_box_create(od_v3(1, 0, 1)));
    assert_error_contains("size");
    assert_null(od_cylinder_create(1, 0));
    assert_error_contains("length");

    od_vec3 slanted[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, -1}, {2, -1, 0}};
    for (int cap = 4; cap <= 5; cap++) {
        assert_null(od_convex_create(slanted, 5, cap));
        assert_error_contains("no volume");
    }
    assert_null(od_convex_create((od_vec3[4]){{0, 0, 0}}, 4, 8));
    assert_error_contains("no volume");
    assert_null(od_convex_create(slanted, 3, 8));
    assert_error_contains("at least 4 points");
    assert_null(od_convex_create(NULL, 4, 8));
    assert_error_contains("points");

    assert_null(od_heightfield_create(1, 1, (const double[]){0, 0}, 2, 1));
    assert_error_contains("at least 2 rows");
    assert_null(od_heightfield_create(1, 1, (const double[]){0, 0, NAN, 0}, 2, 2));
    assert_error_contains("row 2, column 1");
    assert_null(od_mesh_shape_create(NULL));
    assert_null(od_mesh_create(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_have_the_textbook_mass),
        cmocka_unit_test(a_capsule_has_the_mass_of_its_slices),
        cmocka_unit_test(the_hull_of_a_box_has_that_box_s_mass_and_principal_moments),
        cmocka_unit_test(two_unequal_blocks_combine_into_the_whole),
        cmocka_unit_test(a_capped_hull_keeps_the_points_that_stand_out),
        cmocka_unit_test(a_hull_joins_faces_that_single_precision_has_bent),
        cmocka_unit_test(a_mesh_gives_one_hull_for_each_part_with_volume),
        cmocka_unit_test(terrain_runs_from_minus_x_and_minus_y),
        cmocka_unit_test(what_is_drawn_and_bounded_is_the_shape),
        cmocka_unit_test(a_mesh_without_normals_keeps_sharp_edges_and_smooths_gentle_ones),
        cmocka_unit_test(an_image_keeps_its_own_pixels),
        cmocka_unit_test(bad_shapes_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
