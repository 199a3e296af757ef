// Metrics of numeric predictions, and the correlation of columns.
#pragma once

#include "base/arena.h"

typedef enum { KS_MEAN_SQUARED_ERROR, KS_MEAN_ABSOLUTE_ERROR, KS_R2 } ks_residual_metric;

// A constant truth has an R^2 of 1 if it is predicted exactly and of 0 otherwise, as in scikit-learn.
// `weights` may be NULL.
ks_status ks_score_residuals(ks_arena *arena, ks_residual_metric metric, size_t n, const double *truth,
                             const double *predicted, const double *weights, double *score);

// Pearson's r for every pair of columns. The row and column of a constant are NaN.
ks_status ks_correlation(ks_arena *arena, ks_matrix X, ks_matrix correlation);
