// Once the data are centred, w = (X'X + alpha I)^-1 X'y = X' (XX' + alpha I)^-1 y. Cholesky solves the
// smaller of these systems. Forming either squares the condition number, so where that would cost too many
// digits, w = V diag(s / (s^2 + alpha)) U'y comes from the singular values of X. Plain least squares
// promises more digits, and so goes that way sooner.
#include "model/ridge.h"

#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/svd.h"
#include "linalg/vector.h"
#include "linalg/weights.h"
#include "model/scaler.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Of a system scaled to a unit diagonal. Above it, Cholesky leaves about eight digits or more.
static const double LEAST_EIGENVALUE = 1e-8;
// For least squares: the least eigenvalue of X'X, as a share of the largest, that leaves twelve digits.
static const double LEAST_SPREAD = 1e-4;
// Up to this many features the singular values are quick enough.
enum { FEW_FEATURES = 32 };
// Centring a sum of squares afterwards may leave this little of it.
static const double LEAST_CENTRED_SHARE = 1e-2;
// At the minimum, the residual is orthogonal to every feature. This much of a cosine is still rounding.
static const double LARGEST_COSINE = 1e-6;
// Within these, of 1 - leverage and of the condition of X'X + alpha I, leave-one-out keeps about eight
// digits.
static const double LEAST_SLACK = 1e-6, LARGEST_CONDITION = 1e13;

// A problem that has neither row weights nor an intercept any more.
typedef struct {
  ks_matrix X, targets;
  double *feature_means, *target_means;
} centred_problem;

// The second pass brings in the row weights. It also removes the rounding of the first means, which on data
// far from the origin would pass for one more direction.
static ks_status centre_columns(ks_arena *arena, ks_matrix A, const double *row_weights, double *means) {
  double *rest = ks_take_zeros(arena, A.cols);
  KS_TRY(arena->status);
  ks_column_means(A, means);
  const double total = ks_total_weight(A.rows, row_weights);
  for (size_t i = 0; i < A.rows; i++) {
    ks_add_scaled(A.cols, -1, means, ks_row(A, i));
    ks_add_scaled(A.cols, (row_weights ? row_weights[i] : 1) / total, ks_row(A, i), rest);
  }
  ks_standardise(A, rest, NULL);
  ks_add_scaled(A.cols, 1, rest, means);
  return KS_OK;
}

static ks_status centre(ks_arena *arena, const ks_linear_problem *problem, centred_problem *centred) {
  const ks_matrix X = problem->X, targets = problem->targets;
  KS_REQUIRE(X.rows > 0 && X.cols > 0 && targets.cols == X.rows);
  *centred = (centred_problem){X, targets, ks_take_zeros(arena, X.cols), ks_take_zeros(arena, targets.rows)};
  KS_TRY(arena->status);
  if (problem->fit_intercept) {
    KS_TRY(centre_columns(arena, X, problem->row_weights, centred->feature_means));
    for (size_t o = 0; o < targets.rows; o++)
      KS_TRY(centre_columns(arena, ks_view(ks_row(targets, o), X.rows, 1), problem->row_weights,
                            centred->target_means + o));
  }
  ks_weigh_rows(X, problem->row_weights);
  ks_weigh_columns(targets, problem->row_weights);
  return KS_OK;
}

static void set_intercepts(const centred_problem *problem, const ks_linear_fits *fits) {
  for (size_t row = 0; row < fits->weights.rows; row++)
    fits->intercepts[row] = problem->target_means[row % problem->targets.rows] -
                            ks_dot(problem->X.cols, problem->feature_means, ks_row(fits->weights, row));
}

// Tests X'(y - X w) = alpha w feature by feature, so that a small feature counts as much as a large one.
static ks_status check_minimum(ks_arena *arena, ks_matrix X, const double *y, double alpha, const double *w,
                               ks_linear_report *report) {
  const size_t mark = arena->used;
  double *slopes = ks_take_zeros(arena, X.cols), *origin = ks_take_zeros(arena, X.cols);
  double *sizes = ks_take_doubles(arena, X.cols);
  KS_TRY(arena->status);
  KS_TRY(ks_column_deviations(arena, X, origin, sizes));
  const double y_size = fmax(ks_max_abs(X.rows, y), DBL_MIN) * (double)X.rows;
  for (size_t i = 0; i < X.rows; i++)
    ks_add_scaled(X.cols, (y[i] - ks_dot(X.cols, ks_row(X, i), w)) / y_size, ks_row(X, i), slopes);
  for (size_t j = 0; j < X.cols; j++) {
    const double size = sizes[j] + sqrt(alpha / (double)X.rows);
    if (sizes[j] > 0 && fabs(slopes[j] - alpha * (w[j] / y_size)) > LARGEST_COSINE * size)
      report->is_inexact = 1;
  }
  ks_release(arena, mark);
  return KS_OK;
}

static ks_status solve_by_svd(ks_arena *arena, const centred_problem *problem, const ks_svd *svd,
                              double alpha, double tol, ks_matrix weights, ks_linear_report *report) {
  const size_t n = problem->X.rows, p = problem->X.cols;
  const size_t mark = arena->used;
  double *coordinates = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  size_t rank = 0;
  while (rank < svd->count && svd->values[rank] > tol * svd->values[0]) rank++;
  *report = (ks_linear_report){.rank = (double)rank};

  ks_fill(weights, 0);
  for (size_t o = 0; o < weights.rows; o++) {
    const double *y = ks_row(problem->targets, o);
    double *w = ks_row(weights, o);
    memcpy(coordinates, y, n * sizeof *y);
    ks_to_basis(&svd->left, ks_view(coordinates, n, 1));
    for (size_t k = 0; k < rank; k++) w[k] = coordinates[k] / (svd->values[k] + alpha / svd->values[k]);
    ks_from_basis(&svd->right, ks_view(w, p, 1));
    KS_TRY(check_minimum(arena, problem->X, y, alpha, w, report));
  }
  ks_release(arena, mark);
  return KS_OK;
}

// (A + alpha I) x = b, for each row b of `sides`.
typedef struct {
  bool is_dual;
  ks_matrix A, sides;
} normal_equations;

static ks_status form_equations(ks_arena *arena, const centred_problem *problem, normal_equations *system) {
  const ks_matrix X = problem->X;
  const bool is_dual = X.rows < X.cols;
  const size_t size = ks_min_size(X.rows, X.cols);
  *system =
      (normal_equations){is_dual, ks_take_matrix(arena, size, size),
                         is_dual ? problem->targets : ks_take_matrix(arena, problem->targets.rows, size)};
  KS_TRY(arena->status);
  if (!is_dual) KS_TRY(ks_gemm(arena, 1, problem->targets, KS_AS_IS, X, KS_AS_IS, 0, system->sides));
  return ks_syrk(arena, 1, X, is_dual ? KS_AS_IS : KS_TRANSPOSED, 0, system->A);
}

// Cholesky does not mind the units of a feature, so its accuracy is judged on a unit diagonal.
static ks_status solve_by_cholesky(ks_arena *arena, const normal_equations *system, double alpha,
                                   ks_matrix solutions, bool *solved) {
  const size_t size = system->A.rows;
  const size_t mark = arena->used;
  const ks_lower L = ks_take_lower(arena, size);
  double *scales = ks_take_doubles(arena, size);
  KS_TRY(arena->status);
  ks_lower_from(system->A, L);
  ks_add_to_diagonal(L, alpha);
  for (size_t i = 0; i < size; i++) {
    scales[i] = 1 / sqrt(*ks_lower_at(L, i, i));
    for (size_t j = 0; j <= i; j++) *ks_lower_at(L, i, j) *= scales[i] * scales[j];
  }
  double smallest = 0;
  if (ks_cholesky(L)) KS_TRY(ks_smallest_eigenvalue(arena, L, &smallest));
  *solved = smallest > LEAST_EIGENVALUE;
  for (size_t o = 0; *solved && o < solutions.rows; o++) {
    double *x = ks_row(solutions, o);
    for (size_t i = 0; i < size; i++) x[i] = scales[i] * ks_row(system->sides, o)[i];
    ks_cholesky_solve(L, x);
    for (size_t i = 0; i < size; i++) x[i] *= scales[i];
  }
  ks_release(arena, mark);
  return KS_OK;
}

// What can be told without X'X, whose diagonal lies among its eigenvalues and must stay well within range.
static ks_status has_even_columns(ks_arena *arena, ks_matrix X, bool *is_even) {
  const size_t mark = arena->used;
  double *squares = ks_take_zeros(arena, X.cols);
  KS_TRY(arena->status);
  for (size_t i = 0; i < X.rows; i++) ks_add_products(X.cols, ks_row(X, i), ks_row(X, i), squares);
  const double largest = ks_max_abs(X.cols, squares);
  *is_even = largest > DBL_EPSILON && largest < 1 / (DBL_EPSILON * DBL_EPSILON);
  for (size_t j = 0; j < X.cols; j++) *is_even = *is_even && squares[j] > LEAST_SPREAD * largest;
  ks_release(arena, mark);
  return KS_OK;
}

// Least squares from X'X, in under half the time, if no singular value is small.
static ks_status solve_well_conditioned(ks_arena *arena, const centred_problem *problem, double tol,
                                        ks_matrix weights, double *singular_values, bool *solved) {
  const size_t mark = arena->used, p = problem->X.cols;
  normal_equations system;
  KS_TRY(form_equations(arena, problem, &system));
  KS_TRY(solve_by_cholesky(arena, &system, 0, weights, solved));
  if (*solved) {
    const ks_lower A = ks_take_lower(arena, p);
    ks_tridiagonal T = ks_take_tridiagonal(arena, system.A);
    KS_TRY(arena->status);
    ks_lower_from(system.A, A);
    KS_TRY(ks_tridiagonalise(arena, A, NULL, &T));
    KS_TRY(ks_tridiagonal_eigenvalues(arena, &T, singular_values));
    *solved = singular_values[p - 1] > fmax(LEAST_SPREAD, tol * tol) * singular_values[0];
  }
  for (size_t o = 0; *solved && o < weights.rows; o++) *solved = ks_all_finite(p, ks_row(weights, o));
  for (size_t k = 0; *solved && k < p; k++) singular_values[k] = sqrt(singular_values[k]);
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_least_squares(ks_arena *arena, const ks_linear_problem *problem, double tol,
                           const ks_linear_fits *fit, double *singular_values) {
  const ks_matrix X = problem->X;
  KS_REQUIRE(ks_has_shape(fit->weights, problem->targets.rows, X.cols) && tol >= 0);
  const size_t mark = arena->used;
  centred_problem centred;
  KS_TRY(centre(arena, problem, &centred));
  bool is_even = false, solved = false;
  if (X.cols > FEW_FEATURES && X.rows > X.cols) KS_TRY(has_even_columns(arena, X, &is_even));
  if (is_even) KS_TRY(solve_well_conditioned(arena, &centred, tol, fit->weights, singular_values, &solved));
  if (solved) {
    *fit->reports = (ks_linear_report){.rank = (double)X.cols};
  } else {
    ks_svd svd;
    KS_TRY(ks_decompose_svd(arena, X, &svd));
    memcpy(singular_values, svd.values, svd.count * sizeof *svd.values);
    KS_TRY(solve_by_svd(arena, &centred, &svd, 0, tol, fit->weights, fit->reports));
  }
  set_intercepts(&centred, fit);
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_ridge(ks_arena *arena, const ks_linear_problem *problem, size_t count, const double *alphas,
                   const ks_linear_fits *fits) {
  const ks_matrix X = problem->X;
  const size_t outputs = problem->targets.rows, size = ks_min_size(X.rows, X.cols);
  KS_REQUIRE(ks_has_shape(fits->weights, ks_product(count, outputs), X.cols));
  const size_t mark = arena->used;
  centred_problem centred;
  KS_TRY(centre(arena, problem, &centred));
  normal_equations system;
  KS_TRY(form_equations(arena, &centred, &system));
  const ks_matrix dual = ks_take_matrix(arena, outputs, size);
  KS_TRY(arena->status);

  const double tol = (double)ks_max_size(X.rows, X.cols) * DBL_EPSILON;
  ks_svd svd = {0};
  for (size_t k = 0; k < count; k++) {
    const ks_matrix weights = ks_block(fits->weights, k * outputs, 0, outputs, X.cols);
    fits->reports[k] = (ks_linear_report){.rank = (double)size};
    bool solved = false;
    if (alphas[k] > 0)
      KS_TRY(solve_by_cholesky(arena, &system, alphas[k], system.is_dual ? dual : weights, &solved));
    if (!solved) {
      if (svd.count == 0) KS_TRY(ks_decompose_svd(arena, X, &svd));
      KS_TRY(solve_by_svd(arena, &centred, &svd, alphas[k], tol, weights, fits->reports + k));
    } else if (system.is_dual) {
      KS_TRY(ks_gemm(arena, 1, dual, KS_AS_IS, X, KS_AS_IS, 0, weights));
    }
  }
  set_intercepts(&centred, fits);
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_add_moments(ks_arena *arena, const ks_linear_problem *block, bool is_first, ks_moments moments) {
  const size_t n = block->X.rows, p = block->X.cols, width = p + block->targets.rows;
  KS_REQUIRE(n > 0 && block->targets.cols == n && ks_has_shape(moments.sums, width + 1, width + 1));
  const size_t mark = arena->used;
  const ks_matrix Z = ks_take_matrix(arena, n, width + 1);
  KS_TRY(arena->status);
  const ks_matrix values = ks_block(Z, 0, 0, n, width);
  ks_copy(block->X, Z);
  ks_transpose(block->targets, ks_block(Z, 0, p, n, width - p));
  ks_fill(ks_block(Z, 0, width, n, 1), 1);
  if (is_first && block->fit_intercept) ks_weighted_means(values, block->row_weights, moments.origin);
  ks_standardise(values, moments.origin, NULL);
  ks_weigh_rows(Z, block->row_weights);
  KS_TRY(ks_syrk(arena, 1, Z, KS_TRANSPOSED, 1, moments.sums));
  ks_release(arena, mark);
  return KS_OK;
}

// Moves the origin to the means. Returns whether it was near enough for that to cost few digits.
static bool centre_moments(ks_moments moments) {
  const size_t width = moments.sums.rows - 1;
  const double *totals = ks_row(moments.sums, width);
  for (size_t i = 0; i < width; i++) {
    double *row = ks_row(moments.sums, i);
    const double squares = row[i], mean = totals[i] / totals[width];
    ks_add_scaled(width, -mean, totals, row);
    moments.origin[i] += mean;
    if (!(row[i] >= LEAST_CENTRED_SHARE * squares)) return false;
  }
  return true;
}

ks_status ks_ridge_from_moments(ks_arena *arena, ks_moments moments, bool fit_intercept, size_t count,
                                const double *alphas, const ks_linear_fits *fits, bool *solved) {
  const size_t p = fits->weights.cols, outputs = moments.sums.rows - p - 1;
  KS_REQUIRE(moments.sums.rows > p + 1 && moments.sums.cols == moments.sums.rows &&
             fits->weights.rows == ks_product(count, outputs));
  const normal_equations system = {false, ks_block(moments.sums, 0, 0, p, p),
                                   ks_block(moments.sums, p, 0, outputs, p)};
  ks_fill(fits->weights, 0);
  for (size_t k = 0; k < count; k++) fits->reports[k] = (ks_linear_report){.rank = (double)p};
  *solved = !fit_intercept || centre_moments(moments);
  for (size_t k = 0; *solved && k < count; k++) {
    KS_TRY(solve_by_cholesky(arena, &system, alphas[k], ks_block(fits->weights, k * outputs, 0, outputs, p),
                             solved));
  }
  const centred_problem centred = {.X.cols = p,
                                   .targets.rows = outputs,
                                   .feature_means = moments.origin,
                                   .target_means = moments.origin + p};
  set_intercepts(&centred, fits);
  return KS_OK;
}

// Leaving out row i divides its residual by 1 - h_i. The leverage h_i is the row's share of the intercept,
// plus the sum of U_ik^2 s_k^2 / (s_k^2 + alpha). `residuals` holds the centred targets, and gets the
// results.
static void leave_rows_out(const ks_linear_problem *problem, ks_matrix U, const double *kept,
                           ks_matrix coordinates, double *scaled_row, ks_matrix residuals) {
  const double total = ks_total_weight(U.rows, problem->row_weights);
  for (size_t i = 0; i < U.rows; i++) {
    const double weight = problem->row_weights ? problem->row_weights[i] : 1, *row = ks_row(U, i);
    memset(scaled_row, 0, U.cols * sizeof *scaled_row);
    ks_add_products(U.cols, row, kept, scaled_row);
    const double slack = 1 - (problem->fit_intercept ? weight / total : 0) - ks_dot(U.cols, scaled_row, row);
    for (size_t o = 0; o < residuals.rows; o++) {
      double *residual = ks_row(residuals, o) + i;
      *residual -= ks_dot(U.cols, scaled_row, ks_row(coordinates, o));
      *residual = slack > LEAST_SLACK ? *residual / (slack * sqrt(weight)) : NAN;
    }
  }
}

ks_status ks_ridge_leave_one_out(ks_arena *arena, const ks_linear_problem *problem, size_t count,
                                 const double *alphas, ks_matrix predictions) {
  const size_t n = problem->X.rows, outputs = problem->targets.rows, size = ks_min_size(n, problem->X.cols);
  KS_REQUIRE(problem->targets.cols == n && ks_has_shape(predictions, ks_product(count, outputs), n));
  const size_t mark = arena->used;
  const ks_matrix given = ks_take_matrix(arena, outputs, n), U = ks_take_matrix(arena, n, size);
  const ks_matrix coordinates = ks_take_matrix(arena, outputs, size);
  double *kept = ks_take_doubles(arena, size), *scaled_row = ks_take_doubles(arena, size);
  KS_TRY(arena->status);
  ks_copy(problem->targets, given);
  centred_problem centred;
  KS_TRY(centre(arena, problem, &centred));
  ks_svd svd;
  KS_TRY(ks_decompose_svd(arena, centred.X, &svd));
  ks_basis_columns(&svd.left, U);
  KS_TRY(ks_gemm(arena, 1, centred.targets, KS_AS_IS, U, KS_AS_IS, 0, coordinates));

  const double largest = svd.values[0] * svd.values[0], least = svd.values[size - 1] * svd.values[size - 1];
  ks_fill(predictions, NAN);
  for (size_t a = 0; a < count; a++) {
    if (!(largest + alphas[a] < LARGEST_CONDITION * (least + alphas[a]))) continue;
    for (size_t k = 0; k < size; k++)
      kept[k] = svd.values[k] * svd.values[k] / (svd.values[k] * svd.values[k] + alphas[a]);
    const ks_matrix block = ks_block(predictions, a * outputs, 0, outputs, n);
    ks_copy(centred.targets, block);
    leave_rows_out(problem, U, kept, coordinates, scaled_row, block);
    for (size_t o = 0; o < outputs; o++) {
      ks_scale(n, -1, ks_row(block, o));
      ks_add_scaled(n, 1, ks_row(given, o), ks_row(block, o));
    }
  }
  ks_release(arena, mark);
  return KS_OK;
}
