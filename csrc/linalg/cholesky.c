// A block of rows at a time. Tile (i, j) of L is (A_ij - sum over k < j of L_ik L_jk') L_jj'^-1, and that
// sum is the micro-kernel over panels i and j as they are stored, so nothing is ever repacked.
//
// With signs S, the same steps give a row of L S, which becomes one of L when the row is finished.
#include "linalg/cholesky.h"

#include "base/random.h"
#include "base/size.h"
#include "linalg/tile.h"
#include "linalg/vector.h"

#include <float.h>

// In panels. A block of rows, cut to this depth, stays in the second-level cache.
enum { BLOCK_ROWS = 16, BLOCK_DEPTH = 128 };

// Subtracts from tile j of `panel` its product with panel j of L over the tiles from `first` up to `end`.
static inline __attribute__((always_inline)) void subtract_product(ks_lower L, size_t j, size_t first,
                                                                   size_t end, double *panel) {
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
static bool factor_tile(double *tile, const double *least_pivots, bool may_be_negative, double *signs) {
  for (size_t col = 0; col < KS_TILE; col++) {
    double *column = tile + KS_TILE * col;
    for (size_t k = 0; k < col; k++)
      for (size_t row = col; row < KS_TILE; row++)
        column[row] -= tile[KS_TILE * k + row] * tile[KS_TILE * k + col] * signs[k];
    signs[col] = may_be_negative && column[col] < 0 ? -1 : 1;
    if (!(signs[col] * column[col] > least_pivots[col])) return false;
    column[col] = sqrt(signs[col] * column[col]);
    for (size_t row = col + 1; row < KS_TILE; row++) column[row] /= signs[col] * column[col];
  }
  return true;
}

// Solves the panels from `top` up to `bottom` against all the finished ones above them.
static void solve_block(ks_lower A, size_t top, size_t bottom) {
  for (size_t first = 0; first < top; first += BLOCK_DEPTH) {
    const size_t end = first + BLOCK_DEPTH;
    for (size_t j = first; j < top; j++) {
      for (size_t i = top; i < bottom; i++)
        subtract_product(A, j, first, ks_min_size(j, end), ks_lower_panel(A, i));
      for (size_t i = top; j < end && i < bottom; i++) divide_by_diagonal(A, j, ks_lower_panel(A, i));
    }
  }
}

// Where negative pivots are allowed: their signs, and room for a panel.
typedef struct {
  double *signs, *spare;
} indefinite;

static bool finish_panel(ks_lower A, size_t i, const indefinite *with) {
  double *panel = ks_lower_panel(A, i), *tile = panel + KS_TILE_AREA * i;
  // A pivot is a diagonal entry less up to n terms that add up to nearly as much.
  double least_pivots[KS_TILE], plus_signs[KS_TILE];
  for (size_t k = 0; k < KS_TILE; k++)
    least_pivots[k] = (double)(A.n + KS_TILE) * DBL_EPSILON * fabs(tile[(KS_TILE + 1) * k]);
  if (with) {
    memcpy(with->spare, panel, KS_TILE_AREA * i * sizeof *panel);
    for (size_t at = 0; at < KS_TILE_AREA * i; at++) panel[at] *= with->signs[at / KS_TILE];
  }
  ks_tile_update(KS_TILE * i, panel, with ? with->spare : panel, -1, tile, KS_TILE);
  return factor_tile(tile, least_pivots, with, with ? with->signs + KS_TILE * i : plus_signs);
}

static bool factor(ks_lower A, const indefinite *with) {
  for (size_t top = 0; top < ks_panel_count(A.n); top += BLOCK_ROWS) {
    const size_t bottom = ks_min_size(top + BLOCK_ROWS, ks_panel_count(A.n));
    solve_block(A, top, bottom);
    for (size_t j = top; j < bottom; j++) {
      if (!finish_panel(A, j, with)) return false;
      for (size_t i = j + 1; i < bottom; i++) {
        subtract_product(A, j, 0, j, ks_lower_panel(A, i));
        divide_by_diagonal(A, j, ks_lower_panel(A, i));
      }
    }
  }
  return true;
}

bool ks_cholesky(ks_lower A) {
  return factor(A, NULL);
}

ks_status ks_signed_cholesky(ks_arena *arena, ks_lower A, double *signs, bool *factored) {
  const size_t mark = arena->used;
  const indefinite with = {signs, ks_take_doubles(arena, KS_TILE * ks_padded(A.n))};
  KS_TRY(arena->status);
  *factored = factor(A, &with);
  ks_release(arena, mark);
  return KS_OK;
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
