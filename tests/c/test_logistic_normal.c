// The mean of the logistic function over a normal distribution, against the trapezoid rule.
#include "check.h"
#include "math/logistic_normal.h"

#include <math.h>

static double integrated(double mean, double variance) {
  double sum = 0, total = 0;
  for (int k = -400; k <= 400; k++) {
    const double z = k / 50.0, density = exp(-z * z / 2);
    sum += density / (1 + exp(-mean - z * sqrt(variance)));
    total += density;
  }
  return sum / total;
}

void run_checks(ks_arena *arena, ks_random *random) {
  (void)arena;
  (void)random;
  const double variances[] = {0, 0.3, 4, 400};
  for (size_t k = 0; k < sizeof variances / sizeof *variances; k++) {
    double before = 0;
    for (int step = 1; step <= 400; step++) {
      const double mean = step / 8.0, log_odds = ks_logistic_normal_odds(mean, variances[k]);
      CHECK(fabs(1 / (1 + exp(-log_odds)) - integrated(mean, variances[k])) < 5e-4);
      CHECK(log_odds > before);
      CHECK(ks_logistic_normal_odds(-mean, variances[k]) == -log_odds);
      before = log_odds;
    }
  }
  CHECK(ks_logistic_normal_odds(1e-200, 1) > 0);
  CHECK(isfinite(ks_logistic_normal_odds(1e300, 1)));
}
