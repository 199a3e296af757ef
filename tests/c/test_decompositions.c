// Eigenvalue and singular value decompositions: orthogonal factors that rebuild the matrix, whatever its rank
// or scale.
#include "base/size.h"
#include "check.h"
#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/svd.h"
#include "linalg/vector.h"

#include <math.h>

typedef enum { DENSE, LOW_RANK, SPARSE, GRADED, ZERO, HUGE_ENTRIES, TINY_ENTRIES, KINDS } kind;

static ks_matrix matrix_of_kind(ks_arena *arena, ks_random *random, size_t rows, size_t cols, kind which) {
  const ks_matrix A = random_matrix(arena, random, rows, cols);
  for (size_t i = 0; i < rows; i++) {
    for (size_t j = 0; j < cols; j++) {
      double *value = ks_row(A, i) + j;
      if (which == LOW_RANK) *value = (double)(i + j);
      if (which == SPARSE) *value = ks_random_up_to(random, 4) == 0;
      if (which == GRADED) *value = ldexp(*value, -7 * (int)(i + j));
      if (which == ZERO) *value = 0;
      if (which == HUGE_ENTRIES) *value *= 1e250;
      if (which == TINY_ENTRIES) *value *= 1e-250;
    }
  }
  return A;
}

static ks_matrix formed(ks_arena *arena, const ks_orthogonal *Q) {
  const size_t n = (Q->outer.rows > 0 ? Q->outer : Q->reflectors).cols;
  const ks_matrix columns = ks_take_matrix(arena, n, n), product = ks_take_matrix(arena, n, n);
  const ks_matrix undone = ks_take_matrix(arena, n, n), identity = ks_take_matrix(arena, n, n);
  ks_fill(identity, 0);
  for (size_t i = 0; i < n; i++) ks_row(identity, i)[i] = 1;
  ks_basis_columns(Q, columns);
  CHECK_OK(ks_syrk(arena, 1, columns, KS_TRANSPOSED, 0, product));
  CHECK_NEAR(largest_difference(product, identity), 0, 1e-13);
  ks_copy(columns, undone);
  ks_to_basis(Q, undone);
  CHECK_NEAR(largest_difference(undone, identity), 0, 1e-13);
  return columns;
}

static void check_rebuilds(ks_arena *arena, ks_matrix A, const ks_orthogonal *left, const double *values,
                           const ks_orthogonal *right) {
  const size_t count = ks_min_size(A.rows, A.cols);
  const ks_matrix U = ks_block(formed(arena, left), 0, 0, A.rows, count);
  const ks_matrix V = ks_block(formed(arena, right), 0, 0, A.cols, count);
  for (size_t k = 0; k < count; k++) {
    CHECK(k == 0 || values[k] <= values[k - 1]);
    for (size_t i = 0; i < A.rows; i++) ks_row(U, i)[k] *= values[k];
  }
  const ks_matrix rebuilt = ks_take_matrix(arena, A.rows, A.cols);
  CHECK_OK(ks_gemm(arena, 1, U, KS_AS_IS, V, KS_TRANSPOSED, 0, rebuilt));
  CHECK_NEAR(largest_difference(rebuilt, A), 0, 2e-14 * ks_max_abs(count, values));
}

static void check_shape(ks_arena *arena, ks_random *random, size_t rows, size_t cols) {
  for (kind which = DENSE; which < KINDS; which++) {
    const size_t mark = arena->used;
    const ks_matrix A = matrix_of_kind(arena, random, rows, cols, which);
    ks_svd svd;
    CHECK_OK(ks_decompose_svd(arena, A, &svd));
    CHECK(svd.values[svd.count - 1] >= 0);
    check_rebuilds(arena, A, &svd.left, svd.values, &svd.right);

    const ks_matrix symmetric = matrix_of_kind(arena, random, rows, rows, which);
    const ks_matrix spoilt = ks_take_matrix(arena, rows, rows);
    ks_mirror_lower(symmetric);
    ks_copy(symmetric, spoilt);
    ks_eigen eigen;
    CHECK_OK(ks_symmetric_eigen(arena, spoilt, &eigen));
    check_rebuilds(arena, symmetric, &eigen.vectors, eigen.values, &eigen.vectors);
    ks_release(arena, mark);
  }
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t rows = 1; rows <= 12; rows++)
    for (size_t cols = 1; cols <= 12; cols++) check_shape(arena, random, rows, cols);
  check_shape(arena, random, 70, 37);
  check_shape(arena, random, 33, 66);
  check_shape(arena, random, 67, 105);

  const ks_matrix A = random_matrix(arena, random, 3, 3);
  A.data[1] = INFINITY;
  CHECK(ks_decompose_svd(arena, A, &(ks_svd){0}) == KS_NOT_FINITE);
  CHECK(ks_symmetric_eigen(arena, A, &(ks_eigen){0}) == KS_NOT_FINITE);
}
