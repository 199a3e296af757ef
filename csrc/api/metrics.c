#include "api/export.h"
#include "linalg/weights.h"
#include "select/agreement.h"
#include "select/losses.h"
#include "select/ranking.h"
#include "select/residuals.h"

KS_EXPORT(metric_agreement, size_t n, size_t classes, const int32_t *truth, const int32_t *predicted,
          KS_OPTIONAL KS_SCRATCH double *weights, ks_agreement *agreement) {
  const ks_predictions rows = {n, classes, truth, predicted, ks_rescale_weights(n, weights)};
  return ks_measure_agreement(arena, rows, agreement);
}

KS_EXPORT(metric_by_class, size_t n, size_t classes, const int32_t *truth, const int32_t *predicted,
          KS_OPTIONAL KS_SCRATCH double *weights, ks_class_metric metric, ks_average average,
          double zero_division, double *scores) {
  const ks_predictions rows = {n, classes, truth, predicted, ks_rescale_weights(n, weights)};
  return ks_class_scores(arena, rows, metric, average, zero_division, scores);
}

KS_EXPORT(metric_confusion, size_t n, size_t classes, const int32_t *truth, const int32_t *predicted,
          KS_OPTIONAL const double *weights, ks_confusion_scale scale, ks_result table) {
  return ks_confusion(arena, (ks_predictions){n, classes, truth, predicted, weights}, scale, table);
}

KS_EXPORT(metric_area, bool roc, ks_matrix scores, const int32_t *truth,
          KS_OPTIONAL KS_SCRATCH double *weights, bool weighted, double *area) {
  return ks_mean_area(arena, scores, truth, ks_rescale_weights(scores.rows, weights),
                      roc ? ks_roc_area : ks_average_precision, weighted, area);
}

KS_EXPORT(metric_curve, bool roc, ks_matrix scores, const int32_t *truth, KS_OPTIONAL const double *weights,
          bool drop_intermediate, ks_result curve, uint32_t *points) {
  KS_REQUIRE(ks_has_shape(curve, 3, scores.rows + 1));
  ks_sweep sweep;
  KS_TRY(ks_sweep_thresholds(arena, scores, truth, weights, 1, &sweep));
  ks_fill(curve, 0);
  *points = (uint32_t)(roc ? ks_roc_curve : ks_precision_recall_curve)(sweep, drop_intermediate, curve);
  return KS_OK;
}

KS_EXPORT(metric_loss, ks_loss loss, ks_matrix scores, const int32_t *truth,
          KS_OPTIONAL KS_SCRATCH double *weights, double *mean) {
  return ks_mean_loss(loss, scores, truth, ks_rescale_weights(scores.rows, weights), mean);
}

KS_EXPORT(metric_residuals, ks_residual_metric metric, size_t n, const double *truth, const double *predicted,
          KS_OPTIONAL KS_SCRATCH double *weights, double *score) {
  return ks_score_residuals(arena, metric, n, truth, predicted, ks_rescale_weights(n, weights), score);
}

KS_EXPORT(metric_correlation, ks_matrix X, ks_result correlation) {
  return ks_correlation(arena, X, correlation);
}
