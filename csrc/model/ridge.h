// Least squares and ridge regression: minimise the sum of weight_i (y_i - x_i.w - b)^2, plus alpha |w|^2.
#pragma once

#include "base/arena.h"

// Each row of `targets` is a y. The solvers overwrite X and the targets.
typedef struct {
  ks_matrix X, targets;
  const double *row_weights; // or NULL
  bool fit_intercept;
} ks_linear_problem;

// How far to trust a fit. JavaScript reads it as two doubles.
typedef struct {
  double rank;       // the directions that were kept
  double is_inexact; // 1 if those that were dropped, or lost in rounding, would have changed the fit
} ks_linear_report;

// For each alpha in turn: a row of weights and an intercept for each target, and one report.
typedef struct {
  ks_matrix weights;
  double *intercepts;
  ks_linear_report *reports;
} ks_linear_fits;

// The solution of least norm, once singular values up to `tol` times the largest count as zero. All min(n, p)
// of them are written to `singular_values`.
ks_status ks_least_squares(ks_arena *arena, const ks_linear_problem *problem, double tol,
                           const ks_linear_fits *fit, double *singular_values);

// One fit for each alpha. They share the matrix X'X or XX', whichever is smaller.
ks_status ks_ridge(ks_arena *arena, const ks_linear_problem *problem, size_t count, const double *alphas,
                   const ks_linear_fits *fits);

// What would be predicted for each row after a fit on all the others, without those n fits. For each alpha in
// turn, writes a row of `predictions` for each target. A prediction that rounding would spoil is NaN.
ks_status ks_ridge_leave_one_out(ks_arena *arena, const ks_linear_problem *problem, size_t count,
                                 const double *alphas, ks_matrix predictions);
