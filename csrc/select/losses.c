#include "select/losses.h"

#include "base/size.h"
#include "linalg/weights.h"

#include <float.h>
#include <math.h>

static double log_loss(size_t cols, const double *row, size_t truth) {
  const double binary = truth == 1 ? row[0] : 1 - row[0];
  return -log(fmin(fmax(cols == 1 ? binary : row[truth], DBL_EPSILON), 1 - DBL_EPSILON));
}

static double brier_loss(size_t cols, const double *row, size_t truth) {
  double sum = 0;
  for (size_t j = 0; j < cols; j++) {
    const double error = row[j] - (truth == (cols == 1 ? 1 : j));
    sum += error * error;
  }
  return cols == 2 ? sum / 2 : sum;
}

static double hinge_loss(size_t cols, const double *row, size_t truth) {
  if (cols == 1) return fmax(0, truth == 1 ? 1 - row[0] : 1 + row[0]);
  double rival = -INFINITY;
  for (size_t j = 0; j < cols; j++) rival = j == truth ? rival : fmax(rival, row[j]);
  return fmax(0, 1 - (row[truth] - rival));
}

ks_status ks_mean_loss(ks_loss loss, ks_matrix scores, const int32_t *truth, const double *weights,
                       double *mean) {
  static double (*const of_row[])(size_t, const double *, size_t) = {log_loss, brier_loss, hinge_loss};
  KS_REQUIRE(loss <= KS_HINGE_LOSS && scores.rows > 0 && scores.cols > 0);
  double sum = 0;
  for (size_t i = 0; i < scores.rows; i++) {
    KS_REQUIRE((size_t)truth[i] < ks_max_size(scores.cols, 2));
    sum += (weights ? weights[i] : 1) * of_row[loss](scores.cols, ks_row(scores, i), (size_t)truth[i]);
  }
  *mean = sum / ks_total_weight(scores.rows, weights);
  return isfinite(sum) ? KS_OK : KS_NOT_FINITE;
}
