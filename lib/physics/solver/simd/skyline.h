/* A symmetric positive definite matrix that stores each row from its first nonzero to the diagonal,
 * and its factors L D L'. Rows that share no column form independent constraints, which are
 * factored and solved by their range. A row can be left out, as if its unknown were known. */
#ifndef OD_PHYSICS_SOLVER_SIMD_SKYLINE_H
#define OD_PHYSICS_SOLVER_SIMD_SKYLINE_H

#include "base/array.h"

typedef struct od_skyline_row {
    int first_column;
    int start; /* of its entries */
    bool left_out;
    bool factored;        /* since it was added, left out or let in */
    double inverse_pivot; /* 0 when left out */
} od_skyline_row;

typedef struct od_skyline {
    OD_ARRAY(od_skyline_row) rows;
    OD_ARRAY(double) matrix;
    OD_ARRAY(double) factor;
} od_skyline;

void od_skyline_free(od_skyline *skyline);
void od_skyline_clear(od_skyline *skyline);

/* Returns the new row's entries, zeroed and starting at `first_column`, or NULL. */
double *od_skyline_add_row(od_skyline *skyline, int first_column);

/* Brings the factors of rows `begin` to `end` up to date, which those of the earlier rows of their
 * constraint must be. In a tree, a change reaches only the rows on its way to the root. */
void od_skyline_factor(od_skyline *skyline, int begin, int end);

/* Solves a constraint in place. `values` is indexed by row. */
void od_skyline_solve(const od_skyline *skyline, int begin, int end, double *values);

#endif
