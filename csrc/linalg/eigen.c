// Householder reduction to tridiagonal form, then implicit QR steps with Wilkinson's shift
// (Golub and Van Loan, Matrix Computations, section 8.3).
#include "linalg/eigen.h"

#include "base/simd.h"
#include "linalg/vector.h"

#include <float.h>

// Two or three steps settle an eigenvalue.
enum { STEPS_PER_VALUE = 30 };

// A reflection I - v v' changes the rest of the matrix by -(v w' + w v'), where w = A v - (v' A v / 2) v.
typedef struct {
  const double *v;
  double *w;
} reflection;

// Applies the previous reflection to row i, right of the diagonal, and adds the row's share of A v for the
// next. Doing both in one pass halves the memory traffic.
static void update_row(size_t n, size_t i, double *row, reflection previous, reflection next) {
  const double *v = previous.v, *w = previous.w;
  row[i] -= 2 * v[i] * w[i];
  double along_row = row[i] * next.v[i];
  size_t j = i + 1;
  if ((n - j) % 2) {
    row[j] -= v[i] * w[j] + w[i] * v[j];
    along_row += row[j] * next.v[j];
    next.w[j] += row[j] * next.v[i];
    j++;
  }
  const f64x2 v_i = f64x2_splat(v[i]), w_i = f64x2_splat(w[i]), next_v_i = f64x2_splat(next.v[i]);
  f64x2 sums = {0, 0};
  for (; j < n; j += 2) {
    const f64x2 entries = f64x2_load(row + j) - (v_i * f64x2_load(w + j) + w_i * f64x2_load(v + j));
    f64x2_store(row + j, entries);
    sums += entries * f64x2_load(next.v + j);
    f64x2_store(next.w + j, f64x2_load(next.w + j) + entries * next_v_i);
  }
  next.w[i] += along_row + f64x2_sum(sums);
}

// Leaves reflector k in row k of A, right of the diagonal.
static ks_status tridiagonalise(ks_arena *arena, ks_matrix A, double *diagonal, double *beside) {
  const size_t n = A.rows;
  const size_t mark = arena->used;
  double *spare = ks_take_doubles(arena, n);
  reflection previous = {ks_take_zeros(arena, n), ks_take_zeros(arena, n)};
  KS_TRY(arena->status);
  for (size_t k = 0; k < n; k++) {
    double *row = ks_row(A, k);
    ks_add_scaled(n - k, -previous.v[k], previous.w + k, row + k);
    ks_add_scaled(n - k, -previous.w[k], previous.v + k, row + k);
    diagonal[k] = row[k];
    const size_t first = k + 1, rest = n - first;
    if (rest == 0) break;

    beside[k] = ks_make_reflector(rest, row + first);
    const reflection next = {row, spare};
    ks_fill(ks_view(next.w + first, 1, rest), 0);
    for (size_t i = first; i < n; i++) update_row(n, i, ks_row(A, i), previous, next);
    ks_add_scaled(rest, -ks_dot(rest, row + first, next.w + first) / 2, row + first, next.w + first);
    spare = previous.w;
    previous = next;
  }
  ks_release(arena, mark);
  return KS_OK;
}

// One step on the unreduced block from `low` to `high`, with diagonal d and off-diagonal e.
static void qr_step(ks_arena *arena, double *d, double *e, size_t low, size_t high, ks_orthogonal *V) {
  const double half_gap = (d[high - 1] - d[high]) / 2, square = e[high - 1] * e[high - 1];
  const double shift = d[high] - square / (half_gap + copysign(sqrt(half_gap * half_gap + square), half_gap));
  double x = d[low] - shift, bulge = e[low];
  for (size_t k = low; k < high; k++) {
    double r = 0;
    const ks_rotation rotation = ks_make_rotation(k, k + 1, x, bulge, &r);
    ks_record_rotation(arena, V, rotation);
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

ks_status ks_symmetric_eigen(ks_arena *arena, ks_matrix A, ks_eigen *eigen) {
  const size_t n = A.rows;
  KS_REQUIRE(n > 0 && A.cols == n);
  *eigen = (ks_eigen){ks_take_doubles(arena, n), {.reflectors = ks_block(A, 0, 0, n - 1, n), .offset = 1}};
  double *beside = ks_take_zeros(arena, n);
  KS_TRY(arena->status);
  double scale = 1;
  KS_TRY(ks_normalise(A, &scale));
  KS_TRY(tridiagonalise(arena, A, eigen->values, beside));
  KS_TRY(diagonalise(arena, n, eigen->values, beside, &eigen->vectors));
  ks_sort_descending(arena, n, eigen->values, &eigen->vectors, NULL);
  ks_scale(n, scale, eigen->values);
  return arena->status;
}
