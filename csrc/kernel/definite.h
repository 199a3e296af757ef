// Whether a kernel matrix is positive semidefinite, to within what rounding in its entries can explain.
#pragma once

#include "kernel/gram.h"

// By one Cholesky factorisation, which takes a tenth of the time of the eigenvalues.
ks_status ks_is_semidefinite(ks_arena *arena, ks_kernel kernel, ks_matrix X, bool *is_semidefinite);

KS_SHARED typedef struct {
  double value;
  double tolerance; // an eigenvalue above minus this counts as zero
} ks_lowest_eigenvalue;

// The lowest eigenvalue of (K + K') / 2, and a unit eigenvector whose largest entry is positive. Spoils K.
ks_status ks_lowest_eigenpair(ks_arena *arena, ks_matrix K, ks_lowest_eigenvalue *lowest, double *vector);
