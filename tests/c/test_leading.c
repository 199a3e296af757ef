// The leading eigenvectors against the full decomposition, on both sides of the size at which Lanczos starts.
#include "check.h"
#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/leading.h"
#include "linalg/vector.h"

// A low rank exhausts the Krylov space, and a full one converges too slowly for it.
static void check_leading(ks_arena *arena, ks_random *random, size_t n, size_t rank, size_t count) {
  const size_t mark = arena->used;
  const ks_matrix A = ks_take_matrix(arena, n, n), spoilt = ks_take_matrix(arena, n, n);
  const ks_matrix vectors = ks_take_matrix(arena, count, n), images = ks_take_matrix(arena, count, n);
  double *values = ks_take_doubles(arena, count);
  CHECK_OK(ks_syrk(arena, 1 / (double)n, random_matrix(arena, random, n, rank), KS_AS_IS, 0, A));
  ks_copy(A, spoilt);
  CHECK_OK(ks_leading_eigen(arena, spoilt, values, vectors));
  CHECK_OK(ks_gemm(arena, 1, vectors, KS_AS_IS, A, KS_AS_IS, 0, images));
  ks_eigen eigen;
  CHECK_OK(ks_symmetric_eigen(arena, A, &eigen));
  for (size_t k = 0; k < count; k++) {
    const double *vector = ks_row(vectors, k);
    CHECK_NEAR(values[k], eigen.values[k], 1e-13);
    for (size_t l = 0; l <= k; l++) CHECK_NEAR(ks_dot(n, vector, ks_row(vectors, l)), l == k, 1e-13);
    for (size_t j = 0; j < n; j++) CHECK_NEAR(ks_row(images, k)[j], values[k] * vector[j], 1e-13);
  }
  ks_release(arena, mark);
}

void run_checks(ks_arena *arena, ks_random *random) {
  check_leading(arena, random, 1, 1, 1);
  check_leading(arena, random, 143, 9, 3);
  check_leading(arena, random, 144, 9, 3);
  check_leading(arena, random, 185, 2, 5);
  check_leading(arena, random, 150, 150, 2);
}
