/* Our patches as ODE's contact joints.
 *
 * ODE's friction is a square, and dWorldStep sizes it from the normal forces before friction acts.
 * So each attempt turns one side of the square along the friction that it expects, and sizes it
 * from the normal force that it expects; the result is checked against Coulomb's law. */
#include "physics/ode/attempt.h"

#include "base/scalar.h"
#include "physics/contact/patch.h"
#include "physics/contact/rebound.h"
#include "physics/spring.h"

/* A rigid contact gives this much under the island's weight. Without any give, the load would jump
 * between redundant points with every rounding error. */
static const double RIGID_SAG = 2e-5;
static const double DEEP_OVERLAP = 1e-4;
static const double STANDARD_GRAVITY = 10;
static const double OVERLAP_RECOVERY = 0.2;

/* A blow meets a far stiffer surface, and so does friction. */
static const double HARD_SHARE = 1e-4;

/* Friction may be off by this share of its limit. */
static const double FRICTION_TOLERANCE = 0.003;

/* The limit across the expected direction, as a share of the whole, when little is left of it. */
static const double LEAST_SIDE_SHARE = 0.05;

static const double NOTICEABLE_PUSH = 2e-3;
static const double CLEAR_GAP = 1e-4;

/* A smaller share of the island's weight is rounding, not a force. As the limit of friction, it
 * would scale a row so badly that dWorldStep gives NaN. */
static const double LEAST_FORCE_SHARE = 1e-14;

static double noticeable(const od_attempt *attempt, double force) {
    return force > LEAST_FORCE_SHARE * RIGID_SAG * attempt->stiffness ? force : 0;
}

static od_twist velocity_of(const od_attempt *attempt, int mover, bool solved) {
    dBodyID body = solved ? od_attempt_body(attempt, mover) : NULL;
    return body ? od_ode_velocity(body) : attempt->tick->movers.items[mover].velocity;
}

static od_vec3 relative_velocity(const od_attempt *attempt, const od_ode_point *point,
                                 bool solved) {
    od_twist a = velocity_of(attempt, point->contact->movers[0], solved);
    od_twist b = velocity_of(attempt, point->contact->movers[1], solved);
    return od_sub(od_twist_at(&b, od_unpack(point->point->arm_b)),
                  od_twist_at(&a, od_unpack(point->point->arm_a)));
}

static od_vec3 across(od_vec3 v, od_vec3 normal) {
    return od_add_scaled(v, normal, -od_dot(v, normal));
}

static od_vec3 slip_of(const od_attempt *attempt, const od_ode_point *point, bool solved) {
    od_vec3 velocity = relative_velocity(attempt, point, solved);
    return across(od_sub(velocity, point->sticking), point->patch->normal);
}

bool od_ode_list_contacts(od_attempt *attempt) {
    const od_tick *tick = attempt->tick;
    double heaviest = 0;
    OD_EACH_MOVER (mover, tick, attempt->island) {
        heaviest += STANDARD_GRAVITY / mover->inverse_mass;
    }
    attempt->points.count = 0;
    attempt->calm = true;
    attempt->overlapping = false;
    if (!od_array_reserve(&attempt->points, attempt->island->point_count) ||
        !od_array_reserve(&attempt->rolling, 3 * attempt->island->point_count)) {
        return false;
    }
    OD_EACH_CONTACT (contact, tick, attempt->island) {
        od_patch *patch = od_patch_at(tick->world, contact->patch);
        attempt->calm &= !patch->impact;
        for (int i = 0; i < patch->count; i++) {
            od_patch_point *source = &patch->points[i];
            od_ode_point *point = &attempt->points.items[attempt->points.count++];
            *point = (od_ode_point){
                contact, patch, source, .normal_force = source->last_normal_force,
                .friction_force = across(od_unpack(source->last_friction_force), patch->normal)};
            point->sticking = od_patch_sticking_velocity(
                patch, &tick->movers.items[contact->movers[0]],
                &tick->movers.items[contact->movers[1]], tick->world->settings.step);
            point->slip = slip_of(attempt, point, false);
            bool distant =
                source->separation >
                2 * od_max(source->approach_speed, 0) * tick->world->settings.step + 1e-4;
            bool deep = source->separation < -DEEP_OVERLAP && !od_surface_is_soft(&patch->surface);
            attempt->overlapping |= deep;
            point->guessed = !patch->impact && (point->normal_force > 0 || distant || deep);
            heaviest = od_max(heaviest, point->normal_force);
        }
    }
    attempt->stiffness = heaviest / RIGID_SAG;
    return true;
}

/* The force that would stop a unit of slip in one tick, roughly. */
static double grip_rate(const od_attempt *attempt, const od_tick_contact *contact) {
    const od_mover *movers = attempt->tick->movers.items;
    return 1 /
           ((movers[contact->movers[0]].inverse_mass + movers[contact->movers[1]].inverse_mass) *
            attempt->tick->world->settings.step);
}

/* A round limit on a force, as straight limits along and across the direction that it should take.
 * While it slips, the row across is the viscous one that turning the force amounts to. */
typedef struct round_limit {
    od_vec3 direction;
    double side_share;
    double side_compliance;
} round_limit;

static round_limit aim(od_vec3 force, od_vec3 slip, double rate, double limit, od_vec3 fallback) {
    od_vec3 trial = od_add_scaled(force, slip, -rate);
    double size = od_length(trial);
    round_limit aimed = {size > 1e-9 * limit && size > 1e-30 ? od_scale(trial, 1 / size) : fallback,
                         1, 0};
    if (limit > 0) {
        double used = od_min(size / limit, 1);
        aimed.side_compliance = od_max(size - limit, 0) / (rate * limit);
        aimed.side_share =
            od_clamp(sqrt(1 - used * used) + aimed.side_compliance * rate, LEAST_SIDE_SHARE, 1);
    }
    return aimed;
}

static od_row normal_row(const od_attempt *attempt, const od_ode_point *point) {
    const od_patch *patch = point->patch;
    double step = attempt->tick->world->settings.step;
    double separation = point->point->separation;
    od_row row = {0};
    if (od_surface_is_soft(&patch->surface)) {
        od_row_set_spring(&row, od_patch_spring(patch), separation, step);
    } else {
        row.compliance = OVERLAP_RECOVERY / (step * attempt->stiffness);
        row.compliance *= patch->impact || point->rebounds ? HARD_SHARE : 1;
        row.velocity = attempt->relaxing
                           ? 0
                           : od_min(-OVERLAP_RECOVERY * separation / step, patch->fastest_push);
    }
    if (separation > 0) {
        row.velocity = -separation / step;
    }
    if (point->stays_clear) {
        row.velocity = OD_ODE_NEVER;
    }
    if (point->rebounds) {
        row.velocity = point->point->rebound_speed;
    }
    return row;
}

static void add_point(od_attempt *attempt, od_ode_point *point) {
    const od_tick *tick = attempt->tick;
    const od_patch *patch = point->patch;
    const int *movers = point->contact->movers;
    int first = od_attempt_body(attempt, movers[1]) ? 1 : 0;
    dBodyID bodies[2] = {od_attempt_body(attempt, movers[first]),
                         od_attempt_body(attempt, movers[1 - first])};
    const od_vec3 arms[2] = {od_unpack(point->point->arm_a), od_unpack(point->point->arm_b)};
    double sense = first == 1 ? 1 : -1;

    /* What the first body's point must do to stick: match the belt, and any side that ODE lacks. */
    od_vec3 sticking = od_scale(point->sticking, sense);
    od_vec3 position = od_add(od_from_ode(dBodyGetPosition(bodies[0])), arms[first]);
    if (bodies[1]) {
        position = od_lerp(position,
                           od_add(od_from_ode(dBodyGetPosition(bodies[1])), arms[1 - first]), 0.5);
    } else {
        sticking = od_add(sticking, od_twist_at(&tick->movers.items[movers[1 - first]].velocity,
                                                arms[1 - first]));
    }
    od_row row = normal_row(attempt, point);
    od_vec3 normal = od_scale(patch->normal, sense);
    double limit = noticeable(attempt, patch->surface.friction * point->normal_force);
    round_limit aimed = aim(point->friction_force, point->slip, grip_rate(attempt, point->contact),
                            point->guessed ? limit : 0, od_perpendicular(normal));
    od_vec3 along = od_normalize(across(aimed.direction, normal));
    double grip_compliance =
        HARD_SHARE * OVERLAP_RECOVERY / (tick->world->settings.step * attempt->stiffness);

    dContact contact = {
        .surface = {
            .mode = dContactMu2 | dContactFDir1 | dContactSoftCFM | dContactMotionN |
                    dContactMotion1 | dContactMotion2 | dContactSlip1 | dContactSlip2 |
                    (point->guessed ? 0 : dContactApprox1),
            .mu = point->guessed ? limit : patch->surface.friction,
            .mu2 = point->guessed ? limit * aimed.side_share : patch->surface.friction,
            .soft_cfm = row.compliance,
            .motionN = row.velocity + od_dot(sticking, normal),
            .motion1 = od_dot(sticking, along),
            .motion2 = od_dot(sticking, od_cross(normal, along)),
            .slip1 = grip_compliance,
            .slip2 = grip_compliance + aimed.side_compliance,
        }};
    if (point->guessed && od_presumes_to_hold(attempt, od_length(point->friction_force), limit)) {
        contact.surface.mu = contact.surface.mu2 = dInfinity;
    }
    od_to_ode(contact.geom.pos, position);
    od_to_ode(contact.geom.normal, normal);
    od_to_ode(contact.fdir1, along);
    dJointID joint = dJointCreateContact(attempt->rig->world, attempt->rigs->transients, &contact);
    dJointAttach(joint, bodies[0], bodies[1]);
    dJointSetFeedback(joint, &point->feedback);
}

static void add_rolling(od_attempt *attempt, const od_ode_point *points) {
    const od_patch *patch = points->patch;
    const int *movers = points->contact->movers;
    const od_mover *a = &attempt->tick->movers.items[movers[0]];
    const od_mover *b = &attempt->tick->movers.items[movers[1]];
    double limit = 0;
    for (int i = 0; i < patch->count; i++) {
        limit += patch->surface.rolling * points[i].normal_force;
    }
    double ease = 0;
    for (int k = 0; k < 2; k++) {
        const od_mat3 *inverse = k == 0 ? &a->inverse_inertia : &b->inverse_inertia;
        ease += (inverse->x.x + inverse->y.y + inverse->z.z) * attempt->tick->world->settings.step;
    }
    round_limit aimed =
        aim(od_unpack(patch->rolling_torque), od_sub(b->velocity.angular, a->velocity.angular),
            1 / ease, limit, patch->normal);
    od_vec3 axes[3] = {aimed.direction, od_perpendicular(aimed.direction)};
    axes[2] = od_cross(axes[0], axes[1]);
    for (int k = 0; k < 3; k++) {
        double bound = k == 0 ? limit : limit * aimed.side_share;
        od_row *row = &attempt->rolling.items[attempt->rolling.count++];
        *row = (od_row){{movers[0], movers[1]}, .angular = true,
                        .direction = axes[k],   .compliance = k == 0 ? 0 : aimed.side_compliance,
                        .min_force = -bound,    .max_force = bound};
        od_ode_add_row(attempt, row);
    }
}

void od_ode_add_contacts(od_attempt *attempt) {
    attempt->rolling.count = 0;
    for (int i = 0; i < attempt->points.count; i++) {
        od_ode_point *point = &attempt->points.items[i];
        add_point(attempt, point);
        if (point->patch->surface.rolling > 0 && point->point == point->patch->points) {
            add_rolling(attempt, point);
        }
    }
}

bool od_ode_read_contacts(od_attempt *attempt) {
    double error = 0;
    double grip = 0;
    for (int i = 0; i < attempt->points.count; i++) {
        od_ode_point *point = &attempt->points.items[i];
        bool first_is_b = od_attempt_body(attempt, point->contact->movers[1]) != NULL;
        od_vec3 force = od_scale(od_from_ode(point->feedback.f1), first_is_b ? 1 : -1);
        point->normal_force = noticeable(attempt, od_dot(force, point->patch->normal));
        point->friction_force = across(force, point->patch->normal);
        point->slip = slip_of(attempt, point, true);
        point->guessed = true;

        /* Coulomb's law holds where pushing on against the slip, within the circle, changes
         * nothing. */
        double limit = point->patch->surface.friction * point->normal_force;
        od_vec3 trial =
            od_add_scaled(point->friction_force, point->slip, -grip_rate(attempt, point->contact));
        double size = od_length(trial);
        error +=
            od_distance(od_scale(trial, size > limit ? limit / size : 1), point->friction_force);
        grip += limit;
    }
    return error <= FRICTION_TOLERANCE * grip + 1e-12;
}

static bool strikes_along(const od_attempt *attempt, const od_ode_point *point) {
    const od_ode_point *first = point - (point->point - point->patch->points);
    bool has_struck = false;
    for (int i = 0; i < point->patch->count; i++) {
        has_struck |= first[i].normal_force > 0;
    }
    double step = attempt->tick->world->settings.step;
    double gap = point->point->separation +
                 step * od_dot(relative_velocity(attempt, point, true), point->patch->normal);
    return has_struck && od_strikes_along(point->point, gap, step);
}

bool od_ode_prepare_relaxing(od_attempt *attempt) {
    bool needed = false;
    for (int i = 0; i < attempt->points.count; i++) {
        od_ode_point *point = &attempt->points.items[i];
        bool arrived = point->normal_force > 0 ||
                       (point->point->rebound_speed > 0 && strikes_along(attempt, point));
        point->stays_clear = !arrived && point->point->separation > CLEAR_GAP;
        if (!arrived || od_surface_is_soft(&point->patch->surface)) {
            continue;
        }
        point->rebounds = point->point->rebound_speed > 0;
        point->guessed = !point->rebounds;
        needed |= point->rebounds ||
                  (point->point->separation < 0 && od_dot(relative_velocity(attempt, point, true),
                                                          point->patch->normal) > NOTICEABLE_PUSH);
    }
    return needed;
}

void od_ode_store_contacts(const od_attempt *attempt) {
    const od_row *rolling = attempt->rolling.items;
    for (int i = 0; i < attempt->points.count; i++) {
        const od_ode_point *point = &attempt->points.items[i];
        od_patch *patch = point->patch;
        od_patch_point *to = point->point;
        to->normal_force = (float)point->normal_force;
        to->friction_force = od_pack(point->friction_force);

        /* A blow is no guide to the next tick, nor is what it does to other contacts. */
        if (patch->impact || point->rebounds) {
            to->last_normal_force = 0;
            to->last_friction_force = (od_float3){0};
        } else if (attempt->calm || to->normal_force < to->last_normal_force) {
            to->last_normal_force = to->normal_force;
            to->last_friction_force = to->friction_force;
        }
        if (to != patch->points) {
            continue;
        }
        const od_mover *movers = attempt->tick->movers.items;
        od_patch_follow(patch, &movers[point->contact->movers[0]],
                        &movers[point->contact->movers[1]]);
        od_vec3 torque = {0};
        for (int k = 0; k < 3 && patch->surface.rolling > 0; k++, rolling++) {
            torque = od_add_scaled(torque, rolling->direction, rolling->force);
        }
        patch->rolling_torque = od_pack(torque);
    }
}
