// The numbers behind math/exp.h, written by scripts/exp_constants.py.
//
// They live in a file of their own so that the compiler cannot see their values. It then loads them once
// before a loop, whereas engines rebuild a vector literal at every use.
#pragma once

#include <stdint.h>

enum { KS_EXP_TABLE_BITS = 8, KS_EXP_TABLE_SIZE = 1 << KS_EXP_TABLE_BITS };

typedef struct {
  double steps_per_unit; // N / ln 2
  double step_high;      // ln 2 / N, cut to 32 bits so that its product with a step count is exact
  double step_low;       // the rest of ln 2 / N
  double rounder;        // 1.5 * 2^52: adding it leaves the nearest integer in the low bits
  double lowest;         // below this, exp is subnormal
  double taylor[3];      // 1/2, 1/6, 1/24
} ks_exp_constants;

extern const ks_exp_constants ks_exp_numbers;

// 2^(j / N), with j << (52 - KS_EXP_TABLE_BITS) subtracted from its bits.
extern const double ks_exp_table[KS_EXP_TABLE_SIZE];
