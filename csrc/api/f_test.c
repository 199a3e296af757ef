#include "select/f_test.h"
#include "api/export.h"

KS_EXPORT(f_classif, ks_matrix X, const int32_t *codes, size_t classes, double *scores, double *p_values) {
  return ks_f_classif(arena, X, codes, classes, scores, p_values);
}

KS_EXPORT(f_regression, ks_matrix X, KS_SCRATCH double *y, double *scores, double *p_values) {
  return ks_f_regression(arena, X, y, scores, p_values);
}
