// A reflection I - v v' changes the rest of the matrix by -(v w' + w v'), where w = A v - (v' A v / 2) v. The
// changes are held back for a block of steps and then made at the speed of a matrix product (Dongarra,
// Sorensen and Hammarling, 1989).
#include "linalg/tridiagonal.h"

#include "base/size.h"
#include "linalg/tile.h"
#include "linalg/vector.h"

#include <float.h>

enum { BLOCK_STEPS = 32 };

// The matrix as reflected so far: `stored`, less the changes that are pending.
typedef struct {
  ks_lower stored;
  ks_matrix pending; // rows v, w, v, w, ..., zero before their step and in the padding
  double *panels;
} reflected;

ks_tridiagonal ks_take_tridiagonal(ks_arena *arena, ks_matrix storage) {
  return (ks_tridiagonal){.diagonal = ks_take_doubles(arena, storage.rows),
                          .beside = ks_take_zeros(arena, storage.rows),
                          .basis = {.reflectors = storage}};
}

static ks_matrix columns_from(ks_matrix A, size_t first) {
  return ks_block(A, 0, first, A.rows, A.cols - first);
}

// Exchanges the first `size` values with the next `size`, and so on in pairs.
static void swap_pairs(size_t count, size_t size, double *values) {
  for (size_t first = 0; first < count; first += 2 * size) {
    for (size_t i = first; i < first + size; i++) {
      const double held = values[i];
      values[i] = values[i + size];
      values[i + size] = held;
    }
  }
}

// Makes the pending changes in the rows and columns from `first` on, a multiple of four.
static void catch_up(reflected *A, size_t first) {
  const size_t depth = A->pending.rows;
  ks_pack_columns(columns_from(A->pending, first), A->panels);
  for (size_t top = first; top < A->stored.n; top += KS_TILE) {
    double swapped[KS_TILE * 2 * BLOCK_STEPS];
    memcpy(swapped, A->panels + (top - first) * depth, sizeof swapped);
    swap_pairs(KS_TILE * depth, KS_TILE, swapped);
    for (size_t left = first; left <= top; left += KS_TILE)
      ks_tile_update(depth, A->panels + (left - first) * depth, swapped, -1,
                     ks_lower_at(A->stored, top, left), KS_TILE);
  }
  A->pending.rows = 0;
}

// Applies the reflector whose entries from k on are at `reflector`.
static void reflect(reflected *A, size_t k, const double *reflector) {
  const size_t rest = A->stored.n - k;
  double *v = ks_row(A->pending, A->pending.rows), *w = v + A->pending.stride;
  memset(v, 0, A->pending.cols * sizeof *v);
  memcpy(v + k, reflector, rest * sizeof *v);
  ks_symmetric_product(A->stored, k - k % KS_TILE, v, w);
  memset(w, 0, k * sizeof *w);

  double factors[2 * BLOCK_STEPS];
  ks_dot_rows(columns_from(A->pending, k), v + k, factors);
  swap_pairs(A->pending.rows, 1, factors);
  ks_subtract_combination(columns_from(A->pending, k), factors, w + k);
  ks_add_scaled(rest, -ks_dot(rest, v + k, w + k) / 2, v + k, w + k);
  A->pending.rows += 2;
}

// Column k from the diagonal down.
static void read_column(const reflected *A, size_t k, double *column) {
  const size_t rest = A->stored.n - k;
  for (size_t i = 0; i < rest; i++) column[i] = *ks_lower_at(A->stored, k + i, k);
  double factors[2 * BLOCK_STEPS];
  for (size_t row = 0; row < A->pending.rows; row++) factors[row] = ks_row(A->pending, row ^ 1)[k];
  ks_subtract_combination(ks_block(A->pending, 0, k, A->pending.rows, rest), factors, column);
}

// Pivot k of T + shift I, by elimination without exchanges.
static double next_pivot(const ks_tridiagonal *T, size_t k, double shift, double previous) {
  return T->diagonal[k] + shift / T->scale - (k > 0 ? T->beside[k - 1] * T->beside[k - 1] / previous : 0);
}

static ks_status first_reflector(const ks_reduction_goal *goal, ks_matrix row) {
  ks_fill(row, 0);
  if (!goal) return KS_OK;
  memcpy(row.data, goal->b, row.cols * sizeof *goal->b);
  double unused_scale = 1;
  KS_TRY(ks_normalise(row, &unused_scale));
  ks_make_reflector(row.cols, row.data);
  return KS_OK;
}

ks_status ks_tridiagonalise(ks_arena *arena, ks_lower A, const ks_reduction_goal *goal, ks_tridiagonal *T) {
  const size_t n = A.n, padded = ks_padded(n);
  const ks_matrix reflectors = T->basis.reflectors;
  KS_REQUIRE(n > 0 && ks_has_shape(reflectors, n, n));
  const size_t mark = arena->used;
  reflected work = {A, ks_take_matrix(arena, 2 * BLOCK_STEPS, padded),
                    ks_take_doubles(arena, 2 * BLOCK_STEPS * padded)};
  KS_TRY(arena->status);
  work.pending.rows = 0;
  for (size_t i = n; i < padded; i++) *ks_lower_at(A, i, i) = 0;
  KS_TRY(ks_normalise(ks_view(A.data, 1, ks_lower_size(A)), &T->scale));
  KS_TRY(first_reflector(goal, ks_block(reflectors, 0, 0, 1, n)));

  double pivot = 1, residual = 1; // as a share of |b|
  for (size_t k = 0; k < n && residual > DBL_EPSILON; k++) {
    if (work.pending.rows == 2 * BLOCK_STEPS) catch_up(&work, k);
    reflect(&work, k, ks_row(reflectors, k) + k);
    T->n = T->basis.reflectors.rows = k + 1;
    if (k + 1 == n) {
      read_column(&work, k, T->diagonal + k);
      break;
    }
    double *column = ks_row(reflectors, k + 1) + k;
    read_column(&work, k, column);
    T->diagonal[k] = column[0];
    T->beside[k] = ks_make_reflector(n - k - 1, column + 1);
    if (goal) {
      pivot = next_pivot(T, k, goal->shift, pivot);
      residual *= fabs(T->beside[k] / pivot);
    }
  }
  ks_release(arena, mark);
  return KS_OK;
}

bool ks_is_positive_definite(const ks_tridiagonal *T, double shift) {
  double pivot = 1;
  for (size_t k = 0; k < T->n && pivot > 0; k++) pivot = next_pivot(T, k, shift, pivot);
  return pivot > 0;
}

// A row of the triangular factor: its entry on the diagonal and the two to the right.
typedef struct {
  double pivot, first, second;
} band_row;

static void swap_rows(ks_matrix B, size_t k) {
  double *upper = ks_row(B, k), *lower = ks_row(B, k + 1);
  for (size_t j = 0; j < B.cols; j++) {
    const double held = upper[j];
    upper[j] = lower[j];
    lower[j] = held;
  }
}

// Gaussian elimination with row exchanges.
ks_status ks_solve_tridiagonal(ks_arena *arena, const ks_tridiagonal *T, double shift, ks_matrix B) {
  const size_t n = T->n;
  KS_REQUIRE(B.rows == n);
  const size_t mark = arena->used;
  band_row *U = ks_take(arena, n, sizeof *U);
  KS_TRY(arena->status);
  const double scale = T->scale;
  U[0] = (band_row){scale * T->diagonal[0] + shift, scale * T->beside[0], 0};
  for (size_t k = 0; k + 1 < n; k++) {
    band_row below = {scale * T->beside[k], scale * T->diagonal[k + 1] + shift, scale * T->beside[k + 1]};
    if (fabs(below.pivot) > fabs(U[k].pivot)) {
      const band_row held = U[k];
      U[k] = below;
      below = held;
      swap_rows(B, k);
    }
    const double factor = below.pivot / U[k].pivot;
    U[k + 1] = (band_row){below.first - factor * U[k].first, below.second - factor * U[k].second, 0};
    ks_add_scaled(B.cols, -factor, ks_row(B, k), ks_row(B, k + 1));
  }
  for (size_t k = n; k-- > 0;) {
    double *row = ks_row(B, k);
    if (k + 1 < n) ks_add_scaled(B.cols, -U[k].first, ks_row(B, k + 1), row);
    if (k + 2 < n && U[k].second != 0) ks_add_scaled(B.cols, -U[k].second, ks_row(B, k + 2), row);
    ks_scale(B.cols, 1 / U[k].pivot, row);
  }
  ks_release(arena, mark);
  return KS_OK;
}
