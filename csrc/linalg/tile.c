#include "linalg/tile.h"

static inline void update_row(double *row, f64x2 factor, f64x2 left, f64x2 right) {
  f64x2_store(row, f64x2_load(row) + factor * left);
  f64x2_store(row + 2, f64x2_load(row + 2) + factor * right);
}

void ks_tile_update(size_t depth, const double *a, const double *b, double factor, double *c, size_t stride) {
  const ks_tile tile = ks_tile_sums(depth, a, b, f64x2_product);
  const f64x2 factors = f64x2_splat(factor);
  update_row(c, factors, tile.left0, tile.right0);
  update_row(c + stride, factors, tile.left1, tile.right1);
  update_row(c + 2 * stride, factors, tile.left2, tile.right2);
  update_row(c + 3 * stride, factors, tile.left3, tile.right3);
}
