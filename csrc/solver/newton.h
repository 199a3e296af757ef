// Newton's method with a line search, for
//
//   minimise C sum_i weight_i logloss(scores_i) + penalty
//
// where the scores are linear in the coefficients and the penalty is quadratic in them. How a step is found
// is left to newton_primal.h and newton_dual.h.
#pragma once

#include "base/arena.h"
#include "base/shared.h"
#include "linalg/vector.h"
#include "solver/logistic_loss.h"

// A point, or a step from one. Both matrices are contiguous and have a row for each output.
typedef struct {
  ks_matrix coef; // the intercept first, if there is one
  ks_matrix scores;
  double penalty; // the quadratic form of these coefficients
} ks_newton_point;

typedef struct {
  const ks_newton_point *point;
  ks_matrix gradient, curvature; // of the loss term there: see ks_loss_derivatives
  double accuracy;               // the relative error allowed in the step
} ks_newton_system;

// Fills `step`, and `penalty_slope` with the derivative of the penalty along it. KS_NO_CONVERGENCE says that
// it cannot.
typedef ks_status ks_step_finder(ks_arena *arena, void *context, const ks_newton_system *system,
                                 ks_newton_point *step, double *penalty_slope);

typedef struct {
  ks_labels labels;
  double C;
  double tol; // done when a step moves no score by more than tol * max(1, |score|)
  size_t max_iter;
  ks_step_finder *find_step;
  void *context;
} ks_newton_problem;

KS_SHARED typedef enum { KS_NEWTON_CONVERGED, KS_NEWTON_OUT_OF_STEPS, KS_NEWTON_STUCK } ks_newton_end;

typedef struct {
  double objective;
  size_t iterations;
  ks_newton_end end;
} ks_newton_result;

// The sum of the products of the entries of two contiguous matrices.
static inline double ks_inner(ks_matrix A, ks_matrix B) {
  return ks_dot(A.rows * A.cols, A.data, B.data);
}

// B += factor * A, both contiguous.
static inline void ks_accumulate(double factor, ks_matrix A, ks_matrix B) {
  ks_add_scaled(A.rows * A.cols, factor, A.data, B.data);
}

// The point with all coefficients zero.
ks_newton_point ks_take_origin(ks_arena *arena, ks_labels labels, size_t width);

// Moves `point` to the minimum.
ks_status ks_newton(ks_arena *arena, const ks_newton_problem *problem, ks_newton_point *point,
                    ks_newton_result *result);
