#include "select/f_test.h"

#include "linalg/vector.h"
#include "math/f_tail.h"
#include "model/scaler.h"

#include <float.h>
#include <math.h>

// Gives each column mean 0 and deviation 1, which changes no score and keeps the squares in range. A constant
// column becomes zeros.
static ks_status standardise(ks_arena *arena, ks_matrix X) {
  double *means = ks_take_doubles(arena, X.cols), *deviations = ks_take_doubles(arena, X.cols);
  KS_TRY(arena->status);
  ks_column_means(X, means);
  KS_TRY(ks_column_deviations(arena, X, means, deviations));
  if (!ks_all_finite(X.cols, deviations)) return KS_NOT_FINITE;
  for (size_t j = 0; j < X.cols; j++)
    if (deviations[j] == 0) deviations[j] = INFINITY;
  ks_standardise(X, means, deviations);
  return KS_OK;
}

// `scores` comes in as the sums of squares that the target explains.
static void compare_squares(size_t count, const double *unexplained, size_t explained_df,
                            size_t unexplained_df, double *scores, double *p_values) {
  const double above = (double)explained_df, below = (double)unexplained_df;
  for (size_t j = 0; j < count; j++) {
    const double f = scores[j] > 0 ? (scores[j] / above) / (unexplained[j] / below) : 0;
    scores[j] = fmin(f, DBL_MAX);
    p_values[j] = ks_f_tail(f, above, below);
  }
}

ks_status ks_f_classif(ks_arena *arena, ks_matrix X, const int32_t *codes, size_t classes, double *scores,
                       double *p_values) {
  KS_REQUIRE(classes >= 2 && X.rows > classes);
  const ks_matrix means = ks_take_matrix(arena, classes, X.cols);
  double *sizes = ks_take_zeros(arena, classes), *within = ks_take_zeros(arena, X.cols);
  KS_TRY(arena->status);
  KS_TRY(standardise(arena, X));
  ks_fill(means, 0);
  for (size_t i = 0; i < X.rows; i++) {
    KS_REQUIRE(codes[i] >= 0 && (size_t)codes[i] < classes);
    sizes[codes[i]]++;
    ks_add_scaled(X.cols, 1, ks_row(X, i), ks_row(means, (size_t)codes[i]));
  }
  ks_fill(ks_view(scores, 1, X.cols), 0);
  for (size_t k = 0; k < classes; k++) {
    double *mean = ks_row(means, k);
    ks_scale(X.cols, 1 / sizes[k], mean);
    for (size_t j = 0; j < X.cols; j++) scores[j] += sizes[k] * mean[j] * mean[j];
  }
  for (size_t i = 0; i < X.rows; i++) {
    double *row = ks_row(X, i);
    ks_add_scaled(X.cols, -1, ks_row(means, (size_t)codes[i]), row);
    ks_add_products(X.cols, row, row, within);
  }
  compare_squares(X.cols, within, classes - 1, X.rows - classes, scores, p_values);
  return KS_OK;
}

ks_status ks_f_regression(ks_arena *arena, ks_matrix X, double *y, double *scores, double *p_values) {
  KS_REQUIRE(X.rows >= 3);
  const double n = (double)X.rows;
  double *correlations = ks_take_zeros(arena, X.cols), *residual = ks_take_zeros(arena, X.cols);
  KS_TRY(arena->status);
  KS_TRY(standardise(arena, X));
  KS_TRY(standardise(arena, ks_view(y, X.rows, 1)));
  for (size_t i = 0; i < X.rows; i++) ks_add_scaled(X.cols, y[i] / n, ks_row(X, i), correlations);
  // Summed, since 1 - r^2 would lose its digits as r nears 1.
  for (size_t i = 0; i < X.rows; i++) {
    double *row = ks_row(X, i);
    ks_add_scaled(X.cols, -y[i], correlations, row);
    ks_add_products(X.cols, row, row, residual);
  }
  for (size_t j = 0; j < X.cols; j++) scores[j] = n * correlations[j] * correlations[j];
  compare_squares(X.cols, residual, 1, X.rows - 2, scores, p_values);
  return KS_OK;
}
