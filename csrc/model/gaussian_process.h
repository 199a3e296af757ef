// Gaussian process regression. The targets have the covariance signal R + noise I, where R is a kernel
// matrix. With a kernel whose values are given, X is R itself, and Z holds the values of new rows against
// X's.
#pragma once

#include "kernel/gram.h"

typedef struct {
  ks_kernel kernel;
  double signal, noise;
} ks_process;

KS_SHARED typedef struct {
  double log_likelihood;
  double condition; // an estimate, or 0 when the noise alone keeps it harmless
  double noise;     // as it was used
} ks_process_report;

// Overwrites y with (L L')^-1 y, and gives its log density under the covariance signal L L'.
double ks_solve_for_likelihood(ks_lower L, double signal, double *y);

// Overwrites the targets y with the weights a = (R + noise / signal I)^-1 y: the mean is sum a_i r(x, x_i).
// Where that matrix is not positive definite to working precision, the noise is raised until it is.
ks_status ks_fit_process(ks_arena *arena, ks_process process, ks_matrix X, double *y,
                         ks_process_report *report);

// Takes |L^-1 r|^2 from the variance at each row of Z, where r is its kernel values against X, each times its
// entry of `scales` unless that is NULL. No result is below zero.
ks_status ks_remove_explained(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_lower L,
                              const double *scales, ks_matrix Z, double *variances);

// Turns r(z, z) for each row of Z into the standard deviation there, of the function or, `with_noise`, of a
// new target, times `scale`.
ks_status ks_process_deviations(ks_arena *arena, ks_process process, ks_matrix X, ks_matrix Z, double scale,
                                bool with_noise, double *deviations);

// Likewise turns the kernel matrix of Z into the covariance between its rows, times `scale` squared.
ks_status ks_process_covariance(ks_arena *arena, ks_process process, ks_matrix X, ks_matrix Z, double scale,
                                bool with_noise, ks_matrix covariance);

// Gives columns of independent standard normal draws this covariance, by its symmetric square root: unlike
// other factors, that moves smoothly with the kernel's parameters. Negative eigenvalues count as zero.
ks_status ks_correlate_draws(ks_arena *arena, ks_matrix covariance, ks_matrix draws);
