#include "solver/coordinate_descent.h"

#include "linalg/gemm.h"
#include "linalg/vector.h"

#include <math.h>

// X'X costs as much as p / 20 sweeps over X, which with more columns than this is seldom repaid.
enum { MOST_GRAM_FEATURES = 1000 };

void ks_restart_coordinates(ks_coordinates *state) {
  for (size_t j = 0; j < state->features; j++) state->w[j] = 0;
  for (size_t i = 0; i < state->vectors.cols; i++) state->remaining[i] = state->target[i];
}

ks_status ks_start_coordinates(ks_arena *arena, ks_matrix X, const double *y, ks_coordinates *state) {
  const size_t n = X.rows, p = X.cols;
  const bool by_gram = p <= n && p <= MOST_GRAM_FEATURES;
  const size_t length = by_gram ? p : n;
  const ks_matrix vectors = ks_take_matrix(arena, p, length);
  double *correlations = ks_take_zeros(arena, p), *norms = ks_take_doubles(arena, p);
  *state = (ks_coordinates){.features = p,
                            .by_gram = by_gram,
                            .vectors = vectors,
                            .remaining = ks_take_doubles(arena, length),
                            .target = by_gram ? correlations : y,
                            .norms = norms,
                            .y_norm = ks_dot(n, y, y)};
  state->w = ks_take_doubles(arena, p);
  KS_TRY(arena->status);

  if (by_gram) {
    KS_TRY(ks_syrk(arena, 1, X, KS_TRANSPOSED, 0, vectors));
    for (size_t i = 0; i < n; i++) ks_add_scaled(p, y[i], ks_row(X, i), correlations);
  } else {
    ks_transpose(X, vectors);
  }
  for (size_t j = 0; j < p; j++) {
    const double *vector = ks_row(vectors, j);
    norms[j] = by_gram ? vector[j] : ks_dot(n, vector, vector);
  }
  ks_restart_coordinates(state);
  return ks_all_finite(p, norms) && isfinite(state->y_norm) ? KS_OK : KS_NOT_FINITE;
}

// Column j of X times the residual.
static double residual_correlation(const ks_coordinates *state, size_t j) {
  return state->by_gram ? state->remaining[j]
                        : ks_dot(state->vectors.cols, ks_row(state->vectors, j), state->remaining);
}

// Returns the largest move.
static double sweep(ks_coordinates *state, const ks_coordinate_options *options) {
  double largest_move = 0;
  for (size_t j = 0; j < state->features; j++) {
    if (state->norms[j] == 0) continue;
    const double pull = residual_correlation(state, j) + state->w[j] * state->norms[j];
    const double excess = (options->positive ? pull : fabs(pull)) - options->l1;
    const double weight = excess > 0 ? copysign(excess, pull) / (state->norms[j] + options->l2) : 0;
    const double move = weight - state->w[j];
    if (move == 0) continue;
    ks_add_scaled(state->vectors.cols, -move, ks_row(state->vectors, j), state->remaining);
    state->w[j] = weight;
    largest_move = fmax(largest_move, fabs(move));
  }
  return largest_move;
}

// The dual point is the residual r, shrunk until no |x_j'r - l2 w_j| exceeds l1. Without l1 it is r itself;
// with no penalty at all there is no dual, and the squared gradient stands in for the gap.
static void measure(const ks_coordinates *state, const ks_coordinate_options *options,
                    ks_coordinate_report *report) {
  const size_t p = state->features, length = state->vectors.cols;
  const double *w = state->w, l1 = options->l1, l2 = options->l2;
  const double r_y = state->by_gram ? state->y_norm - ks_dot(p, w, state->target)
                                    : ks_dot(length, state->remaining, state->target);
  const double r_r = state->by_gram ? fmax(r_y - ks_dot(p, w, state->remaining), 0)
                                    : ks_dot(length, state->remaining, state->remaining);
  double w_size = 0, steepest = 0, gradient_norm = 0;
  for (size_t j = 0; j < p; j++) {
    const double correlation = residual_correlation(state, j), slope = correlation - l2 * w[j];
    w_size += fabs(w[j]);
    steepest = fmax(steepest, options->positive ? slope : fabs(slope));
    if (!options->positive || correlation > 0 || (l2 == 0 && w[j] > 0))
      gradient_norm += correlation * correlation;
  }
  const double squares = r_r + l2 * ks_dot(p, w, w);
  report->objective = squares / 2 + l1 * w_size;
  if (l1 > 0) {
    const double shrink = steepest > l1 ? l1 / steepest : 1;
    report->gap = report->objective + shrink * shrink * squares / 2 - shrink * r_y;
  } else {
    report->gap = l2 > 0 ? report->objective + r_r / 2 - r_y + gradient_norm / (2 * l2) : gradient_norm;
  }
  report->converged = report->gap <= options->tol * state->y_norm;
}

ks_coordinate_report ks_descend_coordinates(ks_coordinates *state, ks_coordinate_options options) {
  ks_coordinate_report report = {0};
  measure(state, &options, &report);
  // The squared gradient has the units of X, so on small features it passes before anything is done.
  if (options.l1 == 0 && options.l2 == 0) report.converged = 0;
  for (size_t count = 1; count <= options.most_sweeps && report.converged == 0; count++) {
    const double move = sweep(state, &options);
    report.sweeps = (double)count;
    if (move > options.tol * ks_max_abs(state->features, state->w) && count < options.most_sweeps) continue;
    measure(state, &options, &report);
    // No weight can improve, so what is left of the gap is rounding.
    if (move == 0) report.converged = 1;
  }
  return report;
}
