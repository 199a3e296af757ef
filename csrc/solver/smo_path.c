// Where each setting starts: from the solution of the one before if that is feasible, and otherwise afresh.
#include "solver/smo_path.h"

#include "linalg/vector.h"
#include "solver/smo_setting.h"
#include "solver/smo_verdict.h"

#include <float.h>
#include <string.h>

// A warm start is scaled up with C if its best multiple is above this.
static const double WORTH_STRETCHING = 1.5;

// Scaling magnifies the rounding in the residuals, so it is by at most this much in all after a cold start.
static const double LARGEST_STRETCH = 1e4;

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
static ks_status fill_quota(ks_arena *arena, const ks_smo_solver *work, ks_smo_level *all, double positive,
                            double negative, ks_row_term *moves) {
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

ks_status ks_smo_path(ks_arena *arena, const ks_smo_problem *problem, const ks_smo_options *options,
                      ks_matrix coefs, ks_smo_report *reports) {
  const size_t n = problem->sample.n, mark = arena->used;
  KS_REQUIRE(n > 0 && options->settings.cols == 2 && ks_has_shape(coefs, options->settings.rows, n));
  ks_smo_solver work = ks_take_smo_solver(arena, problem, options);
  ks_row_term *moves = ks_take(arena, n, sizeof *moves);
  ks_smo_level all = {.dual = ks_take_dual(arena, n), .sample = problem->sample};
  KS_TRY(arena->status);
  // The diagonal also bounds the other values of a positive definite kernel.
  KS_TRY(ks_sample_diagonal(arena, all.sample, work.diagonal));
  KS_TRY(work.direct ? ks_sample_gram(arena, all.sample, work.block) : ks_open_level(arena, &work, &all));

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
    KS_TRY(ks_solve_setting(arena, &work, &all));
    if (!ks_all_finite(n, all.dual.residual)) return KS_NOT_FINITE;
    reports[s] = ks_conclude(&work, &all.dual);
    memcpy(ks_row(coefs, s), all.dual.coef, n * sizeof(double));
  }
  ks_release(arena, mark);
  return KS_OK;
}
