// The elastic net's path: where it starts, its intercepts, and that warm and cold starts agree.
#include "check.h"
#include "linalg/vector.h"
#include "model/elastic_net.h"

enum { ALPHAS = 5 };

// A fit centres its input in place, so each gets a copy.
static ks_elastic_net problem_of(ks_arena *arena, ks_matrix X, ks_matrix y, bool starts_warm) {
  const ks_matrix rows = ks_take_matrix(arena, X.rows, X.cols), targets = ks_take_matrix(arena, 1, y.cols);
  ks_copy(X, rows);
  ks_copy(y, targets);
  return (ks_elastic_net){.X = rows,
                          .y = targets.data,
                          .fit_intercept = true,
                          .l1_ratio = 0.5,
                          .tol = 1e-13,
                          .most_sweeps = 100000,
                          .starts_warm = starts_warm};
}

static void check_path(ks_arena *arena, ks_random *random, size_t n, size_t p) {
  const ks_matrix X = random_matrix(arena, random, n, p), y = random_matrix(arena, random, 1, n);
  const ks_matrix warm = random_matrix(arena, random, ALPHAS, p),
                  cold = random_matrix(arena, random, ALPHAS, p);
  double alphas[ALPHAS], intercepts[ALPHAS];
  ks_coordinate_report reports[ALPHAS];
  ks_elastic_net problem = problem_of(arena, X, y, false);
  CHECK_OK(ks_elastic_net_alphas(arena, &problem, 1.0 / 16, ALPHAS, alphas));
  CHECK_OK(ks_fit_elastic_net(arena, &problem, alphas, cold, intercepts, reports));
  problem = problem_of(arena, X, y, true);
  CHECK_OK(ks_fit_elastic_net(arena, &problem, alphas, warm, intercepts, reports));
  CHECK_NEAR(largest_difference(warm, cold), 0, 1e-9);
  CHECK_NEAR(ks_max_abs(p, ks_row(warm, 0)), 0, 1e-14);
  CHECK(ks_max_abs(p, ks_row(warm, 1)) > 1e-6);

  for (size_t k = 0; k < ALPHAS; k++) {
    CHECK(reports[k].converged == 1);
    CHECK_NEAR(alphas[k] / alphas[0] * (1 << k), 1, 1e-14);
    // The intercept has no penalty, so the residuals sum to zero.
    double sum = 0;
    for (size_t i = 0; i < n; i++)
      sum += y.data[i] - intercepts[k] - ks_dot(p, ks_row(X, i), ks_row(warm, k));
    CHECK_NEAR(sum, 0, 1e-12);
  }
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t n = 2; n <= 14; n += 3)
    for (size_t p = 1; p <= 9; p++) check_path(arena, random, n, p);
}
