#include "model/elastic_net.h"

#include "linalg/vector.h"
#include "linalg/weights.h"
#include "model/scaler.h"

#include <math.h>

static const double LEAST_L1_RATIO = 1e-3, LEAST_ALPHA = 1e-15;

// Leaves a problem with no intercept and no row weights. Returns the column means of X and then that of y, or
// zeros without an intercept. NULL if there is no room.
static double *centre(ks_arena *arena, const ks_elastic_net *problem) {
  const ks_matrix X = problem->X, y = ks_view(problem->y, X.rows, 1);
  double *means = ks_take_zeros(arena, X.cols + 1);
  if (means && problem->fit_intercept) {
    ks_weighted_means(X, problem->row_weights, means);
    ks_standardise(X, means, NULL);
    ks_weighted_means(y, problem->row_weights, means + X.cols);
    ks_standardise(y, means + X.cols, NULL);
  }
  ks_weigh_rows(X, problem->row_weights);
  ks_weigh_rows(y, problem->row_weights);
  return means;
}

ks_status ks_fit_elastic_net(ks_arena *arena, const ks_elastic_net *problem, const double *alphas,
                             ks_matrix weights, double *intercepts, ks_coordinate_report *reports) {
  const size_t mark = arena->used, p = problem->X.cols;
  const double n = ks_total_weight(problem->X.rows, problem->row_weights);
  KS_REQUIRE(n > 0 && weights.cols == p);
  const double *means = centre(arena, problem);
  KS_TRY(arena->status);
  ks_coordinates state;
  KS_TRY(ks_start_coordinates(arena, problem->X, problem->y, &state));
  for (size_t k = 0; k < weights.rows; k++) {
    const ks_coordinate_options options = {.l1 = n * alphas[k] * problem->l1_ratio,
                                           .l2 = n * alphas[k] * (1 - problem->l1_ratio),
                                           .tol = problem->tol,
                                           .most_sweeps = problem->most_sweeps,
                                           .positive = problem->positive};
    if (!problem->starts_warm) ks_restart_coordinates(&state);
    reports[k] = ks_descend_coordinates(&state, options);
    reports[k].gap = fmax(reports[k].gap, 0) / n;
    reports[k].objective /= n;
    ks_copy(ks_view(state.w, 1, p), ks_block(weights, k, 0, 1, p));
    intercepts[k] = means[p] - ks_dot(p, means, state.w);
    if (!isfinite(intercepts[k] + reports[k].objective)) return KS_NOT_FINITE;
  }
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_elastic_net_alphas(ks_arena *arena, const ks_elastic_net *problem, double share, size_t count,
                                double *alphas) {
  const ks_matrix X = problem->X;
  KS_REQUIRE(X.rows > 0 && share > 0);
  const size_t mark = arena->used;
  centre(arena, problem);
  double *correlations = ks_take_zeros(arena, X.cols);
  KS_TRY(arena->status);
  for (size_t i = 0; i < X.rows; i++) ks_add_scaled(X.cols, problem->y[i], ks_row(X, i), correlations);
  if (!ks_all_finite(X.cols, correlations)) return KS_NOT_FINITE;
  double strongest = 0;
  for (size_t j = 0; j < X.cols; j++)
    strongest = fmax(strongest, problem->positive ? correlations[j] : fabs(correlations[j]));
  const double top =
      strongest / (ks_total_weight(X.rows, problem->row_weights) * fmax(problem->l1_ratio, LEAST_L1_RATIO));
  for (size_t k = 0; k < count; k++)
    alphas[k] =
        (top > 0 ? top : LEAST_ALPHA) * (k > 0 ? exp(log(share) * (double)k / (double)(count - 1)) : 1);
  ks_release(arena, mark);
  return KS_OK;
}
