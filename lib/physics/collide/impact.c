/* Times of impact between shapes that move and turn, by conservative advancement: time moves on by
 * the gap over the fastest that any point can be closing it. */
#include "physics/collide/collide.h"
#include "physics/collide/gap.h"

/* Shapes that spin while they pass close by would take tiny steps. This many always suffice. */
enum { MOST_STEPS = 256 };

/* Any fraction past the end of the sweep. */
#define NEVER 2

od_pose od_sweep_pose(const od_sweep *sweep, double fraction) {
    od_vec3 travel = od_scale(sweep->translation, fraction);
    if (fraction == 0 || od_length_squared(sweep->rotation) == 0) {
        return od_pose_make(od_add(sweep->start.position, travel), sweep->start.rotation);
    }
    od_quat turn =
        od_quat_from_rotation_vector(od_scale(od_sub(sweep->rotation, sweep->roll), fraction));
    if (od_length_squared(sweep->roll) > 0) {
        turn = od_quat_mul(turn, od_quat_from_rotation_vector(od_scale(sweep->roll, fraction)));
    }
    od_vec3 arm = od_rotate(turn, od_sub(sweep->start.position, sweep->pivot));
    return od_pose_make(od_add(od_add(sweep->pivot, travel), arm),
                        od_quat_mul(turn, sweep->start.rotation));
}

/* A whole convex shape or plane, or one triangle of a shell. */
typedef struct traveller {
    const od_sweep *sweep;
    const od_triangle *triangle;
} traveller;

static od_piece place_at(const traveller *m, double fraction, od_vec3 origin) {
    od_pose pose = od_sweep_pose(m->sweep, fraction);
    od_piece whole, part;
    od_place_shape(&whole, m->sweep->shape, &pose, origin);
    if (!m->triangle) {
        return whole;
    }
    od_place_shell_triangle(&part, &whole, m->triangle);
    return part;
}

/* A ball, in the world at the start, that holds the traveller. */
static od_ball outer_ball(const traveller *m) {
    const od_shape *shape = m->sweep->shape;
    od_ball ball = {shape->center, od_length(shape->half)};
    if (m->triangle) {
        od_bounds bounds = od_bounds_of_points(m->triangle->corners, 3);
        ball = (od_ball){od_lerp(bounds.min, bounds.max, 0.5),
                         od_distance(bounds.min, bounds.max) / 2};
    } else if (shape->type <= OD_SHAPE_CAPSULE) {
        ball.radius = shape->half_length + shape->radius;
    }
    ball.center = od_pose_apply(m->sweep->start, ball.center);
    return ball;
}

/* The most that turning moves any point of the skeleton. A plane counts as far as the other. */
static double turning_travel(const traveller *m, const traveller *other) {
    const od_shape *shape = m->sweep->shape;
    od_ball ball = outer_ball(shape->type == OD_SHAPE_PLANE ? other : m);
    double arm = od_distance(ball.center, m->sweep->pivot) + ball.radius;
    if (shape->type == OD_SHAPE_PLANE) {
        arm += od_distance(m->sweep->translation, other->sweep->translation) +
               od_distance(ball.center, other->sweep->pivot) * 2;
    } else if (shape->type <= OD_SHAPE_CAPSULE) {
        arm -= shape->radius;
    }
    return od_max(arm, 0) * od_length(m->sweep->rotation);
}

typedef struct impact {
    double reach;
    double fraction; /* the soonest so far, or NEVER */
} impact;

static void advance(const traveller *a, const traveller *b, impact *first) {
    od_vec3 translation = od_sub(a->sweep->translation, b->sweep->translation);
    double turning = turning_travel(a, b) + turning_travel(b, a);
    double travel = od_length(translation) + turning;
    od_vec3 origin =
        od_pair_origin(a->sweep->shape, &a->sweep->start, b->sweep->shape, &b->sweep->start);
    double fraction = 0, end = od_min(first->fraction, 1);
    for (int step = 0; step <= MOST_STEPS && fraction <= end; step++) {
        od_piece piece_a = place_at(a, fraction, origin), piece_b = place_at(b, fraction, origin);
        double touch = 1e-5 * od_min(piece_a.size, piece_b.size);
        od_gap gap;
        if (!od_piece_gap(&piece_a, &piece_b, first->reach + touch + travel * (end - fraction),
                          &gap)) {
            return;
        }
        if (gap.distance <= first->reach + (step > 0 ? touch : 0)) {
            first->fraction = fraction;
            return;
        }
        double closing = od_dot(translation, gap.normal) + turning;
        if (!(closing > 0)) {
            return;
        }
        double safe = (gap.distance - first->reach) / closing;
        fraction += turning > 0 ? od_max(safe, 1.0 / MOST_STEPS) : safe;
    }
}

typedef struct shell_search {
    const od_sweep *shell;
    const traveller *other;
    impact *first;
} shell_search;

static void find_impact(const traveller *a, const traveller *b, impact *first);

static void meet_triangle(const od_triangle *triangle, void *context) {
    const shell_search *search = context;
    if (search->first->fraction > 0) {
        find_impact(&(traveller){search->shell, triangle}, search->other, search->first);
    }
}

/* Bounds, in a shell's frame, of everywhere that another traveller gets to. */
static od_bounds path_in_shell(const od_sweep *shell, const traveller *other, double reach) {
    if (other->sweep->shape->type == OD_SHAPE_PLANE) {
        return od_bounds_about(shell->shape->center, shell->shape->half);
    }
    od_ball ball = outer_ball(other);
    od_vec3 translation = od_sub(other->sweep->translation, shell->translation);
    od_vec3 ends[2] = {od_pose_unapply(shell->start, ball.center),
                       od_pose_unapply(shell->start, od_add(ball.center, translation))};
    double own_swing = od_distance(ball.center, other->sweep->pivot) *
                       od_min(od_length(other->sweep->rotation), 2);
    double farthest = od_distance(ball.center, shell->pivot) + od_length(translation) + own_swing;
    double swing = own_swing + farthest * od_min(od_length(shell->rotation), 2);
    return od_bounds_grown(od_bounds_of_points(ends, 2), ball.radius + swing + reach);
}

static bool is_whole_shell(const traveller *m) {
    return !m->triangle && od_shape_triangle_count(m->sweep->shape) > 0;
}

static void find_impact(const traveller *a, const traveller *b, impact *first) {
    if (!is_whole_shell(a) && !is_whole_shell(b)) {
        advance(a, b, first);
        return;
    }
    shell_search search =
        is_whole_shell(a) ? (shell_search){a->sweep, b, first} : (shell_search){b->sweep, a, first};
    const od_shape *shell = search.shell->shape;
    od_region path = {.bounds = path_in_shell(search.shell, search.other, first->reach)};
    od_shell(shell)->find(shell, &path, meet_triangle, &search);
}

/* Under terrain, a shape overlaps without meeting a triangle. */
static bool starts_under_terrain(const od_sweep *a, const od_sweep *b) {
    od_manifold manifolds[OD_MAX_MANIFOLDS];
    return (a->shape->type == OD_SHAPE_HEIGHTFIELD || b->shape->type == OD_SHAPE_HEIGHTFIELD) &&
           od_collide(a->shape, &a->start, b->shape, &b->start, 0, manifolds) > 0;
}

bool od_time_of_impact(const od_sweep *a, const od_sweep *b, double reach, double *fraction) {
    impact first = {reach, starts_under_terrain(a, b) ? 0 : NEVER};
    find_impact(&(traveller){a, NULL}, &(traveller){b, NULL}, &first);
    if (first.fraction <= 1) {
        *fraction = first.fraction;
    }
    return first.fraction <= 1;
}
