// Chooses the numbers of a Gaussian process's formula by maximising its marginal likelihood.
#pragma once

#include "model/marginal_likelihood.h"

typedef struct {
  ks_kernel kernel; // a formula
  size_t count;     // how many of its leading numbers are to be chosen
  double noise;
  ks_matrix X;
  const double *y;
} ks_formula_process;

// Minus the log likelihood at the formula's numbers, and unless `slopes` is NULL its derivatives in them.
// It is infinite where the formula is undefined or the covariance is not positive definite.
ks_status ks_formula_loss(ks_arena *arena, const ks_formula_process *process, double *loss, double *slopes);

// Climbs from the formula's numbers and from other starts, and leaves the best in the formula. A number that
// starts above zero stays so.
ks_status ks_tune_formula(ks_arena *arena, const ks_formula_process *process, ks_likelihood_outcome *outcome);
