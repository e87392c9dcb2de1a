/* Factoring a system, and solving with the factors. A link's twist is  x = X p + S u,  where X
 * shifts its parent's twist p, S is the joint's subspace, and u its rates. */
#include "physics/articulation/system.h"

#include "base/scalar.h"
#include "physics/articulation/kinematics.h"

#include <float.h>

static inline void components(const od_twist *twist, double values[6]) {
    memcpy(values, twist, 6 * sizeof *values);
}

/* twist' matrix */
static inline od_twist combine_rows(const od_matrix6 *matrix, const od_twist *twist) {
    od_twist sum = od_twist_scale(matrix->rows[0], twist->linear.x);
    od_twist_accumulate(&sum, &matrix->rows[1], twist->linear.y);
    od_twist_accumulate(&sum, &matrix->rows[2], twist->linear.z);
    od_twist_accumulate(&sum, &matrix->rows[3], twist->angular.x);
    od_twist_accumulate(&sum, &matrix->rows[4], twist->angular.y);
    od_twist_accumulate(&sum, &matrix->rows[5], twist->angular.z);
    return sum;
}

static inline void add_matrix(od_matrix6 *sum, const od_matrix6 *matrix) {
    for (int i = 0; i < 6; i++) {
        sum->rows[i] = od_twist_add(sum->rows[i], matrix->rows[i]);
    }
}

static void add_transposed(od_matrix6 *sum, const od_matrix6 *matrix) {
    double m[6][6];
    for (int i = 0; i < 6; i++) {
        components(&matrix->rows[i], m[i]);
    }
    for (int i = 0; i < 6; i++) {
        od_twist column = {{m[0][i], m[1][i], m[2][i]}, {m[3][i], m[4][i], m[5][i]}};
        sum->rows[i] = od_twist_add(sum->rows[i], column);
    }
}

static void add_with_transpose(od_inertia *sum, const od_matrix6 *matrix) {
    od_matrix6 both = *matrix;
    add_transposed(&both, matrix);
    const od_twist *rows = both.rows;
    od_symmetric_add(&sum->linear,
                     od_symmetric_of(&(od_mat3){rows[0].linear, rows[1].linear, rows[2].linear}));
    od_symmetric_add(&sum->angular, od_symmetric_of(&(od_mat3){rows[3].angular, rows[4].angular,
                                                               rows[5].angular}));
    sum->coupling = (od_mat3){od_add(sum->coupling.x, rows[0].angular),
                              od_add(sum->coupling.y, rows[1].angular),
                              od_add(sum->coupling.z, rows[2].angular)};
}

/* X' matrix: the rows of torque gain what those of force make at `arm`. */
static inline void shift_rows(od_matrix6 *matrix, od_vec3 arm) {
    od_twist *rows = matrix->rows;
    od_twist_accumulate(&rows[3], &rows[2], arm.y);
    od_twist_accumulate(&rows[3], &rows[1], -arm.z);
    od_twist_accumulate(&rows[4], &rows[0], arm.z);
    od_twist_accumulate(&rows[4], &rows[2], -arm.x);
    od_twist_accumulate(&rows[5], &rows[1], arm.x);
    od_twist_accumulate(&rows[5], &rows[0], -arm.y);
}

static inline od_matrix6 rows_of(const od_inertia *inertia) {
    od_mat3 linear = od_symmetric_rows(&inertia->linear);
    od_mat3 angular = od_symmetric_rows(&inertia->angular);
    const od_mat3 *coupling = &inertia->coupling;
    od_mat3 across = od_mat3_transpose(coupling);
    return (od_matrix6){{{linear.x, coupling->x},
                         {linear.y, coupling->y},
                         {linear.z, coupling->z},
                         {across.x, angular.x},
                         {across.y, angular.y},
                         {across.z, angular.z}}};
}

void od_system_clear_blocks(od_system *system) {
    for (int i = 0; i < system->blocks.count; i++) {
        system->blocks.items[i].is_zero = true;
    }
}

static inline od_matrix6 *open_block(od_block *block) {
    if (block->is_zero) {
        static const od_matrix6 zero = {0};
        block->matrix = zero;
        block->is_zero = false;
    }
    return &block->matrix;
}

od_matrix6 *od_system_block(od_system *system, int earlier, int later) {
    system->variables.items[earlier].has_block = true;
    od_block *block = &system->blocks.items[system->variables.items[earlier].first_block];
    while (block->other != later) {
        block++;
    }
    return open_block(block);
}

void od_system_add_between(od_system *system, int near, int far, const od_inertia *inertia,
                           od_vec3 offset) {
    od_inertia shifted = od_inertia_shifted(inertia, offset);
    od_inertia_add(od_system_inertia(system, near), inertia);
    od_inertia_add(od_system_inertia(system, far), &shifted);
    od_matrix6 between = rows_of(inertia);
    for (int i = 0; i < 6; i++) {
        between.rows[i] = od_twist_scale(between.rows[i], -1);
    }
    shift_rows(&between, offset);
    if (od_is_earlier(system, far, near)) {
        add_matrix(od_system_block(system, far, near), &between);
    } else {
        add_transposed(od_system_block(system, near, far), &between);
    }
}

/* Gives a link's block with another body to its parent, as X' B, and keeps S' B. */
OD_HOT void hand_block_to_parent(od_system *system, const od_variable *variable, od_block *block,
                                 int count) {
    od_matrix6 shifted = block->matrix;
    for (int k = 0; k < count; k++) {
        block->matrix.rows[k] = combine_rows(&shifted, &variable->link->subspace[k]);
    }
    int parent = variable->parent;
    if (parent == OD_NONE) {
        return;
    }
    shift_rows(&shifted, variable->link->offset);
    if (block->other == parent) {
        add_with_transpose(od_system_inertia(system, parent), &shifted);
    } else if (od_is_earlier(system, parent, block->other)) {
        add_matrix(od_system_block(system, parent, block->other), &shifted);
    } else {
        add_transposed(od_system_block(system, block->other, parent), &shifted);
    }
}

OD_HOT void set_handed(od_variable *variable, const od_inertia *inertia) {
    od_vec3 linear = variable->inertia.linear.diagonal;
    od_vec3 angular = variable->inertia.angular.diagonal;
    od_vec3 offset = variable->link->offset;
    double mass = linear.x + linear.y + linear.z;
    variable->handed_rounding[0] = DBL_EPSILON * mass;
    variable->handed_rounding[1] =
        DBL_EPSILON * (angular.x + angular.y + angular.z + mass * od_length_squared(offset));
    variable->handed = od_inertia_shifted(inertia, offset);
}

/* Makes `inertia` the articulated inertia, from what its children hand it. */
static inline void gather_children(const od_system *system, od_variable *variable) {
    od_touch_variable(variable);
    variable->rounding[0] = variable->rounding[1] = 0;
    for (int i = variable->first_child; i != OD_NONE; i = system->variables.items[i].next_sibling) {
        const od_variable *child = &system->variables.items[i];
        variable->rounding[0] += child->handed_rounding[0];
        variable->rounding[1] += child->handed_rounding[1];
        od_inertia_add(&variable->inertia, &child->handed);
    }
}

/* A dof that moves only massless links has a pivot that is lost in rounding, and gets this instead.
 */
static inline double least_pivot(const od_variable *variable, const od_twist *axis) {
    return variable->rounding[0] * od_length_squared(axis->linear) +
           variable->rounding[1] * od_length_squared(axis->angular) + DBL_MIN;
}

/* The articulated-body algorithm's own step. */
static inline void factor_plain_link(od_variable *variable) {
    const od_twist *axis = variable->link->subspace;
    od_twist wrench = od_inertia_apply(&variable->inertia, axis);
    double pivot = od_twist_dot(&wrench, axis) + variable->armature[0] + variable->joint_inertia[0];
    double inverse_pivot = 1 / od_max(pivot, least_pivot(variable, axis));
    variable->inverse_pivots[0] = inverse_pivot;
    variable->response = od_twist_scale(wrench, inverse_pivot);
    variable->factored_joint_inertia = variable->joint_inertia[0];
    if (variable->parent != OD_NONE) {
        od_inertia articulated = variable->inertia;
        od_inertia_add_outer(&articulated, &wrench, -inverse_pivot);
        set_handed(variable, &articulated);
    }
}

/* Changes the unknowns from the link's twist to its joint's rates. */
OD_HOT void substitute_joint(od_system *system, od_variable *variable, double least_pivots[],
                             int count) {
    const od_link *link = variable->link;
    od_block *blocks = &system->blocks.items[variable->first_block];
    for (int i = 0; i < variable->block_count; i++) {
        if (!blocks[i].is_zero) {
            hand_block_to_parent(system, variable, &blocks[i], count);
        }
    }
    od_block *to_parent =
        variable->parent != OD_NONE ? &system->blocks.items[variable->parent_block] : NULL;
    for (int k = 0; k < count; k++) {
        const od_twist *axis = &link->subspace[k];
        od_twist wrench = od_inertia_apply(&variable->inertia, axis);
        for (int j = 0; j <= k; j++) {
            variable->factor[k][j] = od_twist_dot(&wrench, &link->subspace[j]);
        }
        variable->factor[k][k] += variable->armature[k] + variable->joint_inertia[k];
        variable->joint_inertia[k] = 0;
        least_pivots[k] = least_pivot(variable, axis);
        if (to_parent) {
            wrench = od_shift_wrench(&wrench, link->offset);
            od_twist *row = &to_parent->matrix.rows[k];
            *row = to_parent->is_zero ? wrench : od_twist_add(*row, wrench);
        }
    }
    if (to_parent) {
        to_parent->is_zero = false;
        set_handed(variable, &variable->inertia);
    }
}

/* L D L' of the variable's own dofs, with the same row operations on its blocks. */
OD_HOT void factor_dofs(od_system *system, od_variable *variable, const double least_pivots[],
                        int count) {
    od_block *blocks = &system->blocks.items[variable->first_block];
    double(*factor)[OD_FREE_DOFS] = variable->factor;
#pragma GCC unroll 6
    for (int j = 0; j < count; j++) {
        variable->inverse_pivots[j] = 1 / od_max(factor[j][j], least_pivots[j]);
#pragma GCC unroll 6
        for (int k = count - 1; k > j; k--) {
            double ratio = factor[k][j] * variable->inverse_pivots[j];
#pragma GCC unroll 6
            for (int m = j + 1; m <= k; m++) {
                factor[k][m] -= ratio * factor[m][j];
            }
            factor[k][j] = ratio;
            for (od_block *block = blocks; block < blocks + variable->block_count; block++) {
                if (!block->is_zero) {
                    od_twist_accumulate(&block->matrix.rows[k], &block->matrix.rows[j], -ratio);
                }
            }
        }
    }
}

/* Most of a large system's time goes here. So its rows are taken two numbers at a time, and each is
 * loaded and stored once. */
typedef double two_doubles __attribute__((vector_size(2 * sizeof(double))));

OD_HOT void add_product(od_matrix6 *matrix, two_doubles left[OD_FREE_DOFS][6],
                        const od_matrix6 *right, int count) {
    for (int i = 0; i < 6; i++) {
        two_doubles sums[3];
        memcpy(sums, &matrix->rows[i], sizeof sums);
#pragma GCC unroll 6
        for (int k = 0; k < count; k++) {
#pragma GCC unroll 3
            for (size_t j = 0; j < 3; j++) {
                two_doubles term;
                memcpy(&term, (const char *)&right->rows[k] + j * sizeof term, sizeof term);
                sums[j] += term * left[k][i];
            }
        }
        memcpy(&matrix->rows[i], sums, sizeof sums);
    }
}

/* The Schur complement. Blocks are in order of rank, so each target lies after the one before. */
OD_HOT void update_neighbours(od_system *system, const od_variable *variable, int count) {
    const od_block *first = &system->blocks.items[variable->first_block];
    const od_block *end = first + variable->block_count;
    for (const od_block *left = first; left < end; left++) {
        if (left->is_zero) {
            continue;
        }
        od_variable *neighbour = &system->variables.items[left->other];
        two_doubles factors[OD_FREE_DOFS][6];
        for (int k = 0; k < count; k++) {
            od_twist scaled = od_twist_scale(left->matrix.rows[k], -variable->inverse_pivots[k]);
            double values[6];
            components(&scaled, values);
            for (int i = 0; i < 6; i++) {
                factors[k][i] = (two_doubles){values[i], values[i]};
            }
            od_inertia_add_outer(od_system_inertia(system, left->other), &left->matrix.rows[k],
                                 -variable->inverse_pivots[k]);
        }
        od_block *target = &system->blocks.items[neighbour->first_block];
        for (const od_block *right = left + 1; right < end; right++) {
            while (target->other != right->other) {
                target++;
            }
            if (!right->is_zero) {
                neighbour->has_block = true;
                add_product(open_block(target), factors, &right->matrix, count);
            }
        }
    }
}

OD_HOT void take_own_inertia(od_variable *variable, double least_pivots[], int count) {
    const od_matrix6 own = rows_of(&variable->inertia);
#pragma GCC unroll 6
    for (int k = 0; k < count; k++) {
        components(&own.rows[k], variable->factor[k]);
        least_pivots[k] = variable->rounding[k / 3] + DBL_MIN;
    }
}

/* The count tells the compiler where there is none. */
static inline bool has_joint(const od_variable *variable, int count) {
    return count != OD_FREE_DOFS && variable->link;
}

OD_HOT void factor_variable(od_system *system, od_variable *variable, int count) {
    double least_pivots[OD_FREE_DOFS] = {0};
    if (has_joint(variable, count)) {
        substitute_joint(system, variable, least_pivots, count);
    } else {
        take_own_inertia(variable, least_pivots, count);
    }
    factor_dofs(system, variable, least_pivots, count);
    update_neighbours(system, variable, count);
}

/* Calls a function whose last argument is the count of dofs, so that the compiler knows the common
 * counts, and unrolls for them. */
#define WITH_DOF_COUNT(function, system, variable)                                    \
    ((variable)->dof_count == OD_FREE_DOFS ? function(system, variable, OD_FREE_DOFS) \
     : (variable)->dof_count == 1                                                     \
         ? function(system, variable, 1)                                              \
         : function(system, variable, od_min_int((variable)->dof_count, OD_MAX_LINK_DOFS)))

static inline void factor_anew(od_system *system, od_variable *variable) {
    gather_children(system, variable);
    if (variable->is_plain) {
        factor_plain_link(variable);
    } else {
        WITH_DOF_COUNT(factor_variable, system, variable);
    }
    if (variable->parent != OD_NONE) {
        system->variables.items[variable->parent].is_stale = true;
    }
}

void od_system_factor(od_system *system) {
    for (int i = 0; i < system->order.count; i++) {
        od_variable *variable = &system->variables.items[system->order.items[i]];
        variable->is_plain = variable->dof_count == 1 && !variable->has_block;
        bool has_additions = variable->is_touched || !variable->is_plain;
        if (has_additions || variable->is_stale ||
            variable->joint_inertia[0] != variable->factored_joint_inertia) {
            factor_anew(system, variable);
        }
        variable->is_stale = has_additions;
        variable->is_touched = variable->has_block = false;
        variable->joint_inertia[0] = 0;
    }
}

/* Leaves D^-1 L^-1 r in joint_impulse. */
OD_HOT void substitute_forwards(od_system *system, od_variable *variable, int count) {
    double *impulses = variable->joint_impulse;
    if (!has_joint(variable, count)) {
        components(&variable->impulse, impulses);
    }
    for (int k = 0; has_joint(variable, count) && k < count; k++) {
        impulses[k] += od_twist_dot(&variable->link->subspace[k], &variable->impulse);
    }
    if (variable->parent != OD_NONE) {
        od_twist *sum = &system->variables.items[variable->parent].impulse;
        *sum = od_twist_add(*sum, od_shift_wrench(&variable->impulse, variable->link->offset));
    }
    const od_block *blocks = &system->blocks.items[variable->first_block];
#pragma GCC unroll 6
    for (int j = 0; j < count; j++) {
#pragma GCC unroll 6
        for (int k = j + 1; k < count; k++) {
            impulses[k] -= variable->factor[k][j] * impulses[j];
        }
        impulses[j] *= variable->inverse_pivots[j];
        for (const od_block *block = blocks; block < blocks + variable->block_count; block++) {
            if (!block->is_zero) {
                od_twist_accumulate(&system->variables.items[block->other].impulse,
                                    &block->matrix.rows[j], -impulses[j]);
            }
        }
    }
}

OD_HOT void substitute_backwards(const od_system *system, od_variable *variable, int count) {
    const od_variable *variables = system->variables.items;
    const od_block *blocks = &system->blocks.items[variable->first_block];
    double rates[OD_FREE_DOFS] = {0};
#pragma GCC unroll 6
    for (int j = count - 1; j >= 0; j--) {
        double taken = 0;
        for (const od_block *block = blocks; block < blocks + variable->block_count; block++) {
            if (!block->is_zero) {
                taken +=
                    od_twist_dot(&block->matrix.rows[j], &variables[block->other].change.twist);
            }
        }
        rates[j] = variable->joint_impulse[j] - taken * variable->inverse_pivots[j];
#pragma GCC unroll 6
        for (int k = j + 1; k < count; k++) {
            rates[j] -= variable->factor[k][j] * rates[k];
        }
    }
    if (has_joint(variable, count)) {
        static const od_twist still = {0};
        const od_twist *parent =
            variable->parent != OD_NONE ? &variables[variable->parent].change.twist : &still;
        variable->change = (od_link_velocity){od_link_motion(variable->link, parent, rates),
                                              {rates[0], rates[1], rates[2]}};
    } else {
        variable->change.twist =
            (od_twist){{rates[0], rates[1], rates[2]}, {rates[3], rates[4], rates[5]}};
    }
    variable->impulse = (od_twist){0};
    memset(variable->joint_impulse, 0, sizeof variable->joint_impulse);
}

static inline void solve_plain_link_inwards(od_system *system, od_variable *variable) {
    /* After a first iteration, mostly only the links from a contact to the root have any. */
    if (variable->joint_impulse[0] == 0 && od_twist_is_zero(&variable->impulse)) {
        return;
    }
    od_twist impulse = variable->impulse;
    double effort = variable->joint_impulse[0] + od_twist_dot(variable->link->subspace, &impulse);
    variable->joint_impulse[0] = effort * variable->inverse_pivots[0];
    if (variable->parent != OD_NONE) {
        od_twist *sum = &system->variables.items[variable->parent].impulse;
        od_twist_accumulate(&impulse, &variable->response, -effort);
        *sum = od_twist_add(*sum, od_shift_wrench(&impulse, variable->link->offset));
    }
}

static inline void solve_plain_link_outwards(const od_system *system, od_variable *variable) {
    od_twist twist = {0};
    if (variable->parent != OD_NONE) {
        twist = od_shift_motion(&system->variables.items[variable->parent].change.twist,
                                variable->link->offset);
    }
    double rate = variable->joint_impulse[0] - od_twist_dot(&variable->response, &twist);
    od_twist_accumulate(&twist, variable->link->subspace, rate);
    variable->change.twist = twist;
    variable->change.v[0] = rate;
    variable->impulse = (od_twist){0};
    variable->joint_impulse[0] = 0;
}

void od_system_solve(od_system *system) {
    for (int i = 0; i < system->order.count; i++) {
        od_variable *variable = &system->variables.items[system->order.items[i]];
        if (variable->is_plain) {
            solve_plain_link_inwards(system, variable);
        } else {
            WITH_DOF_COUNT(substitute_forwards, system, variable);
        }
    }
    for (int i = system->order.count - 1; i >= 0; i--) {
        od_variable *variable = &system->variables.items[system->order.items[i]];
        if (variable->is_plain) {
            solve_plain_link_outwards(system, variable);
        } else {
            WITH_DOF_COUNT(substitute_backwards, system, variable);
        }
    }
}
