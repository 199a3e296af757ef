// The eigendecomposition of a symmetric matrix: A = V diag(values) V'.
#pragma once

#include "linalg/orthogonal.h"

typedef struct {
  double *values; // descending
  ks_orthogonal vectors;
} ks_eigen;

// Reads the upper triangle of A. The result lives in A and in the arena, where it takes up to about 40 n^2
// bytes.
ks_status ks_symmetric_eigen(ks_arena *arena, ks_matrix A, ks_eigen *eigen);
