#include "api/export.h"
#include "linalg/vector.h"
#include "model/marginal_likelihood.h"
#include "model/scaler.h"

#include <stdint.h>

// `scaling` comes in as (0, 1) and takes the mean and deviation that were removed from y. y becomes the
// weights of the mean, in the targets' own units.
KS_EXPORT(process_fit, ks_matrix X, double *y, bool normalise, bool optimise, ks_process *process,
          double *scaling, ks_process_report *report, int32_t *outcome) {
  const ks_matrix targets = ks_view(y, X.rows, 1);
  if (normalise) {
    ks_column_means(targets, scaling);
    KS_TRY(ks_column_deviations(arena, targets, scaling, scaling + 1));
    if (scaling[1] == 0) scaling[1] = 1;
    ks_standardise(targets, scaling, scaling + 1);
  }
  ks_likelihood_outcome found = KS_INNER_MAXIMUM;
  if (optimise) KS_TRY(ks_maximise_likelihood(arena, process, X, y, &found));
  *outcome = (int32_t)found;
  KS_TRY(ks_fit_process(arena, process, X, y, report));
  ks_scale(X.rows, scaling[1], y);
  return KS_OK;
}

KS_EXPORT(process_deviations, ks_matrix X, const ks_process *process, ks_matrix Z, double scale,
          bool with_noise, double *deviations) {
  return ks_process_deviations(arena, *process, X, Z, scale, with_noise, deviations);
}

KS_EXPORT(process_covariance, ks_matrix X, const ks_process *process, ks_matrix Z, double scale,
          bool with_noise, ks_result covariance) {
  return ks_process_covariance(arena, *process, X, Z, scale, with_noise, covariance);
}
