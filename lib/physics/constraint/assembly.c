/* Damped least squares (Levenberg-Marquardt) on the loops' errors. The joints that were set go to
 * their positions in short steps, so that the linkage keeps to its branch (continuation). */
#include "physics/constraint/assembly.h"

#include "base/scalar.h"
#include "geometry/indexing.h"
#include "physics/articulation/kinematics.h"
#include "physics/constraint/loop.h"

#include <float.h>

enum { MOST_STEPS = 200000, FEW_ITERATIONS = 2, LAST_ITERATIONS = 12 };

/* In radians, or as shares of the mechanism's size. */
static const double LONGEST_STEP = 0.05;
static const double LEAST_DAMPING = 1e-3;

typedef struct assembly {
    const od_world *world;
    od_tree_step tree;
    od_joint_goal *goals;
    od_given unknown;
    double share_left; /* of the way to the goals */
    od_gram gram;
    double *errors; /* one for each row */
} assembly;

static double unit_of(const assembly *a, bool slides) {
    return slides ? a->tree.articulation->size : 1;
}

/* How readily a dof follows. A spring that is stiff beside the weight that it carries hardly does.
 */
static double freedom_of(const assembly *a, const od_link *link, int dof) {
    double unit = unit_of(a, link->axes[dof].slides), size = a->tree.articulation->size;
    double stiffness =
        dof < 2 ? a->world->joints.items[link->joint].dofs[dof].settings.stiffness : 0;
    double weight = link->carried_mass * OD_EARTH_GRAVITY * size;
    return unit * weight / (weight + stiffness * unit * unit + DBL_MIN);
}

static void keep_within_limits(const assembly *a, od_link *link) {
    const od_joint_data *joint = &a->world->joints.items[link->joint];
    for (int k = 0; k < od_dof_count(joint) && !link->is_ball; k++) {
        const od_coordinate *limits = &joint->dofs[k].settings;
        double start = a->goals[link->joint].given[k] & OD_GIVEN_POSITION ? link->position.q[k]
                                                                          : joint->dofs[k].position;
        link->position.q[k] =
            od_clamp(link->position.q[k], od_min(limits->low, start), od_max(limits->high, start));
    }
}

static double way_to_goal(const assembly *a, int joint, int dof) {
    const od_joint_goal *goal = &a->goals[joint];
    return goal->given[dof] & OD_GIVEN_POSITION
               ? goal->positions[dof] - a->world->joints.items[joint].dofs[dof].position
               : 0;
}

static double waypoint(const assembly *a, int joint, int dof) {
    return a->goals[joint].positions[dof] - a->share_left * way_to_goal(a, joint, dof);
}

/* A loop's cut joint, as the links now stand. */
typedef struct cut {
    od_loop loop;
    od_joint_frame frame;
    od_twist twists[2];
} cut;

static cut place_cut(const assembly *a, const od_joint_data *joint) {
    cut placed = {od_loop_of(a->world, &a->tree, joint)};
    od_pose poses[2] = {od_pose_identity(), od_pose_identity()};
    for (int side = 0; side < 2; side++) {
        if (joint->rigids[side] != OD_NONE) {
            const od_rigid *rigid = &a->world->rigids.items[joint->rigids[side]];
            const od_link *link = &a->tree.links[placed.loop.ends[side]];
            poses[side] = rigid->link != OD_NONE ? link->pose : rigid->pose;
            placed.twists[side] = rigid->link != OD_NONE ? link->velocity.twist : rigid->velocity;
        }
    }
    placed.frame = od_joint_frame_at(a->world, joint, poses);
    return placed;
}

static void add_row(assembly *a, const cut *at, const od_row *row, double error, double rate) {
    const od_twist wrenches[2] = {od_row_wrench(row, 0), od_row_wrench(row, 1)};
    double speed =
        od_twist_dot(&wrenches[0], &at->twists[0]) + od_twist_dot(&wrenches[1], &at->twists[1]);
    double scale = 1 / unit_of(a, !row->angular);
    a->errors[a->gram.rows] = scale * (a->unknown == OD_GIVEN_RATE ? speed - rate : error);
    od_gram_add_row(&a->gram);
    for (od_loop_walk walk = od_walk_loop(&at->loop, wrenches); od_next_in_loop(&walk);) {
        const od_link *link = &a->tree.links[walk.index];
        double *entries = od_gram_add_entries(&a->gram, walk.index);
        for (int k = 0; k < link->dof_count; k++) {
            if (!(a->goals[link->joint].given[k] & a->unknown)) {
                entries[k] =
                    scale * od_twist_dot(&walk.wrench, &link->subspace[k]) * freedom_of(a, link, k);
            }
        }
    }
}

static void add_loop(assembly *a, int index) {
    const od_joint_data *joint = &a->world->joints.items[index];
    cut at = place_cut(a, joint);
    od_twist gap = od_joint_error(joint, &at.frame);
    od_row rows[OD_MAX_CONSTRAINT_ROWS];
    for (int i = 0, count = od_constraint_rows(joint, &at.frame, rows); i < count; i++) {
        add_row(a, &at, &rows[i],
                od_dot(rows[i].direction, rows[i].angular ? gap.angular : gap.linear), 0);
    }
    od_joint_goal *goal = &a->goals[index];
    od_measure_coordinates(joint, &at.frame, goal->reached);
    goal->has_reached = true;
    for (int k = 0; k < od_dof_count(joint); k++) {
        if (goal->given[k] & a->unknown) {
            od_row row = od_dof_row(joint, &at.frame, k);
            add_row(a, &at, &row, goal->reached[k] - waypoint(a, index, k), goal->rates[k]);
        }
    }
}

/* An open loop's redundant rows are no longer so, by about its gap. So that is the damping. */
static void iterate(assembly *a) {
    const od_articulation *articulation = a->tree.articulation;
    od_link *links = a->tree.links;
    od_place_links(links, articulation->link_count);
    od_propagate_velocities(links, articulation->link_count);
    od_gram_clear(&a->gram);
    for (int i = articulation->first_loop; i != OD_NONE; i = a->world->joints.items[i].next_loop) {
        add_loop(a, i);
    }
    double damping = LEAST_DAMPING;
    for (int i = 0; i < a->gram.rows && a->unknown == OD_GIVEN_POSITION; i++) {
        damping = od_max(damping, fabs(a->errors[i]));
    }
    od_gram_factor(&a->gram, damping * damping);
    od_gram_solve(&a->gram, a->errors);
    for (od_link *link = links + 1; link < links + articulation->link_count; link++) {
        od_link_velocity change = {0};
        od_gram_combine(&a->gram, (int)(link - links), a->errors, change.v);
        for (int k = 0; k < link->dof_count; k++) {
            change.v[k] *= freedom_of(a, link, k);
            a->goals[link->joint].stride[k] -= change.v[k];
        }
        if (a->unknown == OD_GIVEN_RATE) {
            od_add_link_velocity(&link->velocity, &change, -1);
        } else {
            od_advance_position(&link->position, link, change.v, -1);
            keep_within_limits(a, link);
        }
    }
}

/* Returns the steps that it needs, and notes whether it is given a rate. */
static double prepare_joint(const assembly *a, int index, bool *has_rates) {
    const od_joint_data *joint = &a->world->joints.items[index];
    double farthest = 0;
    for (int k = 0; k < od_dof_count(joint); k++) {
        a->goals[index].reached[k] = joint->dofs[k].position;
        *has_rates |= (a->goals[index].given[k] & OD_GIVEN_RATE) != 0;
        farthest = od_max(farthest, fabs(way_to_goal(a, index, k)));
    }
    return ceil(farthest / unit_of(a, joint->type == OD_JOINT_SLIDER) / LONGEST_STEP);
}

/* The joints that follow go on as in the step before, which takes them straight through a dead
 * point. */
static void predict(const assembly *a) {
    for (int i = 1; i < a->tree.articulation->link_count; i++) {
        od_link *link = &a->tree.links[i];
        od_advance_position(&link->position, link, a->goals[link->joint].stride, 1);
        for (int k = 0; k < link->dof_count; k++) {
            if (a->goals[link->joint].given[k] & OD_GIVEN_POSITION) {
                link->position.q[k] = waypoint(a, link->joint, k);
            }
        }
    }
}

static void follow_goals(assembly *a) {
    const od_articulation *articulation = a->tree.articulation;
    double needed = 0;
    bool has_rates = false;
    for (int i = 1; i < articulation->link_count; i++) {
        needed = od_max(needed, prepare_joint(a, a->tree.links[i].joint, &has_rates));
    }
    for (int i = articulation->first_loop; i != OD_NONE; i = a->world->joints.items[i].next_loop) {
        needed = od_max(needed, prepare_joint(a, i, &has_rates));
    }
    for (int steps = (int)od_min(needed, MOST_STEPS), left = steps - 1; left >= 0; left--) {
        a->share_left = (double)left / steps;
        predict(a);
        for (int i = 0; i < (left > 0 ? FEW_ITERATIONS : LAST_ITERATIONS); i++) {
            iterate(a);
        }
    }
    a->unknown = OD_GIVEN_RATE;
    for (int i = 0; has_rates && i < FEW_ITERATIONS; i++) {
        iterate(a);
    }
}

bool od_assemble(const od_world *world, od_articulation *articulation, od_link *links,
                 od_joint_goal *goals) {
    int rows = od_most_loop_rows(world, articulation);
    assembly a = {world,
                  {articulation, links},
                  goals,
                  OD_GIVEN_POSITION,
                  .errors = od_allocate_zeroed(rows, sizeof(double))};
    bool has_room =
        a.errors && od_gram_reset(&a.gram, rows, articulation->link_count, OD_MAX_LINK_DOFS);
    if (has_room) {
        follow_goals(&a);
    }
    od_gram_free(&a.gram);
    free(a.errors);
    return has_room;
}
