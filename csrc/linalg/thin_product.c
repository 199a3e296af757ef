#include "linalg/thin_product.h"

#include "base/size.h"
#include "linalg/tile.h"

static inline void store_tile(ks_tile tile, double *row0, double *row1, double *row2, double *row3) {
  f64x2_store(row0, tile.left0);
  f64x2_store(row0 + 2, tile.right0);
  f64x2_store(row1, tile.left1);
  f64x2_store(row1 + 2, tile.right1);
  f64x2_store(row2, tile.left2);
  f64x2_store(row2 + 2, tile.right2);
  f64x2_store(row3, tile.left3);
  f64x2_store(row3 + 2, tile.right3);
}

// out[j] = x . vector j. Each sum runs in the micro-kernel's order, so it has the same bits.
static void multiply_one(const double *x, ks_packed B, double *out) {
  const size_t size = KS_TILE * B.depth, last = B.count - KS_TILE;
  for (size_t j = 0; j < B.count; j += 4 * KS_TILE) {
    // Four panels at once hide the latency of an addition. Past the end, the last is done again.
    const size_t j1 = ks_min_size(j + KS_TILE, last), j2 = ks_min_size(j1 + KS_TILE, last),
                 j3 = ks_min_size(j2 + KS_TILE, last);
    const double *b0 = B.panels + j * B.depth, *b1 = B.panels + j1 * B.depth, *b2 = B.panels + j2 * B.depth,
                 *b3 = B.panels + j3 * B.depth;
    ks_tile sums = {0};
    for (size_t k = 0; k < size; k += KS_TILE) {
      const f64x2 factor = f64x2_load_splat(x + k / KS_TILE);
      sums.left0 += factor * f64x2_load(b0 + k);
      sums.right0 += factor * f64x2_load(b0 + k + 2);
      sums.left1 += factor * f64x2_load(b1 + k);
      sums.right1 += factor * f64x2_load(b1 + k + 2);
      sums.left2 += factor * f64x2_load(b2 + k);
      sums.right2 += factor * f64x2_load(b2 + k + 2);
      sums.left3 += factor * f64x2_load(b3 + k);
      sums.right3 += factor * f64x2_load(b3 + k + 2);
    }
    store_tile(sums, out + j, out + j1, out + j2, out + j3);
  }
}

// Drops the elements of a panel that are zero in all four vectors, as an L1 penalty leaves many. `places`
// gets where the others were. Returns how many those are.
static size_t drop_zeros(size_t depth, double *panel, size_t *places) {
  const f64x2 zero = {0, 0};
  size_t kept = 0;
  for (size_t place = 0; place < KS_TILE * depth; place += KS_TILE) {
    const f64x2 left = f64x2_load(panel + place), right = f64x2_load(panel + place + 2);
    f64x2_store(panel + KS_TILE * kept, left);
    f64x2_store(panel + KS_TILE * kept + 2, right);
    places[kept] = place;
    kept += mask64x2_any((left != zero) | (right != zero));
  }
  return kept;
}

static inline ks_tile sparse_sums(size_t kept, const double *a, const size_t *places, const double *b) {
  ks_tile tile = {0};
  for (size_t k = 0; k < kept; k++) ks_tile_add(&tile, a + KS_TILE * k, b + places[k], f64x2_product);
  return tile;
}

ks_status ks_thin_product(ks_arena *arena, ks_matrix A, ks_packed B, bool may_be_sparse, ks_matrix out) {
  const size_t mark = arena->used;
  double *panel = ks_take_doubles(arena, ks_product(KS_TILE, B.depth));
  size_t *places = ks_take(arena, B.depth, sizeof *places);
  KS_TRY(arena->status);
  size_t i = 0;
  for (; i + KS_TILE <= A.rows; i += KS_TILE) {
    ks_pack_rows(ks_block(A, i, 0, KS_TILE, B.depth), panel);
    const size_t kept = may_be_sparse ? drop_zeros(B.depth, panel, places) : B.depth;
    for (size_t j = 0; j < B.count; j += KS_TILE) {
      const double *b = B.panels + j * B.depth;
      const ks_tile tile =
          kept < B.depth ? sparse_sums(kept, panel, places, b) : ks_tile_products(B.depth, panel, b);
      double *corner = ks_row(out, i) + j;
      store_tile(tile, corner, corner + out.stride, corner + 2 * out.stride, corner + 3 * out.stride);
    }
  }
  for (; i < A.rows; i++) multiply_one(ks_row(A, i), B, ks_row(out, i));
  ks_release(arena, mark);
  return KS_OK;
}
