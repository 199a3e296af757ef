// Each alpha is solved by the first of these that suits it:
//
//   1. among many alphas, one tridiagonal reduction that they share;
//   2. on many rows with a large enough alpha, conjugate gradients;
//   3. on many rows, Cholesky in single precision, refined in double;
//   4. Cholesky;
//   5. if K + alpha I is indefinite but far from singular, Cholesky with signs;
//   6. the eigenvalues of K.
//
// All are backward stable, so they differ only by rounding.
#include "model/kernel_ridge.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/conjugate.h"
#include "linalg/eigen.h"
#include "linalg/indefinite.h"
#include "linalg/mixed.h"
#include "linalg/vector.h"
#include "linalg/weights.h"

#include <float.h>
#include <math.h>

// The condition number is at most trace / alpha. Past the first limit an alpha is solved on its own, so that
// a search sees the very rounding of an ordinary fit. Past the second the condition number is estimated.
static const double SHARED_CONDITION = 1e10;
static const double HARMLESS_CONDITION = 1e12;

// A whole reduction costs about as much as this many Cholesky factorisations.
enum { FEWEST_SHARED = 5 };
// Cholesky costs about as much as one step of conjugate gradients for this many rows.
enum { ROWS_PER_STEP = 8 };
// What refining a solution takes, unless the condition number nears its limit.
enum { USUAL_REFINEMENTS = 6 };
// Well short of where an eigenvalue would be dropped as rounding, since the estimate is rough.
static const double INDEFINITE_CONDITION = 1e9;

// A report's rank stays at this until its alpha is solved.
static const double UNSOLVED = -1;

typedef struct {
  const ks_kernel_ridge_problem *problem;
  ks_matrix dual;
  ks_ridge_report *reports;
  ks_lower K;
  double trace;
} ridge_job;

// What it takes to make any panel of S K S.
typedef struct {
  const ks_kernel_ridge_problem *problem;
  const double *packed, *roots;
} panel_maker;

static panel_maker take_panel_maker(ks_arena *arena, const ks_kernel_ridge_problem *problem) {
  const size_t n = problem->X.rows;
  double *roots = problem->row_weights ? ks_take_doubles(arena, ks_padded(n)) : NULL;
  for (size_t i = 0; roots && i < ks_padded(n); i++) roots[i] = i < n ? sqrt(problem->row_weights[i]) : 1;
  return (panel_maker){
      problem, ks_traits(problem->kernel)->is_given ? NULL : ks_take_packed_rows(arena, problem->X), roots};
}

static ks_status make_panel(const void *context, size_t p, double *panel) {
  const panel_maker *maker = context;
  KS_TRY(ks_gram_panel(maker->problem->kernel, maker->problem->X, maker->packed, p, panel));
  if (!maker->roots) return KS_OK;
  for (size_t j = 0; j < KS_TILE * (p + 1); j++) {
    for (size_t i = 0; i < KS_TILE; i += 2) {
      double *pair = panel + KS_TILE * j + i;
      f64x2_store(pair, f64x2_load(pair) * f64x2_load(maker->roots + KS_TILE * p + i) * maker->roots[j]);
    }
  }
  return ks_all_finite(KS_TILE_AREA * (p + 1), panel) ? KS_OK : KS_NOT_FINITE;
}

ks_status ks_weighted_gram(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_lower K) {
  KS_REQUIRE(problem->X.rows == K.n);
  const size_t mark = arena->used;
  const panel_maker maker = take_panel_maker(arena, problem);
  KS_TRY(arena->status);
  for (size_t p = 0; p < ks_panel_count(K.n); p++) KS_TRY(make_panel(&maker, p, ks_lower_panel(K, p)));
  ks_release(arena, mark);
  return KS_OK;
}

static ks_matrix coefficients_of(const ridge_job *job, size_t k) {
  const size_t outputs = job->problem->targets.rows;
  return ks_block(job->dual, k * outputs, 0, outputs, job->dual.cols);
}

static bool has_room(const ks_arena *arena, size_t rows, size_t cols) {
  enum { SPARE_ROWS = 256 };
  return ks_product(rows + SPARE_ROWS, cols) < ks_available(arena) / sizeof(double);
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
  if (sharing < FEWEST_SHARED || !has_room(arena, n + n / 2 + outputs + job->dual.rows, n)) return KS_OK;

  const size_t mark = arena->used;
  ks_tridiagonal T = ks_take_tridiagonal(arena, ks_take_matrix(arena, n, n));
  const ks_lower K = ks_take_lower_copy(arena, job->K);
  const ks_matrix coordinates = ks_take_matrix(arena, outputs, n);
  KS_TRY(arena->status);
  KS_TRY(ks_tridiagonalise(arena, K,
                           outputs == 1 && problem->kernel.definiteness == KS_DEFINITE ? &goal : NULL, &T));
  ks_copy(problem->targets, coordinates);
  for (size_t o = 0; o < outputs; o++) ks_to_basis(&T.basis, ks_view(ks_row(coordinates, o), n, 1));

  ks_fill(job->dual, 0);
  for (size_t k = 0; k < problem->alpha_count; k++) {
    const double alpha = problem->alphas[k];
    if (!may_share(job, alpha) || !ks_is_positive_definite(&T, alpha / 2)) continue;
    const ks_matrix dual = coefficients_of(job, k);
    ks_copy(ks_block(coordinates, 0, 0, outputs, T.n), dual);
    for (size_t o = 0; o < outputs; o++)
      KS_TRY(ks_solve_tridiagonal(arena, &T, alpha, ks_view(ks_row(dual, o), T.n, 1)));
    job->reports[k].rank = (double)n;
  }
  KS_TRY(ks_reflect_rows(arena, T.basis.reflectors, true, job->dual));
  ks_release(arena, mark);
  return KS_OK;
}

static ks_status solve_by_iteration(ks_arena *arena, const ridge_job *job, size_t k) {
  const ks_matrix targets = job->problem->targets;
  const double alpha = job->problem->alphas[k];
  const size_t most_steps = job->K.n / (ROWS_PER_STEP * targets.rows);
  bool solved = job->problem->kernel.definiteness == KS_DEFINITE && has_room(arena, most_steps, job->K.n) &&
                ks_has_few_steps(job->trace, alpha, most_steps);
  for (size_t o = 0; solved && o < targets.rows; o++)
    KS_TRY(ks_conjugate_gradients(arena, job->K, alpha, ks_row(targets, o), most_steps,
                                  ks_row(coefficients_of(job, k), o), &solved));
  if (solved) job->reports[k].rank = (double)job->K.n;
  return KS_OK;
}

// The share of K, which takes 4 n^2 bytes, that fits in 5 n^2 beside a factor in single precision.
static const double HELD_SHARE = 0.74;

// How many steps of refinement cost what single precision saves, which is n^3 / 6 operations. A step waits on
// memory for about 10 n^2 of them, and computes the rows of K that are not held.
static size_t affordable_refinements(const ks_kernel_ridge_problem *problem) {
  const double n = (double)problem->X.rows;
  const double features = ks_traits(problem->kernel)->is_given ? 0 : (double)problem->X.cols;
  return (size_t)(n / 6 / (10 + (1 - HELD_SHARE) * (1.5 * features + 20))) / problem->targets.rows;
}

// For the last alpha the factor takes the place of the last rows of `job->K`, which is the arena's last
// block. They are restored if this fails.
static ks_status solve_in_mixed_precision(ks_arena *arena, const ridge_job *job, size_t k) {
  const ks_kernel_ridge_problem *problem = job->problem;
  const size_t n = job->K.n, affordable = affordable_refinements(problem);
  const size_t fitting_rows = (size_t)(sqrt(HELD_SHARE) * (double)n) / KS_TILE * KS_TILE;
  const ks_lower held = {job->K.data, k + 1 == problem->alpha_count ? fitting_rows : n};
  const size_t freed = ks_lower_size(job->K) - ks_lower_size(held);
  if (affordable < USUAL_REFINEMENTS || fabs(job->trace) >= HARMLESS_CONDITION * problem->alphas[k] ||
      !has_room(arena, n / 4 + problem->X.cols - freed / n, n))
    return KS_OK;

  const size_t mark = arena->used - freed * sizeof *held.data;
  ks_release(arena, mark);
  const panel_maker maker = take_panel_maker(arena, problem);
  KS_TRY(arena->status);
  bool solved = false;
  // Giving up costs a whole factorisation, which is twice the saving.
  KS_TRY(ks_solve_mixed(arena, &(ks_partly_held){n, held, make_panel, &maker}, problem->alphas[k],
                        problem->targets, 2 * affordable, coefficients_of(job, k), &solved));
  ks_release(arena, mark);
  ks_take_doubles(arena, freed);
  if (solved) job->reports[k].rank = (double)n;
  return solved || freed == 0 ? KS_OK : ks_weighted_gram(arena, problem, job->K);
}

// Spoils `job->K` only for the last alpha.
static ks_status solve_by_cholesky(ks_arena *arena, const ridge_job *job, size_t k) {
  const double alpha = job->problem->alphas[k];
  const size_t mark = arena->used;
  const ks_lower L = k + 1 == job->problem->alpha_count ? job->K : ks_take_lower_copy(arena, job->K);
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

// For a few alphas. Many are better served by the eigenvalues.
static ks_status solve_with_signs(ks_arena *arena, const ridge_job *job) {
  const ks_kernel_ridge_problem *problem = job->problem;
  size_t unsolved = 0;
  for (size_t k = 0; k < problem->alpha_count; k++) unsolved += job->reports[k].rank == UNSOLVED;
  if (unsolved == 0 || unsolved >= FEWEST_SHARED || problem->kernel.definiteness == KS_DEFINITE) return KS_OK;
  KS_TRY(ks_weighted_gram(arena, problem, job->K));
  for (size_t k = 0; k < problem->alpha_count; k++) {
    if (job->reports[k].rank != UNSOLVED) continue;
    double condition = 0;
    KS_TRY(ks_solve_indefinite(arena, job->K, problem->alphas[k], problem->targets, coefficients_of(job, k),
                               &condition));
    if (condition < INDEFINITE_CONDITION) job->reports[k] = (ks_ridge_report){1, (double)job->K.n, condition};
  }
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
    if (reports[k].rank == UNSOLVED) KS_TRY(solve_in_mixed_precision(arena, &job, k));
    if (reports[k].rank == UNSOLVED) KS_TRY(solve_by_cholesky(arena, &job, k));
  }
  KS_TRY(solve_with_signs(arena, &job));
  ks_release(arena, mark);
  KS_TRY(solve_the_rest(arena, &job));
  ks_weigh_columns(dual, problem->row_weights);
  ks_release(arena, mark);
  return KS_OK;
}
