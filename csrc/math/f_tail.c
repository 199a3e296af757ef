#include "math/f_tail.h"

#include <float.h>
#include <math.h>

enum { MOST_TERMS = 100000 };
static const double TINY = 1e-300;

static double off_zero(double value) {
  return fabs(value) < TINY ? TINY : value;
}

// The regularised incomplete beta function I_x(a, b), with rest = 1 - x, from its continued fraction by
// Lentz's method. It takes about sqrt(max(a, b)) terms for x below (a + 1) / (a + b + 2).
static double incomplete_beta(double a, double b, double x, double rest) {
  double fraction = 1, ahead = 1, behind = 0;
  for (int term = 1; term < MOST_TERMS; term++) {
    const double m = floor(term / 2.0);
    const double numerator =
        x * (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + term - 1) * (a + term));
    behind = 1 / off_zero(1 + numerator * behind);
    ahead = off_zero(1 + numerator / ahead);
    fraction *= ahead * behind;
    if (fabs(ahead * behind - 1) <= DBL_EPSILON) break;
  }
  return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(rest)) / (a * fraction);
}

double ks_f_tail(double f, double numerator_df, double denominator_df) {
  const double a = denominator_df / 2, b = numerator_df / 2, odds = f * (b / a);
  if (isinf(odds)) return 0;
  const double x = 1 / (1 + odds), rest = odds / (1 + odds);
  return x < (a + 1) / (a + b + 2) ? incomplete_beta(a, b, x, rest) : 1 - incomplete_beta(b, a, rest, x);
}
