#include "kernel/matern.h"

#include "math/exp.h"

// exp(-t) is zero long before this, and an infinite t would make the product NaN.
static const double FARTHEST = 1000;

static inline f64x2 matern(const ks_exp_lanes *lanes, f64x2 linear, f64x2 quadratic, f64x2 t_squared) {
  const f64x2 t = f64x2_min(f64x2_sqrt(t_squared), f64x2_splat(FARTHEST));
  return (1 + t * (linear + t * quadratic)) * f64x2_exp(lanes, -t);
}

void ks_matern(unsigned order, double gamma, size_t n, double *values) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  const f64x2 linear = f64x2_splat(order >= 1), quadratic = f64x2_splat(order >= 2 ? 1.0 / 3 : 0);
  for (size_t i = 0; i + 2 <= n; i += 2)
    f64x2_store(values + i, matern(&lanes, linear, quadratic, gamma * f64x2_load(values + i)));
  if (n % 2) values[n - 1] = matern(&lanes, linear, quadratic, f64x2_splat(gamma * values[n - 1]))[0];
}
