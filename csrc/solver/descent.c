// An epoch is two products with X, which is packed once each way. Four settings go through all their epochs
// together, so that both products run on the matrix micro-kernel. The intercept is the weight of a last
// feature that is all ones.
#include "solver/descent.h"

#include "base/size.h"
#include "linalg/tile.h"
#include "linalg/vector.h"
#include "math/exp.h"

// The objective is watched at the start and in this many last epochs: enough to see it swing.
enum { WATCHED_EPOCHS = 4 };
// A setting stops before a weight or a score could pass this, so that squares and sums stay finite.
static const double LARGEST_SCORE = 1e100;
// exp of this is about 1 / KS_LEAST_PROBABILITY.
static const double LARGEST_MARGIN = 345;

typedef struct {
  const double *panels;
  size_t count, depth; // `count` is a whole number of panels
} packed;

static inline void store_tile(ks_tile tile, double *row0, double *row1, double *row2, double *row3) {
  f64x2_store(row0, tile.left0);
  f64x2_store(row0 + 2, tile.right0);
  f64x2_store(row1, tile.left1);
  f64x2_store(row1 + 2, tile.right1);
  f64x2_store(row2, tile.left2);
  f64x2_store(row2 + 2, tile.right2);
  f64x2_store(row3, tile.left3);
  f64x2_store(row3 + 2, tile.right3);
}

// out[j] = x . vector j. Each sum runs in the micro-kernel's order, so it has the same bits.
static void multiply_one(const double *x, packed B, double *out) {
  const size_t size = KS_TILE * B.depth, last = B.count - KS_TILE;
  for (size_t j = 0; j < B.count; j += 4 * KS_TILE) {
    // Four panels at once hide the latency of an addition. Past the end, the last is done again.
    const size_t j1 = ks_min_size(j + KS_TILE, last), j2 = ks_min_size(j1 + KS_TILE, last),
                 j3 = ks_min_size(j2 + KS_TILE, last);
    const double *b0 = B.panels + j * B.depth, *b1 = B.panels + j1 * B.depth, *b2 = B.panels + j2 * B.depth,
                 *b3 = B.panels + j3 * B.depth;
    ks_tile sums = {0};
    for (size_t k = 0; k < size; k += KS_TILE) {
      const f64x2 factor = f64x2_load_splat(x + k / KS_TILE);
      sums.left0 += factor * f64x2_load(b0 + k);
      sums.right0 += factor * f64x2_load(b0 + k + 2);
      sums.left1 += factor * f64x2_load(b1 + k);
      sums.right1 += factor * f64x2_load(b1 + k + 2);
      sums.left2 += factor * f64x2_load(b2 + k);
      sums.right2 += factor * f64x2_load(b2 + k + 2);
      sums.left3 += factor * f64x2_load(b3 + k);
      sums.right3 += factor * f64x2_load(b3 + k + 2);
    }
    store_tile(sums, out + j, out + j1, out + j2, out + j3);
  }
}

// out[i][j] = row i of A . vector j. `panel` has room for four rows of A.
static void multiply(ks_matrix A, packed B, double *panel, ks_matrix out) {
  size_t i = 0;
  for (; i + KS_TILE <= A.rows; i += KS_TILE) {
    ks_pack_rows(ks_block(A, i, 0, KS_TILE, B.depth), panel);
    for (size_t j = 0; j < B.count; j += KS_TILE) {
      double *corner = ks_row(out, i) + j;
      store_tile(ks_tile_sums(B.depth, panel, B.panels + j * B.depth, f64x2_product), corner,
                 corner + out.stride, corner + 2 * out.stride, corner + 3 * out.stride);
    }
  }
  for (; i < A.rows; i++) multiply_one(ks_row(A, i), B, ks_row(out, i));
}

// Packs [X 1] by rows and, unless `columns` is NULL, by columns.
static ks_status pack_with_ones(ks_arena *arena, ks_matrix X, packed *rows, packed *columns) {
  const size_t n = X.rows, width = X.cols + 1;
  double *by_rows = ks_take_doubles(arena, ks_product(ks_padded(n), width));
  double *by_columns = ks_take_doubles(arena, columns ? ks_product(ks_padded(width), n) : 0);
  const size_t mark = arena->used;
  const ks_matrix extended = ks_take_matrix(arena, n, width);
  KS_TRY(arena->status);
  ks_fill(ks_block(extended, 0, X.cols, n, 1), 1);
  ks_copy(X, ks_block(extended, 0, 0, n, X.cols));
  ks_pack_rows(extended, by_rows);
  *rows = (packed){by_rows, ks_padded(n), width};
  if (columns) {
    ks_pack_columns(extended, by_columns);
    *columns = (packed){by_columns, ks_padded(width), n};
  }
  ks_release(arena, mark);
  return KS_OK;
}

typedef struct {
  const ks_descent_job *job;
  size_t outputs;
  packed rows, columns, validation_rows;
  double *signs; // with two classes, +1 for the second and -1 for the first; 0 in the padding
  double *panel;
  double largest_weight;
  ks_matrix weights, gradient, scores, validation_scores; // for the settings under way
} workspace;

// Turns one setting's scores into the derivatives of the loss with respect to them.
static void scores_to_errors(const workspace *work, ks_matrix scores) {
  const ks_labels labels = work->job->train.labels;
  if (scores.rows > 1) {
    ks_probabilities(scores, scores);
    for (size_t k = 0; k < scores.rows; k++) {
      double *P = ks_row(scores, k);
      for (size_t i = 0; i < labels.n; i += 2) {
        const f64x2 pair = f64x2_load(P + i);
        f64x2_store(P + i, f64x2_keep(pair > KS_LEAST_PROBABILITY, pair));
      }
    }
    for (size_t i = 0; i < labels.n; i++) ks_row(scores, (size_t)labels.codes[i])[i] -= 1;
    return;
  }
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  const f64x2 most = f64x2_splat(LARGEST_MARGIN), one = f64x2_splat(1);
  const double *signs = work->signs;
  for (size_t i = 0; i < labels.n; i += 2) {
    const f64x2 sign = f64x2_load(signs + i);
    const f64x2 margin = f64x2_min(sign * f64x2_load(scores.data + i), most);
    f64x2_store(scores.data + i, -sign / (one + f64x2_exp(&lanes, margin)));
  }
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

// Takes one step, unless it would go too far. Spoils the gradient.
static void update(const workspace *work, ks_descent_setting setting, ks_matrix weights, ks_matrix gradient,
                   ks_descent_report *report) {
  const size_t last = weights.cols - 1;
  const f64x2 zero = {0, 0}, shrink = f64x2_splat(setting.rate * setting.l1);
  for (size_t o = 0; o < weights.rows; o++) {
    const double *from = ks_row(weights, o);
    double *to = ks_row(gradient, o);
    const double intercept = from[last] - setting.rate * (to[last] / setting.divisor);
    for (size_t j = 0; j < last; j += 2) {
      const f64x2 w = f64x2_load(from + j);
      const f64x2 moved = w - setting.rate * (f64x2_load(to + j) / setting.divisor + setting.l2 * w);
      const f64x2 pull = setting.proximal != 0 ? f64x2_min(f64x2_max(moved, -shrink), shrink)
                                               : f64x2_keep(w > zero, shrink) - f64x2_keep(w < zero, shrink);
      f64x2_store(to + j, moved - pull);
    }
    to[last] = intercept;
    if (!ks_all_finite(weights.cols, to) || ks_max_abs(weights.cols, to) > work->largest_weight) return;
  }
  report->epochs++;
  report->last_move = 0;
  for (size_t o = 0; o < weights.rows; o++) {
    ks_add_scaled(weights.cols, -1, ks_row(gradient, o), ks_row(weights, o));
    report->last_move = fmax(report->last_move, ks_max_abs(weights.cols, ks_row(weights, o)) / setting.rate);
  }
  ks_copy(gradient, weights);
}

// The rows of A that belong to the setting in this slot, without their padding.
static ks_matrix part(const workspace *work, ks_matrix A, size_t slot, size_t cols) {
  return ks_block(A, slot * work->outputs, 0, work->outputs, cols);
}

static void record_losses(const workspace *work, size_t epoch) {
  const ks_descent_rows train = work->job->train, validation = work->job->validation;
  if (train.losses)
    train.losses[epoch] = ks_log_loss_sum(train.labels, work->scores) / (double)train.labels.n;
  if (!validation.losses) return;
  multiply(work->weights, work->validation_rows, work->panel, work->validation_scores);
  validation.losses[epoch] =
      ks_log_loss_sum(validation.labels, work->validation_scores) / (double)validation.labels.n;
}

// Runs `count` settings, at most KS_TILE, from number `first` on.
static void descend(const workspace *work, size_t first, size_t count) {
  const ks_descent_job *job = work->job;
  const ks_descent_setting *settings = job->settings + first;
  ks_descent_report *reports = job->reports + first;
  const size_t n = job->train.X.rows, p = job->train.X.cols, rows = count * work->outputs;
  const ks_matrix weights = ks_block(work->weights, 0, 0, rows, p + 1);
  double least[KS_TILE];
  ks_fill(weights, 0);
  for (size_t slot = 0; slot < count; slot++) {
    ks_copy(job->start, part(work, weights, slot, p));
    reports[slot] = (ks_descent_report){.last_move = INFINITY};
    least[slot] = INFINITY;
  }

  for (size_t epoch = 0;; epoch++) {
    multiply(weights, work->rows, work->panel, work->scores);
    record_losses(work, epoch);
    for (size_t slot = 0; slot < count && (epoch == 0 || epoch + WATCHED_EPOCHS > job->epochs); slot++) {
      const double loss = ks_log_loss_sum(job->train.labels, part(work, work->scores, slot, n));
      const double objective =
          loss / settings[slot].divisor + penalty(settings[slot], part(work, weights, slot, p + 1));
      least[slot] = fmin(least[slot], objective);
      reports[slot].objective = objective;
      reports[slot].growth = fmax(reports[slot].growth, objective / least[slot]);
    }
    if (epoch == job->epochs) break;

    for (size_t slot = 0; slot < count; slot++) scores_to_errors(work, part(work, work->scores, slot, n));
    multiply(ks_block(work->scores, 0, 0, rows, n), work->columns, work->panel, work->gradient);
    for (size_t slot = 0; slot < count; slot++)
      update(work, settings[slot], part(work, weights, slot, p + 1), part(work, work->gradient, slot, p + 1),
             reports + slot);
  }
  ks_copy(ks_block(weights, 0, 0, rows, p), ks_block(job->coef, first * work->outputs, 0, rows, p));
  for (size_t o = 0; o < rows; o++) job->intercepts[first * work->outputs + o] = ks_row(weights, o)[p];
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
  KS_TRY(pack_with_ones(arena, X, &work.rows, &work.columns));
  if (job->validation.losses) KS_TRY(pack_with_ones(arena, job->validation.X, &work.validation_rows, NULL));
  work.signs = ks_take_zeros(arena, work.rows.count);
  work.panel = ks_take_doubles(arena, KS_TILE * ks_max_size(X.rows, X.cols + 1));
  work.weights = ks_take_matrix(arena, rows, X.cols + 1);
  work.gradient = ks_take_matrix(arena, rows, work.columns.count);
  work.scores = ks_take_matrix(arena, rows, work.rows.count);
  work.validation_scores = ks_take_matrix(arena, rows, work.validation_rows.count);
  KS_TRY(arena->status);

  for (size_t i = 0; i < X.rows; i++) work.signs[i] = job->train.labels.codes[i] ? 1 : -1;
  work.largest_weight = LARGEST_SCORE / ks_max_abs(work.rows.count * work.rows.depth, work.rows.panels);
  for (size_t first = 0; first < job->count; first += KS_TILE)
    descend(&work, first, ks_min_size(KS_TILE, job->count - first));
  ks_release(arena, mark);
  return KS_OK;
}
