#include "select/ranking.h"

#include "base/sort.h"

#include <math.h>

ks_status ks_sweep_thresholds(ks_arena *arena, ks_matrix column, const int32_t *truth,
                              const double *row_weights, int32_t positive, ks_sweep *sweep) {
  KS_REQUIRE(column.cols == 1 && column.rows > 0);
  const size_t n = column.rows;
  double *thresholds = ks_take_doubles(arena, n + 1);
  double *hits = ks_take_zeros(arena, n + 1);
  double *alarms = ks_take_zeros(arena, n + 1);
  double *scores = ks_take_doubles(arena, n);
  int32_t *order = ks_take(arena, n, sizeof *order);
  KS_TRY(arena->status);
  for (size_t i = 0; i < n; i++) scores[i] = *ks_row(column, i);
  KS_TRY(ks_argsort(arena, n, scores, order));

  size_t last = 0;
  thresholds[0] = INFINITY;
  for (size_t rank = n; rank-- > 0;) {
    const int32_t row = order[rank];
    if (scores[row] != thresholds[last]) {
      last++;
      thresholds[last] = scores[row];
      hits[last] = hits[last - 1];
      alarms[last] = alarms[last - 1];
    }
    (truth[row] == positive ? hits : alarms)[last] += row_weights ? row_weights[row] : 1;
  }
  *sweep = (ks_sweep){last + 1, thresholds, hits, alarms};
  return KS_OK;
}

static double positives(ks_sweep sweep) {
  return sweep.true_positives[sweep.points - 1];
}

static double negatives(ks_sweep sweep) {
  return sweep.false_positives[sweep.points - 1];
}

static double precision_at(ks_sweep sweep, size_t point) {
  const double hits = sweep.true_positives[point];
  return point == 0 ? 1 : hits / (hits + sweep.false_positives[point]);
}

// Trapezoids. Over whole counts the sum is exact, so equal rankings give equal areas to the last bit.
double ks_roc_area(ks_sweep sweep) {
  const double *hits = sweep.true_positives;
  const double *alarms = sweep.false_positives;
  double twice_area = 0;
  for (size_t i = 1; i < sweep.points; i++)
    twice_area += (alarms[i] - alarms[i - 1]) * (hits[i] + hits[i - 1]);
  return twice_area / (2 * positives(sweep) * negatives(sweep));
}

double ks_average_precision(ks_sweep sweep) {
  const double *hits = sweep.true_positives;
  double sum = 0;
  for (size_t i = 1; i < sweep.points; i++) sum += (hits[i] - hits[i - 1]) * precision_at(sweep, i);
  return sum / positives(sweep);
}

ks_status ks_mean_area(ks_arena *arena, ks_matrix scores, const int32_t *truth, const double *row_weights,
                       double (*area)(ks_sweep), bool weighted, double *mean) {
  double sum = 0;
  double weights = 0;
  for (size_t j = 0; j < scores.cols; j++) {
    const size_t mark = arena->used;
    const int32_t positive = scores.cols == 1 ? 1 : (int32_t)j;
    ks_sweep sweep;
    KS_TRY(ks_sweep_thresholds(arena, ks_block(scores, 0, j, scores.rows, 1), truth, row_weights, positive,
                               &sweep));
    const double weight = weighted ? positives(sweep) : 1;
    sum += weight * area(sweep);
    weights += weight;
    ks_release(arena, mark);
  }
  *mean = sum / weights;
  return KS_OK;
}

static void put_point(ks_matrix curve, size_t at, double first, double second, double threshold) {
  ks_row(curve, 0)[at] = first;
  ks_row(curve, 1)[at] = second;
  ks_row(curve, 2)[at] = threshold;
}

// scikit-learn keeps both ends of the sweep, and the highest finite threshold.
static bool is_inner(ks_sweep sweep, size_t point) {
  return point > 1 && point + 1 < sweep.points;
}

static bool steps_evenly(const double *counts, size_t point) {
  return counts[point] - counts[point - 1] == counts[point + 1] - counts[point];
}

size_t ks_roc_curve(ks_sweep sweep, bool drop_intermediate, ks_matrix curve) {
  const double *hits = sweep.true_positives;
  const double *alarms = sweep.false_positives;
  size_t kept = 0;
  for (size_t i = 0; i < sweep.points; i++) {
    if (drop_intermediate && is_inner(sweep, i) && steps_evenly(hits, i) && steps_evenly(alarms, i)) continue;
    put_point(curve, kept++, alarms[i] / negatives(sweep), hits[i] / positives(sweep), sweep.thresholds[i]);
  }
  return kept;
}

size_t ks_precision_recall_curve(ks_sweep sweep, bool drop_intermediate, ks_matrix curve) {
  const double *hits = sweep.true_positives;
  size_t kept = 0;
  for (size_t i = sweep.points; i-- > 0;) {
    if (drop_intermediate && is_inner(sweep, i) && hits[i - 1] == hits[i + 1]) continue;
    put_point(curve, kept++, precision_at(sweep, i), hits[i] / positives(sweep), sweep.thresholds[i]);
  }
  return kept;
}
