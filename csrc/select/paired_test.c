#include "select/paired_test.h"

#include "math/f_tail.h"
#include "select/summary.h"

#include <math.h>

static const double SIGNIFICANCE = 0.05;
// The critical value is largest for one degree of freedom, at 12.7.
static const double ABOVE_CRITICAL = 16;
enum { BISECTIONS = 56 };

static double two_sided_tail(double t, double freedom) {
  return isinf(t * t) ? 0 : ks_f_tail(t * t, 1, freedom);
}

static double critical_value(double freedom) {
  double low = 0, high = ABOVE_CRITICAL;
  for (int step = 0; step < BISECTIONS; step++) {
    const double middle = (low + high) / 2;
    if (two_sided_tail(middle, freedom) > SIGNIFICANCE)
      low = middle;
    else
      high = middle;
  }
  return high;
}

ks_paired_test ks_corrected_t_test(size_t n, const double *differences, double ratio) {
  const double freedom = (double)n - 1;
  const ks_summary summary = ks_summarise(n, differences);
  const double error = summary.deviation * sqrt((1 + (double)n * ratio) / freedom);
  const double t = summary.mean == 0 ? 0 : summary.mean / error;
  return (ks_paired_test){summary.mean, error, t, two_sided_tail(t, freedom),
                          error * critical_value(freedom)};
}
