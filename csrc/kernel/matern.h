#pragma once

#include <stddef.h>

// Turns n squared distances into Matern kernel values, in place, for nu = order + 1/2 with order 0, 1 or 2.
// With gamma = 2 nu / length_scale^2 and t = sqrt(gamma d^2), they are exp(-t) times 1, 1 + t or
// 1 + t + t^2 / 3.
void ks_matern(unsigned order, double gamma, size_t n, double *values);
