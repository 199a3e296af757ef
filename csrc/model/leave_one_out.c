// With G = (K + alpha I)^-1, leaving out row i gives the residual (G y)_i / G_ii. Reduce K = Q T Q' once, and
// let q be row i of Q and z = (T + alpha I)^-1 q. Then G_ii = z.q and (G y)_i = z.Q'y, which is O(n) work for
// a row and an alpha. No eigenvectors are needed.
#include "model/leave_one_out.h"

#include "base/size.h"
#include "linalg/eigen.h"
#include "linalg/vector.h"
#include "linalg/weights.h"

#include <float.h>
#include <math.h>

enum { BLOCK_ROWS = 32 };

static void summarise_spectrum(size_t n, double alpha, ks_spectrum spectrum, size_t k) {
  double largest = 0, smallest = INFINITY, freedom = 0;
  for (size_t i = 0; i < n; i++) {
    const double shifted = spectrum.eigenvalues[i] + alpha;
    largest = fmax(largest, fabs(shifted));
    smallest = fmin(smallest, fabs(shifted));
    freedom += spectrum.eigenvalues[i] / shifted;
  }
  const bool singular = smallest <= (double)n * DBL_EPSILON * largest;
  spectrum.conditions[k] = singular ? INFINITY : largest / smallest;
  spectrum.degrees_of_freedom[k] = singular ? NAN : freedom;
}

// Leaves T in the arena.
static ks_status reduce(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_spectrum spectrum,
                        ks_tridiagonal *T) {
  const size_t n = problem->X.rows;
  *T = ks_take_tridiagonal(arena, ks_take_matrix(arena, n, n));
  const ks_lower K = ks_take_lower(arena, n);
  KS_TRY(arena->status);
  KS_TRY(ks_weighted_gram(arena, problem, K));
  KS_TRY(ks_tridiagonalise(arena, K, NULL, T));
  KS_TRY(ks_tridiagonal_eigenvalues(arena, T, spectrum.eigenvalues));
  for (size_t k = 0; k < problem->alpha_count; k++) summarise_spectrum(n, problem->alphas[k], spectrum, k);
  return KS_OK;
}

ks_status ks_gram_spectrum(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_spectrum spectrum) {
  const size_t mark = arena->used;
  ks_tridiagonal T;
  KS_TRY(reduce(arena, problem, spectrum, &T));
  ks_release(arena, mark);
  return KS_OK;
}

// Each column of `rows` is a q, and that of `solved` its z. Writes the residuals, a row for each target.
static void find_residuals(ks_matrix rows, ks_matrix solved, ks_matrix coordinates, ks_matrix residuals) {
  double diagonal[BLOCK_ROWS] = {0};
  for (size_t i = 0; i < rows.rows; i++)
    ks_add_products(rows.cols, ks_row(rows, i), ks_row(solved, i), diagonal);
  ks_fill(residuals, 0);
  for (size_t o = 0; o < residuals.rows; o++) {
    double *row = ks_row(residuals, o);
    ks_subtract_combination(solved, ks_row(coordinates, o), row);
    for (size_t j = 0; j < residuals.cols; j++) row[j] /= -diagonal[j];
  }
}

static ks_status find_all_residuals(ks_arena *arena, const ks_kernel_ridge_problem *problem,
                                    const ks_tridiagonal *T, const double *conditions, ks_matrix residuals) {
  const size_t n = T->n, outputs = problem->targets.rows;
  ks_matrix rows = ks_take_matrix(arena, n, BLOCK_ROWS), solved = ks_take_matrix(arena, n, BLOCK_ROWS);
  const ks_matrix coordinates = ks_take_matrix(arena, outputs, n);
  KS_TRY(arena->status);
  ks_copy(problem->targets, coordinates);
  ks_weigh_columns(coordinates, problem->row_weights);
  for (size_t o = 0; o < outputs; o++) ks_to_basis(&T->basis, ks_view(ks_row(coordinates, o), n, 1));

  ks_fill(residuals, NAN);
  for (size_t first = 0; first < n; first += BLOCK_ROWS) {
    rows.cols = solved.cols = ks_min_size(BLOCK_ROWS, n - first);
    ks_fill(rows, 0);
    for (size_t j = 0; j < rows.cols; j++) ks_row(rows, first + j)[j] = 1;
    ks_to_basis(&T->basis, rows);
    for (size_t k = 0; k < problem->alpha_count; k++) {
      if (isinf(conditions[k])) continue;
      ks_copy(rows, solved);
      KS_TRY(ks_solve_tridiagonal(arena, T, problem->alphas[k], solved));
      find_residuals(rows, solved, coordinates, ks_block(residuals, k * outputs, first, outputs, rows.cols));
    }
  }
  return KS_OK;
}

ks_status ks_leave_one_out(ks_arena *arena, const ks_kernel_ridge_problem *problem, ks_spectrum spectrum,
                           ks_matrix predictions, double *mean_squared_errors) {
  const size_t n = problem->X.rows, outputs = problem->targets.rows;
  KS_REQUIRE(outputs > 0 && problem->targets.cols == n);
  KS_REQUIRE(ks_has_shape(predictions, ks_product(problem->alpha_count, outputs), n));
  const size_t mark = arena->used;
  ks_tridiagonal T;
  KS_TRY(reduce(arena, problem, spectrum, &T));
  KS_TRY(find_all_residuals(arena, problem, &T, spectrum.conditions, predictions));

  for (size_t k = 0; k < problem->alpha_count; k++) {
    double squares = 0;
    for (size_t o = 0; o < outputs; o++) {
      double *row = ks_row(predictions, k * outputs + o);
      squares += ks_dot(n, row, row);
      for (size_t i = 0; problem->row_weights && i < n; i++) row[i] /= sqrt(problem->row_weights[i]);
      ks_scale(n, -1, row);
      ks_add_scaled(n, 1, ks_row(problem->targets, o), row);
    }
    if (!isfinite(squares) && isfinite(spectrum.conditions[k])) return KS_NOT_FINITE;
    mean_squared_errors[k] = squares / (ks_total_weight(n, problem->row_weights) * (double)outputs);
  }
  ks_release(arena, mark);
  return KS_OK;
}
