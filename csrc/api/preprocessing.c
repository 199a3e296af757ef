#include "api/export.h"
#include "model/columns.h"
#include "model/polynomial.h"

KS_EXPORT(polynomial_terms, size_t features, size_t degree, bool distinct, size_t count, int32_t *parent,
          int32_t *feature) {
  return ks_list_terms(features, degree, distinct, (ks_terms){count, parent, feature});
}

KS_EXPORT(polynomial_weights, size_t count, KS_SCRATCH int32_t *parent, KS_SCRATCH int32_t *feature,
          size_t degree, double gamma, double coef0, double *weights) {
  return ks_kernel_weights(arena, (ks_terms){count, parent, feature}, degree, gamma, coef0, weights);
}

KS_EXPORT(polynomial_expand, size_t count, KS_SCRATCH int32_t *parent, KS_SCRATCH int32_t *feature,
          KS_OPTIONAL const double *weights, const int32_t *chosen, ks_matrix X, ks_result expanded) {
  return ks_expand_terms(arena, (ks_terms){count, parent, feature}, weights, chosen, X, expanded);
}

KS_EXPORT(column_statistics, ks_matrix X, ks_statistic statistic, double *values) {
  return ks_column_statistics(arena, X, statistic, values);
}

KS_EXPORT(fill_missing, const double *fills, ks_result X) {
  ks_fill_missing(fills, X);
  return KS_OK;
}

KS_EXPORT(column_levels, ks_matrix X, ks_result levels, int32_t *counts) {
  return ks_column_levels(arena, X, levels, counts);
}

KS_EXPORT(one_hot, ks_matrix X, const int32_t *counts, const double *levels, ks_result encoded,
          int32_t *first_unseen) {
  size_t width = 0;
  for (size_t j = 0; j < X.cols; j++) width += (size_t)counts[j];
  KS_REQUIRE(ks_has_shape(encoded, X.rows, width));
  *first_unseen = ks_one_hot(X, counts, levels, encoded);
  return KS_OK;
}
