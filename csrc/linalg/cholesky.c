// Left-looking and blocked. Tile (i, j) of L is (A_ij - sum over k < j of L_ik L_jk') L_jj'^-1, and that sum
// is the micro-kernel over panels i and j as they are stored, so nothing is ever repacked.
#include "linalg/cholesky.h"

#include "base/random.h"
#include "base/size.h"
#include "linalg/tile.h"
#include "linalg/vector.h"

#include <float.h>

// In panels. A block of columns, cut to this depth, stays in the second-level cache.
enum { BLOCK_WIDTH = 32, BLOCK_DEPTH = 96 };

// Subtracts from tile j of `panel` its product with panel j of L over the tiles from `first` up to `end`.
static void subtract_product(ks_lower L, size_t j, size_t first, size_t end, double *panel) {
  const size_t skipped = KS_TILE_AREA * first;
  ks_tile_update(KS_TILE * (end - first), ks_lower_panel(L, j) + skipped, panel + skipped, -1,
                 panel + KS_TILE_AREA * j, KS_TILE);
}

// Multiplies tile j of `panel` by L_jj'^-1.
static void divide_by_diagonal(ks_lower L, size_t j, double *panel) {
  const double *diagonal = ks_lower_panel(L, j) + KS_TILE_AREA * j;
  for (size_t half = 0; half < KS_TILE; half += 2) {
    double *column = panel + KS_TILE_AREA * j + half;
    const f64x2 x0 = f64x2_load(column) / diagonal[0];
    const f64x2 x1 = (f64x2_load(column + 4) - x0 * diagonal[1]) / diagonal[5];
    const f64x2 x2 = (f64x2_load(column + 8) - x0 * diagonal[2] - x1 * diagonal[6]) / diagonal[10];
    const f64x2 x3 =
        (f64x2_load(column + 12) - x0 * diagonal[3] - x1 * diagonal[7] - x2 * diagonal[11]) / diagonal[15];
    f64x2_store(column, x0);
    f64x2_store(column + 4, x1);
    f64x2_store(column + 8, x2);
    f64x2_store(column + 12, x3);
  }
}

// Factors a diagonal tile, whose entry (row, col) is at [4 col + row].
static bool factor_tile(double *tile, const double *least_pivots) {
  for (size_t col = 0; col < KS_TILE; col++) {
    double *column = tile + KS_TILE * col;
    for (size_t k = 0; k < col; k++)
      for (size_t row = col; row < KS_TILE; row++)
        column[row] -= tile[KS_TILE * k + row] * tile[KS_TILE * k + col];
    if (!(column[col] > least_pivots[col])) return false;
    column[col] = sqrt(column[col]);
    for (size_t row = col + 1; row < KS_TILE; row++) column[row] /= column[col];
  }
  return true;
}

// Applies to the columns from `left` up to `right` all the finished columns before them.
static void update_block(ks_lower A, size_t left, size_t right) {
  for (size_t first = 0; first < left; first += BLOCK_DEPTH) {
    const size_t end = ks_min_size(first + BLOCK_DEPTH, left);
    for (size_t i = left; i < ks_panel_count(A.n); i++)
      for (size_t j = left; j < right && j <= i; j++)
        subtract_product(A, j, first, end, ks_lower_panel(A, i));
  }
}

static bool factor_block(ks_lower A, size_t left, size_t right, const double *least_pivots) {
  for (size_t i = left; i < ks_panel_count(A.n); i++) {
    double *panel = ks_lower_panel(A, i);
    for (size_t j = left; j < right && j <= i; j++) {
      subtract_product(A, j, left, j, panel);
      if (j < i)
        divide_by_diagonal(A, j, panel);
      else if (!factor_tile(panel + KS_TILE_AREA * j, least_pivots + KS_TILE * (j - left)))
        return false;
    }
  }
  return true;
}

bool ks_cholesky(ks_lower A) {
  for (size_t left = 0; left < ks_panel_count(A.n); left += BLOCK_WIDTH) {
    const size_t right = ks_min_size(left + BLOCK_WIDTH, ks_panel_count(A.n));
    // A pivot is a diagonal entry less up to n terms that add up to nearly as much.
    double least_pivots[KS_TILE * BLOCK_WIDTH] = {0};
    for (size_t i = KS_TILE * left; i < KS_TILE * right; i++)
      least_pivots[i - KS_TILE * left] = (double)(A.n + KS_TILE) * DBL_EPSILON * fabs(*ks_lower_at(A, i, i));
    update_block(A, left, right);
    if (!factor_block(A, left, right, least_pivots)) return false;
  }
  return true;
}

void ks_solve_lower_panel(ks_lower L, size_t first, double *panel) {
  for (size_t j = first; j < ks_panel_count(L.n); j++) {
    subtract_product(L, j, first, j, panel);
    divide_by_diagonal(L, j, panel);
  }
}

void ks_solve_lower(ks_lower L, double *x) {
  for (size_t top = 0; top < L.n; top += KS_TILE) {
    const double *panel = ks_lower_panel(L, top / KS_TILE);
    f64x2 upper = {0, 0}, lower = upper;
    for (size_t k = 0; k < top; k++) {
      upper += f64x2_load(panel + KS_TILE * k) * f64x2_load_splat(x + k);
      lower += f64x2_load(panel + KS_TILE * k + 2) * f64x2_load_splat(x + k);
    }
    const double known[KS_TILE] = {upper[0], upper[1], lower[0], lower[1]};
    for (size_t row = top; row < ks_min_size(top + KS_TILE, L.n); row++) {
      double rest = x[row] - known[row - top];
      for (size_t k = top; k < row; k++) rest -= *ks_lower_at(L, row, k) * x[k];
      x[row] = rest / *ks_lower_at(L, row, row);
    }
  }
}

void ks_solve_lower_transposed(ks_lower L, double *x) {
  for (size_t p = ks_panel_count(L.n); p-- > 0;) {
    const size_t top = KS_TILE * p;
    double solved[KS_TILE] = {0};
    for (size_t row = ks_min_size(top + KS_TILE, L.n); row-- > top;) {
      solved[row - top] = x[row] /= *ks_lower_at(L, row, row);
      for (size_t k = top; k < row; k++) x[k] -= *ks_lower_at(L, row, k) * x[row];
    }
    const f64x2 upper = f64x2_load(solved), lower = f64x2_load(solved + 2);
    const double *column = ks_lower_panel(L, p);
    for (size_t k = 0; k < top; k += 2, column += 2 * KS_TILE) {
      const f64x2 first = f64x2_load(column) * upper + f64x2_load(column + 2) * lower;
      const f64x2 second = f64x2_load(column + 4) * upper + f64x2_load(column + 6) * lower;
      f64x2_store(x + k, f64x2_load(x + k) - (f64x2_firsts(first, second) + f64x2_seconds(first, second)));
    }
  }
}

void ks_cholesky_solve(ks_lower L, double *x) {
  ks_solve_lower(L, x);
  ks_solve_lower_transposed(L, x);
}

ks_status ks_smallest_eigenvalue(ks_arena *arena, ks_lower L, double *smallest) {
  enum { STEPS = 3 };
  const size_t mark = arena->used;
  double *x = ks_take_doubles(arena, L.n);
  KS_TRY(arena->status);
  ks_random random;
  ks_random_seed(&random, 0);
  for (size_t i = 0; i < L.n; i++) x[i] = ks_random_sample(&random) - 0.5;
  for (int step = 0; step < STEPS; step++) {
    ks_scale(L.n, 1 / ks_max_abs(L.n, x), x);
    ks_cholesky_solve(L, x);
  }
  *smallest = 1 / ks_max_abs(L.n, x);
  ks_release(arena, mark);
  return KS_OK;
}
