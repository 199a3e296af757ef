// The vector functions for any argument at all, with C's answers for NaN, the infinities and whatever else
// lies outside their domains. n is even, and `to` does not overlap an argument.
#pragma once

#include <stddef.h>

void ks_exp_of(size_t n, const double *x, double *to);

void ks_log_of(size_t n, const double *x, double *to);

void ks_tanh_of(size_t n, const double *x, double *to);

// By exp(exponent log base), so the relative error is about 3e-16 times the size of that product.
void ks_power_of(size_t n, const double *base, const double *exponent, double *to);
