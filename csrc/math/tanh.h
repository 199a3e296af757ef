#pragma once

#include <stddef.h>

// values = tanh(values), for finite values. Relative error below 1e-14 (tests/c/test_math.c).
void ks_tanh(size_t n, double *values);
