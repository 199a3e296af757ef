#include "api/export.h"
#include "base/random.h"
#include "select/paired_test.h"
#include "select/summary.h"

#include <math.h>

KS_EXPORT(summarise_scores, size_t n, const double *scores, ks_summary *summary) {
  KS_REQUIRE(n > 0);
  *summary = ks_summarise(n, scores);
  return KS_OK;
}

KS_EXPORT(corrected_t_test, size_t n, const double *differences, double ratio, ks_paired_test *test) {
  KS_REQUIRE(n > 1 && ratio >= 0);
  *test = ks_corrected_t_test(n, differences, ratio);
  return KS_OK;
}

// SciPy's `loguniform(low, high).rvs`.
KS_EXPORT(random_loguniform, ks_random *random, double low, double high, double *value) {
  KS_REQUIRE(low > 0 && high >= low);
  const double drawn = exp(log(low) + ks_random_sample(random) * (log(high) - log(low)));
  *value = fmin(fmax(drawn, low), high);
  return KS_OK;
}
