// Sequential minimal optimisation of the dual that all support vector machines share:
//
//   minimise   b' K b / 2 - t' b + epsilon |b|_1   subject to   sum b fixed,   lower <= b <= upper.
//
// With the residual r = t - K b, raising b_i gains r_i + rise_i a unit, and lowering it costs r_i + fall_i.
// The offsets hold the slope of epsilon |b_i|, or an infinity where a bound forbids the move. So b is optimal
// when the gap, max (r + rise) - min (r + fall), is not positive.
//
// The nu machines constrain |b|_1 instead. Epsilon is then the multiplier of that constraint, and is found.
#pragma once

#include "base/arena.h"

#include <math.h>

// The loops take this many variables at a time.
enum { KS_SMO_GROUP = 8 };

static inline size_t ks_smo_padded(size_t n) {
  return (n + KS_SMO_GROUP - 1) / KS_SMO_GROUP * KS_SMO_GROUP;
}

typedef enum { KS_NORM_PRICED, KS_NORM_FIXED, KS_NORM_CAPPED } ks_norm_rule;

// Each array has ks_smo_padded(n) entries. Those past n are variables that cannot move.
typedef struct {
  size_t n;
  double epsilon;
  ks_norm_rule norm;
  double spare; // how far |b|_1 is below its cap
  double dust;  // the rounding in a sum that nu constrains
  double *coef, *residual, *lower, *upper, *rise, *fall;
} ks_dual;

// All of its variables start fixed at zero. Check the arena's status.
ks_dual ks_take_dual(ks_arena *arena, size_t n);

// Sets b_i and its offsets, but not the residuals.
static inline void ks_set_coef(const ks_dual *dual, size_t i, double value) {
  dual->coef[i] = value;
  dual->rise[i] = value >= dual->upper[i] ? -INFINITY : value < 0 ? dual->epsilon : -dual->epsilon;
  dual->fall[i] = value <= dual->lower[i] ? INFINITY : value > 0 ? -dual->epsilon : dual->epsilon;
}

static inline void ks_set_spare(ks_dual *dual, double spare) {
  dual->spare = spare > dual->dust ? spare : 0;
}

// Whether b_i is neither zero nor at a bound.
static inline bool ks_is_free(const ks_dual *dual, size_t i) {
  return dual->coef[i] != 0 && dual->rise[i] == dual->fall[i];
}

// Makes `part`, which has room for them, the problem in which only these members of `dual` move.
void ks_restrict_dual(const ks_dual *dual, size_t count, const size_t *members, ks_dual *part);

typedef struct {
  double highest; // max (r + rise)
  double lowest;  // min (r + fall)
} ks_slopes;

ks_slopes ks_extreme_slopes(const ks_dual *dual);

static inline double ks_gap(ks_slopes slopes) {
  return slopes.highest - slopes.lowest;
}

// Halfway between the two, or the only one that is finite.
static inline double ks_middle_slope(ks_slopes slopes) {
  if (slopes.highest == -INFINITY) return slopes.lowest;
  return slopes.lowest == INFINITY ? slopes.highest : (slopes.highest + slopes.lowest) / 2;
}

// If |b|_1 is constrained, sets epsilon to the multiplier that makes the gap least.
void ks_price_norm(ks_dual *dual);

// Moves one pair of variables at a time until the gap is below `tol`, `most_steps` are taken, or rounding
// leaves no move to make, and returns the number of steps. K is the whole kernel matrix, with finite values
// in its rows up to the padded length, and `scratch` has twice that length.
size_t ks_smo(ks_dual *dual, ks_matrix K, double *scratch, double tol, size_t most_steps);
