#include "linalg/panel.h"

#include "base/simd.h"
#include "base/size.h"

// Packs `count` vectors that start `vector_step` apart and whose elements lie `element_step` apart.
static void pack_padded(const double *from, size_t count, size_t vector_step, size_t depth,
                        size_t element_step, double *panel) {
  for (size_t k = 0; k < depth; k++)
    for (size_t i = 0; i < KS_TILE; i++)
      panel[KS_TILE * k + i] = i < count ? from[i * vector_step + k * element_step] : 0;
}

void ks_pack_rows(ks_matrix A, double *panels) {
  size_t top = 0;
  for (; top + KS_TILE <= A.rows; top += KS_TILE) {
    const double *row0 = ks_row(A, top), *row1 = row0 + A.stride, *row2 = row1 + A.stride,
                 *row3 = row2 + A.stride;
    size_t k = 0;
    for (; k + 2 <= A.cols; k += 2, panels += 2 * KS_TILE) {
      const f64x2 pair0 = f64x2_load(row0 + k), pair1 = f64x2_load(row1 + k), pair2 = f64x2_load(row2 + k),
                  pair3 = f64x2_load(row3 + k);
      f64x2_store(panels, f64x2_firsts(pair0, pair1));
      f64x2_store(panels + 2, f64x2_firsts(pair2, pair3));
      f64x2_store(panels + 4, f64x2_seconds(pair0, pair1));
      f64x2_store(panels + 6, f64x2_seconds(pair2, pair3));
    }
    if (k == A.cols) continue;
    f64x2_store(panels, f64x2_gather(row0 + k, row1 + k));
    f64x2_store(panels + 2, f64x2_gather(row2 + k, row3 + k));
    panels += KS_TILE;
  }
  if (top < A.rows) pack_padded(ks_row(A, top), A.rows - top, A.stride, A.cols, 1, panels);
}

void ks_pack_columns(ks_matrix A, double *panels) {
  const size_t whole = A.cols / KS_TILE * KS_TILE;
  // A few rows at a time, so that both the reads and the writes fill whole cache lines.
  enum { STRIP_ROWS = 8 };
  for (size_t top = 0; top < A.rows; top += STRIP_ROWS) {
    const size_t rows = ks_min_size(STRIP_ROWS, A.rows - top);
    for (size_t left = 0; left < whole; left += KS_TILE) {
      const double *from = ks_row(A, top) + left;
      double *to = panels + left * A.rows + KS_TILE * top;
      for (size_t k = 0; k < rows; k++) {
        f64x2_store(to + KS_TILE * k, f64x2_load(from + k * A.stride));
        f64x2_store(to + KS_TILE * k + 2, f64x2_load(from + k * A.stride + 2));
      }
    }
  }
  if (whole < A.cols)
    pack_padded(A.data + whole, A.cols - whole, 1, A.rows, A.stride, panels + whole * A.rows);
}

double *ks_take_packed_rows(ks_arena *arena, ks_matrix A) {
  double *panels = ks_take_doubles(arena, ks_product(ks_padded(A.rows), A.cols));
  if (panels) ks_pack_rows(A, panels);
  return panels;
}
