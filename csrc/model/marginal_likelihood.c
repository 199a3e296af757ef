// With R = V diag(lambda) V', z = V' y and g = noise / signal, the best signal is the mean of
// z_i^2 / (lambda_i + g). Minus twice the log likelihood is then, but for a constant,
//
//   n log(signal) + sum log(lambda_i + g).
//
// So one eigendecomposition serves every g at O(n) each, and the three-way problem is two nested searches
// along a line, each of which can afford to look at the whole of its range.
#include "model/marginal_likelihood.h"

#include "base/size.h"
#include "linalg/eigen.h"
#include "linalg/vector.h"
#include "math/log.h"
#include "solver/scalar_search.h"

#include <math.h>

static const double LEAST_RATIO = 1e-10, GREATEST_RATIO = 1e6;
// Length scales run from this share of the usual gap between neighbours to this multiple of the widest gap.
static const double SHORTEST = 0.125, LONGEST = 64;
// Both searches are in logarithms, so these are relative.
static const double SCALE_TOLERANCE = 1e-6, RATIO_TOLERANCE = 1e-7;
// A gain in minus twice the log likelihood that is smaller than this is no evidence of anything.
static const double NEGLIGIBLE_GAIN = 1e-3;
enum { RATIO_STEPS = 48, MOST_SCALE_STEPS = KS_MOST_SEARCH_STEPS };

typedef struct {
  ks_arena *arena;
  ks_matrix X, R;
  const double *y;
  double *z, *shifted;
  const double *eigenvalues;
  ks_process_scales current, best;
  double best_loss;
} search;

ks_kernel ks_correlation_kernel(const ks_process_scales *scales) {
  const double square = scales->length_scale * scales->length_scale;
  if (isinf(scales->nu)) return (ks_kernel){.kind = KS_RBF, .gamma = 0.5 / square};
  return (ks_kernel){.kind = KS_MATERN, .gamma = 2 * scales->nu / square, .degree = (unsigned)scales->nu};
}

static ks_status loss_at_ratio(void *context, double log_ratio, double *loss) {
  search *s = context;
  const size_t n = s->X.rows;
  const double ratio = exp(log_ratio);
  double misfit = 0;
  for (size_t i = 0; i < n; i++) {
    s->shifted[i] = fmax(s->eigenvalues[i], 0) + ratio;
    misfit += s->z[i] * s->z[i] / s->shifted[i];
  }
  ks_log(n, s->shifted);
  s->current.signal = misfit / (double)n;
  s->current.noise = ratio * s->current.signal;
  if (!isnormal(s->current.noise)) return KS_NOT_FINITE;
  *loss = (double)n * log(s->current.signal) + ks_sum(n, s->shifted);
  if (*loss < s->best_loss) {
    s->best_loss = *loss;
    s->best = s->current;
  }
  return KS_OK;
}

static ks_status loss_at_scale(void *context, double log_scale, double *loss) {
  search *s = context;
  const size_t mark = s->arena->used, n = s->X.rows;
  s->current.length_scale = exp(log_scale);
  const ks_kernel kernel = ks_correlation_kernel(&s->current);
  if (!isnormal(kernel.gamma)) return KS_NOT_FINITE;
  KS_TRY(ks_gram_symmetric(s->arena, kernel, s->X, s->R));
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(s->arena, s->R, &eigen));
  for (size_t i = 0; i < n; i++) s->z[i] = s->y[i];
  ks_to_basis(&eigen.vectors, ks_view(s->z, n, 1));
  s->eigenvalues = eigen.values;

  ks_scalar_point lowest;
  const ks_scalar_search ratios = {loss_at_ratio,       s,           log(LEAST_RATIO),
                                   log(GREATEST_RATIO), RATIO_STEPS, RATIO_TOLERANCE};
  KS_TRY(ks_search_scalar(&ratios, &lowest));
  *loss = lowest.value;
  ks_release(s->arena, mark);
  return KS_OK;
}

static double squared_distance(size_t n, const double *a, const double *b) {
  double sum = 0;
  for (size_t j = 0; j < n; j++) sum += (a[j] - b[j]) * (a[j] - b[j]);
  return sum;
}

// Sets the range of log length scales worth trying. False if all rows are the same.
static bool span_the_rows(ks_matrix X, ks_scalar_search *scales) {
  double log_nearest = 0, widest = 0;
  for (size_t i = 0; i < X.rows; i++) {
    double nearest = INFINITY;
    for (size_t k = 0; k < X.rows; k++) {
      const double square = squared_distance(X.cols, ks_row(X, i), ks_row(X, k));
      if (square > 0 && square < nearest) nearest = square;
      if (square > widest) widest = square;
    }
    if (widest == 0) return false;
    log_nearest += log(fmin(nearest, widest)) / 2;
  }
  scales->low = log_nearest / (double)X.rows + log(SHORTEST);
  scales->high = log(widest) / 2 + log(LONGEST);
  // Few rows give the most peaks, and make a fine grid cheap.
  const double step = X.rows <= 64 ? 0.2 : X.rows <= 200 ? 0.4 : 0.8;
  scales->steps = (size_t)fmin(ceil((scales->high - scales->low) / step), MOST_SCALE_STEPS);
  return true;
}

ks_status ks_maximise_likelihood(ks_arena *arena, ks_process_scales *process, ks_matrix X, const double *y,
                                 ks_likelihood_outcome *outcome) {
  const size_t mark = arena->used, n = X.rows;
  KS_REQUIRE(n > 0);
  *outcome = KS_NO_VARIATION;
  if (ks_max_abs(n, y) == 0) return KS_OK;
  search s = {.arena = arena, .X = X, .y = y, .current = *process, .best = *process, .best_loss = INFINITY};
  s.R = ks_take_matrix(arena, n, n);
  s.z = ks_take_doubles(arena, n);
  s.shifted = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  KS_TRY(ks_require_square(arena, n, KS_EIGEN_BYTES));

  *outcome = KS_INNER_MAXIMUM;
  ks_scalar_search scales = {.evaluate = loss_at_scale, .context = &s, .tolerance = SCALE_TOLERANCE};
  ks_scalar_point lowest;
  if (span_the_rows(X, &scales)) {
    if (!isfinite(scales.high - scales.low)) return KS_NOT_FINITE;
    KS_TRY(ks_search_scalar(&scales, &lowest));
    const double loss_as_noise = (double)n * log(ks_dot(n, y, y) / (double)n);
    if (lowest.x > scales.high - 0.01) *outcome = KS_LONGEST_SCALE;
    if (lowest.x < scales.low + 0.01 || lowest.value > loss_as_noise - NEGLIGIBLE_GAIN)
      *outcome = KS_SHORTEST_SCALE;
  } else {
    KS_TRY(loss_at_scale(&s, log(process->length_scale), &lowest.value));
    s.best.length_scale = process->length_scale;
  }
  *process = s.best;
  ks_release(arena, mark);
  return KS_OK;
}
