#pragma once

#include <stddef.h>

// values = log(values), for positive, finite, normal values. Relative error below 2.5e-16
// (tests/c/test_math.c).
void ks_log(size_t n, double *values);
