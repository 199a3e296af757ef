// The Matern kernels, the posterior at every tile remainder, the search along a line, and the best
// likelihood.
#include "check.h"
#include "kernel/matern.h"
#include "linalg/vector.h"
#include "model/marginal_likelihood.h"
#include "solver/scalar_search.h"

#include <math.h>

static void check_matern(void) {
  for (unsigned order = 0; order <= 2; order++) {
    double values[] = {0, INFINITY, 2};
    const double polynomials[] = {1, 4, 7}; // at t = 3
    ks_matern(order, 4.5, 3, values);
    CHECK(values[0] == 1 && values[1] == 0);
    CHECK_NEAR(values[2], polynomials[order] * exp(-3), 2e-16);
  }
}

// With the kernel values k of a point as its targets, a fit gives the weights a for which the variance at
// that point is signal (1 - k.a).
static void check_posterior(ks_arena *arena, ks_random *random, size_t n, double nu) {
  enum { POINTS = 67 };
  const ks_process process = {ks_correlation_kernel(&(ks_process_scales){.nu = nu, .length_scale = 1.3}), 2,
                              0.1};
  const ks_matrix X = random_matrix(arena, random, n, 2), Z = random_matrix(arena, random, POINTS, 2);
  const ks_matrix R = random_matrix(arena, random, POINTS, n), a = random_matrix(arena, random, POINTS, n);
  const ks_matrix covariance = random_matrix(arena, random, POINTS, POINTS);
  double deviations[POINTS];
  CHECK_OK(ks_gram(arena, process.kernel, Z, X, R));
  ks_copy(R, a);
  CHECK_OK(ks_gram_diagonal(arena, process.kernel, Z, deviations));
  CHECK_OK(ks_gram_symmetric(arena, process.kernel, Z, covariance));
  CHECK_OK(ks_process_deviations(arena, process, X, Z, 1, false, deviations));
  CHECK_OK(ks_process_covariance(arena, process, X, Z, 1, false, covariance));
  for (size_t i = 0; i < POINTS; i++) {
    ks_process_report report;
    CHECK_OK(ks_fit_process(arena, process, X, ks_row(a, i), &report));
    const double variance = process.signal * (1 - ks_dot(n, ks_row(R, i), ks_row(a, i)));
    CHECK_NEAR(deviations[i] * deviations[i], variance, 1e-13);
    CHECK_NEAR(ks_row(covariance, i)[i], variance, 1e-13);
  }
}

// A deep valley with a corner at *context, and a shallow, smooth one at 8.
static ks_status two_valleys(void *context, double x, double *value) {
  *value = fmin(fabs(x - *(double *)context), 2 + (x - 8) * (x - 8));
  return KS_OK;
}

static void check_search(double deepest, double expected) {
  ks_scalar_point lowest;
  CHECK_OK(ks_search_scalar(&(ks_scalar_search){two_valleys, &deepest, 0, 10, 10, 1e-8}, &lowest));
  CHECK_NEAR(lowest.x, expected, 2e-8);
}

// The grid's lowest point is at 8, but a deeper valley lies between two others.
static ks_status hidden_valley(void *context __attribute__((unused)), double x, double *value) {
  *value = fmin(4 * (x - 2.5) * (x - 2.5), 0.5 + (x - 8) * (x - 8));
  return KS_OK;
}

static void check_hidden_valley(void) {
  ks_scalar_point lowest;
  CHECK_OK(ks_search_scalar(&(ks_scalar_search){hidden_valley, NULL, 0, 10, 10, 1e-8}, &lowest));
  CHECK_NEAR(lowest.x, 2.5, 1e-7);
}

static double likelihood_of(ks_arena *arena, ks_process_scales scales, ks_matrix X, ks_matrix y) {
  const ks_process process = {ks_correlation_kernel(&scales), scales.signal, scales.noise};
  const ks_matrix weights = ks_take_matrix(arena, 1, y.cols);
  ks_copy(y, weights);
  ks_process_report report;
  CHECK_OK(ks_fit_process(arena, process, X, weights.data, &report));
  return report.log_likelihood;
}

// The maximiser works from eigenvalues, and a fit from a Cholesky factor: each checks the other.
static void check_maximum(ks_arena *arena, ks_random *random, size_t n, double nu) {
  const ks_matrix X = random_matrix(arena, random, n, 1), y = random_matrix(arena, random, 1, n);
  for (size_t i = 0; i < n; i++) y.data[i] = sin(2 * *ks_row(X, i)) + 0.2 * y.data[i];
  ks_process_scales best = {nu, 1, 1, 1};
  ks_likelihood_outcome outcome;
  const size_t mark = arena->used;
  CHECK_OK(ks_maximise_likelihood(arena, &best, X, y.data, &outcome));
  CHECK(outcome == KS_INNER_MAXIMUM && arena->used == mark);
  const double highest = likelihood_of(arena, best, X, y);
  for (size_t k = 0; k < 6; k++) {
    ks_process_scales near = best;
    double *const settings[] = {&near.length_scale, &near.signal, &near.noise};
    *settings[k / 2] *= k % 2 ? 1.01 : 0.99;
    CHECK(likelihood_of(arena, near, X, y) < highest);
  }
}

// Rows that coincide say nothing about the length scale, and targets of zero nothing at all.
static void check_no_maximum(ks_arena *arena) {
  double rows[] = {3, 3, 3}, zeros[] = {0, 0, 0}, y[] = {1, 2, 4};
  ks_process_scales process = {INFINITY, 7, 2, 1};
  ks_likelihood_outcome outcome;
  CHECK_OK(ks_maximise_likelihood(arena, &process, ks_view(rows, 3, 1), zeros, &outcome));
  CHECK(outcome == KS_NO_VARIATION && process.signal == 2);
  CHECK_OK(ks_maximise_likelihood(arena, &process, ks_view(rows, 3, 1), y, &outcome));
  CHECK(process.length_scale == 7);
  CHECK_NEAR(process.noise, 7.0 / 3, 1e-5); // the sample variance
}

void run_checks(ks_arena *arena, ks_random *random) {
  check_matern();
  for (size_t n = 1; n <= 10; n++) check_posterior(arena, random, n, n % 3 ? 2.5 : INFINITY);
  for (size_t n = 40; n < 44; n++) check_maximum(arena, random, n, n % 2 ? 2.5 : INFINITY);
  check_no_maximum(arena);
  check_hidden_valley();
  check_search(2.345, 2.345);
  check_search(-0.5, 0);
  check_search(10.5, 10);
}
