#include "solver/newton.h"

#include "base/size.h"

#include <float.h>
#include <math.h>

enum { MOST_HALVINGS = 60, MOST_STRETCHES = 8 };
static const double SUFFICIENT_DECREASE = 1e-4;
static const double STRETCH = 1.5;
// Two objectives this close, relatively, cannot be told apart.
static const double ROUNDING = 64 * DBL_EPSILON;
// Far from the minimum an exact step is wasted. Near it, the error allowed falls with the length of the
// steps.
static const double ROUGHEST_STEP = 0.2, FINEST_STEP = 1e-3;

typedef struct {
  const ks_newton_problem *problem;
  const ks_newton_point *point;
  ks_newton_point step;
  double penalty_slope;
  ks_matrix trial;
} search_line;

ks_newton_point ks_take_origin(ks_arena *arena, ks_labels labels, size_t width) {
  const size_t outputs = ks_output_count(labels.classes);
  return (ks_newton_point){ks_view(ks_take_zeros(arena, ks_product(outputs, width)), outputs, width),
                           ks_view(ks_take_zeros(arena, ks_product(outputs, labels.n)), outputs, labels.n),
                           0};
}

static double penalty_at(const search_line *line, double length) {
  return line->point->penalty + length * (line->penalty_slope + length * line->step.penalty);
}

static double objective_at(const search_line *line, double length) {
  ks_copy(line->point->scores, line->trial);
  ks_accumulate(length, line->step.scores, line->trial);
  return line->problem->C * ks_log_loss_sum(line->problem->labels, line->trial) + penalty_at(line, length);
}

// How far to go along the step, or 0 if no length lowers the objective. On nearly separable rows a whole
// Newton step is too short, so longer ones are tried too.
static double choose_length(const search_line *line, double slope, double *objective) {
  const double noise = ROUNDING * *objective;
  double length = 1, reached = objective_at(line, length);
  for (int halvings = 0; !(reached <= *objective + SUFFICIENT_DECREASE * length * slope + noise);
       halvings++) {
    if (halvings == MOST_HALVINGS) return 0;
    length /= 2;
    reached = objective_at(line, length);
  }
  for (int stretches = 0; length >= 1 && stretches < MOST_STRETCHES; stretches++) {
    const double further = objective_at(line, STRETCH * length);
    if (!(further < reached - noise)) break;
    length *= STRETCH;
    reached = further;
  }
  *objective = reached;
  return length;
}

static double largest_change(ks_matrix scores, ks_matrix step) {
  double largest = 0;
  for (size_t i = 0; i < scores.rows * scores.cols; i++) {
    const double size = fabs(scores.data[i]), change = fabs(step.data[i]) / (size > 1 ? size : 1);
    if (change > largest) largest = change;
  }
  return largest;
}

ks_status ks_newton(ks_arena *arena, const ks_newton_problem *problem, ks_newton_point *point,
                    ks_newton_result *result) {
  const ks_labels labels = problem->labels;
  const size_t mark = arena->used, outputs = point->scores.rows;
  const ks_matrix P = ks_take_matrix(arena, labels.classes, labels.n);
  ks_newton_system system = {point, ks_take_matrix(arena, outputs, labels.n),
                             ks_take_matrix(arena, outputs, labels.n), ROUGHEST_STEP};
  search_line line = {problem, point, ks_take_origin(arena, labels, point->coef.cols), 0,
                      ks_take_matrix(arena, outputs, labels.n)};
  KS_TRY(arena->status);

  *result = (ks_newton_result){objective_at(&line, 0), 0, KS_NEWTON_OUT_OF_STEPS};
  double last_change = INFINITY;
  while (result->end == KS_NEWTON_OUT_OF_STEPS && result->iterations < problem->max_iter) {
    ks_probabilities(point->scores, P);
    ks_loss_derivatives(labels, problem->C, P, system.gradient, system.curvature);
    const ks_status found =
        problem->find_step(arena, problem->context, &system, &line.step, &line.penalty_slope);
    if (found == KS_NO_CONVERGENCE) {
      result->end = KS_NEWTON_STUCK;
      break;
    }
    KS_TRY(found);
    const double slope = ks_inner(system.gradient, line.step.scores) + line.penalty_slope;
    if (!isfinite(slope)) return KS_NOT_FINITE;

    // Steps that promise no measurable gain and have stopped shrinking are rounding noise.
    const double change = largest_change(point->scores, line.step.scores);
    const bool is_flat = fabs(slope) <= ROUNDING * result->objective;
    if (change <= problem->tol || (is_flat && change >= last_change / 2)) result->end = KS_NEWTON_CONVERGED;

    const double length = slope < 0 || is_flat ? choose_length(&line, slope, &result->objective) : 0;
    if (length > 0) {
      point->penalty = penalty_at(&line, length);
      ks_accumulate(length, line.step.coef, point->coef);
      ks_accumulate(length, line.step.scores, point->scores);
      result->iterations++;
    } else if (result->end != KS_NEWTON_CONVERGED) {
      result->end = KS_NEWTON_STUCK;
    }
    last_change = change;
    system.accuracy = fmax(FINEST_STEP, fmin(ROUGHEST_STEP, change / 4));
  }
  ks_release(arena, mark);
  return KS_OK;
}
