/* A loop's joint is a spring on the error that it will have after the sub-step, as in SHAKE.
 *
 * How stiff it is depends on the direction. Where the tree's joints can take an error away, it is
 * as good as rigid. Where they cannot, the loop is redundant, and the error is one of manufacture
 * or of rounding: there the joint has a clearance, so that the mechanism turns as a real one would.
 * A row's leverage tells the two apart, and its stiffness grows steeply with that. */
#include "physics/constraint/equality.h"

#include "base/scalar.h"
#include "physics/articulation/kinematics.h"
#include "physics/constraint/redundancy.h"

#include <float.h>

/* In rad/s, of a loop's mass on its spring: at a leverage of 1 or past the clearance, and at most.
 */
static const double FREQUENCY = 2000;
static const double HIGHEST_FREQUENCY = 1e6;

/* A loop's mass is its island's, but at most this many times its own links', which would otherwise
 * be lost in rounding. */
static const double MOST_MASS_RATIO = 100;

/* A row of far more leverage than this is rigid. One of far less acts as the spring that it is. */
static const double RIGID_LEVERAGE = 100;

/* A net has no tree to give its rows a leverage, so they all have this one. */
static const double NET_LEVERAGE = 3;

/* In m/s. What a loop is off by, the next sub-step makes up for with real speed. */
static const double CURVING_TOLERANCE = 1e-4;

/* Joints that are out of step or apart by more than rounding come together no faster than this. */
static const double SLOP = 1e-7;
static const double RECOVERY_SPEED = 2;

static od_joint_data *joint_of(const od_substep *substep, const od_equality *equality) {
    const od_tick *tick = substep->tick;
    return &tick->world->joints.items[tick->joints.items[equality->joint].joint];
}

static void add_terms(od_equality *equality, const od_row *row, const int bodies[2],
                      double factor) {
    for (int side = 0; side < 2; side++) {
        int term = 0;
        while (term < equality->count && equality->bodies[term] != bodies[side]) {
            term++;
        }
        equality->count = od_max_int(equality->count, term + 1);
        equality->bodies[term] = bodies[side];
        od_twist wrench = od_row_wrench(row, side);
        od_twist_accumulate(&equality->wrenches[term], &wrench, factor);
    }
}

static od_row coupled_row(const od_substep *substep, const od_joint_data *joint) {
    const od_pose poses[2] = {od_start_pose(substep, joint->rigids[0]),
                              od_start_pose(substep, joint->rigids[1])};
    od_joint_frame frame = od_joint_frame_at(substep->tick->world, joint, poses);
    od_row row = od_dof_row(joint, &frame, 0);
    od_joint_bodies(substep->tick->world, joint, row.bodies);
    return row;
}

/* A leader that is asleep is in no island, and stands still. */
static od_tick_joint *leader_of(const od_substep *substep, const od_joint_data *follower) {
    const od_joint_data *leader = &substep->tick->world->joints.items[follower->leader];
    int bodies[2];
    od_joint_bodies(substep->tick->world, leader, bodies);
    bool is_listed = od_step_of(substep, bodies[0]) || od_step_of(substep, bodies[1]);
    return is_listed ? &substep->tick->joints.items[leader->entry] : NULL;
}

static bool add_coupling(od_substep *substep, const od_tick_joint *entry) {
    const od_joint_data *joints = substep->tick->world->joints.items;
    const od_joint_data *follower = &joints[entry->joint];
    const od_tick_joint *leader = leader_of(substep, follower);
    double lead = leader ? leader->positions[0] : joints[follower->leader].dofs[0].position;
    double drift = entry->positions[0] - (follower->multiplier * lead + follower->offset);
    od_equality equality = {
        .force = follower->coupling_force, .joint = follower->entry, .couples = true};
    if (fabs(drift) > SLOP) {
        equality.push = od_clamp(-drift / substep->length, -RECOVERY_SPEED, RECOVERY_SPEED);
    }
    od_row row = coupled_row(substep, follower);
    add_terms(&equality, &row, row.bodies, 1);
    row = coupled_row(substep, &joints[follower->leader]);
    add_terms(&equality, &row, row.bodies, -follower->multiplier);
    return od_array_push(&substep->equalities, equality);
}

/* Appends the rows, in metres a second, and returns how many they are. They are as a net needs
 * them, which is stiff at once, and so has no use for a clearance. */
static int add_loop_rows(od_substep *substep, const od_joint_data *joint, double length,
                         double mass) {
    const od_tick_joint *entry = &substep->tick->joints.items[joint->entry];
    od_row rows[OD_MAX_CONSTRAINT_ROWS];
    int count = od_constraint_rows(joint, &entry->frame, rows);
    for (int i = 0; i < count; i++) {
        od_equality *equality = &substep->equalities.items[substep->equalities.count++];
        *equality = (od_equality){
            .joint = joint->entry, .leverage = NET_LEVERAGE, .mass = mass, .clearance = length};
        add_terms(equality, &rows[i], entry->bodies, rows[i].angular ? length : 1);
    }
    return count;
}

/* Of an error at the anchor, along a row. */
static double error_along(const od_equality *row, const od_joint_frame *frame, od_twist error) {
    od_twist motion = od_shift_motion(&error, od_negate(frame->arms[1]));
    return od_twist_dot(&row->wrenches[1], &motion);
}

static void add_loop(od_substep *substep, const od_tree_step *tree, od_joint_data *joint) {
    od_equality *rows = &substep->equalities.items[substep->equalities.count];
    int count = 0;
    if (tree->articulation->net == 0) {
        od_loop loop = od_measure_loop(substep, tree, joint);
        count = add_loop_rows(substep, joint, loop.length,
                              od_min(substep->mass, MOST_MASS_RATIO * loop.mass));
        od_find_leverages(&loop, rows, count);
    } else {
        count = add_loop_rows(substep, joint, tree->articulation->size, substep->mass);
    }
    const od_joint_frame *frame = &substep->tick->joints.items[joint->entry].frame;
    od_twist error = od_joint_error(joint, frame);
    for (int i = 0; i < count; i++) {
        rows[i].error = error_along(&rows[i], frame, error);
    }
    od_find_dead_points(joint, rows, count);
}

/* Loops share their errors, so all count as open while one is. */
static bool add_loops(od_substep *substep, const od_tree_step *tree) {
    od_world *world = substep->tick->world;
    od_joint_data *joints = world->joints.items;
    const od_articulation *articulation = tree->articulation;
    int first = substep->equalities.count;
    if (!od_array_reserve(&substep->equalities, first + od_most_loop_rows(world, articulation))) {
        return false;
    }
    bool any_open = false;
    for (int i = articulation->first_loop; i != OD_NONE; i = joints[i].next_loop) {
        add_loop(substep, tree, &joints[i]);
        any_open |= joints[i].is_open;
    }
    bool is_lone = joints[articulation->first_loop].next_loop == OD_NONE;
    if (articulation->net != 0 || (is_lone && !any_open)) {
        return true;
    }
    for (int i = articulation->first_loop; i != OD_NONE; i = joints[i].next_loop) {
        joints[i].is_open = any_open;
    }
    return od_find_implied_rows(substep, tree, &substep->equalities.items[first],
                                substep->equalities.count - first);
}

static void predict_poses(const od_substep *substep, const od_tree_step *tree) {
    od_pose *poses = &substep->next_poses.items[tree->bodies - substep->bodies.items];
    od_twist moved = od_twist_scale(tree->bodies->end.twist, substep->length);
    poses[0] = od_displace(tree->links->pose, &moved);
    for (int i = 1; i < tree->articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        od_link_position position = link->position;
        od_advance_position(&position, link, tree->bodies[i].end.v, substep->length);
        poses[i] = od_link_pose_at(link, &position, poses[link->parent]);
    }
}

/* The error after the sub-step, and the two sides' twists that lead to it. */
static od_twist predict_error(const od_substep *substep, const od_joint_data *joint,
                              od_twist twists[2]) {
    const od_tick_joint *entry = &substep->tick->joints.items[joint->entry];
    od_pose poses[2];
    for (int side = 0; side < 2; side++) {
        const od_body_step *step = od_step_of(substep, entry->bodies[side]);
        twists[side] = step ? step->end.twist : od_start_twist(substep, entry->bodies[side]);
        od_twist moved = od_twist_scale(twists[side], substep->length);
        poses[side] = step ? substep->next_poses.items[step - substep->bodies.items]
                           : od_displace(od_start_pose(substep, joint->rigids[side]), &moved);
    }
    od_joint_frame frame = od_joint_frame_at(substep->tick->world, joint, poses);
    return od_joint_error(joint, &frame);
}

/* Two springs act side by side: one on all of the error, and one on what is past the clearance.
 * Gives the row their compliance, and returns the error at which they balance. */
static double set_stiffness(od_equality *row, double error, double step) {
    double past_clearance = fabs(error) > row->clearance;
    double weight =
        od_mobile_share(row) * row->leverage * row->leverage + past_clearance + DBL_EPSILON;
    weight = row->is_at_dead_point ? INFINITY : weight;
    row->compliance =
        (1 / (FREQUENCY * FREQUENCY * weight) + 1 / (HIGHEST_FREQUENCY * HIGHEST_FREQUENCY)) /
        (row->mass * step);
    return copysign(row->clearance, error) * past_clearance / weight;
}

/* Sets how one loop's rows make up for their errors. What an edit has opened is closed by a push,
 * and gives the bodies no speed. */
static void plan_recovery(od_substep *substep, od_equality *rows, const od_equality *end) {
    od_joint_data *joint = joint_of(substep, rows);
    od_tick_joint *entry = &substep->tick->joints.items[joint->entry];
    double h = substep->length;
    double gap = 0;
    entry->is_strained = false;
    for (od_equality *row = rows; row < end; row++) {
        double rest = joint->is_open ? row->error : row->rest;
        rest += set_stiffness(row, row->error - rest, h);
        entry->is_strained |= fabs(row->error - row->rest) > row->clearance;
        row->recovery = (rest - row->error) / h;
        row->push = joint->is_open ? (row->rest - row->error) * od_mobile_share(row) : 0;
        gap += row->push * row->push;
    }
    gap = sqrt(gap);
    joint->is_open = gap > SLOP;
    for (od_equality *row = rows; row < end; row++) {
        row->push *= od_min(1 / h, RECOVERY_SPEED / od_max(gap, SLOP));
    }
}

static bool is_loop_row(const od_substep *substep, int index) {
    return index < substep->equalities.count && !substep->equalities.items[index].couples;
}

static int end_of_loop(const od_substep *substep, int first) {
    const od_equality *rows = substep->equalities.items;
    int end = first;
    while (is_loop_row(substep, end) && rows[end].joint == rows[first].joint) {
        end++;
    }
    return end;
}

/* Returns the largest change that it makes. */
static double follow_curve(od_substep *substep, od_equality *rows, const od_equality *end) {
    const od_joint_data *joint = joint_of(substep, rows);
    const od_joint_frame *frame = &substep->tick->joints.items[joint->entry].frame;
    od_twist twists[2];
    od_twist growth =
        od_twist_sub(predict_error(substep, joint, twists), od_joint_error(joint, frame));
    double change = 0;
    for (od_equality *row = rows; row < end; row++) {
        double curving = od_twist_dot(&row->wrenches[0], &twists[0]) +
                         od_twist_dot(&row->wrenches[1], &twists[1]) -
                         error_along(row, frame, growth) / substep->length;
        change = od_max(change, od_mobile_share(row) * fabs(curving - row->curving));
        row->curving = curving;
    }
    return change;
}

bool od_aim_loops(od_substep *substep) {
    for (int i = 0; i < substep->trees.count && substep->equalities.count > 0; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        if (tree->articulation->first_loop != OD_NONE || tree->articulation->net != 0) {
            predict_poses(substep, tree);
        }
    }
    double change = 0;
    for (int first = 0; is_loop_row(substep, first);) {
        int end = end_of_loop(substep, first);
        change = od_max(change, follow_curve(substep, &substep->equalities.items[first],
                                             &substep->equalities.items[end]));
        first = end;
    }
    return change > CURVING_TOLERANCE;
}

bool od_list_equalities(od_substep *substep) {
    const od_tick *tick = substep->tick;
    bool listed = true;
    substep->equalities.count = 0;
    for (int i = 0; i < substep->trees.count && listed; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        listed = tree->articulation->first_loop == OD_NONE || add_loops(substep, tree);
    }
    for (int first = 0; is_loop_row(substep, first);) {
        int end = end_of_loop(substep, first);
        plan_recovery(substep, &substep->equalities.items[first], &substep->equalities.items[end]);
        first = end;
    }
    od_aim_loops(substep);
    if (substep->island->has_coupling) {
        OD_EACH_JOINT (entry, tick, substep->island) {
            bool follows = tick->world->joints.items[entry->joint].leader != OD_NONE;
            listed = listed && (!follows || add_coupling(substep, entry));
        }
    }
    return listed;
}

static void add_coupling_reaction(const od_substep *substep, const od_equality *equality) {
    od_joint_data *follower = joint_of(substep, equality);
    follower->coupling_force = equality->force;
    od_row row = coupled_row(substep, follower);
    od_add_reaction(&substep->tick->joints.items[equality->joint].reaction, &row, equality->force);
    od_tick_joint *leader = leader_of(substep, follower);
    if (leader) {
        row = coupled_row(substep, &substep->tick->world->joints.items[follower->leader]);
        od_add_reaction(&leader->reaction, &row, -follower->multiplier * equality->force);
    }
}

void od_add_equality_reactions(const od_substep *substep) {
    for (int i = 0; i < substep->equalities.count; i++) {
        const od_equality *equality = &substep->equalities.items[i];
        od_tick_joint *entry = &substep->tick->joints.items[equality->joint];
        if (equality->couples) {
            add_coupling_reaction(substep, equality);
        } else {
            od_twist wrench =
                od_shift_wrench(&equality->wrenches[1], od_negate(entry->frame.arms[1]));
            od_twist_accumulate(&entry->reaction, &wrench, equality->force);
        }
    }
}

void od_note_loop_work(const od_substep *substep) {
    for (int i = 0; i < substep->equalities.count && !substep->equalities.items[i].couples; i++) {
        const od_equality *row = &substep->equalities.items[i];
        od_tree_step *tree = NULL;
        double twice_speed = 0;
        for (int side = 0; side < 2; side++) {
            const od_body_step *step = od_step_of(substep, row->bodies[side]);
            od_twist start = od_start_twist(substep, row->bodies[side]);
            od_twist sum = od_twist_add(start, step ? step->end.twist : start);
            twice_speed += od_twist_dot(&row->wrenches[side], &sum);
            tree = step ? &substep->trees.items[step->tree] : tree;
        }
        if (tree && tree->articulation->net == 0) {
            double impulse = row->force * substep->length;
            double rigidity = row->leverage / (row->leverage + RIGID_LEVERAGE);
            tree->rigid_work += rigidity * impulse * twice_speed / 2;
            tree->elastic_work += (1 - rigidity) * impulse * twice_speed / 2;
        }
    }
}
