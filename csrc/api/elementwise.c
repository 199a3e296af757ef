#include "api/export.h"
#include "math/exp.h"
#include "math/log.h"

#include <float.h>

// Above this, exp overflows.
static const double LARGEST_EXPONENT = 709.78;

KS_EXPORT(logarithms, size_t n, double *values) {
  for (size_t i = 0; i < n; i++) KS_REQUIRE(values[i] >= DBL_MIN && values[i] <= DBL_MAX);
  ks_log(n, values);
  return KS_OK;
}

KS_EXPORT(exponentials, size_t n, double *values) {
  for (size_t i = 0; i < n; i++)
    if (!(values[i] <= LARGEST_EXPONENT)) return KS_NOT_FINITE;
  ks_exp_scaled(n, 1, values);
  return KS_OK;
}
