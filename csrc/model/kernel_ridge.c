#include "model/kernel_ridge.h"

#include "linalg/cholesky.h"
#include "linalg/eigen.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>

// The condition number is at most trace / alpha. It is estimated only when that bound exceeds this.
static const double HARMLESS_CONDITION = 1e12;

// Drops the eigenvalues that are lost in rounding, as a least-squares solver would. It serves indefinite
// kernels too.
static ks_status solve_minimum_norm(ks_arena *arena, ks_kernel kernel, ks_matrix X, double alpha,
                                    ks_matrix targets, ks_ridge_report *report) {
  const size_t n = X.rows;
  const ks_matrix K = ks_take_matrix(arena, n, n);
  KS_TRY(arena->status);
  KS_TRY(ks_gram_symmetric(arena, kernel, X, K));
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(arena, K, &eigen));
  ks_shift(n, alpha, eigen.values);
  const double largest = ks_max_abs(n, eigen.values);
  const double cutoff = (double)n * DBL_EPSILON * largest;

  *report = (ks_ridge_report){.used_fallback = 1};
  for (size_t i = 0; i < n; i++) {
    if (fabs(eigen.values[i]) <= cutoff) continue;
    report->rank++;
    report->condition = fmax(report->condition, largest / fabs(eigen.values[i]));
  }
  for (size_t o = 0; o < targets.rows; o++) {
    const ks_matrix a = ks_view(ks_row(targets, o), n, 1);
    ks_to_basis(&eigen.vectors, a);
    for (size_t i = 0; i < n; i++)
      a.data[i] = fabs(eigen.values[i]) > cutoff ? a.data[i] / eigen.values[i] : 0;
    ks_from_basis(&eigen.vectors, a);
  }
  return KS_OK;
}

ks_status ks_kernel_ridge(ks_arena *arena, ks_kernel kernel, ks_matrix X, double alpha, ks_matrix targets,
                          ks_ridge_report *report) {
  const size_t n = X.rows;
  KS_REQUIRE(n > 0 && targets.cols == n && alpha >= 0);
  const size_t mark = arena->used;
  const ks_lower K = ks_take_lower(arena, n);
  KS_TRY(arena->status);
  KS_TRY(ks_gram_lower(arena, kernel, X, K));
  double trace = 0;
  for (size_t i = 0; i < n; i++) trace += *ks_lower_at(K, i, i);
  ks_add_to_diagonal(K, alpha);

  if (ks_cholesky(K)) {
    *report = (ks_ridge_report){.rank = (double)n};
    for (size_t o = 0; o < targets.rows; o++) ks_cholesky_solve(K, ks_row(targets, o));
    if (trace > HARMLESS_CONDITION * alpha) {
      double smallest = 0;
      KS_TRY(ks_smallest_eigenvalue(arena, K, &smallest));
      report->condition = trace / smallest;
    }
  } else {
    ks_release(arena, mark);
    KS_TRY(solve_minimum_norm(arena, kernel, X, alpha, targets, report));
  }
  ks_release(arena, mark);
  return KS_OK;
}
