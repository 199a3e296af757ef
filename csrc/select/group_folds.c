#include "select/group_folds.h"

#include "base/size.h"
#include "base/sort.h"

#include <math.h>
#include <stdbool.h>

static ks_status count_codes(ks_strata strata, double *sizes) {
  for (size_t i = 0; i < strata.n; i++) {
    KS_REQUIRE((size_t)strata.codes[i] < strata.classes);
    sizes[strata.codes[i]]++;
  }
  return KS_OK;
}

static ks_status fill_lightest(ks_arena *arena, size_t groups, const double *sizes, size_t folds,
                               int32_t *fold_of_group) {
  int32_t *order = ks_take(arena, groups, sizeof *order);
  double *loads = ks_take_zeros(arena, folds);
  KS_TRY(arena->status);
  KS_TRY(ks_argsort(arena, groups, sizes, order));
  for (size_t at = groups; at-- > 0;) {
    size_t lightest = 0;
    for (size_t fold = 1; fold < folds; fold++)
      if (loads[fold] < loads[lightest]) lightest = fold;
    loads[lightest] += sizes[order[at]];
    fold_of_group[order[at]] = (int32_t)lightest;
  }
  return KS_OK;
}

ks_status ks_group_folds(ks_arena *arena, ks_random *random, ks_strata groups, size_t folds,
                         int32_t *fold_of) {
  KS_REQUIRE(folds > 0);
  double *sizes = ks_take_zeros(arena, groups.classes);
  int32_t *fold_of_group = ks_take(arena, groups.classes, sizeof *fold_of_group);
  KS_TRY(arena->status);
  KS_TRY(count_codes(groups, sizes));
  KS_TRY(random ? ks_plain_folds(arena, random, groups.classes, folds, fold_of_group)
                : fill_lightest(arena, groups.classes, sizes, folds, fold_of_group));
  for (size_t i = 0; i < groups.n; i++) fold_of[i] = fold_of_group[groups.codes[i]];
  return KS_OK;
}

// Rounding settles the many ties between groups and between folds, so sums are formed in NumPy's order: in
// eight lanes, over halves of at most 128 values. NOLINTNEXTLINE(misc-no-recursion)
static double pairwise_sum(size_t n, const double *values) {
  enum { LANES = 8, BLOCK = 128 };
  if (n > BLOCK) {
    const size_t half = n / 2 - n / 2 % LANES;
    return pairwise_sum(half, values) + pairwise_sum(n - half, values + half);
  }
  const size_t whole = n - n % LANES;
  double lane[LANES] = {0};
  for (size_t i = 0; i < whole; i++) lane[i % LANES] += values[i];
  double sum = ((lane[0] + lane[1]) + (lane[2] + lane[3])) + ((lane[4] + lane[5]) + (lane[6] + lane[7]));
  for (size_t i = whole; i < n; i++) sum += values[i];
  return sum;
}

// The folds as they fill.
typedef struct {
  size_t folds;
  size_t classes;
  const double *class_sizes;
  double *counts;  // folds x classes
  double *scratch; // classes
} filling;

// The standard deviation of one group's class counts.
static double lopsidedness(filling state, const double *counts) {
  const double mean = pairwise_sum(state.classes, counts) / (double)state.classes;
  for (size_t c = 0; c < state.classes; c++) state.scratch[c] = (counts[c] - mean) * (counts[c] - mean);
  return sqrt(pairwise_sum(state.classes, state.scratch) / (double)state.classes);
}

// The standard deviation of a class's share in each fold, averaged over the classes.
static double unevenness(filling state) {
  const size_t k = state.classes;
  for (size_t c = 0; c < k; c++) {
    double sum = 0;
    for (size_t fold = 0; fold < state.folds; fold++)
      sum += state.counts[fold * k + c] / state.class_sizes[c];
    double squares = 0;
    for (size_t fold = 0; fold < state.folds; fold++) {
      const double deviation = state.counts[fold * k + c] / state.class_sizes[c] - sum / (double)state.folds;
      squares += deviation * deviation;
    }
    state.scratch[c] = sqrt(squares / (double)state.folds);
  }
  return pairwise_sum(k, state.scratch) / (double)k;
}

static void add_group(filling state, size_t fold, double sign, const double *counts) {
  for (size_t c = 0; c < state.classes; c++) state.counts[fold * state.classes + c] += sign * counts[c];
}

// Of folds that come out alike, to the tolerances of NumPy's isclose, the one with fewer rows is better.
static size_t best_fold(filling state, const double *counts) {
  size_t best = 0;
  double least = INFINITY;
  double fewest = INFINITY;
  for (size_t fold = 0; fold < state.folds; fold++) {
    add_group(state, fold, 1, counts);
    const double uneven = unevenness(state);
    add_group(state, fold, -1, counts);
    const double rows = pairwise_sum(state.classes, state.counts + fold * state.classes);
    const bool is_alike = fabs(uneven - least) <= 1e-8 + 1e-5 * least;
    if (uneven < least || (is_alike && rows < fewest)) {
      best = fold;
      least = uneven;
      fewest = rows;
    }
  }
  return best;
}

ks_status ks_stratified_group_folds(ks_arena *arena, ks_random *random, ks_strata groups, ks_strata strata,
                                    size_t folds, int32_t *fold_of) {
  KS_REQUIRE(folds > 0 && groups.n == strata.n);
  const size_t g = groups.classes;
  const size_t k = strata.classes;
  double *class_sizes = ks_take_zeros(arena, k);
  double *counts = ks_take_zeros(arena, ks_product(g, k));
  const filling state = {folds, k, class_sizes, ks_take_zeros(arena, ks_product(folds, k)),
                         ks_take_doubles(arena, k)};
  double *keys = ks_take_doubles(arena, g);
  int32_t *drawn = ks_take(arena, g, sizeof *drawn);
  int32_t *order = ks_take(arena, g, sizeof *order);
  int32_t *fold_of_group = ks_take(arena, g, sizeof *fold_of_group);
  KS_TRY(arena->status);
  KS_TRY(count_codes(strata, class_sizes));
  for (size_t i = 0; i < groups.n; i++) {
    KS_REQUIRE((size_t)groups.codes[i] < g);
    counts[(size_t)groups.codes[i] * k + (size_t)strata.codes[i]]++;
  }

  for (size_t at = 0; at < g; at++) drawn[at] = (int32_t)at;
  if (random) ks_random_shuffle(random, g, drawn);
  for (size_t at = 0; at < g; at++) keys[at] = -lopsidedness(state, counts + (size_t)drawn[at] * k);
  KS_TRY(ks_argsort(arena, g, keys, order));
  for (size_t at = 0; at < g; at++) {
    const size_t group = (size_t)drawn[order[at]];
    const size_t fold = best_fold(state, counts + group * k);
    add_group(state, fold, 1, counts + group * k);
    fold_of_group[group] = (int32_t)fold;
  }
  for (size_t i = 0; i < groups.n; i++) fold_of[i] = fold_of_group[groups.codes[i]];
  return KS_OK;
}
