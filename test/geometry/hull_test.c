#include "support/dice.h"
#include "support/testing.h"

#include <odeon/object.h>
#include <odeon/query.h>

enum { POINTS = 20000 };

static od_vec3 points[POINTS];

/* How far the points stand out of a hull, along many directions. */
static double shortfall(const od_shape *hull, int count, dice *d) {
    double worst = 0;
    for (int i = 0; i < 400; i++) {
        od_vec3 way = roll_direction(d);
        double reach = od_dot(od_shape_support(hull, way), way);
        for (int k = 0; k < count; k++) {
            worst = fmax(worst, od_dot(points[k], way) - reach);
        }
    }
    return worst;
}

TEST(a_hull_is_within_a_thousandth_of_its_size_of_its_points) {
    OD_POOL_SCOPE;
    const od_vec3 radii[] = {{1, 1, 1}, {5, 0.02, 0.02}, {0.003, 0.003, 1e-5}, {300, 100, 20}};
    dice d = {1};
    for (int i = 0; i < 4; i++) {
        od_pose pose = roll_pose(&d, 10 * radii[i].x);
        for (int k = 0; k < POINTS; k++) {
            od_vec3 way = roll_direction(&d);
            points[k] = od_pose_apply(
                pose, od_v3(way.x * radii[i].x, way.y * radii[i].y, way.z * radii[i].z));
        }
        const od_shape *hull = od_convex_create(points, POINTS, OD_CONVEX_DEFAULT_VERTICES);
        assert_made(hull);
        assert_true(shortfall(hull, POINTS, &d) < 1e-3 * radii[i].x);
        assert_true(od_shape_vertex_count(hull) < POINTS / 2);
    }
}

TEST(a_box_that_is_sampled_all_over_keeps_its_eight_corners) {
    OD_POOL_SCOPE;
    dice d = {2};
    od_pose pose = roll_pose(&d, 1);
    int count = 0;
    for (int x = 0; x <= 20; x++) {
        for (int y = 0; y <= 20; y++) {
            for (int z = 0; z <= 20; z++) {
                points[count++] = od_pose_apply(pose, od_v3(x * 0.05, y * 0.1, z * 0.15));
            }
        }
    }
    for (int limit = 0; limit <= 64; limit += 64) {
        const od_shape *hull = od_convex_create(points, count, limit);
        assert_int_equal(od_shape_vertex_count(hull), 8);
        assert_near(od_shape_mass(hull, 1).mass, 6, 1e-9);
    }
}

/* Adding some outer point, and not the farthest, misses spikes. */
TEST(a_limited_hull_adds_the_farthest_point_each_time) {
    OD_POOL_SCOPE;
    enum { SPIKES = 12, COUNT = 2000 };
    dice d = {3};
    for (int round = 0; round < 20; round++) {
        for (int k = 0; k < COUNT; k++) {
            points[k] = od_scale(roll_direction(&d), k % (COUNT / SPIKES + 1) == 0 ? 1.5 : 1);
        }
        const od_shape *hull = od_convex_create(points, COUNT, 64);
        assert_in_range(od_shape_vertex_count(hull), SPIKES, 64);
        assert_true(shortfall(hull, COUNT, &d) < 0.06);
    }
}

/* Six decimals leave the base almost flat, which is where qhull's merging fails. */
TEST(every_cone_from_a_text_file_has_a_hull) {
    OD_POOL_SCOPE;
    dice d = {4};
    for (int round = 0; round < 1500; round++) {
        int sides = 8 + round % 57;
        double radius = roll(&d, 0.05, 0.3), height = radius * roll(&d, 0.2, 3);
        od_pose pose = roll_pose(&d, 1);
        for (int k = 0; k <= sides; k++) {
            double angle = 2 * OD_PI * k / sides;
            od_vec3 p =
                od_pose_apply(pose, k < sides ? od_v3(radius * cos(angle), radius * sin(angle), 0)
                                              : od_v3(0, 0, height));
            points[k] = od_scale(od_v3(rint(p.x * 1e6), rint(p.y * 1e6), rint(p.z * 1e6)), 1e-6);
        }
        const od_shape *hull = od_convex_create(points, sides + 1, OD_CONVEX_DEFAULT_VERTICES);
        assert_made(hull);
        double volume = sides * radius * radius * sin(2 * OD_PI / sides) / 2 * height / 3;
        assert_near(od_shape_mass(hull, 1).mass / volume, 1, 1e-3);

        od_hit hit;
        od_ray up = {od_pose_apply(pose, od_v3(0, 0, -1)), od_rotate(pose.rotation, od_v3(0, 0, 1)),
                     2};
        assert_true(od_shape_cast_ray(hull, od_pose_identity(), up, &hit));
        assert_near(hit.distance, 1, 1e-3 * radius);
        assert_true(shortfall(hull, sides + 1, &d) < 1e-3 * radius);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hull_is_within_a_thousandth_of_its_size_of_its_points),
        cmocka_unit_test(a_box_that_is_sampled_all_over_keeps_its_eight_corners),
        cmocka_unit_test(a_limited_hull_adds_the_farthest_point_each_time),
        cmocka_unit_test(every_cone_from_a_text_file_has_a_hull),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
