// Chooses a Gaussian process's length scale, signal and noise by maximising its marginal likelihood.
#pragma once

#include "model/gaussian_process.h"

KS_SHARED typedef struct {
  double nu; // 0.5, 1.5 or 2.5 for a Matern kernel; infinite for RBF, which is their limit
  double length_scale, signal, noise;
} ks_process_scales;

ks_kernel ks_correlation_kernel(const ks_process_scales *scales);

// js/estimators/gaussian-process/doubts.js has a message for each but the first.
KS_SHARED typedef enum {
  KS_INNER_MAXIMUM,
  KS_SHORTEST_SCALE, // or no signal at all: either way, the rows say nothing about each other
  KS_LONGEST_SCALE,
  KS_NO_VARIATION, // every target is zero, so there is no maximum and `process` is left as it is
  KS_STILL_RISING  // the search over a formula's numbers ran out of steps
} ks_likelihood_outcome;

// The search is global, so the values in `process` do not steer it. If all rows are the same, the length
// scale has no effect and is kept.
ks_status ks_maximise_likelihood(ks_arena *arena, ks_process_scales *process, ks_matrix X, const double *y,
                                 ks_likelihood_outcome *outcome);
