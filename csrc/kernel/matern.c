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

// The kernel is a mixture of Gaussians, exp(-square / (2 e^u)), in which e^u has the gamma distribution of
// shape nu and mean 1. The trapezoid rule in u converges geometrically, and needs no Bessel function.
void ks_matern_of(double nu, bool as_slope, size_t n, const double *squares, double *to) {
  const double least_log_weight = -36, spacing = 0.25 / sqrt(1 + nu / 5);
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  for (size_t i = 0; i < n; i++) to[i] = 0 * squares[i]; // NaN stays NaN
  double total = 0;
  for (int direction = -1; direction <= 1; direction += 2) {
    for (int node = direction > 0;; node++) {
      const double u = direction * node * spacing, variance = exp(u), log_weight = nu * (u + 1 - variance);
      if (log_weight < least_log_weight) break;
      const double rate = -0.5 / variance, weight = exp(log_weight),
                   factor = as_slope ? weight * rate : weight;
      total += weight;
      for (size_t i = 0; i < n; i += 2)
        f64x2_store(to + i, f64x2_load(to + i) + factor * f64x2_exp(&lanes, rate * f64x2_load(squares + i)));
    }
  }
  for (size_t i = 0; i < n; i += 2) f64x2_store(to + i, f64x2_load(to + i) / total);
}
