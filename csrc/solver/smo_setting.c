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
#include "solver/smo_setting.h"

#include "base/size.h"
#include "solver/low_rank.h"
#include "solver/smo_interior.h"
#include "solver/smo_verdict.h"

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

// SMO's work, as smo_interior.h counts it: for a step, for each member of the working set in a step, for each
// kernel value in an update of the residuals, and for each variable in the choice of a working set.
static const double STEP_WORK = 200, MEMBER_WORK = 8, VALUE_WORK = 3, CHOICE_WORK = 24;

// The interior-point method takes over when SMO has done this share of its work.
static const double PATIENCE = 0.25;

// Its factor leaves out some rounding, so a gap within this many times the rounding in a residual may remain.
static const double ROUNDING_GAPS = 32;

static size_t steps_left(const ks_smo_solver *work) {
  return work->options->most_steps - work->so_far.steps;
}

// SMO on the block, for a limited number of steps.
static void take_steps(ks_smo_solver *work, ks_dual *dual, double tol) {
  const size_t steps = ks_smo(dual, work->block, work->scratch, tol,
                              ks_min_size(STEPS_PER_MEMBER * dual->n, steps_left(work)));
  work->so_far.steps += steps;
  work->so_far.work += (double)steps * (STEP_WORK + MEMBER_WORK * (double)dual->n);
}

static ks_status open_cache(ks_arena *arena, const ks_smo_solver *work, ks_smo_level *at) {
  at->cache_mark = arena->used;
  return ks_open_row_cache(arena, at->sample, work->options->cache_bytes, at->dual.n <= LARGEST_WHOLE,
                           &at->cache);
}

ks_status ks_open_level(ks_arena *arena, const ks_smo_solver *work, ks_smo_level *at) {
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

static ks_status solve_working_set(ks_arena *arena, ks_smo_solver *work, ks_smo_level *at, ks_slopes slopes,
                                   double tol) {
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

static bool should_shrink(const ks_smo_solver *work, const ks_smo_level *at, ks_slopes slopes) {
  if (!work->options->shrinking || at->cache.overflows == 0) return false;
  size_t active = 0;
  for (size_t i = 0; i < at->dual.n; i++) active += !looks_settled(&at->dual, slopes, i);
  return (double)active <= SHRUNK_SHARE * (double)at->dual.n;
}

static ks_status solve_level(ks_arena *arena, ks_smo_solver *work, ks_smo_level *at);

static ks_status solve_shrunk(ks_arena *arena, ks_smo_solver *work, ks_smo_level *at, ks_slopes slopes) {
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

  ks_smo_level shrunk = {.dual = ks_take_dual(arena, active),
                         .sample = {at->sample.kernel, at->sample.X, rows, active}};
  KS_TRY(ks_open_level(arena, work, &shrunk));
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

// Decides whether SMO has stalled. It is asked each time that the work has doubled.
static ks_status review_pace(ks_arena *arena, ks_smo_solver *work, double gap, double tol) {
  ks_smo_progress *so_far = &work->so_far;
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

// Runs SMO until it converges, stalls, runs out of steps or can make no move.
static ks_status solve_level(ks_arena *arena, ks_smo_solver *work, ks_smo_level *at) {
  const ks_smo_progress *so_far = &work->so_far;
  for (;;) {
    ks_price_norm(&at->dual);
    const ks_slopes slopes = ks_extreme_slopes(&at->dual);
    const double gap = ks_gap(slopes), tol = ks_smo_tolerance(work, &at->dual);
    const size_t before = so_far->steps;
    if (gap == INFINITY) return KS_NOT_FINITE;
    if (gap < tol || steps_left(work) == 0) return KS_OK;
    if (at->dual.n == work->problem->sample.n && before >= so_far->offer_steps)
      ks_note_point(work, &at->dual);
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

ks_status ks_solve_setting(ks_arena *arena, ks_smo_solver *work, ks_smo_level *all) {
  const ks_smo_problem *problem = work->problem;
  ks_smo_progress *so_far = &work->so_far;
  const bool may_switch = problem->sample.kernel.definiteness != KS_INDEFINITE;
  *so_far = (ks_smo_progress){
      .review_work = may_switch ? PATIENCE * ks_interior_work(problem, 0) : INFINITY,
      .offer_steps = ks_min_size(SLOW_STEPS_PER_ROW * all->dual.n, work->options->most_steps / 64)};
  work->best.primal = INFINITY;
  KS_TRY(solve_level(arena, work, all));
  if (!so_far->is_stalled) return KS_OK;
  ks_note_point(work, &all->dual);
  ks_box_report outcome;
  KS_TRY(ks_solve_by_interior(arena, problem, work->diagonal, work->rank, work->quota, steps_left(work),
                              &all->dual, &outcome));
  so_far->steps += outcome.iterations;
  so_far->lacks_margin = ks_rules_out_margin(work, &all->dual, outcome);
  if (so_far->lacks_margin) return KS_OK;
  so_far->is_stalled = false;
  so_far->review_work = INFINITY;
  if (outcome.solved) so_far->floor = ROUNDING_GAPS * ks_residual_rounding(&all->dual, work->diagonal);
  return solve_level(arena, work, all);
}

static size_t working_set_size(size_t n) {
  const size_t size = ks_smo_padded(n / ROWS_PER_MEMBER);
  return size < SMALL_SET ? SMALL_SET : ks_min_size(size, LARGE_SET);
}

ks_smo_solver ks_take_smo_solver(ks_arena *arena, const ks_smo_problem *problem,
                                 const ks_smo_options *options) {
  const size_t n = problem->sample.n, size = n <= LARGEST_DIRECT ? n : working_set_size(n);
  ks_smo_solver work = {.options = options,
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
