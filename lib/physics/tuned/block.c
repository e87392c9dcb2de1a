#include "physics/tuned/block.h"

#include "base/scalar.h"
#include "physics/contact/patch.h"
#include "physics/contact/rebound.h"
#include "physics/tuned/port.h"

enum { MOST_ITERATIONS = 4 };

static const double SETTLED_SPEED = 1e-7;

static const double JAM_DEPTH = 2e-4;
static const double JAM_MASS_RATIO = 1000;

static od_twist relative_motion(const od_block *block, const od_twist *a, const od_twist *b) {
    return (od_twist){od_sub(od_twist_at(b, block->arms[1]), od_twist_at(a, block->arms[0])),
                      od_sub(b->angular, a->angular)};
}

static od_twist wrench_on(const od_block *block, int side, const od_twist *wrench) {
    od_twist on_b = od_wrench(wrench->linear, block->arms[side]);
    on_b.angular = od_add(on_b.angular, wrench->angular);
    return side == 1 ? on_b : od_twist_scale(on_b, -1);
}

static od_block_row make_row(od_twist wrench, double impulse) {
    return (od_block_row){.wrench = wrench, .impulse = impulse};
}

/* A point's own mass leaps a thousandfold when a motor or a joint's friction takes hold. A spring
 * tuned to it would then break the hold, soften, and let it take hold again, for ever. */
static double spring_give(const od_linkages *linkages, const int movers[2]) {
    return (1 / OD_PUSH_FIRMNESS - 1) *
           (od_port_inverse_bulk(linkages, movers[0]) + od_port_inverse_bulk(linkages, movers[1]));
}

void od_block_load(od_block *block, const od_linkages *linkages, const od_tick_contact *contact,
                   double duration, bool rebound) {
    const od_tick *tick = linkages->tick;
    od_patch *patch = block->patch = od_patch_at(tick->world, contact->patch);
    memcpy(block->movers, contact->movers, sizeof block->movers);
    block->arms[0] = od_unpack(patch->points[0].arm_a);
    block->arms[1] = od_unpack(patch->points[0].arm_b);
    block->duration = duration;
    block->has_struck = false;
    block->give = spring_give(linkages, block->movers);
    block->jam_mass = JAM_MASS_RATIO * (od_port_whole_mass(linkages, block->movers[0]) +
                                        od_port_whole_mass(linkages, block->movers[1]));
    block->start_motion = relative_motion(block, &tick->movers.items[block->movers[0]].velocity,
                                          &tick->movers.items[block->movers[1]].velocity);
    od_vec3 sliding = od_patch_sticking_velocity(patch, &tick->movers.items[block->movers[0]],
                                                 &tick->movers.items[block->movers[1]],
                                                 tick->world->settings.step);
    block->start_motion.linear = od_sub(block->start_motion.linear, sliding);

    od_vec3 axes[3] = {[0] = od_perpendicular(patch->normal), [2] = patch->normal};
    axes[1] = od_cross(patch->normal, axes[0]);
    bool on_a = od_length_squared(block->arms[0]) < od_length_squared(block->arms[1]);
    for (int i = 0; i < patch->count; i++) {
        const od_patch_point *from = &patch->points[i];
        od_block_point *point = &block->points[i];
        od_vec3 offset =
            od_sub(od_unpack(on_a ? from->arm_a : from->arm_b), block->arms[on_a ? 0 : 1]);
        double force = rebound ? from->normal_force : from->last_normal_force;
        od_vec3 friction = od_unpack(rebound ? from->friction_force : from->last_friction_force);
        block->has_struck |= rebound && force > 0;
        point->separation = from->separation;
        point->normal = make_row(od_wrench(patch->normal, offset), force * duration);
        for (int k = 0; k < 2; k++) {
            point->tangents[k] =
                make_row(od_wrench(axes[k], offset), od_dot(friction, axes[k]) * duration);
        }
    }
    for (int k = 0; k < 3 && patch->surface.rolling > 0; k++) {
        double torque = od_dot(od_unpack(patch->rolling_torque), axes[k]);
        block->rolling[k] = make_row((od_twist){.angular = axes[k]}, torque * duration);
    }
    od_block_forget_masses(block);
}

static void apply_to_sides(const od_block *block, od_linkages *linkages, const od_twist *impulse) {
    for (int side = 0; side < 2; side++) {
        od_twist wrench = wrench_on(block, side, impulse);
        od_port_apply(linkages, block->movers[side], &wrench);
    }
}

/* Three for each point, and then those of rolling. */
static int row_count(const od_block *block) {
    return 3 * block->patch->count + (block->patch->surface.rolling > 0 ? 3 : 0);
}

static od_block_row *row_at(od_block *block, int index) {
    if (index >= 3 * block->patch->count) {
        return &block->rolling[index % 3];
    }
    od_block_point *point = &block->points[index / 3];
    return index % 3 == 0 ? &point->normal : &point->tangents[index % 3 - 1];
}

void od_block_warm_start(od_block *block, od_linkages *linkages) {
    od_twist sum = {0};
    for (int i = 0; i < row_count(block); i++) {
        const od_block_row *row = row_at(block, i);
        od_twist_accumulate(&sum, &row->wrench, row->impulse);
    }
    apply_to_sides(block, linkages, &sum);
}

void od_block_mark(od_block *block) {
    for (int i = 0; i < row_count(block); i++) {
        od_block_row *row = row_at(block, i);
        row->mark = row->impulse;
    }
}

void od_block_fall_back(od_block *block, od_linkages *linkages, double share) {
    od_twist sum = {0};
    for (int i = 0; i < row_count(block); i++) {
        od_block_row *row = row_at(block, i);
        double change = (share - 1) * (row->impulse - row->mark);
        row->impulse += change;
        od_twist_accumulate(&sum, &row->wrench, change);
    }
    apply_to_sides(block, linkages, &sum);
}

void od_block_forget_masses(od_block *block) {
    block->rolling_mass = 0;
    for (int i = 0; i < block->patch->count; i++) {
        block->points[i].weighed = false;
    }
}

/* A block while it is being solved. */
typedef struct solving {
    od_block *block;
    const od_linkages *linkages;
    od_twist motion;
    od_twist impulse;      /* what has been added so far */
    double largest_change; /* of speed, in this iteration */
} solving;

/* Returns the row's own speed for a unit impulse. */
static double weigh_row(const solving *work, od_block_row *row) {
    const od_block *block = work->block;
    od_twist changes[2] = {0};
    for (int source = 0; source < 2; source++) {
        od_twist wrench = wrench_on(block, source, &row->wrench);
        for (int side = 0; side < 2 && block->movers[source] != 0; side++) {
            od_port_respond(work->linkages, block->movers[side], block->movers[source], &wrench,
                            &changes[side]);
        }
    }
    row->response = relative_motion(block, &changes[0], &changes[1]);
    return od_twist_dot(&row->wrench, &row->response);
}

static void weigh_point(const solving *work, od_block_point *point) {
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

static inline void set_impulse(solving *work, od_block_row *row, double impulse, double mass) {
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
    bool yields;
} demand;

static demand demand_of(const od_block *block, int index, od_pass pass) {
    const od_block_point *point = &block->points[index];
    double closing = point->separation / block->duration;
    if (od_surface_is_soft(&block->patch->surface)) {
        return (demand){point->spring_speed, INFINITY, true};
    }
    if (pass == OD_PASS_PUSH && closing <= 0) {
        return (demand){closing * OD_PUSH_RATE, INFINITY, true};
    }
    const od_patch_point *source = &block->patch->points[index];
    bool has_arrived =
        source->normal_force > 0 ||
        (block->has_struck && od_strikes_along(source, point->separation, block->duration));
    if (pass == OD_PASS_REBOUND && source->rebound_speed > 0 && has_arrived) {
        return (demand){-source->rebound_speed, INFINITY, false};
    }
    bool on_its_way = pass != OD_PASS_PUSH && point->separation > OD_ARRIVAL_GAP;
    return (demand){od_max(closing, 0), on_its_way ? point->normal.impulse : INFINITY, false};
}

/* Joints forbid this overlap to shrink, so pushing on it would only build up a huge force. Such a
 * point is just a damper, which is enough to stall a motor that drives it deeper. */
static bool is_jammed(const od_block *block, const od_block_point *point) {
    return point->separation < -JAM_DEPTH && point->mass > block->jam_mass &&
           !od_surface_is_soft(&block->patch->surface);
}

static void solve_normal(solving *work, od_block_point *point, const demand *asked) {
    double excess = od_twist_dot(&point->normal.wrench, &work->motion) + asked->approach;
    if (point->normal.impulse == 0 && (excess >= 0 || asked->ceiling == 0)) {
        return;
    }
    if (!point->weighed) {
        weigh_point(work, point);
    }
    const od_patch *patch = work->block->patch;
    if (is_jammed(work->block, point)) {
        double held = point->normal.impulse - point->mass * (excess - asked->approach);
        set_impulse(work, &point->normal, od_max(held, 0) / (1 + point->mass * work->block->give),
                    point->mass);
        return;
    }
    double firmness = asked->yields ? 1 / (1 + point->mass * work->block->give) : 1;
    if (od_surface_is_soft(&patch->surface)) {
        firmness =
            1 / (1 + point->mass * od_patch_softness(patch, work->block->duration).compliance);
    }
    double stopping = point->normal.impulse - point->mass * excess;
    double impulse = firmness * stopping;
    if (asked->yields && !od_surface_is_soft(&patch->surface)) {
        /* As firm_impulse in the vector kernel. */
        double still = stopping + point->mass * asked->approach;
        double room = point->mass * patch->fastest_push;
        impulse = od_clamp(impulse, still - room, still + room);
    }
    set_impulse(work, &point->normal, od_clamp(impulse, 0, asked->ceiling), point->mass);
}

static void solve_friction(solving *work, od_block_point *point) {
    od_block_row *rows = point->tangents;
    double limit = work->block->patch->surface.friction * point->normal.impulse;
    if (limit == 0 && rows[0].impulse == 0 && rows[1].impulse == 0) {
        return;
    }
    if (!point->weighed) {
        weigh_point(work, point);
    }
    const double *slip = point->slip;
    double speeds[2] = {od_twist_dot(&rows[0].wrench, &work->motion),
                        od_twist_dot(&rows[1].wrench, &work->motion)};

    /* Stick exactly if friction allows it. Otherwise step against the slip, and stay in the circle.
     */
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
    od_block *block = work->block;
    od_block_row *rows = block->rolling;
    if (block->rolling_mass == 0) {
        block->rolling_mass =
            1 / (weigh_row(work, &rows[0]) + weigh_row(work, &rows[1]) + weigh_row(work, &rows[2]));
    }
    double limit = 0;
    for (int i = 0; i < block->patch->count; i++) {
        limit += block->patch->surface.rolling * block->points[i].normal.impulse;
    }
    double impulses[3];
    for (int k = 0; k < 3; k++) {
        impulses[k] =
            rows[k].impulse - block->rolling_mass * od_twist_dot(&rows[k].wrench, &work->motion);
    }
    double size = od_length(od_v3(impulses[0], impulses[1], impulses[2]));
    for (int k = 0; k < 3; k++) {
        set_impulse(work, &rows[k], impulses[k] * (size > limit ? limit / size : 1),
                    block->rolling_mass);
    }
}

static od_twist present_motion(const od_block *block, const od_linkages *linkages) {
    od_twist a = od_port_change(linkages, block->movers[0]);
    od_twist b = od_port_change(linkages, block->movers[1]);
    return od_twist_add(block->start_motion, relative_motion(block, &a, &b));
}

double od_block_solve(od_block *block, od_linkages *linkages, od_pass pass) {
    const od_patch *patch = block->patch;
    demand demands[OD_MANIFOLD_POINTS];
    for (int i = 0; i < patch->count; i++) {
        od_block_point *point = &block->points[i];
        if (pass == OD_PASS_PUSH && od_surface_is_soft(&patch->surface)) {
            double rate =
                point->separation > 0 ? 1 : od_patch_softness(patch, block->duration).rate;
            point->spring_speed = rate * point->separation / block->duration;
        }
        demands[i] = demand_of(block, i, pass);
    }
    solving work = {block, linkages, .motion = present_motion(block, linkages)};
    double largest_change = 0;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        work.largest_change = 0;
        for (int i = 0; i < patch->count; i++) {
            solve_normal(&work, &block->points[i], &demands[i]);
        }
        if (patch->surface.rolling > 0 && pass != OD_PASS_REBOUND) {
            solve_rolling(&work);
        }
        for (int i = 0; i < patch->count; i++) {
            solve_friction(&work, &block->points[i]);
        }
        largest_change = od_max(largest_change, work.largest_change);
        if (work.largest_change < SETTLED_SPEED) {
            break;
        }
    }
    if (largest_change > 0) {
        apply_to_sides(block, linkages, &work.impulse);
    }
    return largest_change;
}

void od_block_move(od_block *block, const od_linkages *linkages) {
    od_twist motion = present_motion(block, linkages);
    for (int i = 0; i < block->patch->count; i++) {
        od_block_point *point = &block->points[i];
        point->separation += od_twist_dot(&point->normal.wrench, &motion) * block->duration;
    }
}

void od_block_tally(od_block *block) {
    for (int i = 0; i < row_count(block); i++) {
        od_block_row *row = row_at(block, i);
        row->total += row->impulse;
    }
}

static od_float3 friction_vector(const od_block_point *point, double first, double second) {
    return od_pack(od_add_scaled(od_scale(point->tangents[0].wrench.linear, first),
                                 point->tangents[1].wrench.linear, second));
}

void od_block_store(const od_block *block, double step, bool rebound) {
    od_patch *patch = block->patch;
    for (int i = 0; i < patch->count; i++) {
        const od_block_point *point = &block->points[i];
        const od_block_row *tangents = point->tangents;
        od_patch_point *to = &patch->points[i];
        to->separation = (float)point->separation;
        to->normal_force = (float)(point->normal.total / step);
        to->friction_force =
            friction_vector(point, tangents[0].total / step, tangents[1].total / step);
        if (!rebound) {
            to->last_normal_force = (float)(point->normal.impulse / block->duration);
            to->last_friction_force = friction_vector(point, tangents[0].impulse / block->duration,
                                                      tangents[1].impulse / block->duration);
        } else if (to->rebound_speed > 0) {
            to->last_normal_force = 0;
            to->last_friction_force = (od_float3){0};
        }
    }
    od_vec3 torque = {0};
    for (int k = 0; k < 3 && patch->surface.rolling > 0; k++) {
        torque = od_add_scaled(torque, block->rolling[k].wrench.angular,
                               block->rolling[k].impulse / block->duration);
    }
    patch->rolling_torque = od_pack(torque);
}
