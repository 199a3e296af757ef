// The steps are those of cholesky.c, on tiles of 8 x 8. The factor's diagonal holds reciprocals.
#include "linalg/single.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/panel.h"

#include <float.h>

// The blocks are in panels.
enum { SIDE = 8, AREA = SIDE * SIDE, BLOCK_ROWS = 16, BLOCK_DEPTH = 64 };

// Smaller entries become zero, so that no product is subnormal: those are slow on many processors.
static const float NEGLIGIBLE = 0x1p-40F;
// In units of the rounding error of a pivot, sqrt(n) epsilon.
static const float LEAST_PIVOT = 4;

static inline float *panel_of(ks_single L, size_t panel) {
  return L.data + AREA * (panel * (panel + 1) / 2);
}

static inline size_t panel_count(ks_single L) {
  return ks_single_padded(L.n) / SIDE;
}

static inline f32x4 flushed(f32x4 v) {
  return f32x4_keep((v > NEGLIGIBLE) | (v < -NEGLIGIBLE), v);
}

ks_single ks_take_single(ks_arena *arena, size_t n) {
  const size_t panels = ks_single_padded(n) / SIDE;
  const ks_single A = {ks_take(arena, ks_product(panels, panels + 1), AREA / 2 * sizeof(float)), n};
  if (A.data && n > 0) memset(panel_of(A, panels - 1), 0, AREA * panels * sizeof *A.data);
  for (size_t p = 0; A.data && p < panels; p++) memset(panel_of(A, p) + AREA * p, 0, AREA * sizeof *A.data);
  return A;
}

double ks_set_single_rows(ks_single A, size_t p, const double *panel, const double *scales) {
  const size_t top = KS_TILE * p;
  const f64x2 upper_scales = f64x2_load(scales + top), lower_scales = f64x2_load(scales + top + 2);
  float *rows = panel_of(A, top / SIDE) + top % SIDE;
  f64x2 squares = {0, 0};
  for (size_t j = 0; j < top + KS_TILE; j++) {
    const f64x2 scale = f64x2_load_splat(scales + j);
    const f64x2 upper = f64x2_load(panel + KS_TILE * j) * upper_scales * scale;
    const f64x2 lower = f64x2_load(panel + KS_TILE * j + 2) * lower_scales * scale;
    squares += upper * upper + lower * lower;
    f32x4_store(rows + SIDE * j, flushed(f32x4_narrow(upper, lower)));
  }
  return f64x2_sum(squares);
}

static inline void subtract_from_column(float *column, f32x4 upper, f32x4 lower) {
  f32x4_store(column, f32x4_load(column) - upper);
  f32x4_store(column + 4, f32x4_load(column + 4) - lower);
}

// Subtracts from tile j of `panel` its product with panel j of L over the tiles from `first` up to `end`.
// Half a tile fills the registers.
static void subtract_product(ks_single L, size_t j, size_t first, size_t end, float *panel) {
  for (size_t half = 0; half < SIDE; half += 4) {
    f32x4 upper0 = {0}, upper1 = {0}, upper2 = {0}, upper3 = {0};
    f32x4 lower0 = {0}, lower1 = {0}, lower2 = {0}, lower3 = {0};
    const float *a = panel_of(L, j) + AREA * first + half;
    for (const float *b = panel + AREA * first; b != panel + AREA * end; a += SIDE, b += SIDE) {
      const f32x4 upper = f32x4_load(b), lower = f32x4_load(b + 4);
      const f32x4 a0 = f32x4_load_splat(a), a1 = f32x4_load_splat(a + 1), a2 = f32x4_load_splat(a + 2),
                  a3 = f32x4_load_splat(a + 3);
      upper0 += a0 * upper;
      lower0 += a0 * lower;
      upper1 += a1 * upper;
      lower1 += a1 * lower;
      upper2 += a2 * upper;
      lower2 += a2 * lower;
      upper3 += a3 * upper;
      lower3 += a3 * lower;
    }
    float *column = panel + AREA * j + SIDE * half;
    subtract_from_column(column, upper0, lower0);
    subtract_from_column(column + SIDE, upper1, lower1);
    subtract_from_column(column + 2 * SIDE, upper2, lower2);
    subtract_from_column(column + 3 * SIDE, upper3, lower3);
  }
}

// Takes from a column of `tile` what the columns before it account for.
static inline void eliminate(const float *diagonal, size_t col, float *tile) {
  f32x4 upper = {0}, lower = {0};
  for (size_t k = 0; k < col; k++) {
    const f32x4 factor = f32x4_load_splat(diagonal + SIDE * k + col);
    upper += factor * f32x4_load(tile + SIDE * k);
    lower += factor * f32x4_load(tile + SIDE * k + 4);
  }
  subtract_from_column(tile + SIDE * col, upper, lower);
}

static inline void scale_column(float factor, float *column) {
  f32x4_store(column, flushed(factor * f32x4_load(column)));
  f32x4_store(column + 4, flushed(factor * f32x4_load(column + 4)));
}

static void divide_by_diagonal(ks_single L, size_t j, float *panel) {
  const float *diagonal = panel_of(L, j) + AREA * j;
  for (size_t col = 0; col < SIDE; col++) {
    eliminate(diagonal, col, panel + AREA * j);
    scale_column(diagonal[(SIDE + 1) * col], panel + AREA * j + SIDE * col);
  }
}

static bool finish_panel(ks_single A, size_t i, float least_pivot) {
  float *panel = panel_of(A, i), *tile = panel + AREA * i;
  for (size_t k = 0; k < SIDE; k++) tile[(SIDE + 1) * k] = 1;
  subtract_product(A, i, 0, i, panel);
  for (size_t col = 0; col < SIDE; col++) {
    float *column = tile + SIDE * col;
    eliminate(tile, col, tile);
    if (!(column[col] > least_pivot)) return false;
    const float reciprocal = 1 / sqrtf(column[col]);
    memset(column, 0, col * sizeof *column);
    scale_column(reciprocal, column);
    column[col] = reciprocal;
  }
  return true;
}

static void solve_block(ks_single A, size_t top, size_t bottom) {
  for (size_t first = 0; first < top; first += BLOCK_DEPTH) {
    const size_t end = first + BLOCK_DEPTH;
    for (size_t j = first; j < top; j++) {
      for (size_t i = top; i < bottom; i++)
        subtract_product(A, j, first, ks_min_size(j, end), panel_of(A, i));
      for (size_t i = top; j < end && i < bottom; i++) divide_by_diagonal(A, j, panel_of(A, i));
    }
  }
}

bool ks_single_cholesky(ks_single A) {
  const float least_pivot = LEAST_PIVOT * sqrtf((float)A.n) * FLT_EPSILON;
  for (size_t top = 0; top < panel_count(A); top += BLOCK_ROWS) {
    const size_t bottom = ks_min_size(top + BLOCK_ROWS, panel_count(A));
    solve_block(A, top, bottom);
    for (size_t j = top; j < bottom; j++) {
      if (!finish_panel(A, j, least_pivot)) return false;
      for (size_t i = j + 1; i < bottom; i++) {
        subtract_product(A, j, 0, j, panel_of(A, i));
        divide_by_diagonal(A, j, panel_of(A, i));
      }
    }
  }
  return true;
}

static void solve_forward(ks_single L, double *x) {
  for (size_t top = 0; top < L.n; top += SIDE) {
    const float *column = panel_of(L, top / SIDE);
    double *own = x + top;
    f64x2 rest0 = f64x2_load(own), rest1 = f64x2_load(own + 2), rest2 = f64x2_load(own + 4),
          rest3 = f64x2_load(own + 6);
    for (size_t k = 0; k < top; k++, column += SIDE) {
      const f64x2 known = f64x2_load_splat(x + k);
      rest0 -= known * f64x2_load_floats(column);
      rest1 -= known * f64x2_load_floats(column + 2);
      rest2 -= known * f64x2_load_floats(column + 4);
      rest3 -= known * f64x2_load_floats(column + 6);
    }
    f64x2_store(own, rest0);
    f64x2_store(own + 2, rest1);
    f64x2_store(own + 4, rest2);
    f64x2_store(own + 6, rest3);
    for (size_t col = 0; col < SIDE; col++, column += SIDE) {
      own[col] *= column[col];
      for (size_t row = col + 1; row < SIDE; row++) own[row] -= own[col] * column[row];
    }
  }
}

static void solve_backward(ks_single L, double *x) {
  for (size_t p = panel_count(L); p-- > 0;) {
    const float *column = panel_of(L, p), *tile = column + AREA * p;
    double *own = x + SIDE * p;
    for (size_t col = SIDE; col-- > 0;) {
      for (size_t row = col + 1; row < SIDE; row++) own[col] -= own[row] * tile[SIDE * col + row];
      own[col] *= tile[(SIDE + 1) * col];
    }
    const f64x2 x0 = f64x2_load(own), x1 = f64x2_load(own + 2), x2 = f64x2_load(own + 4),
                x3 = f64x2_load(own + 6);
    for (size_t k = 0; k < SIDE * p; k++, column += SIDE)
      x[k] -= f64x2_sum((x0 * f64x2_load_floats(column) + x1 * f64x2_load_floats(column + 2)) +
                        (x2 * f64x2_load_floats(column + 4) + x3 * f64x2_load_floats(column + 6)));
  }
}

void ks_single_solve(ks_single L, double *x) {
  solve_forward(L, x);
  solve_backward(L, x);
}
