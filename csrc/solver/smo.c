// The pair is chosen by the second-order rule of Fan, Chen and Lin (JMLR 6, 2005), with ties going to the
// last variable, as in LIBSVM. Each search compares a group of variables with the best so far, and looks at
// single variables only in the few groups that beat it.
#include "solver/smo.h"

#include "base/simd.h"

#include <float.h>

// Stands in for the curvature along a pair when that is not positive, in choosing the pair.
static const double LEAST_CURVATURE = 1e-100;

// A variable that ends within this fraction of the step from its stop is put on it. Rounding would otherwise
// leave it free, and a single free variable decides the intercept.
static const double SNAP = 512 * DBL_EPSILON;

static void fix_padding(const ks_dual *dual, size_t from) {
  for (size_t i = from; i < ks_smo_padded(dual->n); i++) {
    dual->residual[i] = dual->lower[i] = dual->upper[i] = 0;
    ks_set_coef(dual, i, 0);
  }
}

ks_dual ks_take_dual(ks_arena *arena, size_t n) {
  ks_dual dual = {.n = n};
  double **arrays[] = {&dual.coef, &dual.residual, &dual.lower, &dual.upper, &dual.rise, &dual.fall};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
    *arrays[i] = ks_take_doubles(arena, ks_smo_padded(n));
  if (arena->status == KS_OK) fix_padding(&dual, 0);
  return dual;
}

void ks_restrict_dual(const ks_dual *dual, size_t count, const size_t *members, ks_dual *part) {
  part->n = count;
  part->epsilon = dual->epsilon;
  part->norm = dual->norm;
  part->spare = dual->spare;
  part->dust = dual->dust;
  for (size_t i = 0; i < count; i++) {
    const size_t member = members[i];
    part->coef[i] = dual->coef[member];
    part->residual[i] = dual->residual[member];
    part->lower[i] = dual->lower[member];
    part->upper[i] = dual->upper[member];
    part->rise[i] = dual->rise[member];
    part->fall[i] = dual->fall[member];
  }
  fix_padding(part, count);
}

ks_slopes ks_extreme_slopes(const ks_dual *dual) {
  f64x2 highest = f64x2_splat(-INFINITY), lowest = f64x2_splat(INFINITY);
  for (size_t i = 0; i < dual->n; i += 2) {
    const f64x2 residual = f64x2_load(dual->residual + i);
    highest = f64x2_max(highest, residual + f64x2_load(dual->rise + i));
    lowest = f64x2_min(lowest, residual + f64x2_load(dual->fall + i));
  }
  return (ks_slopes){fmax(highest[0], highest[1]), fmin(lowest[0], lowest[1])};
}

typedef struct {
  size_t index; // SIZE_MAX if there is none
  double value;
} choice;

// The change that a step makes to the residuals: a multiple of each of two rows of K.
typedef struct {
  const double *row_i, *row_j;
  f64x2 change_i, change_j;
  double length;
} step;

// Applies the step to two residuals, and gives what raising their variables would gain.
static inline f64x2 update_lanes(double *residual, const double *rise, step taken, size_t k) {
  const f64x2 change =
      taken.change_i * f64x2_load(taken.row_i + k) + taken.change_j * f64x2_load(taken.row_j + k);
  const f64x2 updated = f64x2_load(residual + k) - change;
  f64x2_store(residual + k, updated);
  return updated + f64x2_load(rise + k);
}

// Applies the step, and finds the variable that gains most from being raised.
static choice update_and_choose_first(const ks_dual *dual, step taken) {
  double *residual = dual->residual;
  const double *rise = dual->rise;
  f64x2 best = f64x2_splat(-INFINITY);
  size_t best_group = SIZE_MAX;
  for (size_t k = ks_smo_padded(dual->n); k > 0;) {
    k -= KS_SMO_GROUP;
    const f64x2 a = update_lanes(residual, rise, taken, k), b = update_lanes(residual, rise, taken, k + 2),
                c = update_lanes(residual, rise, taken, k + 4),
                d = update_lanes(residual, rise, taken, k + 6);
    const f64x2 top = f64x2_max(f64x2_max(a, b), f64x2_max(c, d));
    best_group = mask64x2_any(top > best) ? k : best_group;
    best = f64x2_max(best, f64x2_max(f64x2_firsts(top, top), f64x2_seconds(top, top)));
  }
  choice first = {SIZE_MAX, best[0]};
  for (size_t k = best_group; best_group != SIZE_MAX && k < best_group + KS_SMO_GROUP; k++)
    first.index = residual[k] + rise[k] == first.value ? k : first.index;
  return first;
}

// What the choice of a partner for variable i reads.
typedef struct {
  const double *residual, *fall, *half_diagonal, *row_i;
  f64x2 slope_i, half_diagonal_i;
} partners;

// The slope of the objective along the pairs of i with two variables, or 0 where they cannot gain.
static inline f64x2 pair_slopes(const partners *with, size_t k) {
  return f64x2_max(f64x2_splat(0),
                   with->slope_i - (f64x2_load(with->residual + k) + f64x2_load(with->fall + k)));
}

// Four times what an unbounded step along those pairs would gain: slope^2 / half the curvature.
static inline f64x2 pair_gains(const partners *with, size_t k, f64x2 slopes) {
  const f64x2 curvature =
      with->half_diagonal_i + f64x2_load(with->half_diagonal + k) - f64x2_load(with->row_i + k);
  return slopes * slopes / f64x2_max(f64x2_splat(LEAST_CURVATURE), curvature);
}

// The variable whose lowering, with i's raising, gains most. Its `value` is the gap.
static choice choose_second(size_t n, const partners *with) {
  f64x2 best = f64x2_splat(0), gap = f64x2_splat(0);
  size_t best_group = SIZE_MAX;
  for (size_t k = ks_smo_padded(n); k > 0;) {
    k -= KS_SMO_GROUP;
    const f64x2 a = pair_slopes(with, k), b = pair_slopes(with, k + 2), c = pair_slopes(with, k + 4),
                d = pair_slopes(with, k + 6);
    gap = f64x2_max(gap, f64x2_max(f64x2_max(a, b), f64x2_max(c, d)));
    const f64x2 top = f64x2_max(f64x2_max(pair_gains(with, k, a), pair_gains(with, k + 2, b)),
                                f64x2_max(pair_gains(with, k + 4, c), pair_gains(with, k + 6, d)));
    best_group = mask64x2_any(top > best) ? k : best_group;
    best = f64x2_max(best, f64x2_max(f64x2_firsts(top, top), f64x2_seconds(top, top)));
  }
  choice second = {SIZE_MAX, gap[0] > gap[1] ? gap[0] : gap[1]};
  for (size_t k = best_group; best_group != SIZE_MAX && k < best_group + KS_SMO_GROUP; k += 2) {
    const f64x2 gains = pair_gains(with, k, pair_slopes(with, k));
    second.index = gains[1] == best[0] ? k + 1 : gains[0] == best[0] ? k : second.index;
  }
  return second;
}

// Raises b_i and lowers b_j by the same amount: to the minimum along that line, a bound, or the kink at zero.
static step move_pair(const ks_dual *dual, ks_matrix K, size_t i, size_t j, double longest) {
  const double *row_i = ks_row(K, i), *row_j = ks_row(K, j);
  const double old_i = dual->coef[i], old_j = dual->coef[j];
  const double stop_i = old_i < 0 ? 0 : dual->upper[i], stop_j = old_j > 0 ? 0 : dual->lower[j];
  const double room_i = stop_i - old_i, room_j = old_j - stop_j;
  const double slope = (dual->residual[i] + dual->rise[i]) - (dual->residual[j] + dual->fall[j]);
  const double curvature = row_i[i] + row_j[j] - 2 * row_i[j];
  double length = curvature > 0 ? slope / curvature : INFINITY;
  length = longest < length ? longest : length;
  length = room_i < length ? room_i : length;
  length = room_j < length ? room_j : length;
  const double reach = length + dual->dust + SNAP * (fabs(old_i) + fabs(old_j) + length);
  ks_set_coef(dual, i, room_i <= reach ? stop_i : old_i + length);
  ks_set_coef(dual, j, room_j <= reach ? stop_j : old_j - length);
  return (step){row_i, row_j, f64x2_splat(dual->coef[i] - old_i), f64x2_splat(dual->coef[j] - old_j), length};
}

static void set_epsilon(ks_dual *dual, double epsilon) {
  dual->epsilon = epsilon;
  for (size_t i = 0; i < dual->n; i++) ks_set_coef(dual, i, dual->coef[i]);
}

// The extreme slopes without epsilon, apart for the moves within b >= 0 and those within b <= 0.
typedef struct {
  ks_slopes positive, negative;
} sides;

static sides side_slopes(const ks_dual *dual) {
  const f64x2 zero = f64x2_splat(0), high = f64x2_splat(INFINITY), low = f64x2_splat(-INFINITY);
  f64x2 rise_out = low, rise_in = low, fall_in = high, fall_out = high;
  for (size_t i = 0; i < dual->n; i += 2) {
    const f64x2 coef = f64x2_load(dual->coef + i), residual = f64x2_load(dual->residual + i);
    const f64x2 rising = f64x2_select(coef < f64x2_load(dual->upper + i), residual, low);
    const f64x2 falling = f64x2_select(coef > f64x2_load(dual->lower + i), residual, high);
    rise_out = f64x2_max(rise_out, f64x2_select(coef < zero, low, rising));
    rise_in = f64x2_max(rise_in, f64x2_select(coef < zero, rising, low));
    fall_in = f64x2_min(fall_in, f64x2_select(coef > zero, falling, high));
    fall_out = f64x2_min(fall_out, f64x2_select(coef > zero, high, falling));
  }
  return (sides){{fmax(rise_out[0], rise_out[1]), fmin(fall_in[0], fall_in[1])},
                 {fmax(rise_in[0], rise_in[1]), fmin(fall_out[0], fall_out[1])}};
}

void ks_price_norm(ks_dual *dual) {
  if (dual->norm == KS_NORM_PRICED) return;
  const sides slopes = side_slopes(dual);
  const double epsilon = (ks_middle_slope(slopes.positive) - ks_middle_slope(slopes.negative)) / 2;
  if (dual->norm == KS_NORM_CAPPED && (dual->spare > 0 || epsilon < 0))
    set_epsilon(dual, 0);
  else if (isfinite(epsilon))
    set_epsilon(dual, epsilon);
}

// A kind of pair: whether each of its moves is away from zero.
typedef struct {
  bool rise_out, fall_out;
  ks_slopes slopes;
} pairing;

// The steepest kind that the constraint on |b|_1 allows. A pair on one side of zero leaves the norm as it is.
static pairing steepest_pairing(const ks_dual *dual) {
  const sides of = side_slopes(dual);
  const pairing kinds[] = {{true, false, of.positive},
                           {false, true, of.negative},
                           {false, false, {of.negative.highest, of.positive.lowest}},
                           {true, true, {of.positive.highest, of.negative.lowest}}};
  const size_t allowed = dual->norm == KS_NORM_FIXED ? 2 : dual->spare > 0 ? 4 : 3;
  size_t best = 0;
  for (size_t k = 1; k < allowed; k++) best = ks_gap(kinds[k].slopes) > ks_gap(kinds[best].slopes) ? k : best;
  return kinds[best];
}

// `fall` is scratch, for the offsets of the partners that the chosen kind of pair allows.
static size_t smo_within_norm(ks_dual *dual, ks_matrix K, const double *half_diagonal, double *fall,
                              double tol, size_t most_steps) {
  set_epsilon(dual, 0);
  for (size_t steps = 0;; steps++) {
    const pairing kind = steepest_pairing(dual);
    if (!(ks_gap(kind.slopes) >= tol) || steps == most_steps) return steps;
    size_t i = dual->n - 1;
    while (dual->residual[i] + dual->rise[i] != kind.slopes.highest || (dual->coef[i] >= 0) != kind.rise_out)
      if (i-- == 0) return steps; // a residual has overflowed
    const f64x2 barred = f64x2_splat(INFINITY);
    for (size_t k = 0; k < ks_smo_padded(dual->n); k += 2) {
      const mask64x2 inward = f64x2_load(dual->coef + k) > f64x2_splat(0);
      f64x2_store(fall + k,
                  f64x2_select(kind.fall_out ? ~inward : inward, f64x2_load(dual->fall + k), barred));
    }
    const choice second =
        choose_second(dual->n, &(partners){dual->residual, fall, half_diagonal, ks_row(K, i),
                                           f64x2_splat(kind.slopes.highest), f64x2_splat(half_diagonal[i])});
    if (second.index == SIZE_MAX) return steps;
    const double longest = kind.rise_out && kind.fall_out ? dual->spare / 2 : INFINITY, spare = dual->spare;
    const step taken = move_pair(dual, K, i, second.index, longest);
    if (kind.rise_out == kind.fall_out) ks_set_spare(dual, spare + (kind.rise_out ? -2 : 2) * taken.length);
    if (taken.change_i[0] == 0 && taken.change_j[0] == 0 && dual->spare == spare) return steps;
    for (size_t k = 0; k < dual->n; k += 2) update_lanes(dual->residual, dual->rise, taken, k);
  }
}

size_t ks_smo(ks_dual *dual, ks_matrix K, double *scratch, double tol, size_t most_steps) {
  double *half_diagonal = scratch;
  for (size_t k = 0; k < ks_smo_padded(dual->n); k++)
    half_diagonal[k] = k < dual->n ? ks_row(K, k)[k] / 2 : 0;
  if (dual->norm != KS_NORM_PRICED)
    return smo_within_norm(dual, K, half_diagonal, scratch + ks_smo_padded(dual->n), tol, most_steps);
  step taken = {.row_i = K.data, .row_j = K.data};
  for (size_t steps = 0;; steps++) {
    const choice first = update_and_choose_first(dual, taken);
    if (first.index == SIZE_MAX || steps == most_steps) return steps;
    const choice second = choose_second(dual->n, &(partners){dual->residual, dual->fall, half_diagonal,
                                                             ks_row(K, first.index), f64x2_splat(first.value),
                                                             f64x2_splat(half_diagonal[first.index])});
    if (second.index == SIZE_MAX || second.value < tol) return steps;
    taken = move_pair(dual, K, first.index, second.index, INFINITY);
    if (taken.change_i[0] == 0 && taken.change_j[0] == 0) return steps;
  }
}
