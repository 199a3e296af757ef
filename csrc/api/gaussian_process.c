#include "api/export.h"
#include "math/logistic_normal.h"
#include "model/formula_tuning.h"
#include "model/laplace.h"

KS_EXPORT(process_choose_scales, ks_matrix X, const double *y, ks_process_scales *scales, int32_t *outcome) {
  ks_likelihood_outcome found = KS_INNER_MAXIMUM;
  KS_TRY(ks_maximise_likelihood(arena, scales, X, y, &found));
  *outcome = (int32_t)found;
  return KS_OK;
}

// `chosen` takes the first `count` numbers of the formula.
KS_EXPORT(process_choose_numbers, ks_matrix X, const double *y, bool has_labels, const ks_kernel_code *kernel,
          double noise, size_t count, double *chosen, int32_t *outcome) {
  const ks_formula_process process = {ks_kernel_from(arena, kernel), count, noise, X, y};
  ks_likelihood_outcome found = KS_INNER_MAXIMUM;
  KS_TRY(ks_tune_formula(arena, &process, has_labels, &found));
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

KS_EXPORT(laplace_fit, ks_matrix X, const ks_kernel_code *kernel, double signal, double *y, double *roots,
          ks_process_report *report) {
  return ks_fit_laplace(arena, (ks_process){ks_kernel_from(arena, kernel), signal, 0}, X, y, roots, report);
}

KS_EXPORT(laplace_variances, ks_matrix X, const ks_kernel_code *kernel, double signal, double noise,
          const double *roots, ks_matrix Z, double *variances) {
  return ks_laplace_variances(arena, (ks_process){ks_kernel_from(arena, kernel), signal, noise}, X, roots, Z,
                              variances);
}

// Turns latent means into decision values: for one column log-odds, and for several log probabilities.
KS_EXPORT(laplace_decisions, ks_matrix variances, ks_result means) {
  KS_REQUIRE(ks_has_shape(variances, means.rows, means.cols));
  for (size_t i = 0; i < means.rows; i++) {
    for (size_t j = 0; j < means.cols; j++) {
      const double log_odds = ks_logistic_normal_odds(ks_row(means, i)[j], ks_row(variances, i)[j]);
      ks_row(means, i)[j] = means.cols == 1 ? log_odds : -log1p(exp(-log_odds));
    }
  }
  return KS_OK;
}
