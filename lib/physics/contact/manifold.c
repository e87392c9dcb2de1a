#include "physics/contact/manifold.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/contact/surface.h"
#include "physics/space/pair.h"

/* Manifolds whose normals agree this well are the same manifold a tick later. */
static const double SAME_MANIFOLD_COSINE = 0.7;

/* Speeds of approach. An impact must be this much faster than what gravity adds. */
static const double SLOWEST_BOUNCE = 1e-3;
static const double SLOWEST_IMPACT = 0.1;

/* A point that falls this short of touching in the tick still counts as arriving. */
static const double ARRIVAL_SLACK = 1e-4;

void od_manifold_make(od_contact_manifold *manifold, const od_manifold *collision,
                      const od_vec3 centers[2], const od_world *world, const od_pair *pair) {
    memset(manifold, 0, od_manifold_size(collision->count));
    manifold->count = (uint8_t)collision->count;
    manifold->normal = collision->normal;
    manifold->spread = 1;
    manifold->inradius = (float)od_min(world->geoms.items[pair->geoms[0]].inradius,
                                       world->geoms.items[pair->geoms[1]].inradius);
    for (int i = 0; i < collision->count; i++) {
        const od_manifold_point *found = &collision->points[i];
        /* Across a gap, each body is pushed at its own surface. */
        od_vec3 half_gap = od_scale(collision->normal, od_max(found->separation, 0) / 2);
        manifold->points[i].arm_a = od_pack(od_sub(od_sub(found->position, centers[0]), half_gap));
        manifold->points[i].arm_b = od_pack(od_add(od_sub(found->position, centers[1]), half_gap));
        manifold->points[i].separation = (float)found->separation;
    }
    od_manifold_set_surface(manifold, world, pair);
    od_manifold_assess(manifold, world, pair);
}

/* Manifolds with one normal, which follow one another. */
typedef struct manifold_run {
    od_contact_manifold *first, *end;
} manifold_run;

static manifold_run most_alike(od_contact_manifold *manifolds, int count, od_vec3 normal) {
    manifold_run best = {0};
    double best_cosine = SAME_MANIFOLD_COSINE;
    for (od_contact_manifold *manifold = manifolds; manifold < manifolds + count; manifold++) {
        double cosine = od_dot(manifold->normal, normal);
        if (cosine > best_cosine) {
            best_cosine = cosine;
            best = (manifold_run){manifold, manifold + 1};
        } else if (cosine == best_cosine && manifold == best.end) {
            best.end++;
        }
    }
    return best;
}

static inline od_float3 difference(od_float3 a, od_float3 b) {
    return (od_float3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline float distance_squared(od_float3 a, od_float3 b) {
    od_float3 d = difference(a, b);
    return d.x * d.x + d.y * d.y + d.z * d.z;
}

/* Points move with the smaller body when it slides over the larger. When it spins on it by `turn`,
 * a corner goes round with it, but the lowest point of a rim stays. */
static od_contact_manifold_point *nearest_point(manifold_run run,
                                                const od_contact_manifold_point *old,
                                                bool a_is_smaller, od_vec3 turn) {
    od_contact_manifold_point *best = run.first->points;
    if (run.first->count == 1 && run.first + 1 == run.end) {
        return best;
    }
    od_float3 staying = a_is_smaller ? old->arm_a : old->arm_b;
    od_float3 turning = od_pack(od_add(od_unpack(staying), od_cross(turn, od_unpack(staying))));
    float best_distance = INFINITY;
    for (od_contact_manifold *manifold = run.first; manifold < run.end; manifold++) {
        for (int i = 0; i < manifold->count; i++) {
            od_contact_manifold_point *point = &manifold->points[i];
            od_float3 arm = a_is_smaller ? point->arm_a : point->arm_b;
            float stayed = distance_squared(arm, staying), turned = distance_squared(arm, turning);
            float distance = stayed < turned ? stayed : turned;
            if (distance < best_distance) {
                best_distance = distance;
                best = point;
            }
        }
    }
    return best;
}

static void inherit_forces(od_contact_manifold_point *to, const od_contact_manifold_point *from) {
    to->last_normal_force += from->last_normal_force;
    to->last_friction_force.x += from->last_friction_force.x;
    to->last_friction_force.y += from->last_friction_force.y;
    to->last_friction_force.z += from->last_friction_force.z;
    to->normal_force = to->last_normal_force; /* for sleepers, which are not solved */
    to->friction_force = to->last_friction_force;
}

/* How fast the points of one manifold approach, for the bodies' velocities. */
typedef struct approach {
    double head_on;
    od_vec3 turning_a, turning_b;
} approach;

static inline approach approach_along(od_vec3 normal, const od_twist *a, const od_twist *b) {
    return (approach){od_dot(normal, od_sub(a->linear, b->linear)), od_cross(normal, a->angular),
                      od_cross(normal, b->angular)};
}

/* As the latest solve left it, before the body moved. */
static inline od_twist solved_velocity(const od_rigid *rigid) {
    return (od_twist){rigid->velocity.linear,
                      od_sub(rigid->velocity.angular, od_unpack(rigid->carried_spin))};
}

static inline double approach_at(const approach *along, const od_contact_manifold_point *point) {
    return along->head_on + od_dot(along->turning_a, od_unpack(point->arm_a)) -
           od_dot(along->turning_b, od_unpack(point->arm_b));
}

/* Sums over the points that hand on their forces, each times its load. */
typedef struct loaded_points {
    od_vec3 travel; /* over the body that turns faster */
    od_vec3 arms[2];
} loaded_points;

/* What the latest move has added to their slip: they have travelled, and the spins have turned. */
static od_vec3 slip_gained(const od_rigid *a, const od_rigid *b, const loaded_points *points) {
    od_vec3 carried = od_sub(od_cross(od_unpack(b->carried_spin), points->arms[1]),
                             od_cross(od_unpack(a->carried_spin), points->arms[0]));
    return od_add(od_cross(od_sub(b->velocity.angular, a->velocity.angular), points->travel),
                  carried);
}

/* The new points open faster than the old did as they were solved, by a tick's worth of bend. It is
 * followed past the moment of lifting off, or what overlap is left would give a last kick. And it
 * is measured across a rebound, or a rim that rolls would be taken to bounce in every tick. */
static void inherit_manifold(manifold_run heirs, const od_contact_manifold *old,
                             const od_world *world, const od_pair *pair) {
    od_contact_manifold *heir = heirs.first;
    const od_rigid *a = &world->rigids.items[pair->rigids[0]];
    const od_rigid *b = &world->rigids.items[pair->rigids[1]];
    double step = world->settings.step;
    double load = od_manifold_load(old);
    bool lifts_off = old->bend > 0 && load == 0 && od_manifold_gap(heir) < 0;
    if (load == 0 && !lifts_off && !old->bounces) {
        return;
    }
    const od_twist solved[2] = {solved_velocity(a), solved_velocity(b)};
    approach before = approach_along(old->normal, &solved[0], &solved[1]);
    double least_gain = INFINITY;
    bool a_is_smaller = a->reach < b->reach;
    od_vec3 turn =
        od_scale(old->normal, od_dot((a_is_smaller ? a : b)->velocity.angular, old->normal) * step);
    bool a_turns_faster =
        od_length_squared(a->velocity.angular) > od_length_squared(b->velocity.angular);
    loaded_points sums = {0};
    for (const od_contact_manifold_point *from = old->points; from < old->points + old->count;
         from++) {
        if (from->last_normal_force > 0 || lifts_off || (old->bounces && from->normal_force > 0)) {
            od_contact_manifold_point *to = nearest_point(heirs, from, a_is_smaller, turn);
            inherit_forces(to, from);
            heir->rolling_torque = old->rolling_torque;
            least_gain = od_min(least_gain, approach_at(&before, from) - to->approach_speed);
            od_float3 travel = a_turns_faster ? difference(to->arm_a, from->arm_a)
                                              : difference(to->arm_b, from->arm_b);
            double force = from->last_normal_force;
            sums = (loaded_points){od_add_scaled(sums.travel, od_unpack(travel), force),
                                   {od_add_scaled(sums.arms[0], od_unpack(from->arm_a), force),
                                    od_add_scaled(sums.arms[1], od_unpack(from->arm_b), force)}};
        }
    }
    if (least_gain < INFINITY && !od_surface_is_soft(&heir->surface)) {
        heir->measured_bend = (float)(least_gain / step);
        heir->bend = (float)od_max(heir->measured_bend, od_min(old->measured_bend, 0));
    }
    if ((heir->impact || heir->bounces) && heir->bend < 0) {
        od_manifold_assess(heir, world, pair);
    }
    if (heir->impact) {
        heir->bend = 0;
    } else if (load > 0) {
        heir->slip_bend = od_pack(od_scale(slip_gained(a, b, &sums), 1 / (load * step)));
    }
}

void od_manifolds_inherit(od_contact_manifold *manifolds, int count, const od_world *world,
                          const od_pair *pair) {
    OD_EACH_MANIFOLD (old, world, pair) {
        manifold_run heirs = most_alike(manifolds, count, old->normal);
        if (heirs.first) {
            inherit_manifold(heirs, old, world, pair);
        }
    }
}

/* The point rebounds from the speed that it has on arrival, so that no bounce loses or gains the
 * energy of the last bit of its fall. */
static void plan_rebound(od_contact_manifold *manifold, od_contact_manifold_point *point,
                         double pull) {
    double gap = od_max(point->separation, 0);
    double arrival_squared = (double)point->approach_speed * point->approach_speed + 2 * pull * gap;
    point->restitution_speed =
        (float)(manifold->surface.restitution * sqrt(od_max(arrival_squared, 0)));
    manifold->bounces = true;
}

void od_manifold_assess(od_contact_manifold *manifold, const od_world *world, const od_pair *pair) {
    const od_rigid *a = &world->rigids.items[pair->rigids[0]];
    const od_rigid *b = &world->rigids.items[pair->rigids[1]];
    double step = world->settings.step;
    approach along = approach_along(manifold->normal, &a->velocity, &b->velocity);
    manifold->impact = manifold->bounces = false;

    for (int i = 0; i < manifold->count; i++) {
        od_contact_manifold_point *point = &manifold->points[i];
        double speed = approach_at(&along, point);
        point->approach_speed = (float)speed;
        point->restitution_speed = 0;
        point->start_separation = point->separation;
        if (speed <= SLOWEST_BOUNCE || od_surface_is_soft(&manifold->surface)) {
            continue;
        }
        /* What gravity or a bend adds in a tick or two is no impact: it would keep a ball hopping.
         */
        double settling = 2 * (world->settings.gravity_strength - od_min(manifold->bend, 0)) * step;
        bool arrives = point->separation < (speed + settling) * step + ARRIVAL_SLACK;
        manifold->impact |= arrives && speed > settling + SLOWEST_IMPACT;
        if (speed > settling && manifold->surface.restitution > 0) {
            double falling = a->falling - b->falling;
            plan_rebound(manifold, point,
                         falling * od_dot(world->settings.gravity, manifold->normal));
        }
    }
}

void od_manifold_unload(od_contact_manifold *manifold) {
    manifold->rolling_torque = (od_float3){0};
    for (int i = 0; i < manifold->count; i++) {
        od_contact_manifold_point *point = &manifold->points[i];
        point->normal_force = point->last_normal_force = 0;
        point->friction_force = point->last_friction_force = (od_float3){0};
    }
}

void od_manifold_follow(od_contact_manifold *manifold, const od_twist *a, const od_twist *b) {
    for (int i = 0; i < manifold->count; i++) {
        od_contact_manifold_point *point = &manifold->points[i];
        od_vec3 moved = od_sub(od_twist_at(b, od_unpack(point->arm_b)),
                               od_twist_at(a, od_unpack(point->arm_a)));
        point->separation = (float)(point->separation + od_dot(manifold->normal, moved));
    }
}

/* The arm on the smaller body is the more precise, and has moved with the contact. */
od_vec3 od_point_position(const od_world *world, const od_pair *pair,
                          const od_contact_manifold_point *point) {
    const od_rigid *a = &world->rigids.items[pair->rigids[0]];
    const od_rigid *b = &world->rigids.items[pair->rigids[1]];
    bool on_a = b->motion == OD_STATIC || (a->motion != OD_STATIC && a->reach < b->reach);
    return on_a ? od_add(a->pose.position, od_unpack(point->arm_a))
                : od_add(b->pose.position, od_unpack(point->arm_b));
}
