// Gaussian process classification of two classes. A latent function f has the covariance K = signal R + noise
// I, and a row's label is 1 with probability 1 / (1 + exp(-f)). Laplace's approximation replaces the
// posterior of f by the normal distribution that has its mode and its curvature there. See Rasmussen and
// Williams, Gaussian Processes for Machine Learning, sections 3.4 and 5.5.1.
#pragma once

#include "model/formula_likelihood.h"

// Overwrites the labels y, each 0 or 1, with weights: the mean of f is sum y_i r(x, x_i). `roots` takes the
// square roots of the log loss's curvatures at the mode. Where R is not positive semidefinite, the noise is
// raised until K is.
ks_status ks_fit_laplace(ks_arena *arena, ks_process process, ks_matrix X, double *y, double *roots,
                         ks_process_report *report);

// Turns r(z, z) for each row of Z into the variance of f there.
ks_status ks_laplace_variances(ks_arena *arena, ks_process process, ks_matrix X, const double *roots,
                               ks_matrix Z, double *variances);

// As ks_formula_loss, for labels.
ks_status ks_laplace_loss(ks_arena *arena, const ks_formula_process *process, double *loss, double *slopes);
