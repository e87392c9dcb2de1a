/* The kernel's passes over batches: projected Gauss-Seidel, OD_LANES manifolds at a time. */
#include "base/unused.h"
#include "physics/solver/simd/batch.h"

enum { SWEEPS_FOR_IMPACTS = 5, FETCH_DISTANCE = 3 };

/* The changes of velocity on both sides of a batch, while it is being solved. A batch that lies on
 * the ground has none on its first side, which spares nearly half of the work. */
typedef struct sides {
    wide_twist a, b;
    bool a_moves;
} sides;

LANE_FUNCTION sides gather_sides(od_record *records, const wide_batch *batch, bool a_moves) {
    sides both = {.b = gather_twist(records, batch->bodies_b), .a_moves = a_moves};
    if (a_moves) {
        both.a = gather_twist(records, batch->bodies_a);
    }
    return both;
}

LANE_FUNCTION void scatter_sides(od_record *records, const wide_batch *batch, const sides *both) {
    if (both->a_moves) {
        scatter_twist(records, batch->bodies_a, both->a);
    }
    scatter_twist(records, batch->bodies_b, both->b);
}

LANE_FUNCTION wide along_normal(const wide_batch *batch, const wide_point *point,
                                const sides *both) {
    if (!both->a_moves) {
        return dot(both->b.linear, batch->normal) + dot(point->lever_b, both->b.angular);
    }
    return dot(sub(both->b.linear, both->a.linear), batch->normal) +
           (dot(point->lever_b, both->b.angular) - dot(point->lever_a, both->a.angular));
}

LANE_FUNCTION void apply_normal(const wide_batch *batch, const wide_point *point, sides *both,
                                wide impulse) {
    if (both->a_moves) {
        both->a.linear = sub(both->a.linear, scale(batch->normal, impulse * batch->inverse_mass_a));
        both->a.angular = sub(both->a.angular, scale(point->turn_a, impulse));
    }
    both->b.linear = add(both->b.linear, scale(batch->normal, impulse * batch->inverse_mass_b));
    both->b.angular = add(both->b.angular, scale(point->turn_b, impulse));
}

LANE_FUNCTION void apply_torques(const wide_batch *batch, sides *both, wide3 on_a, wide3 on_b) {
    if (both->a_moves) {
        both->a.angular = sub(both->a.angular, apply(&batch->inverse_inertia_a, on_a));
    }
    both->b.angular = add(both->b.angular, apply(&batch->inverse_inertia_b, on_b));
}

LANE_FUNCTION void apply_friction(const wide_batch *batch, const wide_point *point, sides *both,
                                  wide first, wide second) {
    wide3 impulse = add(scale(batch->tangents[0], first), scale(batch->tangents[1], second));
    if (both->a_moves) {
        both->a.linear = sub(both->a.linear, scale(impulse, batch->inverse_mass_a));
    }
    both->b.linear = add(both->b.linear, scale(impulse, batch->inverse_mass_b));
    apply_torques(batch, both, cross(point->arm_a, impulse), cross(point->arm_b, impulse));
}

/* What brings a vector of this squared length within a circle. */
LANE_FUNCTION wide shrink_to(wide length_squared, wide radius) {
    return choose(length_squared > radius * radius, radius / root(length_squared), splat(1));
}

/* The wide form of od_project_on_oval, from the squared lengths of the two parts. A round limit
 * comes out just as it does alone, whatever the other lanes hold. */
static wide_oval shrink_to_oval(wide_oval parts, wide_oval shape, wide radius) {
    const wide squares[2] = {shape.across * shape.across, shape.along * shape.along};
    const wide moments[2] = {shape.across * root(parts.across) / radius,
                             shape.along * root(parts.along) / radius};
    wide multiplier = greater(greater(moments[0] - squares[0], moments[1] - squares[1]), splat(0));
    for (int step = 0; step < OD_PROJECTION_STEPS; step++) {
        wide gauge_squared = splat(0), slope = splat(0);
        for (int i = 0; i < 2; i++) {
            wide part = moments[i] / (squares[i] + multiplier);
            gauge_squared += part * part;
            slope += part * part / (squares[i] + multiplier);
        }
        multiplier +=
            choose(gauge_squared > 1, gauge_squared * (root(gauge_squared) - 1) / slope, splat(0));
    }
    wide_mask is_oval = (shape.across != shape.along) & (radius > 0);
    wide round = shrink_to(parts.across + parts.along, radius);
    return (wide_oval){choose(is_oval, squares[0] / (squares[0] + multiplier), round),
                       choose(is_oval, squares[1] / (squares[1] + multiplier), round)};
}

LANE_FUNCTION wide_oval shrink_friction(const wide_batch *batch, wide_oval parts, wide_oval shape,
                                        wide radius) {
    if (batch->has_ovals) {
        return shrink_to_oval(parts, shape, radius);
    }
    wide round = shrink_to(parts.across + parts.along, radius);
    return (wide_oval){round, round};
}

/* A gap may close within the sub-step; an overlap must shrink. */
LANE_FUNCTION wide allowed_approach(const wide_batch *batch, const wide_point *point,
                                    wide per_substep) {
    wide closing = point->separation * per_substep;
    return choose(closing > 0, closing, closing * batch->push_rate);
}

/* What a pass asks of a point. */
typedef struct demand {
    wide approach; /* the speed that is allowed */
    wide mass_scale;
    wide ceiling; /* of the impulse */
} demand;

LANE_FUNCTION wide wanted_impulse(const wide_batch *batch, const wide_point *point,
                                  const sides *both, const demand *asked) {
    wide excess = along_normal(batch, point, both) + (point->start_speed + asked->approach);
    wide impulse = asked->mass_scale * point->impulse - asked->mass_scale * point->mass * excess;
    return lesser(greater(impulse, splat(0)), asked->ceiling);
}

/* A rigid contact's spring would let an impact sink far in, and throw out what is deep. So it
 * neither gives nor pushes faster than a set speed, whatever force that takes. */
LANE_FUNCTION wide firm_impulse(const wide_batch *batch, const wide_point *point, const sides *both,
                                const demand *asked) {
    wide stopping =
        point->impulse - point->mass * (along_normal(batch, point, both) + point->start_speed);
    wide least = stopping - point->mass * greater(asked->approach, batch->fastest_push);
    wide most = stopping + point->mass * batch->fastest_push;
    wide spring = asked->mass_scale * (stopping - point->mass * asked->approach);
    return lesser(greater(lesser(greater(spring, least), most), splat(0)), asked->ceiling);
}

LANE_FUNCTION void set_impulse(const wide_batch *batch, wide_point *point, sides *both,
                               wide impulse) {
    apply_normal(batch, point, both, impulse - point->impulse);
    point->impulse = impulse;
}

/* Extra sweeps: one alone shares an impact out so unevenly that a box landing flat would spin off.
 */
LANE_FUNCTION void share_impacts(batch_view view, sides *both, const demand *demands) {
    for (int sweep = 0; sweep < SWEEPS_FOR_IMPACTS && view.batch->strikes; sweep++) {
        for (int i = 0; i < view.count; i++) {
            wide_point *point = &view.points[i];
            wide wanted = firm_impulse(view.batch, point, both, &demands[i]);
            set_impulse(view.batch, point, both,
                        choose(view.batch->struck, wanted, point->impulse));
        }
    }
}

LANE_FUNCTION void solve_friction(const wide_batch *batch, wide_point *point, sides *both) {
    wide3 velocity = both->a_moves ? relative_velocity(point, &both->a, &both->b)
                                   : velocity_at(&both->b, point->arm_b);
    wide first = point->friction[0] -
                 point->friction_mass * (dot(velocity, batch->tangents[0]) + point->start_slip[0]);
    wide second = point->friction[1] -
                  point->friction_mass * (dot(velocity, batch->tangents[1]) + point->start_slip[1]);
    wide_oval kept = shrink_friction(batch, (wide_oval){second * second, first * first},
                                     batch->sliding, batch->friction * point->impulse);
    first *= kept.along;
    second *= kept.across;
    apply_friction(batch, point, both, first - point->friction[0], second - point->friction[1]);
    point->friction[0] = first;
    point->friction[1] = second;
}

LANE_FUNCTION void solve_rolling(wide_batch *batch, sides *both, wide load) {
    wide3 spin = add(batch->start_spin, sub(both->b.angular, both->a.angular));
    wide3 impulse = sub(batch->rolling_impulse, scale(spin, batch->rolling_mass));
    wide along = dot(impulse, batch->normal);
    wide3 across = sub(impulse, scale(batch->normal, along));
    wide_oval kept = shrink_friction(batch, (wide_oval){dot(across, across), along * along},
                                     batch->turning, batch->rolling * load);
    impulse = add(scale(across, kept.across), scale(batch->normal, along * kept.along));
    wide3 change = sub(impulse, batch->rolling_impulse);
    apply_torques(batch, both, change, change);
    batch->rolling_impulse = impulse;
}

static void load_and_warm_start(void *context, int begin, int end, OD_UNUSED int worker) {
    const od_kernel_work *work = context;
    for (int index = begin; index < end; index++) {
        batch_view view = view_batch(work, index);
        const wide_batch *batch = view.batch;
        if (work->prefetches && index + 1 < end) {
            prefetch_manifolds(work, index + 1);
        }
        od_load_batch(work, view);
        sides both = gather_sides(work->changes, batch, batch->a_moves);
        for (const wide_point *point = view.points; point < view.points + view.count; point++) {
            apply_normal(batch, point, &both, point->impulse);
            apply_friction(batch, point, &both, point->friction[0], point->friction[1]);
        }
        if (batch->rolls) {
            apply_torques(batch, &both, batch->rolling_impulse, batch->rolling_impulse);
        }
        scatter_sides(work->changes, batch, &both);
    }
}

/* In a large scene the solver mostly waits for memory, so it sends for a later batch early. */
LANE_FUNCTION void prefetch_batch(const od_kernel_work *work, int index) {
    batch_view view = view_batch(work, index);
    od_prefetch(view.batch, offsetof(wide_batch, rolling));
    od_prefetch(view.points, (size_t)view.count * sizeof(wide_point));
}

LANE_FUNCTION void push_batch(const od_kernel_work *work, batch_view view, wide per_substep,
                              bool a_moves) {
    const wide_batch *batch = view.batch;
    sides both = gather_sides(work->changes, batch, a_moves);
    demand demands[OD_MANIFOLD_POINTS];
    wide receding = batch->bend * (work->elapsed + work->substep / 2);
    for (int i = 0; i < view.count; i++) {
        wide_point *point = &view.points[i];
        wide_mask apart = (point->separation > 0) & ~batch->soft;
        demands[i] = (demand){allowed_approach(batch, point, per_substep) + receding,
                              choose(apart, splat(1), point->mass_scale), splat(INFINITY)};
        set_impulse(batch, point, &both, firm_impulse(batch, point, &both, &demands[i]));
    }
    share_impacts(view, &both, demands);
    scatter_sides(work->changes, batch, &both);
}

/* Moves a point on to the end of the sub-step. If it is soft it keeps to its spring. If it is rigid
 * it stops dead, unless it has not arrived: then it may only let go, so that its whole speed is
 * still there to bounce with. */
LANE_FUNCTION demand move_on(const wide_batch *batch, wide_point *point, const sides *shifts,
                             wide elapsed, wide per_substep) {
    wide spring = allowed_approach(batch, point, per_substep);
    wide receding = batch->bend * elapsed;
    point->separation =
        point->start_separation +
        ((point->start_speed + receding * 0.5F) * elapsed + along_normal(batch, point, shifts));
    wide gap = greater(point->separation, splat(0));
    wide_mask on_its_way = (gap > (float)OD_ARRIVAL_GAP) & ~batch->soft;
    return (demand){choose(batch->soft, spring, gap * per_substep + receding),
                    choose(batch->soft, point->mass_scale, splat(1)),
                    choose(on_its_way, point->impulse, splat(INFINITY))};
}

LANE_FUNCTION void resist_motion(batch_view view, sides *both) {
    wide load = splat(0);
    for (wide_point *point = view.points; point < view.points + view.count; point++) {
        solve_friction(view.batch, point, both);
        load += point->impulse;
    }
    if (view.batch->rolls) {
        solve_rolling(view.batch, both, load);
    }
}

LANE_FUNCTION void tally(batch_view view) {
    for (wide_point *point = view.points; point < view.points + view.count; point++) {
        point->total_impulse += point->impulse;
        point->total_friction[0] += point->friction[0];
        point->total_friction[1] += point->friction[1];
    }
}

LANE_FUNCTION void relax_batch(const od_kernel_work *work, batch_view view, wide per_substep,
                               bool a_moves) {
    const wide_batch *batch = view.batch;
    demand demands[OD_MANIFOLD_POINTS];
    sides shifts = gather_sides(work->shifts, batch, a_moves);
    for (int i = 0; i < view.count; i++) {
        demands[i] = move_on(batch, &view.points[i], &shifts, splat(work->elapsed), per_substep);
    }
    sides both = gather_sides(work->changes, batch, a_moves);
    for (int i = 0; i < view.count; i++) {
        wide_point *point = &view.points[i];
        set_impulse(batch, point, &both, wanted_impulse(batch, point, &both, &demands[i]));
    }
    share_impacts(view, &both, demands);
    resist_motion(view, &both);
    if (work->tallies) {
        tally(view);
    }
    scatter_sides(work->changes, batch, &both);
}

/* The compiler makes one version for each pass, and for each value of `a_moves`. */
OD_HOT void sweep(const od_kernel_work *work, int begin, int end, bool pushes) {
    wide per_substep = splat(1 / work->substep);
    for (int index = begin; index < end; index++) {
        if (work->prefetches && index + FETCH_DISTANCE < end) {
            prefetch_batch(work, index + FETCH_DISTANCE);
        }
        batch_view view = view_batch(work, index);
        if (view.batch->a_moves) {
            pushes ? push_batch(work, view, per_substep, true)
                   : relax_batch(work, view, per_substep, true);
        } else {
            pushes ? push_batch(work, view, per_substep, false)
                   : relax_batch(work, view, per_substep, false);
        }
    }
}

static void push(void *context, int begin, int end, OD_UNUSED int worker) {
    sweep(context, begin, end, true);
}

static void relax(void *context, int begin, int end, OD_UNUSED int worker) {
    sweep(context, begin, end, false);
}

static void relax_and_store(void *context, int begin, int end, int worker) {
    const od_kernel_work *work = context;
    for (int index = begin; index < end; index++) {
        if (work->prefetches) {
            prefetch_manifolds(work, index);
        }
        relax(context, index, index + 1, worker);
        od_store_batch(work, view_batch(work, index));
    }
}

const od_kernel WITH_WIDTH(od_kernel, OD_LANES) = {
    .width = OD_LANES,
    .batch_size = sizeof(wide_batch),
    .point_size = sizeof(wide_point),
    .load_and_warm_start = load_and_warm_start,
    .push = push,
    .relax = relax,
    .relax_and_store = relax_and_store,
};
