// Logistic regression to its optimum, plain or with a kernel, for one C or a path of them:
//
//   minimise C sum_i weight_i logloss(x_i . w + b) + |w|^2 / 2
//   minimise C sum_i weight_i logloss((K a)_i + b) + a'Ka / 2
#pragma once

#include "base/shared.h"
#include "kernel/gram.h"
#include "solver/logistic_loss.h"

KS_SHARED typedef struct {
  double objective, iterations;
  double end;        // a ks_newton_end
  double condition;  // with a kernel, a bound on the condition number of the Newton equations
  double indefinite; // 1 if the kernel's negative eigenvalues had to be left out
} ks_logistic_report;

typedef struct {
  ks_labels labels;
  bool fit_intercept;
  double tol;
  size_t max_iter;
  size_t count;
  const double *C; // each fit starts from the one before, so they are best in ascending order

  // The results: a row of `coef` and an intercept for each output of each fit in turn.
  ks_matrix coef;
  double *intercepts;
  ks_logistic_report *reports;
} ks_logistic_job;

ks_status ks_logistic(ks_arena *arena, ks_matrix X, const ks_logistic_job *job);

ks_status ks_kernel_logistic(ks_arena *arena, ks_kernel kernel, ks_matrix X, const ks_logistic_job *job);
