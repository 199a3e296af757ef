// A small problem goes to SMO whole. A larger one is solved a working set at a time: SMO runs on that set's
// block of the kernel matrix, which stays in the processor's cache, and only then are the other residuals
// updated, with one kernel row for each variable that has moved.
//
// When the rows no longer fit the row cache, the problem is shrunk: the variables that look settled are set
// aside, and the rest are solved in the same way, with shorter rows. The residuals of those set aside are
// then brought up to date, so that convergence is always judged on the whole problem.
//
// SMO stalls when the kernel matrix is ill-conditioned and C is large, and that is when the matrix has a low
// numerical rank. So its work is counted, and the interior-point method takes over once SMO has spent a share
// of what that would cost, unless the gap is closing fast. A fit thus costs a small multiple of the cheaper
// method.
#include "solver/smo_path.h"

#include "base/size.h"
#include "linalg/vector.h"
#include "solver/low_rank.h"
#include "solver/smo_best.h"
#include "solver/smo_interior.h"
#include "solver/smo_working_set.h"

#include <float.h>
#include <string.h>

enum {
  SMALL_SET = 64,
  LARGE_SET = 256,
  ROWS_PER_MEMBER = 64,   // between those sizes: a set's block then costs little beside its kernel rows
  LARGEST_DIRECT = 128,   // up to this many variables, there are no working sets
  LARGEST_WHOLE = 768,    // up to this many, the whole kernel matrix is computed at once
  STEPS_PER_MEMBER = 32,  // after this many, a working set is renewed even if it is not solved
  SLOW_STEPS_PER_ROW = 8, // an easy problem is solved in fewer
};

// A working set is solved until its gap is this share of the whole problem's.
static const double GAP_SHARE = 0.1;

// Shrinking empties the cache, so it must leave at most this share of the variables.
static const double SHRUNK_SHARE = 0.6;

// A warm start is scaled up with C if its best multiple is above this.
static const double WORTH_STRETCHING = 1.5;

// Scaling magnifies the rounding in the residuals, so it is by at most this much in all after a cold start.
static const double LARGEST_STRETCH = 1e4;

// A margin below this many times the rounding in a residual is no margin.
static const double LEAST_MARGIN = 1000;

// SMO's work, as smo_interior.h counts it: for a step, for each member of the working set in a step, for each
// kernel value in an update of the residuals, and for each variable in the choice of a working set.
static const double STEP_WORK = 200, MEMBER_WORK = 8, VALUE_WORK = 3, CHOICE_WORK = 24;

// The interior-point method takes over when SMO has done this share of its work.
static const double PATIENCE = 0.25;

// Its factor leaves out some rounding, so a gap within this many times the rounding in a residual may remain.
static const double ROUNDING_GAPS = 32;

// Such a gap counts as converged up to this share of the targets' spread, or of the margin.
static const double LARGEST_ROUNDING_GAP = 0.01;

// How the solve of one setting is going.
typedef struct {
  size_t steps;
  double work;
  double review_work, review_gap; // when its pace is next reviewed, and the gap at the last review
  size_t offer_steps;             // when its point is next offered as the best
  bool is_stalled;                // the interior-point method is to take over
  double floor;                   // the gap that rounding leaves in that method's solution
} progress;

// What every level of shrinking shares.
typedef struct {
  const ks_smo_options *options;
  const ks_smo_problem *problem;
  double *diagonal;
  size_t rank;  // of the kernel matrix, or a bound on it
  double quota; // nu W
  progress so_far;
  ks_best_point best;
  double noise; // the rounding in a residual, where |b|_1 is fixed
  bool direct;  // the block is the whole kernel matrix
  ks_dual part; // the working set's problem
  ks_matrix block;
  double *scratch;
  ks_row_term *moves;
} solver;

// The whole problem, or a shrunk one.
typedef struct {
  ks_dual dual;
  ks_sample sample;
  ks_working_set set;
  size_t cache_mark; // the cache is the last thing in the arena, from here on
  ks_row_cache cache;
} level;

static size_t steps_left(const solver *work) {
  return work->options->most_steps - work->so_far.steps;
}

// SMO on the block, for a limited number of steps.
static void take_steps(solver *work, ks_dual *dual, double tol) {
  const size_t steps = ks_smo(dual, work->block, work->scratch, tol,
                              ks_min_size(STEPS_PER_MEMBER * dual->n, steps_left(work)));
  work->so_far.steps += steps;
  work->so_far.work += (double)steps * (STEP_WORK + MEMBER_WORK * (double)dual->n);
}

static ks_status open_cache(ks_arena *arena, const solver *work, level *at) {
  at->cache_mark = arena->used;
  return ks_open_row_cache(arena, at->sample, work->options->cache_bytes, at->dual.n <= LARGEST_WHOLE,
                           &at->cache);
}

static ks_status open_level(ks_arena *arena, const solver *work, level *at) {
  at->set = ks_take_working_set(arena, at->dual.n, work->block.rows);
  KS_TRY(arena->status);
  return open_cache(arena, work, at);
}

// Copies the coefficients of `part` back to the members of `dual`, and lists those that have moved.
static size_t adopt_part(ks_dual *dual, const ks_dual *part, const size_t *members, ks_row_term *moves) {
  size_t count = 0;
  dual->spare = part->spare;
  for (size_t i = 0; i < part->n; i++) {
    const double change = part->coef[i] - dual->coef[members[i]];
    if (change == 0) continue;
    ks_set_coef(dual, members[i], part->coef[i]);
    moves[count++] = (ks_row_term){members[i], change, ks_is_free(part, i)};
  }
  return count;
}

static ks_status solve_working_set(ks_arena *arena, solver *work, level *at, ks_slopes slopes, double tol) {
  ks_working_set *set = &at->set;
  ks_renew_working_set(set, &at->dual, slopes);
  if (set->count == 0) return KS_OK;
  ks_restrict_dual(&at->dual, set->count, set->members, &work->part);
  KS_TRY(ks_cached_block(arena, &at->cache, set->count, set->members, work->block));
  take_steps(work, &work->part, fmax(tol, GAP_SHARE * ks_gap(slopes)));
  const size_t moved = adopt_part(&at->dual, &work->part, set->members, work->moves);
  work->so_far.work += (VALUE_WORK * (double)moved + CHOICE_WORK) * (double)at->dual.n;
  return ks_subtract_rows(arena, &at->cache, moved, work->moves, at->dual.residual);
}

// Whether variable i is in no pair that would gain from a step.
static bool looks_settled(const ks_dual *dual, ks_slopes slopes, size_t i) {
  return dual->residual[i] + dual->rise[i] < slopes.lowest &&
         dual->residual[i] + dual->fall[i] > slopes.highest;
}

static bool should_shrink(const solver *work, const level *at, ks_slopes slopes) {
  if (!work->options->shrinking || at->cache.overflows == 0) return false;
  size_t active = 0;
  for (size_t i = 0; i < at->dual.n; i++) active += !looks_settled(&at->dual, slopes, i);
  return (double)active <= SHRUNK_SHARE * (double)at->dual.n;
}

static ks_status solve_level(ks_arena *arena, solver *work, level *at);

static ks_status solve_shrunk(ks_arena *arena, solver *work, level *at, ks_slopes slopes) {
  const size_t n = at->dual.n;
  ks_release(arena, at->cache_mark);
  size_t *members = ks_take(arena, n, sizeof *members); // the active variables, then the settled ones
  size_t *rows = ks_take(arena, n, sizeof *rows);
  double *residual = ks_take_doubles(arena, n);
  ks_row_term *moves = ks_take(arena, n, sizeof *moves);
  KS_TRY(arena->status);
  size_t active = 0;
  for (size_t i = 0, last = n; i < n; i++) {
    const size_t place = looks_settled(&at->dual, slopes, i) ? --last : active++;
    members[place] = i;
    rows[place] = at->sample.rows[i];
    residual[place] = at->dual.residual[i];
  }

  level shrunk = {.dual = ks_take_dual(arena, active),
                  .sample = {at->sample.kernel, at->sample.X, rows, active}};
  KS_TRY(open_level(arena, work, &shrunk));
  ks_restrict_dual(&at->dual, active, members, &shrunk.dual);
  KS_TRY(solve_level(arena, work, &shrunk));
  ks_release(arena, shrunk.cache_mark);

  const ks_sample settled = {at->sample.kernel, at->sample.X, rows + active, n - active};
  const size_t moved = adopt_part(&at->dual, &shrunk.dual, members, moves);
  KS_TRY(ks_subtract_across(arena, at->sample, moved, moves, settled, residual + active));
  for (size_t i = 0; i < n; i++)
    at->dual.residual[members[i]] = i < active ? shrunk.dual.residual[i] : residual[i];
  ks_release(arena, at->cache_mark);
  return open_cache(arena, work, at);
}

// With a fixed norm the solution is later divided by its margin, so a narrow margin calls for a smaller gap.
static double unit_of(const solver *work, const ks_dual *dual) {
  if (dual->norm != KS_NORM_FIXED) return 1;
  return fmin(1, fmax(fabs(dual->epsilon), LEAST_MARGIN * work->noise));
}

static double tolerance_of(const solver *work, const ks_dual *dual) {
  return fmax(work->options->tol * unit_of(work, dual), fmax(work->noise, work->so_far.floor));
}

// Decides whether SMO has stalled. It is asked each time that the work has doubled.
static ks_status review_pace(ks_arena *arena, solver *work, double gap, double tol) {
  progress *so_far = &work->so_far;
  const ks_sample sample = work->problem->sample;
  const double fall = gap / so_far->review_gap;
  so_far->review_work = 2 * so_far->work;
  so_far->review_gap = gap;
  if (gap * fall < tol) return KS_OK;
  const size_t bytes = ks_min_size(work->options->cache_bytes, ks_available(arena) / 2);
  const size_t most = ks_affordable_rank(work->problem, so_far->work / PATIENCE, bytes);
  if (most < work->rank && so_far->steps >= SLOW_STEPS_PER_ROW * sample.n) {
    const size_t mark = arena->used;
    const ks_matrix F = ks_take_matrix(arena, most, sample.n);
    KS_TRY(arena->status);
    size_t rank = SIZE_MAX;
    KS_TRY(ks_low_rank_factor(arena, sample, work->diagonal, F, &rank));
    work->rank = ks_min_size(work->rank, rank);
    ks_release(arena, mark);
  }
  so_far->is_stalled = work->rank <= most;
  return KS_OK;
}

// The primal objective means nothing for an indefinite kernel, and at a fixed norm it favours having no
// margin.
static void offer_point(solver *work, const ks_dual *dual) {
  const ks_smo_problem *problem = work->problem;
  work->so_far.offer_steps = work->so_far.steps + work->so_far.steps / 4 + 1;
  if (problem->sample.kernel.definiteness == KS_INDEFINITE || dual->norm == KS_NORM_FIXED) return;
  ks_offer_point(&work->best, dual, problem->targets, problem->form == KS_NU_OF_SUM ? work->quota : 0);
}

// Runs SMO until it converges, stalls, runs out of steps or can make no move.
static ks_status solve_level(ks_arena *arena, solver *work, level *at) {
  const progress *so_far = &work->so_far;
  for (;;) {
    ks_price_norm(&at->dual);
    const ks_slopes slopes = ks_extreme_slopes(&at->dual);
    const double gap = ks_gap(slopes), tol = tolerance_of(work, &at->dual);
    const size_t before = so_far->steps;
    if (gap == INFINITY) return KS_NOT_FINITE;
    if (gap < tol || steps_left(work) == 0) return KS_OK;
    if (at->dual.n == work->problem->sample.n && before >= so_far->offer_steps) offer_point(work, &at->dual);
    if (so_far->work >= so_far->review_work) KS_TRY(review_pace(arena, work, gap, tol));
    if (so_far->is_stalled) return KS_OK;
    if (work->direct)
      take_steps(work, &at->dual, fmax(tol, at->dual.norm == KS_NORM_FIXED ? GAP_SHARE * gap : 0));
    else if (should_shrink(work, at, slopes))
      KS_TRY(solve_shrunk(arena, work, at, slopes));
    else
      KS_TRY(solve_working_set(arena, work, at, slopes, tol));
    if (so_far->steps == before) return KS_OK;
  }
}

// How far rounding may have moved a residual.
static double rounding_in(const ks_dual *dual, const double *diagonal) {
  double terms = 0;
  for (size_t i = 0; i < dual->n; i++) terms += fabs(dual->coef[i] * diagonal[i]);
  return DBL_EPSILON * terms;
}

// Solves the setting in force.
static ks_status solve_setting(ks_arena *arena, solver *work, level *all) {
  const ks_smo_problem *problem = work->problem;
  progress *so_far = &work->so_far;
  const bool may_switch = problem->sample.kernel.definiteness != KS_INDEFINITE;
  *so_far = (progress){.review_work = may_switch ? PATIENCE * ks_interior_work(problem, 0) : INFINITY,
                       .offer_steps =
                           ks_min_size(SLOW_STEPS_PER_ROW * all->dual.n, work->options->most_steps / 64)};
  work->best.primal = INFINITY;
  KS_TRY(solve_level(arena, work, all));
  if (!so_far->is_stalled) return KS_OK;
  offer_point(work, &all->dual);
  ks_box_report outcome;
  KS_TRY(ks_solve_by_interior(arena, problem, work->diagonal, work->rank, work->quota, steps_left(work),
                              &all->dual, &outcome));
  so_far->steps += outcome.iterations;
  so_far->is_stalled = false;
  so_far->review_work = INFINITY;
  if (outcome.solved) so_far->floor = ROUNDING_GAPS * rounding_in(&all->dual, work->diagonal);
  return solve_level(arena, work, all);
}

// The free variables all lie on the margin, so each gives the intercept. Without any, every value between the
// extreme slopes is optimal, and the middle is taken.
static double intercept_of(const ks_dual *dual, ks_slopes slopes) {
  double sum = 0, count = 0;
  for (size_t i = 0; i < dual->n; i++) {
    if (!ks_is_free(dual, i)) continue;
    sum += dual->residual[i] + dual->rise[i];
    count++;
  }
  return count > 0 ? sum / count : ks_middle_slope(slopes);
}

// The size against which an error in a decision value is judged. One class has no targets to give it.
static double spread_of(const solver *work, const ks_dual *dual) {
  if (dual->norm == KS_NORM_FIXED) return unit_of(work, dual);
  return ks_max_abs(dual->n, work->problem->form == KS_NU_OF_SUM ? dual->residual : work->problem->targets);
}

static double dual_objective(const ks_dual *dual, const double *targets) {
  const double price = dual->norm == KS_NORM_CAPPED ? 0 : dual->epsilon;
  double objective = 0;
  for (size_t i = 0; i < dual->n; i++)
    objective += dual->coef[i] * (targets[i] + dual->residual[i]) / 2 - price * fabs(dual->coef[i]);
  return objective;
}

// Reports on the solution. If there is none, it takes the dual back to the best point.
static ks_smo_report conclude(solver *work, ks_dual *dual) {
  ks_price_norm(dual);
  const ks_slopes slopes = ks_extreme_slopes(dual);
  const double gap = ks_gap(slopes), unit = unit_of(work, dual), spread = spread_of(work, dual);
  const bool meets_tol = gap < work->options->tol * unit, is_closed = gap < tolerance_of(work, dual);
  const bool lacks_margin =
      is_closed && dual->norm == KS_NORM_FIXED && -dual->epsilon <= LEAST_MARGIN * work->noise;
  const double rounding = fmax(rounding_in(dual, work->diagonal), meets_tol ? 0 : gap);
  ks_smo_report report = {.intercept = intercept_of(dual, slopes),
                          .steps = (double)work->so_far.steps,
                          .gap = gap / unit,
                          .rounding = spread > 0 ? rounding / spread : 0,
                          .converged = meets_tol || lacks_margin ||
                                       (is_closed && gap < LARGEST_ROUNDING_GAP * spread)};
  if (report.converged == 0) offer_point(work, dual);
  if (report.converged == 0 && work->best.primal < INFINITY) {
    ks_return_to_best(&work->best, dual);
    ks_price_norm(dual);
    report.intercept = work->best.intercept;
  }
  report.objective = dual_objective(dual, work->problem->targets);
  report.epsilon = lacks_margin ? 0 : dual->epsilon;
  return report;
}

// Whether the bounds hold b well short of the minimum along its own direction. K b is t - r.
static bool is_held_back(const ks_dual *dual, const double *targets) {
  double linear = 0, quadratic = 0;
  for (size_t i = 0; i < dual->n; i++) {
    linear += dual->coef[i] * targets[i] - dual->epsilon * fabs(dual->coef[i]);
    quadratic += dual->coef[i] * (targets[i] - dual->residual[i]);
  }
  return linear > WORTH_STRETCHING * quadratic;
}

// Multiplies b by `growth`, the factor by which C has grown. What was on a bound lands exactly on the new
// one.
static void stretch(const ks_dual *dual, const ks_smo_problem *problem, double C, double growth) {
  const double *targets = problem->targets;
  for (size_t i = 0; i < dual->n; i++) {
    const double coef = dual->coef[i], lower = C * problem->lower[i], upper = C * problem->upper[i];
    dual->coef[i] = coef == dual->upper[i]   ? upper
                    : coef == dual->lower[i] ? lower
                                             : fmax(lower, fmin(growth * coef, upper));
    dual->residual[i] = targets[i] - growth * (targets[i] - dual->residual[i]);
  }
}

// nu W, or 0 where there is no nu.
static double quota_of(const ks_smo_problem *problem, const double *setting) {
  if (problem->form == KS_EPSILON) return 0;
  double total = 0;
  for (size_t i = 0; i < problem->sample.n; i++) total += fmax(problem->upper[i], -problem->lower[i]);
  return setting[1] * setting[0] * total;
}

// Puts a setting in force, keeping the coefficients if `warm`.
static void start(ks_dual *dual, const ks_smo_problem *problem, const double *setting, bool warm) {
  dual->epsilon = problem->form == KS_EPSILON ? setting[1] : 0;
  dual->norm = problem->form == KS_NU_OF_NORM     ? KS_NORM_FIXED
               : problem->form == KS_NU_OF_BUDGET ? KS_NORM_CAPPED
                                                  : KS_NORM_PRICED;
  const double quota = quota_of(problem, setting);
  dual->dust = (double)dual->n * DBL_EPSILON * quota;
  double spare = dual->norm == KS_NORM_CAPPED ? quota : 0;
  for (size_t i = 0; i < dual->n; i++) {
    dual->lower[i] = setting[0] * problem->lower[i];
    dual->upper[i] = setting[0] * problem->upper[i];
    if (!warm) dual->residual[i] = problem->targets[i];
    ks_set_coef(dual, i, warm ? dual->coef[i] : 0);
    spare -= fabs(dual->coef[i]);
  }
  ks_set_spare(dual, spare);
}

// Where zero is not feasible, takes the first rows to their bounds until the positive and the negative
// coefficients add up to these sizes.
static ks_status fill_quota(ks_arena *arena, const solver *work, level *all, double positive, double negative,
                            ks_row_term *moves) {
  const ks_dual *dual = &all->dual;
  size_t count = 0;
  for (size_t i = 0; i < dual->n; i++) {
    double *left = dual->upper[i] > 0 ? &positive : &negative;
    if (*left <= dual->dust) continue;
    const double bound = dual->upper[i] + dual->lower[i];
    ks_set_coef(dual, i, fabs(bound) <= *left + dual->dust ? bound : copysign(*left, bound));
    *left -= fabs(dual->coef[i]);
    moves[count++] = (ks_row_term){i, dual->coef[i], false};
  }
  if (!work->direct) return ks_subtract_rows(arena, &all->cache, count, moves, dual->residual);
  for (size_t k = 0; k < count; k++)
    ks_add_scaled(dual->n, -moves[k].factor, ks_row(work->block, moves[k].member), dual->residual);
  return KS_OK;
}

// Whether the solution of the setting before this one is feasible for it.
static bool follows(ks_smo_form form, const double *before, const double *setting) {
  return setting[0] >= before[0] &&
         (form == KS_EPSILON || (form == KS_NU_OF_BUDGET && setting[1] >= before[1]));
}

static size_t working_set_size(size_t n) {
  const size_t size = ks_smo_padded(n / ROWS_PER_MEMBER);
  return size < SMALL_SET ? SMALL_SET : ks_min_size(size, LARGE_SET);
}

static solver take_solver(ks_arena *arena, const ks_smo_problem *problem, const ks_smo_options *options) {
  const size_t n = problem->sample.n, size = n <= LARGEST_DIRECT ? n : working_set_size(n);
  solver work = {.options = options,
                 .problem = problem,
                 .rank = ks_rank_bound(problem->sample),
                 .direct = size == n,
                 .part = ks_take_dual(arena, size)};
  work.diagonal = ks_take_doubles(arena, n);
  work.best.coef = ks_take_doubles(arena, n);
  work.best.residual = ks_take_doubles(arena, n);
  const size_t padded = ks_smo_padded(size);
  work.block = ks_view(ks_take_zeros(arena, size * padded), size, padded);
  work.scratch = ks_take_doubles(arena, 2 * padded);
  work.moves = ks_take(arena, size, sizeof *work.moves);
  return work;
}

ks_status ks_smo_path(ks_arena *arena, const ks_smo_problem *problem, const ks_smo_options *options,
                      ks_matrix coefs, ks_smo_report *reports) {
  const size_t n = problem->sample.n, mark = arena->used;
  KS_REQUIRE(n > 0 && options->settings.cols == 2 && ks_has_shape(coefs, options->settings.rows, n));
  solver work = take_solver(arena, problem, options);
  ks_row_term *moves = ks_take(arena, n, sizeof *moves);
  level all = {.dual = ks_take_dual(arena, n), .sample = problem->sample};
  KS_TRY(arena->status);
  // The diagonal also bounds the other values of a positive definite kernel.
  KS_TRY(ks_sample_diagonal(arena, all.sample, work.diagonal));
  KS_TRY(work.direct ? ks_sample_gram(arena, all.sample, work.block) : open_level(arena, &work, &all));

  double stretched = 1;
  for (size_t s = 0; s < coefs.rows; s++) {
    const double *setting = ks_row(options->settings, s);
    const double growth = s > 0 ? setting[0] / ks_row(options->settings, s - 1)[0] : 0;
    const bool warm = options->warm && s > 0 && reports[s - 1].converged != 0 &&
                      follows(problem->form, ks_row(options->settings, s - 1), setting);
    if (!warm) {
      stretched = 1;
    } else if (stretched * growth <= LARGEST_STRETCH && is_held_back(&all.dual, problem->targets)) {
      stretch(&all.dual, problem, setting[0], growth);
      stretched *= growth;
    }
    const double quota = work.quota = quota_of(problem, setting);
    start(&all.dual, problem, setting, warm);
    if (problem->form == KS_NU_OF_SUM) KS_TRY(fill_quota(arena, &work, &all, quota, 0, moves));
    if (problem->form == KS_NU_OF_NORM) {
      KS_TRY(fill_quota(arena, &work, &all, quota / 2, quota / 2, moves));
      work.noise = 4 * DBL_EPSILON * quota * fmax(DBL_MIN, fabs(ks_sum(n, work.diagonal)) / (double)n);
    }
    KS_TRY(solve_setting(arena, &work, &all));
    if (!ks_all_finite(n, all.dual.residual)) return KS_NOT_FINITE;
    reports[s] = conclude(&work, &all.dual);
    memcpy(ks_row(coefs, s), all.dual.coef, n * sizeof(double));
  }
  ks_release(arena, mark);
  return KS_OK;
}
