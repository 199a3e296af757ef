// Least squares and ridge regression: minimise the sum of weight_i (y_i - x_i.w - b)^2, plus alpha |w|^2.
#pragma once

#include "base/arena.h"
#include "base/shared.h"

// Each row of `targets` is a y. The solvers overwrite X and the targets.
typedef struct {
  ks_matrix X, targets;
  const double *row_weights; // or NULL
  bool fit_intercept;
} ks_linear_problem;

// How far to trust a fit.
KS_SHARED typedef struct {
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

// All that ridge needs of many rows, so that they can be handed over a block at a time. With z a row's
// features and targets less `origin`, and then 1, `sums` is the weighted sum of z z'.
typedef struct {
  double *origin;
  ks_matrix sums;
} ks_moments;

// Both start as zeros. The first block sets the origin to its means, if there is an intercept.
ks_status ks_add_moments(ks_arena *arena, const ks_linear_problem *block, bool is_first, ks_moments moments);

// As ks_ridge, and spoils the sums. Clears `solved` if a fit needs the rows themselves to be accurate.
ks_status ks_ridge_from_moments(ks_arena *arena, ks_moments moments, bool fit_intercept, size_t count,
                                const double *alphas, const ks_linear_fits *fits, bool *solved);

// What would be predicted for each row after a fit on all the others, without those n fits. For each alpha in
// turn, writes a row of `predictions` for each target. A prediction that rounding would spoil is NaN.
ks_status ks_ridge_leave_one_out(ks_arena *arena, const ks_linear_problem *problem, size_t count,
                                 const double *alphas, ks_matrix predictions);
