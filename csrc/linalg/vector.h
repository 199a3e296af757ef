// Operations on contiguous vectors of n doubles.
#pragma once

#include "base/matrix.h"

double ks_dot(size_t n, const double *x, const double *y);

// The Euclidean length, for entries whose squares stay in range.
double ks_norm(size_t n, const double *x);

double ks_sum(size_t n, const double *x);

double ks_max_abs(size_t n, const double *x);

bool ks_all_finite(size_t n, const double *x);

// y += factor * x
void ks_add_scaled(size_t n, double factor, const double *x, double *y);

// x *= factor
void ks_scale(size_t n, double factor, double *x);

// y[i] *= x[i]
void ks_multiply(size_t n, const double *x, double *y);

// x += offset
void ks_shift(size_t n, double offset, double *x);

// dots = A x
void ks_dot_rows(ks_matrix A, const double *x, double *dots);

// y -= A' factors
void ks_subtract_combination(ks_matrix A, const double *factors, double *y);

// sums[i] += x[i] * y[i]
void ks_add_products(size_t n, const double *x, const double *y, double *sums);
