#include "select/residuals.h"

#include "base/simd.h"
#include "linalg/vector.h"
#include "linalg/weights.h"

#include <float.h>

static double sum_abs(size_t n, const double *x) {
  f64x2 sum = {n % 2 ? fabs(x[n - 1]) : 0, 0};
  for (size_t i = 0; i + 2 <= n; i += 2) sum += f64x2_abs(f64x2_load(x + i));
  return f64x2_sum(sum);
}

// Scales x by the power of two that keeps its squares in range, centres it, and returns that factor. Taking
// off the first value before the mean turns a constant into exact zeros, and a large offset costs no digits.
static double scale_and_centre(size_t n, const double *weights, double *x) {
  const double factor = ldexp(1, -ilogb(fmax(ks_max_abs(n, x), DBL_MIN)));
  ks_scale(n, factor, x);
  ks_shift(n, -x[0], x);
  ks_shift(n, -ks_weighted_sum(n, weights, x) / ks_total_weight(n, weights), x);
  return factor;
}

// Overwrites both vectors.
static double r2(size_t n, const double *weights, double *truth, double *residuals) {
  const bool exact = ks_max_abs(n, residuals) == 0;
  ks_scale(n, scale_and_centre(n, weights, truth), residuals);
  const double total = ks_weighted_squares(n, weights, truth);
  return total > 0 ? 1 - ks_weighted_squares(n, weights, residuals) / total : exact;
}

ks_status ks_score_residuals(ks_arena *arena, ks_residual_metric metric, size_t n, const double *truth,
                             const double *predicted, const double *weights, double *score) {
  KS_REQUIRE(n > 0);
  double *residuals = ks_take_doubles(arena, n);
  double *deviations = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  memcpy(residuals, truth, n * sizeof *truth);
  ks_add_scaled(n, -1, predicted, residuals);
  if (metric == KS_R2) {
    memcpy(deviations, truth, n * sizeof *truth);
    *score = r2(n, weights, deviations, residuals);
  } else if (metric == KS_MEAN_SQUARED_ERROR) {
    *score = ks_weighted_squares(n, weights, residuals) / ks_total_weight(n, weights);
  } else {
    if (weights) ks_multiply(n, weights, residuals);
    *score = sum_abs(n, residuals) / ks_total_weight(n, weights);
  }
  return isfinite(*score) ? KS_OK : KS_NOT_FINITE;
}

ks_status ks_correlation(ks_arena *arena, ks_matrix X, ks_matrix correlation) {
  KS_REQUIRE(X.rows > 0 && ks_has_shape(correlation, X.cols, X.cols));
  const size_t n = X.rows;
  const ks_matrix columns = ks_take_matrix(arena, X.cols, n);
  double *norms = ks_take_doubles(arena, X.cols);
  KS_TRY(arena->status);
  ks_transpose(X, columns);
  for (size_t i = 0; i < X.cols; i++) {
    double *column = ks_row(columns, i);
    double *row = ks_row(correlation, i);
    scale_and_centre(n, NULL, column);
    norms[i] = sqrt(ks_dot(n, column, column));
    row[i] = norms[i] > 0 ? 1 : NAN;
    for (size_t j = 0; j < i; j++) {
      const double norm = norms[i] * norms[j];
      row[j] = norm > 0 ? fmin(fmax(ks_dot(n, column, ks_row(columns, j)) / norm, -1), 1) : NAN;
    }
  }
  ks_mirror_lower(correlation);
  return KS_OK;
}
