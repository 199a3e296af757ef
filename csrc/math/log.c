// Write x = 2^k (1 + f) with 1 + f in [sqrt(1/2), sqrt(2)), and s = f / (2 + f). Then
//
//   log(1 + f) = 2 atanh s = f - s (f - R),  R = 2 s^2 / 3 + 2 s^4 / 5 + ...
//
// The second form adds only a small correction to the exact f. |s| <= 0.172, so ten terms of R leave 1e-18.
#include "math/log.h"

#include "base/simd.h"

static const double SERIES[] = {2.0 / 21, 2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13,
                                2.0 / 11, 2.0 / 9,  2.0 / 7,  2.0 / 5,  2.0 / 3};
// ln 2 in two parts. The first has 32 bits, so its product with k is exact.
static const double LN2_HIGH = 0x1.62e42feep-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;

static inline f64x2 f64x2_log(f64x2 x) {
  const u64x2 one = (u64x2)f64x2_splat(1);
  const u64x2 root_half = (u64x2)f64x2_splat(0x1.6a09e667f3bcdp-1);
  const u64x2 biased_k = ((u64x2)x + (one - root_half)) >> 52;
  const f64x2 f = (f64x2)((u64x2)x - (biased_k << 52) + one) - 1;
  // Placed in the low bits of 2^52, an integer becomes a double by one subtraction.
  const f64x2 k = (f64x2)(biased_k | (u64x2)f64x2_splat(0x1p52)) - (0x1p52 + 1023);

  const f64x2 s = f / (2 + f);
  const f64x2 square = s * s;
  f64x2 R = {0, 0};
  for (size_t term = 0; term < sizeof SERIES / sizeof *SERIES; term++)
    R = square * (R + f64x2_load_splat(SERIES + term));
  return k * LN2_HIGH + (f - (s * (f - R) - k * LN2_LOW));
}

void ks_log(size_t n, double *values) {
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(values + i, f64x2_log(f64x2_load(values + i)));
  if (n % 2) values[n - 1] = f64x2_log(f64x2_splat(values[n - 1]))[0];
}
