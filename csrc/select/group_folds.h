// Folds that keep each group of rows whole. With the same stream, every row's fold is scikit-learn's.
#pragma once

#include "select/splits.h"

// Each row's group is given like a class, in sorted order. These write the fold that tests each row.

// With `random`, the shuffled groups are shared out evenly. Without, each goes to the fold with the fewest
// rows so far, the largest first.
ks_status ks_group_folds(ks_arena *arena, ks_random *random, ks_strata groups, size_t folds,
                         int32_t *fold_of);

// Each group goes to the fold where it leaves the classes most evenly spread, the most lopsided group first.
// `random` only breaks ties in that order.
ks_status ks_stratified_group_folds(ks_arena *arena, ks_random *random, ks_strata groups, ks_strata strata,
                                    size_t folds, int32_t *fold_of);
