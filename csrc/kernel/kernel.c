#include "kernel/kernel.h"

#include "kernel/matern.h"
#include "linalg/tile.h"
#include "linalg/vector.h"
#include "math/exp.h"
#include "math/tanh.h"

static inline f64x2 squared_difference(f64x2 a, f64x2 b) {
  return (a - b) * (a - b);
}

static inline f64x2 absolute_difference(f64x2 a, f64x2 b) {
  return f64x2_abs(a - b);
}

static inline void store_row(double *row, f64x2 left, f64x2 right) {
  f64x2_store(row, left);
  f64x2_store(row + 2, right);
}

static inline __attribute__((always_inline)) void measure(ks_tile_run run, f64x2 (*term)(f64x2, f64x2)) {
  for (size_t t = 0; t < run.count; t++) {
    const ks_tile tile = ks_tile_sums(run.depth, run.a + t * run.a_step, run.b + t * run.b_step, term);
    double *out = run.out + t * run.out_step;
    store_row(out, tile.left0, tile.right0);
    store_row(out + run.out_stride, tile.left1, tile.right1);
    store_row(out + 2 * run.out_stride, tile.left2, tile.right2);
    store_row(out + 3 * run.out_stride, tile.left3, tile.right3);
  }
}

void ks_measure_tiles(ks_kernel_kind kind, const ks_tile_run *run) {
  if (kind == KS_RBF || kind == KS_MATERN)
    measure(*run, squared_difference);
  else if (kind == KS_LAPLACIAN)
    measure(*run, absolute_difference);
  else
    measure(*run, f64x2_product);
}

static inline f64x2 power(f64x2 base, unsigned exponent) {
  f64x2 result = f64x2_splat(1);
  for (; exponent > 1; exponent /= 2, base *= base)
    if (exponent % 2) result *= base;
  return exponent ? result * base : result;
}

static void raise_to(size_t n, unsigned exponent, double *values) {
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(values + i, power(f64x2_load(values + i), exponent));
  if (n % 2) values[n - 1] = power(f64x2_splat(values[n - 1]), exponent)[0];
}

ks_status ks_finish_kernel(ks_kernel kernel, size_t n, double *values) {
  if (kernel.kind == KS_RBF || kernel.kind == KS_LAPLACIAN) {
    ks_exp_scaled(n, -kernel.gamma, values);
    return KS_OK;
  }
  if (kernel.kind == KS_MATERN) {
    ks_matern(kernel.degree, kernel.gamma, n, values);
    return KS_OK;
  }
  if (kernel.kind == KS_POLYNOMIAL || kernel.kind == KS_SIGMOID) {
    ks_scale(n, kernel.gamma, values);
    ks_shift(n, kernel.coef0, values);
  }
  if (kernel.kind == KS_POLYNOMIAL) raise_to(n, kernel.degree, values);
  if (!ks_all_finite(n, values)) return KS_NOT_FINITE;
  if (kernel.kind == KS_SIGMOID) ks_tanh(n, values);
  return KS_OK;
}
