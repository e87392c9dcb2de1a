/* The kernel's way in and out: manifolds to batches before the first sub-step, and back after the
 * last. */
#include "physics/contact/manifold.h"
#include "physics/solver/simd/batch.h"

#include <float.h>

#define FLOAT_OFFSET(field) ((int)(offsetof(od_contact_manifold_point, field) / sizeof(float)))

/* Finite, because it is multiplied by the zero mass of a missing point. */
static const float UNLIMITED_SPEED = 1e9F;

/* The manifolds of a batch. A lane without one gets an empty stand-in. */
typedef struct lane_manifolds {
    od_contact_manifold *manifolds[OD_LANES];
    od_contact_manifold_point no_point;
} lane_manifolds;

static void find_manifolds(const od_kernel_work *work, batch_view view, lane_manifolds *lanes) {
    const od_tick *tick = work->tick;
    lanes->no_point = (od_contact_manifold_point){0};
    for (int lane = 0; lane < OD_LANES; lane++) {
        int contact = view.contacts[lane];
        lanes->manifolds[lane] =
            contact == OD_NONE
                ? NULL
                : od_manifold_at(tick->world, tick->contacts.items[contact].manifold);
    }
}

static wide_mask find_points(lane_manifolds *lanes, int index, float *records[OD_LANES]) {
    wide_mask present = {0};
    for (int lane = 0; lane < OD_LANES; lane++) {
        od_contact_manifold *manifold = lanes->manifolds[lane];
        bool has_point = manifold && index < manifold->count;
        records[lane] = (float *)(has_point ? &manifold->points[index] : &lanes->no_point);
        present[lane] = has_point ? -1 : 0;
    }
    return present;
}

static void set_lane(wide3 *vector, int lane, od_float3 value) {
    vector->x[lane] = value.x;
    vector->y[lane] = value.y;
    vector->z[lane] = value.z;
}

/* What loading a batch's points needs besides the batch. */
typedef struct batch_start {
    int bodies_a[OD_LANES], bodies_b[OD_LANES];
    wide_twist velocity_a, velocity_b;
    wide3 surface_velocity, slip_bend;
    wide3 friction_axis;
    wide spread;
    wide compliance; /* of a soft surface */
    wide mass_scale; /* of a rigid one */
} batch_start;

/* What load_lane sets, for the lanes where it does not. */
static void clear_lanes(const od_kernel_work *work, wide_batch *batch, batch_start *start) {
    const wide zero = splat(0);
    const wide3 none = {zero, zero, zero};
    for (int lane = 0; lane < OD_LANES; lane++) {
        batch->bodies_a[lane] = batch->bodies_b[lane] = start->bodies_a[lane] =
            start->bodies_b[lane] = 0;
    }
    batch->normal = batch->rolling_impulse = none;
    batch->push_rate = splat((float)OD_PUSH_RATE);
    batch->fastest_push = batch->bend = batch->friction = batch->rolling = zero;
    batch->soft = batch->struck = (wide_mask){0};
    batch->sliding = batch->turning = (wide_oval){zero, zero};
    batch->a_moves = batch->rolls = batch->strikes = batch->has_ovals = false;
    start->surface_velocity = start->slip_bend = start->friction_axis = none;
    start->spread = start->compliance = zero;
    start->mass_scale = splat(work->mass_scale);
}

static bool load_oval(wide_batch *batch, wide_oval *oval, int lane,
                      const od_friction_limit *limit) {
    if (od_limit_is_round(limit)) {
        return false;
    }
    oval->across[lane] = (float)limit->across;
    oval->along[lane] = (float)limit->along;
    batch->has_ovals = true;
    return true;
}

static void load_lane(const od_kernel_work *work, batch_view view,
                      const od_contact_manifold *manifold, int lane, batch_start *start) {
    wide_batch *batch = view.batch;
    const int *bodies = work->tick->contacts.items[view.contacts[lane]].bodies;
    start->bodies_a[lane] = bodies[0];
    start->bodies_b[lane] = bodies[1];
    batch->bodies_a[lane] =
        work->inertias[bodies[0]].values[OD_RECORD_INVERSE_MASS] > 0 ? bodies[0] : 0;
    batch->bodies_b[lane] =
        work->inertias[bodies[1]].values[OD_RECORD_INVERSE_MASS] > 0 ? bodies[1] : 0;
    batch->a_moves |= batch->bodies_a[lane] != 0;
    set_lane(&batch->normal, lane, od_pack(manifold->normal));
    set_lane(&start->surface_velocity, lane, manifold->surface_velocity);
    batch->fastest_push[lane] = od_fastest_push(manifold);
    set_lane(&start->slip_bend, lane, manifold->slip_bend);
    start->spread[lane] = manifold->spread;
    batch->bend[lane] = (float)od_max(manifold->bend, 0);
    od_friction_limit sliding = od_sliding_limit(manifold);
    batch->friction[lane] = (float)sliding.coefficient;
    if (load_oval(batch, &batch->sliding, lane, &sliding)) {
        set_lane(&start->friction_axis, lane, manifold->friction_axis);
    }
    if (manifold->impact && manifold->count > 1) {
        batch->strikes = true;
        batch->struck[lane] = -1;
    }
    if (od_resists_turning(manifold)) {
        od_friction_limit turning = od_turning_limit(manifold);
        batch->rolls = true;
        batch->rolling[lane] = (float)turning.coefficient;
        load_oval(batch, &batch->turning, lane, &turning);
        set_lane(&batch->rolling_impulse, lane, manifold->rolling_torque);
    }
    if (od_surface_is_soft(&manifold->surface)) {
        od_softness softness = od_manifold_softness(manifold, work->substep);
        batch->soft[lane] = -1;
        batch->push_rate[lane] = (float)softness.rate;
        batch->fastest_push[lane] = UNLIMITED_SPEED;
        start->compliance[lane] = (float)softness.compliance;
    }
}

static void gather_inertia(od_record *inertias, const int bodies[OD_LANES], wide *inverse_mass,
                           wide33 *inverse_inertia) {
    float *sources[OD_LANES];
    for (int lane = 0; lane < OD_LANES; lane++) {
        sources[lane] = inertias[bodies[lane]].values;
    }
    wide4 diagonal = gather(sources, 0);
    wide3 products = gather(sources, 4).v;
    *inverse_mass = diagonal.w;
    *inverse_inertia =
        (wide33){diagonal.v.x, diagonal.v.y, diagonal.v.z, products.x, products.y, products.z};
}

/* Two axes at right angles to the normal, with no square root (Duff and others, 2017). */
static void choose_tangents(wide_batch *batch) {
    wide3 n = batch->normal;
    wide sign = choose(n.z < 0, splat(-1), splat(1));
    wide factor = -1 / (sign + n.z);
    wide skew = n.x * n.y * factor;
    batch->tangents[0] = (wide3){1 + sign * n.x * n.x * factor, sign * skew, -sign * n.x};
    batch->tangents[1] = (wide3){skew, sign + n.y * n.y * factor, -n.y};
}

static void follow_friction_axis(wide_batch *batch, wide3 axis) {
    wide_mask has_axis = dot(axis, axis) > 0;
    batch->tangents[0] = choose3(has_axis, axis, batch->tangents[0]);
    batch->tangents[1] = choose3(has_axis, cross(batch->normal, axis), batch->tangents[1]);
}

static void load_rolling(wide_batch *batch, const batch_start *start, float substep) {
    /* No axis turns more easily than the largest sum of a row, so this mass never overshoots. */
    const wide33 *a = &batch->inverse_inertia_a;
    const wide33 *b = &batch->inverse_inertia_b;
    wide xy = magnitude(a->xy + b->xy);
    wide xz = magnitude(a->xz + b->xz);
    wide yz = magnitude(a->yz + b->yz);
    wide easiest =
        greater(a->xx + b->xx + xy + xz, greater(a->yy + b->yy + xy + yz, a->zz + b->zz + xz + yz));
    batch->rolling_mass = choose(batch->rolling > 0, 1 / easiest, splat(0));
    batch->rolling_impulse = scale(batch->rolling_impulse, splat(substep));
    batch->start_spin = sub(start->velocity_b.angular, start->velocity_a.angular);
}

/* One mass for both tangents keeps friction round: it is that of the easiest direction. */
static wide friction_inverse_mass(const wide_batch *batch, const wide_point *point) {
    wide3 levers_a[2];
    wide3 levers_b[2];
    wide3 turns_a[2];
    wide3 turns_b[2];
    wide along[2];
    for (int i = 0; i < 2; i++) {
        levers_a[i] = cross(point->arm_a, batch->tangents[i]);
        levers_b[i] = cross(point->arm_b, batch->tangents[i]);
        turns_a[i] = apply(&batch->inverse_inertia_a, levers_a[i]);
        turns_b[i] = apply(&batch->inverse_inertia_b, levers_b[i]);
        along[i] = dot(levers_a[i], turns_a[i]) + dot(levers_b[i], turns_b[i]);
    }
    wide across = dot(levers_a[0], turns_a[1]) + dot(levers_b[0], turns_b[1]);
    wide spread = (along[0] - along[1]) * 0.5F;
    return batch->inverse_mass_a + batch->inverse_mass_b + (along[0] + along[1]) * 0.5F +
           root(spread * spread + across * across);
}

static void load_point(const wide_batch *batch, const batch_start *start, wide_point *point,
                       float *const records[OD_LANES], wide_mask present, float substep) {
    wide4 side_a = gather(records, FLOAT_OFFSET(arm_a));
    wide4 side_b = gather(records, FLOAT_OFFSET(arm_b));
    wide4 last = gather(records, FLOAT_OFFSET(last_friction_force));
    point->arm_a = side_a.v;
    point->arm_b = side_b.v;
    point->separation = point->start_separation = side_a.w;
    point->lever_a = cross(point->arm_a, batch->normal);
    point->lever_b = cross(point->arm_b, batch->normal);
    point->turn_a = apply(&batch->inverse_inertia_a, point->lever_a);
    point->turn_b = apply(&batch->inverse_inertia_b, point->lever_b);

    wide inverse_mass = batch->inverse_mass_a + batch->inverse_mass_b +
                        dot(point->lever_a, point->turn_a) + dot(point->lever_b, point->turn_b);
    point->mass = choose(present, 1 / inverse_mass, splat(0));
    point->mass_scale =
        choose(batch->soft, inverse_mass / (inverse_mass + start->compliance), start->mass_scale);
    point->start_speed =
        dot(relative_velocity(point, &start->velocity_a, &start->velocity_b), batch->normal);
    point->impulse = last.w * substep;
    point->total_impulse = splat(0);
    for (int i = 0; i < 2; i++) {
        point->friction[i] = dot(last.v, batch->tangents[i]) * substep;
        point->total_friction[i] = splat(0);
    }
}

/* The wide form of od_friction_offsets. */
static void draw_friction_in(batch_view view, wide spread) {
    wide_point *points = view.points;
    wide_mask on_a = dot(points->arm_a, points->arm_a) < dot(points->arm_b, points->arm_b);
    wide load = splat(0), lowest = splat(INFINITY);
    for (const wide_point *point = points; point < points + view.count; point++) {
        load += point->impulse;
        lowest = lesser(lowest, choose(point->mass > 0, point->separation, splat(INFINITY)));
    }
    wide weights[OD_MANIFOLD_POINTS];
    wide total = splat(FLT_MIN);
    wide3 moment = {0};
    for (int i = 0; i < view.count; i++) {
        wide_mask is_level =
            (points[i].mass > 0) & (points[i].separation <= lowest + (float)OD_LEVEL_GAP);
        weights[i] = choose(load > FLT_MIN / FLT_EPSILON, points[i].impulse,
                            choose(is_level, splat(1), splat(0)));
        moment = add(moment, scale(choose3(on_a, points[i].arm_a, points[i].arm_b), weights[i]));
        total += weights[i];
    }
    wide3 center = scale(moment, 1 / total);
    for (wide_point *point = points; point < points + view.count; point++) {
        wide3 inwards = sub(center, choose3(on_a, point->arm_a, point->arm_b));
        inwards = sub(inwards, scale(view.batch->normal, dot(inwards, view.batch->normal)));
        inwards = scale(inwards, choose(weights[point - points] > 0, 1 - spread, splat(0)));
        point->arm_a = add(point->arm_a, inwards);
        point->arm_b = add(point->arm_b, inwards);
    }
}

static void load_friction(const wide_batch *batch, const batch_start *start, wide_point *point) {
    point->friction_mass =
        choose(point->mass > 0, 1 / friction_inverse_mass(batch, point), splat(0));
    wide3 slip = sub(relative_velocity(point, &start->velocity_a, &start->velocity_b),
                     start->surface_velocity);
    for (int i = 0; i < 2; i++) {
        point->start_slip[i] = dot(slip, batch->tangents[i]);
    }
}

/* The wide form of od_manifold_sticking_velocity, which says why. */
static void aim_along_chord(const od_kernel_work *work, batch_start *start) {
    wide3 a = start->velocity_a.angular;
    wide3 b = start->velocity_b.angular;
    wide3 shared = choose3(dot(a, a) < dot(b, b), a, b);
    wide3 bend = cross(shared, sub(start->velocity_b.linear, start->velocity_a.linear));
    float lead = (float)work->tick->world->settings.step / 2;
    start->surface_velocity =
        add(start->surface_velocity, scale(sub(bend, start->slip_bend), splat(lead)));
}

void od_load_batch(const od_kernel_work *work, batch_view view) {
    wide_batch *batch = view.batch;
    batch_start start;
    lane_manifolds lanes;
    find_manifolds(work, view, &lanes);
    clear_lanes(work, batch, &start);
    for (int lane = 0; lane < OD_LANES && lanes.manifolds[lane]; lane++) {
        load_lane(work, view, lanes.manifolds[lane], lane, &start);
    }
    choose_tangents(batch);
    if (batch->has_ovals) {
        follow_friction_axis(batch, start.friction_axis);
    }
    gather_inertia(work->inertias, batch->bodies_a, &batch->inverse_mass_a,
                   &batch->inverse_inertia_a);
    gather_inertia(work->inertias, batch->bodies_b, &batch->inverse_mass_b,
                   &batch->inverse_inertia_b);
    start.velocity_a = gather_twist(work->velocities, start.bodies_a);
    start.velocity_b = gather_twist(work->velocities, start.bodies_b);
    aim_along_chord(work, &start);
    if (batch->rolls) {
        load_rolling(batch, &start, work->substep);
    }
    for (int i = 0; i < view.count; i++) {
        float *records[OD_LANES];
        wide_mask present = find_points(&lanes, i, records);
        load_point(batch, &start, &view.points[i], records, present, work->substep);
    }
    if (view.count > 1) {
        draw_friction_in(view, start.spread);
    }
    for (int i = 0; i < view.count; i++) {
        load_friction(batch, &start, &view.points[i]);
    }
}

static wide3 friction_vector(const wide_batch *batch, const wide amounts[2], wide factor) {
    return add(scale(batch->tangents[0], amounts[0] * factor),
               scale(batch->tangents[1], amounts[1] * factor));
}

void od_store_batch(const od_kernel_work *work, batch_view view) {
    const wide_batch *batch = view.batch;
    wide per_tick = splat(1 / work->elapsed);
    wide per_substep = splat(1 / work->substep);
    lane_manifolds lanes;
    find_manifolds(work, view, &lanes);
    for (int i = 0; i < view.count; i++) {
        const wide_point *point = &view.points[i];
        float *records[OD_LANES];
        find_points(&lanes, i, records);
        for (int lane = 0; lane < OD_LANES; lane++) {
            records[lane][FLOAT_OFFSET(separation)] = point->separation[lane];
        }
        scatter(records, FLOAT_OFFSET(friction_force),
                friction_vector(batch, point->total_friction, per_tick),
                point->total_impulse * per_tick);
        scatter(records, FLOAT_OFFSET(last_friction_force),
                friction_vector(batch, point->friction, per_substep), point->impulse * per_substep);
    }
    wide3 torque = scale(batch->rolling_impulse, per_substep);
    for (int lane = 0; batch->rolls && lane < OD_LANES && lanes.manifolds[lane]; lane++) {
        lanes.manifolds[lane]->rolling_torque =
            (od_float3){torque.x[lane], torque.y[lane], torque.z[lane]};
    }
}
