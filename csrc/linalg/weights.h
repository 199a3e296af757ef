// Sums over rows that have weights, each above zero. NULL stands for weights of 1, and costs nothing.
#pragma once

#include "base/matrix.h"

double ks_total_weight(size_t n, const double *weights);

// The sum of weight_i x_i.
double ks_weighted_sum(size_t n, const double *weights, const double *x);

// The sum of weight_i x_i^2.
double ks_weighted_squares(size_t n, const double *weights, const double *x);

// For a result that only their ratios affect: brings the largest near 1, by a power of two, so that products
// of their sums stay in range. Returns `weights`.
const double *ks_rescale_weights(size_t n, double *weights);

// Multiplies each row of A by the root of its weight, which turns a weighted sum of squares into a plain one.
void ks_weigh_rows(ks_matrix A, const double *weights);

// The same for each column.
void ks_weigh_columns(ks_matrix A, const double *weights);
