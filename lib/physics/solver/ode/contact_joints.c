/* Our manifolds as ODE's contact joints.
 *
 * ODE's friction is a square, and dWorldStep sizes it from the normal forces before friction acts.
 * So each attempt turns one side of the square along the friction that it expects, and sizes it
 * from the normal force that it expects; the result is checked against Coulomb's law. */
#include "physics/solver/ode/contacts.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/constraint/spring.h"
#include "physics/contact/friction.h"
#include "physics/contact/manifold.h"

/* The share of an overlap that a tick undoes. */
static const double OVERLAP_RECOVERY = 0.2;

/* An impact meets a far stiffer surface, and so does friction. */
static const double HARD_SHARE = 1e-4;

/* The limit across the expected direction, as a share of the whole, when little is left of it. */
static const double LEAST_SIDE_SHARE = 0.05;

/* A limit of friction as straight ones, along a direction and across it. */
typedef struct straight_limits {
    od_vec3 direction;
    double shares[2];
    double compliances[2]; /* while it slips: the viscous rows that turning the force amounts to */
} straight_limits;

/* A row with next to no force can make dWorldStep fail. */
static double share_for_ode(double share) {
    return share > OD_THINNEST_LIMIT ? share : 0;
}

/* A round limit is turned the way that the force should go, and an oval keeps to its axis. */
static straight_limits aim(const od_friction_limit *shape, double limit, od_vec3 force,
                           od_vec3 slip, double rate, od_vec3 fallback) {
    od_vec3 trial = od_add_scaled(force, slip, -rate);
    double size = od_friction_gauge(shape, trial);
    if (!od_limit_is_round(shape)) {
        od_projection kept = od_project_friction(shape, limit, trial, limit > 0 ? size : 0);
        return (straight_limits){shape->axis,
                                 {share_for_ode(shape->along), share_for_ode(shape->across)},
                                 {(1 / kept.along - 1) / rate, (1 / kept.across - 1) / rate}};
    }
    straight_limits aimed = {
        size > 1e-9 * limit && size > 1e-30 ? od_scale(trial, 1 / size) : fallback, {1, 1}};
    if (limit > 0) {
        double used = od_min(size / limit, 1);
        aimed.compliances[1] = od_max(size - limit, 0) / (rate * limit);
        aimed.shares[1] =
            od_clamp(sqrt(1 - used * used) + aimed.compliances[1] * rate, LEAST_SIDE_SHARE, 1);
    }
    return aimed;
}

static od_row_law normal_row(const od_attempt *attempt, const od_ode_point *point) {
    const od_contact_manifold *manifold = point->manifold;
    double step = attempt->substep->length;
    double separation = point->point->separation;
    od_row_law row = {0};
    if (od_surface_is_soft(&manifold->surface)) {
        row = od_soft_contact_law(manifold, separation, step);
    } else {
        row.compliance = OVERLAP_RECOVERY / (step * attempt->stiffness);
        row.compliance *= manifold->impact || point->rebounds ? HARD_SHARE : 1;
        row.velocity = attempt->relaxing ? 0
                                         : od_min(-OVERLAP_RECOVERY * separation / step,
                                                  od_fastest_push(manifold));
    }
    if (separation > 0) {
        row.velocity = -separation / step;
    }

    if (point->stays_clear) {
        row.velocity = OD_ODE_NEVER;
    }
    if (point->rebounds) {
        row.velocity = point->point->restitution_speed;
    }
    return row;
}

static void create_contact(const od_attempt *attempt, const dContact *contact,
                           dBodyID ode_bodies[2], dJointFeedback *feedback) {
    dJointID joint =
        dJointCreateContact(attempt->mirror->world, attempt->mirrors->transients, contact);
    dJointAttach(joint, ode_bodies[0], ode_bodies[1]);
    dJointSetFeedback(joint, feedback);
}

/* Without a guess at the normal force, ODE sizes friction itself. `sticking` is for its first body.
 */
static void set_friction(dContact *contact, const od_attempt *attempt, const od_ode_point *point,
                         od_vec3 normal, od_vec3 sticking) {
    od_friction_limit shape = od_sliding_limit(point->manifold);
    double limit = od_noticeable_force(attempt, shape.coefficient * point->normal_force);
    straight_limits aimed =
        aim(&shape, point->guessed ? limit : 0, point->friction_force, point->slip,
            od_grip_rate(attempt, point->contact), od_perpendicular(normal));
    od_vec3 along = od_normalize(od_reject(aimed.direction, normal));
    double compliance =
        HARD_SHARE * OVERLAP_RECOVERY / (attempt->substep->length * attempt->stiffness);
    dSurfaceParameters *surface = &contact->surface;
    surface->mode |= dContactMu2 | dContactFDir1 | dContactMotion1 | dContactMotion2 |
                     dContactSlip1 | dContactSlip2 | (point->guessed ? 0 : dContactApprox1);
    surface->mu = (point->guessed ? limit : shape.coefficient) * aimed.shares[0];
    surface->mu2 = (point->guessed ? limit : shape.coefficient) * aimed.shares[1];
    surface->motion1 = od_dot(sticking, along);
    surface->motion2 = od_dot(sticking, od_cross(normal, along));
    surface->slip1 = compliance + aimed.compliances[0];
    surface->slip2 = compliance + aimed.compliances[1];
    if (point->guessed &&
        od_presumes_to_hold(attempt, od_friction_gauge(&shape, point->friction_force), limit)) {
        surface->mu = surface->mu2 = dInfinity;
    }
    od_to_ode(contact->fdir1, along);
}

static void add_point(od_attempt *attempt, od_ode_point *point) {
    const int *bodies = point->contact->bodies;
    int first = od_attempt_ode_body(attempt, bodies[1]) ? 1 : 0;
    dBodyID ode_bodies[2] = {od_attempt_ode_body(attempt, bodies[first]),
                             od_attempt_ode_body(attempt, bodies[1 - first])};
    const od_vec3 arms[2] = {od_unpack(point->point->arm_a), od_unpack(point->point->arm_b)};
    double sense = first == 1 ? 1 : -1;

    /* What the first body's point must do to stick: match the belt, and any side that ODE lacks. */
    od_twist lacking =
        ode_bodies[1] ? (od_twist){0} : attempt->tick->bodies.items[bodies[1 - first]].velocity;
    od_vec3 sticking =
        od_add_scaled(od_twist_at(&lacking, arms[1 - first]), point->sticking, sense);
    od_vec3 position = od_add(od_from_ode(dBodyGetPosition(ode_bodies[0])), arms[first]);
    if (ode_bodies[1]) {
        position = od_lerp(
            position, od_add(od_from_ode(dBodyGetPosition(ode_bodies[1])), arms[1 - first]), 0.5);
    }
    od_row_law row = normal_row(attempt, point);
    od_vec3 normal = od_scale(point->manifold->normal, sense);
    dContact contact = {.surface = {.mode = dContactSoftCFM | dContactMotionN,
                                    .soft_cfm = row.compliance,
                                    .motionN = row.velocity + od_dot(sticking, normal)}};
    od_to_ode(contact.geom.pos, position);
    od_to_ode(contact.geom.normal, normal);
    point->friction_feedback = (dJointFeedback){0};
    if (!point->guessed || od_length_squared(point->offset) == 0) {
        set_friction(&contact, attempt, point, normal, sticking);
        create_contact(attempt, &contact, ode_bodies, &point->feedback);
        return;
    }
    create_contact(attempt, &contact, ode_bodies, &point->feedback);
    contact.surface.motionN = OD_ODE_NEVER;
    od_to_ode(contact.geom.pos, od_add(position, point->offset));
    set_friction(&contact, attempt, point, normal,
                 od_add(sticking, od_cross(lacking.angular, point->offset)));
    create_contact(attempt, &contact, ode_bodies, &point->friction_feedback);
}

static void add_rolling(od_attempt *attempt, const od_ode_point *points) {
    const od_contact_manifold *manifold = points->manifold;
    const int *bodies = points->contact->bodies;
    const od_solver_body *a = &attempt->tick->bodies.items[bodies[0]];
    const od_solver_body *b = &attempt->tick->bodies.items[bodies[1]];
    od_friction_limit shape = od_turning_limit(manifold);
    double limit = 0;
    for (int i = 0; i < manifold->count; i++) {
        limit += shape.coefficient * points[i].normal_force;
    }
    double ease = 0;
    for (int k = 0; k < 2; k++) {
        const od_mat3 *inverse = k == 0 ? &a->inverse_inertia : &b->inverse_inertia;
        ease += (inverse->x.x + inverse->y.y + inverse->z.z) * attempt->substep->length;
    }
    straight_limits aimed = aim(&shape, limit, od_unpack(manifold->rolling_torque),
                                od_sub(od_start_twist(attempt->substep, bodies[1]).angular,
                                       od_start_twist(attempt->substep, bodies[0]).angular),
                                1 / ease, manifold->normal);
    od_vec3 axes[3] = {aimed.direction, od_perpendicular(aimed.direction)};
    axes[2] = od_cross(axes[0], axes[1]);
    for (int k = 0; k < 3; k++) {
        double bound = limit * aimed.shares[k > 0];
        od_row *row = &attempt->rolling.items[attempt->rolling.count++];
        *row = (od_row){{bodies[0], bodies[1]},
                        .angular = true,
                        .direction = axes[k],
                        .law = {.compliance = aimed.compliances[k > 0],
                                .min_force = -bound,
                                .max_force = bound}};
        od_ode_add_row(attempt, row);
    }
}

void od_ode_add_contacts(od_attempt *attempt) {
    attempt->rolling.count = 0;
    for (int i = 0; i < attempt->points.count; i++) {
        od_ode_point *point = &attempt->points.items[i];
        add_point(attempt, point);
        if (od_resists_turning(point->manifold) && point->point == point->manifold->points) {
            add_rolling(attempt, point);
        }
    }
}
