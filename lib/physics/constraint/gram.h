/* Small problems of regularised least squares, by Cholesky's method. */
#ifndef OD_PHYSICS_CONSTRAINT_GRAM_H
#define OD_PHYSICS_CONSTRAINT_GRAM_H

#include "base/array.h"

/* A sparse matrix A, whose columns come in groups, and the factor L of  L L' = shift + A A'.
 * A zeroed one is empty. */
typedef struct od_gram {
    int rows, groups, group_size;
    OD_ARRAY(double) entries;
    od_int_array last_rows;    /* for each group, the latest that has entries there */
    od_int_array earlier_rows; /* for each row and group, the one before */
    od_int_array envelope;     /* for each row of L, its first column that is not zero */
    OD_ARRAY(double) factor;
} od_gram;

void od_gram_free(od_gram *gram);

/* Leaves it without rows. False when memory runs out. */
bool od_gram_reset(od_gram *gram, int most_rows, int groups, int group_size);

void od_gram_clear(od_gram *gram);
void od_gram_add_row(od_gram *gram);

/* The latest row's entries in a group, at zero. A row asks once for each. */
double *od_gram_add_entries(od_gram *gram, int group);

void od_gram_factor(od_gram *gram, double shift);

/* In place of factoring, with a shift of 1: pivots on the largest diagonal entry, and leaves the
 * inverse of L. The labels, one for each row, are put in the order of the pivots. */
void od_gram_invert_factor(od_gram *gram, int *labels);

static inline double *od_gram_factor_row(const od_gram *gram, int row) {
    return &gram->factor.items[(size_t)row * gram->rows];
}

/* x <- (L L')^-1 x */
void od_gram_solve(const od_gram *gram, double *x);

/* One group of  A' x. */
void od_gram_combine(const od_gram *gram, int group, const double *x, double *sums);

#endif
