#include "model/kernel_ridge.h"
#include "api/export.h"

KS_EXPORT(kernel_ridge_fit, ks_matrix X, const double *kernel, double alpha, ks_matrix targets,
          ks_ridge_report *report) {
  return ks_kernel_ridge(arena, ks_kernel_from(kernel), X, alpha, targets, report);
}
