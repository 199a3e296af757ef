#include "api/export.h"
#include "kernel/definite.h"
#include "kernel/surface.h"
#include "linalg/vector.h"
#include "linalg/weights.h"
#include "model/scaler.h"

#include <math.h>
#include <stdint.h>

KS_EXPORT(gram, ks_matrix X, ks_matrix Z, const ks_kernel_code *kernel, ks_result K) {
  return ks_gram(arena, ks_kernel_from(arena, kernel), X, Z, K);
}

KS_EXPORT(gram_both_ways, ks_matrix X, ks_matrix Z, const ks_kernel_code *kernel, ks_result K,
          ks_result transposed) {
  KS_REQUIRE(ks_has_shape(transposed, K.cols, K.rows));
  KS_TRY(ks_gram(arena, ks_kernel_from(arena, kernel), X, Z, K));
  ks_transpose(K, transposed);
  return KS_OK;
}

KS_EXPORT(gram_symmetric, ks_matrix X, const ks_kernel_code *kernel, double jitter, ks_result K) {
  KS_TRY(ks_gram_symmetric(arena, ks_kernel_from(arena, kernel), X, K));
  for (size_t i = 0; i < K.rows; i++) ks_row(K, i)[i] += jitter;
  return KS_OK;
}

KS_EXPORT(gram_diagonal, ks_matrix X, const ks_kernel_code *kernel, double *diagonal) {
  return ks_gram_diagonal(arena, ks_kernel_from(arena, kernel), X, diagonal);
}

KS_EXPORT(is_semidefinite, ks_matrix X, const ks_kernel_code *kernel, int32_t *verdict) {
  bool is_semidefinite = false;
  KS_TRY(ks_is_semidefinite(arena, ks_kernel_from(arena, kernel), X, &is_semidefinite));
  *verdict = is_semidefinite;
  return KS_OK;
}

KS_EXPORT(lowest_eigenpair, ks_matrix K, ks_lowest_eigenvalue *lowest, double *vector) {
  return ks_lowest_eigenpair(arena, K, lowest, vector);
}

// scikit-learn's gamma "scale": 1 / (features * the variance of all entries), or 1 if they are all the same.
KS_EXPORT(scale_gamma, ks_matrix X, KS_OPTIONAL KS_SCRATCH double *weights, double *gamma) {
  KS_REQUIRE(X.rows > 0 && X.cols > 0 && X.stride == X.cols);
  const ks_matrix entries = ks_view(X.data, X.rows * X.cols, 1);
  double *entry_weights = weights ? ks_take_doubles(arena, entries.rows) : NULL;
  KS_TRY(arena->status);
  ks_rescale_weights(X.rows, weights);
  for (size_t at = 0; entry_weights && at < entries.rows; at++) entry_weights[at] = weights[at / X.cols];
  double mean = 0, deviation = 0;
  ks_weighted_means(entries, entry_weights, &mean);
  KS_TRY(ks_weighted_deviations(arena, entries, entry_weights, &mean, &deviation));
  *gamma = deviation > 0 ? 1 / ((double)X.cols * deviation * deviation) : 1;
  return isnormal(*gamma) ? KS_OK : KS_NOT_FINITE;
}

// The row and column of an entry that differs from its mirror image by more than single precision explains,
// or -1.
KS_EXPORT(find_asymmetry, ks_matrix K, int32_t *place) {
  KS_REQUIRE(K.rows == K.cols && K.stride == K.cols);
  const double allowed = 1e-6 * ks_max_abs(K.rows * K.cols, K.data);
  place[0] = place[1] = -1;
  for (size_t i = 0; i < K.rows; i++) {
    for (size_t j = 0; j < i; j++) {
      if (fabs(ks_row(K, i)[j] - ks_row(K, j)[i]) <= allowed) continue;
      place[0] = (int32_t)i;
      place[1] = (int32_t)j;
      return KS_OK;
    }
  }
  return KS_OK;
}

KS_EXPORT(evaluate, ks_matrix X, const ks_kernel_code *kernel, ks_matrix centers, ks_matrix weights,
          const double *intercepts, ks_result values) {
  return ks_evaluate(arena, &(ks_expansion){ks_kernel_from(arena, kernel), centers, weights, intercepts}, X,
                     values);
}

KS_EXPORT(grid_points, ks_matrix plane, const double *ranges, size_t width, size_t height, size_t first,
          ks_result points) {
  return ks_grid_points(&(ks_grid){plane, ranges, width, height}, first, points);
}

KS_EXPORT(is_separable, ks_matrix plane, const ks_kernel_code *kernel, int32_t *separable) {
  KS_REQUIRE(plane.rows == 3);
  *separable = ks_is_separable(ks_kernel_from(arena, kernel), plane);
  return KS_OK;
}

KS_EXPORT(separable_surface, const ks_kernel_code *kernel, ks_matrix centers, ks_matrix weights,
          const double *intercepts, ks_matrix plane, const double *ranges, size_t width, size_t height,
          ks_result values) {
  return ks_separable_surface(arena,
                              &(ks_expansion){ks_kernel_from(arena, kernel), centers, weights, intercepts},
                              &(ks_grid){plane, ranges, width, height}, values);
}
