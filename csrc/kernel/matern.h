#pragma once

#include <stdbool.h>
#include <stddef.h>

// Turns n squared distances into Matern kernel values, in place, for nu = order + 1/2 with order 0, 1 or 2.
// With gamma = 2 nu / length_scale^2 and t = sqrt(gamma d^2), they are exp(-t) times 1, 1 + t or
// 1 + t + t^2 / 3.
void ks_matern(unsigned order, double gamma, size_t n, double *values);

// The kernel for any nu from 0.1 to 1000, at n values of (d / length_scale)^2, or `as_slope` its derivative
// in them. n is even. Absolute error below 1e-13 (tests/c/test_formula.c).
void ks_matern_of(double nu, bool as_slope, size_t n, const double *squares, double *to);
