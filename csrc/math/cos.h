#pragma once

#include <stddef.h>

// values = cos(values). Absolute error below 4e-16 (tests/c/test_approximation.c).
void ks_cos(size_t n, double *values);

// values = sin(values), likewise.
void ks_sin(size_t n, double *values);
