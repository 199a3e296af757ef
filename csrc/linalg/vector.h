// Operations on contiguous vectors of n doubles.
#pragma once

#include <stdbool.h>
#include <stddef.h>

double ks_dot(size_t n, const double *x, const double *y);

double ks_sum(size_t n, const double *x);

double ks_max_abs(size_t n, const double *x);

bool ks_all_finite(size_t n, const double *x);

// y += factor * x
void ks_add_scaled(size_t n, double factor, const double *x, double *y);

// x *= factor
void ks_scale(size_t n, double factor, double *x);

// x += offset
void ks_shift(size_t n, double offset, double *x);
