#include "api/export.h"
#include "model/leave_one_out.h"

KS_EXPORT(kernel_ridge_fit, ks_matrix X, const ks_kernel_code *kernel, KS_OPTIONAL const double *row_weights,
          ks_matrix targets, size_t count, const double *alphas, ks_result dual, ks_ridge_report *reports) {
  return ks_kernel_ridge(
      arena,
      &(ks_kernel_ridge_problem){ks_kernel_from(arena, kernel), X, targets, count, alphas, row_weights}, dual,
      reports);
}

KS_EXPORT(gram_spectrum, ks_matrix X, const ks_kernel_code *kernel, KS_OPTIONAL const double *row_weights,
          size_t count, const double *alphas, double *eigenvalues, double *freedom, double *conditions) {
  const ks_kernel_ridge_problem problem = {.kernel = ks_kernel_from(arena, kernel),
                                           .X = X,
                                           .alpha_count = count,
                                           .alphas = alphas,
                                           .row_weights = row_weights};
  return ks_gram_spectrum(arena, &problem, (ks_spectrum){eigenvalues, freedom, conditions});
}

KS_EXPORT(leave_one_out, ks_matrix X, const ks_kernel_code *kernel, KS_OPTIONAL const double *row_weights,
          ks_matrix targets, size_t count, const double *alphas, double *eigenvalues, double *freedom,
          double *conditions, ks_result predictions, double *errors) {
  return ks_leave_one_out(
      arena,
      &(ks_kernel_ridge_problem){ks_kernel_from(arena, kernel), X, targets, count, alphas, row_weights},
      (ks_spectrum){eigenvalues, freedom, conditions}, predictions, errors);
}
