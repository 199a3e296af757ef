// Each b_i is split into a part above zero and a part below, where its bounds allow them. The sizes of the
// parts are the variables, which makes |b|_1 their sum. A cap on that sum becomes an equation, since two
// parts that cancel can take up what is spare.
#include "solver/smo_interior.h"

#include "linalg/vector.h"
#include "solver/low_rank.h"

#include <float.h>

enum { MOST_EQUATIONS = 2 };

static const double USUAL_ITERATIONS = 20;

// An iteration's work for each entry of G, in its products with vectors, and for each variable, in its
// divisions.
static const double WORK_PER_ENTRY = 24, WORK_PER_VARIABLE = 300;

static size_t part_count(const ks_smo_problem *problem) {
  return problem->sample.n * (problem->lower[0] < 0 && problem->upper[0] > 0 ? 2 : 1);
}

double ks_interior_work(const ks_smo_problem *problem, size_t rank) {
  const double n = (double)part_count(problem), m = (double)(rank + MOST_EQUATIONS);
  return USUAL_ITERATIONS * (n * (m * m / 2 + WORK_PER_ENTRY * m + WORK_PER_VARIABLE) + m * m * m / 6);
}

size_t ks_affordable_rank(const ks_smo_problem *problem, double work, size_t bytes) {
  size_t rank = 0;
  for (; rank < problem->sample.n && ks_interior_work(problem, rank + 1) <= work; rank++) {
    // F and G, and the normal matrix with its factor.
    const double m = (double)(rank + 1 + MOST_EQUATIONS);
    if (sizeof(double) * m * ((double)(problem->sample.n + part_count(problem)) + 2 * m) > (double)bytes)
      break;
  }
  return rank;
}

typedef struct {
  size_t count;
  size_t *member;
  double *sign, *cap, *cost;
} parts;

static parts take_parts(ks_arena *arena, const ks_dual *dual, const double *targets) {
  parts all = {.member = ks_take(arena, 2 * dual->n, sizeof(size_t))};
  all.sign = ks_take_doubles(arena, 2 * dual->n);
  all.cap = ks_take_doubles(arena, 2 * dual->n);
  all.cost = ks_take_doubles(arena, 2 * dual->n);
  const double price = dual->norm == KS_NORM_PRICED ? dual->epsilon : 0;
  for (size_t k = 0; arena->status == KS_OK && k < 2 * dual->n; k++) {
    const size_t i = k / 2;
    const double sign = k % 2 ? -1 : 1, cap = k % 2 ? -dual->lower[i] : dual->upper[i];
    if (cap == 0) continue;
    all.member[all.count] = i;
    all.sign[all.count] = sign;
    all.cap[all.count] = cap;
    all.cost[all.count++] = price - sign * targets[i];
  }
  return all;
}

// F for the parts, then a row for the sum of b, and one for |b|_1 if G has room.
static void fill_columns(const parts *all, ks_matrix F, ks_matrix G) {
  for (size_t j = 0; j < G.rows; j++)
    for (size_t k = 0; k < G.cols; k++)
      ks_row(G, j)[k] = j > F.rows ? 1 : all->sign[k] * (j < F.rows ? ks_row(F, j)[all->member[k]] : 1);
}

// The residuals come from the kernel itself, so that SMO can check the solution and finish it if need be.
static ks_status adopt(ks_arena *arena, const ks_smo_problem *problem, const parts *all, const double *sizes,
                       double quota, ks_dual *dual) {
  ks_row_term *terms = ks_take(arena, dual->n, sizeof *terms);
  KS_TRY(arena->status);
  ks_fill(ks_view(dual->coef, 1, dual->n), 0);
  for (size_t k = 0; k < all->count; k++) dual->coef[all->member[k]] += all->sign[k] * sizes[k];
  size_t count = 0;
  double spare = quota;
  for (size_t i = 0; i < dual->n; i++) {
    ks_set_coef(dual, i, dual->coef[i]);
    dual->residual[i] = problem->targets[i];
    spare -= fabs(dual->coef[i]);
    if (dual->coef[i] != 0) terms[count++] = (ks_row_term){i, dual->coef[i], false};
  }
  if (dual->norm == KS_NORM_CAPPED) ks_set_spare(dual, spare);
  return ks_subtract_across(arena, problem->sample, count, terms, problem->sample, dual->residual);
}

ks_status ks_solve_by_interior(ks_arena *arena, const ks_smo_problem *problem, const double *diagonal,
                               size_t rank, double quota, size_t most_iterations, ks_dual *dual,
                               ks_box_report *report) {
  const size_t mark = arena->used;
  const parts all = take_parts(arena, dual, problem->targets);
  double *sizes = ks_take_doubles(arena, all.count);
  ks_matrix F = ks_take_matrix(arena, rank, dual->n);
  KS_TRY(arena->status);
  KS_TRY(ks_low_rank_factor(arena, problem->sample, diagonal, F, &F.rows));
  *report = (ks_box_report){0};
  if (F.rows != SIZE_MAX) {
    const ks_matrix G = ks_take_matrix(arena, F.rows + (dual->norm == KS_NORM_PRICED ? 1 : 2), all.count);
    KS_TRY(arena->status);
    fill_columns(&all, F, G);
    const double mean_diagonal = ks_sum(dual->n, diagonal) / (double)dual->n;
    const bool lacks_targets = problem->form == KS_NU_OF_NORM || problem->form == KS_NU_OF_SUM;
    const double rounding = lacks_targets ? 8 * DBL_EPSILON * quota * mean_diagonal : 0;
    const double totals[MOST_EQUATIONS] = {problem->form == KS_NU_OF_SUM ? quota : 0, quota};
    KS_TRY(ks_interior_point(arena, &(ks_box_problem){G, F.rows, all.cost, totals, all.cap, rounding},
                             most_iterations, sizes, report));
  }
  if (report->solved) KS_TRY(adopt(arena, problem, &all, sizes, quota, dual));
  ks_release(arena, mark);
  return KS_OK;
}
