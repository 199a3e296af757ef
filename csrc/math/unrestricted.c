#include "math/unrestricted.h"

#include "math/exp.h"
#include "math/log.h"
#include "math/tanh.h"

#include <float.h>

static const double LARGEST_EXPONENT = 709.78;

static inline mask64x2 is_outside(f64x2 x, double low, double high) {
  return ~((x >= low) & (x <= high));
}

// Redoes, one at a time, the values whose argument was outside the range.
static void redo_outside(size_t n, const double *x, double low, double high, double (*exact)(double),
                         double *to) {
  for (size_t i = 0; i < n; i += 2) {
    const mask64x2 outside = is_outside(f64x2_load(x + i), low, high);
    if (!mask64x2_any(outside)) continue;
    if (outside[0]) to[i] = exact(x[i]);
    if (outside[1]) to[i + 1] = exact(x[i + 1]);
  }
}

static inline f64x2 any_exp(const ks_exp_lanes *lanes, f64x2 x) {
  return f64x2_select(x <= LARGEST_EXPONENT, f64x2_exp(lanes, x), x * (double)INFINITY);
}

void ks_exp_of(size_t n, const double *x, double *to) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  for (size_t i = 0; i < n; i += 2) f64x2_store(to + i, any_exp(&lanes, f64x2_load(x + i)));
}

void ks_log_of(size_t n, const double *x, double *to) {
  memcpy(to, x, n * sizeof *to);
  ks_log(n, to);
  redo_outside(n, x, DBL_MIN, DBL_MAX, log, to);
}

void ks_tanh_of(size_t n, const double *x, double *to) {
  memcpy(to, x, n * sizeof *to);
  ks_tanh(n, to);
  redo_outside(n, x, -DBL_MAX, DBL_MAX, tanh, to);
}

void ks_power_of(size_t n, const double *base, const double *exponent, double *to) {
  memcpy(to, base, n * sizeof *to);
  ks_log(n, to);
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  for (size_t i = 0; i < n; i += 2) {
    const f64x2 power = f64x2_load(exponent + i);
    f64x2_store(to + i, any_exp(&lanes, power * f64x2_load(to + i)));
    const mask64x2 outside =
        is_outside(f64x2_load(base + i), DBL_MIN, DBL_MAX) | is_outside(power, -DBL_MAX, DBL_MAX);
    if (!mask64x2_any(outside)) continue;
    if (outside[0]) to[i] = pow(base[i], exponent[i]);
    if (outside[1]) to[i + 1] = pow(base[i + 1], exponent[i + 1]);
  }
}
