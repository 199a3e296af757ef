#include "model/linear_svc.h"
#include "api/export.h"

// `C` is a column.
KS_EXPORT(linear_svc_fit, ks_matrix X, const int32_t *codes, KS_OPTIONAL const double *weights,
          KS_OPTIONAL const double *rest_weights, size_t classes, bool is_squared, double intercept_scaling,
          double tol, size_t max_iter, ks_matrix C, ks_result coef, double *intercepts,
          ks_linear_svc_report *reports) {
  return ks_linear_svc(arena, X,
                       &(ks_linear_svc_job){.labels = {X.rows, classes, codes, weights},
                                            .rest_weights = rest_weights,
                                            .is_squared = is_squared,
                                            .intercept_scaling = intercept_scaling,
                                            .tol = tol,
                                            .max_iter = max_iter,
                                            .count = C.rows,
                                            .C = C.data,
                                            .coef = coef,
                                            .intercepts = intercepts,
                                            .reports = reports});
}
