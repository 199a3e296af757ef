#include "model/kernel_pca.h"

#include "linalg/leading.h"
#include "linalg/vector.h"
#include "model/pca.h"

#include <float.h>
#include <math.h>

// Of the largest eigenvalue. scikit-learn counts any below it as zero too.
static const double LEAST_SHARE = 1e-12;

// K = H K H, symmetric to the last bit.
static void centre(ks_matrix K, double *means) {
  const size_t n = K.rows;
  for (size_t i = 0; i < n; i++) means[i] = ks_sum(n, ks_row(K, i)) / (double)n;
  const double overall = ks_sum(n, means) / (double)n;
  for (size_t i = 0; i < n; i++) {
    ks_add_scaled(i + 1, -1, means, ks_row(K, i));
    ks_shift(i + 1, overall - means[i], ks_row(K, i));
  }
  ks_mirror_lower(K);
}

ks_status ks_fit_kernel_pca(ks_arena *arena, ks_kernel kernel, ks_matrix X, const ks_kernel_pca *pca) {
  const size_t n = X.rows, mark = arena->used;
  KS_REQUIRE(n > 0);
  const ks_matrix K = ks_take_matrix(arena, n, n);
  KS_TRY(arena->status);
  KS_TRY(ks_gram_symmetric(arena, kernel, X, K));
  // Centring cancels, and leaves in each entry the rounding of the largest.
  const double rounding = 4 * DBL_EPSILON * (double)n * ks_max_abs(n * n, K.data);
  centre(K, pca->means);
  double trace = 0;
  for (size_t i = 0; i < n; i++) trace += ks_row(K, i)[i];
  KS_TRY(ks_leading_eigen(arena, K, pca->eigenvalues, pca->vectors));
  ks_release(arena, mark);

  const double least = fmax(rounding, LEAST_SHARE * pca->eigenvalues[0]);
  double kept = 0;
  for (size_t k = 0; k < pca->vectors.rows; k++) {
    if (pca->eigenvalues[k] <= least) pca->eigenvalues[k] = 0;
    kept += pca->eigenvalues[k];
    ks_make_largest_positive(n, ks_row(pca->vectors, k));
  }
  // Negative eigenvalues can bring the trace below the sum of those that are kept.
  for (size_t k = 0; k < pca->vectors.rows; k++)
    pca->ratios[k] = kept > 0 ? pca->eigenvalues[k] / fmax(trace, kept) : 0;
  return KS_OK;
}

void ks_kernel_pca_expansion(const double *eigenvalues, ks_matrix vectors, const double *means,
                             ks_matrix weights, double *intercepts) {
  const size_t n = vectors.cols;
  ks_copy(vectors, weights);
  for (size_t k = 0; k < vectors.rows; k++) {
    double *row = ks_row(weights, k);
    ks_shift(n, -ks_sum(n, row) / (double)n, row);
    ks_scale(n, eigenvalues[k] > 0 ? 1 / sqrt(eigenvalues[k]) : 0, row);
    intercepts[k] = 0 - ks_dot(n, row, means);
  }
}
