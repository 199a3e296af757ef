// With C = K + noise I and a = C^-1 y, the derivative of minus the log likelihood is the sum over all entries
// of (C^-1 - a a') / 2 times that of K. So one inverse and one sweep back through the formula give them all.
#include "model/formula_likelihood.h"

#include "base/random.h"
#include "base/size.h"
#include "kernel/formula_gradient.h"
#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "solver/bfgs.h"

// Other starts are tried on a sample of at most SAMPLE_ROWS rows. Each round climbs from the best of its
// DRAWS random points.
enum { SAMPLE_ROWS = 128, ROUNDS = 10, DRAWS = 24, MOST_STEPS = 300, MOST_ROUND_STEPS = 40 };
// In the logarithms of the numbers: how far a draw lies from the given start, or from the best point so far.
static const double FAR = 4.6, NEAR = 2.3, LONGEST_STEP = 2;
// In the log likelihood.
static const double TOLERANCE = 1e-7, ROUND_TOLERANCE = 1e-3;

// Panel p holds columns 4p to 4p + 3 of L^-1, from its tile p on: those before are zero.
static double *take_inverse_factor(ks_arena *arena, ks_lower L) {
  const size_t padded = ks_padded(L.n);
  double *panels = ks_take_zeros(arena, ks_product(padded, padded));
  for (size_t top = 0; panels && top < L.n; top += KS_TILE) {
    double *panel = panels + top * padded;
    for (size_t i = 0; i < KS_TILE; i++) panel[KS_TILE * (top + i) + i] = top + i < L.n;
    ks_solve_lower_panel(L, top / KS_TILE, panel);
  }
  return panels;
}

// The tiles of C^-1 - a a' that pair each panel up to p with panel p. They are zero in the padding.
static void fill_weights(const double *inverse, const double *a, size_t padded, size_t p, double *weights) {
  const size_t top = KS_TILE * p;
  ks_dot_products(&(ks_tile_run){.count = p + 1,
                                 .depth = padded - top,
                                 .a = inverse + KS_TILE * top,
                                 .a_step = KS_TILE * padded,
                                 .b = inverse + top * padded + KS_TILE * top,
                                 .out = weights,
                                 .out_step = KS_TILE_AREA,
                                 .out_stride = KS_TILE});
  const f64x2 left = f64x2_load(a + top), right = f64x2_load(a + top + 2);
  for (size_t i = 0; i < top + KS_TILE; i++, weights += KS_TILE) {
    f64x2_store(weights, f64x2_load(weights) - a[i] * left);
    f64x2_store(weights + 2, f64x2_load(weights + 2) - a[i] * right);
  }
}

static ks_status fill_slopes(ks_arena *arena, const ks_formula_process *process, ks_lower L, const double *a,
                             double *slopes) {
  const size_t padded = ks_padded(L.n), depth = process->X.cols;
  const double *inverse = take_inverse_factor(arena, L), *packed = ks_take_packed_rows(arena, process->X);
  double *weights = ks_take_doubles(arena, KS_TILE * padded);
  const ks_formula_gradient gradient =
      ks_open_gradient(arena, process->kernel.formula, process->count, slopes);
  KS_TRY(arena->status);
  for (size_t p = 0; p < ks_panel_count(L.n); p++) {
    fill_weights(inverse, a, padded, p, weights);
    // A tile off the diagonal stands for its mirror image too. The diagonal itself has its own values.
    double *square = weights + KS_TILE_AREA * p, diagonal[KS_TILE_AREA] = {0};
    ks_scale(KS_TILE_AREA, 0.5, square);
    for (size_t i = 0; i < KS_TILE_AREA; i += KS_TILE + 1) {
      diagonal[i] = square[i];
      square[i] = 0;
    }
    const double *own = packed + p * KS_TILE * depth;
    ks_add_to_gradient(&gradient, &(ks_tile_run){.count = p + 1,
                                                 .depth = depth,
                                                 .a = packed,
                                                 .a_step = KS_TILE * depth,
                                                 .b = own,
                                                 .out = weights,
                                                 .out_step = KS_TILE_AREA});
    ks_add_to_gradient(
        &gradient,
        &(ks_tile_run){.count = 1, .depth = depth, .a = own, .b = own, .out = diagonal, .is_same_row = true});
  }
  ks_close_gradient(&gradient);
  return KS_OK;
}

ks_status ks_formula_loss(ks_arena *arena, const ks_formula_process *process, double *loss, double *slopes) {
  const size_t mark = arena->used, n = process->X.rows;
  const ks_lower L = ks_take_lower(arena, n);
  double *a = ks_take_zeros(arena, ks_padded(n));
  KS_TRY(arena->status);
  *loss = INFINITY;
  const ks_status status = ks_gram_lower(arena, process->kernel, process->X, L);
  if (status != KS_UNDEFINED) KS_TRY(status);
  if (status == KS_OK) ks_add_to_diagonal(L, process->noise);
  if (status == KS_OK && ks_cholesky(L)) {
    const double likelihood = ks_solve_for_likelihood(L, 1, memcpy(a, process->y, n * sizeof *a));
    if (slopes) KS_TRY(fill_slopes(arena, process, L, a, slopes));
    if (isfinite(likelihood) && (!slopes || ks_all_finite(process->count, slopes))) *loss = -likelihood;
  }
  ks_release(arena, mark);
  return KS_OK;
}

// The search moves in offsets from the given numbers: of their logarithms if they are positive.
typedef struct {
  ks_arena *arena;
  ks_formula_process process;
  const double *given;
} search;

static double unit_of(double given) {
  return given < 0 ? -given : 1;
}

static void move_to(const search *s, const double *offsets) {
  double *numbers = s->process.kernel.formula->numbers;
  for (size_t i = 0; i < s->process.count; i++)
    numbers[i] =
        s->given[i] > 0 ? s->given[i] * exp(offsets[i]) : s->given[i] + unit_of(s->given[i]) * offsets[i];
  ks_update_constants(s->process.kernel.formula);
}

static ks_status loss_at(void *context, const double *offsets, double *loss, double *slopes) {
  const search *s = context;
  const double *numbers = s->process.kernel.formula->numbers;
  move_to(s, offsets);
  *loss = INFINITY;
  if (ks_all_finite(s->process.count, numbers)) KS_TRY(ks_formula_loss(s->arena, &s->process, loss, slopes));
  for (size_t i = 0; slopes && isfinite(*loss) && i < s->process.count; i++)
    slopes[i] *= s->given[i] > 0 ? numbers[i] : unit_of(s->given[i]);
  return KS_OK;
}

static ks_status climb(search *s, bool is_rough, double *offsets, ks_bfgs_report *report) {
  const ks_bfgs problem = {loss_at,
                           s,
                           s->process.count,
                           LONGEST_STEP,
                           is_rough ? ROUND_TOLERANCE : TOLERANCE,
                           is_rough ? MOST_ROUND_STEPS : MOST_STEPS};
  return ks_minimise_bfgs(s->arena, &problem, offsets, report);
}

// The same problem on a random sample of the rows.
static search take_sample(const search *s, ks_random *random) {
  const size_t n = s->process.X.rows, size = ks_min_size(n, SAMPLE_ROWS);
  search sample = *s;
  int32_t *order = ks_take(s->arena, n, sizeof *order);
  const ks_matrix X = sample.process.X = ks_take_matrix(s->arena, size, s->process.X.cols);
  double *y = ks_take_doubles(s->arena, size);
  sample.process.y = y;
  if (!y) return sample;
  ks_random_permutation(random, n, order);
  for (size_t i = 0; i < size; i++) {
    memcpy(ks_row(X, i), ks_row(s->process.X, (size_t)order[i]), X.cols * sizeof *y);
    y[i] = s->process.y[order[i]];
  }
  return sample;
}

// The best of some random points. Each number moves with the given chance, by up to `reach`.
static ks_status draw_start(search *s, ks_random *random, const double *centre, double reach, double chance,
                            double *start) {
  const size_t mark = s->arena->used, count = s->process.count;
  double *drawn = ks_take_doubles(s->arena, count), lowest = INFINITY;
  KS_TRY(s->arena->status);
  for (int draw = 0; draw < DRAWS; draw++) {
    for (size_t i = 0; i < count; i++) {
      const bool moves = ks_random_sample(random) < chance || i == (size_t)draw % count;
      drawn[i] = (centre ? centre[i] : 0) + (moves ? reach * (2 * ks_random_sample(random) - 1) : 0);
    }
    double loss = INFINITY;
    KS_TRY(loss_at(s, drawn, &loss, NULL));
    if (draw > 0 && loss >= lowest) continue;
    lowest = loss;
    memcpy(start, drawn, count * sizeof *start);
  }
  ks_release(s->arena, mark);
  return KS_OK;
}

// Replaces `best`, which has this loss, by any higher peak that the rounds come upon.
static ks_status explore(search *s, ks_random *random, double *best, double *loss) {
  const size_t count = s->process.count;
  double *offsets = ks_take_doubles(s->arena, count);
  KS_TRY(s->arena->status);
  for (int round = 0; round < ROUNDS; round++) {
    KS_TRY(round % 2 ? draw_start(s, random, best, NEAR, 0.5, offsets)
                     : draw_start(s, random, NULL, FAR, 1, offsets));
    ks_bfgs_report report;
    KS_TRY(climb(s, true, offsets, &report));
    if (!(report.value < *loss - ROUND_TOLERANCE)) continue;
    *loss = report.value;
    memcpy(best, offsets, count * sizeof *best);
  }
  return KS_OK;
}

ks_status ks_tune_formula(ks_arena *arena, const ks_formula_process *process,
                          ks_likelihood_outcome *outcome) {
  const size_t mark = arena->used, count = process->count;
  double *given = ks_take_doubles(arena, count), *best = ks_take_zeros(arena, count),
         *rival = ks_take_doubles(arena, count);
  ks_random *random = ks_take(arena, 1, sizeof *random);
  KS_TRY(arena->status);
  KS_REQUIRE(process->kernel.formula && count > 0 && process->X.rows > 0);
  *outcome = KS_NO_VARIATION;
  if (ks_max_abs(process->X.rows, process->y) == 0) return KS_OK;
  search all = {arena, *process, memcpy(given, process->kernel.formula->numbers, count * sizeof *given)};
  ks_random_seed(random, 0);
  search sample = take_sample(&all, random);
  KS_TRY(arena->status);

  ks_bfgs_report peak, on_sample, other;
  KS_TRY(climb(&all, false, best, &peak));
  KS_TRY(climb(&sample, true, memcpy(rival, best, count * sizeof *best), &on_sample));
  double loss = on_sample.value;
  KS_TRY(explore(&sample, random, rival, &loss));
  if (loss < on_sample.value) {
    // A rough climb on all the rows tells whether the rival is worth a full one.
    KS_TRY(climb(&all, true, rival, &other));
    if (other.value < peak.value)
      KS_TRY(climb(&all, false, memcpy(best, rival, count * sizeof *best), &peak));
  }
  *outcome = peak.converged || isinf(peak.value) ? KS_INNER_MAXIMUM : KS_STILL_RISING;
  move_to(&all, best);
  ks_release(arena, mark);
  return KS_OK;
}
