#include "model/calibration.h"

#include "base/bisect.h"
#include "base/size.h"
#include "base/sort.h"
#include "math/exp.h"
#include "model/logistic.h"
#include "model/scaler.h"

#include <math.h>

// A price of the mean loss beside which the logistic model's penalty is lost in rounding. The penalty still
// gives constant scores a slope of 0.
static const double UNPENALISED = 1e15;
static const double SIGMOID_TOL = 1e-9;
enum { SIGMOID_STEPS = 200 };
static const double LARGEST_EXPONENT = 700;
// Scores closer than this count as one, as in scikit-learn.
static const double SAME_SCORE = 1e-15;

static double weight_of(ks_scored_rows rows, size_t i) {
  return rows.weights ? rows.weights[i] : 1;
}

// A row with the target t is two rows of a logistic regression: one of each class, weighted t and 1 - t.
ks_status ks_fit_sigmoid(ks_arena *arena, ks_scored_rows rows, double *a, double *b) {
  KS_REQUIRE(rows.n > 0);
  const size_t twice = ks_product(2, rows.n);
  const ks_matrix X = ks_take_matrix(arena, twice, 1);
  double *weights = ks_take_doubles(arena, twice);
  int32_t *codes = ks_take(arena, twice, sizeof *codes);
  KS_TRY(arena->status);
  double totals[2] = {0, 0};
  for (size_t i = 0; i < rows.n; i++) totals[rows.truth[i] == 1] += weight_of(rows, i);
  for (size_t k = 0; k < twice; k++) {
    const size_t i = k / 2;
    const int32_t own = rows.truth[i] == 1;
    codes[k] = (int32_t)(k % 2);
    X.data[k] = rows.scores[i];
    const double target = (codes[k] == own ? totals[own] + 1 : 1) / (totals[own] + 2);
    weights[k] = target * (weight_of(rows, i) / (totals[0] + totals[1]));
  }
  double mean = 0, deviation = 0, slope = 0, intercept = 0;
  ks_column_means(X, &mean);
  KS_TRY(ks_column_deviations(arena, X, &mean, &deviation));
  if (deviation == 0) deviation = INFINITY;
  ks_standardise(X, &mean, &deviation);
  ks_logistic_report report;
  const ks_logistic_job job = {.labels = {twice, 2, codes, weights},
                               .fit_intercept = true,
                               .tol = SIGMOID_TOL,
                               .max_iter = SIGMOID_STEPS,
                               .count = 1,
                               .C = &UNPENALISED,
                               .coef = ks_view(&slope, 1, 1),
                               .intercepts = &intercept,
                               .reports = &report};
  KS_TRY(ks_logistic(arena, X, &job));
  *a = 0 - slope / deviation;
  *b = 0 - (intercept + *a * mean);
  return isfinite(*a) && isfinite(*b) ? KS_OK : KS_NOT_FINITE;
}

void ks_apply_sigmoid(double a, double b, size_t n, double *scores) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  const f64x2 one = f64x2_splat(1), largest = f64x2_splat(LARGEST_EXPONENT);
  for (size_t i = 0; i < n; i += 2) {
    const size_t next = ks_min_size(i + 1, n - 1);
    const f64x2 exponent = f64x2_splat(a) * f64x2_gather(scores + i, scores + next) + f64x2_splat(b);
    const f64x2 chance = one / (one + f64x2_exp(&lanes, f64x2_min(exponent, largest)));
    scores[i] = chance[0];
    scores[next] = chance[1];
  }
}

// Rows that share one value of the function.
typedef struct {
  double first, last; // scores
  double positive, total;
} pool;

ks_status ks_fit_isotonic(ks_arena *arena, ks_scored_rows rows, double *xs, double *ys, size_t *corners) {
  KS_REQUIRE(rows.n > 0);
  int32_t *order = ks_take(arena, rows.n, sizeof *order);
  pool *pools = ks_take(arena, rows.n, sizeof *pools);
  KS_TRY(arena->status);
  KS_TRY(ks_argsort(arena, rows.n, rows.scores, order));
  size_t count = 0;
  for (size_t rank = 0; rank < rows.n;) {
    pool next = {.first = rows.scores[order[rank]], .last = rows.scores[order[rank]]};
    do {
      const size_t i = (size_t)order[rank++];
      next.total += weight_of(rows, i);
      if (rows.truth[i] == 1) next.positive += weight_of(rows, i);
    } while (rank < rows.n && rows.scores[order[rank]] - next.first < SAME_SCORE);
    for (; count > 0; count--) {
      const pool before = pools[count - 1];
      if (before.positive / before.total < next.positive / next.total) break;
      next = (pool){before.first, next.last, before.positive + next.positive, before.total + next.total};
    }
    pools[count++] = next;
  }
  size_t written = 0;
  for (size_t k = 0; k < count; k++) {
    for (int end = 0; end <= (pools[k].last > pools[k].first); end++) {
      xs[written] = end ? pools[k].last : pools[k].first;
      ys[written++] = pools[k].positive / pools[k].total;
    }
  }
  *corners = written;
  return KS_OK;
}

void ks_interpolate(size_t corners, const double *xs, const double *ys, size_t n, double *values) {
  for (size_t i = 0; i < n; i++) {
    const double x = values[i];
    const size_t passed = ks_count_up_to(corners, xs, x), left = passed ? passed - 1 : 0;
    values[i] = ys[left];
    if (passed > 0 && passed < corners && x > xs[left])
      values[i] += (ys[passed] - ys[left]) / (xs[passed] - xs[left]) * (x - xs[left]);
  }
}

void ks_add_class_probabilities(ks_matrix chances, ks_matrix P) {
  for (size_t i = 0; i < P.rows; i++) {
    double *sums = ks_row(P, i), total = 0;
    for (size_t k = 0; k < chances.rows; k++) total += ks_row(chances, k)[i];
    if (chances.rows == 1) {
      sums[0] += 1 - fmin(total, 1);
      sums[1] += fmin(total, 1);
      continue;
    }
    for (size_t k = 0; k < P.cols; k++)
      sums[k] += total > 0 ? ks_row(chances, k)[i] / total : 1 / (double)P.cols;
  }
}
