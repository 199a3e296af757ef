#include "model/formula_tuning.h"

#include "base/random.h"
#include "base/size.h"
#include "linalg/vector.h"
#include "model/laplace.h"
#include "model/spacing.h"
#include "solver/bfgs.h"

// Other starts are tried on a sample of at most SAMPLE_ROWS rows. Each round climbs from the best of its
// DRAWS points. With labels a point costs several factorisations, so there is one round of each kind.
enum {
  SAMPLE_ROWS = 128,
  ROUNDS = 12,
  DRAWS = 24,
  SCAN_POINTS = 400,
  MOST_STEPS = 300,
  MOST_ROUND_STEPS = 40
};
// In the logarithms of the numbers: how far a draw lies from the given start, or from the best point so far.
static const double FAR = 4.6, NEAR = 2.3, LONGEST_STEP = 2;
// In the log likelihood. A sample favours some peaks by chance, so a gain on one must be clear.
static const double TOLERANCE = 1e-7, ROUND_TOLERANCE = 1e-2, CLEAR_GAIN = 2;

// The search moves in offsets from the given numbers: of their logarithms if they are positive.
typedef struct {
  ks_arena *arena;
  ks_formula_process process;
  const double *given;
  bool has_labels;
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
  if (ks_all_finite(s->process.count, numbers))
    KS_TRY((s->has_labels ? ks_laplace_loss : ks_formula_loss)(s->arena, &s->process, loss, slopes));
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

// Rounds take these in turn. Every multiple of a period is a peak too, and so a fraction of a number is
// tried.
typedef enum { FAR_FROM_GIVEN, NEAR_BEST, FRACTION_OF_BEST, KINDS_OF_ROUND } round_kind;

static void draw_point(round_kind kind, ks_random *random, size_t draw, size_t count, const double *best,
                       double *drawn) {
  const size_t divisor = 2 + draw / count;
  for (size_t i = 0; i < count; i++) {
    const bool is_due = i == draw % count, moves = ks_random_sample(random) < 0.5 || is_due;
    const double share = 2 * ks_random_sample(random) - 1;
    if (kind == FAR_FROM_GIVEN) drawn[i] = FAR * share;
    if (kind == NEAR_BEST) drawn[i] = best[i] + (moves ? NEAR * share : 0);
    if (kind == FRACTION_OF_BEST) drawn[i] = best[i] - (is_due ? log((double)divisor) : 0);
  }
}

// The best of a round's points.
static ks_status draw_start(search *s, round_kind kind, ks_random *random, const double *best,
                            double *start) {
  const size_t mark = s->arena->used, count = s->process.count;
  double *drawn = ks_take_doubles(s->arena, count), lowest = INFINITY;
  KS_TRY(s->arena->status);
  for (size_t draw = 0; draw < DRAWS; draw++) {
    draw_point(kind, random, draw, count, best, drawn);
    double loss = INFINITY;
    KS_TRY(loss_at(s, drawn, &loss, NULL));
    if (draw > 0 && loss >= lowest) continue;
    lowest = loss;
    memcpy(start, drawn, count * sizeof *start);
  }
  ks_release(s->arena, mark);
  return KS_OK;
}

// Whether a number is inside a sine or a cosine.
static bool is_in_wave(const ks_formula *formula, size_t number, bool *depends) {
  for (size_t at = 0; at < formula->count; at++) {
    const ks_step step = formula->steps[at];
    depends[at] = step.operation > KS_OP_LOOP ? depends[step.a] || depends[step.b]
                                              : step.operation == KS_OP_NUMBER && step.a == number;
    if (depends[at] && (step.operation == KS_OP_SIN || step.operation == KS_OP_COS)) return true;
  }
  return false;
}

// The peak at a period is too narrow to come upon by chance, so each such number gets a fine scan.
static ks_status scan_periods(search *s, double *start) {
  const ks_formula *formula = s->process.kernel.formula;
  bool *depends = ks_take(s->arena, formula->count, sizeof *depends);
  KS_TRY(s->arena->status);
  memset(start, 0, s->process.count * sizeof *start);
  for (size_t i = 0; i < s->process.count; i++) {
    if (!is_in_wave(formula, i, depends)) continue;
    double lowest = INFINITY, chosen = 0;
    for (size_t k = 0; k < SCAN_POINTS; k++) {
      double loss = INFINITY;
      start[i] = ks_spaced(-FAR, FAR, SCAN_POINTS, k);
      KS_TRY(loss_at(s, start, &loss, NULL));
      if (loss < lowest) chosen = start[i];
      lowest = fmin(lowest, loss);
    }
    start[i] = chosen;
  }
  return KS_OK;
}

// Replaces `best`, which has this loss, by any higher peak that the rounds come upon.
static ks_status explore(search *s, ks_random *random, double *best, double *loss) {
  const size_t count = s->process.count;
  double *offsets = ks_take_doubles(s->arena, count);
  KS_TRY(s->arena->status);
  for (int round = 0; round < (s->has_labels ? 1 + KINDS_OF_ROUND : ROUNDS); round++) {
    KS_TRY(round == 0 ? scan_periods(s, offsets)
                      : draw_start(s, (round_kind)(round % KINDS_OF_ROUND), random, best, offsets));
    ks_bfgs_report report;
    KS_TRY(climb(s, true, offsets, &report));
    if (!(report.value < *loss - ROUND_TOLERANCE)) continue;
    *loss = report.value;
    memcpy(best, offsets, count * sizeof *best);
  }
  return KS_OK;
}

ks_status ks_tune_formula(ks_arena *arena, const ks_formula_process *process, bool has_labels,
                          ks_likelihood_outcome *outcome) {
  const size_t mark = arena->used, count = process->count;
  double *given = ks_take_doubles(arena, count), *best = ks_take_zeros(arena, count),
         *rival = ks_take_doubles(arena, count);
  ks_random *random = ks_take(arena, 1, sizeof *random);
  KS_TRY(arena->status);
  KS_REQUIRE(process->kernel.formula && count > 0 && process->X.rows > 0);
  *outcome = KS_NO_VARIATION;
  if (ks_max_abs(process->X.rows, process->y) == 0) return KS_OK;
  // The slopes take a square, beside one triangle or, with labels, two.
  KS_TRY(ks_require_square(arena, process->X.rows, has_labels ? 16 : 12));
  search all = {arena, *process, memcpy(given, process->kernel.formula->numbers, count * sizeof *given),
                has_labels};
  ks_random_seed(random, 0);
  search sample = take_sample(&all, random);
  KS_TRY(arena->status);

  ks_bfgs_report peak, on_sample, other;
  KS_TRY(climb(&all, false, best, &peak));
  KS_TRY(climb(&sample, true, memcpy(rival, best, count * sizeof *best), &on_sample));
  double loss = on_sample.value;
  KS_TRY(explore(&sample, random, rival, &loss));
  if (loss < on_sample.value - (process->X.rows > SAMPLE_ROWS ? CLEAR_GAIN : 0) || isinf(peak.value)) {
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
