/* The cases that random poses never meet: exact touching, resting, seams, and motion. */
#include "physics/collide/collide.h"

#include "physics/collide/measure.h"
#include "support/dice.h"
#include "support/testing.h"

#include <odeon/object.h>

#define MARGIN 0.002

typedef struct placed {
    const od_shape *shape;
    od_pose pose;
} placed;

typedef struct contacts {
    int count;
    od_manifold manifolds[OD_MAX_MANIFOLDS];
} contacts;

static contacts collide(placed a, placed b, double margin) {
    contacts c;
    c.count = od_collide(a.shape, &a.pose, b.shape, &b.pose, margin, c.manifolds);
    return c;
}

static od_quat turned(double roll_angle, double pitch, double yaw) {
    return od_quat_from_rpy(od_v3(roll_angle, pitch, yaw));
}

static od_shape *prism(int sides, double radius, double bottom, double top) {
    od_vec3 points[200];
    for (int i = 0; i < 2 * sides; i++) {
        double angle = 2 * OD_PI * (i % sides) / sides;
        points[i] = od_v3(radius * cos(angle), radius * sin(angle), i < sides ? bottom : top);
    }
    return od_convex_create(points, 2 * sides, OD_CONVEX_MAX_VERTICES);
}

/* The same triangles as a heightfield has. */
static od_shape *mesh_of(const od_shape *terrain) {
    const od_mesh *drawn = od_shape_mesh(terrain);
    static od_vec3 vertices[41 * 41];
    for (int i = 0; i < od_shape_vertex_count(terrain); i++) {
        vertices[i] = od_shape_vertex(terrain, i);
    }
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = vertices;
    def.vertex_count = od_shape_vertex_count(terrain);
    def.indices = od_mesh_indices(drawn);
    def.triangle_count = od_mesh_triangle_count(drawn);
    return od_mesh_shape_create(&def);
}

static od_shape *flat_terrain(int side) {
    static const double level[41 * 41];
    return od_heightfield_create(4, 4, level, side, side);
}

enum { FLOORS = 9, LOADS = 8 };

/* All have their top at Z = 0. */
static void make_floors(placed floors[FLOORS]) {
    const placed made[FLOORS] = {
        {od_plane_create(), od_pose_identity()},
        {od_box_create(od_v3(4, 4, 1)), od_pose_at(0, 0, -0.5)},
        {od_cylinder_create(2, 1), od_pose_at(0, 0, -0.5)},
        {prism(5, 2, -1, 0), od_pose_identity()},
        {flat_terrain(5), od_pose_identity()},
        {flat_terrain(41), od_pose_identity()},
        {mesh_of(flat_terrain(5)), od_pose_identity()},
        {mesh_of(flat_terrain(41)), od_pose_make(od_v3(0, 0, 0), turned(OD_PI, 0, 0))},
        {od_box_create(od_v3(5000, 5000, 1)), od_pose_at(2000, 0, -0.5)},
    };
    memcpy(floors, made, sizeof made);
}

static const int load_points[LOADS] = {1, 2, 1, 4, 2, 4, 4, 4};

/* All have their bottom at Z = 0. */
static void make_loads(placed loads[LOADS]) {
    od_quat lying = turned(OD_PI / 2, 0, 0);
    const placed made[LOADS] = {
        {od_sphere_create(0.2), od_pose_at(0, 0, 0.2)},
        {od_capsule_create(0.1, 0.5), od_pose_make(od_v3(0, 0, 0.1), lying)},
        {od_capsule_create(0.1, 0.5), od_pose_at(0, 0, 0.35)},
        {od_box_create(od_v3(0.6, 0.4, 0.2)), od_pose_at(0, 0, 0.1)},
        {od_cylinder_create(0.3, 0.2), od_pose_make(od_v3(0, 0, 0.3), lying)},
        {od_cylinder_create(0.3, 0.2), od_pose_at(0, 0, 0.1)},
        {prism(7, 0.3, 0, 0.2), od_pose_identity()},
        {prism(100, 0.3, 0, 0.2), od_pose_identity()},
    };
    memcpy(loads, made, sizeof made);
}

static placed moved(placed p, od_vec3 offset, od_quat turn) {
    return (placed){p.shape, od_pose_mul(od_pose_make(offset, turn), p.pose)};
}

TEST(what_lies_on_a_floor_gets_its_normal_and_enough_points_wherever_the_seams_are) {
    OD_POOL_SCOPE;
    placed floors[FLOORS], loads[LOADS];
    make_floors(floors);
    make_loads(loads);
    const double heights[] = {0, 1e-12, -1e-12, -1e-4, 1e-3, -5e-3};
    dice d = {1};
    for (int pair = 0; pair < FLOORS * LOADS; pair++) {
        for (int trial = 0; trial < 48; trial++) {
            bool square = trial < 12;
            od_vec3 offset = square ? od_v3(trial < 6 ? 0 : 0.3, 0, 0) : roll_vector(&d, -0.6, 0.6);
            offset.z = heights[trial % 6];
            placed load = moved(loads[pair % LOADS], offset, turned(0, 0, square ? 0 : trial));
            contacts c = collide(floors[pair / LOADS], load, trial % 4 ? MARGIN : 0.05);
            const od_manifold *m = c.manifolds;
            if (c.count != 1 || m->count != load_points[pair % LOADS] || m->normal.z < 1 - 1e-12) {
                fail_msg("floor %d, load %d, trial %d: %d manifolds, %d points, normal Z 1 - %g",
                         pair / LOADS, pair % LOADS, trial, c.count, m->count, 1 - m->normal.z);
            }
            for (int i = 0; i < m->count; i++) {
                assert_near(m->points[i].separation, offset.z, 1e-8);
                assert_near(m->points[i].position.z, offset.z / 2, 1e-8);
            }
        }
    }
}

static void check_same_points(const od_manifold *first, const od_manifold *later) {
    assert_int_equal(later->count, first->count);
    for (int i = 0; i < first->count; i++) {
        double nearest = INFINITY;
        for (int k = 0; k < later->count; k++) {
            nearest =
                fmin(nearest, od_distance(first->points[i].position, later->points[k].position));
        }
        assert_near(nearest, 0, 1e-3);
    }
}

static void check_steady(placed floor, placed load, dice *d) {
    load.pose.position.z -= 1e-4;
    contacts first = collide(floor, load, MARGIN);
    for (int trial = 0; trial < 10; trial++) {
        od_quat wobble = od_quat_from_rotation_vector(roll_vector(d, -2e-6, 2e-6));
        contacts later = collide(floor, moved(load, roll_vector(d, -2e-6, 2e-6), wobble), MARGIN);
        assert_int_equal(later.count, 1);
        check_same_points(first.manifolds, later.manifolds);
    }
}

TEST(a_trembling_shape_keeps_its_points) {
    OD_POOL_SCOPE;
    placed floors[FLOORS], loads[LOADS];
    make_floors(floors);
    make_loads(loads);
    dice d = {2};
    for (int pair = 0; pair < FLOORS * (LOADS - 1); pair++) {
        placed load = moved(loads[pair % (LOADS - 1)], od_v3(0.13, 0.21, 0), turned(0, 0, 0.4));
        check_steady(floors[pair / (LOADS - 1)], load, &d);
    }
    for (int stacked = 3; stacked < 7; stacked += stacked == 3 ? 2 : 1) {
        placed below = moved(loads[stacked], od_v3(0, 0, -0.2), turned(0, 0, 0));
        check_steady(below, loads[stacked], &d);
        check_steady(below, moved(loads[stacked], od_v3(0.05, 0, 0), turned(0, 0, 0.7)), &d);
    }
}

TEST(a_wheel_meets_a_kerb_along_its_width) {
    OD_POOL_SCOPE;
    placed wheel = {od_cylinder_create(0.5, 0.2),
                    od_pose_make(od_v3(-0.3, 0, 0.4), turned(OD_PI / 2, 0, 0))};
    const double step[] = {0, 0, 0, 0};
    const placed kerbs[] = {
        {od_box_create(od_v3(2, 4, 1)), od_pose_at(1, 0, -0.5)},
        {prism(4, 2, -1, 0), od_pose_make(od_v3(sqrt(2), 0, 0), turned(0, 0, OD_PI / 4))},
        {mesh_of(od_heightfield_create(2, 4, step, 2, 2)), od_pose_at(1, 0, 0)},
    };
    for (int i = 0; i < 3; i++) {
        contacts c = collide(kerbs[i], wheel, MARGIN);
        assert_int_equal(c.count, 1);
        assert_int_equal(c.manifolds[0].count, 2);
        assert_vec3_near(c.manifolds[0].normal, od_v3(-0.6, 0, 0.8), 2e-4);
        const od_manifold_point *points = c.manifolds[0].points;
        assert_near(fabs(points[0].position.y - points[1].position.y), 0.2, 1e-6);
        assert_near(points[0].separation, 0, 1e-6);
    }
}

TEST(a_coin_on_the_rim_of_a_round_table_is_held_out_to_that_rim) {
    OD_POOL_SCOPE;
    placed table = {od_cylinder_create(1, 1), od_pose_at(0, 0, -0.5)};
    for (int i = 0; i < 20; i++) {
        placed coin = {od_cylinder_create(0.05, 0.004),
                       od_pose_at(0.99 * cos(i), 0.99 * sin(i), 0.002)};
        contacts c = collide(table, coin, MARGIN);
        assert_int_equal(c.manifolds[0].count, 4);
        double outermost = 0;
        for (int k = 0; k < 4; k++) {
            outermost = fmax(outermost, od_length(c.manifolds[0].points[k].position));
        }
        assert_near(outermost, 1, 1e-6);
    }
}

TEST(a_box_slides_from_one_box_to_the_next_without_meeting_its_side) {
    OD_POOL_SCOPE;
    placed next = {od_box_create(od_v3(1, 1, 1)), od_pose_at(0.5, 0, -0.5)};
    const od_shape *crate = od_box_create(od_v3(0.4, 0.4, 0.4));
    for (int i = -20; i < 20; i++) {
        contacts c =
            collide(next, (placed){crate, od_pose_at(i * 1e-4 - 0.2, 0, 0.2 - 1e-4)}, MARGIN);
        assert_true(c.count == 0 || c.manifolds[0].normal.z == 1);
        assert_true(c.count == 1 || i < 10);
    }
}

TEST(a_tall_box_against_a_mesh_step_is_not_lifted_onto_it) {
    OD_POOL_SCOPE;
    const od_vec3 vertices[] = {{0, -1, -1}, {0, 0, -1}, {0, 1, -1}, {0, -1, 0}, {0, 0, 0},
                                {0, 1, 0},   {1, -1, 0}, {1, 0, 0},  {1, 1, 0}};
    const uint32_t indices[] = {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4,
                                3, 4, 6, 4, 7, 6, 4, 8, 7, 4, 5, 8};
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = vertices;
    def.vertex_count = 9;
    def.indices = indices;
    def.triangle_count = 8;
    placed step = {od_mesh_shape_create(&def), od_pose_identity()};
    contacts c = collide(
        step, (placed){od_box_create(od_v3(0.4, 0.4, 1)), od_pose_at(-0.199, 0.05, 0.3)}, MARGIN);
    assert_int_equal(c.count, 1);
    assert_vec3_near(c.manifolds[0].normal, od_v3(-1, 0, 0), 1e-9);
    assert_int_equal(c.manifolds[0].count, 4);
}

TEST(terrain_is_solid_below_and_has_sides) {
    OD_POOL_SCOPE;
    placed terrain = {flat_terrain(5), od_pose_identity()};
    const od_shape *ball = od_sphere_create(0.1);
    contacts c = collide(terrain, (placed){ball, od_pose_at(0.3, 0.2, -0.5)}, MARGIN);
    assert_vec3_near(c.manifolds[0].normal, od_v3(0, 0, 1), 1e-12);
    assert_near(c.manifolds[0].points[0].separation, -0.6, 1e-12);
    c = collide(terrain, (placed){ball, od_pose_at(2.09, 0.2, -0.5)}, MARGIN);
    assert_vec3_near(c.manifolds[0].normal, od_v3(1, 0, 0), 1e-12);
    assert_near(c.manifolds[0].points[0].separation, -0.01, 1e-12);
    assert_int_equal(collide(terrain, (placed){ball, od_pose_at(2.2, 0.2, -0.5)}, MARGIN).count, 0);
}

TEST(shapes_in_the_same_place_get_a_true_way_out) {
    OD_POOL_SCOPE;
    placed loads[LOADS];
    make_loads(loads);
    for (int pair = 0; pair < LOADS * LOADS; pair++) {
        placed a = loads[pair / LOADS], b = loads[pair % LOADS];
        b.pose.position = a.pose.position;
        od_gap gap;
        assert_true(od_measure_gap(a.shape, &a.pose, b.shape, &b.pose, 0, &gap));
        contacts c = collide(a, b, MARGIN);
        assert_int_equal(c.count, 1);
        assert_near(od_length(c.manifolds[0].normal), 1, 1e-9);
        assert_true(isfinite(od_length(c.manifolds[0].points[0].position)));
        b.pose.position =
            od_add_scaled(b.pose.position, c.manifolds[0].normal, 1e-3 - gap.distance);
        assert_int_equal(collide(a, b, 0).count, 0);
    }
}

TEST(surfaces_answer_for_each_other_but_planes_do_not) {
    OD_POOL_SCOPE;
    const od_shape *shapes[] = {od_plane_create(), flat_terrain(5), mesh_of(flat_terrain(5))};
    for (int pair = 0; pair < 9; pair++) {
        placed level = {shapes[pair / 3], od_pose_identity()};
        placed tilted = {shapes[pair % 3],
                         od_pose_make(od_v3(0, 0, 0.5), turned(OD_PI + 0.4, 0, 0))};
        assert_int_equal(collide(level, tilted, 0).count > 0, pair > 0);
        if (pair % 3 > 0) {
            od_gap gap;
            tilted.pose.position.z = 1;
            assert_int_equal(collide(level, tilted, 0).count, 0);
            assert_true(
                od_measure_gap(level.shape, &level.pose, tilted.shape, &tilted.pose, 9, &gap));
            assert_near(gap.distance, 1 - 2 * sin(0.4), 1e-7);
        }
    }
}

TEST(loose_points_gather_by_normal) {
    od_manifold_point points[200];
    od_vec3 normals[200];
    dice d = {3};
    for (int i = 0; i < 200; i++) {
        points[i] = (od_manifold_point){roll_vector(&d, -1, 1), i == 150 ? -0.5 : -0.1};
        normals[i] = od_v3(i % 2, 0, 1 - i % 2);
    }
    od_manifold manifolds[OD_MAX_MANIFOLDS];
    assert_int_equal(od_gather_manifolds(points, normals, 200, manifolds), 2);
    assert_vec3_near(manifolds[0].normal, od_v3(0, 0, 1), 0);
    assert_int_equal(manifolds[0].count, 4);
    assert_near(manifolds[0].points[0].separation, -0.5, 0);
    assert_int_equal(od_gather_manifolds(points, normals, 0, manifolds), 0);
}

TEST(a_falling_shape_and_its_core_arrive_on_time) {
    OD_POOL_SCOPE;
    placed floors[FLOORS], loads[LOADS];
    make_floors(floors);
    make_loads(loads);
    for (const placed *floor = floors; floor < floors + FLOORS; floor++) {
        od_sweep still = {floor->shape, floor->pose, floor->pose.position, {0, 0, 0}, {0, 0, 0}};
        double fraction = -1;
        for (int i = 0; i < LOADS; i++) {
            placed load = moved(loads[i], od_v3(0, 0, 3), od_quat_identity());
            od_sweep fall = {load.shape, load.pose, load.pose.position, {0.5, 0.2, -10}, {0, 0, 0}};
            assert_true(od_time_of_impact(&fall, &still, 0.5, &fraction));
            assert_near(fraction, 0.25, 1e-6);
            fall.translation.z = -2.99;
            assert_false(od_time_of_impact(&still, &fall, 0, &fraction));
        }
        assert_true(od_cast_inscribed_sphere(0.1, od_v3(0, 0, 1.1), od_v3(1, 1, -3.9), floor->shape,
                                             &floor->pose, &fraction));
        assert_near(fraction, 0.2, 1e-6);
        assert_false(od_cast_inscribed_sphere(0.1, od_v3(-1, 0.1, 0.099), od_v3(1, 0.3, 0.099),
                                              floor->shape, &floor->pose, &fraction));
    }
}

TEST(a_turning_rod_strikes_at_the_angle_that_geometry_gives) {
    OD_POOL_SCOPE;
    od_sweep rod = {
        .shape = od_capsule_create(0.05, 4), .start = od_pose_identity(), .rotation = {0, 2, 0}};
    od_sweep ball = {.shape = od_sphere_create(0.1), .start = od_pose_at(1.5, 0, 0)};
    double fraction = -1;
    assert_true(od_time_of_impact(&rod, &ball, 0, &fraction));
    assert_near(fraction, acos(0.15 / 1.5) / 2, 1.0 / 256);
    ball.start.position.y = 0.16;
    assert_false(od_time_of_impact(&rod, &ball, 0, &fraction));
}

/* How far a shape that is turned so reaches from its origin, against a direction. */
static double reach_against(const od_shape *shape, od_quat rotation, od_vec3 normal) {
    od_quat upright = od_quat_mul(od_quat_between(normal, od_v3(0, 0, 1)), rotation);
    return -od_shape_bounds(shape, od_pose_make(od_v3(0, 0, 0), upright)).min.z;
}

static const od_shape *roll_solid(dice *d, int kind) {
    od_vec3 points[8];
    for (int i = 0; i < 8; i++) {
        points[i] = roll_vector(d, -0.2, 0.2);
    }
    return kind == 0   ? od_box_create(roll_vector(d, 0.05, 0.3))
           : kind == 1 ? od_cylinder_create(roll(d, 0.05, 0.2), roll(d, 0.02, 0.2))
                       : od_convex_create(points, 8, 8);
}

/* Where a solid is so deep in each side of a groove along Y, whose sides have those slopes. */
static od_vec3 place_in_groove(placed solid, const double slopes[2], const double depths[2]) {
    double lifts[2];
    for (int side = 0; side < 2; side++) {
        od_vec3 normal = od_normalize(od_v3(side ? -slopes[1] : slopes[0], 0, 1));
        lifts[side] =
            (reach_against(solid.shape, solid.pose.rotation, normal) - depths[side]) / normal.z;
    }
    double x = (lifts[0] - lifts[1]) / (slopes[0] + slopes[1]);
    return od_v3(x, 0, lifts[1] + slopes[1] * x);
}

TEST(a_solid_in_a_groove_is_no_deeper_than_it_is_in_the_sides) {
    dice d = {5};
    for (int i = 0; i < 10000; i++) {
        OD_POOL_SCOPE;
        double slopes[2] = {tan(roll(&d, 0.3, 1.5)), tan(roll(&d, 0, 0.8))};
        double heights[6] = {2 * slopes[0], 0, 2 * slopes[1], 2 * slopes[0], 0, 2 * slopes[1]};
        const od_shape *groove = od_heightfield_create(4, 4, heights, 3, 2);
        placed solid = {roll_solid(&d, i % 3), roll_pose(&d, 0)};
        double depth = roll(&d, 1e-4, 2e-3);
        solid.pose.position = place_in_groove(solid, slopes, (double[]){depth, roll(&d, 0, 1e-4)});
        contacts c =
            collide((placed){i % 2 ? groove : mesh_of(groove), od_pose_identity()}, solid, MARGIN);
        double deepest = 0;
        for (const od_manifold *m = c.manifolds; m < c.manifolds + c.count; m++) {
            for (int k = 0; k < m->count; k++) {
                deepest = fmax(deepest, -m->points[k].separation);
            }
        }
        assert_true(deepest > 0 && deepest < 1.1 * depth);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            what_lies_on_a_floor_gets_its_normal_and_enough_points_wherever_the_seams_are),
        cmocka_unit_test(a_trembling_shape_keeps_its_points),
        cmocka_unit_test(a_wheel_meets_a_kerb_along_its_width),
        cmocka_unit_test(a_coin_on_the_rim_of_a_round_table_is_held_out_to_that_rim),
        cmocka_unit_test(a_box_slides_from_one_box_to_the_next_without_meeting_its_side),
        cmocka_unit_test(a_tall_box_against_a_mesh_step_is_not_lifted_onto_it),
        cmocka_unit_test(terrain_is_solid_below_and_has_sides),
        cmocka_unit_test(shapes_in_the_same_place_get_a_true_way_out),
        cmocka_unit_test(surfaces_answer_for_each_other_but_planes_do_not),
        cmocka_unit_test(loose_points_gather_by_normal),
        cmocka_unit_test(a_falling_shape_and_its_core_arrive_on_time),
        cmocka_unit_test(a_turning_rod_strikes_at_the_angle_that_geometry_gives),
        cmocka_unit_test(a_solid_in_a_groove_is_no_deeper_than_it_is_in_the_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
