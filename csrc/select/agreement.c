#include "select/agreement.h"

#include "linalg/vector.h"

#include <math.h>

// For each class, the weight of: the rows that belong to it, the rows assigned to it, and the rows that are
// both.
typedef struct {
  double *actual;
  double *assigned;
  double *hits;
} tally;

static bool in_range(ks_predictions rows, size_t i) {
  const int32_t end = (int32_t)rows.classes;
  return rows.truth[i] >= -1 && rows.truth[i] < end && rows.predicted[i] >= -1 && rows.predicted[i] < end;
}

static double weight_of(ks_predictions rows, size_t i) {
  return rows.weights ? rows.weights[i] : 1;
}

static ks_status count_classes(ks_arena *arena, ks_predictions rows, tally *counts) {
  counts->actual = ks_take_zeros(arena, rows.classes);
  counts->assigned = ks_take_zeros(arena, rows.classes);
  counts->hits = ks_take_zeros(arena, rows.classes);
  KS_TRY(arena->status);
  for (size_t i = 0; i < rows.n; i++) {
    KS_REQUIRE(in_range(rows, i));
    const int32_t truth = rows.truth[i];
    const int32_t predicted = rows.predicted[i];
    const double weight = weight_of(rows, i);
    if (predicted >= 0) counts->assigned[predicted] += weight;
    if (truth < 0) continue;
    counts->actual[truth] += weight;
    counts->hits[truth] += truth == predicted ? weight : 0;
  }
  return KS_OK;
}

static double ratio_or(double part, double whole, double otherwise) {
  return whole > 0 ? part / whole : otherwise;
}

ks_status ks_measure_agreement(ks_arena *arena, ks_predictions rows, ks_agreement *agreement) {
  tally counts;
  KS_TRY(count_classes(arena, rows, &counts));
  const size_t k = rows.classes;
  // Equal but for rounding. Each list is measured against its own, so that a constant one has no variance.
  const double n = ks_sum(k, counts.actual), n_assigned = ks_sum(k, counts.assigned);
  const double hits = ks_sum(k, counts.hits);
  double recall_sum = 0;
  double present = 0;
  for (size_t c = 0; c < k; c++) {
    recall_sum += ratio_or(counts.hits[c], counts.actual[c], 0);
    present += counts.actual[c] > 0;
  }
  // Matthews' coefficient is the correlation of the two one-hot tables. These are n^2 times their
  // covariances.
  const double shared = hits * n - ks_dot(k, counts.actual, counts.assigned);
  const double of_truth = n * n - ks_dot(k, counts.actual, counts.actual);
  const double of_predicted = n_assigned * n_assigned - ks_dot(k, counts.assigned, counts.assigned);
  *agreement =
      (ks_agreement){hits / n, recall_sum / present, ratio_or(shared, sqrt(of_truth * of_predicted), 0)};
  return KS_OK;
}

static double class_score(ks_class_metric metric, double hits, double actual, double assigned,
                          double zero_division) {
  if (metric == KS_F1) return ratio_or(2 * hits, actual + assigned, zero_division);
  return ratio_or(hits, metric == KS_PRECISION ? assigned : actual, zero_division);
}

ks_status ks_class_scores(ks_arena *arena, ks_predictions rows, ks_class_metric metric, ks_average average,
                          double zero_division, double *scores) {
  tally counts;
  KS_TRY(count_classes(arena, rows, &counts));
  const size_t k = rows.classes;
  for (size_t c = 0; c < k; c++)
    scores[c] = class_score(metric, counts.hits[c], counts.actual[c], counts.assigned[c], zero_division);
  const double actual = ks_sum(k, counts.actual);
  const double macro = ks_sum(k, scores) / (double)k;
  if (average == KS_MICRO)
    scores[k] =
        class_score(metric, ks_sum(k, counts.hits), actual, ks_sum(k, counts.assigned), zero_division);
  else
    scores[k] = average == KS_WEIGHTED ? ratio_or(ks_dot(k, scores, counts.actual), actual, macro) : macro;
  return KS_OK;
}

ks_status ks_confusion(ks_arena *arena, ks_predictions rows, ks_confusion_scale scale, ks_matrix table) {
  const size_t k = rows.classes;
  KS_REQUIRE(ks_has_shape(table, k, k));
  double *row_sums = ks_take_zeros(arena, k);
  double *column_sums = ks_take_zeros(arena, k);
  KS_TRY(arena->status);
  ks_fill(table, 0);
  for (size_t i = 0; i < rows.n; i++) {
    KS_REQUIRE(in_range(rows, i));
    if (rows.truth[i] < 0 || rows.predicted[i] < 0) continue;
    ks_row(table, (size_t)rows.truth[i])[rows.predicted[i]] += weight_of(rows, i);
    row_sums[rows.truth[i]] += weight_of(rows, i);
    column_sums[rows.predicted[i]] += weight_of(rows, i);
  }
  if (scale == KS_COUNTS) return KS_OK;
  const double total = ks_sum(k, row_sums);
  for (size_t i = 0; i < k; i++) {
    const double whole = scale == KS_SHARE_OF_TRUE ? row_sums[i] : total;
    double *row = ks_row(table, i);
    for (size_t j = 0; j < k; j++)
      row[j] = ratio_or(row[j], scale == KS_SHARE_OF_PREDICTED ? column_sums[j] : whole, 0);
  }
  return KS_OK;
}
