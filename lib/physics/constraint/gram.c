#include "physics/constraint/gram.h"

#include "base/scalar.h"
#include "physics/state/slots.h"

#include <math.h>

void od_gram_free(od_gram *gram) {
    od_array_free(&gram->entries);
    od_array_free(&gram->last_rows);
    od_array_free(&gram->earlier_rows);
    od_array_free(&gram->envelope);
    od_array_free(&gram->factor);
}

bool od_gram_reset(od_gram *gram, int most_rows, int groups, int group_size) {
    gram->groups = groups;
    gram->group_size = group_size;
    if (!od_array_reserve(&gram->entries, most_rows * groups * group_size) ||
        !od_array_reserve(&gram->last_rows, groups) ||
        !od_array_reserve(&gram->earlier_rows, most_rows * groups) ||
        !od_array_reserve(&gram->envelope, most_rows) ||
        !od_array_reserve(&gram->factor, most_rows * most_rows)) {
        return false;
    }
    od_gram_clear(gram);
    return true;
}

void od_gram_clear(od_gram *gram) {
    gram->rows = 0;
    for (int i = 0; i < gram->groups; i++) {
        gram->last_rows.items[i] = OD_NONE;
    }
}

void od_gram_add_row(od_gram *gram) {
    gram->rows++;
}

static inline double *entries_of(const od_gram *gram, int row, int group) {
    return &gram->entries.items[(size_t)(row * gram->groups + group) * gram->group_size];
}

double *od_gram_add_entries(od_gram *gram, int group) {
    int row = gram->rows - 1;
    gram->earlier_rows.items[row * gram->groups + group] = gram->last_rows.items[group];
    gram->last_rows.items[group] = row;
    return memset(entries_of(gram, row, group), 0, (size_t)gram->group_size * sizeof(double));
}

/* Two sums, so that neither waits for the other. */
static inline double dot(const double *a, const double *b, int begin, int end) {
    double even = 0, odd = 0;
    int i = begin;
    for (; i + 1 < end; i += 2) {
        even += a[i] * b[i];
        odd += a[i + 1] * b[i + 1];
    }
    return even + odd + (i < end ? a[i] * b[i] : 0);
}

static void multiply(od_gram *gram, double shift) {
    memset(gram->factor.items, 0, (size_t)gram->rows * gram->rows * sizeof(double));
    for (int i = 0; i < gram->rows; i++) {
        od_gram_factor_row(gram, i)[i] = shift;
        gram->envelope.items[i] = i;
    }
    for (int group = 0; group < gram->groups; group++) {
        const int *earlier = &gram->earlier_rows.items[group];
        for (int i = gram->last_rows.items[group]; i != OD_NONE;
             i = earlier[(size_t)i * gram->groups]) {
            for (int k = i; k != OD_NONE; k = earlier[(size_t)k * gram->groups]) {
                od_gram_factor_row(gram, i)[k] += dot(
                    entries_of(gram, i, group), entries_of(gram, k, group), 0, gram->group_size);
                gram->envelope.items[i] = od_min_int(gram->envelope.items[i], k);
            }
        }
    }
}

void od_gram_factor(od_gram *gram, double shift) {
    multiply(gram, shift);
    const int *envelope = gram->envelope.items;
    for (int i = 0; i < gram->rows; i++) {
        double *row = od_gram_factor_row(gram, i);
        for (int k = envelope[i]; k <= i; k++) {
            const double *other = od_gram_factor_row(gram, k);
            double entry = row[k] - dot(row, other, od_max_int(envelope[i], envelope[k]), k);
            row[k] = k == i ? sqrt(entry) : entry / other[k];
        }
    }
}

static void swap(double *a, double *b) {
    double first = *a;
    *a = *b;
    *b = first;
}

/* Two rows and their columns, in the lower triangle. */
static void exchange(od_gram *gram, int early, int late) {
    double *first = od_gram_factor_row(gram, early), *second = od_gram_factor_row(gram, late);
    swap(&first[early], &second[late]);
    for (int k = 0; k < gram->rows; k++) {
        double *row = od_gram_factor_row(gram, k);
        if (k != early && k != late) {
            swap(k < early ? &first[k] : &row[early], k < late ? &second[k] : &row[late]);
        }
    }
}

/* The diagonal holds what is left of each entry. */
static void factor_with_pivoting(od_gram *gram, int *labels) {
    for (int i = 0; i < gram->rows; i++) {
        int best = i, label = labels[i];
        for (int k = i + 1; k < gram->rows; k++) {
            best = od_gram_factor_row(gram, k)[k] > od_gram_factor_row(gram, best)[best] ? k : best;
        }
        exchange(gram, i, best);
        labels[i] = labels[best];
        labels[best] = label;
        double *pivot = od_gram_factor_row(gram, i);
        pivot[i] = sqrt(pivot[i]);
        for (int k = i + 1; k < gram->rows; k++) {
            double *row = od_gram_factor_row(gram, k);
            row[i] = (row[i] - dot(row, pivot, 0, i)) / pivot[i];
            row[k] -= row[i] * row[i];
        }
    }
}

void od_gram_invert_factor(od_gram *gram, int *labels) {
    multiply(gram, 1);
    factor_with_pivoting(gram, labels);
    for (int i = 0; i < gram->rows; i++) {
        double *row = od_gram_factor_row(gram, i);
        row[i] = 1 / row[i];
        for (int k = 0; k < i; k++) {
            const double *inverted = od_gram_factor_row(gram, k);
            double factor = -row[k] * row[i];
            row[k] = 0;
            for (int m = 0; m <= k; m++) {
                row[m] += factor * inverted[m];
            }
        }
    }
}

void od_gram_solve(const od_gram *gram, double *x) {
    const int *envelope = gram->envelope.items;
    for (int i = 0; i < gram->rows; i++) {
        x[i] = (x[i] - dot(od_gram_factor_row(gram, i), x, envelope[i], i)) /
               od_gram_factor_row(gram, i)[i];
    }
    for (int i = gram->rows - 1; i >= 0; i--) {
        x[i] /= od_gram_factor_row(gram, i)[i];
        for (int k = envelope[i]; k < i; k++) {
            x[k] -= od_gram_factor_row(gram, i)[k] * x[i];
        }
    }
}

void od_gram_combine(const od_gram *gram, int group, const double *x, double *sums) {
    memset(sums, 0, (size_t)gram->group_size * sizeof *sums);
    for (int i = gram->last_rows.items[group]; i != OD_NONE;
         i = gram->earlier_rows.items[i * gram->groups + group]) {
        for (int k = 0; k < gram->group_size; k++) {
            sums[k] += entries_of(gram, i, group)[k] * x[i];
        }
    }
}
