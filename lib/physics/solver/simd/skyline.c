#include "physics/solver/simd/skyline.h"

#include "base/scalar.h"

/* Keeps a row that repeats earlier ones from dividing by rounding error. */
static const double LEAST_PIVOT_SHARE = 1e-11;

void od_skyline_free(od_skyline *skyline) {
    od_array_free(&skyline->rows);
    od_array_free(&skyline->matrix);
    od_array_free(&skyline->factor);
}

void od_skyline_clear(od_skyline *skyline) {
    skyline->rows.count = skyline->matrix.count = 0;
}

double *od_skyline_add_row(od_skyline *skyline, int first_column) {
    int start = skyline->matrix.count;
    int length = skyline->rows.count - first_column + 1;
    if (length > INT_MAX - start || !od_array_resize(&skyline->matrix, start + length) ||
        !od_array_reserve(&skyline->factor, start + length) ||
        !od_array_push(&skyline->rows, (od_skyline_row){first_column, start})) {
        return NULL;
    }
    return memset(skyline->matrix.items + start, 0, (size_t)length * sizeof(double));
}

/* Two sums, so that each addition need not wait for the one before. */
static inline double dot(const double *a, const double *b, int count) {
    double even = 0;
    double odd = 0;
    for (int i = 1; i < count; i += 2) {
        even += a[i - 1] * b[i - 1];
        odd += a[i] * b[i];
    }
    return even + odd + (count % 2 == 1 ? a[count - 1] * b[count - 1] : 0);
}

static void factor_row(od_skyline *skyline, int index) {
    od_skyline_row *rows = skyline->rows.items;
    int first = rows[index].first_column;
    int length = index - first;
    const double *given = skyline->matrix.items + rows[index].start;
    double *entries = skyline->factor.items + rows[index].start;

    /* First the row of L D, and then of L. */
    for (int i = 0; i < length; i++) {
        const od_skyline_row *earlier = &rows[first + i];
        int from = od_max_int(first, earlier->first_column);
        const double *shared =
            skyline->factor.items + earlier->start + (from - earlier->first_column);
        entries[i] = earlier->left_out
                         ? 0
                         : given[i] - dot(entries + (from - first), shared, first + i - from);
    }
    double pivot = given[length];
    for (int i = 0; i < length; i++) {
        double scaled = entries[i] * rows[first + i].inverse_pivot;
        pivot -= entries[i] * scaled;
        entries[i] = scaled;
    }
    rows[index].inverse_pivot = 1 / od_max(pivot, LEAST_PIVOT_SHARE * given[length]);
}

void od_skyline_factor(od_skyline *skyline, int begin, int end) {
    int latest_change = -1;
    for (int i = begin; i < end; i++) {
        od_skyline_row *row = &skyline->rows.items[i];
        if (row->factored && (row->left_out || row->first_column > latest_change)) {
            continue;
        }
        if (row->left_out) {
            row->inverse_pivot = 0;
        } else {
            factor_row(skyline, i);
        }
        row->factored = true;
        latest_change = i;
    }
}

void od_skyline_solve(const od_skyline *skyline, int begin, int end, double *values) {
    const od_skyline_row *rows = skyline->rows.items;
    for (int i = begin; i < end; i++) {
        if (!rows[i].left_out) {
            int first = rows[i].first_column;
            values[i] -= dot(skyline->factor.items + rows[i].start, values + first, i - first);
        }
    }
    for (int i = begin; i < end; i++) {
        values[i] *= rows[i].inverse_pivot;
    }
    for (int i = end - 1; i >= begin; i--) {
        const double *entries = skyline->factor.items + rows[i].start;
        double *earlier = values + rows[i].first_column;
        int length = rows[i].left_out ? 0 : i - rows[i].first_column;
        double value = values[i];
        for (int k = 0; k < length; k++) {
            earlier[k] -= entries[k] * value;
        }
    }
}
