// The cosine's error bound, and the identities that the approximate features rest on.
#include "check.h"
#include "linalg/gemm.h"
#include "math/cos.h"
#include "model/approximation.h"

#include <math.h>

static void check_cosine(ks_random *random, double reach) {
  for (int trial = 0; trial < 5000; trial++) {
    double inputs[3], results[3];
    for (size_t i = 0; i < 3; i++) results[i] = inputs[i] = reach * (2 * ks_random_sample(random) - 1);
    ks_cos(3, results);
    for (size_t i = 0; i < 3; i++) CHECK_NEAR((double)(results[i] - cosl(inputs[i])), 0, 4e-16);
  }
}

// On the centres themselves, the features' dot products are the kernel exactly.
static void check_nystroem(ks_arena *arena, ks_random *random, size_t n) {
  const ks_kernel kernel = {.kind = KS_RBF, .gamma = 0.7};
  const ks_matrix X = random_matrix(arena, random, n, 3), K = random_matrix(arena, random, n, n);
  const ks_matrix root = random_matrix(arena, random, n, n), features = random_matrix(arena, random, n, n);
  CHECK_OK(ks_gram_symmetric(arena, kernel, X, K));
  CHECK_OK(ks_inverse_square_root(arena, K, root));
  CHECK_OK(ks_nystroem_features(arena, kernel, X, X, root, features));
  CHECK_OK(ks_gram_symmetric(arena, kernel, X, K));
  CHECK_OK(ks_syrk(arena, 1, features, KS_AS_IS, 0, root));
  CHECK_NEAR(largest_difference(root, K), 0, 1e-12);
}

static void check_fourier(ks_arena *arena, ks_random *random, size_t m) {
  const ks_matrix X = random_matrix(arena, random, 5, 1), frequencies = random_matrix(arena, random, 1, m);
  const ks_matrix phases = random_matrix(arena, random, 1, m), features = random_matrix(arena, random, 5, m);
  CHECK_OK(ks_fourier_features(arena, X, frequencies, phases.data, features));
  for (size_t i = 0; i < X.rows; i++)
    for (size_t k = 0; k < m; k++)
      CHECK_NEAR(ks_row(features, i)[k],
                 sqrt(2 / (double)m) * cos(*ks_row(X, i) * frequencies.data[k] + phases.data[k]), 1e-15);
}

void run_checks(ks_arena *arena, ks_random *random) {
  const double reaches[] = {2, 100, 1e6, 2e6, 1e300};
  for (size_t i = 0; i < 5; i++) check_cosine(random, reaches[i]);
  for (size_t n = 1; n <= 13; n++) {
    check_nystroem(arena, random, n);
    check_fourier(arena, random, n);
  }
}
