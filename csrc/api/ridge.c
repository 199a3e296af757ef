#include "model/ridge.h"
#include "api/export.h"

#include <stdint.h>

KS_EXPORT(least_squares_fit, ks_matrix X, ks_matrix targets, KS_OPTIONAL const double *row_weights,
          bool fit_intercept, double tol, ks_result weights, double *intercepts, ks_linear_report *report,
          double *singular_values) {
  return ks_least_squares(arena, &(ks_linear_problem){X, targets, row_weights, fit_intercept}, tol,
                          &(ks_linear_fits){weights, intercepts, report}, singular_values);
}

KS_EXPORT(ridge_fit, ks_matrix X, ks_matrix targets, KS_OPTIONAL const double *row_weights,
          bool fit_intercept, size_t count, const double *alphas, ks_result weights, double *intercepts,
          ks_linear_report *reports) {
  return ks_ridge(arena, &(ks_linear_problem){X, targets, row_weights, fit_intercept}, count, alphas,
                  &(ks_linear_fits){weights, intercepts, reports});
}

KS_EXPORT(ridge_leave_one_out, ks_matrix X, ks_matrix targets, KS_OPTIONAL const double *row_weights,
          bool fit_intercept, size_t count, const double *alphas, ks_result predictions) {
  return ks_ridge_leave_one_out(arena, &(ks_linear_problem){X, targets, row_weights, fit_intercept}, count,
                                alphas, predictions);
}

KS_EXPORT(add_moments, ks_matrix X, ks_matrix targets, KS_OPTIONAL const double *row_weights,
          bool fit_intercept, bool is_first, double *origin, ks_result sums) {
  return ks_add_moments(arena, &(ks_linear_problem){X, targets, row_weights, fit_intercept}, is_first,
                        (ks_moments){origin, sums});
}

KS_EXPORT(ridge_from_moments, KS_SCRATCH double *origin, ks_matrix sums, bool fit_intercept, size_t count,
          const double *alphas, ks_result weights, double *intercepts, ks_linear_report *reports,
          int32_t *solved) {
  bool is_solved = false;
  KS_TRY(ks_ridge_from_moments(arena, (ks_moments){origin, sums}, fit_intercept, count, alphas,
                               &(ks_linear_fits){weights, intercepts, reports}, &is_solved));
  *solved = is_solved;
  return KS_OK;
}
