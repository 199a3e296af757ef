// An epoch is two products with X, which is packed once each way. Four settings go through all their epochs
// together, so that both products run on the matrix micro-kernel. The intercept is the weight of a last
// feature that is all ones.
//
// With two classes the rows of the first are negated. That is exact, and every row is then of the second.
#include "solver/descent.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/thin_product.h"
#include "linalg/vector.h"
#include "linalg/weights.h"
#include "math/logistic_slope.h"

// The objective is watched at the start and in this many last epochs: enough to see it swing.
enum { WATCHED_EPOCHS = 4 };
// A setting stops before a weight or a score could pass this, so that squares and sums stay finite.
static const double LARGEST_SCORE = 1e100;

typedef struct {
  ks_packed rows;
  ks_labels labels;
  ks_matrix scores; // for the settings under way
} prepared_rows;

// Packs [X 1] by rows and, unless `columns` is NULL, by columns.
static ks_status prepare(ks_arena *arena, ks_descent_rows given, size_t score_rows, prepared_rows *prepared,
                         ks_packed *columns) {
  const size_t n = given.X.rows, width = given.X.cols + 1;
  double *by_rows = ks_take_doubles(arena, ks_product(ks_padded(n), width));
  double *by_columns = ks_take_doubles(arena, columns ? ks_product(ks_padded(width), n) : 0);
  int32_t *codes = ks_take(arena, n, sizeof *codes);
  *prepared = (prepared_rows){{by_rows, ks_padded(n), width},
                              {n, given.labels.classes, codes, given.labels.weights},
                              ks_take_matrix(arena, score_rows, ks_padded(n))};
  const size_t mark = arena->used;
  const ks_matrix extended = ks_take_matrix(arena, n, width);
  KS_TRY(arena->status);
  ks_fill(ks_block(extended, 0, width - 1, n, 1), 1);
  ks_copy(given.X, ks_block(extended, 0, 0, n, width - 1));
  for (size_t i = 0; i < n; i++) {
    const bool negated = given.labels.classes == 2 && given.labels.codes[i] == 0;
    if (negated) ks_scale(width, -1, ks_row(extended, i));
    codes[i] = negated ? 1 : given.labels.codes[i];
  }
  ks_pack_rows(extended, by_rows);
  if (columns) {
    ks_pack_columns(extended, by_columns);
    *columns = (ks_packed){by_columns, ks_padded(width), n};
  }
  ks_release(arena, mark);
  return KS_OK;
}

typedef struct {
  const ks_descent_job *job;
  size_t outputs;
  prepared_rows train, validation;
  ks_packed columns;
  double largest_weight;
  ks_matrix weights, gradient; // for the settings under way
} workspace;

// Turns one setting's scores into the derivatives of the loss with respect to them.
static void scores_to_errors(ks_labels labels, ks_matrix scores) {
  if (scores.rows == 1) {
    ks_logistic_slopes(ks_padded(labels.n), scores.data);
    return;
  }
  ks_probabilities(scores, scores);
  for (size_t k = 0; k < scores.rows; k++) {
    double *P = ks_row(scores, k);
    for (size_t i = 0; i < labels.n; i += 2) {
      const f64x2 pair = f64x2_load(P + i);
      f64x2_store(P + i, f64x2_keep(pair > KS_LEAST_PROBABILITY, pair));
    }
  }
  for (size_t i = 0; i < labels.n; i++) ks_row(scores, (size_t)labels.codes[i])[i] -= 1;
}

static double penalty(ks_descent_setting setting, ks_matrix weights) {
  double total = 0;
  for (size_t o = 0; o < weights.rows; o++) {
    for (size_t j = 0; j + 1 < weights.cols; j++) {
      const double size = fabs(ks_row(weights, o)[j]);
      total += size * (setting.l1 + setting.l2 * size / 2);
    }
  }
  return total;
}

// The loss cannot fall below zero, so a step for which this is far above 1 is far too long.
static double overshoot(ks_descent_setting setting, ks_matrix gradient, double objective) {
  double squares = 0;
  for (size_t o = 0; o < gradient.rows; o++)
    squares += ks_dot(gradient.cols, ks_row(gradient, o), ks_row(gradient, o));
  return setting.rate * (squares / setting.divisor / setting.divisor) / objective;
}

// Takes one step, unless it would go too far. Spoils the gradient.
static void update(const workspace *work, ks_descent_setting setting, ks_matrix weights, ks_matrix gradient,
                   ks_descent_report *report) {
  const f64x2 zero = {0, 0}, limit = f64x2_splat(work->largest_weight);
  const f64x2 rate = f64x2_splat(setting.rate), divisor = f64x2_splat(setting.divisor);
  const f64x2 l2 = f64x2_splat(setting.l2), shrink = f64x2_splat(setting.rate * setting.l1), swell = -shrink;
  const size_t last = weights.cols - 1;
  f64x2 largest_move = zero;
  mask64x2 too_far = {0, 0};
  for (size_t o = 0; o < weights.rows; o++) {
    const double *from = ks_row(weights, o);
    double *to = ks_row(gradient, o);
    // The intercept has no penalty. A pair of lanes that holds it sees a zero instead.
    const double intercept = from[last] - setting.rate * (to[last] / setting.divisor);
    to[last] = 0;
    for (size_t j = 0; j < last; j += 2) {
      const f64x2 w = j + 1 < last ? f64x2_load(from + j) : (f64x2){from[j], 0};
      const f64x2 moved = w - rate * (f64x2_load(to + j) / divisor + l2 * w);
      const f64x2 next =
          moved - (setting.proximal != 0 ? f64x2_min(f64x2_max(moved, swell), shrink)
                                         : f64x2_keep(w > zero, shrink) - f64x2_keep(w < zero, shrink));
      f64x2_store(to + j, next);
      too_far |= ~(f64x2_abs(next) <= limit);
      largest_move = f64x2_max(largest_move, f64x2_abs(next - w));
    }
    if (mask64x2_any(too_far) || !(fabs(intercept) <= work->largest_weight)) return;
    to[last] = intercept;
    largest_move = f64x2_max(largest_move, f64x2_splat(fabs(intercept - from[last])));
  }
  report->epochs++;
  report->last_move = (largest_move[0] > largest_move[1] ? largest_move[0] : largest_move[1]) / setting.rate;
  ks_copy(gradient, weights);
}

// The rows of A that belong to the setting in this slot, without their padding.
static ks_matrix part(const workspace *work, ks_matrix A, size_t slot, size_t cols) {
  return ks_block(A, slot * work->outputs, 0, work->outputs, cols);
}

static double mean_loss(const prepared_rows *rows) {
  return ks_log_loss_sum(rows->labels, rows->scores) / ks_total_weight(rows->labels.n, rows->labels.weights);
}

static ks_status record_losses(ks_arena *arena, const workspace *work, size_t epoch) {
  const ks_descent_job *job = work->job;
  if (job->train.losses) job->train.losses[epoch] = mean_loss(&work->train);
  if (!job->validation.losses) return KS_OK;
  KS_TRY(ks_thin_product(arena, work->weights, work->validation.rows, true, work->validation.scores));
  job->validation.losses[epoch] = mean_loss(&work->validation);
  return KS_OK;
}

// Runs `count` settings, at most KS_TILE, from number `first` on.
static ks_status descend(ks_arena *arena, const workspace *work, size_t first, size_t count) {
  const ks_descent_job *job = work->job;
  ks_descent_setting settings[KS_TILE];
  ks_descent_report *reports = job->reports + first;
  const size_t n = job->train.X.rows, p = job->train.X.cols, rows = count * work->outputs;
  const ks_matrix weights = ks_block(work->weights, 0, 0, rows, p + 1);
  const ks_matrix scores = ks_block(work->train.scores, 0, 0, rows, n);
  const double *row_weights = job->train.labels.weights;
  double least[KS_TILE];
  ks_fill(weights, 0);
  for (size_t slot = 0; slot < count; slot++) {
    settings[slot] = job->settings[first + slot];
    if (settings[slot].divisor == 0) settings[slot].divisor = ks_total_weight(n, row_weights);
    ks_copy(job->start, part(work, weights, slot, p));
    reports[slot] = (ks_descent_report){.last_move = INFINITY};
    least[slot] = INFINITY;
  }

  for (size_t epoch = 0;; epoch++) {
    KS_TRY(ks_thin_product(arena, weights, work->train.rows, true, work->train.scores));
    KS_TRY(record_losses(arena, work, epoch));
    for (size_t slot = 0; slot < count && (epoch == 0 || epoch + WATCHED_EPOCHS > job->epochs); slot++) {
      const double loss = ks_log_loss_sum(work->train.labels, part(work, scores, slot, n));
      const double objective =
          loss / settings[slot].divisor + penalty(settings[slot], part(work, weights, slot, p + 1));
      least[slot] = fmin(least[slot], objective);
      reports[slot].objective = objective;
      reports[slot].growth = fmax(reports[slot].growth, objective / least[slot]);
    }
    if (epoch == job->epochs) break;

    for (size_t slot = 0; slot < count; slot++)
      scores_to_errors(work->train.labels, part(work, scores, slot, n));
    for (size_t o = 0; row_weights && o < rows; o++) ks_multiply(n, row_weights, ks_row(scores, o));
    KS_TRY(ks_thin_product(arena, scores, work->columns, false, work->gradient));
    for (size_t slot = 0; slot < count; slot++) {
      const ks_matrix gradient = part(work, work->gradient, slot, p + 1);
      if (epoch == 0) reports[slot].overshoot = overshoot(settings[slot], gradient, reports[slot].objective);
      update(work, settings[slot], part(work, weights, slot, p + 1), gradient, reports + slot);
    }
  }
  ks_copy(ks_block(weights, 0, 0, rows, p), ks_block(job->coef, first * work->outputs, 0, rows, p));
  for (size_t o = 0; o < rows; o++) job->intercepts[first * work->outputs + o] = ks_row(weights, o)[p];
  return KS_OK;
}

static bool are_valid_rows(ks_descent_rows rows, const ks_descent_job *job) {
  return ks_has_shape(rows.X, rows.labels.n, job->start.cols) && ks_are_valid_labels(rows.labels) &&
         ks_output_count(rows.labels.classes) == job->start.rows && (!rows.losses || job->count == 1);
}

ks_status ks_descent(ks_arena *arena, const ks_descent_job *job) {
  const ks_matrix X = job->train.X;
  KS_REQUIRE(are_valid_rows(job->train, job) &&
             (!job->validation.losses || are_valid_rows(job->validation, job)));
  KS_REQUIRE(ks_has_shape(job->coef, job->count * job->start.rows, X.cols));
  const size_t mark = arena->used, rows = ks_min_size(job->count, KS_TILE) * job->start.rows;
  workspace work = {.job = job, .outputs = job->start.rows};
  KS_TRY(prepare(arena, job->train, rows, &work.train, &work.columns));
  if (job->validation.losses) KS_TRY(prepare(arena, job->validation, rows, &work.validation, NULL));
  work.weights = ks_take_matrix(arena, rows, X.cols + 1);
  work.gradient = ks_take_matrix(arena, rows, work.columns.count);
  KS_TRY(arena->status);

  work.largest_weight = LARGEST_SCORE / ks_max_abs(work.columns.count * X.rows, work.columns.panels);
  for (size_t first = 0; first < job->count; first += KS_TILE)
    KS_TRY(descend(arena, &work, first, ks_min_size(KS_TILE, job->count - first)));
  ks_release(arena, mark);
  return KS_OK;
}
