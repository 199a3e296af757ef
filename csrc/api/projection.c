#include "api/export.h"
#include "linalg/gemm.h"
#include "linalg/weights.h"
#include "model/pca.h"
#include "model/scaler.h"

#include <float.h>

// A constant column gets scale 1, so that it maps to zero instead of to amplified rounding noise.
KS_EXPORT(scaler_fit, ks_matrix X, KS_OPTIONAL KS_SCRATCH double *weights, double *means, double *scales) {
  KS_REQUIRE(X.rows > 0);
  ks_weighted_means(X, ks_rescale_weights(X.rows, weights), means);
  KS_TRY(ks_weighted_deviations(arena, X, weights, means, scales));
  for (size_t j = 0; j < X.cols; j++) scales[j] = scales[j] > 0 ? scales[j] : 1;
  return KS_OK;
}

// As in scikit-learn, a column whose range is below 10 epsilon counts as constant, and gets the span 1.
KS_EXPORT(min_max_fit, ks_matrix X, double *least, double *greatest, double *spans) {
  KS_REQUIRE(X.rows > 0);
  ks_column_extremes(X, least, greatest);
  for (size_t j = 0; j < X.cols; j++) {
    const double range = greatest[j] - least[j];
    spans[j] = range < 10 * DBL_EPSILON ? 1 : range;
  }
  return KS_OK;
}

KS_EXPORT(clip, ks_result X, double low, double high) {
  ks_clip(X, low, high);
  return KS_OK;
}

KS_EXPORT(standardise, ks_result X, KS_OPTIONAL const double *means, KS_OPTIONAL const double *scales) {
  ks_standardise(X, means, scales);
  return KS_OK;
}

KS_EXPORT(unstandardise, ks_result X, KS_OPTIONAL const double *means, KS_OPTIONAL const double *scales) {
  ks_unstandardise(X, means, scales);
  return KS_OK;
}

KS_EXPORT(pca_fit, ks_matrix X, double *means, ks_result components, double *variances, double *ratios) {
  return ks_fit_pca(arena, X, &(ks_pca){means, components, variances, ratios});
}

KS_EXPORT(project, ks_matrix X, KS_OPTIONAL const double *means, ks_matrix components, ks_result scores) {
  ks_standardise(X, means, NULL);
  return ks_gemm(arena, 1, X, KS_AS_IS, components, KS_TRANSPOSED, 0, scores);
}

KS_EXPORT(unproject, ks_matrix scores, const double *means, ks_matrix components, ks_result X) {
  KS_TRY(ks_gemm(arena, 1, scores, KS_AS_IS, components, KS_AS_IS, 0, X));
  ks_unstandardise(X, means, NULL);
  return KS_OK;
}
