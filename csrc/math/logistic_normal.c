#include "math/logistic_normal.h"

#include <float.h>
#include <math.h>

enum { TERMS = 5 };
static const double SLOPES[TERMS] = {0.41, 0.4, 0.37, 0.44, 0.39};
static const double SHARES[TERMS] = {-1854.8214151, 3516.89893646, 221.29346712, 128.12323805,
                                     -2010.49422654};

// The mean of erf(s f) is erf(s mean / sqrt(1 + 2 s^2 variance)), and likewise for erfc.
static double mean_of(double (*curve)(double), double mean, double variance) {
  double sum = 0;
  for (int k = 0; k < TERMS; k++)
    sum += SHARES[k] * curve(SLOPES[k] * mean / sqrt(1 + 2 * SLOPES[k] * SLOPES[k] * variance));
  return sum;
}

double ks_logistic_normal_odds(double mean, double variance) {
  // Each form keeps its digits where the other would lose them.
  const double lead = mean_of(erf, fabs(mean), variance);
  if (lead < 0.5) return copysign(2 * atanh(lead), mean);
  const double tail = fmax(mean_of(erfc, fabs(mean), variance) / 2, DBL_MIN);
  return copysign(log((1 - tail) / tail), mean);
}
