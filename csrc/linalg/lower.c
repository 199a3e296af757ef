#include "linalg/lower.h"

#include "base/simd.h"
#include "base/size.h"

ks_lower ks_take_lower(ks_arena *arena, size_t n) {
  const size_t panels = ks_panel_count(n);
  return (ks_lower){ks_take_doubles(arena, ks_product(ks_product(panels, panels + 1), KS_TILE_AREA / 2)), n};
}

ks_lower ks_take_lower_copy(ks_arena *arena, ks_lower A) {
  const ks_lower copy = ks_take_lower(arena, A.n);
  if (copy.data) memcpy(copy.data, A.data, ks_lower_size(A) * sizeof *A.data);
  return copy;
}

void ks_pad_panel(size_t n, double diagonal, double *panel) {
  const size_t padded = ks_padded(n);
  for (size_t row = n; row < padded; row++) {
    for (size_t col = 0; col < padded; col++)
      panel[KS_TILE * col + row % KS_TILE] = row == col ? diagonal : 0;
    for (size_t above = 0; above < n % KS_TILE; above++) panel[KS_TILE * row + above] = 0;
  }
}

void ks_pad_lower(ks_lower L) {
  ks_pad_panel(L.n, 1, ks_lower_panel(L, L.n / KS_TILE));
}

void ks_lower_from(ks_matrix A, ks_lower L) {
  for (size_t top = 0; top < L.n; top += KS_TILE) {
    const size_t bottom = ks_min_size(top + KS_TILE, L.n);
    ks_pack_rows(ks_block(A, top, 0, bottom - top, bottom), ks_lower_panel(L, top / KS_TILE));
  }
  ks_pad_lower(L);
}

void ks_add_to_diagonal(ks_lower L, double value) {
  for (size_t i = 0; i < L.n; i++) *ks_lower_at(L, i, i) += value;
}

double ks_trace(ks_lower L) {
  double trace = 0;
  for (size_t i = 0; i < L.n; i++) trace += *ks_lower_at(L, i, i);
  return trace;
}

double ks_largest_entry(ks_lower L) {
  double largest = 0;
  for (size_t i = 0; i < L.n; i++) {
    const double *row = ks_lower_at(L, i, 0);
    for (size_t j = 0; j <= i; j++)
      largest = fabs(row[KS_TILE * j]) > largest ? fabs(row[KS_TILE * j]) : largest;
  }
  return largest;
}

// Each entry is read once and used twice: for its row, and as its mirror image for its column.
void ks_symmetric_panel_product(const double *panel, size_t first, size_t top, const double *x, double *y) {
  const double *column = panel + KS_TILE * first;
  const f64x2 x_upper = f64x2_load(x + top), x_lower = f64x2_load(x + top + 2);
  f64x2 upper = {0, 0}, lower = upper;
  for (size_t k = first; k < top; k += 2, column += 2 * KS_TILE) {
    const f64x2 upper0 = f64x2_load(column), lower0 = f64x2_load(column + 2);
    const f64x2 upper1 = f64x2_load(column + 4), lower1 = f64x2_load(column + 6);
    const f64x2 x0 = f64x2_load_splat(x + k), x1 = f64x2_load_splat(x + k + 1);
    upper += upper0 * x0 + upper1 * x1;
    lower += lower0 * x0 + lower1 * x1;
    const f64x2 sums0 = upper0 * x_upper + lower0 * x_lower, sums1 = upper1 * x_upper + lower1 * x_lower;
    f64x2_store(y + k, f64x2_load(y + k) + (f64x2_firsts(sums0, sums1) + f64x2_seconds(sums0, sums1)));
  }
  // The tile on the diagonal, from its lower half.
  const double *tile = column;
  upper += f64x2_load(tile) * x_upper[0] + f64x2_gather(tile + 1, tile + 5) * x_upper[1] +
           f64x2_gather(tile + 2, tile + 6) * x_lower[0] + f64x2_gather(tile + 3, tile + 7) * x_lower[1];
  lower += f64x2_load(tile + 2) * x_upper[0] + f64x2_load(tile + 6) * x_upper[1] +
           f64x2_load(tile + 10) * x_lower[0] + f64x2_gather(tile + 11, tile + 15) * x_lower[1];
  f64x2_store(y + top, upper);
  f64x2_store(y + top + 2, lower);
}

void ks_symmetric_product(ks_lower A, size_t first, const double *x, double *y) {
  for (size_t top = first; top < A.n; top += KS_TILE)
    ks_symmetric_panel_product(ks_lower_panel(A, top / KS_TILE), first, top, x, y);
}
