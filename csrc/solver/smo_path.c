// A small problem goes to SMO whole. A larger one is solved a working set at a time: SMO runs on that set's
// block of the kernel matrix, which stays in the processor's cache, and only then are the other residuals
// updated, with one kernel row for each variable that has moved.
//
// When the rows no longer fit the row cache, the problem is shrunk: the variables that look settled are set
// aside, and the rest are solved in the same way, with shorter rows. The residuals of those set aside are
// then brought up to date, so that convergence is always judged on the whole problem.
#include "solver/smo_path.h"

#include "base/size.h"
#include "linalg/vector.h"
#include "solver/smo_working_set.h"

#include <float.h>
#include <string.h>

enum {
  SMALL_SET = 64,
  LARGE_SET = 256,
  ROWS_PER_MEMBER = 64,  // between those sizes: a set's block then costs little beside its kernel rows
  LARGEST_DIRECT = 128,  // up to this many variables, there are no working sets
  LARGEST_WHOLE = 768,   // up to this many, the whole kernel matrix is computed at once
  STEPS_PER_MEMBER = 32, // after this many, a working set is renewed even if it is not solved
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

// What every level of shrinking shares.
typedef struct {
  const ks_smo_options *options;
  size_t steps;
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
  work->steps += ks_smo(&work->part, work->block, work->scratch, fmax(tol, GAP_SHARE * ks_gap(slopes)),
                        ks_min_size(STEPS_PER_MEMBER * set->count, work->options->most_steps - work->steps));
  const size_t moved = adopt_part(&at->dual, &work->part, set->members, work->moves);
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

static ks_status solve_level(ks_arena *arena, solver *work, level *at) {
  for (;;) {
    ks_price_norm(&at->dual);
    const ks_slopes slopes = ks_extreme_slopes(&at->dual);
    const double gap = ks_gap(slopes), tol = fmax(work->options->tol * unit_of(work, &at->dual), work->noise);
    const size_t before = work->steps;
    if (gap == INFINITY) return KS_NOT_FINITE;
    if (gap < tol || before == work->options->most_steps) return KS_OK;
    if (work->direct)
      work->steps += ks_smo(&at->dual, work->block, work->scratch,
                            fmax(tol, at->dual.norm == KS_NORM_FIXED ? GAP_SHARE * gap : 0),
                            work->options->most_steps - before);
    else if (should_shrink(work, at, slopes))
      KS_TRY(solve_shrunk(arena, work, at, slopes));
    else
      KS_TRY(solve_working_set(arena, work, at, slopes, tol));
    if (work->steps == before) return KS_OK;
  }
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

static ks_smo_report report_on(const solver *work, ks_dual *dual, const double *targets,
                               const double *diagonal) {
  ks_price_norm(dual);
  const double price = dual->norm == KS_NORM_CAPPED ? 0 : dual->epsilon,
               spread = ks_max_abs(dual->n, targets);
  const bool lacks_margin = dual->norm == KS_NORM_FIXED && -dual->epsilon <= LEAST_MARGIN * work->noise;
  const ks_slopes slopes = ks_extreme_slopes(dual);
  double objective = 0, largest_terms = 0;
  for (size_t i = 0; i < dual->n; i++) {
    objective += dual->coef[i] * (targets[i] + dual->residual[i]) / 2 - price * fabs(dual->coef[i]);
    largest_terms += fabs(dual->coef[i] * diagonal[i]);
  }
  return (ks_smo_report){.intercept = intercept_of(dual, slopes),
                         .objective = objective,
                         .steps = (double)work->steps,
                         .gap = ks_gap(slopes) / unit_of(work, dual),
                         .rounding = spread > 0 ? DBL_EPSILON * largest_terms / spread : 0,
                         .epsilon = lacks_margin ? 0 : dual->epsilon};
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

// nu W.
static double quota_of(const ks_smo_problem *problem, const double *setting) {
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
  const double quota = problem->form == KS_EPSILON ? 0 : quota_of(problem, setting);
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

static solver take_solver(ks_arena *arena, const ks_smo_options *options, size_t size) {
  solver work = {.options = options, .part = ks_take_dual(arena, size)};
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
  const bool direct = n <= LARGEST_DIRECT;
  solver work = take_solver(arena, options, direct ? n : working_set_size(n));
  work.direct = direct;
  double *diagonal = ks_take_doubles(arena, n);
  ks_row_term *moves = ks_take(arena, n, sizeof *moves);
  level all = {.dual = ks_take_dual(arena, n), .sample = problem->sample};
  KS_TRY(arena->status);
  // The diagonal also bounds the other values of a positive definite kernel.
  KS_TRY(ks_sample_diagonal(arena, all.sample, diagonal));
  KS_TRY(direct ? ks_sample_gram(arena, all.sample, work.block) : open_level(arena, &work, &all));

  double stretched = 1;
  for (size_t s = 0; s < coefs.rows; s++) {
    const double *setting = ks_row(options->settings, s);
    const double growth = s > 0 ? setting[0] / ks_row(options->settings, s - 1)[0] : 0;
    const bool warm = options->warm && s > 0 && reports[s - 1].gap < options->tol &&
                      follows(problem->form, ks_row(options->settings, s - 1), setting);
    if (!warm) {
      stretched = 1;
    } else if (stretched * growth <= LARGEST_STRETCH && is_held_back(&all.dual, problem->targets)) {
      stretch(&all.dual, problem, setting[0], growth);
      stretched *= growth;
    }
    start(&all.dual, problem, setting, warm);
    if (problem->form == KS_NU_OF_SUM)
      KS_TRY(fill_quota(arena, &work, &all, quota_of(problem, setting), 0, moves));
    if (problem->form == KS_NU_OF_NORM) {
      const double quota = quota_of(problem, setting);
      KS_TRY(fill_quota(arena, &work, &all, quota / 2, quota / 2, moves));
      work.noise = 4 * DBL_EPSILON * quota * fmax(DBL_MIN, fabs(ks_sum(n, diagonal)) / (double)n);
    }
    work.steps = 0;
    KS_TRY(solve_level(arena, &work, &all));
    if (!ks_all_finite(n, all.dual.residual)) return KS_NOT_FINITE;
    memcpy(ks_row(coefs, s), all.dual.coef, n * sizeof(double));
    reports[s] = report_on(&work, &all.dual, problem->targets, diagonal);
  }
  ks_release(arena, mark);
  return KS_OK;
}
