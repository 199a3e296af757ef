// Mehrotra's predictor and corrector (SIAM J. Optim. 2, 1992). Let u hold w = F a and then the multipliers of
// E, and let z and v be the multipliers of the two bounds. At the optimum
//
//   cost + G' u = z - v,   G a = (w, totals),   a z = 0,   (cap - a) v = 0.
//
// w and the slack cap - a are variables of their own, since computing either from a would cancel. With
// theta = 1 / (z / a + v / slack), Newton's equations reduce to a system in u alone, whose matrix is
// G theta G', plus 1 on the diagonal for w.
//
// The iterates never reach a bound. So once they agree on which variables are heading for one, those are put
// on it, and the same equations are solved for the rest. That point is the solution if it is optimal.
#include "solver/interior_point.h"

#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
  MOST_ITERATIONS = 100,
  BLOCK_COLUMNS = 256, // of G, scaled at a time
  REFINEMENTS = 4,     // Newton steps on a face
  PROJECTIONS = 2,     // further steps, which mend only the excess that rounding in the slopes has left
  MOST_FACES = 3,      // tried from one iterate
  LAST_TRIES = 5,      // iterations that may follow a passable point without bettering it
};

// A step goes this share of the way to the nearest bound.
static const double STEP_SHARE = 0.995;

// A face is tried when at most this share of the variables have changed their heading.
static const double SETTLED_SHARE = 0.002;

// A point with a fault this small is the solution. Failing that, the best one is, if its fault is passable.
static const double NO_FAULT = 1e-9, PASSABLE_FAULT = 1e-2;

// On a face theta is scaled by this at a time, until the condition is below this.
// Entries up to SMALL_ENTRY leave the 1s enough digits in any case.
static const double THETA_STEP = 30, FACE_CONDITION = 1e14, SMALL_ENTRY = 1e10;

typedef enum { FREE, AT_ZERO, AT_CAP } heading;

// A point, or a step from one.
typedef struct {
  double *a, *slack, *z, *v, *u;
} point;

typedef struct {
  const ks_box_problem *problem;
  size_t n, m; // the columns and rows of G
  point at, step;
  heading *headings;
  double *theta, *slopes, *pull, *face_a; // for each variable
  double *excess, *face_u;                // for each row of G
  ks_matrix scaled, normal;
  ks_lower factor;
} method;

static point point_over(double *all, size_t n) {
  return (point){all, all + n, all + 2 * n, all + 3 * n, all + 4 * n};
}

static method take_method(ks_arena *arena, const ks_box_problem *problem) {
  const size_t n = problem->G.cols, m = problem->G.rows;
  method work = {.problem = problem, .n = n, .m = m};
  work.at.a = ks_take_zeros(arena, 4 * n + m);
  work.step.a = ks_take_zeros(arena, 4 * n + m);
  work.headings = ks_take(arena, n, sizeof *work.headings);
  work.theta = ks_take_doubles(arena, n);
  work.slopes = ks_take_doubles(arena, n);
  work.pull = ks_take_doubles(arena, n);
  work.face_a = ks_take_doubles(arena, n);
  work.excess = ks_take_doubles(arena, m);
  work.face_u = ks_take_doubles(arena, m);
  work.scaled = ks_take_matrix(arena, m, BLOCK_COLUMNS);
  work.normal = ks_take_matrix(arena, m, m);
  work.factor = ks_take_lower(arena, m);
  return work;
}

// slopes = cost + G' u
static void find_slopes(const method *work, const double *u) {
  for (size_t k = 0; k < work->n; k++) work->slopes[k] = -work->problem->cost[k];
  ks_subtract_combination(work->problem->G, u, work->slopes);
  ks_scale(work->n, -1, work->slopes);
}

// excess = G a - (w, totals)
static void find_excess(const method *work, const double *a, const double *u) {
  const ks_box_problem *problem = work->problem;
  ks_dot_rows(problem->G, a, work->excess);
  for (size_t j = 0; j < work->m; j++)
    work->excess[j] -= j < problem->rank ? u[j] : problem->totals[j - problem->rank];
}

// normal = G theta G', from the columns whose theta is not zero.
static ks_status form_normal(ks_arena *arena, const method *work) {
  ks_fill(work->normal, 0);
  for (size_t k = 0; k < work->n;) {
    size_t columns[BLOCK_COLUMNS], count = 0;
    double roots[BLOCK_COLUMNS];
    for (; k < work->n && count < BLOCK_COLUMNS; k++) {
      if (work->theta[k] == 0) continue;
      columns[count] = k;
      roots[count++] = sqrt(work->theta[k]);
    }
    if (count == 0) break;
    for (size_t j = 0; j < work->m; j++) {
      const double *from = ks_row(work->problem->G, j);
      double *to = ks_row(work->scaled, j);
      for (size_t c = 0; c < count; c++) to[c] = roots[c] * from[columns[c]];
    }
    KS_TRY(ks_syrk(arena, 1, ks_block(work->scaled, 0, 0, work->m, count), KS_AS_IS, 1, work->normal));
  }
  return KS_OK;
}

// Near the optimum the matrix can be singular to working precision. Its diagonal is then raised, which damps
// the step only in directions that rounding has already spoilt. `is_raised` says so. False if its entries
// have overflowed.
static bool factor_normal(const method *work, bool *is_raised) {
  const double least = 2 * (double)(work->m + KS_TILE) * DBL_EPSILON;
  double raise = 0;
  while (raise < 1) {
    ks_lower_from(work->normal, work->factor);
    for (size_t j = 0; j < work->m; j++) {
      double *entry = ks_lower_at(work->factor, j, j);
      *entry += raise * *entry + (j < work->problem->rank || *entry == 0);
    }
    *is_raised = raise > 0;
    if (ks_cholesky(work->factor)) return true;
    raise = fmax(least, 100 * raise);
  }
  return false;
}

// Finds the step in a and u that cancels the excess and has step.a = theta (pull - G' step.u).
static void solve_newton(const method *work) {
  const point step = work->step;
  for (size_t k = 0; k < work->n; k++) step.a[k] = work->theta[k] * work->pull[k];
  ks_dot_rows(work->problem->G, step.a, step.u);
  ks_add_scaled(work->m, 1, work->excess, step.u);
  ks_cholesky_solve(work->factor, step.u);
  memcpy(step.a, work->pull, work->n * sizeof(double));
  ks_subtract_combination(work->problem->G, step.u, step.a);
  ks_multiply(work->n, work->theta, step.a);
}

// Finds the step that aims a z and slack v at `centre` times the cap, allowing for the second-order terms of
// the step before. Returns the length at which it meets a bound.
static double find_step(const method *work, double centre) {
  const point at = work->at, step = work->step;
  for (size_t k = 0; k < work->n; k++) {
    const double aim = centre * work->problem->cap[k];
    step.z[k] = (aim - step.a[k] * step.z[k]) / at.a[k];
    step.v[k] = (aim - step.slack[k] * step.v[k]) / at.slack[k];
    work->pull[k] = step.z[k] - step.v[k] - work->slopes[k];
  }
  solve_newton(work);
  for (size_t k = 0; k < work->n; k++) {
    step.slack[k] = -step.a[k];
    step.z[k] -= at.z[k] * (1 + step.a[k] / at.a[k]);
    step.v[k] -= at.v[k] * (1 + step.slack[k] / at.slack[k]);
  }
  // a, slack, z and v lie end to end.
  double length = 1 / STEP_SHARE;
  for (size_t k = 0; k < 4 * work->n; k++)
    if (at.a[k] + length * step.a[k] < 0) length = -at.a[k] / step.a[k];
  return length;
}

// The sum of a z and slack v, that far along the step.
static double complementarity(const method *work, double length) {
  const double *x = work->at.a, *dx = work->step.a, *y = work->at.z, *dy = work->step.z;
  double sum = 0;
  for (size_t k = 0; k < 2 * work->n; k++) sum += (x[k] + length * dx[k]) * (y[k] + length * dy[k]);
  return sum;
}

// The predictor shrinks a and z by shares that add up to 1, so the one that loses more than half is the one
// that vanishes. Returns how many variables have changed their heading.
static size_t update_headings(const method *work) {
  const point at = work->at, step = work->step;
  size_t changes = 0;
  for (size_t k = 0; k < work->n; k++) {
    const heading now = 2 * step.a[k] < -at.a[k] ? AT_ZERO : 2 * step.a[k] > at.slack[k] ? AT_CAP : FREE;
    changes += now != work->headings[k];
    work->headings[k] = now;
  }
  return changes;
}

// Moves the variables whose theta is not zero to the minimum over them. One that ends outside the box is put
// on its bound and loses its theta, and the result is then false.
static bool minimise_on_face(const method *work, double *a, double *u) {
  for (int refinement = 0; refinement < REFINEMENTS + PROJECTIONS; refinement++) {
    find_slopes(work, u);
    find_excess(work, a, u);
    for (size_t k = 0; k < work->n; k++) work->pull[k] = refinement < REFINEMENTS ? -work->slopes[k] : 0;
    solve_newton(work);
    ks_add_scaled(work->n, 1, work->step.a, a);
    ks_add_scaled(work->m, 1, work->step.u, u);
  }
  bool is_inside = true;
  for (size_t k = 0; k < work->n; k++) {
    if (a[k] >= 0 && a[k] <= work->problem->cap[k]) continue;
    a[k] = a[k] > 0 ? work->problem->cap[k] : 0;
    work->theta[k] = 0;
    is_inside = false;
  }
  return is_inside;
}

// How far a point is from optimal: the most that a variable could gain by moving, beside the size of the
// costs and multipliers. What the excess in w could add to a slope counts too, and the equations must hold to
// rounding.
static double fault_of(const method *work, const double *a, const double *u) {
  const ks_box_problem *problem = work->problem;
  if (!ks_all_finite(work->m, u)) return INFINITY;
  find_slopes(work, u);
  find_excess(work, a, u);
  double fault = 0;
  for (size_t k = 0; k < work->n; k++) {
    if (a[k] > 0) fault = fmax(fault, work->slopes[k]);
    if (a[k] < problem->cap[k]) fault = fmax(fault, -work->slopes[k]);
  }
  for (size_t j = 0; j < work->m; j++) {
    const double *row = ks_row(problem->G, j);
    double terms = 0;
    for (size_t k = 0; k < work->n; k++) terms += a[k] * fabs(row[k]);
    const double excess = fabs(work->excess[j]) - (4 + sqrt((double)work->n)) * DBL_EPSILON * terms;
    if (excess > 0) fault = fmax(fault, j < problem->rank ? excess * ks_max_abs(work->n, row) : INFINITY);
  }
  const double size =
      fmax(ks_max_abs(work->n, problem->cost), ks_max_abs(work->m - problem->rank, u + problem->rank));
  return fault <= problem->slope_rounding ? 0 : fault / size;
}

// Estimates the condition of the matrix, scaled to a unit diagonal, by one solve. Small entries pass without
// it: a smaller theta would not help them.
static bool is_well_conditioned(const method *work, bool is_raised) {
  double *roots = work->excess, *solved = work->step.u;
  for (size_t j = 0; j < work->m; j++) solved[j] = roots[j] = sqrt(ks_row(work->normal, j)[j]);
  if (ks_max_abs(work->problem->rank, roots) <= sqrt(SMALL_ENTRY)) return true;
  if (is_raised) return false;
  ks_cholesky_solve(work->factor, solved);
  ks_multiply(work->m, roots, solved);
  return ks_max_abs(work->m, solved) <= FACE_CONDITION;
}

// On a face, theta only keeps the variables near the iterate where the optimum is not unique. So it may be
// scaled: up, for faster refinement, and down until it no longer drowns the 1s on the diagonal.
static bool factor_for_face(const method *work) {
  for (double scale = THETA_STEP;; scale = 1 / THETA_STEP) {
    ks_scale(work->n, scale, work->theta);
    for (size_t j = 0; j < work->m; j++) ks_scale(work->m, scale, ks_row(work->normal, j));
    bool is_raised = false;
    if (!factor_normal(work, &is_raised)) return false;
    if (is_well_conditioned(work, is_raised)) return true;
  }
}

// Seeks the solution on the face that the variables are heading for. It spoils theta, the factor and the
// step.
static ks_status try_face(ks_arena *arena, const method *work, double *fault) {
  double *a = work->face_a, *u = work->face_u;
  memcpy(u, work->at.u, work->m * sizeof(double));
  for (size_t k = 0; k < work->n; k++) {
    const heading to = work->headings[k];
    a[k] = to == FREE ? work->at.a[k] : to == AT_CAP ? work->problem->cap[k] : 0;
    if (to != FREE) work->theta[k] = 0;
  }
  *fault = INFINITY;
  for (int face = 0; face < MOST_FACES; face++) {
    KS_TRY(form_normal(arena, work));
    if (!factor_for_face(work)) break;
    if (!minimise_on_face(work, a, u)) continue;
    *fault = fault_of(work, a, u);
    break;
  }
  return KS_OK;
}

// The middle of the box, with multipliers as large as the slopes may be.
static void start(const method *work) {
  const ks_box_problem *problem = work->problem;
  const point at = work->at;
  for (size_t k = 0; k < work->n; k++) at.a[k] = at.slack[k] = problem->cap[k] / 2;
  double size = ks_max_abs(work->n, problem->cost);
  if (size == 0) {
    ks_dot_rows(problem->G, at.a, work->excess);
    for (size_t j = problem->rank; j < work->m; j++) work->excess[j] = 0;
    find_slopes(work, work->excess);
    size = ks_max_abs(work->n, work->slopes);
  }
  for (size_t k = 0; k < work->n; k++) {
    at.z[k] = size + fmax(0, problem->cost[k]);
    at.v[k] = size + fmax(0, -problem->cost[k]);
    work->headings[k] = FREE;
  }
}

static void find_theta(const method *work) {
  const point at = work->at;
  for (size_t k = 0; k < work->n; k++) work->theta[k] = 1 / (at.z[k] / at.a[k] + at.v[k] / at.slack[k]);
}

// Without costs the last multiplier is the margin. It can be so much smaller than the intercept that a point
// seems passable before the iterates have found it.
static bool seeks_margin(const method *work) {
  const ks_box_problem *problem = work->problem;
  const double worth = fabs(work->at.u[work->m - 1]) * problem->totals[work->m - 1 - problem->rank];
  return ks_max_abs(work->n, problem->cost) == 0 && complementarity(work, 0) > PASSABLE_FAULT * worth;
}

ks_status ks_interior_point(ks_arena *arena, const ks_box_problem *problem, size_t most_iterations, double *a,
                            ks_box_report *report) {
  const size_t mark = arena->used;
  method work = take_method(arena, problem);
  KS_TRY(arena->status);
  work.at = point_over(work.at.a, work.n);
  work.step = point_over(work.step.a, work.n);
  const size_t values = 4 * work.n + work.m;
  const double total_cap = ks_sum(work.n, problem->cap);
  start(&work);
  *report = (ks_box_report){0};
  const size_t limit = ks_min_size(most_iterations, MOST_ITERATIONS);
  double least_fault = PASSABLE_FAULT;
  for (size_t end = limit; report->iterations < end && least_fault > NO_FAULT;) {
    report->iterations++;
    find_theta(&work);
    find_slopes(&work, work.at.u);
    find_excess(&work, work.at.a, work.at.u);
    KS_TRY(form_normal(arena, &work));
    bool is_raised = false;
    if (!factor_normal(&work, &is_raised)) break;

    ks_fill(ks_view(work.step.a, 1, values), 0);
    const double now = complementarity(&work, 0);
    const double share = complementarity(&work, fmin(1, find_step(&work, 0))) / now;
    const bool is_settled = (double)update_headings(&work) <= SETTLED_SHARE * (double)work.n;
    const double length = STEP_SHARE * find_step(&work, share * share * share * now / (2 * total_cap));
    if (!ks_all_finite(values, work.step.a)) break;
    ks_add_scaled(values, length, work.step.a, work.at.a);
    if (report->solved && seeks_margin(&work)) end = ks_min_size(limit, report->iterations + LAST_TRIES);
    if (!is_settled) continue;
    find_theta(&work);
    double fault = INFINITY;
    KS_TRY(try_face(arena, &work, &fault));
    if (!(fault < least_fault)) continue;
    least_fault = fault;
    memcpy(a, work.face_a, work.n * sizeof(double));
    report->solved = true;
    end = ks_min_size(limit, report->iterations + LAST_TRIES);
  }
  report->multiplier = work.at.u[work.m - 1];
  report->duality_gap = complementarity(&work, 0);
  ks_release(arena, mark);
  return KS_OK;
}
