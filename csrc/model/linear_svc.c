#include "model/linear_svc.h"

#include "linalg/svd.h"
#include "linalg/vector.h"
#include "solver/newton_hinge.h"

#include <math.h>

// The signs and the prices of one machine's rows.
static void pose(const ks_linear_svc_job *job, size_t machine, double C, double *signs, double *prices) {
  const bool is_binary = job->labels.classes == 2;
  for (size_t i = 0; i < job->labels.n; i++) {
    const bool is_own = (size_t)job->labels.codes[i] == (is_binary ? 1 : machine);
    const double *weights = is_own || is_binary ? job->labels.weights : job->rest_weights;
    signs[i] = is_own ? 1 : -1;
    prices[i] = weights ? C * weights[i] : C;
  }
}

// Fills the leading columns of the job's coefficients, one for each feature.
static ks_status solve(ks_arena *arena, const ks_linear_svc_job *job, ks_matrix features) {
  const size_t n = features.rows, width = features.cols, machines = ks_output_count(job->labels.classes);
  // Without an intercept the constant feature is zero, and its weight stays so.
  const ks_matrix Z = ks_take_matrix(arena, width + 1, n), coef = ks_take_matrix(arena, 1, width + 1);
  double *signs = ks_take_doubles(arena, n), *prices = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  ks_transpose(features, ks_block(Z, 0, 0, width, n));
  ks_fill(ks_block(Z, width, 0, 1, n), job->intercept_scaling);
  const ks_hinge_problem problem = {Z, signs, prices, job->is_squared, job->tol, job->max_iter};

  for (size_t fit = 0; fit < job->count; fit++) job->reports[fit] = (ks_linear_svc_report){.converged = 1};
  for (size_t machine = 0; machine < machines; machine++) {
    ks_fill(coef, 0);
    for (size_t fit = 0; fit < job->count; fit++) {
      pose(job, machine, job->C[fit], signs, prices);
      ks_hinge_result result;
      KS_TRY(ks_newton_hinge(arena, &problem, coef.data, &result));
      const size_t row = fit * machines + machine;
      ks_copy(ks_block(coef, 0, 0, 1, width), ks_block(job->coef, row, 0, 1, width));
      job->intercepts[row] = job->intercept_scaling > 0 ? job->intercept_scaling * coef.data[width] : 0;
      ks_linear_svc_report *report = job->reports + fit;
      report->objective += result.objective;
      report->iterations = fmax(report->iterations, (double)result.iterations);
      if (!result.converged) report->converged = 0;
    }
  }
  return KS_OK;
}

ks_status ks_linear_svc(ks_arena *arena, ks_matrix X, const ks_linear_svc_job *job) {
  KS_REQUIRE(job->labels.n == X.rows && ks_are_valid_labels(job->labels) && job->count > 0 &&
             ks_has_shape(job->coef, job->count * ks_output_count(job->labels.classes), X.cols));
  if (X.cols <= 2 * X.rows) return solve(arena, job, X);

  // The weights lie in the span of the rows, which is far smaller than that of the features.
  ks_svd svd;
  KS_TRY(ks_decompose_svd(arena, X, &svd));
  const ks_matrix features = ks_take_matrix(arena, X.rows, svd.count);
  KS_TRY(arena->status);
  ks_basis_columns(&svd.left, features);
  for (size_t i = 0; i < X.rows; i++) ks_multiply(svd.count, svd.values, ks_row(features, i));
  ks_fill(job->coef, 0);
  KS_TRY(solve(arena, job, features));
  for (size_t row = 0; row < job->coef.rows; row++)
    ks_from_basis(&svd.right, ks_view(ks_row(job->coef, row), X.cols, 1));
  return KS_OK;
}
