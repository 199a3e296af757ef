// L diag(signs) L' is found without exchanging rows, and iterative refinement wins back the digits that this
// costs.
#include "linalg/indefinite.h"

#include "base/random.h"
#include "linalg/cholesky.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_REFINEMENTS = 6, ESTIMATE_STEPS = 3 };
static const double LARGEST_BACKWARD_ERROR = 8 * DBL_EPSILON;

typedef struct {
  ks_lower A, factor;
  double shift, largest_eigenvalue;
  double *signs, *x, *residual; // padded with zeros
} signed_system;

// residual = b - (A + shift I) x, where NULL stands for a b of zeros.
static void find_residual(const signed_system *system, const double *b) {
  const size_t n = system->A.n;
  ks_symmetric_product(system->A, 0, system->x, system->residual);
  ks_add_scaled(n, system->shift, system->x, system->residual);
  ks_scale(n, -1, system->residual);
  if (b) ks_add_scaled(n, 1, b, system->residual);
}

// Overwrites b with the solution.
static bool solve(const signed_system *system, double *b) {
  const size_t n = system->A.n;
  double *x = system->x, *residual = system->residual;
  memset(x, 0, n * sizeof *x);
  memcpy(residual, b, n * sizeof *x);
  for (int step = 0; step < MOST_REFINEMENTS; step++) {
    ks_solve_lower(system->factor, residual);
    ks_multiply(n, system->signs, residual);
    ks_solve_lower_transposed(system->factor, residual);
    ks_add_scaled(n, 1, residual, x);
    find_residual(system, b);
    if (!ks_all_finite(n, residual)) return false;
    if (ks_max_abs(n, residual) <= LARGEST_BACKWARD_ERROR * system->largest_eigenvalue * ks_max_abs(n, x)) {
      memcpy(b, x, n * sizeof *x);
      return true;
    }
  }
  return false;
}

// By the power method and inverse iteration, from a random vector. On a singular matrix the refinement of
// such a vector fails, even where that of a right-hand side would not.
static double estimate_condition(signed_system *system, double *probe) {
  const size_t n = system->A.n;
  ks_random random;
  ks_random_seed(&random, 0);
  for (size_t i = 0; i < n; i++) system->residual[i] = probe[i] = ks_random_sample(&random) - 0.5;
  for (int step = 0; step < ESTIMATE_STEPS; step++) {
    memcpy(system->x, system->residual, n * sizeof *probe);
    ks_scale(n, 1 / ks_max_abs(n, system->x), system->x);
    find_residual(system, NULL);
  }
  system->largest_eigenvalue = ks_max_abs(n, system->residual);
  for (int step = 0; step < ESTIMATE_STEPS; step++) {
    ks_scale(n, 1 / ks_max_abs(n, probe), probe);
    if (!solve(system, probe)) return INFINITY;
  }
  return system->largest_eigenvalue * ks_max_abs(n, probe);
}

ks_status ks_solve_indefinite(ks_arena *arena, ks_lower A, double shift, ks_matrix sides, ks_matrix solutions,
                              double *condition) {
  const size_t mark = arena->used, padded = ks_padded(A.n);
  signed_system system = {.A = A,
                          .factor = ks_take_lower_copy(arena, A),
                          .shift = shift,
                          .signs = ks_take_doubles(arena, padded),
                          .x = ks_take_zeros(arena, padded),
                          .residual = ks_take_doubles(arena, padded)};
  double *probe = ks_take_doubles(arena, A.n);
  KS_TRY(arena->status);
  ks_add_to_diagonal(system.factor, shift);
  bool factored = false;
  KS_TRY(ks_signed_cholesky(arena, system.factor, system.signs, &factored));
  *condition = factored ? estimate_condition(&system, probe) : INFINITY;
  ks_copy(sides, solutions);
  for (size_t o = 0; isfinite(*condition) && o < solutions.rows; o++)
    if (!solve(&system, ks_row(solutions, o))) *condition = INFINITY;
  ks_release(arena, mark);
  return KS_OK;
}
