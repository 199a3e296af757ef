// Minimises |y - X w - b|^2 / 2n + alpha l1_ratio |w|_1 + alpha (1 - l1_ratio) |w|^2 / 2.
// With row weights, the squares are weighted and n is their total.
#pragma once

#include "solver/coordinate_descent.h"

typedef struct {
  ks_matrix X; // overwritten, like y
  double *y;
  bool fit_intercept, positive;
  double l1_ratio, tol;
  size_t most_sweeps;
  bool starts_warm;          // each fit starts from the one before, which is fastest with descending alphas
  const double *row_weights; // or NULL
} ks_elastic_net;

// A row of `weights`, an intercept and a report for each alpha.
ks_status ks_fit_elastic_net(ks_arena *arena, const ks_elastic_net *problem, const double *alphas,
                             ks_matrix weights, double *intercepts, ks_coordinate_report *reports);

// `count` alphas, evenly spaced in their logarithm, from the least that zeroes every weight down to `share`
// of it. No alpha does that for a pure ridge penalty, so an l1_ratio counts here as at least 0.001.
ks_status ks_elastic_net_alphas(ks_arena *arena, const ks_elastic_net *problem, double share, size_t count,
                                double *alphas);
