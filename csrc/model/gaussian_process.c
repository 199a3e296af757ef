#include "model/gaussian_process.h"

#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>

static const double LOG_TWO_PI = 1.8378770664093453;
// The condition number is at most trace(R) signal / noise. It is estimated only when that bound exceeds this.
static const double HARMLESS_CONDITION = 1e12;

// Takes L from the arena, with L L' = R + noise / signal I. `trace` is R's.
static ks_status factor(ks_arena *arena, ks_process *process, ks_matrix X, ks_lower *L, double *trace) {
  KS_REQUIRE(X.rows > 0 && process->signal > 0 && process->noise >= 0);
  *L = ks_take_lower(arena, X.rows);
  KS_TRY(arena->status);
  for (;;) {
    const double ratio = process->noise / process->signal;
    if (!isfinite(ratio)) return KS_NOT_FINITE;
    KS_TRY(ks_gram_lower(arena, process->kernel, X, *L));
    *trace = ks_trace(*L);
    // A matrix that is no kernel's may have little on its diagonal.
    const double size =
        process->kernel.definiteness == KS_DEFINITE ? *trace : (double)X.rows * ks_largest_entry(*L);
    ks_add_to_diagonal(*L, ratio);
    if (ks_cholesky(*L)) return KS_OK;
    // Enough to leave the weights some digits. It stays above zero for the smallest of signals.
    const double least = process->signal * size / HARMLESS_CONDITION;
    process->noise = fmax(10 * process->noise, fmax(least, DBL_MIN));
  }
}

double ks_solve_for_likelihood(ks_lower L, double signal, double *y) {
  const size_t n = L.n;
  ks_solve_lower(L, y);
  double log_determinant = (double)n * log(signal);
  for (size_t i = 0; i < n; i++) log_determinant += 2 * log(*ks_lower_at(L, i, i));
  const double misfit = ks_dot(n, y, y) / signal;
  ks_solve_lower_transposed(L, y);
  return -(misfit + log_determinant + (double)n * LOG_TWO_PI) / 2;
}

ks_status ks_fit_process(ks_arena *arena, ks_process process, ks_matrix X, double *y,
                         ks_process_report *report) {
  const size_t mark = arena->used;
  ks_lower L;
  double trace = 0;
  KS_TRY(factor(arena, &process, X, &L, &trace));
  *report = (ks_process_report){.log_likelihood = ks_solve_for_likelihood(L, process.signal, y),
                                .noise = process.noise};
  if (trace * process.signal > HARMLESS_CONDITION * process.noise) {
    double smallest = 0;
    KS_TRY(ks_smallest_eigenvalue(arena, L, &smallest));
    report->condition = trace / smallest;
  }
  ks_release(arena, mark);
  return KS_OK;
}

// Replaces each row r of R by L^-1 r. Its squared length is the part of the variance that the data explain.
static ks_status whiten(ks_arena *arena, ks_lower L, ks_matrix R) {
  const size_t mark = arena->used, size = KS_TILE * ks_padded(L.n);
  double *panel = ks_take_doubles(arena, size);
  KS_TRY(arena->status);
  for (size_t top = 0; top < R.rows; top += KS_TILE) {
    const ks_matrix rows = ks_block(R, top, 0, ks_min_size(KS_TILE, R.rows - top), L.n);
    ks_pack_rows(rows, panel);
    for (size_t k = KS_TILE * L.n; k < size; k++) panel[k] = 0;
    ks_solve_lower_panel(L, 0, panel);
    ks_transpose((ks_matrix){panel, L.n, rows.rows, KS_TILE}, rows);
  }
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_remove_explained(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_lower L,
                              const double *scales, ks_matrix Z, double *variances) {
  enum { BATCH_ROWS = 64 };
  const size_t mark = arena->used;
  ks_matrix R = ks_take_matrix(arena, BATCH_ROWS, X.rows);
  KS_TRY(arena->status);
  for (size_t top = 0; top < Z.rows; top += BATCH_ROWS) {
    R.rows = ks_min_size(BATCH_ROWS, Z.rows - top);
    KS_TRY(ks_gram(arena, kernel, ks_block(Z, top, 0, R.rows, Z.cols), X, R));
    for (size_t i = 0; scales && i < R.rows; i++) ks_multiply(R.cols, scales, ks_row(R, i));
    KS_TRY(whiten(arena, L, R));
    for (size_t i = 0; i < R.rows; i++)
      variances[top + i] = fmax(variances[top + i] - ks_dot(R.cols, ks_row(R, i), ks_row(R, i)), 0);
  }
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_process_deviations(ks_arena *arena, ks_process process, ks_matrix X, ks_matrix Z, double scale,
                                bool with_noise, double *deviations) {
  const size_t mark = arena->used;
  ks_lower L;
  KS_TRY(factor(arena, &process, X, &L, &(double){0}));
  KS_TRY(ks_remove_explained(arena, process.kernel, X, L, NULL, Z, deviations));
  for (size_t i = 0; i < Z.rows; i++)
    deviations[i] = scale * sqrt(process.signal * deviations[i] + (with_noise ? process.noise : 0));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_process_covariance(ks_arena *arena, ks_process process, ks_matrix X, ks_matrix Z, double scale,
                                bool with_noise, ks_matrix covariance) {
  const size_t mark = arena->used;
  ks_lower L;
  KS_TRY(factor(arena, &process, X, &L, &(double){0}));
  const ks_matrix R = ks_take_matrix(arena, Z.rows, X.rows);
  KS_TRY(arena->status);
  KS_TRY(ks_gram(arena, process.kernel, Z, X, R));
  KS_TRY(whiten(arena, L, R));
  const double prior = process.signal * scale * scale;
  KS_TRY(ks_syrk(arena, -prior, R, KS_AS_IS, prior, covariance));
  for (size_t i = 0; with_noise && i < Z.rows; i++) ks_row(covariance, i)[i] += process.noise * scale * scale;
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_correlate_draws(ks_arena *arena, ks_matrix covariance, ks_matrix draws) {
  KS_REQUIRE(draws.rows > 0 && ks_has_shape(covariance, draws.rows, draws.rows));
  const size_t mark = arena->used;
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(arena, covariance, &eigen));
  ks_to_basis(&eigen.vectors, draws);
  for (size_t k = 0; k < draws.rows; k++)
    ks_scale(draws.cols, sqrt(fmax(eigen.values[k], 0)), ks_row(draws, k));
  ks_from_basis(&eigen.vectors, draws);
  ks_release(arena, mark);
  return KS_OK;
}
