// What one reduction of K tells about kernel ridge at every alpha. Either function takes 12 n^2 bytes.
#pragma once

#include "model/kernel_ridge.h"

// Where K + alpha I is singular to working precision, its condition is infinite and its other results are
// NaN.
typedef struct {
  double *eigenvalues;        // the n of K, in descending order
  double *degrees_of_freedom; // for each alpha, the trace of K (K + alpha I)^-1
  double *conditions;         // of each K + alpha I
} ks_spectrum;

// Does not read the targets.
ks_status ks_gram_spectrum(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_spectrum spectrum);

// What would be predicted for each row after a fit on all the others, without those n fits. For each alpha in
// turn, writes a row of `predictions` for each target, and one mean squared error.
ks_status ks_leave_one_out(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_spectrum spectrum,
                           ks_matrix predictions, double *mean_squared_errors);
