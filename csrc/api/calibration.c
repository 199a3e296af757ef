#include "api/export.h"
#include "linalg/vector.h"
#include "math/log.h"
#include "select/binning.h"
#include "solver/logistic_loss.h"

#include <math.h>

KS_EXPORT(sigmoid_fit, size_t n, const double *scores, const int32_t *truth,
          KS_OPTIONAL const double *weights, double *a_and_b) {
  return ks_fit_sigmoid(arena, (ks_scored_rows){n, scores, truth, weights}, a_and_b, a_and_b + 1);
}

KS_EXPORT(sigmoid_apply, double a, double b, size_t n, double *scores) {
  ks_apply_sigmoid(a, b, n, scores);
  return KS_OK;
}

KS_EXPORT(isotonic_fit, size_t n, const double *scores, const int32_t *truth,
          KS_OPTIONAL const double *weights, double *xs, double *ys, int32_t *corners) {
  size_t count = 0;
  ks_fill(ks_view(xs, 1, n), 0);
  ks_fill(ks_view(ys, 1, n), 0);
  KS_TRY(ks_fit_isotonic(arena, (ks_scored_rows){n, scores, truth, weights}, xs, ys, &count));
  *corners = (int32_t)count;
  return KS_OK;
}

KS_EXPORT(interpolate, size_t corners, const double *xs, const double *ys, size_t n, double *values) {
  KS_REQUIRE(corners > 0);
  ks_interpolate(corners, xs, ys, n, values);
  return KS_OK;
}

KS_EXPORT(add_class_probabilities, ks_matrix chances, ks_result P) {
  KS_REQUIRE(P.cols >= 2 && ks_has_shape(chances, ks_output_count(P.cols), P.rows));
  ks_add_class_probabilities(chances, P);
  return KS_OK;
}

// Decision values that give these probabilities: the log-odds of two classes, or the logarithm of each of
// more. `least` keeps them finite.
KS_EXPORT(log_odds, ks_matrix P, double least, double *values) {
  const size_t outputs = ks_output_count(P.cols);
  for (size_t i = 0; i < P.rows; i++) {
    const double *p = ks_row(P, i);
    for (size_t k = 0; k < outputs; k++)
      values[i * outputs + k] = P.cols == 2 ? fmax(p[1], least) / fmax(p[0], least) : fmax(p[k], least);
  }
  ks_log(P.rows * outputs, values);
  return KS_OK;
}

KS_EXPORT(reliability, size_t n, const double *probabilities, const int32_t *truth,
          KS_OPTIONAL const double *weights, bool by_quantile, ks_result sums) {
  return ks_reliability(arena, (ks_scored_rows){n, probabilities, truth, weights}, by_quantile, sums);
}

KS_EXPORT(threshold_outcomes, size_t n, const double *scores, const int32_t *truth,
          KS_OPTIONAL const double *weights, const double *thresholds, ks_result outcomes) {
  KS_REQUIRE(outcomes.cols == 4);
  ks_threshold_outcomes((ks_scored_rows){n, scores, truth, weights}, thresholds, outcomes);
  return KS_OK;
}

// The mean of the rows, summed in their order.
KS_EXPORT(mean_of_rows, ks_matrix A, double *mean) {
  ks_fill(ks_view(mean, 1, A.cols), 0);
  for (size_t i = 0; i < A.rows; i++) ks_add_scaled(A.cols, 1, ks_row(A, i), mean);
  for (size_t j = 0; j < A.cols; j++) mean[j] /= (double)A.rows;
  return KS_OK;
}
