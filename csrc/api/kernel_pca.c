#include "model/kernel_pca.h"
#include "api/export.h"

KS_EXPORT(kernel_pca_fit, ks_matrix X, const ks_kernel_code *kernel, double *eigenvalues, ks_result vectors,
          double *means, double *ratios) {
  return ks_fit_kernel_pca(arena, ks_kernel_from(arena, kernel), X,
                           &(ks_kernel_pca){eigenvalues, vectors, means, ratios});
}

KS_EXPORT(kernel_pca_expansion, const double *eigenvalues, ks_matrix vectors, const double *means,
          ks_result weights, double *intercepts) {
  KS_REQUIRE(vectors.cols > 0 && ks_has_shape(weights, vectors.rows, vectors.cols));
  ks_kernel_pca_expansion(eigenvalues, vectors, means, weights, intercepts);
  return KS_OK;
}
