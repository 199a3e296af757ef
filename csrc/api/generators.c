#include "model/generators.h"
#include "api/export.h"
#include "linalg/vector.h"
#include "model/spacing.h"

#include <math.h>

KS_EXPORT(make_moons, ks_result X, double *y) {
  KS_REQUIRE(X.cols == 2);
  ks_moons(X, y);
  return KS_OK;
}

KS_EXPORT(make_circles, double factor, ks_result X, double *y) {
  KS_REQUIRE(X.cols == 2);
  ks_circles(factor, X, y);
  return KS_OK;
}

KS_EXPORT(make_pattern, ks_random *random, bool checkerboard, ks_result X, double *y) {
  KS_REQUIRE(X.cols == 2);
  (checkerboard ? ks_checkerboard : ks_xor)(random, X, y);
  return KS_OK;
}

KS_EXPORT(make_spiral, ks_random *random, size_t arms, double noise, ks_result X, double *y) {
  KS_REQUIRE(X.cols == 2 && arms > 0);
  ks_spiral(random, arms, noise, X, y);
  return KS_OK;
}

KS_EXPORT(make_blobs, ks_random *random, ks_matrix centres, const double *spreads, ks_result X, double *y) {
  KS_REQUIRE(X.cols == centres.cols && centres.rows > 0);
  ks_blobs(random, centres, spreads, X, y);
  return KS_OK;
}

KS_EXPORT(true_curve, size_t n, const double *x, double *y) {
  for (size_t i = 0; i < n; i++) y[i] = ks_curve(x[i]);
  return KS_OK;
}

KS_EXPORT(add_noise, ks_random *random, double scale, size_t n, double *values) {
  for (size_t i = 0; i < n; i++) values[i] += scale * ks_random_normal(random);
  return KS_OK;
}

KS_EXPORT(linspace, double start, double stop, size_t n, double *values) {
  for (size_t i = 0; i < n; i++) values[i] = ks_spaced(start, stop, n, i);
  return ks_all_finite(n, values) ? KS_OK : KS_NOT_FINITE;
}

KS_EXPORT(geomspace, double start, double stop, size_t n, double *values) {
  const double first = log10(fabs(start));
  const double last = log10(fabs(stop));
  for (size_t i = 0; i < n; i++) values[i] = copysign(pow(10, ks_spaced(first, last, n, i)), start);
  return KS_OK;
}
