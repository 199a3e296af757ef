// Each alpha is solved by the first of these that suits it:
//
//   1. among many alphas, one tridiagonal reduction that they share;
//   2. on many rows with a large enough alpha, conjugate gradients;
//   3. Cholesky;
//   4. if K + alpha I is singular or indefinite, the eigenvalues of K.
//
// All four are backward stable, so they differ only by rounding.
#include "model/kernel_ridge.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/conjugate.h"
#include "linalg/eigen.h"
#include "linalg/vector.h"
#include "linalg/weights.h"

#include <float.h>
#include <math.h>
#include <string.h>

// The condition number is at most trace / alpha. Past the first limit an alpha is solved on its own, so that
// a search sees the very rounding of an ordinary fit. Past the second the condition number is estimated.
static const double SHARED_CONDITION = 1e10;
static const double HARMLESS_CONDITION = 1e12;

// A whole reduction costs about as much as this many Cholesky factorisations.
enum { FEWEST_SHARED = 5 };
// Cholesky costs about as much as one step of conjugate gradients for this many rows.
enum { ROWS_PER_STEP = 8 };

// A report's rank stays at this until its alpha is solved.
static const double UNSOLVED = -1;

typedef struct {
  const ks_kernel_ridge_problem *problem;
  ks_matrix dual;
  ks_ridge_report *reports;
  ks_lower K;
  double trace;
} ridge_job;

ks_status ks_weighted_gram(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_lower K) {
  KS_TRY(ks_gram_lower(arena, problem->kernel, problem->X, K));
  if (!problem->row_weights) return KS_OK;
  const size_t mark = arena->used;
  const ks_matrix roots = ks_take_matrix(arena, 1, ks_padded(K.n));
  KS_TRY(arena->status);
  ks_fill(roots, 1);
  ks_weigh_columns(ks_block(roots, 0, 0, 1, K.n), problem->row_weights);
  for (size_t top = 0; top < K.n; top += KS_TILE)
    for (size_t j = 0; j < top + KS_TILE; j++)
      for (size_t i = top; i < top + KS_TILE; i += 2) {
        double *pair = ks_lower_at(K, i, j);
        f64x2_store(pair, f64x2_load(pair) * f64x2_load(roots.data + i) * roots.data[j]);
      }
  ks_release(arena, mark);
  return isfinite(ks_largest_entry(K)) ? KS_OK : KS_NOT_FINITE;
}

static ks_matrix coefficients_of(const ridge_job *job, size_t k) {
  const size_t outputs = job->problem->targets.rows;
  return ks_block(job->dual, k * outputs, 0, outputs, job->dual.cols);
}

static bool has_room(const ks_arena *arena, size_t rows, size_t cols) {
  enum { SPARE_ROWS = 256 };
  return ks_product(rows + SPARE_ROWS, cols) < ks_available(arena) / sizeof(double);
}

// A copy of K for a method to spoil.
static ks_lower take_copy(ks_arena *arena, ks_lower K) {
  const ks_lower copy = ks_take_lower(arena, K.n);
  if (copy.data) memcpy(copy.data, K.data, ks_lower_size(K) * sizeof *K.data);
  return copy;
}

static bool may_share(const ridge_job *job, double alpha) {
  return fabs(job->trace) < SHARED_CONDITION * alpha;
}

static ks_status solve_by_reduction(ks_arena *arena, const ridge_job *job) {
  const ks_kernel_ridge_problem *problem = job->problem;
  const size_t n = job->K.n, outputs = problem->targets.rows;
  ks_reduction_goal goal = {problem->targets.data, INFINITY};
  size_t sharing = 0;
  for (size_t k = 0; k < problem->alpha_count; k++) {
    if (!may_share(job, problem->alphas[k])) continue;
    sharing++;
    goal.shift = fmin(goal.shift, problem->alphas[k]);
  }
  if (sharing < FEWEST_SHARED || !has_room(arena, n + n / 2 + outputs, n)) return KS_OK;

  const size_t mark = arena->used;
  ks_tridiagonal T = ks_take_tridiagonal(arena, ks_take_matrix(arena, n, n));
  const ks_lower K = take_copy(arena, job->K);
  const ks_matrix coordinates = ks_take_matrix(arena, outputs, n);
  KS_TRY(arena->status);
  KS_TRY(ks_tridiagonalise(arena, K,
                           outputs == 1 && problem->kernel.definiteness == KS_DEFINITE ? &goal : NULL, &T));
  ks_copy(problem->targets, coordinates);
  for (size_t o = 0; o < outputs; o++) ks_to_basis(&T.basis, ks_view(ks_row(coordinates, o), n, 1));

  for (size_t k = 0; k < problem->alpha_count; k++) {
    const double alpha = problem->alphas[k];
    if (!may_share(job, alpha) || !ks_is_positive_definite(&T, alpha / 2)) continue;
    const ks_matrix dual = coefficients_of(job, k);
    ks_fill(dual, 0);
    ks_copy(ks_block(coordinates, 0, 0, outputs, T.n), dual);
    for (size_t o = 0; o < outputs; o++) {
      KS_TRY(ks_solve_tridiagonal(arena, &T, alpha, ks_view(ks_row(dual, o), T.n, 1)));
      ks_from_basis(&T.basis, ks_view(ks_row(dual, o), n, 1));
    }
    job->reports[k].rank = (double)n;
  }
  ks_release(arena, mark);
  return KS_OK;
}

// At most m eigenvalues exceed trace / m. Spending a step on each, and 16 sqrt(trace / (m alpha)) on the
// rest, bounds the steps by 12 cbrt(trace / alpha). The slowest kernel matrices take half of that, and most a
// quarter.
static ks_status solve_by_iteration(ks_arena *arena, const ridge_job *job, size_t k) {
  const ks_matrix targets = job->problem->targets;
  const double alpha = job->problem->alphas[k];
  const size_t most_steps = job->K.n / (ROWS_PER_STEP * targets.rows);
  const double affordable = (double)most_steps / 5;
  bool solved = job->problem->kernel.definiteness == KS_DEFINITE && has_room(arena, most_steps, job->K.n) &&
                job->trace + alpha < affordable * affordable * affordable * alpha;
  for (size_t o = 0; solved && o < targets.rows; o++)
    KS_TRY(ks_conjugate_gradients(arena, job->K, alpha, ks_row(targets, o), most_steps,
                                  ks_row(coefficients_of(job, k), o), &solved));
  if (solved) job->reports[k].rank = (double)job->K.n;
  return KS_OK;
}

// Spoils `job->K` only for the last alpha.
static ks_status solve_by_cholesky(ks_arena *arena, const ridge_job *job, size_t k) {
  const double alpha = job->problem->alphas[k];
  const size_t mark = arena->used;
  const ks_lower L = k + 1 == job->problem->alpha_count ? job->K : take_copy(arena, job->K);
  KS_TRY(arena->status);
  ks_add_to_diagonal(L, alpha);
  if (ks_cholesky(L)) {
    const ks_matrix dual = coefficients_of(job, k);
    ks_copy(job->problem->targets, dual);
    for (size_t o = 0; o < dual.rows; o++) ks_cholesky_solve(L, ks_row(dual, o));
    job->reports[k].rank = (double)L.n;
    if (job->trace > HARMLESS_CONDITION * alpha) {
      double smallest = 0;
      KS_TRY(ks_smallest_eigenvalue(arena, L, &smallest));
      job->reports[k].condition = job->trace / smallest;
    }
  }
  ks_release(arena, mark);
  return KS_OK;
}

// Drops the eigenvalues that are lost in rounding, as a least-squares solver would.
static ks_ridge_report solve_minimum_norm(const ks_eigen *eigen, double alpha, ks_matrix dual) {
  const size_t n = dual.cols;
  const double largest = fmax(fabs(eigen->values[0] + alpha), fabs(eigen->values[n - 1] + alpha));
  const double cutoff = (double)n * DBL_EPSILON * largest;
  ks_ridge_report report = {.used_fallback = 1};
  for (size_t o = 0; o < dual.rows; o++) ks_to_basis(&eigen->vectors, ks_view(ks_row(dual, o), n, 1));
  for (size_t i = 0; i < n; i++) {
    const double value = eigen->values[i] + alpha;
    const bool kept = fabs(value) > cutoff;
    for (size_t o = 0; o < dual.rows; o++) ks_row(dual, o)[i] = kept ? ks_row(dual, o)[i] / value : 0;
    if (!kept) continue;
    report.rank++;
    report.condition = fmax(report.condition, largest / fabs(value));
  }
  for (size_t o = 0; o < dual.rows; o++) ks_from_basis(&eigen->vectors, ks_view(ks_row(dual, o), n, 1));
  return report;
}

static ks_status solve_the_rest(ks_arena *arena, const ridge_job *job) {
  const ks_kernel_ridge_problem *problem = job->problem;
  ks_eigen eigen = {0};
  for (size_t k = 0; k < problem->alpha_count; k++) {
    if (job->reports[k].rank != UNSOLVED) continue;
    if (!eigen.values) {
      const ks_matrix K = ks_take_matrix(arena, problem->X.rows, problem->X.rows);
      KS_TRY(arena->status);
      KS_TRY(ks_gram_symmetric(arena, problem->kernel, problem->X, K));
      ks_weigh_rows(K, problem->row_weights);
      ks_weigh_columns(K, problem->row_weights);
      KS_TRY(ks_symmetric_eigen(arena, K, &eigen));
    }
    ks_copy(problem->targets, coefficients_of(job, k));
    job->reports[k] = solve_minimum_norm(&eigen, problem->alphas[k], coefficients_of(job, k));
  }
  return KS_OK;
}

ks_status ks_kernel_ridge(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_matrix dual,
                          ks_ridge_report *reports) {
  const size_t n = problem->X.rows, count = problem->alpha_count;
  KS_REQUIRE(n > 0 && problem->targets.rows > 0 && problem->targets.cols == n);
  KS_REQUIRE(ks_has_shape(dual, ks_product(count, problem->targets.rows), n));
  const size_t mark = arena->used;
  ridge_job job = {problem, dual, reports, ks_take_lower(arena, n), 0};
  KS_TRY(arena->status);
  KS_TRY(ks_weighted_gram(arena, problem, job.K));
  ks_weigh_columns(problem->targets, problem->row_weights);
  job.trace = ks_trace(job.K);

  for (size_t k = 0; k < count; k++) reports[k] = (ks_ridge_report){.rank = UNSOLVED};
  KS_TRY(solve_by_reduction(arena, &job));
  for (size_t k = 0; k < count; k++) {
    if (reports[k].rank == UNSOLVED) KS_TRY(solve_by_iteration(arena, &job, k));
    if (reports[k].rank == UNSOLVED) KS_TRY(solve_by_cholesky(arena, &job, k));
  }
  ks_release(arena, mark);
  KS_TRY(solve_the_rest(arena, &job));
  ks_weigh_columns(dual, problem->row_weights);
  ks_release(arena, mark);
  return KS_OK;
}
