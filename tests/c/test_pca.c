// Both routes to the principal components against their definition, tall and wide.
#include "check.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"
#include "model/pca.h"
#include "model/scaler.h"

// Each component is a unit eigenvector of the covariance matrix, and its variance is the eigenvalue.
static void check_pca(ks_arena *arena, ks_random *random, size_t n, size_t d, size_t count) {
  const size_t mark = arena->used;
  const ks_matrix X = random_matrix(arena, random, n, d), centred = ks_take_matrix(arena, n, d);
  const ks_matrix covariance = ks_take_matrix(arena, d, d), images = ks_take_matrix(arena, count, d);
  const ks_pca pca = {ks_take_doubles(arena, d), ks_take_matrix(arena, count, d),
                      ks_take_doubles(arena, count), ks_take_doubles(arena, count)};
  ks_copy(X, centred);
  CHECK_OK(ks_fit_pca(arena, X, &pca));
  ks_standardise(centred, pca.means, NULL);
  CHECK_OK(ks_syrk(arena, 1 / (double)(n - 1), centred, KS_TRANSPOSED, 0, covariance));
  CHECK_OK(ks_gemm(arena, 1, pca.components, KS_AS_IS, covariance, KS_AS_IS, 0, images));
  for (size_t k = 0; k < count; k++) {
    const double *component = ks_row(pca.components, k);
    CHECK_NEAR(ks_dot(d, component, component), 1, 1e-14);
    for (size_t j = 0; j < d; j++) CHECK_NEAR(ks_row(images, k)[j], pca.variances[k] * component[j], 1e-13);
  }
  if (count == n || count == d) CHECK_NEAR(ks_sum(count, pca.ratios), 1, 1e-14);
  ks_release(arena, mark);
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t n = 2; n <= 10; n++)
    for (size_t d = 1; d <= 10; d++)
      for (size_t count = 1; count <= n && count <= d; count++) check_pca(arena, random, n, d, count);
}
