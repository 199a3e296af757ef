#include "api/export.h"
#include "model/formula_tuning.h"

KS_EXPORT(process_choose_scales, ks_matrix X, const double *y, ks_process_scales *scales, int32_t *outcome) {
  ks_likelihood_outcome found = KS_INNER_MAXIMUM;
  KS_TRY(ks_maximise_likelihood(arena, scales, X, y, &found));
  *outcome = (int32_t)found;
  return KS_OK;
}

// `chosen` takes the first `count` numbers of the formula.
KS_EXPORT(process_choose_numbers, ks_matrix X, const double *y, const ks_kernel_code *kernel, double noise,
          size_t count, double *chosen, int32_t *outcome) {
  const ks_formula_process process = {ks_kernel_from(arena, kernel), count, noise, X, y};
  ks_likelihood_outcome found = KS_INNER_MAXIMUM;
  KS_TRY(ks_tune_formula(arena, &process, &found));
  memcpy(chosen, process.kernel.formula->numbers, count * sizeof *chosen);
  *outcome = (int32_t)found;
  return KS_OK;
}

KS_EXPORT(process_fit, ks_matrix X, const ks_kernel_code *kernel, double signal, double noise, double *y,
          ks_process_report *report) {
  return ks_fit_process(arena, (ks_process){ks_kernel_from(arena, kernel), signal, noise}, X, y, report);
}

KS_EXPORT(process_deviations, ks_matrix X, const ks_kernel_code *kernel, double signal, double noise,
          ks_matrix Z, double scale, bool with_noise, double *deviations) {
  return ks_process_deviations(arena, (ks_process){ks_kernel_from(arena, kernel), signal, noise}, X, Z, scale,
                               with_noise, deviations);
}

KS_EXPORT(process_covariance, ks_matrix X, const ks_kernel_code *kernel, double signal, double noise,
          ks_matrix Z, double scale, bool with_noise, ks_result covariance) {
  return ks_process_covariance(arena, (ks_process){ks_kernel_from(arena, kernel), signal, noise}, X, Z, scale,
                               with_noise, covariance);
}

KS_EXPORT(correlate_draws, ks_matrix covariance, ks_result draws) {
  return ks_correlate_draws(arena, covariance, draws);
}
