// The eigendecomposition of a symmetric matrix: A = V diag(values) V'.
#pragma once

#include "linalg/tridiagonal.h"

typedef struct {
  double *values; // descending
  ks_orthogonal vectors;
} ks_eigen;

enum { KS_EIGEN_BYTES = 40 };

// The result lives in A and in the arena, where it takes up to about KS_EIGEN_BYTES n^2, bit by bit.
ks_status ks_symmetric_eigen(ks_arena *arena, ks_matrix A, ks_eigen *eigen);

// The eigenvalues alone, in descending order, of the matrix that was reduced to T.
ks_status ks_tridiagonal_eigenvalues(ks_arena *arena, const ks_tridiagonal *T, double *values);
