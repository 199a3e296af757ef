#include "solver/smo_verdict.h"

#include "linalg/vector.h"

#include <float.h>

// A margin below this many times the rounding in a residual is no margin.
static const double LEAST_MARGIN = 1000;

// A gap that is all rounding counts as converged up to this share of the targets' spread, or of the margin.
static const double LARGEST_ROUNDING_GAP = 0.01;

// With a fixed norm the solution is later divided by its margin, so a narrow margin calls for a smaller gap.
static double unit_of(const ks_smo_solver *work, const ks_dual *dual) {
  if (dual->norm != KS_NORM_FIXED) return 1;
  return fmin(1, fmax(fabs(dual->epsilon), LEAST_MARGIN * work->noise));
}

double ks_smo_tolerance(const ks_smo_solver *work, const ks_dual *dual) {
  return fmax(work->options->tol * unit_of(work, dual), fmax(work->noise, work->so_far.floor));
}

// The primal objective means nothing for an indefinite kernel, and at a fixed norm it favours having no
// margin.
void ks_note_point(ks_smo_solver *work, const ks_dual *dual) {
  const ks_smo_problem *problem = work->problem;
  work->so_far.offer_steps = work->so_far.steps + work->so_far.steps / 4 + 1;
  if (problem->sample.kernel.definiteness == KS_INDEFINITE || dual->norm == KS_NORM_FIXED) return;
  ks_offer_point(&work->best, dual, problem->targets, problem->form == KS_NU_OF_SUM ? work->quota : 0);
}

double ks_residual_rounding(const ks_dual *dual, const double *diagonal) {
  double terms = 0;
  for (size_t i = 0; i < dual->n; i++) terms += fabs(dual->coef[i] * diagonal[i]);
  return DBL_EPSILON * terms;
}

// The margin is the multiplier of the equation for |b|_1.
bool ks_rules_out_margin(const ks_smo_solver *work, const ks_dual *dual, ks_box_report outcome) {
  return dual->norm == KS_NORM_FIXED && outcome.iterations > 0 &&
         fabs(outcome.multiplier) + outcome.duality_gap / work->quota <= LEAST_MARGIN * work->noise;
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
static double spread_of(const ks_smo_solver *work, const ks_dual *dual) {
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

ks_smo_report ks_conclude(ks_smo_solver *work, ks_dual *dual) {
  ks_price_norm(dual);
  const ks_slopes slopes = ks_extreme_slopes(dual);
  const double gap = ks_gap(slopes), unit = unit_of(work, dual), spread = spread_of(work, dual);
  const bool meets_tol = gap < work->options->tol * unit, is_closed = gap < ks_smo_tolerance(work, dual);
  const bool lacks_margin = work->so_far.lacks_margin || (is_closed && dual->norm == KS_NORM_FIXED &&
                                                          -dual->epsilon <= LEAST_MARGIN * work->noise);
  const double rounding = fmax(ks_residual_rounding(dual, work->diagonal), meets_tol ? 0 : gap);
  ks_smo_report report = {.intercept = intercept_of(dual, slopes),
                          .steps = (double)work->so_far.steps,
                          .gap = gap / unit,
                          .rounding = spread > 0 ? rounding / spread : 0,
                          .converged = meets_tol || lacks_margin ||
                                       (is_closed && gap < LARGEST_ROUNDING_GAP * spread)};
  if (report.converged == 0) ks_note_point(work, dual);
  if (report.converged == 0 && work->best.primal < INFINITY) {
    ks_return_to_best(&work->best, dual);
    ks_price_norm(dual);
    report.intercept = work->best.intercept;
  }
  report.objective = dual_objective(dual, work->problem->targets);
  report.epsilon = lacks_margin ? 0 : dual->epsilon;
  return report;
}
