// Each way of solving kernel ridge against its equations, at every tile remainder.
#include "check.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"
#include "model/kernel_ridge.h"

enum { MOST_ALPHAS = 6 };

static void check_fit(ks_arena *arena, ks_random *random, ks_kernel kernel, size_t n, size_t outputs,
                      size_t count, bool indefinite) {
  const size_t mark = arena->used;
  const double alphas[MOST_ALPHAS] = {2, 0.1, 5, 0.3, 1, 10};
  const ks_kernel_ridge_problem problem = {
      kernel, random_matrix(arena, random, n, 3), random_matrix(arena, random, outputs, n), count, alphas,
      NULL};
  const ks_matrix K = ks_take_matrix(arena, n, n), dual = ks_take_matrix(arena, count * outputs, n);
  const ks_matrix fitted = ks_take_matrix(arena, outputs, n);
  ks_ridge_report reports[MOST_ALPHAS];
  CHECK_OK(ks_kernel_ridge(arena, &problem, dual, reports));
  CHECK_OK(ks_gram_symmetric(arena, kernel, problem.X, K));
  for (size_t k = 0; k < count; k++) {
    const ks_matrix a = ks_block(dual, k * outputs, 0, outputs, n);
    ks_copy(a, fitted);
    CHECK_OK(ks_gemm(arena, 1, a, KS_AS_IS, K, KS_AS_IS, alphas[k], fitted));
    const double size = ((double)n + alphas[k]) * ks_max_abs(outputs * n, a.data);
    CHECK_NEAR(largest_difference(fitted, problem.targets), 0, 1e-14 * size);
    CHECK(reports[k].rank == (double)n && (reports[k].used_fallback != 0) == indefinite);
  }
  ks_release(arena, mark);
}

void run_checks(ks_arena *arena, ks_random *random) {
  const ks_kernel rbf = {.kind = KS_RBF, .gamma = 0.5, .definiteness = KS_DEFINITE};
  const ks_kernel negative = {.kind = KS_SIGMOID, .gamma = 0.1, .coef0 = -2};
  for (size_t outputs = 1; outputs <= 2; outputs++) {
    for (size_t n = 1; n <= 38; n++) {
      check_fit(arena, random, rbf, n, outputs, 2, false);           // Cholesky
      check_fit(arena, random, rbf, n, outputs, MOST_ALPHAS, false); // one reduction
      if (n > 4) check_fit(arena, random, negative, n, outputs, 2, true);
    }
  }
  check_fit(arena, random, negative, 30, 1, MOST_ALPHAS, true); // eigenvalues
  const ks_kernel wide = {.kind = KS_RBF, .gamma = 1e-4, .definiteness = KS_DEFINITE};
  for (size_t n = 301; n <= 304; n++) check_fit(arena, random, wide, n, 1, 1, false); // conjugate gradients
  check_fit(arena, random, rbf, 601, 1, 2, false);                                    // mixed precision
}
