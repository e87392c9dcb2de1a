#include "physics/contact/speculative.h"

#include "base/scalar.h"
#include "physics/collide/colliders.h"
#include "physics/collide/measure.h"
#include "physics/contact/manifold.h"
#include "physics/contact/spread.h"
#include "physics/space/space.h"

enum { MOST_ADVANCES = 8 };

/* A point that approaches slower than this is not closing, and one this near has arrived. */
static const double SLOWEST_CLOSING = 0.02;
static const double ARRIVED = 1e-4;

/* Between two normals: over the first they are one manifold's, and under the second two faces'. */
static const double SAME_NORMAL_COSINE = 0.9999;
static const double OTHER_FACE_COSINE = 0.95;

/* In ticks. A manifold that closes just as the tick ends would take load too. */
static const double HORIZON = 1.1;

/* Shapes that overlap by less than a quarter of this, after closing by all of it, only graze. */
static const double PROBE_DISTANCE = 1e-3;
static const double DEEPEST_PROBE_IN_INRADII = 0.2;

typedef struct foresight {
    const od_world *world;
    const od_pair *pair;
    const od_geom *geoms[2];
    const od_rigid *rigids[2];
    od_contact_manifold *manifolds;
    int kept;        /* the manifolds before this one are sound as they are */
    int count;       /* those from there to this one are the suspects */
    int first;       /* the suspect that closes first */
    double fraction; /* of the tick, at which the suspects were found */
    double gap;      /* between the shapes at the start */
} foresight;

/* The fraction of the tick after which the manifold closes, and how fast it does. */
static double arrival(const od_contact_manifold *manifold, double step, double *speed) {
    double first = INFINITY;
    for (int i = 0; i < manifold->count; i++) {
        const od_contact_manifold_point *point = &manifold->points[i];
        double fraction = point->separation / (point->approach_speed * step);
        if (point->approach_speed > SLOWEST_CLOSING && fraction < first) {
            first = fraction;
            *speed = point->approach_speed;
        }
    }
    return first;
}

static double first_arrival(foresight *look, double *speed) {
    double first = INFINITY;
    for (int i = look->kept; i < look->count; i++) {
        double manifold_speed = 0;
        double fraction = arrival(&look->manifolds[i], look->world->settings.step, &manifold_speed);
        if (fraction < first) {
            first = fraction;
            *speed = manifold_speed;
            look->first = i;
        }
    }
    return first;
}

/* It is about to close across a gap, so it may stop what would only have passed by. Those of one
 * normal are one contact. */
static bool is_suspect(const foresight *look, const od_contact_manifold *manifold) {
    bool arrives = false;
    for (const od_contact_manifold *m = look->manifolds; m < look->manifolds + look->count; m++) {
        if (m != manifold && od_length_squared(od_sub(m->normal, manifold->normal)) > 0) {
            continue;
        }
        if (od_manifold_load(m) > 0 || od_manifold_gap(m) <= -2 * ARRIVED) {
            return false;
        }
        double speed = 0;
        arrives |= arrival(m, look->world->settings.step, &speed) < HORIZON;
    }
    return arrives;
}

static bool is_known(const foresight *look, od_vec3 normal) {
    for (int i = 0; i < look->kept; i++) {
        if (od_dot(look->manifolds[i].normal, normal) > SAME_NORMAL_COSINE) {
            return true;
        }
    }
    return false;
}

static od_pose pose_ahead(const foresight *look, int side, od_vec3 *center) {
    const od_rigid *rigid = look->rigids[side];
    od_twist motion = od_twist_scale(rigid->velocity, look->world->settings.step);
    od_sweep sweep = {
        look->geoms[side]->shape, look->geoms[side]->world_pose,
        rigid->pose.position,     motion.linear,
        motion.angular,           od_roll_of(rigid, rigid->pose.rotation, motion.angular)};
    *center = od_add_scaled(rigid->pose.position, motion.linear, look->fraction);
    return od_sweep_pose(&sweep, look->fraction);
}

static int collide_ahead(const foresight *look, od_vec3 shift_of_a, double margin,
                         od_manifold *collisions, od_vec3 centers[2]) {
    od_pose a = pose_ahead(look, 0, &centers[0]);
    od_pose b = pose_ahead(look, 1, &centers[1]);
    a.position = od_add(a.position, shift_of_a);
    centers[0] = od_add(centers[0], shift_of_a);
    return od_collide(look->geoms[0]->shape, &a, look->geoms[1]->shape, &b, margin, collisions);
}

static void set_spread_ahead(const foresight *look, od_vec3 shift_of_a,
                             const od_manifold *collision, od_contact_manifold *manifold) {
    od_vec3 center;
    od_pose poses[2] = {pose_ahead(look, 0, &center), pose_ahead(look, 1, &center)};
    poses[0].position = od_add(poses[0].position, shift_of_a);
    od_manifold_set_spread(manifold, collision, poses, look->world, look->pair);
}

/* Replaces the suspects with what is found later in the tick, measured from its start. */
static void advance(foresight *look, double fraction, od_vec3 shift_of_a) {
    double step = look->world->settings.step;
    double pace = look->rigids[0]->pace + look->rigids[1]->pace;
    double margin = od_contact_margin(&look->world->settings) + pace * (HORIZON - fraction);
    od_manifold collisions[OD_MAX_MANIFOLDS];
    od_vec3 centers[2];
    look->fraction = fraction;
    int found = collide_ahead(look, shift_of_a, margin, collisions, centers);
    look->count = look->kept;
    for (int i = 0; i < found && look->count < OD_MAX_MANIFOLDS; i++) {
        od_contact_manifold *manifold = &look->manifolds[look->count];
        od_manifold_make(manifold, &collisions[i], centers, look->world, look->pair);
        if (manifold->count > 1) {
            set_spread_ahead(look, shift_of_a, &collisions[i], manifold);
        }
        for (int k = 0; k < manifold->count; k++) {
            od_contact_manifold_point *point = &manifold->points[k];
            double closing = point->approach_speed * step;
            double at_start =
                point->separation + closing * fraction + od_dot(manifold->normal, shift_of_a);
            /* Turning bends a point's path, but nothing meets before the gap has been travelled. */
            double share = closing > 0 ? od_min(closing / pace, 1) : 1;
            point->separation = (float)od_max(at_start, look->gap * share);
        }
        od_manifold_assess(manifold, look->world, look->pair);
        double speed = 0;
        look->count +=
            !is_known(look, manifold->normal) && arrival(manifold, step, &speed) < INFINITY;
    }
}

static double probe_distance(const foresight *look, double share_of_inradius) {
    double inradius = od_min(look->geoms[0]->inradius, look->geoms[1]->inradius);
    const od_shape *a = look->geoms[0]->shape, *b = look->geoms[1]->shape;
    if (a->type == OD_SHAPE_MESH && b->type == OD_SHAPE_MESH) {
        /* Two thin walls must meet, and not pass through each other. */
        return od_clamp(od_thinner_inradius(a, b) / 2, 1.5 * ARRIVED, PROBE_DISTANCE);
    }
    return od_min(PROBE_DISTANCE, inradius * od_min(share_of_inradius, DEEPEST_PROBE_IN_INRADII));
}

/* Whether shapes that are pushed together along a normal slip past each other, or meet by some
 * other face, as at the foot of a ramp. The first is moved by `to_touch`, and then `beyond`. */
static bool gives_way(const foresight *look, od_vec3 normal, od_vec3 to_touch, od_vec3 beyond) {
    od_manifold collisions[OD_MAX_MANIFOLDS];
    od_vec3 centers[2];
    int found = collide_ahead(look, od_add(to_touch, beyond), 0, collisions, centers);
    for (const od_manifold *m = collisions; m < collisions + found; m++) {
        double allowed = od_dot(normal, beyond) / 4;
        if (od_dot(m->normal, normal) < OTHER_FACE_COSINE) {
            allowed += od_max(od_dot(m->normal, beyond), 0);
        }
        if (!is_known(look, m->normal) && od_manifold_separation(m) < -allowed) {
            return false;
        }
    }
    return true;
}

/* Whether the shapes only graze as the first suspect arrives, across the gap that is left. If so,
 * the suspects are replaced by what comes just after, if anything. */
static bool passes_by(foresight *look, double gap, double closing_speed) {
    od_vec3 velocity = od_sub(look->rigids[0]->velocity.linear, look->rigids[1]->velocity.linear);
    od_vec3 normal = look->manifolds[look->first].normal;
    double head_on = od_dot(velocity, normal);
    if (head_on < 0.5 * closing_speed) {
        return false; /* it comes by turning: going on straight would show nothing */
    }
    if (od_shape_is_concave(look->geoms[0]->shape) && od_shape_is_concave(look->geoms[1]->shape)) {
        return false; /* two such bodies are no tiles, and pushing one into the other is slow */
    }
    double probe = probe_distance(look, head_on / od_length(velocity));
    od_vec3 beyond = od_scale(velocity, probe / head_on);
    od_vec3 to_touch = od_scale(velocity, od_max(gap, 0) / head_on);
    if (!gives_way(look, normal, to_touch, beyond)) {
        return false;
    }
    advance(look, look->fraction, od_add(to_touch, beyond));
    return true;
}

/* Whether a geom's surface goes on all around a point of it. `inward` is its normal there. */
static bool surrounds(const od_geom *geom, od_vec3 point, od_vec3 inward, double distance) {
    od_vec3 spoke = od_scale(od_perpendicular(inward), distance);
    for (int i = 0; i < 4; i++, spoke = od_cross(inward, spoke)) {
        od_hit hit = {.distance = 2 * distance};
        if (!od_cast_ray(od_add_scaled(od_add(point, spoke), inward, -distance), inward,
                         geom->shape, &geom->world_pose, &hit)) {
            return false;
        }
    }
    return true;
}

/* Nothing slips past the middle of a face. With a mesh, rays tell that sooner than a push does. */
static bool meets_face(const foresight *look, const od_contact_manifold *manifold, double probe) {
    bool has_mesh = look->geoms[0]->shape->type == OD_SHAPE_MESH ||
                    look->geoms[1]->shape->type == OD_SHAPE_MESH;
    for (int i = 0; has_mesh && i < 2 * manifold->count; i++) {
        const od_contact_manifold_point *point = &manifold->points[i / 2];
        int side = i % 2;
        od_vec3 arm = od_unpack(side == 0 ? point->arm_a : point->arm_b);
        if (surrounds(look->geoms[side], od_add(look->rigids[side]->pose.position, arm),
                      od_scale(manifold->normal, side == 0 ? -1 : 1), probe)) {
            return true;
        }
    }
    return false;
}

/* What rests on one tile is a hair lower than the next, whose edge is then a wall. Once that took
 * load it would hold for good, so it is tried however slowly it is approached. */
static bool is_internal_edge(const foresight *look, const od_contact_manifold *manifold) {
    od_vec3 gravity = look->world->settings.gravity;
    double vertical = od_dot(manifold->normal, gravity);
    bool is_floor = 2 * vertical * vertical > od_length_squared(gravity); /* within 45 degrees */
    if (is_floor || od_manifold_load(manifold) > 0) {
        return false;
    }
    double probe = probe_distance(look, 1), gap = od_manifold_gap(manifold);
    return gap > -probe / 4 && !meets_face(look, manifold, probe) &&
           gives_way(look, manifold->normal, od_scale(manifold->normal, gap),
                     od_scale(manifold->normal, probe));
}

static void drop_internal_edges(foresight *look) {
    if (look->rigids[0]->motion == OD_DYNAMIC && look->rigids[1]->motion == OD_DYNAMIC) {
        return;
    }
    for (int i = look->count - 1; i >= 0; i--) {
        const od_contact_manifold *manifold = &look->manifolds[i];
        if (!is_suspect(look, manifold) && is_internal_edge(look, manifold)) {
            look->manifolds[i] = look->manifolds[--look->count];
        }
    }
}

/* Moves the suspects to the end. */
static void set_suspects_apart(foresight *look) {
    for (int i = 0; i < look->count; i++) {
        od_contact_manifold *manifold = &look->manifolds[i];
        if (is_suspect(look, manifold)) {
            look->gap = od_min(look->gap, od_manifold_gap(manifold));
        } else if (i != look->kept++) {
            od_contact_manifold sound = *manifold;
            *manifold = look->manifolds[look->kept - 1];
            look->manifolds[look->kept - 1] = sound;
        }
    }
}

int od_refine_speculative(const od_world *world, const od_pair *pair,
                          od_contact_manifold manifolds[OD_MAX_MANIFOLDS], int count) {
    foresight look = {world, pair, .manifolds = manifolds, .count = count, .gap = INFINITY};
    for (int side = 0; side < 2; side++) {
        look.geoms[side] = &world->geoms.items[pair->geoms[side]];
        look.rigids[side] = &world->rigids.items[pair->rigids[side]];
        if (look.geoms[side]->shape->type == OD_SHAPE_PLANE) {
            return count;
        }
    }
    drop_internal_edges(&look);
    set_suspects_apart(&look);
    /* Newton's method on the gap, which is convex in time while nothing turns. */
    bool has_passed = false;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        double speed = 0;
        double fraction = first_arrival(&look, &speed);
        if (fraction >= HORIZON) {
            return look.count;
        }
        double gap = (fraction - look.fraction) * speed * world->settings.step;
        if (gap >= ARRIVED) {
            advance(&look, fraction, (od_vec3){0});
        } else if (passes_by(&look, gap, speed)) {
            has_passed = true;
        } else {
            return look.count;
        }
    }
    /* After one internal edge upon another, the suspects that are left are most likely internal
     * edges too. */
    return has_passed ? look.kept : look.count;
}
