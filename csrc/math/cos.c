// With k the integer nearest to x / pi + 1/2 and r = x - (k - 1/2) pi, cos x = (-1)^k sin r. As
// |r| <= pi / 2, the Taylor series of the sine to r^21 leaves 1.3e-18. The sine is the same without
// the halves.
#include "math/cos.h"

#include "base/simd.h"

// The high part of pi has 33 bits, so up to this size its product with k - 1/2 is exact.
static const double LARGEST_FAST = 1e6;
static const double PI_HIGH = 0x1.921fb544p+1, PI_LOW = 0x1.0b4611a626331p-33;
static const double INVERSE_PI = 0x1.45f306dc9c883p-2;
// Adding this rounds to an integer, which is left in the low bits.
static const double ROUNDER = 0x1.8p52;

// (sin r - r) / r^3, in pairs of terms so that the products overlap.
static inline f64x2 sine_series(f64x2 r2) {
  const f64x2 r4 = r2 * r2, r8 = r4 * r4;
  const f64x2 terms3 = r2 * (1 / 120.0) - 1 / 6.0;
  const f64x2 terms7 = r2 * (1 / 362880.0) - 1 / 5040.0;
  const f64x2 terms11 = r2 * (1 / 6227020800.0) - 1 / 39916800.0;
  const f64x2 terms15 = r2 * (1 / 355687428096000.0) - 1 / 1307674368000.0;
  const f64x2 terms19 = r2 * (1 / 51090942171709440000.0) - 1 / 121645100408832000.0;
  return terms3 + (r4 * terms7 + r8 * (terms11 + r4 * terms15 + r8 * terms19));
}

static inline __attribute__((always_inline)) f64x2 wave(f64x2 x, double shift, double (*exact)(double)) {
  const f64x2 rounded = (x * INVERSE_PI + shift) + ROUNDER;
  const f64x2 turns = (rounded - ROUNDER) - shift;
  const f64x2 r = x - turns * PI_HIGH - turns * PI_LOW;
  const f64x2 r2 = r * r;
  f64x2 result = (f64x2)((u64x2)(r + r * r2 * sine_series(r2)) ^ ((u64x2)rounded << 63));
  const mask64x2 far = f64x2_abs(x) > LARGEST_FAST;
  if (mask64x2_any(far)) result = f64x2_select(far, (f64x2){exact(x[0]), exact(x[1])}, result);
  return result;
}

static void waves(size_t n, double shift, double (*exact)(double), double *values) {
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(values + i, wave(f64x2_load(values + i), shift, exact));
  if (n % 2) values[n - 1] = wave(f64x2_splat(values[n - 1]), shift, exact)[0];
}

void ks_cos(size_t n, double *values) {
  waves(n, 0.5, cos, values);
}

void ks_sin(size_t n, double *values) {
  waves(n, 0, sin, values);
}
