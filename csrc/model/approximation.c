#include "model/approximation.h"

#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"
#include "math/cos.h"

#include <math.h>

static const double LEAST_EIGENVALUE = 1e-12;

ks_status ks_inverse_square_root(ks_arena *arena, ks_matrix K, ks_matrix root) {
  const size_t n = K.rows;
  KS_REQUIRE(n > 0 && K.cols == n && ks_has_shape(root, n, n));
  const size_t mark = arena->used;
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(arena, K, &eigen));
  ks_basis_columns(&eigen.vectors, root);

  // The reflectors in K have served, so it can hold V'.
  const ks_matrix scaled = ks_take_matrix(arena, n, n);
  KS_TRY(arena->status);
  ks_transpose(root, K);
  ks_copy(K, scaled);
  for (size_t k = 0; k < n; k++) {
    const double size = fmax(fabs(eigen.values[k]), LEAST_EIGENVALUE);
    ks_scale(n, (eigen.values[k] < 0 ? -1 : 1) / sqrt(size), ks_row(scaled, k));
  }
  KS_TRY(ks_gemm(arena, 1, K, KS_TRANSPOSED, scaled, KS_AS_IS, 0, root));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_nystroem_features(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_matrix centers,
                               ks_matrix root, ks_matrix features) {
  const size_t mark = arena->used;
  const ks_matrix K = ks_take_matrix(arena, X.rows, centers.rows);
  KS_TRY(arena->status);
  KS_TRY(ks_gram(arena, kernel, X, centers, K));
  KS_TRY(ks_gemm(arena, 1, K, KS_AS_IS, root, KS_TRANSPOSED, 0, features));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_fourier_features(ks_arena *arena, ks_matrix X, ks_matrix frequencies, const double *phases,
                              ks_matrix features) {
  KS_TRY(ks_gemm(arena, 1, X, KS_AS_IS, frequencies, KS_AS_IS, 0, features));
  const size_t m = features.cols;
  for (size_t i = 0; i < features.rows; i++) {
    double *row = ks_row(features, i);
    ks_add_scaled(m, 1, phases, row);
    ks_cos(m, row);
    ks_scale(m, sqrt(2 / (double)m), row);
  }
  return KS_OK;
}
