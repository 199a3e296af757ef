// Householder reduction to bidiagonal form, then Golub and Kahan's implicit QR steps
// (Golub and Van Loan, Matrix Computations, section 8.6).
//
// The work is done on the tall orientation of the matrix, stored transposed so that its long columns are
// contiguous. One that is much taller than wide is first made triangular, which goes at the speed of a matrix
// product (Chan, 1982).
#include "linalg/svd.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>

enum { STEPS_PER_VALUE = 30, BLOCK_COLUMNS = 32 };

// The tall matrix is long_side * B * short_side', with diagonal d and superdiagonal e in B.
typedef struct {
  double *d, *e;
  ks_orthogonal *long_side, *short_side;
} bidiagonal;

// Here and below, row k of `columns` is column k of the tall matrix, and ends up holding the reflector that
// cleared it. `triangle` gets the columns of R.
static ks_status triangulate(ks_arena *arena, ks_matrix columns, ks_matrix triangle) {
  const size_t n = columns.rows, m = columns.cols;
  ks_fill(triangle, 0);
  for (size_t first = 0; first < n; first += BLOCK_COLUMNS) {
    const size_t end = ks_min_size(first + BLOCK_COLUMNS, n);
    for (size_t k = first; k < end; k++) {
      double *column = ks_row(columns, k);
      for (size_t l = first; l < k; l++) {
        const double *v = ks_row(columns, l) + l;
        ks_add_scaled(m - l, -ks_dot(m - l, v, column + l), v, column + l);
      }
      memcpy(ks_row(triangle, k), column, k * sizeof *column);
      ks_row(triangle, k)[k] = ks_make_reflector(m - k, column + k);
    }
    if (end < n)
      KS_TRY(ks_reflect_rows(arena, ks_block(columns, first, first, end - first, m - first), false,
                             ks_block(columns, end, first, n - end, m - first)));
  }
  return KS_OK;
}

// y += a x + b z
static void add_two(size_t n, double a, const double *x, double b, const double *z, double *y) {
  for (size_t i = 0; i + 2 <= n; i += 2)
    f64x2_store(y + i, f64x2_load(y + i) + (a * f64x2_load(x + i) + b * f64x2_load(z + i)));
  if (n % 2) y[n - 1] += a * x[n - 1] + b * z[n - 1];
}

// A step's two reflections, v from the left and u from the right, change the later columns in one pass.
static ks_status bidiagonalise(ks_arena *arena, ks_matrix columns, bidiagonal B) {
  const size_t n = columns.rows, m = columns.cols, mark = arena->used;
  double *along_v = ks_take_doubles(arena, n), *against_u = ks_take_doubles(arena, m);
  KS_TRY(arena->status);
  for (size_t k = 0; k < n; k++) {
    double *v = ks_row(columns, k) + k;
    B.d[k] = ks_make_reflector(m - k, v);
    if (k + 1 == n) break;
    const size_t later = n - k - 1, rest = m - k - 1;
    double *u = ks_row(B.short_side->reflectors, k) + k + 1;
    ks_dot_rows(ks_block(columns, k + 1, k, later, m - k), v, along_v);
    for (size_t j = 0; j < later; j++) u[j] = ks_row(columns, k + 1 + j)[k] - along_v[j] * v[0];
    B.e[k] = ks_make_reflector(later, u);

    const ks_matrix corner = ks_block(columns, k + 1, k + 1, later, rest);
    memcpy(against_u, v + 1, rest * sizeof *v);
    ks_scale(rest, ks_dot(later, u, along_v), against_u);
    ks_subtract_combination(corner, u, against_u);
    for (size_t j = 0; j < later; j++) add_two(rest, -along_v[j], v + 1, u[j], against_u, ks_row(corner, j));
  }
  ks_release(arena, mark);
  return KS_OK;
}

// The eigenvalue of the last 2 x 2 block of B'B that is nearer to its last entry.
static double wilkinson_shift(bidiagonal B, size_t low, size_t high) {
  const double above = high - 1 > low ? B.e[high - 2] : 0;
  const double first = B.d[high - 1] * B.d[high - 1] + above * above;
  const double last = B.d[high] * B.d[high] + B.e[high - 1] * B.e[high - 1];
  const double coupling = B.d[high - 1] * B.e[high - 1], half_gap = (first - last) / 2;
  return last - coupling * coupling / (half_gap + copysign(hypot(half_gap, coupling), half_gap));
}

static void turn(ks_rotation rotation, double *x, double *z) {
  const double turned = rotation.c * *x + rotation.s * *z;
  *z = rotation.c * *z - rotation.s * *x;
  *x = turned;
}

static void qr_step(ks_arena *arena, bidiagonal B, size_t low, size_t high) {
  double *d = B.d, *e = B.e;
  double x = d[low] * d[low] - wilkinson_shift(B, low, high), bulge = d[low] * e[low];
  for (size_t k = low; k < high; k++) {
    double r = 0;
    const ks_rotation of_columns = ks_make_rotation(k, k + 1, x, bulge, &r);
    ks_record_rotation(arena, B.short_side, of_columns);
    if (k > low) e[k - 1] = r;
    bulge = 0;
    turn(of_columns, &d[k], &e[k]);
    turn(of_columns, &bulge, &d[k + 1]);

    const ks_rotation of_rows = ks_make_rotation(k, k + 1, d[k], bulge, &d[k]);
    ks_record_rotation(arena, B.long_side, of_rows);
    bulge = 0;
    turn(of_rows, &e[k], &d[k + 1]);
    if (k + 1 < high) turn(of_rows, &bulge, &e[k + 1]);
    x = e[k];
  }
}

// A zero on the diagonal stalls the QR steps. Rotating away the entry beside it splits the block instead.
static void split_at_zero(ks_arena *arena, bidiagonal B, size_t zero, size_t low, size_t high) {
  const bool along_row = zero < high;
  double *beside = along_row ? &B.e[zero] : &B.e[high - 1];
  double stray = *beside;
  B.d[zero] = *beside = 0;
  const size_t steps = along_row ? high - zero : high - low;
  for (size_t step = 1; step <= steps; step++) {
    const size_t k = along_row ? zero + step : high - step;
    const ks_rotation rotation = ks_make_rotation(k, zero, B.d[k], stray, &B.d[k]);
    ks_record_rotation(arena, along_row ? B.long_side : B.short_side, rotation);
    stray = 0;
    if (step < steps) turn(rotation, along_row ? &B.e[k] : &B.e[k - 1], &stray);
  }
}

static ks_status diagonalise(ks_arena *arena, size_t n, bidiagonal B) {
  const double negligible = DBL_EPSILON / 4 * (ks_max_abs(n, B.d) + ks_max_abs(n - 1, B.e));
  size_t steps = 0;
  for (size_t high = n - 1; high > 0;) {
    size_t low = high;
    while (low > 0 && fabs(B.e[low - 1]) > negligible) low--;
    size_t zero = low;
    while (zero <= high && fabs(B.d[zero]) > negligible) zero++;
    if (low == high)
      high--;
    else if (steps++ >= STEPS_PER_VALUE * n)
      return KS_NO_CONVERGENCE;
    else if (zero <= high)
      split_at_zero(arena, B, zero, low, high);
    else
      qr_step(arena, B, low, high);
    KS_TRY(arena->status);
  }
  for (uint32_t k = 0; k < n; k++) {
    if (B.d[k] < 0) ks_record_rotation(arena, B.short_side, (ks_rotation){k, k, -1, 0});
    B.d[k] = fabs(B.d[k]);
  }
  return arena->status;
}

ks_status ks_decompose_svd(ks_arena *arena, ks_matrix A, ks_svd *svd) {
  const size_t n = ks_min_size(A.rows, A.cols), m = ks_max_size(A.rows, A.cols);
  KS_REQUIRE(n > 0);
  const bool tall = A.rows >= A.cols;
  *svd = (ks_svd){.count = n, .values = ks_take_doubles(arena, n)};
  const bidiagonal B = {svd->values, ks_take_zeros(arena, n), tall ? &svd->left : &svd->right,
                        tall ? &svd->right : &svd->left};
  const ks_matrix columns = ks_take_matrix(arena, n, m);
  *B.long_side = (ks_orthogonal){.reflectors = columns};
  *B.short_side = (ks_orthogonal){.reflectors = ks_take_matrix(arena, n - 1, n), .offset = 1};
  if (n > BLOCK_COLUMNS && 2 * m > 3 * n)
    *B.long_side = (ks_orthogonal){.reflectors = ks_take_matrix(arena, n, n), .outer = columns};
  KS_TRY(arena->status);

  if (tall)
    ks_transpose(A, columns);
  else
    ks_copy(A, columns);
  double scale = 1;
  KS_TRY(ks_normalise(columns, &scale));
  if (B.long_side->outer.rows > 0) KS_TRY(triangulate(arena, columns, B.long_side->reflectors));
  KS_TRY(bidiagonalise(arena, B.long_side->reflectors, B));
  KS_TRY(diagonalise(arena, n, B));
  ks_sort_descending(arena, n, svd->values, &svd->left, &svd->right);
  ks_scale(n, scale, svd->values);
  return arena->status;
}
