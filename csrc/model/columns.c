#include "model/columns.h"

#include "base/simd.h"
#include "base/sort.h"
#include "linalg/vector.h"

// Copies the values of a column that are not missing, and returns their count.
static size_t gather_known(ks_matrix X, size_t column, double *known) {
  size_t n = 0;
  for (size_t i = 0; i < X.rows; i++)
    if (!isnan(ks_row(X, i)[column])) known[n++] = ks_row(X, i)[column];
  return n;
}

static ks_status sort(ks_arena *arena, size_t n, double *values) {
  const size_t mark = arena->used;
  int32_t *order = ks_take(arena, n, sizeof *order);
  double *unsorted = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  memcpy(unsorted, values, n * sizeof *values);
  KS_TRY(ks_argsort(arena, n, unsorted, order));
  for (size_t i = 0; i < n; i++) values[i] = unsorted[order[i]];
  ks_release(arena, mark);
  return KS_OK;
}

// Measured from the first value, so that filling in a constant column leaves it exactly constant. Overwrites
// `values`.
static double mean(size_t n, double *values) {
  const double first = values[0];
  ks_shift(n, -first, values);
  return first + ks_sum(n, values) / (double)n;
}

static double most_frequent(size_t n, const double *sorted) {
  size_t best = 0;
  size_t longest = 0;
  for (size_t start = 0, end = 0; start < n; start = end) {
    while (end < n && sorted[end] == sorted[start]) end++;
    if (end - start <= longest) continue;
    best = start;
    longest = end - start;
  }
  return sorted[best];
}

ks_status ks_column_statistics(ks_arena *arena, ks_matrix X, ks_statistic statistic, double *values) {
  double *known = ks_take_doubles(arena, X.rows);
  KS_TRY(arena->status);
  for (size_t j = 0; j < X.cols; j++) {
    const size_t n = gather_known(X, j, known);
    if (n == 0) {
      values[j] = NAN;
    } else if (statistic == KS_MEAN) {
      values[j] = mean(n, known);
      if (!isfinite(values[j])) return KS_NOT_FINITE;
    } else {
      KS_TRY(sort(arena, n, known));
      values[j] =
          statistic == KS_MEDIAN ? known[(n - 1) / 2] / 2 + known[n / 2] / 2 : most_frequent(n, known);
    }
  }
  return KS_OK;
}

void ks_fill_missing(const double *fills, ks_matrix X) {
  const f64x2 infinity = f64x2_splat(INFINITY);
  for (size_t i = 0; i < X.rows; i++) {
    double *row = ks_row(X, i);
    size_t j = 0;
    for (; j + 2 <= X.cols; j += 2) {
      const f64x2 pair = f64x2_load(row + j);
      // Only NaN fails this comparison.
      f64x2_store(row + j, f64x2_select(pair <= infinity, pair, f64x2_load(fills + j)));
    }
    if (j < X.cols && isnan(row[j])) row[j] = fills[j];
  }
}

ks_status ks_column_levels(ks_arena *arena, ks_matrix X, ks_matrix levels, int32_t *counts) {
  KS_REQUIRE(levels.rows == X.cols);
  double *known = ks_take_doubles(arena, X.rows);
  KS_TRY(arena->status);
  ks_fill(levels, 0);
  for (size_t j = 0; j < X.cols; j++) {
    const size_t n = gather_known(X, j, known);
    KS_TRY(sort(arena, n, known));
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
      if (i > 0 && known[i] == known[i - 1]) continue;
      if (count < levels.cols) ks_row(levels, j)[count] = known[i];
      count++;
    }
    counts[j] = (int32_t)count;
  }
  return KS_OK;
}

// The first position from `low` to `high` whose value is at least `value`.
static size_t lower_bound(const double *sorted, size_t low, size_t high, double value) {
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (sorted[middle] < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int32_t ks_one_hot(ks_matrix X, const int32_t *counts, const double *levels, ks_matrix encoded) {
  int32_t first_unseen = -1;
  ks_fill(encoded, 0);
  for (size_t i = 0; i < X.rows; i++) {
    for (size_t j = 0, start = 0; j < X.cols; j++) {
      const size_t end = start + (size_t)counts[j];
      const double value = ks_row(X, i)[j];
      const size_t at = lower_bound(levels, start, end, value);
      if (at < end && levels[at] == value)
        ks_row(encoded, i)[at] = 1;
      else if (first_unseen < 0)
        first_unseen = (int32_t)(i * X.cols + j);
      start = end;
    }
  }
  return first_unseen;
}
