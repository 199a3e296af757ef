#include "linalg/weights.h"

#include "base/simd.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>

double ks_total_weight(size_t n, const double *weights) {
  return weights ? ks_sum(n, weights) : (double)n;
}

double ks_weighted_sum(size_t n, const double *weights, const double *x) {
  return weights ? ks_dot(n, weights, x) : ks_sum(n, x);
}

double ks_weighted_squares(size_t n, const double *weights, const double *x) {
  if (!weights) return ks_dot(n, x, x);
  f64x2 sum = {n % 2 ? weights[n - 1] * x[n - 1] * x[n - 1] : 0, 0};
  for (size_t i = 0; i + 2 <= n; i += 2)
    sum += f64x2_load(weights + i) * f64x2_load(x + i) * f64x2_load(x + i);
  return f64x2_sum(sum);
}

const double *ks_rescale_weights(size_t n, double *weights) {
  if (!weights) return NULL;
  const double factor = ldexp(1, -ilogb(fmax(ks_max_abs(n, weights), DBL_MIN)));
  for (size_t i = 0; i < n; i++) weights[i] = fmax(factor * weights[i], DBL_MIN);
  return weights;
}

void ks_weigh_rows(ks_matrix A, const double *weights) {
  for (size_t i = 0; weights && i < A.rows; i++) ks_scale(A.cols, sqrt(weights[i]), ks_row(A, i));
}

void ks_weigh_columns(ks_matrix A, const double *weights) {
  for (size_t i = 0; weights && i < A.rows; i++)
    for (size_t j = 0; j < A.cols; j++) ks_row(A, i)[j] *= sqrt(weights[j]);
}
