// Full-batch gradient descent, for several settings on the same rows, on
//
//   sum_i weight_i logloss(x_i . w + b) / divisor + l1 |w|_1 + l2 |w|^2 / 2.
//
// A setting gets the same bits whatever others run beside it, and however many epochs follow.
#pragma once

#include "base/arena.h"
#include "base/shared.h"
#include "solver/logistic_loss.h"

KS_SHARED typedef struct {
  double rate, l1, l2;
  double divisor;  // 0 for the total weight of the rows
  double proximal; // 1 to shrink the weights after each step; 0 to step along their signs
} ks_descent_setting;

KS_SHARED typedef struct {
  double objective;
  double epochs;    // fewer than were asked for if the next would have run towards overflow
  double last_move; // the largest change of a coefficient in the last epoch, over the rate
  double growth;    // the most that the objective of a late epoch exceeds an earlier one, as a ratio
  double overshoot; // the fall that the loss's slope promises for the first step, over the objective
} ks_descent_report;

typedef struct {
  ks_matrix X;
  ks_labels labels;
  double *losses; // NULL, or room for the mean log loss after 0, 1, ... epochs. Only with a single setting.
} ks_descent_rows;

typedef struct {
  ks_descent_rows train;
  ks_descent_rows validation; // read only if it has `losses`
  ks_matrix start;            // the first weights: a row for each output
  size_t epochs;
  size_t count;
  const ks_descent_setting *settings;

  // The results: a row of `coef` and an intercept for each output of each setting in turn.
  ks_matrix coef;
  double *intercepts;
  ks_descent_report *reports;
} ks_descent_job;

ks_status ks_descent(ks_arena *arena, const ks_descent_job *job);
