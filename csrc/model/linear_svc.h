// A linear support vector machine as LIBLINEAR states it, for one C or a path of them:
//
//   minimise (|w|^2 + (b / intercept_scaling)^2) / 2 + C sum_i weight_i loss(1 - y_i (x_i . w + b))
//
// The intercept is the weight of a constant feature, and so is penalised. With more than two classes there is
// one machine for each against the rest.
#pragma once

#include "base/arena.h"
#include "base/shared.h"
#include "solver/logistic_loss.h"

KS_SHARED typedef struct {
  double objective;  // summed over the machines
  double iterations; // the most that one took
  double converged;
} ks_linear_svc_report;

typedef struct {
  ks_labels labels;           // its weights include those of the classes
  const double *rest_weights; // of a row that stands among "the rest"; NULL for all ones
  bool is_squared;
  double intercept_scaling; // 0 for no intercept
  double tol;
  size_t max_iter;
  size_t count;
  const double *C; // each fit starts from the one before

  // The results: a row of `coef` and an intercept for each machine of each fit in turn.
  ks_matrix coef;
  double *intercepts;
  ks_linear_svc_report *reports;
} ks_linear_svc_job;

ks_status ks_linear_svc(ks_arena *arena, ks_matrix X, const ks_linear_svc_job *job);
