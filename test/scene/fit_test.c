#include "support/pooled.h"

#include <odeon/odeon.h>

#include <stdlib.h>

static const od_shape_type fitted_types[] = {OD_SHAPE_SPHERE, OD_SHAPE_BOX, OD_SHAPE_CYLINDER,
                                             OD_SHAPE_CAPSULE, OD_SHAPE_CONVEX};

static unsigned short seed[3] = {1, 2, 3};

static double random_in(double low, double high) {
    return low + (high - low) * erand48(seed);
}

static od_vec3 random_vector(double low, double high) {
    double x = random_in(low, high), y = random_in(low, high);
    return od_v3(x, y, random_in(low, high));
}

static od_pose random_pose(void) {
    od_vec3 position = random_vector(-1, 1);
    return od_pose_make(position, od_quat_from_rpy(random_vector(-3, 3)));
}

static const od_shape *random_shape(void) {
    od_vec3 size = random_vector(0.05, 1);
    od_vec3 points[12];
    switch ((int)random_in(0, 5)) {
    case 0:
        return od_sphere_create(size.x);
    case 1:
        return od_box_create(size);
    case 2:
        return od_capsule_create(size.x, size.y);
    case 3:
        return od_cylinder_create(size.x, size.y);
    default:
        for (int i = 0; i < 12; i++) {
            points[i] = random_vector(-size.x, size.x);
        }
        return od_convex_create(points, 12, OD_CONVEX_DEFAULT_VERTICES);
    }
}

static od_node *create_showing(const od_shape *shape, od_pose pose) {
    od_node *node = od_node_create("model");
    od_visual_def visual = od_visual_defaults();
    visual.shape = shape;
    visual.pose = pose;
    assert_ok(od_node_add_visual(node, &visual));
    return node;
}

static od_collider fit(const od_node *node, od_shape_type type) {
    od_collider collider;
    assert_ok(od_node_fit_collider(node, type, &collider));
    assert_int_equal(od_shape_get_type(collider.shape), type);
    return collider;
}

static double reach(const od_shape *shape, od_pose pose, od_vec3 direction) {
    od_vec3 support = od_shape_support(shape, od_unrotate(pose.rotation, direction));
    return od_dot(od_pose_apply(pose, support), direction);
}

static double reach_of_visuals(const od_node *top, od_vec3 direction) {
    double farthest = -INFINITY;
    for (const od_node *node = top; node; node = od_node_next(node, top)) {
        const od_visual_def *visual = od_node_visual(node, 0);
        od_pose pose = od_pose_mul(od_node_world_pose(node), visual->pose);
        farthest = fmax(farthest, reach(visual->shape, pose, direction));
    }
    return farthest;
}

/* A convex shape contains another if it reaches at least as far in every direction. */
TEST(every_fit_contains_the_visuals_and_comes_close_to_them) {
    for (int trial = 0; trial < 40; trial++) {
        const od_shape *shape = random_shape();
        od_node *top = create_showing(shape, random_pose());
        od_node *parent = top;
        for (int depth = 0; depth < trial % 3; depth++) {
            shape = random_shape();
            od_node *child = create_showing(shape, random_pose());
            assert_ok(od_node_set_local_pose(child, random_pose()));
            assert_ok(od_node_add_child(parent, child));
            parent = child;
        }
        for (int type = 0; type < 5; type++) {
            od_collider collider = fit(top, fitted_types[type]);
            double least_gap = INFINITY;
            for (int i = 0; i < 1000; i++) {
                od_vec3 direction = od_normalize(random_vector(-1, 1));
                least_gap = fmin(least_gap, reach(collider.shape, collider.pose, direction) -
                                                reach_of_visuals(top, direction));
            }
            assert_true(least_gap > -1e-9);
            assert_true(least_gap < 0.1 * od_length(od_shape_size(collider.shape)));
        }
    }
}

TEST(a_turned_shape_is_fitted_by_its_like) {
    od_pose pose = random_pose();
    od_collider box = fit(create_showing(od_box_create(od_v3(1, 2, 3)), pose), OD_SHAPE_BOX);
    assert_vec3_near(od_shape_size(box.shape), od_v3(1, 2, 3), 1e-9);
    assert_vec3_near(box.pose.position, pose.position, 1e-9);

    od_collider capsule = fit(create_showing(od_capsule_create(0.2, 1), pose), OD_SHAPE_CAPSULE);
    assert_near(od_shape_radius(capsule.shape), 0.2, 1e-9);
    assert_near(od_shape_length(capsule.shape), 1, 1e-6);

    od_collider disc = fit(create_showing(od_cylinder_create(1, 0.1), pose), OD_SHAPE_CYLINDER);
    assert_near(od_shape_radius(disc.shape), 1, 0.002);
    assert_near(od_shape_length(disc.shape), 0.1, 1e-9);

    od_collider hull = fit(create_showing(box.shape, pose), OD_SHAPE_CONVEX);
    assert_near(od_shape_mass(hull.shape, 1).mass, 6, 1e-4);
}

TEST(a_mesh_gets_its_own_axes_and_its_circumscribed_sphere) {
    /* An equilateral triangle with a circumradius of 1, in the plane x + y + z = sqrt(1.5). */
    const float reach_on_axis = sqrtf(1.5F);
    const float positions[] = {reach_on_axis, 0, 0, 0, reach_on_axis, 0, 0, 0, reach_on_axis};
    od_mesh_def mesh = od_mesh_defaults();
    mesh.positions = positions;
    mesh.vertex_count = 3;
    mesh.indices = (const uint32_t[]){0, 1, 2};
    mesh.triangle_count = 1;
    od_visual_def visual = od_visual_defaults();
    visual.mesh = od_mesh_create(&mesh);
    od_node *node = od_node_create("triangle");
    assert_ok(od_node_add_visual(node, &visual));

    assert_near(od_shape_radius(fit(node, OD_SHAPE_SPHERE).shape), 1, 0.005);
    assert_true(od_shape_mass(fit(node, OD_SHAPE_BOX).shape, 1).mass < 1e-4);
}

TEST(hidden_parts_are_left_out_and_impossible_fits_refused) {
    od_node *top = create_showing(od_sphere_create(1), od_pose_identity());
    od_node *ground = create_showing(od_plane_create(), od_pose_identity());
    assert_ok(od_node_add_child(top, ground));
    od_collider collider;
    assert_int_equal(od_node_fit_collider(top, OD_SHAPE_BOX, &collider), OD_INVALID);
    assert_error_contains("plane");
    od_node_set_visible(ground, false);
    assert_near(od_shape_radius(fit(top, OD_SHAPE_SPHERE).shape), 1, 1e-12);

    assert_int_equal(od_node_fit_collider(top, OD_SHAPE_HEIGHTFIELD, &collider), OD_INVALID);
    assert_int_equal(od_node_fit_collider(od_node_create("bare"), OD_SHAPE_BOX, &collider),
                     OD_INVALID);
    assert_error_contains("node \"bare\": there is no visual");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(every_fit_contains_the_visuals_and_comes_close_to_them),
        POOLED_TEST(a_turned_shape_is_fitted_by_its_like),
        POOLED_TEST(a_mesh_gets_its_own_axes_and_its_circumscribed_sphere),
        POOLED_TEST(hidden_parts_are_left_out_and_impossible_fits_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
