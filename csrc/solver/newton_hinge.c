#include "solver/newton_hinge.h"

#include "base/simd.h"
#include "base/size.h"
#include "solver/newton_primal.h"

#include <math.h>

enum { MOST_LENGTHS = 60 };
// Each round of multipliers makes the rounded corner this many times narrower.
static const double TIGHTENING = 4;
// A change of score below this is rounding.
static const double LEAST_TOL = 1e-11;
// A line search ends when the slope has fallen to this share of what it was.
static const double FLAT_SLOPE = 1e-9;

typedef enum { SLACK, CURVED, CAPPED, UNKNOWN } piece;

// The loss's slope along a row's shortfall is its pull: multiplier + stiffness * shortfall, kept from 0 to
// cap. The arrays of doubles are padded with zeros to an even length.
typedef struct {
  const ks_hinge_problem *problem;
  size_t n;
  double *coef, *shortfalls, *multipliers, *stiffness, *caps;
  double *step, *moves; // a step of the coefficients, and what it adds to the shortfalls
  double *pulls;        // times the signs
  unsigned char *pieces;
} solver;

static double free_pull(const solver *s, size_t i) {
  return s->multipliers[i] + s->stiffness[i] * s->shortfalls[i];
}

// Returns whether any row is on another piece than before.
static bool update_pulls(solver *s) {
  bool has_moved = false;
  for (size_t i = 0; i < s->n; i++) {
    const double pull = free_pull(s, i);
    const piece now = pull <= 0 ? SLACK : pull < s->caps[i] ? CURVED : CAPPED;
    has_moved |= now != s->pieces[i];
    s->pieces[i] = (unsigned char)now;
    s->pulls[i] = s->problem->signs[i] * (now == SLACK ? 0 : now == CURVED ? pull : s->caps[i]);
  }
  return has_moved;
}

// Only the rows on a curved piece add to the Hessian.
static ks_status factor_hessian(ks_arena *arena, const solver *s, ks_lower *factor) {
  const ks_matrix Z = s->problem->Z;
  size_t *rows = ks_take(arena, s->n + 1, sizeof *rows), count = 0;
  KS_TRY(arena->status);
  for (size_t i = 0; i < s->n; i++) {
    rows[count] = i;
    count += s->pieces[i] == CURVED;
  }
  const ks_matrix curved = count == s->n ? Z : ks_take_matrix(arena, Z.rows, count);
  const ks_matrix curvature = ks_take_matrix(arena, 1, count);
  KS_TRY(arena->status);
  for (size_t k = 0; k < count; k++) curvature.data[k] = s->stiffness[rows[k]];
  for (size_t j = 0; count < s->n && j < Z.rows; j++) {
    const double *from = ks_row(Z, j);
    double *to = ks_row(curved, j);
    for (size_t k = 0; k < count; k++) to[k] = from[rows[k]];
  }
  return ks_factor_hessian(arena, (ks_design){curved, 0}, curvature, factor);
}

// values = -sign * (coef Z), the change in the shortfalls that these coefficients make.
static void find_moves(const solver *s, double *coef, double *values) {
  const ks_matrix Z = s->problem->Z, scores = ks_view(values, 1, s->n);
  ks_fill(scores, 0);
  ks_add_scores(-1, ks_view(coef, 1, Z.rows), Z, scores);
  ks_multiply(s->n, s->problem->signs, values);
}

typedef struct {
  double slope, curvature;
} derivatives;

static derivatives derivatives_at(const solver *s, double length) {
  const f64x2 zero = {0, 0}, along = f64x2_splat(length);
  f64x2 slope = zero, curvature = zero;
  for (size_t i = 0; i < s->n; i += 2) {
    const f64x2 move = f64x2_load(s->moves + i), stiffness = f64x2_load(s->stiffness + i),
                cap = f64x2_load(s->caps + i);
    const f64x2 pull =
        f64x2_load(s->multipliers + i) + stiffness * (f64x2_load(s->shortfalls + i) + along * move);
    slope += move * f64x2_min(f64x2_max(pull, zero), cap);
    curvature += f64x2_keep((pull > zero) & (pull < cap), stiffness * move * move);
  }
  const size_t width = s->problem->Z.rows;
  const double square = ks_dot(width, s->step, s->step);
  return (derivatives){ks_dot(width, s->coef, s->step) + length * square + f64x2_sum(slope),
                       square + f64x2_sum(curvature)};
}

// The slope along the step rises in straight pieces. Newton's method finds its zero, within a bracket.
static double best_length(const solver *s, double first_slope) {
  double low = 0, high = INFINITY, length = 1;
  for (int tries = 0; tries < MOST_LENGTHS; tries++) {
    const derivatives at = derivatives_at(s, length);
    if (fabs(at.slope) <= -FLAT_SLOPE * first_slope) break;
    if (at.slope < 0)
      low = length;
    else
      high = length;
    const double next = length - at.slope / at.curvature;
    if (next == length) break;
    length = next > low && next < high ? next : (low + high) / 2;
  }
  return length;
}

static double largest_change(const solver *s) {
  double largest = 0;
  for (size_t i = 0; i < s->n; i++) {
    const double size = fabs(s->shortfalls[i]), change = fabs(s->moves[i]);
    if (change > largest && change > largest * size) largest = size > 1 ? change / size : change;
  }
  return largest;
}

// Minimises for the multipliers and the stiffness as they stand. A short step alone is no sign of the end:
// rows that are about to leave their piece may be holding it back.
static ks_status minimise(ks_arena *arena, solver *s, ks_hinge_result *result) {
  const ks_matrix Z = s->problem->Z, step = ks_view(s->step, 1, Z.rows);
  const size_t mark = arena->used;
  for (size_t i = 0; i < s->n; i++) s->pieces[i] = UNKNOWN;
  ks_lower factor = {0};
  for (double change = INFINITY;; result->iterations++) {
    const bool has_moved = update_pulls(s);
    result->converged = change <= LEAST_TOL || (!has_moved && change <= s->problem->tol);
    if (result->converged || result->iterations == s->problem->max_iter) break;
    if (has_moved) {
      ks_release(arena, mark);
      KS_TRY(factor_hessian(arena, s, &factor));
    }
    ks_fill(step, 0);
    ks_add_correlations(1, ks_view(s->pulls, 1, s->n), Z, step);
    ks_add_scaled(Z.rows, -1, s->coef, s->step);
    ks_solve_hessian(factor, step);
    find_moves(s, s->step, s->moves);

    const double slope = derivatives_at(s, 0).slope;
    if (!isfinite(slope)) return KS_NOT_FINITE;
    // Only rounding makes a Newton step that is not downhill.
    const double length = slope < 0 ? best_length(s, slope) : 0;
    if (!isfinite(length)) return KS_NOT_FINITE;
    change = slope < 0 ? largest_change(s) : 0;
    ks_add_scaled(Z.rows, length, s->step, s->coef);
    ks_add_scaled(s->n, length, s->moves, s->shortfalls);
  }
  ks_release(arena, mark);
  return KS_OK;
}

// Takes the pulls as the next multipliers. Returns the most by which a shortfall breaks the hinge's
// conditions: at most 0 for a row that does not pull, at least 0 for one at its cap, and 0 between.
static double tighten(solver *s) {
  double violation = 0;
  for (size_t i = 0; i < s->n; i++) {
    const double pull = fabs(s->pulls[i]), off = fabs(pull - s->multipliers[i]) / s->stiffness[i];
    if (off > violation) violation = off;
    s->multipliers[i] = pull;
  }
  ks_scale(s->n, TIGHTENING, s->stiffness);
  return violation;
}

static double objective_of(const solver *s) {
  double loss = 0;
  for (size_t i = 0; i < s->n; i++) {
    const double u = s->shortfalls[i];
    if (u > 0) loss += s->problem->prices[i] * (s->problem->is_squared ? u * u : u);
  }
  return loss + ks_dot(s->problem->Z.rows, s->coef, s->coef) / 2;
}

ks_status ks_newton_hinge(ks_arena *arena, const ks_hinge_problem *problem, double *coef,
                          ks_hinge_result *result) {
  const size_t mark = arena->used, n = problem->Z.cols;
  solver s = {.problem = problem, .n = n, .coef = coef};
  double **of_rows[] = {&s.shortfalls, &s.multipliers, &s.stiffness, &s.caps, &s.moves, &s.pulls};
  for (size_t k = 0; k < sizeof of_rows / sizeof *of_rows; k++) *of_rows[k] = ks_take_zeros(arena, n + n % 2);
  s.step = ks_take_doubles(arena, problem->Z.rows);
  s.pieces = ks_take(arena, n, sizeof *s.pieces);
  KS_TRY(arena->status);
  for (size_t i = 0; i < n; i++) {
    s.stiffness[i] = problem->is_squared ? 2 * problem->prices[i] : problem->prices[i];
    s.caps[i] = problem->is_squared ? INFINITY : problem->prices[i];
  }
  find_moves(&s, coef, s.shortfalls);
  ks_shift(n, 1, s.shortfalls);

  *result = (ks_hinge_result){0};
  do KS_TRY(minimise(arena, &s, result));
  while (!problem->is_squared && result->converged && tighten(&s) > fmax(problem->tol, LEAST_TOL));
  result->objective = objective_of(&s);
  ks_release(arena, mark);
  return KS_OK;
}
