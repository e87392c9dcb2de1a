/* The eigenvectors of a small symmetric matrix, by Jacobi's cyclic method. */
#ifndef OD_PHYSICS_CONSTRAINT_EIGEN_H
#define OD_PHYSICS_CONSTRAINT_EIGEN_H

enum { OD_EIGEN_SIZE = 6 };

typedef struct od_eigen {
    int size;
    double matrix[OD_EIGEN_SIZE][OD_EIGEN_SIZE];  /* left with the eigenvalues on its diagonal */
    double vectors[OD_EIGEN_SIZE][OD_EIGEN_SIZE]; /* by rows */
} od_eigen;

/* The matrix is positive definite. */
void od_diagonalise(od_eigen *eigen);

#endif
