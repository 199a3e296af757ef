// Gaussian process regression. The targets have the covariance signal R + noise I, where R is an RBF or
// Matern kernel matrix, whose diagonal is 1.
#pragma once

#include "kernel/gram.h"

// JavaScript passes this as four doubles.
typedef struct {
  double nu; // 0.5, 1.5 or 2.5 for a Matern kernel; infinite for RBF, which is their limit
  double length_scale, signal, noise;
} ks_process;

typedef struct {
  double log_likelihood;
  double condition; // an estimate, or 0 when the noise alone keeps it harmless
} ks_process_report;

ks_kernel ks_process_kernel(const ks_process *process);

// Overwrites the targets y with the weights a = (R + noise / signal I)^-1 y: the mean is sum a_i r(x, x_i).
// Where that matrix is singular to working precision, `process->noise` is raised until it is not.
ks_status ks_fit_process(ks_arena *arena, ks_process *process, ks_matrix X, double *y,
                         ks_process_report *report);

// The standard deviation at each row of Z, of the function or, `with_noise`, of a new target, times `scale`.
ks_status ks_process_deviations(ks_arena *arena, ks_process process, ks_matrix X, ks_matrix Z, double scale,
                                bool with_noise, double *deviations);

// Likewise the covariance between the rows of Z, times `scale` squared.
ks_status ks_process_covariance(ks_arena *arena, ks_process process, ks_matrix X, ks_matrix Z, double scale,
                                bool with_noise, ks_matrix covariance);
