// The result takes a division anyway, so exp r is the Pade quotient (12 + 6r + r^2) / (12 - 6r + r^2). It is
// shorter than the series, and leaves r^5 / 720 < 1e-17.
#include "math/logistic_slope.h"

#include "math/exp.h"

enum { LARGEST_MARGIN = 345 };

void ks_logistic_slopes(size_t n, double *values) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  // Engines would rebuild a literal in every iteration, but keep a loaded number in a register.
  static const volatile double numbers[] = {LARGEST_MARGIN, -LARGEST_MARGIN, 12, 6};
  const f64x2 most = f64x2_splat(numbers[0]), least = f64x2_splat(numbers[1]);
  const f64x2 twelve = f64x2_splat(numbers[2]), six = f64x2_splat(numbers[3]);
  for (size_t i = 0; i < n; i += 2) {
    const ks_exp_parts parts =
        ks_split_exp(&lanes, f64x2_max(least, f64x2_min(most, f64x2_load(values + i))));
    const f64x2 even = twelve + parts.r * parts.r, odd = six * parts.r, minus_below = odd - even;
    f64x2_store(values + i, minus_below / (parts.power * (even + odd) - minus_below));
  }
}
