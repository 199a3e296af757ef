#include "model/logistic.h"
#include "api/export.h"
#include "solver/descent.h"

// Without a kernel the model is linear. `C` is a column.
KS_EXPORT(logistic_fit, ks_matrix X, KS_OPTIONAL const ks_kernel_code *kernel, const int32_t *codes,
          KS_OPTIONAL const double *weights, size_t classes, bool fit_intercept, double tol, size_t max_iter,
          ks_matrix C, ks_result coef, double *intercepts, ks_logistic_report *reports) {
  const ks_logistic_job job = {.labels = {X.rows, classes, codes, weights},
                               .fit_intercept = fit_intercept,
                               .tol = tol,
                               .max_iter = max_iter,
                               .count = C.rows,
                               .C = C.data,
                               .coef = coef,
                               .intercepts = intercepts,
                               .reports = reports};
  return kernel ? ks_kernel_logistic(arena, ks_kernel_from(arena, kernel), X, &job)
                : ks_logistic(arena, X, &job);
}

KS_EXPORT(descent_fit, ks_matrix X, const int32_t *codes, KS_OPTIONAL const double *weights,
          KS_OPTIONAL double *losses, ks_matrix X_validation, const int32_t *validation_codes,
          KS_OPTIONAL const double *validation_weights, KS_OPTIONAL double *validation_losses, size_t classes,
          ks_matrix start, size_t epochs, size_t count, const ks_descent_setting *settings, ks_result coef,
          double *intercepts, ks_descent_report *reports) {
  const ks_labels labels = {X.rows, classes, codes, weights};
  const ks_labels validation_labels = {X_validation.rows, classes, validation_codes, validation_weights};
  return ks_descent(arena,
                    &(ks_descent_job){.train = {X, labels, losses},
                                      .validation = {X_validation, validation_labels, validation_losses},
                                      .start = start,
                                      .epochs = epochs,
                                      .count = count,
                                      .settings = settings,
                                      .coef = coef,
                                      .intercepts = intercepts,
                                      .reports = reports});
}

// Both matrices have a row for each data row.
KS_EXPORT(logistic_probabilities, ks_matrix scores, ks_result P) {
  KS_REQUIRE(P.cols >= 2 && ks_has_shape(scores, P.rows, ks_output_count(P.cols)));
  const ks_matrix by_output = ks_take_matrix(arena, scores.cols, scores.rows);
  const ks_matrix by_class = ks_take_matrix(arena, P.cols, P.rows);
  KS_TRY(arena->status);
  ks_transpose(scores, by_output);
  ks_probabilities(by_output, by_class);
  ks_transpose(by_class, P);
  return KS_OK;
}
