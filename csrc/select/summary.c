#include "select/summary.h"

#include <math.h>

ks_summary ks_summarise(size_t n, const double *scores) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) sum += scores[i];
  const double mean = sum / (double)n;

  // A squared error can be so large that its own square overflows.
  double length = 0;
  for (size_t i = 0; i < n; i++) length = hypot(length, scores[i] - mean);
  return (ks_summary){mean, length / sqrt((double)n)};
}
