// tanh |x| = (1 - e) / (1 + e) with e = exp(-2 |x|). That cancels near zero, where the Taylor series takes
// over.
#include "math/tanh.h"

#include "math/exp.h"

static const double SERIES_LIMIT = 0.02;

static inline f64x2 f64x2_tanh(const ks_exp_lanes *lanes, f64x2 x) {
  const f64x2 size = f64x2_abs(x);
  const f64x2 e = f64x2_exp(lanes, -2 * size);
  const u64x2 sign = (u64x2)x ^ (u64x2)size;
  const f64x2 ratio = (f64x2)((u64x2)((1 - e) / (1 + e)) | sign);
  const f64x2 square = x * x;
  const f64x2 series = x - x * square * (1.0 / 3 - square * (2.0 / 15 - square * (17.0 / 315)));
  return f64x2_select(size < f64x2_splat(SERIES_LIMIT), series, ratio);
}

void ks_tanh(size_t n, double *values) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(values + i, f64x2_tanh(&lanes, f64x2_load(values + i)));
  if (n % 2) values[n - 1] = f64x2_tanh(&lanes, f64x2_splat(values[n - 1]))[0];
}
