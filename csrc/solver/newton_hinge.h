// Newton's method for scores = coef Z, where a row's shortfall is u_i = 1 - sign_i score_i:
//
//   minimise |coef|^2 / 2 + sum_i price_i max(0, u_i)^2      the squared hinge
//   minimise |coef|^2 / 2 + sum_i price_i max(0, u_i)        the hinge
//
// The first is quadratic in pieces, so the method ends exactly once each row has found its piece. The second
// has no curvature. The method of multipliers makes it a few problems of the first kind, each with its corner
// rounded off more tightly. A step costs 4 n d operations, and d^2 for each row that is on a curved piece.
#pragma once

#include "base/arena.h"

typedef struct {
  ks_matrix Z;          // a row for each feature, and a column for each data row
  const double *signs;  // 1 or -1
  const double *prices; // above 0
  bool is_squared;
  double tol; // how far a score may be from its place at the minimum
  size_t max_iter;
} ks_hinge_problem;

typedef struct {
  double objective;
  size_t iterations;
  bool converged;
} ks_hinge_result;

// Moves `coef` to the minimum.
ks_status ks_newton_hinge(ks_arena *arena, const ks_hinge_problem *problem, double *coef,
                          ks_hinge_result *result);
