#include "select/binning.h"

#include "base/bisect.h"
#include "base/size.h"
#include "base/sort.h"

#include <math.h>

enum { WEIGHT, POSITIVE, PROBABILITY };
enum { TRUE_NEGATIVE, FALSE_POSITIVE, FALSE_NEGATIVE, TRUE_POSITIVE };

// Turns each share into the quantile of the scores, interpolated as NumPy does.
static ks_status take_quantiles(ks_arena *arena, ks_scored_rows rows, size_t count, double *shares) {
  int32_t *order = ks_take(arena, rows.n, sizeof *order);
  KS_TRY(arena->status);
  KS_TRY(ks_argsort(arena, rows.n, rows.scores, order));
  for (size_t k = 0; k < count; k++) {
    // By way of a percentage, whose rounding decides on which side of an edge scikit-learn puts a row.
    const double place = (double)(rows.n - 1) * (shares[k] * 100 / 100), part = place - floor(place);
    const size_t rank = (size_t)place;
    const double low = rows.scores[order[rank]], high = rows.scores[order[ks_min_size(rank + 1, rows.n - 1)]];
    shares[k] = part < 0.5 ? low + (high - low) * part : high - (high - low) * (1 - part);
  }
  return KS_OK;
}

ks_status ks_reliability(ks_arena *arena, ks_scored_rows rows, bool by_quantile, ks_matrix sums) {
  KS_REQUIRE(rows.n > 0 && sums.rows > 0 && sums.cols == 3);
  const size_t inner = sums.rows - 1;
  double *edges = ks_take_doubles(arena, inner);
  KS_TRY(arena->status);
  for (size_t k = 0; k < inner; k++) edges[k] = (double)(k + 1) * (1 / (double)sums.rows);
  if (by_quantile) KS_TRY(take_quantiles(arena, rows, inner, edges));
  ks_fill(sums, 0);
  for (size_t i = 0; i < rows.n; i++) {
    const double weight = rows.weights ? rows.weights[i] : 1;
    double *bin = ks_row(sums, ks_count_up_to(inner, edges, nextafter(rows.scores[i], -INFINITY)));
    bin[WEIGHT] += weight;
    bin[POSITIVE] += weight * rows.truth[i];
    bin[PROBABILITY] += weight * rows.scores[i];
  }
  for (size_t k = 0; k < sums.rows; k++) {
    double *bin = ks_row(sums, k);
    if (bin[WEIGHT] == 0) continue;
    bin[POSITIVE] /= bin[WEIGHT];
    bin[PROBABILITY] /= bin[WEIGHT];
  }
  return KS_OK;
}

void ks_threshold_outcomes(ks_scored_rows rows, const double *thresholds, ks_matrix outcomes) {
  const size_t count = outcomes.rows;
  ks_fill(outcomes, 0);
  // Each row is entered at the last threshold that it reaches and the first that it misses.
  for (size_t i = 0; i < rows.n; i++) {
    const double weight = rows.weights ? rows.weights[i] : 1;
    const size_t reached = ks_count_up_to(count, thresholds, rows.scores[i]);
    if (reached > 0) ks_row(outcomes, reached - 1)[rows.truth[i] ? TRUE_POSITIVE : FALSE_POSITIVE] += weight;
    if (reached < count) ks_row(outcomes, reached)[rows.truth[i] ? FALSE_NEGATIVE : TRUE_NEGATIVE] += weight;
  }
  for (size_t k = 1; k < count; k++) {
    double *higher = ks_row(outcomes, k), *lower = ks_row(outcomes, count - 1 - k);
    higher[TRUE_NEGATIVE] += ks_row(outcomes, k - 1)[TRUE_NEGATIVE];
    higher[FALSE_NEGATIVE] += ks_row(outcomes, k - 1)[FALSE_NEGATIVE];
    lower[TRUE_POSITIVE] += ks_row(outcomes, count - k)[TRUE_POSITIVE];
    lower[FALSE_POSITIVE] += ks_row(outcomes, count - k)[FALSE_POSITIVE];
  }
}
