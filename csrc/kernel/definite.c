#include "kernel/definite.h"

#include "linalg/cholesky.h"
#include "linalg/eigen.h"
#include "linalg/vector.h"

// The error allowed in each entry, as a share of the largest. n of them can move an eigenvalue n times as
// far.
static const double ENTRY_ERROR = 1e-11;

ks_status ks_is_semidefinite(ks_arena *arena, ks_kernel kernel, ks_matrix X, bool *is_semidefinite) {
  const size_t mark = arena->used, n = X.rows;
  const ks_lower K = ks_take_lower(arena, n);
  KS_TRY(arena->status);
  KS_TRY(ks_gram_lower(arena, kernel, X, K));
  const double largest = ks_largest_entry(K);
  if (isnormal(largest)) {
    ks_scale(ks_lower_size(K), 1 / largest, K.data);
    ks_pad_lower(K);
    ks_add_to_diagonal(K, ENTRY_ERROR * (double)n);
  }
  *is_semidefinite = !isnormal(largest) || ks_cholesky(K);
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_lowest_eigenpair(ks_arena *arena, ks_matrix K, ks_lowest_eigenvalue *lowest, double *vector) {
  const size_t mark = arena->used, n = K.rows;
  KS_REQUIRE(n > 0 && K.cols == n && K.stride == n);
  const double tolerance = ENTRY_ERROR * (double)n * ks_max_abs(n * n, K.data);
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < i; j++) ks_row(K, i)[j] = ks_row(K, i)[j] / 2 + ks_row(K, j)[i] / 2;
  ks_mirror_lower(K);
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(arena, K, &eigen));
  *lowest = (ks_lowest_eigenvalue){eigen.values[n - 1], tolerance};
  for (size_t i = 0; i < n; i++) vector[i] = i + 1 == n;
  ks_from_basis(&eigen.vectors, ks_view(vector, n, 1));
  size_t largest = 0;
  for (size_t i = 1; i < n; i++) largest = fabs(vector[i]) > fabs(vector[largest]) ? i : largest;
  if (vector[largest] < 0) ks_scale(n, -1, vector);
  ks_release(arena, mark);
  return isfinite(lowest->value) ? KS_OK : KS_NOT_FINITE;
}
