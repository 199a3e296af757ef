// A Gaussian process's marginal likelihood as a function of its formula's numbers.
#pragma once

#include "model/gaussian_process.h"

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

// Panel p holds columns 4p to 4p + 3 of L^-1, from its tile p on: those before are zero.
double *ks_take_inverse_factor(ks_arena *arena, ks_lower L);

// The derivatives of the sum over all entries of K times (F'F - a a' - a u' - u a') / 2, where `inverse`
// holds F as above. The vectors are padded with zeros, and u may be NULL.
ks_status ks_formula_slopes(ks_arena *arena, const ks_formula_process *process, const double *inverse,
                            const double *a, const double *u, double *slopes);
