#include "model/scaler.h"

#include "base/simd.h"
#include "linalg/vector.h"
#include "linalg/weights.h"

#include <float.h>

// A deviation this small beside the mean is a few units in the last place: 0.1 + 0.2 against 0.3.
static const double ROUNDING_NOISE = 2 * DBL_EPSILON;

// Summing differences from the first row keeps the digits that an offset would push out.
void ks_column_means(ks_matrix X, double *means) {
  const double *first = X.data;
  ks_fill(ks_view(means, 1, X.cols), 0);
  for (size_t i = 1; i < X.rows; i++) {
    const double *row = ks_row(X, i);
    size_t j = 0;
    for (; j + 2 <= X.cols; j += 2)
      f64x2_store(means + j, f64x2_load(means + j) + (f64x2_load(row + j) - f64x2_load(first + j)));
    if (j < X.cols) means[j] += row[j] - first[j];
  }
  for (size_t j = 0; j < X.cols; j++) means[j] = first[j] + means[j] / (double)X.rows;
}

// Differences are from the heaviest row, since a light one may lie far from the mean.
void ks_weighted_means(ks_matrix X, const double *weights, double *means) {
  if (!weights) {
    ks_column_means(X, means);
    return;
  }
  size_t heaviest = 0;
  for (size_t i = 1; i < X.rows; i++) heaviest = weights[i] > weights[heaviest] ? i : heaviest;
  const double *origin = ks_row(X, heaviest), total = ks_sum(X.rows, weights);
  ks_fill(ks_view(means, 1, X.cols), 0);
  for (size_t i = 0; i < X.rows; i++) {
    const double *row = ks_row(X, i), share = weights[i] / total;
    size_t j = 0;
    for (; j + 2 <= X.cols; j += 2)
      f64x2_store(means + j, f64x2_load(means + j) + share * (f64x2_load(row + j) - f64x2_load(origin + j)));
    if (j < X.cols) means[j] += share * (row[j] - origin[j]);
  }
  ks_add_scaled(X.cols, 1, origin, means);
}

ks_status ks_column_deviations(ks_arena *arena, ks_matrix X, const double *means, double *deviations) {
  return ks_weighted_deviations(arena, X, NULL, means, deviations);
}

ks_status ks_weighted_deviations(ks_arena *arena, ks_matrix X, const double *weights, const double *means,
                                 double *deviations) {
  const double total = ks_total_weight(X.rows, weights);
  const size_t mark = arena->used;
  double *column = ks_take_doubles(arena, X.rows);
  KS_TRY(arena->status);
  for (size_t j = 0; j < X.cols; j++) {
    for (size_t i = 0; i < X.rows; i++) column[i] = ks_row(X, i)[j] - means[j];
    // In units of a power of two near the largest, the squares neither overflow nor vanish.
    const double largest = fmax(ks_max_abs(X.rows, column), DBL_MIN);
    if (!isfinite(largest)) return KS_NOT_FINITE;
    const double unit = ldexp(1, ilogb(largest));
    ks_scale(X.rows, 1 / unit, column);
    const double deviation = unit * sqrt(ks_weighted_squares(X.rows, weights, column) / total);
    deviations[j] = deviation > ROUNDING_NOISE * fabs(means[j]) ? deviation : 0;
  }
  ks_release(arena, mark);
  return KS_OK;
}

void ks_standardise(ks_matrix X, const double *means, const double *scales) {
  for (size_t i = 0; i < X.rows; i++) {
    double *row = ks_row(X, i);
    if (means) ks_add_scaled(X.cols, -1, means, row);
    if (!scales) continue;
    for (size_t j = 0; j + 2 <= X.cols; j += 2)
      f64x2_store(row + j, f64x2_load(row + j) / f64x2_load(scales + j));
    if (X.cols % 2) row[X.cols - 1] /= scales[X.cols - 1];
  }
}

void ks_unstandardise(ks_matrix X, const double *means, const double *scales) {
  for (size_t i = 0; i < X.rows; i++) {
    double *row = ks_row(X, i);
    if (scales) {
      for (size_t j = 0; j + 2 <= X.cols; j += 2)
        f64x2_store(row + j, f64x2_load(row + j) * f64x2_load(scales + j));
      if (X.cols % 2) row[X.cols - 1] *= scales[X.cols - 1];
    }
    if (means) ks_add_scaled(X.cols, 1, means, row);
  }
}

void ks_column_extremes(ks_matrix X, double *least, double *greatest) {
  for (size_t j = 0; j < X.cols; j++) least[j] = greatest[j] = X.data[j];
  for (size_t i = 1; i < X.rows; i++) {
    const double *row = ks_row(X, i);
    size_t j = 0;
    for (; j + 2 <= X.cols; j += 2) {
      f64x2_store(least + j, f64x2_min(f64x2_load(least + j), f64x2_load(row + j)));
      f64x2_store(greatest + j, f64x2_max(f64x2_load(greatest + j), f64x2_load(row + j)));
    }
    if (j == X.cols) continue;
    least[j] = fmin(least[j], row[j]);
    greatest[j] = fmax(greatest[j], row[j]);
  }
}

void ks_clip(ks_matrix X, double low, double high) {
  const f64x2 lows = f64x2_splat(low), highs = f64x2_splat(high);
  for (size_t i = 0; i < X.rows; i++) {
    double *row = ks_row(X, i);
    size_t j = 0;
    for (; j + 2 <= X.cols; j += 2)
      f64x2_store(row + j, f64x2_min(f64x2_max(f64x2_load(row + j), lows), highs));
    if (j < X.cols) row[j] = fmin(fmax(row[j], low), high);
  }
}
