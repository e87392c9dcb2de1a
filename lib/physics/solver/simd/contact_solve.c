/* Solving one constraint: projected Gauss-Seidel over its normal, rolling and friction rows. */
#include "base/scalar.h"
#include "physics/contact/restitution.h"
#include "physics/solver/simd/contact_sides.h"

enum { MOST_ITERATIONS = 4 };

/* An iteration that changes no speed by this much is the last. */
static const double SETTLED_SPEED = 1e-7;

/* A shallower overlap is never taken for a jam. */
static const double JAM_DEPTH = 2e-4;

/* A constraint while it is being solved. */
typedef struct solving {
    od_contact_constraint *constraint;
    const od_linkages *linkages;
    od_twist motion;
    od_twist impulse;      /* what has been added so far */
    double largest_change; /* of speed, in this iteration */
} solving;

/* Returns the row's own speed for a unit impulse. */
static double weigh_row(const solving *work, od_constraint_row *row) {
    const od_contact_constraint *constraint = work->constraint;
    od_twist changes[2] = {0};
    for (int source = 0; source < 2; source++) {
        od_twist wrench = wrench_on(constraint, source, &row->wrench);
        for (int side = 0; side < 2 && constraint->bodies[source] != 0; side++) {
            od_port_respond(work->linkages, constraint->bodies[side], constraint->bodies[source],
                            &wrench, &changes[side]);
        }
    }
    row->response = relative_motion(constraint, &changes[0], &changes[1]);
    return od_twist_dot(&row->wrench, &row->response);
}

static void weigh_point(const solving *work, od_constraint_point *point) {
    point->mass = 1 / weigh_row(work, &point->normal);
    double *slip = point->slip;
    slip[0] = weigh_row(work, &point->tangents[0]);
    slip[1] = weigh_row(work, &point->tangents[1]);
    slip[2] = od_twist_dot(&point->tangents[0].wrench, &point->tangents[1].response);
    double spread = (slip[0] - slip[1]) / 2;
    point->friction_mass =
        1 / ((slip[0] + slip[1]) / 2 + sqrt(spread * spread + slip[2] * slip[2]));
    point->weighed = true;
}

static inline void set_impulse(solving *work, od_constraint_row *row, double impulse, double mass) {
    double change = impulse - row->impulse;
    row->impulse = impulse;
    od_twist_accumulate(&work->motion, &row->response, change);
    od_twist_accumulate(&work->impulse, &row->wrench, change);
    work->largest_change = od_max(work->largest_change, fabs(change) / mass);
}

/* What a pass asks of a point; the vector kernel's push and relax ask the same. */
typedef struct demand {
    double approach; /* the speed that is allowed */
    double ceiling;  /* of the impulse */
    bool yields;     /* as a spring does */
} demand;

static demand demand_of(const od_contact_constraint *constraint, int index, od_pass pass) {
    const od_constraint_point *point = &constraint->points[index];
    double closing = point->separation / constraint->duration;
    if (od_surface_is_soft(&constraint->manifold->surface)) {
        return (demand){point->spring_speed, INFINITY, true};
    }
    if (pass == OD_PASS_PUSH && closing <= 0) {
        return (demand){closing * OD_PUSH_RATE, INFINITY, true};
    }
    const od_contact_manifold_point *source = &constraint->manifold->points[index];
    bool has_arrived = source->normal_force > 0 ||
                       (constraint->has_struck &&
                        od_strikes_along(source, point->separation, constraint->duration));
    if (pass == OD_PASS_REBOUND && source->restitution_speed > 0 && has_arrived) {
        return (demand){-source->restitution_speed, INFINITY, false};
    }
    bool on_its_way = pass != OD_PASS_PUSH && point->separation > OD_ARRIVAL_GAP;
    return (demand){od_max(closing, 0), on_its_way ? point->normal.impulse : INFINITY, false};
}

/* Joints forbid this overlap to shrink, so pushing on it would only build up a huge force. Such a
 * point is just a damper, which is enough to stall a motor that drives it deeper. */
static bool is_jammed(const od_contact_constraint *constraint, const od_constraint_point *point) {
    return point->separation < -JAM_DEPTH && point->mass > constraint->jam_mass &&
           !od_surface_is_soft(&constraint->manifold->surface);
}

static void solve_normal(solving *work, od_constraint_point *point, const demand *asked) {
    double excess = od_twist_dot(&point->normal.wrench, &work->motion) + asked->approach;
    if (point->normal.impulse == 0 && (excess >= 0 || asked->ceiling == 0)) {
        return;
    }
    if (!point->weighed) {
        weigh_point(work, point);
    }
    const od_contact_manifold *manifold = work->constraint->manifold;
    if (is_jammed(work->constraint, point)) {
        double held = point->normal.impulse - point->mass * (excess - asked->approach);
        set_impulse(work, &point->normal,
                    od_max(held, 0) / (1 + point->mass * work->constraint->compliance),
                    point->mass);
        return;
    }
    double mass_scale = asked->yields ? 1 / (1 + point->mass * work->constraint->compliance) : 1;
    if (od_surface_is_soft(&manifold->surface)) {
        mass_scale =
            1 / (1 + point->mass *
                         od_manifold_softness(manifold, work->constraint->duration).compliance);
    }
    double stopping = point->normal.impulse - point->mass * excess;
    double impulse = mass_scale * stopping;
    if (asked->yields && !od_surface_is_soft(&manifold->surface)) {
        /* It neither gives nor pushes faster than a set speed, as firm_impulse in kernel.c. */
        double to_hold_still = stopping + point->mass * asked->approach;
        double room = point->mass * manifold->fastest_push;
        impulse = od_clamp(impulse, to_hold_still - room, to_hold_still + room);
    }
    set_impulse(work, &point->normal, od_clamp(impulse, 0, asked->ceiling), point->mass);
}

static void solve_friction(solving *work, od_constraint_point *point) {
    od_constraint_row *rows = point->tangents;
    double limit = work->constraint->manifold->surface.friction * point->normal.impulse;
    if (limit == 0 && rows[0].impulse == 0 && rows[1].impulse == 0) {
        return;
    }
    if (!point->weighed) {
        weigh_point(work, point);
    }
    const double *slip = point->slip;
    double speeds[2] = {od_twist_dot(&rows[0].wrench, &work->motion),
                        od_twist_dot(&rows[1].wrench, &work->motion)};

    /* Stick exactly if friction allows it, or else step against the slip, within the circle. */
    double factor = 1 / (slip[0] * slip[1] - slip[2] * slip[2]);
    double first = rows[0].impulse - (slip[1] * speeds[0] - slip[2] * speeds[1]) * factor;
    double second = rows[1].impulse - (slip[0] * speeds[1] - slip[2] * speeds[0]) * factor;
    if (!(first * first + second * second <= limit * limit)) {
        first = rows[0].impulse - point->friction_mass * speeds[0];
        second = rows[1].impulse - point->friction_mass * speeds[1];
        double size = sqrt(first * first + second * second);
        factor = size > limit ? limit / size : 1;
        first *= factor;
        second *= factor;
    }
    set_impulse(work, &rows[0], first, point->friction_mass);
    set_impulse(work, &rows[1], second, point->friction_mass);
}

static void solve_rolling(solving *work) {
    od_contact_constraint *constraint = work->constraint;
    od_constraint_row *rows = constraint->rolling;
    if (constraint->rolling_mass == 0) {
        constraint->rolling_mass =
            1 / (weigh_row(work, &rows[0]) + weigh_row(work, &rows[1]) + weigh_row(work, &rows[2]));
    }
    double limit = 0;
    for (int i = 0; i < constraint->manifold->count; i++) {
        limit += constraint->manifold->surface.rolling * constraint->points[i].normal.impulse;
    }
    double impulses[3];
    for (int k = 0; k < 3; k++) {
        impulses[k] = rows[k].impulse -
                      constraint->rolling_mass * od_twist_dot(&rows[k].wrench, &work->motion);
    }
    double size = od_length(od_v3(impulses[0], impulses[1], impulses[2]));
    for (int k = 0; k < 3; k++) {
        set_impulse(work, &rows[k], impulses[k] * (size > limit ? limit / size : 1),
                    constraint->rolling_mass);
    }
}

double od_constraint_solve(od_contact_constraint *constraint, od_linkages *linkages, od_pass pass) {
    const od_contact_manifold *manifold = constraint->manifold;
    demand demands[OD_MANIFOLD_POINTS];
    for (int i = 0; i < manifold->count; i++) {
        od_constraint_point *point = &constraint->points[i];
        if (pass == OD_PASS_PUSH && od_surface_is_soft(&manifold->surface)) {
            double rate = point->separation > 0
                              ? 1
                              : od_manifold_softness(manifold, constraint->duration).rate;
            point->spring_speed = rate * point->separation / constraint->duration;
        }
        demands[i] = demand_of(constraint, i, pass);
        demands[i].approach +=
            pass == OD_PASS_PUSH ? od_constraint_mean_receding(constraint) : constraint->receding;
    }
    solving work = {constraint, linkages, .motion = present_motion(constraint, linkages)};
    double largest_change = 0;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        work.largest_change = 0;
        for (int i = 0; i < manifold->count; i++) {
            solve_normal(&work, &constraint->points[i], &demands[i]);
        }
        if (manifold->surface.rolling > 0 && pass != OD_PASS_REBOUND) {
            solve_rolling(&work);
        }
        for (int i = 0; i < manifold->count; i++) {
            solve_friction(&work, &constraint->points[i]);
        }
        largest_change = od_max(largest_change, work.largest_change);
        if (work.largest_change < SETTLED_SPEED) {
            break;
        }
    }
    if (largest_change > 0) {
        apply_to_sides(constraint, linkages, &work.impulse);
    }
    return largest_change;
}
