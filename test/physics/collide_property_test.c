/* Every pair of shapes in random poses, against reference.h. It prints the worst errors.
 * POSES in the environment asks for more than 1,000 poses. */
#include "physics/collide/measure.h"

#include "physics/collide/collide.h"
#include "physics/reference.h"
#include "support/testing.h"

#include <odeon/object.h>

#include <stdio.h>

#define GAP 0.001
#define OVERLAP 0.005

enum { POSES_PER_SHAPE = 20 };

/* The worst of each kind of error. Lengths are metres at scale 1. */
typedef struct errors {
    int missed, false_touches;
    double gap, normal;    /* apart: of the least separation, and of its normal in radians */
    double depth, way_out; /* overlapping: of the depth along the normal, and over the least */
    double point;          /* of any point from the two surfaces */
} errors;

static void note(double *worst, double error) {
    *worst = error <= *worst ? *worst : isnan(error) ? INFINITY : error;
}

static int pose_count(void) {
    const char *asked = getenv("POSES");
    return asked ? (int)strtol(asked, NULL, 10) : 1000;
}

/* A line along which b can leave a, with b put on it. Open surfaces are left upwards, and so is a
 * concave shape half of the time, which leads out of its hollow. */
static od_vec3 aim(specimen *a, specimen *b, dice *d) {
    a->pose = roll_pose(d, 3 * a->scale);
    b->pose = roll_pose(d, 0);
    od_vec3 line = roll_direction(d), spot = roll_vector(d, -0.06, 0.06);
    bool is_ground = a->species == PLANE || a->species == ROUGH_MESH || a->species == TERRAIN;
    if (is_ground || (is_concave(a->species) && roll(d, 0, 1) < 0.5)) {
        line = od_normalize(od_add_scaled(od_v3(0, 0, 1), line, 0.3));
        spot = is_ground ? od_v3(15 * spot.x, 15 * spot.y, 0) : spot;
    }
    b->pose.position = od_pose_apply(a->pose, od_scale(spot, a->scale));
    return od_rotate(a->pose.rotation, line);
}

static bool are_convex(const specimen *a, const specimen *b) {
    return a->part_count == 1 && b->part_count == 1;
}

/* Two sheets, of which one is dynamic, are kept this far apart. */
static double skin_of(species first, species second) {
    return second == OPEN_BOWL && (first == OPEN_BOWL || first == ROUGH_MESH) ? 2e-4 : 0;
}

typedef struct contact {
    od_manifold manifolds[OD_MAX_MANIFOLDS];
    int count;
    double separation; /* the least, with its normal */
    od_vec3 normal;
} contact;

static double least_separation(const od_manifold *manifold) {
    double least = INFINITY;
    for (int i = 0; i < manifold->count; i++) {
        least = fmin(least, manifold->points[i].separation);
    }
    return least;
}

/* A capsule is the balls along its axis, and any of them may carry a point. Where the axis slopes,
 * such a point is on its ball but just inside the capsule. */
static double point_error(const specimen *s, od_vec3 point) {
    const cloud *axis = &s->parts[0];
    od_vec3 local = od_pose_unapply(s->pose, point);
    if (s->species == CAPSULE &&
        distance_to_segment(local, axis->points[0], axis->points[1]) < axis->ball_radius) {
        return 0;
    }
    return distance_to_surface(s, point) / s->scale;
}

/* Normals come back from a to b, whichever way round the pair is asked. */
static contact collide(const specimen *a, const specimen *b, double margin, bool swap, errors *e) {
    contact c = {.separation = INFINITY};
    c.count = swap ? od_collide(b->shape, &b->pose, a->shape, &a->pose, margin, c.manifolds)
                   : od_collide(a->shape, &a->pose, b->shape, &b->pose, margin, c.manifolds);
    for (od_manifold *m = c.manifolds; m < c.manifolds + c.count; m++) {
        m->normal = od_scale(m->normal, swap ? -1 : 1);
        assert_near(od_length(m->normal), 1, 1e-9);
        assert_in_range(m->count, 1, OD_MANIFOLD_POINTS);
        for (const od_manifold_point *p = m->points; p < m->points + m->count; p++) {
            od_vec3 half = od_scale(m->normal, p->separation / 2);
            note(&e->point, point_error(a, od_sub(p->position, half)));
            note(&e->point, point_error(b, od_add(p->position, half)));
        }
        if (least_separation(m) < c.separation) {
            c.separation = least_separation(m);
            c.normal = m->normal;
        }
    }
    return c;
}

/* Moved off along the normal of their touch, the shapes are that far apart, with that normal.
 * On rough ground some other place may be nearer, so the gap is looked for among all manifolds. */
static void try_apart(const specimen *a, specimen b, od_vec3 line, touch at, bool swap, errors *e) {
    double gap = GAP * a->scale;
    od_vec3 touching = b.pose.position;
    b.pose.position = od_add_scaled(touching, are_convex(a, &b) ? at.normal : line, gap);
    e->false_touches += collide(a, &b, 0, swap, e).separation <= -skin_of(a->species, b.species);

    b.pose.position = od_add_scaled(touching, at.normal, gap);
    contact c = collide(a, &b, 2 * gap, swap, e);
    const od_manifold *best = NULL;
    for (const od_manifold *m = c.manifolds; m < c.manifolds + c.count; m++) {
        best = !best || od_dot(m->normal, at.normal) > od_dot(best->normal, at.normal) ? m : best;
    }
    e->missed += !best;
    if (best) {
        note(&e->gap, fabs(least_separation(best) - gap) / a->scale);
        note(&e->normal, od_distance(best->normal, at.normal));
    }
}

/* The depth must be the true one along the reported normal, and no other way out may be shorter. */
static void try_overlapping(const specimen *a, specimen b, od_vec3 line, touch at, bool swap,
                            dice *d, errors *e) {
    double push = OVERLAP * a->scale / (are_convex(a, &b) ? od_dot(line, at.normal) : 1);
    b.pose.position = od_add_scaled(b.pose.position, line, -push);
    contact c = collide(a, &b, 0, swap, e);
    if (!(c.separation < 0)) {
        e->missed += overlap(a, &b, line); /* or else it has passed a corner that it grazed */
        return;
    }
    if (!are_convex(a, &b)) {
        note(&e->way_out, (-c.separation - push) / a->scale);
        return;
    }
    /* A mesh may give a face's patch that is as deep as the one for the way out. */
    for (const od_manifold *m = c.manifolds; m < c.manifolds + c.count; m++) {
        if (depth_along(a, &b, m->normal) < depth_along(a, &b, c.normal)) {
            c.normal = m->normal;
        }
    }
    double depth = depth_along(a, &b, c.normal), least = depth_along(a, &b, at.normal);
    for (int i = 0; i < 24; i++) {
        od_vec3 other = od_add_scaled(c.normal, roll_direction(d), 2.0 / (1 << (i / 2)));
        least = fmin(least, depth_along(a, &b, od_normalize(other)));
    }
    note(&e->depth, fabs(depth + c.separation) / a->scale);
    note(&e->way_out, (depth - least) / a->scale);
}

static errors try_pair(species first, species second, double scale, int poses) {
    OD_POOL_SCOPE;
    dice d = {(uint64_t)first * CHANNEL + second};
    errors e = {0};
    specimen a, b;
    for (int i = 0; i < poses; i++) {
        if (i % POSES_PER_SHAPE == 0) {
            make_specimen(&a, first, scale, &d);
            make_specimen(&b, second, scale, &d);
            assert_made(a.shape);
            assert_made(b.shape);
        }
        od_vec3 line = aim(&a, &b, &d);
        touch at = last_touch(&a, &b, line, -scale);
        if (at.offset < -scale) {
            continue; /* it passes through the hollow */
        }
        b.pose.position = od_add_scaled(b.pose.position, line, at.offset);
        try_apart(&a, b, line, at, i % 2, &e);
        try_overlapping(&a, b, line, at, i % 2, &d, &e);
    }
    return e;
}

/* A face keeps a contact until another is better by a share of the size, which the limits allow. */
static bool is_sound(const errors *e) {
    return e->missed == 0 && e->false_touches == 0 && e->normal < 0.02 &&
           fmax(fmax(e->gap, e->point), fmax(e->depth, e->way_out)) < OVERLAP / 10;
}

/* Each pair of which one can be dynamic, once. */
static bool is_tried(species first, species second) {
    if (is_concave(second)) {
        return first > HULL && (!is_concave(first) || second <= first);
    }
    return second <= first && second <= HULL;
}

static int count_unsound_pairs(double scale, int poses, bool prints) {
    int unsound = 0;
    for (species first = SPHERE; first < SPECIES_COUNT; first++) {
        for (species second = SPHERE; second < SPECIES_COUNT; second++) {
            if (!is_tried(first, second) || skin_of(first, second) > scale * OVERLAP / 10) {
                continue;
            }
            errors e = try_pair(first, second, scale, poses);
            unsound += !is_sound(&e);
            if (prints || !is_sound(&e)) {
                printf("| %s | %s | %d | %d | %.3f | %.2f | %.3f | %.3f | %.3f |%s\n",
                       species_names[first], species_names[second], e.missed, e.false_touches,
                       1e3 * e.gap, e.normal * 180 / OD_PI, 1e3 * e.depth, 1e3 * e.way_out,
                       1e3 * e.point, is_sound(&e) ? "" : " unsound");
            }
        }
    }
    return unsound;
}

TEST(every_pair_touches_when_it_should_and_as_it_should) {
    assert_int_equal(count_unsound_pairs(1, pose_count(), true), 0);
}

/* Each of these comes to a rare pose: a way out that leads into a triangle which is not yet
 * touched, or a face that is deeper than the way out of a hollow. */
TEST(rare_overlaps_are_left_by_a_short_way) {
    const errors found[] = {
        try_pair(OPEN_BOWL, CHANNEL, 1, 1500), try_pair(CLOSED_MESH, HULL, 1, 5400),
        try_pair(ROUGH_MESH, CYLINDER, 1, 3400), try_pair(TERRAIN, BOX, 1, 9500)};
    for (int i = 0; i < OD_COUNT_OF(found); i++) {
        assert_true(is_sound(&found[i]));
    }
}

TEST(shapes_of_millimetres_and_of_kilometres_touch_as_they_should) {
    assert_int_equal(count_unsound_pairs(1e-3, pose_count() / 20, false), 0);
    assert_int_equal(count_unsound_pairs(1e3, pose_count() / 20, false), 0);
}

typedef struct cast_errors {
    int hits, wrong;
    double distance, normal, point;
} cast_errors;

/* Aims off centre, so that about half miss. A point stands for a ray. */
static void try_cast(specimen *a, specimen *b, dice *d, cast_errors *e) {
    const double start = 4;
    od_vec3 line = aim(a, b, d);
    b->pose.position = od_add(b->pose.position, roll_vector(d, -0.5, 0.5));
    touch at = last_touch(a, b, line, -start);
    if (at.offset > -start && od_dot(line, at.normal) < 1e-5) {
        return; /* the reference cannot tell so near a tangent from a miss */
    }
    od_pose from = od_pose_make(od_add_scaled(b->pose.position, line, start), b->pose.rotation);
    od_hit hit = {.distance = 2 * start};
    bool found;
    if (b->shape) {
        od_caster caster = od_caster_make(b->shape, &from, 0, od_negate(line));
        found = od_cast_shape(&caster, a->shape, &a->pose, &hit);
    } else {
        found = od_cast_ray(from.position, od_negate(line), a->shape, &a->pose, &hit);
    }
    e->hits += found;
    e->wrong += found != (at.offset > -start);
    if (found && at.offset > -start) {
        b->pose.position = od_add_scaled(from.position, line, -hit.distance);
        note(&e->distance, fabs(start - at.offset - hit.distance) * od_dot(line, at.normal));
        note(&e->normal, od_distance(hit.normal, at.normal));
        note(&e->point, fmax(distance_to_surface(a, hit.point), distance_to_surface(b, hit.point)));
    }
}

static cast_errors try_casts(species target, bool rays, int count) {
    OD_POOL_SCOPE;
    dice d = {target};
    cast_errors e = {0};
    specimen a, b = {.species = SPHERE, .part_count = 1, .parts = {{.count = 1}}};
    for (int i = 0; i < count; i++) {
        if (i % POSES_PER_SHAPE == 0) {
            make_specimen(&a, target, 1, &d);
            if (!rays) {
                make_specimen(&b, i / POSES_PER_SHAPE % (HULL + 1), 1, &d);
            }
        }
        try_cast(&a, &b, &d, &e);
    }
    printf("| %s | %s | %d | %d | %.1e | %.1e | %.1e |\n", rays ? "ray" : "sweep",
           species_names[target], e.hits, e.wrong, e.distance, e.normal, e.point);
    return e;
}

TEST(rays_hit_every_shape_where_they_should) {
    for (species target = SPHERE; target < SPECIES_COUNT; target++) {
        cast_errors e = try_casts(target, true, pose_count());
        assert_true(e.hits > pose_count() / 5);
        assert_int_equal(e.wrong, 0);
        assert_true(e.distance < 1e-9 && e.normal < 1e-4 && e.point < 1e-9);
    }
}

TEST(swept_shapes_stop_where_they_should) {
    for (species target = SPHERE; target < SPECIES_COUNT; target++) {
        cast_errors e = try_casts(target, false, pose_count());
        assert_true(e.hits > pose_count() / 5);
        assert_int_equal(e.wrong, 0);
        assert_true(e.distance < 1e-6 && e.normal < 0.01 && e.point < 2e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_touches_when_it_should_and_as_it_should),
        cmocka_unit_test(rare_overlaps_are_left_by_a_short_way),
        cmocka_unit_test(shapes_of_millimetres_and_of_kilometres_touch_as_they_should),
        cmocka_unit_test(rays_hit_every_shape_where_they_should),
        cmocka_unit_test(swept_shapes_stop_where_they_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
