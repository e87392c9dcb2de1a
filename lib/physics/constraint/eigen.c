#include "physics/constraint/eigen.h"

#include <math.h>
#include <stdbool.h>

enum { MOST_SWEEPS = 12 };

/* Of an entry squared, as a share of the product of its two diagonal entries. */
static const double NEGLIGIBLE = 1e-16;

static inline void rotate_pair(double *a, double *b, double cosine, double sine) {
    double first = *a;
    *a = cosine * first - sine * *b;
    *b = sine * first + cosine * *b;
}

/* Makes the entry at p, q zero. */
static void rotate(od_eigen *eigen, int p, int q) {
    double(*matrix)[OD_EIGEN_SIZE] = eigen->matrix;
    double ratio = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1);
    double sine = tangent * cosine;
    for (int k = 0; k < eigen->size; k++) {
        rotate_pair(&matrix[p][k], &matrix[q][k], cosine, sine);
        rotate_pair(&eigen->vectors[p][k], &eigen->vectors[q][k], cosine, sine);
    }
    for (int k = 0; k < eigen->size; k++) {
        rotate_pair(&matrix[k][p], &matrix[k][q], cosine, sine);
    }
}

void od_diagonalise(od_eigen *eigen) {
    double(*matrix)[OD_EIGEN_SIZE] = eigen->matrix;
    for (int i = 0; i < eigen->size; i++) {
        for (int k = 0; k < eigen->size; k++) {
            eigen->vectors[i][k] = i == k;
        }
    }
    bool rotated = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && rotated; sweep++) {
        rotated = false;
        for (int p = 0; p < eigen->size; p++) {
            for (int q = p + 1; q < eigen->size; q++) {
                if (matrix[p][q] * matrix[p][q] > NEGLIGIBLE * matrix[p][p] * matrix[q][q]) {
                    rotate(eigen, p, q);
                    rotated = true;
                }
            }
        }
    }
}
