#include "linalg/conjugate.h"

#include "linalg/orthogonal.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>
#include <string.h>

// The backward error that a solution may have: about what Cholesky leaves.
static const double LARGEST_BACKWARD_ERROR = 8 * DBL_EPSILON;

// The first stretch of the steps is a trial. The solve goes on only if a few more such stretches, which cost
// about as much as ks_solve_mixed, seem to be enough.
enum { STRETCHES = 24, FURTHER_STRETCHES = 8 };

// At most m eigenvalues exceed trace / m. Spending a step on each, and 16 sqrt(trace / (m shift)) on the
// rest, bounds the steps by 12 cbrt(trace / shift). The slowest kernel matrices take half of that, and most a
// quarter.
bool ks_has_few_steps(double trace, double shift, size_t steps) {
  const double root = (double)steps / 5;
  return trace + shift < root * root * root * shift;
}

// Either little of the trace is left outside the directions taken, or the squared residual is falling fast
// enough.
static bool is_promising(double trace_left, double shift, double fall, size_t stretch) {
  double expected_fall = fall;
  for (int further = 0; further < FURTHER_STRETCHES; further++) expected_fall *= fall;
  return expected_fall < DBL_EPSILON * DBL_EPSILON ||
         ks_has_few_steps(trace_left, shift, FURTHER_STRETCHES * stretch);
}

static void shifted_product(ks_lower A, double shift, const double *x, double *product) {
  ks_symmetric_product(A, 0, x, product);
  ks_add_scaled(A.n, shift, x, product);
}

ks_status ks_conjugate_gradients(ks_arena *arena, ks_lower A, double shift, const double *b,
                                 size_t most_steps, double *x, bool *solved) {
  const size_t n = A.n, bytes = n * sizeof *x;
  const size_t mark = arena->used;
  double *direction = ks_take_zeros(arena, ks_padded(n)), *product = ks_take_doubles(arena, ks_padded(n));
  double *residual = ks_take_doubles(arena, n), *overlaps = ks_take_doubles(arena, most_steps);
  ks_matrix earlier = ks_take_matrix(arena, most_steps, n);
  KS_TRY(arena->status);
  memcpy(residual, b, bytes);
  double unit = 1;
  KS_TRY(ks_normalise(ks_view(residual, 1, n), &unit));
  memcpy(direction, residual, bytes);
  memset(x, 0, bytes);

  double square = ks_dot(n, residual, residual), largest_eigenvalue = 0;
  const double start = square, enough = DBL_EPSILON * DBL_EPSILON * square;
  const size_t trial = most_steps / STRETCHES + 1;
  double trace_left = ks_trace(A);
  for (earlier.rows = 0; square > enough && earlier.rows < most_steps;) {
    if (earlier.rows == trial && !is_promising(trace_left, shift, square / start, trial)) break;
    double *latest = ks_row(earlier, earlier.rows++);
    memcpy(latest, residual, bytes);
    ks_scale(n, 1 / sqrt(square), latest);

    shifted_product(A, shift, direction, product);
    const double step = square / ks_dot(n, direction, product);
    largest_eigenvalue = fmax(largest_eigenvalue, 1 / step);
    ks_add_scaled(n, step, direction, x);
    ks_add_scaled(n, -step, product, residual);
    // Residuals are orthogonal only in exact arithmetic. Left to drift, they find each large eigenvalue many
    // times over.
    ks_dot_rows(earlier, residual, overlaps);
    ks_subtract_combination(earlier, overlaps, residual);

    const double previous = square;
    square = ks_dot(n, residual, residual);
    // The diagonal of Lanczos' tridiagonal matrix, from the coefficients of this method.
    trace_left -= (1 + square / previous) / step - shift;
    ks_scale(n, square / previous, direction);
    ks_add_scaled(n, 1, residual, direction);
  }

  memcpy(direction, x, bytes);
  shifted_product(A, shift, direction, product);
  ks_add_scaled(n, -1 / unit, b, product);
  *solved =
      square <= enough && ks_norm(n, product) <= LARGEST_BACKWARD_ERROR * largest_eigenvalue * ks_norm(n, x);
  ks_scale(n, unit, x);
  ks_release(arena, mark);
  return KS_OK;
}
