// Which rows go where. With the same stream, every draw and so every row is scikit-learn's.
#pragma once

#include "base/arena.h"
#include "base/random.h"

// Each row's class, as a code from 0 to `classes` - 1.
typedef struct {
  size_t n;
  size_t classes;
  const int32_t *codes;
} ks_strata;

// Draws `n_train` and `n_test` rows, each with the classes in proportion. Codes follow sorted order.
ks_status ks_stratified_split(ks_arena *arena, ks_random *random, ks_strata strata, size_t n_train,
                              int32_t *train, size_t n_test, int32_t *test);

// These two write the fold that tests each row. A null `random` keeps the rows in order.
ks_status ks_plain_folds(ks_arena *arena, ks_random *random, size_t n, size_t folds, int32_t *fold_of);
// Codes follow the order of first appearance.
ks_status ks_stratified_folds(ks_arena *arena, ks_random *random, ks_strata strata, size_t folds,
                              int32_t *fold_of);
