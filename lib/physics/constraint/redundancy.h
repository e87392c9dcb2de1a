/* Which rows of a tree's loops its joints can move along, and which are redundant. */
#ifndef OD_PHYSICS_CONSTRAINT_REDUNDANCY_H
#define OD_PHYSICS_CONSTRAINT_REDUNDANCY_H

#include "physics/constraint/loop.h"

/* From 0 for a redundant row to 1 for one that the joints can move along. */
static inline double od_mobile_share(const od_equality *row) {
    double square = row->leverage * row->leverage;
    return row->is_at_dead_point ? 1 : square / (1 + square);
}

/* Recombines one loop's orthonormal rows into those of most and least leverage, and gives each its
 * leverage and clearance. */
void od_find_leverages(const od_loop *loop, od_equality *rows, int count);

/* For the same rows, with their errors. It keeps the joint's rank up to date. */
void od_find_dead_points(od_joint_data *joint, od_equality *rows, int count);

/* For the rows of all of a tree's loops, with their errors: lowers the leverage of those that
 * others imply, and gives the others their share of that error. False when memory runs out. */
bool od_find_implied_rows(od_substep *substep, const od_tree_step *tree, od_equality *rows,
                          int count);

#endif
