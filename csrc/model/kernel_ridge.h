// Kernel ridge regression: minimise |y - K a|^2 + alpha a' K a, which is solved by (K + alpha I) a = y.
//
// With row weights, whose roots are the diagonal of S, it is the same problem in S K S, S y and a / S. Its
// reports and its spectrum are of S K S.
#pragma once

#include "base/shared.h"
#include "kernel/gram.h"

// Each row of `targets` is a y. All of them are fitted at each of the alphas.
typedef struct {
  ks_kernel kernel;
  ks_matrix X, targets;
  size_t alpha_count;
  const double *alphas;
  const double *row_weights; // or NULL. With them the targets are overwritten
} ks_kernel_ridge_problem;

// Fills K with the problem's S K S.
ks_status ks_weighted_gram(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_lower K);

// How far to trust a fit.
KS_SHARED typedef struct {
  double used_fallback; // 1 if Cholesky failed, and the exact or the minimum-norm solution was taken
  double rank;          // the directions of K + alpha I that were kept
  double condition;     // a rough condition number, or 0 where alpha alone shows that it is harmless
} ks_ridge_report;

// For each alpha in turn, writes a row of `dual` for each target, and one report. A single alpha takes at
// most 5 n^2 bytes, unless it needs the fallback.
ks_status ks_kernel_ridge(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_matrix dual,
                          ks_ridge_report *reports);
