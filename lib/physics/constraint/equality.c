/* A loop's joint is a spring on the error that it will have after the sub-step, as in SHAKE.
 *
 * How stiff it is depends on the direction. Where the tree's joints can take an error away, it is
 * as good as rigid. Where they cannot, the loop is redundant, and the error is one of manufacture
 * or of rounding: there it is soft, so that the mechanism turns as a real one would. The two are
 * told apart by geometry alone. With G = J J' for the loops' dimensionless Jacobian J, a loop's
 * rows are multiplied by its block of the Schur complement of  1 + G / s^2,  given the loops before
 * it. */
#include "physics/constraint/equality.h"

#include "base/scalar.h"
#include "physics/articulation/kinematics.h"

/* s: a direction in which the joints move the cut by less than this share is redundant. */
static const double REDUNDANT_SHARE = 0.01;

/* In rad/s, of the island's mass on the spring: in a redundant direction, and in all of a net. */
static const double REDUNDANT_FREQUENCY = 500;
static const double NET_FREQUENCY = 2000;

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

/* The link of one of a loop's ends. The root stands for whatever is not dynamic. */
static int end_of(const od_world *world, const od_tree_step *tree, const od_joint_data *joint,
                  int side) {
    int link =
        joint->rigids[side] == OD_NONE ? OD_NONE : world->rigids.items[joint->rigids[side]].link;
    return link == OD_NONE ? 0 : link - tree->articulation->first_link;
}

/* Takes the end that is farther from the root up to its parent, and returns which that was. */
static int climb(const od_tree_step *tree, int ends[2], const od_link **link) {
    int side = ends[1] > ends[0];
    *link = &tree->links[ends[side]];
    ends[side] = (*link)->parent;
    return side;
}

/* A length that makes the loop's turns and slides alike, and how many dofs it has. */
static double measure_loop(const od_tree_step *tree, const int cut[2], const od_joint_frame *frame,
                           int *dof_count) {
    int moving = cut[1] > 0;
    od_vec3 anchor = od_add(tree->links[cut[moving]].from_root, frame->arms[moving]);
    double length = 0;
    *dof_count = 0;
    for (int ends[2] = {cut[0], cut[1]}; ends[0] != ends[1];) {
        const od_link *link = NULL;
        climb(tree, ends, &link);
        length = od_max(length, od_distance(od_add(link->from_root, link->arm), anchor));
        *dof_count += link->dof_count;
    }
    return od_max(length, REDUNDANT_SHARE * tree->articulation->size);
}

/* One row of J, over every dof of the tree. */
static void write_jacobian(const od_tree_step *tree, const int cut[2], const od_equality *equality,
                           double length, double scale, double *row) {
    for (int ends[2] = {cut[0], cut[1]}; ends[0] != ends[1];) {
        const od_link *link = NULL;
        int side = climb(tree, ends, &link);
        od_twist wrench = od_shift_wrench(
            &equality->wrenches[side], od_sub(tree->links[cut[side]].from_root, link->from_root));
        for (int k = 0; k < link->dof_count; k++) {
            row[(link - tree->links) * OD_MAX_LINK_DOFS + k] =
                od_twist_dot(&wrench, &link->subspace[k]) *
                (link->axes[k].slides ? scale : scale / length);
        }
    }
}

/* Appends the rows, in metres a second. In a tree, it also writes their J / s to `jacobian`. */
static void add_loop(od_substep *substep, const od_tree_step *tree, const od_joint_data *joint,
                     double *jacobian) {
    const od_tick_joint *entry = &substep->tick->joints.items[joint->entry];
    int cut[2] = {0};
    int dof_count = 0;
    double length = tree->articulation->size;
    if (jacobian) {
        cut[0] = end_of(substep->tick->world, tree, joint, 0);
        cut[1] = end_of(substep->tick->world, tree, joint, 1);
        length = measure_loop(tree, cut, &entry->frame, &dof_count);
    }
    double frequency = jacobian ? REDUNDANT_FREQUENCY : NET_FREQUENCY;
    od_row rows[OD_MAX_CONSTRAINT_ROWS];
    int count = od_constraint_rows(joint, &entry->frame, rows);
    for (int i = 0; i < count; i++) {
        od_equality *equality = &substep->equalities.items[substep->equalities.count++];
        *equality = (od_equality){.compliance =
                                      1 / (substep->mass * frequency * frequency * substep->length),
                                  .joint = joint->entry};
        add_terms(equality, &rows[i], entry->bodies, rows[i].angular ? length : 1);
        if (jacobian && dof_count > 0) {
            write_jacobian(
                tree, cut, equality, length, 1 / (REDUNDANT_SHARE * sqrt(dof_count)),
                &jacobian[(size_t)i * tree->articulation->link_count * OD_MAX_LINK_DOFS]);
        }
    }
}

static double dot_arrays(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* The lower triangle of L, for  L L' = 1 + J J'. */
static void factor_gram(const double *jacobian, size_t rows, size_t columns, double *factor) {
    for (size_t i = 0; i < rows; i++) {
        for (size_t k = 0; k <= i; k++) {
            double entry = dot_arrays(&jacobian[i * columns], &jacobian[k * columns], columns) -
                           dot_arrays(&factor[i * rows], &factor[k * rows], k);
            factor[i * rows + k] = k == i ? sqrt(entry + 1) : entry / factor[k * rows + k];
        }
    }
}

/* Multiplies one loop's rows by B B', where B is its diagonal block of L. */
static void stiffen(od_equality *rows, size_t count, const double *block, size_t stride) {
    od_twist mixed[OD_MAX_CONSTRAINT_ROWS][2] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++) {
            double weight = dot_arrays(&block[i * stride], &block[k * stride], (i < k ? i : k) + 1);
            od_twist_accumulate(&mixed[i][0], &rows[k].wrenches[0], weight);
            od_twist_accumulate(&mixed[i][1], &rows[k].wrenches[1], weight);
        }
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(rows[i].wrenches, mixed[i], sizeof mixed[i]);
    }
}

static bool add_loops(od_substep *substep, const od_tree_step *tree) {
    const od_joint_data *joints = substep->tick->world->joints.items;
    int first = substep->equalities.count;
    int most_rows = 0;
    for (int i = tree->articulation->first_loop; i != OD_NONE; i = joints[i].next_loop) {
        most_rows += OD_MAX_CONSTRAINT_ROWS;
    }
    bool is_tree = tree->articulation->net == 0;
    int columns = tree->articulation->link_count * OD_MAX_LINK_DOFS;
    if (!od_array_reserve(&substep->equalities, first + most_rows) ||
        !od_array_resize(&substep->gram, is_tree ? most_rows * (columns + most_rows) : 1)) {
        return false;
    }
    double *jacobian = substep->gram.items;
    memset(jacobian, 0, (size_t)substep->gram.count * sizeof *jacobian);
    for (int i = tree->articulation->first_loop; i != OD_NONE; i = joints[i].next_loop) {
        size_t row = (size_t)(substep->equalities.count - first);
        add_loop(substep, tree, &joints[i], is_tree ? &jacobian[row * columns] : NULL);
    }
    size_t count = is_tree ? (size_t)(substep->equalities.count - first) : 0;
    od_equality *rows = &substep->equalities.items[first];
    double *factor = &jacobian[count * columns];
    factor_gram(jacobian, count, (size_t)columns, factor);
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && rows[end].joint == rows[begin].joint) {
            end++;
        }
        stiffen(&rows[begin], end - begin, &factor[begin * count + begin], count);
    }
    return true;
}

bool od_list_equalities(od_substep *substep) {
    const od_tick *tick = substep->tick;
    bool listed = true;
    substep->equalities.count = 0;
    for (int i = 0; i < substep->trees.count && listed; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        listed = tree->articulation->first_loop == OD_NONE || add_loops(substep, tree);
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

static void predict_poses(const od_substep *substep, const od_tree_step *tree) {
    od_pose *poses = &substep->next_poses.items[tree->bodies - substep->bodies.items];
    od_twist moved = od_twist_scale(tree->bodies->end.twist, substep->length);
    poses[0] = od_displace(tree->links->pose, &moved);
    for (int i = 1; i < tree->articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        od_link_position position =
            od_link_advanced(link, &link->position, tree->bodies[i].end.v, substep->length);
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

/* Sets the velocities of one loop's rows, and returns the end of those. What an edit has opened is
 * closed by a push, and gives the bodies no speed. */
static od_equality *aim_loop(od_substep *substep, od_equality *row, const od_equality *end) {
    od_joint_data *joint = joint_of(substep, row);
    const od_joint_frame *frame = &substep->tick->joints.items[joint->entry].frame;
    od_twist twists[2];
    od_twist error = predict_error(substep, joint, twists);
    od_twist present = od_joint_error(joint, frame);
    od_twist opening = joint->is_open ? present : (od_twist){0};
    double gap = sqrt(od_twist_dot(&opening, &opening));
    joint->is_open = gap > SLOP;
    double push_rate = od_min(1 / substep->length, RECOVERY_SPEED / od_max(gap, SLOP));

    /* As motions of the child about its centre. */
    error = od_twist_sub(error, opening);
    error = od_shift_motion(&error, od_negate(frame->arms[1]));
    present = od_twist_sub(present, opening);
    present = od_shift_motion(&present, od_negate(frame->arms[1]));
    opening = od_shift_motion(&opening, od_negate(frame->arms[1]));
    for (; row < end && row->joint == joint->entry && !row->couples; row++) {
        row->velocity = od_twist_dot(&row->wrenches[0], &twists[0]) +
                        od_twist_dot(&row->wrenches[1], &twists[1]) -
                        od_twist_dot(&row->wrenches[1], &error) / substep->length;
        row->curving = row->velocity + od_twist_dot(&row->wrenches[1], &present) / substep->length;
        row->push = -push_rate * od_twist_dot(&row->wrenches[1], &opening);
    }
    return row;
}

void od_aim_loops(od_substep *substep) {
    if (substep->equalities.count == 0) {
        return;
    }
    for (int i = 0; i < substep->trees.count; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        if (tree->articulation->first_loop != OD_NONE || tree->articulation->net != 0) {
            predict_poses(substep, tree);
        }
    }
    od_equality *row = substep->equalities.items;
    const od_equality *end = row + substep->equalities.count;
    while (row < end && !row->couples) {
        row = aim_loop(substep, row, end);
    }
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
