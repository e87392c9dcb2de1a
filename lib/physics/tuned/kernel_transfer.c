/* The kernel's way in and out: patches to batches before the first sub-step, and back after the
 * last. */
#include "physics/tuned/batch.h"

#define FLOAT_OFFSET(field) ((int)(offsetof(od_patch_point, field) / sizeof(float)))

/* Finite, because it is multiplied by the zero mass of a missing point. */
static const float UNLIMITED_SPEED = 1e9F;

/* The patches of a batch. A lane without one gets an empty stand-in. */
typedef struct lane_patches {
    od_patch *patches[OD_LANES];
    od_patch_point no_point;
} lane_patches;

static void find_patches(const od_kernel_work *work, batch_view view, lane_patches *lanes) {
    const od_tick *tick = work->tick;
    lanes->no_point = (od_patch_point){0};
    for (int lane = 0; lane < OD_LANES; lane++) {
        int contact = view.contacts[lane];
        lanes->patches[lane] = contact == OD_NONE
                                   ? NULL
                                   : od_patch_at(tick->world, tick->contacts.items[contact].patch);
    }
}

static wide_mask find_points(lane_patches *lanes, int index, float *records[OD_LANES]) {
    wide_mask present = {0};
    for (int lane = 0; lane < OD_LANES; lane++) {
        od_patch *patch = lanes->patches[lane];
        bool has_point = patch && index < patch->count;
        records[lane] = (float *)(has_point ? &patch->points[index] : &lanes->no_point);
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
    int movers_a[OD_LANES], movers_b[OD_LANES];
    wide_twist velocity_a, velocity_b;
    wide3 surface_velocity;
    wide compliance; /* of a soft surface */
    wide firmness;   /* of a rigid one */
} batch_start;

static void load_lane(const od_kernel_work *work, batch_view view, const od_patch *patch, int lane,
                      batch_start *start) {
    wide_batch *batch = view.batch;
    const int *movers = work->tick->contacts.items[view.contacts[lane]].movers;
    start->movers_a[lane] = movers[0];
    start->movers_b[lane] = movers[1];
    batch->movers_a[lane] =
        work->inertias[movers[0]].values[OD_RECORD_INVERSE_MASS] > 0 ? movers[0] : 0;
    batch->movers_b[lane] =
        work->inertias[movers[1]].values[OD_RECORD_INVERSE_MASS] > 0 ? movers[1] : 0;
    set_lane(&batch->normal, lane, od_pack(patch->normal));
    set_lane(&start->surface_velocity, lane, patch->surface_velocity);
    batch->fastest_push[lane] = patch->fastest_push;
    batch->bend[lane] = patch->bend;
    batch->friction[lane] = (float)patch->surface.friction;
    if (patch->impact && patch->count > 1) {
        batch->strikes = true;
        batch->struck[lane] = -1;
    }
    if (patch->surface.rolling > 0) {
        batch->rolls = true;
        batch->rolling[lane] = (float)patch->surface.rolling;
        set_lane(&batch->rolling_impulse, lane, patch->rolling_torque);
    }
    if (od_surface_is_soft(&patch->surface)) {
        od_softness softness = od_patch_softness(patch, work->substep);
        batch->soft[lane] = -1;
        batch->push_rate[lane] = (float)softness.rate;
        batch->fastest_push[lane] = UNLIMITED_SPEED;
        start->compliance[lane] = (float)softness.compliance;
    }
}

static void gather_inertia(od_record *inertias, const int movers[OD_LANES], wide *inverse_mass,
                           wide33 *inverse_inertia) {
    float *sources[OD_LANES];
    for (int lane = 0; lane < OD_LANES; lane++) {
        sources[lane] = inertias[movers[lane]].values;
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
static wide friction_mobility(const wide_batch *batch, const wide_point *point) {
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

    wide mobility = batch->inverse_mass_a + batch->inverse_mass_b +
                    dot(point->lever_a, point->turn_a) + dot(point->lever_b, point->turn_b);
    point->mass = choose(present, 1 / mobility, splat(0));
    point->firmness =
        choose(batch->soft, mobility / (mobility + start->compliance), start->firmness);
    point->friction_mass = choose(present, 1 / friction_mobility(batch, point), splat(0));

    wide3 velocity = relative_velocity(point, &start->velocity_a, &start->velocity_b);
    point->start_speed = dot(velocity, batch->normal);
    point->impulse = last.w * substep;
    point->total_impulse = splat(0);
    for (int i = 0; i < 2; i++) {
        point->start_slip[i] = dot(sub(velocity, start->surface_velocity), batch->tangents[i]);
        point->friction[i] = dot(last.v, batch->tangents[i]) * substep;
        point->total_friction[i] = splat(0);
    }
}

/* The wide form of od_patch_sticking_velocity, which says why. */
static void aim_along_chord(const od_kernel_work *work, batch_start *start) {
    wide3 a = start->velocity_a.angular;
    wide3 b = start->velocity_b.angular;
    wide_mask a_is_slower = dot(a, a) < dot(b, b);
    wide3 shared = {choose(a_is_slower, a.x, b.x), choose(a_is_slower, a.y, b.y),
                    choose(a_is_slower, a.z, b.z)};
    wide3 bend = cross(shared, sub(start->velocity_b.linear, start->velocity_a.linear));
    float lead = (float)work->tick->world->settings.step / 2;
    start->surface_velocity = add(start->surface_velocity, scale(bend, splat(lead)));
}

void od_load_batch(const od_kernel_work *work, batch_view view) {
    wide_batch *batch = view.batch;
    batch_start start = {.firmness = splat(work->firmness)};
    lane_patches lanes;
    find_patches(work, view, &lanes);
    *batch = (wide_batch){.push_rate = splat((float)OD_PUSH_RATE)};
    for (int lane = 0; lane < OD_LANES && lanes.patches[lane]; lane++) {
        load_lane(work, view, lanes.patches[lane], lane, &start);
    }
    choose_tangents(batch);
    gather_inertia(work->inertias, batch->movers_a, &batch->inverse_mass_a,
                   &batch->inverse_inertia_a);
    gather_inertia(work->inertias, batch->movers_b, &batch->inverse_mass_b,
                   &batch->inverse_inertia_b);
    start.velocity_a = gather_twist(work->velocities, start.movers_a);
    start.velocity_b = gather_twist(work->velocities, start.movers_b);
    aim_along_chord(work, &start);
    if (batch->rolls) {
        load_rolling(batch, &start, work->substep);
    }
    for (int i = 0; i < view.count; i++) {
        float *records[OD_LANES];
        wide_mask present = find_points(&lanes, i, records);
        load_point(batch, &start, &view.points[i], records, present, work->substep);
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
    lane_patches lanes;
    find_patches(work, view, &lanes);
    for (int i = 0; i < view.count; i++) {
        const wide_point *point = &view.points[i];
        float *records[OD_LANES];
        find_points(&lanes, i, records);
        scatter(records, FLOAT_OFFSET(arm_a), point->arm_a, point->separation);
        scatter(records, FLOAT_OFFSET(friction_force),
                friction_vector(batch, point->total_friction, per_tick),
                point->total_impulse * per_tick);
        scatter(records, FLOAT_OFFSET(last_friction_force),
                friction_vector(batch, point->friction, per_substep), point->impulse * per_substep);
    }
    wide3 torque = scale(batch->rolling_impulse, per_substep);
    for (int lane = 0; batch->rolls && lane < OD_LANES && lanes.patches[lane]; lane++) {
        lanes.patches[lane]->rolling_torque =
            (od_float3){torque.x[lane], torque.y[lane], torque.z[lane]};
    }
}
