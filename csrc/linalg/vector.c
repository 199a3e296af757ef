#include "linalg/vector.h"

#include "base/simd.h"

// Four running sums hide the latency of an addition.
double ks_dot(size_t n, const double *x, const double *y) {
  f64x2 sum0 = {0, 0}, sum1 = sum0, sum2 = sum0, sum3 = sum0;
  size_t i = 0;
  for (; i + 8 <= n; i += 8) {
    sum0 += f64x2_load(x + i) * f64x2_load(y + i);
    sum1 += f64x2_load(x + i + 2) * f64x2_load(y + i + 2);
    sum2 += f64x2_load(x + i + 4) * f64x2_load(y + i + 4);
    sum3 += f64x2_load(x + i + 6) * f64x2_load(y + i + 6);
  }
  for (; i + 2 <= n; i += 2) sum0 += f64x2_load(x + i) * f64x2_load(y + i);
  const double total = f64x2_sum((sum0 + sum1) + (sum2 + sum3));
  return i < n ? total + x[i] * y[i] : total;
}

double ks_norm(size_t n, const double *x) {
  return sqrt(ks_dot(n, x, x));
}

double ks_sum(size_t n, const double *x) {
  f64x2 sum0 = {0, 0}, sum1 = sum0;
  size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    sum0 += f64x2_load(x + i);
    sum1 += f64x2_load(x + i + 2);
  }
  double total = f64x2_sum(sum0 + sum1);
  for (; i < n; i++) total += x[i];
  return total;
}

double ks_max_abs(size_t n, const double *x) {
  f64x2 largest = f64x2_splat(n % 2 ? fabs(x[n - 1]) : 0);
  for (size_t i = 0; i + 2 <= n; i += 2) largest = f64x2_max(largest, f64x2_abs(f64x2_load(x + i)));
  return largest[0] > largest[1] ? largest[0] : largest[1];
}

// x * 0 is NaN exactly when x is not finite.
bool ks_all_finite(size_t n, const double *x) {
  const f64x2 zero = {0, 0};
  mask64x2 bad = {0, 0};
  for (size_t i = 0; i + 2 <= n; i += 2) bad |= f64x2_load(x + i) * zero != zero;
  return !mask64x2_any(bad) && (n % 2 == 0 || isfinite(x[n - 1]));
}

void ks_add_scaled(size_t n, double factor, const double *x, double *y) {
  const f64x2 factors = f64x2_splat(factor);
  size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    f64x2_store(y + i, f64x2_load(y + i) + factors * f64x2_load(x + i));
    f64x2_store(y + i + 2, f64x2_load(y + i + 2) + factors * f64x2_load(x + i + 2));
  }
  for (; i < n; i++) y[i] += factor * x[i];
}

void ks_scale(size_t n, double factor, double *x) {
  const f64x2 factors = f64x2_splat(factor);
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(x + i, factors * f64x2_load(x + i));
  if (n % 2) x[n - 1] *= factor;
}

void ks_multiply(size_t n, const double *x, double *y) {
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(y + i, f64x2_load(x + i) * f64x2_load(y + i));
  if (n % 2) y[n - 1] *= x[n - 1];
}

void ks_shift(size_t n, double offset, double *x) {
  const f64x2 offsets = f64x2_splat(offset);
  for (size_t i = 0; i + 2 <= n; i += 2) f64x2_store(x + i, offsets + f64x2_load(x + i));
  if (n % 2) x[n - 1] += offset;
}

// Here and below, four rows at a time share each load of the vector.
void ks_dot_rows(ks_matrix A, const double *x, double *dots) {
  size_t i = 0;
  for (; i + 4 <= A.rows; i += 4) {
    const double *row0 = ks_row(A, i), *row1 = row0 + A.stride, *row2 = row1 + A.stride,
                 *row3 = row2 + A.stride;
    f64x2 sum0 = {0, 0}, sum1 = sum0, sum2 = sum0, sum3 = sum0;
    size_t j = 0;
    for (; j + 2 <= A.cols; j += 2) {
      const f64x2 pair = f64x2_load(x + j);
      sum0 += pair * f64x2_load(row0 + j);
      sum1 += pair * f64x2_load(row1 + j);
      sum2 += pair * f64x2_load(row2 + j);
      sum3 += pair * f64x2_load(row3 + j);
    }
    f64x2_store(dots + i, f64x2_firsts(sum0, sum1) + f64x2_seconds(sum0, sum1));
    f64x2_store(dots + i + 2, f64x2_firsts(sum2, sum3) + f64x2_seconds(sum2, sum3));
    for (size_t row = i; j < A.cols && row < i + 4; row++) dots[row] += ks_row(A, row)[j] * x[j];
  }
  for (; i < A.rows; i++) dots[i] = ks_dot(A.cols, ks_row(A, i), x);
}

void ks_subtract_combination(ks_matrix A, const double *factors, double *y) {
  size_t i = 0;
  for (; i + 4 <= A.rows; i += 4) {
    const double *row0 = ks_row(A, i), *row1 = row0 + A.stride, *row2 = row1 + A.stride,
                 *row3 = row2 + A.stride;
    const f64x2 factor0 = f64x2_splat(factors[i]), factor1 = f64x2_splat(factors[i + 1]),
                factor2 = f64x2_splat(factors[i + 2]), factor3 = f64x2_splat(factors[i + 3]);
    size_t j = 0;
    for (; j + 2 <= A.cols; j += 2) {
      const f64x2 sum = (factor0 * f64x2_load(row0 + j) + factor1 * f64x2_load(row1 + j)) +
                        (factor2 * f64x2_load(row2 + j) + factor3 * f64x2_load(row3 + j));
      f64x2_store(y + j, f64x2_load(y + j) - sum);
    }
    for (size_t row = i; j < A.cols && row < i + 4; row++) y[j] -= factors[row] * ks_row(A, row)[j];
  }
  for (; i < A.rows; i++) ks_add_scaled(A.cols, -factors[i], ks_row(A, i), y);
}

void ks_add_products(size_t n, const double *x, const double *y, double *sums) {
  for (size_t i = 0; i + 2 <= n; i += 2)
    f64x2_store(sums + i, f64x2_load(sums + i) + f64x2_load(x + i) * f64x2_load(y + i));
  if (n % 2) sums[n - 1] += x[n - 1] * y[n - 1];
}
