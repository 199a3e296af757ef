// Chooses a Gaussian process's length scale, signal and noise by maximising its marginal likelihood.
#pragma once

#include "model/gaussian_process.h"

// js/estimators/gaussian-process/solve.js has a message for each but the first.
typedef enum {
  KS_INNER_MAXIMUM,
  KS_SHORTEST_SCALE, // or no signal at all: either way, the rows say nothing about each other
  KS_LONGEST_SCALE,
  KS_NO_VARIATION, // every target is zero, so there is no maximum and `process` is left as it is
} ks_likelihood_outcome;

// The search is global, so the values in `process` do not steer it. If all rows are the same, the length
// scale has no effect and is kept.
ks_status ks_maximise_likelihood(ks_arena *arena, ks_process *process, ks_matrix X, const double *y,
                                 ks_likelihood_outcome *outcome);
