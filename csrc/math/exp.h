// exp, two lanes at a time. Relative error below 2.5e-16, without fused multiply-add (tests/c/test_math.c).
//
// With k the integer nearest to x N / ln 2 and r = x - k ln 2 / N, exp x = 2^(k / N) exp r. A table gives the
// power. |r| <= ln 2 / 2N = 0.00136, so the Taylor series to r^4 leaves 4e-17.
//
// Results that would be subnormal are flushed to zero: arithmetic on them is slow on many processors. Below
// exp(-700) the correction term is itself subnormal, and the bound is 3.5e-16.
#pragma once

#include "base/simd.h"
#include "math/exp_constants.h"

#include <stddef.h>

// Load once, before a loop that calls f64x2_exp.
typedef struct {
  f64x2 steps_per_unit, step_high, step_low, rounder, lowest, half, sixth, twenty_fourth;
} ks_exp_lanes;

static inline ks_exp_lanes ks_load_exp_lanes(void) {
  const ks_exp_constants *numbers = &ks_exp_numbers;
  return (ks_exp_lanes){
      f64x2_load_splat(&numbers->steps_per_unit), f64x2_load_splat(&numbers->step_high),
      f64x2_load_splat(&numbers->step_low),       f64x2_load_splat(&numbers->rounder),
      f64x2_load_splat(&numbers->lowest),         f64x2_load_splat(&numbers->taylor[0]),
      f64x2_load_splat(&numbers->taylor[1]),      f64x2_load_splat(&numbers->taylor[2]),
  };
}

// exp x = power * exp r.
typedef struct {
  f64x2 power, r;
} ks_exp_parts;

static inline ks_exp_parts ks_split_exp(const ks_exp_lanes *lanes, f64x2 x) {
  const f64x2 rounded = x * lanes->steps_per_unit + lanes->rounder;
  const f64x2 steps = rounded - lanes->rounder;
  const f64x2 r = x - steps * lanes->step_high - steps * lanes->step_low;

  // The low bits of k index the table. Shifted up, all of k restores the entry and adds k / N to its
  // exponent.
  const u64x2 k = (u64x2)rounded;
  const u32x4 halves = (u32x4)rounded;
  const f64x2 entry = f64x2_gather(ks_exp_table + halves[0] % KS_EXP_TABLE_SIZE,
                                   ks_exp_table + halves[2] % KS_EXP_TABLE_SIZE);
  return (ks_exp_parts){(f64x2)((u64x2)entry + (k << (52 - KS_EXP_TABLE_BITS))), r};
}

// For x up to 709.78, where exp overflows. Minus infinity gives 0, and so does NaN.
static inline f64x2 f64x2_exp(const ks_exp_lanes *lanes, f64x2 x) {
  const ks_exp_parts parts = ks_split_exp(lanes, x);
  const f64x2 power = parts.power, r = parts.r, square = r * r;
  const f64x2 series = r + square * (lanes->half + r * lanes->sixth + square * lanes->twenty_fourth);
  return f64x2_keep(x >= lanes->lowest, power + power * series);
}

// values = exp(factor * values), where each product is at most 709.78.
void ks_exp_scaled(size_t n, double factor, double *values);
