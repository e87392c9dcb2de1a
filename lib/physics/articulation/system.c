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

/* X' matrix */
static inline void shift_rows(od_matrix6 *matrix, od_vec3 offset) {
    const od_twist forces[3] = {matrix->rows[0], matrix->rows[1], matrix->rows[2]};
    od_add_moments(matrix, forces, offset);
}

void od_system_clear_blocks(od_system *system) {
    for (int i = 0; i < system->blocks.count; i++) {
        system->blocks.items[i].is_zero = true;
    }
}

static inline od_matrix6 *open_block(od_block *block) {
    if (block->is_zero) {
        block->matrix = (od_matrix6){0};
        block->is_zero = false;
    }
    return &block->matrix;
}

od_matrix6 *od_system_block(od_system *system, int earlier, int later) {
    od_block *block = &system->blocks.items[system->variables.items[earlier].first_block];
    while (block->other != later) {
        block++;
    }
    return open_block(block);
}

/* Gives a link's block with another body to its parent, as X' B, and keeps S' B. */
static void hand_block_to_parent(od_system *system, const od_variable *variable, od_block *block) {
    od_matrix6 shifted = block->matrix;
    for (int k = 0; k < variable->dof_count; k++) {
        block->matrix.rows[k] = combine_rows(&shifted, &variable->link->subspace[k]);
    }
    int parent = variable->parent;
    if (parent == OD_NONE) {
        return;
    }
    shift_rows(&shifted, variable->link->offset);
    if (block->other == parent) {
        add_matrix(&system->variables.items[parent].inertia, &shifted);
        add_transposed(&system->variables.items[parent].inertia, &shifted);
    } else if (od_is_earlier(system, parent, block->other)) {
        add_matrix(od_system_block(system, parent, block->other), &shifted);
    } else {
        add_transposed(od_system_block(system, block->other, parent), &shifted);
    }
}

static void hand_inertia_to_parent(od_variable *variable, od_variable *parent) {
    od_matrix6 *inertia = &variable->inertia;
    od_vec3 offset = variable->link->offset;
    for (int i = 0; i < 6; i++) {
        inertia->rows[i] = od_shift_wrench(&inertia->rows[i], offset);
    }
    shift_rows(inertia, offset);
    add_matrix(&parent->inertia, inertia);

    const od_twist *rows = inertia->rows;
    parent->rounding[0] += DBL_EPSILON * (rows[0].linear.x + rows[1].linear.y + rows[2].linear.z);
    parent->rounding[1] +=
        DBL_EPSILON * (rows[3].angular.x + rows[4].angular.y + rows[5].angular.z);
}

/* Changes the unknowns from the link's twist to its joint's rates. */
static void substitute_joint(od_system *system, od_variable *variable, double least_pivots[]) {
    const od_link *link = variable->link;
    od_block *blocks = &system->blocks.items[variable->first_block];
    for (int i = 0; i < variable->block_count; i++) {
        if (!blocks[i].is_zero) {
            hand_block_to_parent(system, variable, &blocks[i]);
        }
    }
    od_block *to_parent =
        variable->parent != OD_NONE ? &system->blocks.items[variable->parent_block] : NULL;
    for (int k = 0; k < variable->dof_count; k++) {
        const od_twist *axis = &link->subspace[k];
        od_twist wrench = combine_rows(&variable->inertia, axis);
        for (int j = 0; j <= k; j++) {
            variable->factor[k][j] = od_twist_dot(&wrench, &link->subspace[j]);
        }
        variable->factor[k][k] += variable->joint_inertia[k];
        least_pivots[k] = variable->rounding[0] * od_length_squared(axis->linear) +
                          variable->rounding[1] * od_length_squared(axis->angular);
        if (to_parent) {
            wrench = od_shift_wrench(&wrench, link->offset);
            od_twist *row = &to_parent->matrix.rows[k];
            *row = to_parent->is_zero ? wrench : od_twist_add(*row, wrench);
        }
    }
    if (to_parent) {
        to_parent->is_zero = false;
        hand_inertia_to_parent(variable, &system->variables.items[variable->parent]);
    }
}

/* L D L' of the variable's own dofs, with the same row operations on its blocks. A dof that moves
 * only massless links has a pivot that is lost in rounding, and gets the size of that instead. */
static void factor_dofs(od_system *system, od_variable *variable, const double least_pivots[]) {
    od_block *blocks = &system->blocks.items[variable->first_block];
    double(*factor)[OD_FREE_DOFS] = variable->factor;
    for (int j = 0; j < variable->dof_count; j++) {
        variable->inverse_pivots[j] = 1 / od_max(factor[j][j], least_pivots[j] + DBL_MIN);
        for (int k = variable->dof_count - 1; k > j; k--) {
            double ratio = factor[k][j] * variable->inverse_pivots[j];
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

static inline void subtract_product(od_matrix6 *matrix, const od_variable *variable,
                                    const od_block *left, const od_block *right) {
    for (int k = 0; k < variable->dof_count; k++) {
        od_add_outer(matrix, &left->matrix.rows[k], &right->matrix.rows[k],
                     -variable->inverse_pivots[k]);
    }
}

/* The Schur complement. Blocks are in order of rank, so each target lies after the one before. */
static void update_neighbours(od_system *system, const od_variable *variable) {
    const od_block *first = &system->blocks.items[variable->first_block];
    const od_block *end = first + variable->block_count;
    for (const od_block *left = first; left < end; left++) {
        if (left->is_zero) {
            continue;
        }
        od_variable *neighbour = &system->variables.items[left->other];
        subtract_product(&neighbour->inertia, variable, left, left);
        od_block *target = &system->blocks.items[neighbour->first_block];
        for (const od_block *right = left + 1; right < end; right++) {
            while (target->other != right->other) {
                target++;
            }
            if (!right->is_zero) {
                subtract_product(open_block(target), variable, left, right);
            }
        }
    }
}

void od_system_factor(od_system *system) {
    for (int i = 0; i < system->order.count; i++) {
        od_variable *variable = &system->variables.items[system->order.items[i]];
        double least_pivots[OD_FREE_DOFS] = {0};
        if (variable->link) {
            substitute_joint(system, variable, least_pivots);
        } else {
            for (int k = 0; k < variable->dof_count; k++) {
                components(&variable->inertia.rows[k], variable->factor[k]);
                least_pivots[k] = variable->rounding[k / 3];
            }
        }
        factor_dofs(system, variable, least_pivots);
        update_neighbours(system, variable);
    }
}

/* Leaves D^-1 L^-1 r in joint_impulse. */
static void substitute_forwards(od_system *system, od_variable *variable) {
    double *impulses = variable->joint_impulse;
    if (!variable->link) {
        components(&variable->impulse, impulses);
    }
    for (int k = 0; variable->link && k < variable->dof_count; k++) {
        impulses[k] += od_twist_dot(&variable->link->subspace[k], &variable->impulse);
    }
    if (variable->parent != OD_NONE) {
        od_twist *sum = &system->variables.items[variable->parent].impulse;
        *sum = od_twist_add(*sum, od_shift_wrench(&variable->impulse, variable->link->offset));
    }
    const od_block *blocks = &system->blocks.items[variable->first_block];
    for (int j = 0; j < variable->dof_count; j++) {
        for (int k = j + 1; k < variable->dof_count; k++) {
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

static void substitute_backwards(const od_system *system, od_variable *variable) {
    const od_variable *variables = system->variables.items;
    const od_block *blocks = &system->blocks.items[variable->first_block];
    double rates[OD_FREE_DOFS] = {0};
    for (int j = variable->dof_count - 1; j >= 0; j--) {
        double taken = 0;
        for (const od_block *block = blocks; block < blocks + variable->block_count; block++) {
            if (!block->is_zero) {
                taken +=
                    od_twist_dot(&block->matrix.rows[j], &variables[block->other].change.twist);
            }
        }
        rates[j] = variable->joint_impulse[j] - taken * variable->inverse_pivots[j];
        for (int k = j + 1; k < variable->dof_count; k++) {
            rates[j] -= variable->factor[k][j] * rates[k];
        }
    }
    if (variable->link) {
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

void od_system_solve(od_system *system) {
    for (int i = 0; i < system->order.count; i++) {
        substitute_forwards(system, &system->variables.items[system->order.items[i]]);
    }
    for (int i = system->order.count - 1; i >= 0; i--) {
        substitute_backwards(system, &system->variables.items[system->order.items[i]]);
    }
}
