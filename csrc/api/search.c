#include "api/export.h"
#include "base/random.h"
#include "select/paired_test.h"
#include "select/summary.h"

#include <math.h>

static const double ROOT_TWO_PI = 2.5066282746310002;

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

// The mean of max(f - best, 0), for a normal f with each mean and standard deviation.
KS_EXPORT(expected_improvement, size_t n, const double *means, const double *deviations, double best,
          double *gains) {
  for (size_t i = 0; i < n; i++) {
    const double lead = means[i] - best, z = lead / deviations[i];
    const double density = exp(-z * z / 2) / ROOT_TWO_PI, share = erfc(-z / sqrt(2)) / 2;
    gains[i] = fmax(deviations[i] > 0 ? lead * share + deviations[i] * density : lead, 0);
  }
  return KS_OK;
}
