#include "select/splits.h"

#include "base/size.h"
#include "base/sort.h"

#include <math.h>
#include <string.h>

// The rows class by class, each class in ascending order.
typedef struct {
  int32_t *rows;
  double *sizes;
} grouping;

static ks_status group_rows(ks_arena *arena, ks_strata strata, grouping *groups) {
  groups->rows = ks_take(arena, strata.n, sizeof *groups->rows);
  groups->sizes = ks_take_zeros(arena, strata.classes);
  double *keys = ks_take_doubles(arena, strata.n);
  KS_TRY(arena->status);
  for (size_t i = 0; i < strata.n; i++) {
    KS_REQUIRE((size_t)strata.codes[i] < strata.classes);
    groups->sizes[strata.codes[i]]++;
    keys[i] = strata.codes[i];
  }
  return ks_argsort(arena, strata.n, keys, groups->rows);
}

// Shares `draws` among the classes by largest remainder. Each group of equal remainders that is reached is
// shuffled, even when all of it will be served.
static ks_status apportion(ks_arena *arena, ks_random *random, size_t classes, const double *sizes,
                           size_t total, size_t draws, double *shares) {
  double *shortfalls = ks_take_doubles(arena, classes);
  int32_t *order = ks_take(arena, classes, sizeof *order);
  KS_TRY(arena->status);
  size_t left = draws;
  for (size_t c = 0; c < classes; c++) {
    const double exact = sizes[c] / (double)total * (double)draws;
    shares[c] = floor(exact);
    shortfalls[c] = shares[c] - exact;
    left -= (size_t)shares[c];
  }
  KS_TRY(ks_argsort(arena, classes, shortfalls, order));
  for (size_t start = 0, end = 0; left > 0 && start < classes; start = end) {
    while (end < classes && shortfalls[order[end]] == shortfalls[order[start]]) end++;
    ks_random_shuffle(random, end - start, order + start);
    const size_t served = ks_min_size(left, end - start);
    for (size_t i = 0; i < served; i++) shares[order[start + i]]++;
    left -= served;
  }
  return KS_OK;
}

ks_status ks_stratified_split(ks_arena *arena, ks_random *random, ks_strata strata, size_t n_train,
                              int32_t *train, size_t n_test, int32_t *test) {
  KS_REQUIRE(n_train < strata.n && n_test <= strata.n - n_train);
  const size_t k = strata.classes;
  grouping groups;
  KS_TRY(group_rows(arena, strata, &groups));
  double *train_shares = ks_take_doubles(arena, k);
  double *test_shares = ks_take_doubles(arena, k);
  double *remaining = ks_take_doubles(arena, k);
  KS_TRY(arena->status);
  KS_TRY(apportion(arena, random, k, groups.sizes, strata.n, n_train, train_shares));
  for (size_t c = 0; c < k; c++) remaining[c] = groups.sizes[c] - train_shares[c];
  KS_TRY(apportion(arena, random, k, remaining, strata.n - n_train, n_test, test_shares));

  int32_t *members = groups.rows;
  for (size_t c = 0, in_train = 0, in_test = 0; c < k; c++) {
    const size_t to_train = (size_t)train_shares[c];
    const size_t to_test = (size_t)test_shares[c];
    ks_random_shuffle(random, (size_t)groups.sizes[c], members);
    memcpy(train + in_train, members, to_train * sizeof *train);
    memcpy(test + in_test, members + to_train, to_test * sizeof *test);
    in_train += to_train;
    in_test += to_test;
    members += (size_t)groups.sizes[c];
  }
  ks_random_shuffle(random, n_train, train);
  ks_random_shuffle(random, n_test, test);
  return KS_OK;
}

// How many of the positions below `end` fall to `fold` in a round robin.
static size_t fold_size(size_t end, size_t folds, size_t fold) {
  return end / folds + (fold < end % folds);
}

// The folds that positions `start` to `end` fall to, in ascending order.
static void round_robin(size_t start, size_t end, size_t folds, int32_t *assigned) {
  for (size_t fold = 0; fold < folds; fold++)
    for (size_t i = fold_size(start, folds, fold); i < fold_size(end, folds, fold); i++)
      *assigned++ = (int32_t)fold;
}

ks_status ks_plain_folds(ks_arena *arena, ks_random *random, size_t n, size_t folds, int32_t *fold_of) {
  KS_REQUIRE(folds > 0);
  int32_t *assigned = ks_take(arena, n, sizeof *assigned);
  int32_t *order = ks_take(arena, n, sizeof *order);
  KS_TRY(arena->status);
  round_robin(0, n, folds, assigned);
  if (random) ks_random_permutation(random, n, order);
  for (size_t i = 0; i < n; i++) fold_of[random ? (size_t)order[i] : i] = assigned[i];
  return KS_OK;
}

// A round robin, class by class, balances both the classes and the sizes of the folds.
ks_status ks_stratified_folds(ks_arena *arena, ks_random *random, ks_strata strata, size_t folds,
                              int32_t *fold_of) {
  KS_REQUIRE(folds > 0);
  grouping groups;
  KS_TRY(group_rows(arena, strata, &groups));
  int32_t *assigned = ks_take(arena, strata.n, sizeof *assigned);
  KS_TRY(arena->status);
  for (size_t c = 0, start = 0; c < strata.classes; c++) {
    const size_t size = (size_t)groups.sizes[c];
    round_robin(start, start + size, folds, assigned);
    if (random) ks_random_shuffle(random, size, assigned);
    for (size_t i = 0; i < size; i++) fold_of[groups.rows[start + i]] = assigned[i];
    start += size;
  }
  return KS_OK;
}
