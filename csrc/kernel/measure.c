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
