#pragma once

#include <stddef.h>

// values = -1 / (1 + exp(values)), the slope of the log loss at each margin, for an even n. Relative error
// below 7e-16 (tests/c/test_descent.c). Margins above 345 count as 345, so no result is much below 1e-150.
void ks_logistic_slopes(size_t n, double *values);
