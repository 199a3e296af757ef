#include "select/splits.h"
#include "api/export.h"
#include "select/group_folds.h"

KS_EXPORT(stratified_split, ks_random *random, size_t n, size_t classes, const int32_t *codes, size_t n_train,
          int32_t *train, size_t n_test, int32_t *test) {
  return ks_stratified_split(arena, random, (ks_strata){n, classes, codes}, n_train, train, n_test, test);
}

// Null `codes` ask for plain folds.
KS_EXPORT(assign_folds, KS_OPTIONAL ks_random *random, size_t n, size_t classes,
          KS_OPTIONAL const int32_t *codes, size_t folds, int32_t *fold_of) {
  if (!codes) return ks_plain_folds(arena, random, n, folds, fold_of);
  return ks_stratified_folds(arena, random, (ks_strata){n, classes, codes}, folds, fold_of);
}

// Null `codes` ask for folds that take no account of the classes.
KS_EXPORT(assign_group_folds, KS_OPTIONAL ks_random *random, size_t n, size_t groups,
          const int32_t *group_codes, size_t classes, KS_OPTIONAL const int32_t *codes, size_t folds,
          int32_t *fold_of) {
  const ks_strata grouping = {n, groups, group_codes};
  if (!codes) return ks_group_folds(arena, random, grouping, folds, fold_of);
  return ks_stratified_group_folds(arena, random, grouping, (ks_strata){n, classes, codes}, folds, fold_of);
}
