#include "kernel/measure.h"

static inline f64x2 squared_difference(f64x2 a, f64x2 b) {
  return (a - b) * (a - b);
}

static inline f64x2 absolute_difference(f64x2 a, f64x2 b) {
  return f64x2_abs(a - b);
}

void ks_dot_products(const ks_tile_run *run) {
  ks_sum_terms(*run, f64x2_product);
}

void ks_squared_distances(const ks_tile_run *run) {
  ks_sum_terms(*run, squared_difference);
}

void ks_manhattan_distances(const ks_tile_run *run) {
  ks_sum_terms(*run, absolute_difference);
}

void ks_overlaps(const ks_tile_run *run) {
  ks_sum_terms(*run, f64x2_min);
}

void ks_weighted_distances(const ks_tile_run *run, const double *weights) {
  for (size_t t = 0; t < run->count; t++) {
    const double *a = run->a + t * run->a_step, *b = run->b + t * run->b_step;
    ks_tile tile = {0};
    for (size_t k = 0; k < run->depth; k++, a += KS_TILE, b += KS_TILE) {
      const f64x2 weight = f64x2_load_splat(weights + k), left = f64x2_load(b), right = f64x2_load(b + 2);
      tile.left0 += weight * squared_difference(f64x2_load_splat(a), left);
      tile.right0 += weight * squared_difference(f64x2_load_splat(a), right);
      tile.left1 += weight * squared_difference(f64x2_load_splat(a + 1), left);
      tile.right1 += weight * squared_difference(f64x2_load_splat(a + 1), right);
      tile.left2 += weight * squared_difference(f64x2_load_splat(a + 2), left);
      tile.right2 += weight * squared_difference(f64x2_load_splat(a + 2), right);
      tile.left3 += weight * squared_difference(f64x2_load_splat(a + 3), left);
      tile.right3 += weight * squared_difference(f64x2_load_splat(a + 3), right);
    }
    ks_store_tile(tile, run->out + t * run->out_step, run->out_stride);
  }
}
