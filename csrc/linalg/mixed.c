// The work is done on B = S (A + shift I) S, where the diagonal S gives B a unit diagonal. That keeps the
// entries within the range of single precision, and judges every row's residual alike.
#include "linalg/mixed.h"

#include "linalg/orthogonal.h"
#include "linalg/single.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Of the Frobenius norm of B. Rounding in B x alone leaves about half an epsilon.
static const double LARGEST_BACKWARD_ERROR = 4 * DBL_EPSILON;

// Vectors are padded with zeros.
typedef struct {
  const ks_partly_held *A;
  double shift, norm;
  ks_single factor;
  double *scales, *scaled, *spare_panel;
} scaled_system;

static ks_status find_panel(const scaled_system *B, size_t p, const double **panel) {
  const ks_partly_held *A = B->A;
  const bool is_held = p < ks_panel_count(A->held.n);
  *panel = is_held ? ks_lower_panel(A->held, p) : B->spare_panel;
  return is_held ? KS_OK : A->fill_panel(A->context, p, B->spare_panel);
}

static ks_status factorise(scaled_system *B, bool *factored) {
  const size_t n = B->A->n;
  double squares = 0;
  *factored = false;
  for (size_t p = 0; p < ks_panel_count(n); p++) {
    const double *panel = NULL;
    KS_TRY(find_panel(B, p, &panel));
    for (size_t i = KS_TILE * p; i < KS_TILE * (p + 1) && i < n; i++) {
      const double diagonal = panel[KS_TILE * i + i % KS_TILE] + B->shift;
      if (!(diagonal > 0 && isnormal(diagonal))) return KS_OK;
      B->scales[i] = 1 / sqrt(diagonal);
    }
    squares += ks_set_single_rows(B->factor, p, panel, B->scales);
  }
  B->norm = sqrt(squares + (double)n); // to within a factor of 2
  *factored = isfinite(B->norm) && ks_single_cholesky(B->factor);
  return KS_OK;
}

static ks_status multiply(const scaled_system *B, const double *x, double *product) {
  const size_t n = B->A->n;
  memcpy(B->scaled, x, n * sizeof *x);
  ks_multiply(n, B->scales, B->scaled);
  for (size_t p = 0; p < ks_panel_count(n); p++) {
    const double *panel = NULL;
    KS_TRY(find_panel(B, p, &panel));
    ks_symmetric_panel_product(panel, 0, KS_TILE * p, B->scaled, product);
  }
  ks_add_scaled(n, B->shift, B->scaled, product);
  ks_multiply(n, B->scales, product);
  return KS_OK;
}

// The length of an average row is at most B's largest eigenvalue.
static bool is_negligible(const scaled_system *B, const double *residual, const double *x) {
  const size_t n = B->A->n;
  return ks_norm(n, residual) <= DBL_EPSILON * B->norm / sqrt((double)n) * ks_norm(n, x);
}

// Solves B x = b, for a b of about unit size.
static ks_status iterate(ks_arena *arena, const scaled_system *B, const double *b, size_t most_steps,
                         double *x, bool *solved) {
  const size_t n = B->A->n, padded = ks_single_padded(n), bytes = n * sizeof *x;
  const size_t mark = arena->used;
  double *residual = ks_take_doubles(arena, n), *direction = ks_take_zeros(arena, n);
  double *correction = ks_take_zeros(arena, padded), *product = ks_take_doubles(arena, padded);
  KS_TRY(arena->status);
  memcpy(residual, b, bytes);
  memset(x, 0, bytes);

  double last_energy = INFINITY;
  for (size_t step = 0; step < most_steps && !is_negligible(B, residual, x); step++) {
    memcpy(correction, residual, bytes);
    ks_single_solve(B->factor, correction);
    const double energy = ks_dot(n, residual, correction);
    ks_scale(n, energy / last_energy, direction);
    ks_add_scaled(n, 1, correction, direction);
    last_energy = energy;
    KS_TRY(multiply(B, direction, product));
    const double length = energy / ks_dot(n, direction, product);
    if (!(length > 0 && isfinite(length))) break;
    ks_add_scaled(n, length, direction, x);
    ks_add_scaled(n, -length, product, residual);
  }

  KS_TRY(multiply(B, x, product));
  ks_add_scaled(n, -1, b, product);
  *solved = is_negligible(B, residual, x) &&
            ks_norm(n, product) <= LARGEST_BACKWARD_ERROR * B->norm * ks_norm(n, x);
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_solve_mixed(ks_arena *arena, const ks_partly_held *A, double shift, ks_matrix sides,
                         size_t most_steps, ks_matrix solutions, bool *solved) {
  const size_t n = A->n, padded = ks_padded(n);
  KS_REQUIRE(sides.cols == n && ks_has_shape(solutions, sides.rows, n));
  const size_t mark = arena->used;
  scaled_system B = {.A = A,
                     .shift = shift,
                     .factor = ks_take_single(arena, n),
                     .scales = ks_take_zeros(arena, padded),
                     .scaled = ks_take_zeros(arena, padded),
                     .spare_panel = ks_take_doubles(arena, KS_TILE * padded)};
  double *b = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  KS_TRY(factorise(&B, solved));
  for (size_t o = 0; *solved && o < sides.rows; o++) {
    double *x = ks_row(solutions, o), unit = 1;
    memcpy(b, ks_row(sides, o), n * sizeof *b);
    ks_multiply(n, B.scales, b);
    KS_TRY(ks_normalise(ks_view(b, 1, n), &unit));
    KS_TRY(iterate(arena, &B, b, most_steps, x, solved));
    ks_multiply(n, B.scales, x);
    ks_scale(n, unit, x);
  }
  ks_release(arena, mark);
  return KS_OK;
}
