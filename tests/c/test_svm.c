// The optimality conditions along a path, at sizes that reach each route through the solver and the cache.
#include "check.h"
#include "linalg/vector.h"
#include "model/svm.h"

#include <math.h>

enum { SETTINGS = 4, FEATURES = 3 };

static const double TOL = 1e-6;

// C and epsilon: a cold start, two warm ones, and a cold one again.
static double path[SETTINGS][2] = {{0.01, 0}, {0.1, 0}, {1, 0.2}, {0.05, 0.1}};

static ks_smo_options path_options(size_t cache_bytes) {
  return (ks_smo_options){ks_view(path[0], SETTINGS, 2), TOL, 1000000, cache_bytes, true, true};
}

static void check_optimal(ks_matrix K, const double *y, const double *coef, const double *setting,
                          ks_smo_report report) {
  const double C = setting[0], epsilon = setting[1];
  CHECK(report.gap < TOL);
  CHECK_NEAR(ks_sum(K.rows, coef), 0, 1e-11);
  for (size_t i = 0; i < K.rows; i++) {
    const double error = y[i] - report.intercept - ks_dot(K.cols, ks_row(K, i), coef);
    CHECK(fabs(coef[i]) <= C);
    CHECK(coef[i] == C || error <= (coef[i] < 0 ? -epsilon : epsilon) + TOL);
    CHECK(coef[i] == -C || error >= (coef[i] > 0 ? epsilon : -epsilon) - TOL);
  }
}

static void check_regression(ks_arena *arena, ks_random *random, ks_kernel_kind kind, size_t n,
                             size_t cached_rows) {
  const size_t mark = arena->used;
  const bool given = kind == KS_PRECOMPUTED;
  const ks_kernel kernel = {.kind = kind, .gamma = 0.5}, rbf = {.kind = KS_RBF, .gamma = 0.5};
  const ks_matrix X = random_matrix(arena, random, n, FEATURES), K = ks_take_matrix(arena, n, n);
  const ks_matrix coefs = random_matrix(arena, random, SETTINGS, n);
  double *y = random_matrix(arena, random, 1, n).data;
  for (size_t i = 0; i < n; i++) y[i] = y[i] / 2 + ks_row(X, i)[0];
  CHECK_OK(ks_gram_symmetric(arena, given ? rbf : kernel, X, K));

  const ks_smo_options options = path_options(cached_rows * n * sizeof(double));
  ks_smo_report reports[SETTINGS];
  const size_t before = arena->used;
  CHECK_OK(ks_svr(arena, kernel, given ? K : X, y, NULL, false, &options, coefs, reports));
  CHECK(arena->used == before);
  for (size_t s = 0; s < SETTINGS; s++) check_optimal(K, y, ks_row(coefs, s), path[s], reports[s]);
  ks_release(arena, mark);
}

// A quadratic kernel at a large C, where SMO alone would use up its steps.
static void check_stalled(ks_arena *arena, ks_random *random, size_t n) {
  const size_t mark = arena->used;
  const ks_kernel kernel = {.kind = KS_POLYNOMIAL, .gamma = 10, .degree = 2, .coef0 = 1};
  const ks_matrix X = random_matrix(arena, random, n, FEATURES), K = ks_take_matrix(arena, n, n);
  const ks_matrix y = random_matrix(arena, random, 1, n), coef = ks_take_matrix(arena, 1, n);
  CHECK_OK(ks_gram_symmetric(arena, kernel, X, K));
  double setting[] = {100, 0.1};
  const ks_smo_options options = {ks_view(setting, 1, 2), TOL, 20000, 1 << 20, true, false};
  ks_smo_report report;
  const size_t before = arena->used;
  CHECK_OK(ks_svr(arena, kernel, X, y.data, NULL, false, &options, coef, &report));
  CHECK(arena->used == before);
  check_optimal(K, y.data, coef.data, setting, report);
  ks_release(arena, mark);
}

// With one row a class, each machine is the line that is 1 at its first class and -1 at its second.
static void check_three_classes(ks_arena *arena) {
  double rows[] = {4, 0, 2}, centers[] = {0, 2, 4}, setting[] = {100, 0}, weights[] = {1, 1, 1};
  double coefs[6], intercepts[3], values[9], votes[9];
  const int32_t starts[] = {0, 1, 2, 3}, order[] = {1, 2, 0};
  const ks_kernel linear = {.kind = KS_LINEAR};
  const ks_smo_options options = {.settings = ks_view(setting, 1, 2), .tol = TOL, .most_steps = 100};
  ks_smo_report reports[3];
  CHECK_OK(ks_svc(arena, linear, ks_view(rows, 3, 1), &(ks_svm_classes){3, starts, order, weights}, false, 0,
                  3, &options, ks_view(coefs, 2, 3), reports));
  for (size_t pair = 0; pair < 3; pair++) intercepts[pair] = reports[pair].intercept;

  const ks_matrix X = ks_view(centers, 3, 1);
  const ks_svm_machines machines = {{linear, X, ks_view(coefs, 2, 3), intercepts}, 3, starts};
  CHECK_OK(ks_svm_values(arena, &machines, X, ks_view(values, 3, 3)));
  CHECK_OK(ks_svm_votes(ks_view(values, 3, 3), false, ks_view(votes, 3, 3)));
  const double lines[] = {1, 1, 3, -1, 0, 1, -3, -1, -1};
  for (size_t i = 0; i < 9; i++) CHECK_NEAR(values[i], lines[i], 1e-14);
  for (size_t c = 0; c < 3; c++) CHECK(votes[4 * c] == 2);
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t n = 1; n <= 17; n++) check_regression(arena, random, KS_RBF, n, n);
  const ks_kernel_kind kinds[] = {KS_RBF, KS_LINEAR, KS_PRECOMPUTED};
  const size_t n = 203, cached_rows[] = {0, 1, 30, n};
  for (size_t k = 0; k < 3; k++)
    for (size_t c = 0; c < 4; c++) check_regression(arena, random, kinds[k], n, cached_rows[c]);
  check_regression(arena, random, KS_RBF, 771, 771);
  check_stalled(arena, random, 41);
  check_stalled(arena, random, n);
  check_three_classes(arena);
}
