#include "math/exp.h"

void ks_exp_scaled(size_t n, double factor, double *values) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  const f64x2 factors = f64x2_splat(factor);
  for (size_t i = 0; i + 2 <= n; i += 2)
    f64x2_store(values + i, f64x2_exp(&lanes, factors * f64x2_load(values + i)));
  if (n % 2) values[n - 1] = f64x2_exp(&lanes, factors * f64x2_splat(values[n - 1]))[0];
}
