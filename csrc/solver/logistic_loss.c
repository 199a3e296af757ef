#include "solver/logistic_loss.h"

#include "base/size.h"
#include "linalg/vector.h"
#include "math/exp.h"
#include "math/log.h"

// Logarithms are taken this many at a time.
enum { BATCH = 128 };

bool ks_are_valid_labels(ks_labels labels) {
  for (size_t i = 0; i < labels.n; i++)
    if (labels.codes[i] < 0 || (size_t)labels.codes[i] >= labels.classes) return false;
  return labels.n > 0 && labels.classes >= 2;
}

// Columns are worked on in pairs. An odd one out is paired with itself.
typedef struct {
  size_t first, second;
} pair;

static inline pair pair_at(size_t i, size_t n) {
  return (pair){i, ks_min_size(i + 1, n - 1)};
}

static inline f64x2 load_pair(const double *row, pair at) {
  return f64x2_gather(row + at.first, row + at.second);
}

static inline void store_pair(double *row, pair at, f64x2 values) {
  row[at.first] = values[0];
  row[at.second] = values[1];
}

static inline f64x2 top_score(ks_matrix scores, pair at) {
  f64x2 top = load_pair(scores.data, at);
  for (size_t k = 1; k < scores.rows; k++) top = f64x2_max(top, load_pair(ks_row(scores, k), at));
  return top;
}

void ks_probabilities(ks_matrix scores, ks_matrix P) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  if (scores.rows == 1) {
    ks_fill(ks_block(P, 0, 0, 1, P.cols), 0);
    ks_copy(scores, ks_block(P, 1, 0, 1, P.cols));
    scores = P;
  }
  for (size_t i = 0; i < P.cols; i += 2) {
    const pair at = pair_at(i, P.cols);
    const f64x2 top = top_score(scores, at);
    f64x2 total = {0, 0};
    for (size_t k = 0; k < P.rows; k++) {
      const f64x2 power = f64x2_exp(&lanes, load_pair(ks_row(scores, k), at) - top);
      store_pair(ks_row(P, k), at, power);
      total += power;
    }
    for (size_t k = 0; k < P.rows; k++) store_pair(ks_row(P, k), at, load_pair(ks_row(P, k), at) / total);
  }
}

// A row's loss is shortfall + log(1 + rest): how far its class scores below the top one, and the sum of
// exp(score - top) over all classes but that top one.
typedef struct {
  f64x2 shortfall, rest;
} loss_parts;

static inline loss_parts binary_parts(const ks_exp_lanes *lanes, const int32_t *codes, ks_matrix scores,
                                      pair at) {
  const f64x2 score = load_pair(scores.data, at);
  const f64x2 against = {1 - 2 * codes[at.first], 1 - 2 * codes[at.second]};
  return (loss_parts){f64x2_max(against * score, f64x2_splat(0)), f64x2_exp(lanes, -f64x2_abs(score))};
}

static inline loss_parts softmax_parts(const ks_exp_lanes *lanes, const int32_t *codes, ks_matrix scores,
                                       pair at) {
  const f64x2 top = top_score(scores, at);
  f64x2 rest = {0, 0};
  mask64x2 passed_top = {0, 0};
  for (size_t k = 0; k < scores.rows; k++) {
    const f64x2 score = load_pair(ks_row(scores, k), at);
    rest += f64x2_keep(passed_top | (score < top), f64x2_exp(lanes, score - top));
    passed_top |= score == top;
  }
  const f64x2 own = f64x2_gather(ks_row(scores, (size_t)codes[at.first]) + at.first,
                                 ks_row(scores, (size_t)codes[at.second]) + at.second);
  return (loss_parts){top - own, rest};
}

double ks_log_loss_sum(ks_labels labels, ks_matrix scores) {
  const ks_exp_lanes lanes = ks_load_exp_lanes();
  double total = 0;
  for (size_t first = 0; first < labels.n; first += BATCH) {
    const size_t count = ks_min_size(BATCH, labels.n - first);
    double losses[BATCH], logs[BATCH];
    for (size_t i = 0; i < count; i += 2) {
      const pair at = pair_at(first + i, labels.n);
      const loss_parts parts = scores.rows == 1 ? binary_parts(&lanes, labels.codes, scores, at)
                                                : softmax_parts(&lanes, labels.codes, scores, at);
      // What rounding takes from 1 + rest is given back to first order.
      const f64x2 sum = 1 + parts.rest;
      f64x2_store(logs + i, sum);
      f64x2_store(losses + i, parts.shortfall + (parts.rest - (sum - 1)) / sum);
    }
    ks_log(count, logs);
    ks_add_scaled(count, 1, logs, losses);
    if (labels.weights) ks_multiply(count, labels.weights + first, losses);
    total += ks_sum(count, losses);
  }
  return total;
}

static inline double floored(double probability) {
  return probability > KS_LEAST_PROBABILITY ? probability : KS_LEAST_PROBABILITY;
}

void ks_loss_derivatives(ks_labels labels, double C, ks_matrix P, ks_matrix gradient, ks_matrix curvature) {
  for (size_t i = 0; i < labels.n; i++) {
    const double weight = labels.weights ? fmax(C * labels.weights[i], KS_LEAST_PROBABILITY) : C;
    const size_t own = (size_t)labels.codes[i];
    if (labels.classes == 2) {
      const double wrong = weight * floored(ks_row(P, 1 - own)[i]);
      gradient.data[i] = own ? -wrong : wrong;
      curvature.data[i] = wrong * floored(ks_row(P, own)[i]);
      continue;
    }
    // 1 - P[own] would cancel, so the other probabilities are summed instead.
    double wrong = 0;
    for (size_t k = 0; k < labels.classes; k++) {
      const double share = weight * floored(ks_row(P, k)[i]);
      ks_row(gradient, k)[i] = ks_row(curvature, k)[i] = share;
      if (k != own) wrong += share;
    }
    ks_row(gradient, own)[i] = -wrong;
  }
}

void ks_curvature_entries(ks_matrix curvature, size_t k, size_t l, double *entries) {
  if (curvature.rows == 1) {
    ks_copy(curvature, ks_view(entries, 1, curvature.cols));
    return;
  }
  for (size_t i = 0; i < curvature.cols; i += 2) {
    const pair at = pair_at(i, curvature.cols);
    f64x2 others = {0, 0};
    for (size_t m = 0; m < curvature.rows; m++)
      if (m != k) others += load_pair(ks_row(curvature, m), at);
    const f64x2 own = load_pair(ks_row(curvature, k), at);
    store_pair(entries, at, own / (own + others) * (k == l ? others : -load_pair(ks_row(curvature, l), at)));
  }
}

void ks_apply_curvature(ks_matrix curvature, ks_matrix x, ks_matrix product) {
  for (size_t i = 0; i < x.cols; i += 2) {
    const pair at = pair_at(i, x.cols);
    if (x.rows == 1) {
      store_pair(product.data, at, load_pair(curvature.data, at) * load_pair(x.data, at));
      continue;
    }
    // W ignores a shift of x. Measured from the entry of the likeliest class, nothing cancels.
    const f64x2 top = top_score(curvature, at);
    f64x2 origin = {0, 0}, total = origin, mean = origin;
    for (size_t k = 0; k < x.rows; k++)
      origin = f64x2_select(load_pair(ks_row(curvature, k), at) == top, load_pair(ks_row(x, k), at), origin);
    for (size_t k = 0; k < x.rows; k++) {
      const f64x2 q = load_pair(ks_row(curvature, k), at);
      total += q;
      mean += q * (load_pair(ks_row(x, k), at) - origin);
    }
    mean /= total;
    for (size_t k = 0; k < x.rows; k++)
      store_pair(ks_row(product, k), at,
                 load_pair(ks_row(curvature, k), at) * (load_pair(ks_row(x, k), at) - origin - mean));
  }
}
