/* The numerical rank of the loops' constraint Jacobian J. A row is redundant if rounding of the
 * mechanism's geometry could account for all that the joints do to it. Its leverage is its squared
 * singular value, over the variance that rounded anchors and axes would give that. So masses do not
 * count, and nor does how short a lever is beside its loop.
 *
 * Within a loop, the rows are the eigenvectors of  J J'.  Among loops, a rank-revealing Cholesky
 * factorisation finds the rows that others imply. */
#include "physics/constraint/redundancy.h"

#include "base/scalar.h"
#include "physics/constraint/eigen.h"

/* In metres and radians: several times what 0.1 mm and 3.14 are off by. A small mechanism is
 * drawn to a share of its size. */
static const double ANCHOR_ROUNDING = 4e-4;
static const double ANCHOR_ROUNDING_SHARE = 0.03;
static const double AXIS_ROUNDING = 1e-2;

/* A row with less leverage in its own loop implies nothing about another. */
static const double LEAST_LEVERAGE = 0.01;

/* Rounding never gives a row as much leverage as the first, and nearly always more than the second.
 */
static const double CLEAR_LEVERAGE = 100, NO_LEVERAGE = 1e-4;
static const double EXACT_FIT = 1e-6;

/* An open loop's geometry is off by this many times its gap. */
static const double OPEN_MARGIN = 3;

static double anchor_rounding(const od_tree_step *tree) {
    return od_min(ANCHOR_ROUNDING, ANCHOR_ROUNDING_SHARE * tree->articulation->size);
}

/* What a unit force along a row asks of one dof, and how rounding would change that. */
typedef struct effect {
    double effort;
    od_vec3 by_anchor, by_axis;
} effect;

/* A slider's effort is weighted so that it is as uncertain as a hinge's. */
static effect effect_on(const od_loop_walk *walk, int dof) {
    const od_link *link = &walk->loop->tree->links[walk->index];
    double rounding = anchor_rounding(walk->loop->tree);
    od_vec3 force = walk->wrench.linear;
    if (link->axes[dof].slides) {
        od_vec3 axis = link->subspace[dof].linear;
        return (effect){od_dot(force, axis) * rounding / AXIS_ROUNDING,
                        .by_axis = od_scale(od_cross(force, axis), rounding)};
    }
    od_vec3 axis = link->subspace[dof].angular;
    od_vec3 moment = od_sub(walk->wrench.angular, od_cross(link->arm, force));
    return (effect){od_dot(moment, axis), od_scale(od_cross(force, axis), rounding),
                    od_scale(od_cross(moment, axis), AXIS_ROUNDING)};
}

/* Over one loop's rows. */
typedef struct loop_forms {
    od_eigen efforts; /* J J', and a little on the diagonal to make it definite */
    double covariance[OD_MAX_CONSTRAINT_ROWS][OD_MAX_CONSTRAINT_ROWS];
} loop_forms;

static void add_effects(loop_forms *forms, const effect *effects, int count) {
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < count; k++) {
            forms->efforts.matrix[i][k] += effects[i].effort * effects[k].effort;
            forms->covariance[i][k] += od_dot(effects[i].by_anchor, effects[k].by_anchor) +
                                       od_dot(effects[i].by_axis, effects[k].by_axis);
        }
    }
}

/* The cut joint is rounded like the others. */
static loop_forms pose_forms(const od_loop *loop, const od_equality *rows, int count,
                             double shift) {
    loop_forms forms = {.efforts.size = count};
    od_loop_walk walks[OD_MAX_CONSTRAINT_ROWS];
    for (int i = 0; i < count; i++) {
        bool is_angular = od_length_squared(rows[i].wrenches[1].linear) == 0;
        double rounding = is_angular ? AXIS_ROUNDING * loop->length : anchor_rounding(loop->tree);
        forms.efforts.matrix[i][i] = shift;
        forms.covariance[i][i] = rounding * rounding;
        walks[i] = od_walk_loop(loop, rows[i].wrenches);
    }
    for (od_loop_walk walk = od_walk_loop(loop, rows->wrenches); od_next_in_loop(&walk);) {
        for (int i = 0; i < count; i++) {
            od_next_in_loop(&walks[i]);
        }
        for (int dof = 0; dof < loop->tree->links[walk.index].dof_count; dof++) {
            effect effects[OD_MAX_CONSTRAINT_ROWS];
            for (int i = 0; i < count; i++) {
                effects[i] = effect_on(&walks[i], dof);
            }
            add_effects(&forms, effects, count);
        }
    }
    return forms;
}

static double variance_along(const loop_forms *forms, const double *vector, int count) {
    double variance = 0;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < count; k++) {
            variance += vector[i] * forms->covariance[i][k] * vector[k];
        }
    }
    return variance;
}

void od_find_leverages(const od_loop *loop, od_equality *rows, int count) {
    double shift = anchor_rounding(loop->tree) * anchor_rounding(loop->tree);
    loop_forms forms = pose_forms(loop, rows, count, shift);
    od_diagonalise(&forms.efforts);
    od_twist wrenches[OD_MAX_CONSTRAINT_ROWS][2];
    for (int i = 0; i < count; i++) {
        memcpy(wrenches[i], rows[i].wrenches, sizeof wrenches[i]);
    }
    for (int i = 0; i < count; i++) {
        const double *vector = forms.efforts.vectors[i];
        double variance = variance_along(&forms, vector, count);
        rows[i].leverage = od_max(forms.efforts.matrix[i][i] - shift, 0) / variance;
        rows[i].clearance = sqrt(variance);
        for (int side = 0; side < 2; side++) {
            rows[i].wrenches[side] = (od_twist){0};
            for (int k = 0; k < count; k++) {
                od_twist_accumulate(&rows[i].wrenches[side], &wrenches[k][side], vector[k]);
            }
        }
    }
}

static int clear_rank(const od_equality *rows, int count) {
    int rank = 0;
    for (int i = 0; i < count; i++) {
        rank += rows[i].leverage > CLEAR_LEVERAGE;
    }
    return rank;
}

/* A row that has had leverage and loses it is not redundant, but at a singular pose. If the linkage
 * fits exactly, the row stays rigid, or a load could push it over into another branch. */
void od_find_dead_points(od_joint_data *joint, od_equality *rows, int count) {
    int rank = clear_rank(rows, count), levered = 0;
    bool is_closed = true;
    for (int i = 0; i < count; i++) {
        levered += rows[i].leverage > NO_LEVERAGE;
        is_closed &= fabs(rows[i].error) < rows[i].clearance;
    }
    joint->rank = od_max_int(joint->rank, is_closed && !joint->is_open ? rank : 0);
    for (int i = 0; i < count && rank < joint->rank && levered <= joint->rank; i++) {
        int place = 0;
        for (int k = 0; k < count; k++) {
            place += rows[k].leverage > rows[i].leverage;
        }
        rows[i].is_at_dead_point =
            place >= rank && place < joint->rank && fabs(rows[i].error) < EXACT_FIT;
    }
}

/* In units of its clearance. */
static void add_jacobian(od_substep *substep, const od_tree_step *tree, const od_equality *row) {
    const od_tick *tick = substep->tick;
    od_loop loop = od_loop_of(tick->world, tree,
                              &tick->world->joints.items[tick->joints.items[row->joint].joint]);
    od_gram_add_row(&substep->gram);
    for (od_loop_walk walk = od_walk_loop(&loop, row->wrenches); od_next_in_loop(&walk);) {
        double *entries = od_gram_add_entries(&substep->gram, walk.index);
        for (int dof = 0; dof < tree->links[walk.index].dof_count; dof++) {
            entries[dof] = effect_on(&walk, dof).effort / row->clearance;
        }
    }
}

/* The combination is what is left of a row, once the pivots before it are taken out. Where that is
 * redundant, its error goes to all of its rows by least squares. So the mechanism does not shift
 * when the order of the pivots changes. `gap` is what an edit has opened those before by. */
static void share_error(od_equality *rows, const int *pivots, int last, const double *combination,
                        double gap) {
    double square = 0, error = 0;
    for (int i = 0; i <= last; i++) {
        square += combination[i] * combination[i];
        error += combination[i] * rows[pivots[i]].error / rows[pivots[i]].clearance;
    }
    od_equality *row = &rows[pivots[last]];
    double doubt = OPEN_MARGIN * gap / row->clearance;
    row->leverage = od_max(1 / square - 1, 0);
    double kept = (1 - od_mobile_share(row)) * error / square;
    row->leverage /= 1 + doubt * doubt;
    for (int i = 0; i < last; i++) {
        rows[pivots[i]].rest += kept * combination[i] * rows[pivots[i]].clearance;
    }
}

/* A loop's dead point is none if other loops hold it. */
static void confirm_dead_points(od_articulation *articulation, od_equality *rows, int count) {
    int rank = clear_rank(rows, count);
    bool fits = true;
    for (int i = 0; i < count; i++) {
        fits &= fabs(rows[i].error) < EXACT_FIT;
    }
    articulation->loop_rank = od_max_int(articulation->loop_rank, fits ? rank : 0);
    for (int i = 0; i < count; i++) {
        rows[i].is_at_dead_point &= fits && rank < articulation->loop_rank;
    }
}

bool od_find_implied_rows(od_substep *substep, const od_tree_step *tree, od_equality *rows,
                          int count) {
    od_gram *gram = &substep->gram;
    if (!od_gram_reset(gram, count, tree->articulation->link_count, OD_MAX_LINK_DOFS) ||
        !od_array_reserve(&substep->pivots, count)) {
        return false;
    }
    int *pivots = substep->pivots.items;
    for (int i = 0; i < count; i++) {
        if (rows[i].leverage > LEAST_LEVERAGE) {
            pivots[gram->rows] = i;
            add_jacobian(substep, tree, &rows[i]);
        }
    }
    od_gram_invert_factor(gram, pivots);
    bool is_open = substep->tick->world->joints.items[tree->articulation->first_loop].is_open;
    double gap = 0;
    for (int i = 0; i < gram->rows; i++) {
        share_error(rows, pivots, i, od_gram_factor_row(gram, i), gap);
        gap = is_open ? od_max(gap, fabs(rows[pivots[i]].error) * od_mobile_share(&rows[pivots[i]]))
                      : 0;
    }
    confirm_dead_points(tree->articulation, rows, count);
    return true;
}
