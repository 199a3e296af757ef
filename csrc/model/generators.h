// Toy data. Each function fills all of X, and one y for each row. The order of the draws is part of the
// result: it is scikit-learn's where that has the generator, and NumPy's row by row otherwise.
#pragma once

#include "base/matrix.h"
#include "base/random.h"

// These five fill two columns.
void ks_moons(ks_matrix X, double *y);
void ks_circles(double factor, ks_matrix X, double *y);
void ks_xor(ks_random *random, ks_matrix X, double *y);
void ks_checkerboard(ks_random *random, ks_matrix X, double *y);
void ks_spiral(ks_random *random, size_t arms, double noise, ks_matrix X, double *y);

// A normal cloud of deviation `spreads[c]` around each row c of `centres`.
void ks_blobs(ks_random *random, ks_matrix centres, const double *spreads, ks_matrix X, double *y);

// cos(x) / 2 + sin(x) + 4 cos(2x) + exp(cos(3x))
double ks_curve(double x);
