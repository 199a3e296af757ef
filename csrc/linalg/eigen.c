// Householder reduction to tridiagonal form, then implicit QR steps with Wilkinson's shift
// (Golub and Van Loan, Matrix Computations, section 8.3).
#include "linalg/eigen.h"

#include "linalg/vector.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Two or three steps settle an eigenvalue.
enum { STEPS_PER_VALUE = 30 };

// One step on the unreduced block from `low` to `high`, with diagonal d and off-diagonal e.
static void qr_step(ks_arena *arena, double *d, double *e, size_t low, size_t high, ks_orthogonal *V) {
  const double half_gap = (d[high - 1] - d[high]) / 2, square = e[high - 1] * e[high - 1];
  const double shift = d[high] - square / (half_gap + copysign(sqrt(half_gap * half_gap + square), half_gap));
  double x = d[low] - shift, bulge = e[low];
  for (size_t k = low; k < high; k++) {
    double r = 0;
    const ks_rotation rotation = ks_make_rotation(k, k + 1, x, bulge, &r);
    if (V) ks_record_rotation(arena, V, rotation);
    const double c = rotation.c, s = rotation.s;
    if (k > low) e[k - 1] = r;
    const double mixed = s * (d[k + 1] - d[k]) + 2 * c * e[k];
    d[k] += s * mixed;
    d[k + 1] -= s * mixed;
    x = e[k] = c * mixed - e[k];
    if (k + 1 < high) {
      bulge = s * e[k + 1];
      e[k + 1] *= c;
    }
  }
}

static ks_status diagonalise(ks_arena *arena, size_t n, double *d, double *e, ks_orthogonal *V) {
  const double negligible = DBL_EPSILON / 2 * (ks_max_abs(n, d) + ks_max_abs(n - 1, e));
  size_t steps = 0;
  for (size_t high = n - 1; high > 0;) {
    size_t low = high;
    while (low > 0 && fabs(e[low - 1]) > negligible) low--;
    if (low == high)
      high--;
    else if (steps++ < STEPS_PER_VALUE * n)
      qr_step(arena, d, e, low, high, V);
    else
      return KS_NO_CONVERGENCE;
    KS_TRY(arena->status);
  }
  return KS_OK;
}

// Appends the rotations to V, unless it is NULL.
static ks_status find_eigenvalues(ks_arena *arena, const ks_tridiagonal *T, double *values,
                                  ks_orthogonal *V) {
  double *beside = ks_take_doubles(arena, T->n);
  KS_TRY(arena->status);
  memcpy(values, T->diagonal, T->n * sizeof *values);
  memcpy(beside, T->beside, T->n * sizeof *beside);
  KS_TRY(diagonalise(arena, T->n, values, beside, V));
  ks_sort_descending(arena, T->n, values, V, NULL);
  ks_scale(T->n, T->scale, values);
  return arena->status;
}

ks_status ks_tridiagonal_eigenvalues(ks_arena *arena, const ks_tridiagonal *T, double *values) {
  const size_t mark = arena->used;
  KS_TRY(find_eigenvalues(arena, T, values, NULL));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_symmetric_eigen(ks_arena *arena, ks_matrix A, ks_eigen *eigen) {
  const size_t n = A.rows;
  KS_REQUIRE(n > 0 && A.cols == n);
  eigen->values = ks_take_doubles(arena, n);
  ks_tridiagonal T = ks_take_tridiagonal(arena, A);
  const size_t mark = arena->used;
  const ks_lower lower = ks_take_lower(arena, n);
  KS_TRY(arena->status);
  ks_lower_from(A, lower);
  KS_TRY(ks_tridiagonalise(arena, lower, NULL, &T));
  ks_release(arena, mark);
  eigen->vectors = T.basis;
  return find_eigenvalues(arena, &T, eigen->values, &eigen->vectors);
}
