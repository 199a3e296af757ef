#include "model/logistic.h"

#include "base/size.h"
#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/svd.h"
#include "model/scaler.h"
#include "solver/newton_blocks.h"
#include "solver/newton_dual.h"

#include <float.h>
#include <math.h>

// Scores summed from dual coefficients lose as many digits as the condition number has. A linear model has a
// better way, so it gives up on them sooner.
static const double LINEAR_DUAL_CONDITION = 1e10, KERNEL_DUAL_CONDITION = 1e13;
// An eigenvalue this far below zero, relative to the largest, is not rounding, even in single precision.
static const double NEGATIVE_EIGENVALUE = -1e-6;

// Fits each C in turn. `coef` stands in for the job's, and its width is the step finder's.
static ks_status follow_path(ks_arena *arena, const ks_logistic_job *job, ks_step_finder *find_step,
                             void *context, ks_matrix coef) {
  const size_t intercepts = job->fit_intercept;
  ks_newton_point point = ks_take_origin(arena, job->labels, intercepts + coef.cols);
  KS_TRY(arena->status);
  const size_t outputs = point.coef.rows;
  for (size_t fit = 0; fit < job->count; fit++) {
    const ks_newton_problem problem = {job->labels, job->C[fit], job->tol, job->max_iter, find_step, context};
    ks_newton_result result;
    KS_TRY(ks_newton(arena, &problem, &point, &result));
    if (result.end == KS_NEWTON_STUCK && find_step == ks_dual_step) return KS_NO_CONVERGENCE;
    job->reports[fit] = (ks_logistic_report){
        .objective = result.objective, .iterations = (double)result.iterations, .end = result.end};
    ks_copy(ks_block(point.coef, 0, intercepts, outputs, coef.cols),
            ks_block(coef, fit * outputs, 0, outputs, coef.cols));
    for (size_t o = 0; o < outputs; o++)
      job->intercepts[fit * outputs + o] = intercepts ? ks_row(point.coef, o)[0] : 0;
  }
  return KS_OK;
}

// `features` has a row for each data row.
static ks_status solve_primal(ks_arena *arena, const ks_logistic_job *job, ks_matrix features,
                              ks_matrix coef) {
  const size_t n = features.rows, intercepts = job->fit_intercept;
  const ks_design design = {ks_take_matrix(arena, intercepts + features.cols, n), intercepts};
  ks_newton_blocks blocks = ks_take_newton_blocks(arena, design, job->labels.classes);
  KS_TRY(arena->status);
  ks_fill(ks_block(design.Z, 0, 0, intercepts, n), 1);
  ks_transpose(features, ks_block(design.Z, intercepts, 0, features.cols, n));
  return follow_path(arena, job, ks_primal_step, &blocks, coef);
}

// The condition number of I + W K is at most this times C.
static double condition_per_c(const ks_logistic_job *job, double trace) {
  return trace * (job->labels.weights ? ks_max_abs(job->labels.n, job->labels.weights) : 1);
}

// KS_NO_CONVERGENCE leaves the job to a slower, sturdier route.
static ks_status solve_dual(ks_arena *arena, const ks_logistic_job *job, ks_kernel kernel, ks_matrix X,
                            double most_condition, ks_matrix coef) {
  const ks_lower K = ks_take_lower(arena, X.rows);
  ks_newton_dual dual =
      ks_take_newton_dual(arena, K, job->fit_intercept, ks_output_count(job->labels.classes));
  KS_TRY(arena->status);
  KS_TRY(ks_gram_lower(arena, kernel, X, K));
  double trace = 0;
  for (size_t i = 0; i < K.n; i++) trace += fabs(*ks_lower_at(K, i, i));
  if (condition_per_c(job, trace) * ks_max_abs(job->count, job->C) > most_condition) return KS_NO_CONVERGENCE;
  return follow_path(arena, job, ks_dual_step, &dual, coef);
}

// Fits on the features U diag(scales), for the first `rank` columns of U. The job's coefficients are then
// those columns of V, weighted by the result; and divided by the scales, if `divide`.
static ks_status solve_in_basis(ks_arena *arena, const ks_logistic_job *job, const ks_orthogonal *U,
                                const double *scales, size_t rank, const ks_orthogonal *V, bool divide) {
  const ks_matrix features = ks_take_matrix(arena, job->labels.n, rank);
  KS_TRY(arena->status);
  ks_basis_columns(U, features);
  for (size_t i = 0; i < features.rows; i++)
    for (size_t j = 0; j < rank; j++) ks_row(features, i)[j] *= scales[j];
  ks_fill(job->coef, 0);
  KS_TRY(solve_primal(arena, job, features, ks_block(job->coef, 0, 0, job->coef.rows, rank)));
  for (size_t o = 0; o < job->coef.rows; o++) {
    double *row = ks_row(job->coef, o);
    for (size_t j = 0; divide && j < rank; j++) row[j] /= scales[j];
    ks_from_basis(V, ks_view(row, job->coef.cols, 1));
  }
  return KS_OK;
}

// Multiply-adds in a typical fit: eight primal steps, or the Gram matrix and a hundred products with it at
// half the speed.
static bool is_dual_cheaper(ks_matrix X, size_t classes) {
  const double n = (double)X.rows, p = (double)X.cols;
  const ks_step_costs step = ks_primal_step_costs(X.rows, X.cols, classes);
  return n * n * (p / 2 + 200 * (double)ks_output_count(classes)) < 8 * fmin(step.whole, step.blocks);
}

static ks_status solve_linear(ks_arena *arena, const ks_logistic_job *job, ks_matrix X) {
  const size_t mark = arena->used;
  if (is_dual_cheaper(X, job->labels.classes)) {
    const ks_matrix a = ks_take_matrix(arena, job->coef.rows, X.rows);
    const ks_status status =
        solve_dual(arena, job, (ks_kernel){.kind = KS_LINEAR}, X, LINEAR_DUAL_CONDITION, a);
    if (status == KS_OK) return ks_gemm(arena, 1, a, KS_AS_IS, X, KS_AS_IS, 0, job->coef);
    if (status != KS_NO_CONVERGENCE) return status;
    ks_release(arena, mark);
  }
  if (X.cols <= 2 * X.rows) return solve_primal(arena, job, X, job->coef);
  // The weights lie in the span of the rows, which is far smaller than that of the features.
  ks_svd svd;
  KS_TRY(ks_decompose_svd(arena, X, &svd));
  return solve_in_basis(arena, job, &svd.left, svd.values, svd.count, &svd.right, false);
}

static bool is_valid(const ks_logistic_job *job, size_t n, size_t width) {
  return job->labels.n == n && ks_are_valid_labels(job->labels) && job->count > 0 &&
         ks_has_shape(job->coef, job->count * ks_output_count(job->labels.classes), width);
}

ks_status ks_logistic(ks_arena *arena, ks_matrix X, const ks_logistic_job *job) {
  KS_REQUIRE(is_valid(job, X.rows, X.cols));
  const size_t mark = arena->used;
  // The intercept absorbs a shift of the features, and far from the origin they would be nearly collinear.
  double *means = ks_take_zeros(arena, X.cols);
  const ks_matrix centred = ks_take_matrix(arena, X.rows, X.cols);
  KS_TRY(arena->status);
  if (job->fit_intercept) ks_column_means(X, means);
  ks_copy(X, centred);
  for (size_t i = 0; i < X.rows; i++) ks_add_scaled(X.cols, -1, means, ks_row(centred, i));
  KS_TRY(solve_linear(arena, job, centred));
  for (size_t o = 0; o < job->coef.rows; o++)
    job->intercepts[o] -= ks_dot(X.cols, means, ks_row(job->coef, o));
  ks_release(arena, mark);
  return KS_OK;
}

// Minimises over the eigenvectors of K whose eigenvalues are positive beyond rounding. Along a negative one
// the objective has no minimum.
static ks_status solve_spectral(ks_arena *arena, const ks_logistic_job *job, ks_kernel kernel, ks_matrix X) {
  const size_t n = X.rows;
  const ks_matrix K = ks_take_matrix(arena, n, n);
  KS_TRY(arena->status);
  KS_TRY(ks_gram_symmetric(arena, kernel, X, K));
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(arena, K, &eigen));
  const double largest = ks_max_abs(n, eigen.values);
  const bool indefinite = eigen.values[n - 1] < NEGATIVE_EIGENVALUE * largest;
  size_t rank = 0;
  for (; rank < n && eigen.values[rank] > (double)n * DBL_EPSILON * largest; rank++)
    eigen.values[rank] = sqrt(eigen.values[rank]);
  KS_TRY(solve_in_basis(arena, job, &eigen.vectors, eigen.values, rank, &eigen.vectors, true));
  for (size_t fit = 0; fit < job->count; fit++) {
    job->reports[fit].condition = job->C[fit] * condition_per_c(job, largest);
    job->reports[fit].indefinite = indefinite;
  }
  return KS_OK;
}

ks_status ks_kernel_logistic(ks_arena *arena, ks_kernel kernel, ks_matrix X, const ks_logistic_job *job) {
  KS_REQUIRE(is_valid(job, X.rows, X.rows));
  const size_t mark = arena->used;
  ks_status status = KS_NO_CONVERGENCE;
  if (kernel.definiteness != KS_INDEFINITE)
    status = solve_dual(arena, job, kernel, X, KERNEL_DUAL_CONDITION, job->coef);
  ks_release(arena, mark);
  if (status == KS_NO_CONVERGENCE) status = solve_spectral(arena, job, kernel, X);
  ks_release(arena, mark);
  return status;
}
