/* The mean radius of a contact patch, against closed forms and against a grid of rays. */
#include "physics/collide/patch.h"

#include "base/array.h"
#include "physics/collide/measure.h"
#include "physics/props.h"
#include "support/crockery.h"
#include "support/pooled.h"

static const double MARGIN = 0.002;

typedef struct measured {
    double radius, spread;
} measured;

/* NAN unless the two make one manifold, with a line or an area. */
static measured measure(const prop *a, const prop *b) {
    od_manifold manifolds[OD_MAX_MANIFOLDS];
    if (od_collide(a->shape, &a->pose, b->shape, &b->pose, MARGIN, manifolds) != 1 ||
        manifolds->count < 2) {
        return (measured){NAN, NAN};
    }
    od_patch patch = od_measure_patch(manifolds, (const od_shape *[]){a->shape, b->shape},
                                      (od_pose[]){a->pose, b->pose});
    return (measured){patch.radius, patch.radius / od_manifold_radius(manifolds, patch.centroid)};
}

static prop moved(prop p, od_pose frame) {
    p.pose = od_pose_mul(frame, p.pose);
    return p;
}

static prop prism(int sides, double radius) {
    od_vec3 points[2 * 64];
    for (int i = 0; i < 2 * sides; i++) {
        double angle = 2 * OD_PI * i / sides;
        points[i] = od_v3(radius * cos(angle), radius * sin(angle), i < sides ? 0 : radius);
    }
    return (prop){"prism", od_convex_create(points, 2 * sides, 2 * sides), od_pose_identity()};
}

static prop slab(double x, double y) {
    return (prop){"slab", od_box_create(od_v3(x, y, 0.1)), od_pose_at(0, 0, 0.05)};
}

/* A regular polygon is a fan of triangles, each of which integrates in polar coordinates. */
static double regular_radius(int sides, double radius) {
    double half = OD_PI / sides;
    return radius * cos(half) / 3 * (1 / cos(half) + asinh(tan(half)) / tan(half));
}

static double rectangle_radius(double x, double y) {
    return (2 * hypot(x, y) + x * x / y * asinh(y / x) + y * y / x * asinh(x / y)) / 12;
}

TEST(a_square_a_disc_and_a_segment_have_their_known_spreads) {
    prop loads[LOADS], ground = {"plane", od_plane_create(), od_pose_identity()};
    prop square = slab(0.2, 0.2);
    make_loads(loads, 0.1);
    assert_near(measure(&square, &ground).spread, 0.5411, 1e-3);
    assert_near(measure(&loads[3], &ground).spread, 2.0 / 3, 1e-3);
    assert_near(measure(&loads[1], &ground).spread, 0.5, 1e-3);
    assert_near(measure(&loads[2], &ground).spread, 0.5, 1e-3);
}

TEST(a_whole_face_has_its_mean_radius_on_every_floor_in_any_pose) {
    prop loads[LOADS], floors[FLOORS];
    make_loads(loads, 0.1);
    make_floors(floors, 4, 0.5);
    const struct {
        prop load;
        double radius;
    } cases[] = {
        {loads[1], 0.3 / 4},
        {loads[2], 0.3 / 4},
        {loads[3], 0.15 * 2 / 3},
        {slab(0.4, 0.3), rectangle_radius(0.4, 0.3)},
        {slab(0.6, 0.02), rectangle_radius(0.6, 0.02)},
        {prism(3, 0.2), regular_radius(3, 0.2)},
        {prism(5, 0.2), regular_radius(5, 0.2)},
        {prism(6, 0.2), regular_radius(6, 0.2)},
        {prism(24, 0.2), regular_radius(24, 0.2)},
        {prism(64, 0.2), regular_radius(64, 0.2)},
    };
    dice d = {1};
    for (int i = 0; i < 10 * FLOORS * OD_COUNT_OF(cases); i++) {
        int which = i % OD_COUNT_OF(cases);
        od_pose frame = roll_pose(&d, 100);
        od_pose place = od_pose_make(od_v3(roll(&d, -1, 1), roll(&d, -1, 1), -1e-5),
                                     od_quat_from_rpy(od_v3(0, 0, roll(&d, 0, 7))));
        prop load = moved(moved(cases[which].load, place), frame);
        prop floor = moved(floors[i / OD_COUNT_OF(cases) % FLOORS], frame);
        double radius =
            (roll(&d, 0, 1) < 0.5 ? measure(&load, &floor) : measure(&floor, &load)).radius;
        check_case("the mean radius", radius, cases[which].radius, 0.01 * cases[which].radius,
                   &load, &floor, OD_SOLVER_AUTO);
    }
    assert_no_case_off();
}

static bool is_met(const prop *p, od_vec3 place, double upward) {
    od_hit hit = {.distance = 0.002};
    return od_cast_ray(od_add(place, od_v3(0, 0, -0.001 * upward)), od_v3(0, 0, upward), p->shape,
                       &p->pose, &hit);
}

/* Of the places at Z = 0, within `reach` of the load, where both shapes have their surface. */
static double sampled_radius(const prop *load, const prop *floor, double reach) {
    enum { ACROSS = 120 };
    static od_vec3 places[ACROSS * ACROSS];
    od_vec3 sum = {0};
    int count = 0;
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        int row = i / ACROSS, column = i % ACROSS;
        od_vec3 place = od_v3(load->pose.position.x + reach * (2.0 * column / ACROSS - 1),
                              load->pose.position.y + reach * (2.0 * row / ACROSS - 1), 0);
        if (is_met(load, place, 1) && is_met(floor, place, -1)) {
            places[count++] = place;
            sum = od_add(sum, place);
        }
    }
    double distances = 0;
    for (int i = 0; i < count; i++) {
        distances += od_distance(places[i], od_scale(sum, 1.0 / count));
    }
    return distances / count;
}

TEST(faces_that_overlap_in_part_have_the_mean_radius_of_what_they_share) {
    prop loads[LOADS], floors[FLOORS];
    make_loads(loads, 0.1);
    make_floors(floors, 0.5, 0.2);
    floors[3] = (prop){"coarse mesh", make_ground(OD_SHAPE_MESH, 0.5, 1, level_relief, 0),
                       od_pose_identity()};
    const prop faces[] = {loads[3], loads[4], loads[5], prism(3, 0.2), prism(24, 0.2)};
    dice d = {2};
    for (int i = 0; i < 8 * FLOORS * OD_COUNT_OF(faces); i++) {
        od_pose place = od_pose_make(od_v3(roll(&d, 0.1, 0.22), roll(&d, -0.1, 0.1), -1e-5),
                                     od_quat_from_rpy(od_v3(0, 0, roll(&d, 0, 7))));
        prop load = moved(faces[i % OD_COUNT_OF(faces)], place);
        const prop *floor = &floors[i / OD_COUNT_OF(faces) % FLOORS];
        double expected = sampled_radius(&load, floor, 0.26);
        check_case("the mean radius", measure(&load, floor).radius, expected, 0.02 * expected,
                   &load, floor, OD_SOLVER_AUTO);
    }
    assert_no_case_off();
}

static double dish_relief(double x, double y) {
    return fmax(fabs(x), fabs(y)) > 0.14 ? 0 : -0.05;
}

static double posts_relief(double x, double y) {
    return fmin(fabs(x), fabs(y)) > 0.14 ? 0 : -0.05;
}

static double spikes_relief(double x, double y) {
    return fmin(fabs(x), fabs(y)) > 0.19 ? 0 : -0.05;
}

TEST(a_ring_and_flat_feet_count_only_where_they_touch) {
    const relief reliefs[] = {dish_relief, posts_relief};
    prop lid = moved(slab(0.5, 0.5), od_pose_at(0, 0, -1e-5));
    for (int i = 0; i < 4; i++) {
        od_shape_type type = i < 2 ? OD_SHAPE_MESH : OD_SHAPE_HEIGHTFIELD;
        prop stand = {"stand", make_ground(type, 0.4, 8, reliefs[i % 2], 0), od_pose_identity()};
        double expected = sampled_radius(&lid, &stand, 0.21);
        assert_near(measure(&lid, &stand).radius, expected, 0.01 * expected);
        assert_near(measure(&stand, &lid).radius, expected, 0.01 * expected);
    }
}

TEST(pointed_feet_and_a_rod_across_a_hollow_have_no_patch) {
    prop lid = moved(slab(0.5, 0.5), od_pose_at(0, 0, -1e-5));
    prop rod = {"rod", od_capsule_create(0.01, 0.36), lying_at(0.01 - 1e-5)};
    prop spikes = {"spikes", make_ground(OD_SHAPE_MESH, 0.4, 8, spikes_relief, 0),
                   od_pose_identity()};
    prop dish = {"dish", make_ground(OD_SHAPE_MESH, 0.4, 8, dish_relief, 0), od_pose_identity()};
    assert_near(measure(&lid, &spikes).radius, 0, 0);
    assert_near(measure(&rod, &dish).radius, 0, 0);
}

static prop as_dynamic(const char *name, const od_shape *mesh, double height) {
    const od_shape *solid = od_shape_take_dynamic(mesh, 0);
    od_autorelease((void *)solid);
    assert_true(od_shape_is_concave(solid));
    return (prop){name, solid, od_pose_at(0.02, 0.01, height - 1e-6)};
}

TEST(a_moving_mesh_touches_by_its_flat_base_or_by_its_rim) {
    prop floors[FLOORS];
    make_floors(floors, 1, 0.2);
    prop cup = as_dynamic("cup", make_cup(0.002, 32, 0), 0);
    prop ring = as_dynamic("ring", make_ring(0.05, 0.005, 32, 0), 0.005);
    for (const prop *floor = floors; floor < floors + FLOORS; floor++) {
        check_case("the mean radius", measure(&cup, floor).radius, regular_radius(32, CUP_FOOT),
                   0.01 * CUP_FOOT, &cup, floor, OD_SOLVER_AUTO);
        check_case("the mean radius", measure(floor, &ring).radius, 0, 0, &ring, floor,
                   OD_SOLVER_AUTO);
    }
    assert_no_case_off();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_square_a_disc_and_a_segment_have_their_known_spreads),
        POOLED_TEST(a_whole_face_has_its_mean_radius_on_every_floor_in_any_pose),
        POOLED_TEST(faces_that_overlap_in_part_have_the_mean_radius_of_what_they_share),
        POOLED_TEST(a_ring_and_flat_feet_count_only_where_they_touch),
        POOLED_TEST(pointed_feet_and_a_rod_across_a_hollow_have_no_patch),
        POOLED_TEST(a_moving_mesh_touches_by_its_flat_base_or_by_its_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
