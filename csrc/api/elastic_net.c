#include "model/elastic_net.h"
#include "api/export.h"

KS_EXPORT(elastic_net_fit, ks_matrix X, KS_SCRATCH double *y, KS_OPTIONAL const double *row_weights,
          bool fit_intercept, bool positive, double l1_ratio, double tol, size_t most_sweeps,
          bool starts_warm, const double *alphas, ks_result weights, double *intercepts,
          ks_coordinate_report *reports) {
  const ks_elastic_net problem = {X,   y,           fit_intercept, positive,   l1_ratio,
                                  tol, most_sweeps, starts_warm,   row_weights};
  return ks_fit_elastic_net(arena, &problem, alphas, weights, intercepts, reports);
}

KS_EXPORT(elastic_net_alphas, ks_matrix X, KS_SCRATCH double *y, KS_OPTIONAL const double *row_weights,
          bool fit_intercept, bool positive, double l1_ratio, double share, size_t count, double *alphas) {
  const ks_elastic_net problem = {X, y, fit_intercept, positive, l1_ratio, 0, 0, false, row_weights};
  return ks_elastic_net_alphas(arena, &problem, share, count, alphas);
}
