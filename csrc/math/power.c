#include "math/power.h"

#include "base/simd.h"

static inline f64x2 power(f64x2 base, unsigned exponent) {
  f64x2 result = f64x2_splat(1);
  for (; exponent > 1; exponent /= 2, base *= base)
    if (exponent % 2) result *= base;
  return exponent ? result * base : result;
}

void ks_raise_to(size_t n, unsigned exponent, double *values) {
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(values + i, power(f64x2_load(values + i), exponent));
  if (n % 2) values[n - 1] = power(f64x2_splat(values[n - 1]), exponent)[0];
}
