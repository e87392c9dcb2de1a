/* dCollide sees only overlap, but the solvers need speculative contacts: points that are about to
 * touch, with their gaps. So the shapes are pressed together along the likely normal before
 * dCollide is asked, and that distance is taken off its depths. */
#include "physics/contact/ode_narrow_phase.h"

#include "geometry/shape.h"
#include "physics/contact/manifold.h"
#include "physics/ode/geom.h"
#include "physics/space/filter.h"
#include "physics/space/ode_space.h"
#include "physics/space/pair.h"

/* Shapes are pressed this far past touching, and as far as they turn in a tick, but by no more than
 * a share of the smaller inscribed sphere. */
static const double LEAST_PRESS = 1e-4;
static const double MOST_PRESS_IN_INRADII = 0.25;

/* A normal that is farther than 45 degrees from the press may come of the press itself. */
static const double ALONG_PRESS_COSINE = 0.7;

/* In ticks. What closes just as the tick ends takes load too. */
static const double HORIZON = 1.1;

enum { MOST_PATH_SAMPLES = 256 };

typedef struct query {
    od_tick *tick;
    const od_pair *pair;
    const od_geom *geoms[2];
    const od_rigid *rigids[2];
    const od_pose *poses;
    double press;
} query;

/* Where the shapes are likely to touch. */
typedef struct approach {
    od_vec3 normal;
    double gap;
} approach;

static void note_fault(od_tick *tick, od_pair_fault_kind kind, int a, int b) {
    if (tick->fault.kind == OD_NO_PAIR_FAULT) {
        tick->fault = (od_pair_fault){kind, {a, b}};
    }
}

static bool overlap_at(const query *q, const od_pose poses[2], od_ode_points *found) {
    const int *geoms = q->pair->geoms;
    od_ode_shape *const shapes[2] = {od_ode_space_shape(q->tick->ode_space, geoms[0]),
                                     od_ode_space_shape(q->tick->ode_space, geoms[1])};
    if (!od_ode_collide(shapes, poses, found)) {
        note_fault(q->tick, OD_ODE_COLLIDER_FAILED, geoms[0], geoms[1]);
    }
    return found->count > 0;
}

static bool overlap_shifted(const query *q, od_vec3 shift_of_b, od_ode_points *found) {
    od_pose poses[2] = {q->poses[0], q->poses[1]};
    poses[1].position = od_add(poses[1].position, shift_of_b);
    return overlap_at(q, poses, found);
}

/* The first overlap along two sweeps, and at what fraction; 0 for none. The samples are close
 * enough that neither shape gets to the middle of the other. */
static double first_overlap(const query *q, const od_sweep sweeps[2], od_ode_points *found) {
    double distance = od_distance(sweeps[0].translation, sweeps[1].translation);
    double stride = 0;
    for (int side = 0; side < 2; side++) {
        distance += od_length(sweeps[side].rotation) * q->geoms[side]->lever;
        stride += isfinite(q->geoms[side]->inradius) ? q->geoms[side]->inradius / 2 : 0;
    }
    int samples = stride > 0 ? (int)od_min(ceil(distance / stride), MOST_PATH_SAMPLES) : 1;
    for (int i = 1; i <= samples; i++) {
        double fraction = (double)i / samples;
        const od_pose poses[2] = {od_sweep_pose(&sweeps[0], fraction),
                                  od_sweep_pose(&sweeps[1], fraction)};
        if (overlap_at(q, poses, found)) {
            return fraction;
        }
    }
    return 0;
}

static bool from_latest_tick(const query *q, approach *guess) {
    guess->gap = INFINITY;
    OD_EACH_MANIFOLD (manifold, q->tick->world, q->pair) {
        if (od_manifold_gap(manifold) < guess->gap) {
            *guess = (approach){manifold->normal, od_manifold_gap(manifold)};
        }
    }
    return guess->gap < INFINITY;
}

static bool from_path_ahead(const query *q, approach *guess) {
    od_sweep sweeps[2];
    for (int side = 0; side < 2; side++) {
        od_twist motion =
            od_twist_scale(q->rigids[side]->velocity, HORIZON * q->tick->world->settings.step);
        sweeps[side] =
            od_geom_sweep(q->geoms[side], q->rigids[side], q->rigids[side]->pose, &motion);
        sweeps[side].start = q->poses[side];
    }
    od_ode_points found;
    double fraction = first_overlap(q, sweeps, &found);
    if (fraction == 0) {
        return false;
    }
    int deepest = od_ode_deepest(&found);
    od_vec3 start[2];
    for (int side = 0; side < 2; side++) {
        od_pose later = od_sweep_pose(&sweeps[side], fraction);
        start[side] =
            od_pose_apply(q->poses[side], od_pose_unapply(later, found.points[deepest].position));
    }
    guess->normal = found.normals[deepest];
    guess->gap =
        found.points[deepest].separation + od_dot(guess->normal, od_sub(start[1], start[0]));
    return true;
}

/* For shapes that were put down just touching: a body goes down onto a mesh or ground that holds it
 * up, and any other two go towards each other. */
static bool from_placement(const query *q, approach *guess) {
    od_vec3 way = od_sub(od_pose_apply(q->poses[0], q->geoms[0]->shape->center),
                         od_pose_apply(q->poses[1], q->geoms[1]->shape->center));
    for (int side = 0; side < 2; side++) {
        if (q->rigids[side]->motion != OD_DYNAMIC && !od_shape_is_convex(q->geoms[side]->shape)) {
            way = od_scale(q->tick->world->settings.gravity, side == 0 ? 1 : -1);
        }
    }
    od_ode_points found;
    if (od_length(way) == 0 ||
        !overlap_shifted(q, od_scale(way, q->press / od_length(way)), &found)) {
        return false;
    }
    *guess = (approach){found.normals[od_ode_deepest(&found)], 0};
    return true;
}

/* `found` has the true overlap, of which the points that face the press are replaced. Returns
 * whether the press found any. */
static bool press(const query *q, approach guess, od_ode_points *found) {
    double distance = od_max(guess.gap, 0) + q->press;
    double least = found->count > 0 ? found->points[od_ode_deepest(found)].separation : 0;
    od_ode_points pressed;
    overlap_shifted(q, od_scale(guess.normal, -distance), &pressed);
    int count = 0;
    for (int i = 0; i < pressed.count; i++) {
        od_manifold_point point = pressed.points[i];
        double cosine = od_dot(pressed.normals[i], guess.normal);
        if (cosine > ALONG_PRESS_COSINE) {
            pressed.normals[count] = pressed.normals[i];
            pressed.points[count++] =
                (od_manifold_point){od_add_scaled(point.position, guess.normal, distance / 2),
                                    od_max(point.separation + distance * cosine, least)};
        }
    }
    if (count == 0) {
        return false;
    }
    for (int i = 0; i < found->count && count < OD_ODE_MOST_POINTS; i++) {
        if (od_dot(found->normals[i], guess.normal) <= ALONG_PRESS_COSINE) {
            pressed.normals[count] = found->normals[i];
            pressed.points[count++] = found->points[i];
        }
    }
    pressed.count = count;
    *found = pressed;
    return true;
}

static void add_speculative_points(query *q, od_ode_points *found) {
    static bool (*const guessers[])(const query *, approach *) = {from_latest_tick, from_path_ahead,
                                                                  from_placement};
    double turn = 0;
    for (int side = 0; side < 2; side++) {
        turn += od_length(q->rigids[side]->velocity.angular) * q->geoms[side]->lever;
    }
    q->press = od_min(LEAST_PRESS + turn * q->tick->world->settings.step,
                      MOST_PRESS_IN_INRADII * od_min(q->geoms[0]->inradius, q->geoms[1]->inradius));
    if (found->count > 0) {
        press(q, (approach){found->normals[od_ode_deepest(found)], 0}, found);
        return;
    }
    for (int i = 0; i < OD_COUNT_OF(guessers); i++) {
        approach guess;
        if (guessers[i](q, &guess) && press(q, guess, found)) {
            return;
        }
    }
}

/* A body may have passed right through a trigger in the tick that has just moved it. */
static void find_crossing(const query *q, od_ode_points *found) {
    od_sweep sweeps[2];
    for (int side = 0; side < 2; side++) {
        sweeps[side] =
            od_geom_sweep(q->geoms[side], q->rigids[side], q->rigids[side]->previous_pose,
                          &q->tick->bodies.items[q->rigids[side]->body].displacement);
    }
    first_overlap(q, sweeps, found);
}

int od_collide_in_ode(od_tick *tick, const od_pair *pair, const od_pose poses[2], double margin,
                      od_manifold manifolds[OD_MAX_MANIFOLDS]) {
    query q = {tick, pair, .poses = poses};
    for (int side = 0; side < 2; side++) {
        q.geoms[side] = &tick->world->geoms.items[pair->geoms[side]];
        q.rigids[side] = &tick->world->rigids.items[pair->rigids[side]];
    }
    if (tick->world->out_of_memory || tick->fault.kind != OD_NO_PAIR_FAULT) {
        return 0; /* the space may lack these geoms */
    }
    if (!od_ode_can_collide(q.geoms[0]->shape, q.geoms[1]->shape)) {
        note_fault(tick, OD_NO_ODE_COLLIDER, pair->geoms[0], pair->geoms[1]);
        return 0;
    }
    od_ode_points found;
    bool overlaps = overlap_at(&q, poses, &found);
    if (pair->sensing && !overlaps && !pair->was_touching) {
        find_crossing(&q, &found);
    } else if (!pair->sensing && margin > 0) {
        add_speculative_points(&q, &found);
    }
    return found.count > 0
               ? od_gather_manifolds(found.points, found.normals, found.count, manifolds)
               : 0;
}

static bool is_hard_for_ode(const od_geom *geom) {
    return geom->shape && !od_ode_can_collide(geom->shape, geom->shape);
}

void od_check_ode_colliders(od_tick *tick) {
    const od_world *world = tick->world;
    const od_geom *geoms = world->geoms.items;
    for (int a = 0; a < world->geoms.count; a++) {
        bool may_meet = is_hard_for_ode(&geoms[a]) && geoms[a].layer != OD_LAYER_STATIC;
        for (int b = 0; may_meet && b < world->geoms.count; b++) {
            if (is_hard_for_ode(&geoms[b]) && od_space_allows(world, &geoms[a], &geoms[b])) {
                note_fault(tick, OD_NO_ODE_COLLIDER, a, b);
                return;
            }
        }
    }
}
