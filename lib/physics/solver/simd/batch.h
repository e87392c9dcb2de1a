/* Manifolds side by side in lanes. Only the two halves of the kernel include this. */
#ifndef OD_PHYSICS_SOLVER_SIMD_BATCH_H
#define OD_PHYSICS_SOLVER_SIMD_BATCH_H

#include "physics/contact/friction.h"
#include "physics/solver/simd/kernel.h"
#include "physics/solver/simd/lanes.h"

typedef struct wide_point {
    wide3 lever_a, lever_b; /* arm x normal */
    wide3 turn_a, turn_b;   /* the spin that a unit normal impulse gives */
    wide start_speed;       /* along the normal, at the start of the tick */
    wide start_separation;
    wide separation;
    wide mass;       /* 0 where the lane has no such point */
    wide mass_scale; /* the share of an error in speed that a push corrects */
    wide impulse;
    wide3 arm_a, arm_b; /* to where friction acts */
    wide start_slip[2];
    wide friction_mass;
    wide friction[2];
    wide total_impulse, total_friction[2];
} wide_point;

/* The radii of an od_friction_limit, as shares of the larger. */
typedef struct wide_oval {
    wide across, along;
} wide_oval;

typedef struct wide_batch {
    int bodies_a[OD_LANES], bodies_b[OD_LANES]; /* 0 unless dynamic */
    wide3 normal;
    wide inverse_mass_a, inverse_mass_b;
    wide push_rate;
    wide fastest_push;
    wide bend;
    wide_mask soft;
    wide3 tangents[2];
    wide33 inverse_inertia_a, inverse_inertia_b;
    wide friction;
    bool a_moves, rolls, strikes, has_ovals; /* in any lane */
    wide rolling;                            /* the arm of rolling resistance */
    wide rolling_mass;
    wide3 start_spin;
    wide3 rolling_impulse;
    wide_mask struck;           /* an impact lands on several points */
    wide_oval sliding, turning; /* about the first tangent, and about the normal */
} wide_batch;

typedef struct wide_twist {
    wide3 linear, angular;
} wide_twist;

/* A batch with its points. */
typedef struct batch_view {
    wide_batch *batch;
    wide_point *points;
    int count;
    const int *contacts;
} batch_view;

LANE_FUNCTION batch_view view_batch(const od_kernel_work *work, int index) {
    index += work->first_batch;
    int first = work->first_point[index];
    return (batch_view){(wide_batch *)work->batches + index, (wide_point *)work->points + first,
                        work->first_point[index + 1] - first, work->lanes + index * OD_LANES};
}

LANE_FUNCTION wide_twist gather_twist(od_record *records, const int bodies[OD_LANES]) {
    float *sources[OD_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < OD_LANES; lane++) {
        sources[lane] = records[bodies[lane]].values;
    }
    return (wide_twist){gather(sources, 0).v, gather(sources, 4).v};
}

/* Body 0 is shared by all threads, so what is meant for it goes elsewhere. */
LANE_FUNCTION void scatter_twist(od_record *records, const int bodies[OD_LANES], wide_twist twist) {
    od_record unused;
    float *targets[OD_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < OD_LANES; lane++) {
        targets[lane] = bodies[lane] != 0 ? records[bodies[lane]].values : unused.values;
    }
    scatter(targets, 0, twist.linear, splat(0));
    scatter(targets, 4, twist.angular, splat(0));
}

LANE_FUNCTION wide3 velocity_at(const wide_twist *twist, wide3 arm) {
    return add(twist->linear, cross(twist->angular, arm));
}

/* The velocity of b's point past a's. */
LANE_FUNCTION wide3 relative_velocity(const wide_point *point, const wide_twist *a,
                                      const wide_twist *b) {
    return sub(velocity_at(b, point->arm_b), velocity_at(a, point->arm_a));
}

#define WITH_WIDTH_(name, lanes) name##_##lanes
#define WITH_WIDTH(name, lanes) WITH_WIDTH_(name, lanes)
#define od_load_batch WITH_WIDTH(od_load_batch, OD_LANES)
#define od_store_batch WITH_WIDTH(od_store_batch, OD_LANES)

void od_load_batch(const od_kernel_work *work, batch_view view);
void od_store_batch(const od_kernel_work *work, batch_view view);

/* For a batch that is soon to be loaded or stored. */
LANE_FUNCTION void prefetch_manifolds(const od_kernel_work *work, int index) {
    const int *contacts = work->lanes + (work->first_batch + index) * OD_LANES;
    for (int lane = 0; lane < OD_LANES && contacts[lane] != OD_NONE; lane++) {
        const od_tick_contact *contact = &work->tick->contacts.items[contacts[lane]];
        od_prefetch(od_manifold_at(work->tick->world, contact->manifold),
                    od_manifold_size(contact->point_count));
    }
}

#endif
