#include "solver/low_rank.h"

#include "base/size.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>

// What is left of a diagonal entry is rounding if it is below this share of the entry.
static const double ROUNDING = 32 * DBL_EPSILON;

// It is more than rounding if it is negative by this share of the largest entry.
static const double INDEFINITE = 1e-9;

size_t ks_rank_bound(ks_sample sample) {
  const ks_kernel kernel = sample.kernel;
  if (kernel.kind == KS_LINEAR || kernel.kind == KS_COSINE) return ks_min_size(sample.X.cols, sample.n);
  if (kernel.kind != KS_POLYNOMIAL) return sample.n;
  // The monomials of this degree, in the features and the constant.
  const size_t variables = sample.X.cols + (kernel.coef0 != 0);
  double count = 1;
  for (size_t k = 1; k < variables && count < (double)sample.n; k++)
    count = count * (kernel.degree + (double)k) / (double)k;
  return (size_t)fmin(count, (double)sample.n);
}

// The member with most left of its diagonal entry, or SIZE_MAX if none has more than rounding.
static size_t choose_pivot(size_t n, const double *left, const double *diagonal) {
  size_t pivot = SIZE_MAX;
  double most = 0;
  for (size_t i = 0; i < n; i++) {
    if (left[i] <= most || left[i] <= ROUNDING * diagonal[i]) continue;
    most = left[i];
    pivot = i;
  }
  return pivot;
}

ks_status ks_low_rank_factor(ks_arena *arena, ks_sample sample, const double *diagonal, ks_matrix F,
                             size_t *rank) {
  const size_t n = sample.n, mark = arena->used, bound = ks_rank_bound(sample);
  double *left = ks_take_doubles(arena, n), *column = ks_take_doubles(arena, F.rows);
  KS_TRY(arena->status);
  for (size_t i = 0; i < n; i++) left[i] = diagonal[i];
  size_t rows = 0, pivot = choose_pivot(n, left, diagonal);
  for (; pivot != SIZE_MAX && rows < ks_min_size(F.rows, bound); rows++) {
    double *row = ks_row(F, rows);
    ks_fill(ks_view(row, 1, n), 0);
    KS_TRY(ks_subtract_across(arena, sample, 1, &(ks_row_term){pivot, -1, false}, sample, row));
    for (size_t k = 0; k < rows; k++) column[k] = ks_row(F, k)[pivot];
    ks_subtract_combination(ks_block(F, 0, 0, rows, n), column, row);
    ks_scale(n, 1 / sqrt(left[pivot]), row);
    for (size_t i = 0; i < n; i++) left[i] -= row[i] * row[i];
    left[pivot] = 0;
    pivot = choose_pivot(n, left, diagonal);
  }
  const bool is_whole = pivot == SIZE_MAX || rows == bound;
  *rank = is_whole && ks_max_abs(n, left) <= INDEFINITE * ks_max_abs(n, diagonal) ? rows : SIZE_MAX;
  ks_release(arena, mark);
  return KS_OK;
}
