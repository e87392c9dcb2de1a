#include "physics/solver/simd/closure.h"

#include "base/scalar.h"
#include "physics/state/joint.h"

enum { MOST_CORRECTIONS = 4 };

/* How far a joint may open, in metres and in radians. */
static const double ALLOWED_GAP = 1e-4;
static const double ALLOWED_BEND = 2e-3;

/* In allowances: what a correction may leave without another one. */
static const double NEARLY_CLOSED = 2;

/* A cheap bound, from how far each side turns. All lengths and angles here are squared. */
static bool may_open(const od_tick *tick, const od_tick_joint *entry) {
    const od_joint_frame *frame = &entry->frame;
    const od_twist *parent = &tick->bodies.items[entry->bodies[0]].displacement;
    const od_twist *child = &tick->bodies.items[entry->bodies[1]].displacement;
    double turns[2] = {od_length_squared(parent->angular), od_length_squared(child->angular)};
    double turn = od_max(turns[0], turns[1]);
    double arms = od_length_squared(frame->arms[0]) + od_length_squared(frame->arms[1]);
    double gap = od_length_squared(frame->offset);
    const od_joint_data *joint = &tick->world->joints.items[entry->joint];
    od_joint_type type = joint->type;
    double sliding =
        type == OD_JOINT_SLIDER ? od_length_squared(od_sub(child->linear, parent->linear)) : 0;
    if (type == OD_JOINT_SLIDER || type == OD_JOINT_HINGE2) {
        arms += gap;
        gap = 0;
    }
    double other_turn = od_has_two_axes(joint) ? turn : od_min(turns[0], turns[1]);
    double bend = type == OD_JOINT_BALL ? 0 : turn * other_turn;
    return 2 * (gap + turn * (turn * arms + sliding)) > ALLOWED_GAP * ALLOWED_GAP ||
           bend > ALLOWED_BEND * ALLOWED_BEND;
}

/* The drifts that the present displacements would leave, in the axes of the tick's rows. Returns
 * the largest, as a multiple of its allowance. */
static double measure_joint(const od_tick *tick, const od_joint_data *joint, od_vec3 *gap,
                            od_vec3 *bend) {
    const od_world *world = tick->world;
    const od_tick_joint *entry = &tick->joints.items[joint->entry];
    od_pose poses[2] = {od_pose_identity()};
    for (int side = joint->rigids[0] == OD_NONE ? 1 : 0; side < 2; side++) {
        poses[side] = od_displace(world->rigids.items[joint->rigids[side]].pose,
                                  &tick->bodies.items[entry->bodies[side]].displacement);
    }
    od_joint_frame frame = od_joint_frame_at(world, joint, poses);
    od_row rows[OD_MAX_CONSTRAINT_ROWS];
    double drifts[OD_MAX_CONSTRAINT_ROWS];
    od_constraint_rows(joint, &frame, rows, drifts);
    *gap = *bend = (od_vec3){0};
    int first = joint->suspension_stiffness < INFINITY ? 1 : 0; /* a suspension is meant to move */
    for (int i = first; i < od_constraint_row_count(joint); i++) {
        od_vec3 *sum = rows[i].angular ? bend : gap;
        *sum = od_add_scaled(*sum, rows[i].direction, drifts[i]);
    }
    return od_max(od_length(*gap) / ALLOWED_GAP, od_length(*bend) / ALLOWED_BEND);
}

static double worst_drift(const od_tick *tick, const od_island *island) {
    double worst = 0;
    OD_EACH_JOINT (entry, tick, island) {
        od_vec3 gap;
        od_vec3 bend;
        worst = od_max(worst,
                       measure_joint(tick, &tick->world->joints.items[entry->joint], &gap, &bend));
    }
    return worst;
}

static bool holds_a_joint(const od_equation *equation) {
    return equation->joint && !equation->couples;
}

/* The impulses that take back a share of every drift, into linkages->steps. */
static void solve_for_drifts(od_linkages *linkages, double share) {
    const od_joint_data *measured = NULL;
    od_vec3 gap = {0};
    od_vec3 bend = {0};
    for (int i = 0; i < linkages->equations.count; i++) {
        const od_equation *equation = &linkages->equations.items[i];
        linkages->steps.items[i] = 0;
        if (!holds_a_joint(equation)) {
            continue;
        }
        if (equation->joint != measured) {
            measured = equation->joint;
            measure_joint(linkages->tick, measured, &gap, &bend);
        }
        double drift = od_dot(equation->row.direction, equation->row.angular ? bend : gap);
        linkages->steps.items[i] = -share * drift / linkages->tick->world->settings.step;
    }
    od_skyline_solve(&linkages->skyline, 0, linkages->equations.count, linkages->steps.items);
}

/* Motors, stops and friction hold against the correction as far as their bounds allow. Returns the
 * first equation that had to let go, or the count. */
static int release_overruns(od_linkages *linkages) {
    int first = linkages->equations.count;
    for (int i = first - 1; i >= 0; i--) {
        const od_equation *equation = &linkages->equations.items[i];
        od_skyline_row *row = &linkages->skyline.rows.items[i];
        double wanted = equation->impulse + equation->total + linkages->steps.items[i];
        if (!row->left_out && (wanted < equation->low || wanted > equation->high)) {
            row->left_out = true;
            row->factored = false;
            first = i;
        }
    }
    return first;
}

static void find_correction(od_linkages *linkages, double share) {
    int count = linkages->equations.count;
    solve_for_drifts(linkages, share);
    for (int first = release_overruns(linkages); first < count;
         first = release_overruns(linkages)) {
        od_skyline_factor(&linkages->skyline, first, count);
        solve_for_drifts(linkages, share);
    }
}

/* Moves the members by the correction for a sign of 1, or back again for -1. */
static void apply_correction(const od_linkages *linkages, double sign) {
    const od_tick *tick = linkages->tick;
    for (int i = 0; i < linkages->terms.count; i++) {
        const od_term *term = &linkages->terms.items[i];
        double impulse = sign * linkages->steps.items[term->equation];
        od_twist_accumulate(&linkages->members.items[term->body].closing_velocity, &term->response,
                            impulse);
        od_twist_accumulate(&tick->bodies.items[term->body].displacement, &term->response,
                            impulse * tick->world->settings.step);
    }
    for (int i = 0; i < linkages->equations.count; i++) {
        linkages->equations.items[i].total += sign * linkages->steps.items[i];
    }
}

/* Holding a joint shut against a turn takes energy, and the correction's velocity gives it back.
 * In a whipping chain it would give far more, so this is the share at which the joints do no work:
 * keeping a share s of it, they do  a s^2 / 2 + b s + c. */
static double workless_share(const od_linkages *linkages) {
    double a = 0;
    double b = 0;
    double c = 0;
    for (int i = 0; i < linkages->terms.count; i++) {
        const od_term *term = &linkages->terms.items[i];
        a += linkages->equations.items[term->equation].total *
             od_twist_dot(&term->wrench, &linkages->members.items[term->body].closing_velocity);
    }
    for (int i = 0; i < linkages->equations.count; i++) {
        const od_equation *equation = &linkages->equations.items[i];
        const od_row *row = &equation->row;
        if (holds_a_joint(equation) && row->compliance == 0) {
            const od_twist *reaction = &equation->joint->reaction;
            double force =
                od_dot(row->direction, row->angular ? reaction->angular : reaction->linear);
            double mean_speed = row->velocity - equation->target / 2;
            b += equation->total * row->velocity;
            c += force * linkages->tick->world->settings.step * mean_speed;
        }
    }
    if (a / 2 + b + c <= 0) {
        return 1;
    }
    return a > 0 ? od_clamp((sqrt(od_max(b * b - 2 * a * c, 0)) - b) / a, 0, 1) : 0;
}

static void keep_velocity(const od_linkages *linkages, double share) {
    const od_tick *tick = linkages->tick;
    for (int i = 0; i < linkages->terms.count; i++) {
        const od_term *term = &linkages->terms.items[i];
        od_twist_accumulate(&tick->bodies.items[term->body].change, &term->response,
                            share * linkages->equations.items[term->equation].total);
    }
    for (int i = 0; i < linkages->equations.count; i++) {
        const od_equation *equation = &linkages->equations.items[i];
        double force = share * equation->total / tick->world->settings.step;
        od_equation_report(tick->world, equation,
                           equation->answer ? *equation->answer + force : force);
    }
}

static bool close_island(od_linkages *linkages, od_tick *tick, const od_island *island) {
    double worst = worst_drift(tick, island);
    if (!(worst > 1)) {
        return true;
    }
    if (!od_linkages_clear(linkages, tick) ||
        !od_linkages_add(linkages, island, tick->world->settings.step)) {
        return false;
    }
    od_skyline_factor(&linkages->skyline, 0, linkages->equations.count);
    for (int i = 0; i < MOST_CORRECTIONS && worst > (i == 0 ? 1 : NEARLY_CLOSED); i++) {
        find_correction(linkages, 1 - 1 / worst);
        apply_correction(linkages, 1);
        double remaining = worst_drift(tick, island);
        if (!(remaining < worst)) {
            apply_correction(linkages, -1); /* a taut or jammed linkage has no way to close */
            break;
        }
        worst = remaining;
    }
    keep_velocity(linkages, workless_share(linkages));
    return true;
}

bool od_close_joints(od_linkages *linkages, od_tick *tick) {
    for (int i = 0; i < tick->islands.count && tick->joints.count > 0; i++) {
        const od_island *island = &tick->islands.items[i];
        bool at_risk = false;
        OD_EACH_JOINT (entry, tick, island) {
            at_risk = at_risk || may_open(tick, entry);
        }
        if (at_risk && !close_island(linkages, tick, island)) {
            return false;
        }
    }
    return true;
}
