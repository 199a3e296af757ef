#include "model/svm.h"
#include "api/export.h"

#include <string.h>

static ks_smo_options options_from(ks_matrix settings, const ks_smo_code *code) {
  return (ks_smo_options){.settings = settings,
                          .tol = code->tol,
                          .most_steps = (size_t)code->most_steps,
                          .cache_bytes = (size_t)code->cache_bytes,
                          .shrinking = code->shrinking != 0,
                          .warm = code->warm != 0};
}

static bool suits_kernel(ks_kernel kernel, ks_matrix X) {
  return X.rows > 0 && (!ks_traits(kernel)->is_given || X.rows == X.cols);
}

KS_EXPORT(svc_fit, ks_matrix X, const ks_kernel_code *kernel, size_t classes, const int32_t *starts,
          const int32_t *order, KS_OPTIONAL const double *weights, bool by_nu, size_t first_pair,
          size_t end_pair, ks_matrix settings, const ks_smo_code *code, ks_result coefs,
          ks_smo_report *reports) {
  memset(coefs.data, 0, coefs.rows * coefs.cols * sizeof *coefs.data);
  memset(reports, 0, settings.rows * ks_pair_count(classes) * sizeof *reports);
  const ks_kernel loaded = ks_kernel_from(arena, kernel);
  KS_REQUIRE(suits_kernel(loaded, X) && (size_t)starts[classes] == X.rows);
  const ks_smo_options options = options_from(settings, code);
  return ks_svc(arena, loaded, X, &(ks_svm_classes){classes, starts, order, weights}, by_nu, first_pair,
                end_pair, &options, coefs, reports);
}

KS_EXPORT(svr_fit, ks_matrix X, const ks_kernel_code *kernel, const double *y,
          KS_OPTIONAL const double *weights, bool by_nu, ks_matrix settings, const ks_smo_code *code,
          ks_result coefs, ks_smo_report *reports) {
  const ks_kernel loaded = ks_kernel_from(arena, kernel);
  KS_REQUIRE(suits_kernel(loaded, X));
  const ks_smo_options options = options_from(settings, code);
  return ks_svr(arena, loaded, X, y, weights, by_nu, &options, coefs, reports);
}

KS_EXPORT(one_class_fit, ks_matrix X, const ks_kernel_code *kernel, KS_OPTIONAL const double *weights,
          ks_matrix settings, const ks_smo_code *code, ks_result coefs, ks_smo_report *reports) {
  const ks_kernel loaded = ks_kernel_from(arena, kernel);
  KS_REQUIRE(suits_kernel(loaded, X));
  const ks_smo_options options = options_from(settings, code);
  return ks_one_class_svm(arena, loaded, X, weights, &options, coefs, reports);
}

KS_EXPORT(svm_values, ks_matrix X, const ks_kernel_code *kernel, ks_matrix centers, ks_matrix coefs,
          const double *intercepts, size_t classes, const int32_t *starts, ks_result values) {
  const ks_svm_machines machines = {
      {ks_kernel_from(arena, kernel), centers, coefs, intercepts}, classes, starts};
  return ks_svm_values(arena, &machines, X, values);
}

KS_EXPORT(svm_votes, ks_matrix values, bool confidence, ks_result scores) {
  return ks_svm_votes(values, confidence, scores);
}
