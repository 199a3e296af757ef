#include "solver/bfgs.h"

#include "linalg/vector.h"

#include <math.h>
#include <string.h>

static const double SUFFICIENT_SHARE = 1e-4;
// One small gain may only mean that the curvature is yet to be learned.
enum { MOST_BACKTRACKS = 12, SMALL_GAINS = 3 };

typedef struct {
  double *x, *slopes;
  double value;
} point;

static void set_identity(ks_matrix H) {
  ks_fill(H, 0);
  for (size_t i = 0; i < H.rows; i++) ks_row(H, i)[i] = 1;
}

// Makes H map the change of the slopes to the step s, if the function curves upwards along it.
static void update_inverse(ks_matrix H, const double *s, const double *change, double *mapped) {
  const size_t n = H.rows;
  const double curvature = ks_dot(n, s, change);
  if (!(curvature > 1e-10 * sqrt(ks_dot(n, s, s) * ks_dot(n, change, change)))) return;
  ks_dot_rows(H, change, mapped);
  const double stretch = (1 + ks_dot(n, change, mapped) / curvature) / curvature;
  for (size_t i = 0; i < n; i++) {
    ks_add_scaled(n, stretch * s[i] - mapped[i] / curvature, s, ks_row(H, i));
    ks_add_scaled(n, -s[i] / curvature, mapped, ks_row(H, i));
  }
}

// Shortens `step` until it gains enough. If it never does, `to` gets an infinite value.
static ks_status search_line(const ks_bfgs *problem, const point *from, double *step, point *to) {
  const size_t n = problem->n;
  ks_scale(n, fmin(1, problem->longest_step / ks_max_abs(n, step)), step);
  for (int tried = 0; tried < MOST_BACKTRACKS; tried++) {
    const double promised = -ks_dot(n, step, from->slopes);
    if (!(promised > problem->tolerance / 100)) break;
    for (size_t i = 0; i < n; i++) to->x[i] = from->x[i] + step[i];
    KS_TRY(problem->evaluate(problem->context, to->x, &to->value, to->slopes));
    const double gained = from->value - to->value;
    if (gained >= SUFFICIENT_SHARE * promised) return KS_OK;
    // To the vertex of the parabola that fits, within reason.
    ks_scale(n, fmax(0.1, promised / (2 * (promised - gained))), step);
  }
  to->value = INFINITY;
  return KS_OK;
}

ks_status ks_minimise_bfgs(ks_arena *arena, const ks_bfgs *problem, double *x, ks_bfgs_report *report) {
  const size_t mark = arena->used, n = problem->n;
  const ks_matrix H = ks_take_matrix(arena, n, n);
  point here = {x, ks_take_doubles(arena, n), 0},
        next = {ks_take_doubles(arena, n), ks_take_doubles(arena, n), 0};
  double *step = ks_take_doubles(arena, n), *scratch = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  KS_TRY(problem->evaluate(problem->context, x, &here.value, here.slopes));
  set_identity(H);
  int small_gains = 0;
  for (size_t count = 0; count < problem->most_steps && isfinite(here.value) && small_gains < SMALL_GAINS;
       count++) {
    ks_dot_rows(H, here.slopes, step);
    ks_scale(n, -1, step);
    KS_TRY(search_line(problem, &here, step, &next));
    small_gains = here.value - next.value < problem->tolerance ? small_gains + 1 : 0;
    if (isinf(next.value)) {
      // H may be to blame, so there is one more try, straight downhill.
      set_identity(H);
      small_gains = small_gains > 1 ? SMALL_GAINS : small_gains;
      continue;
    }
    for (size_t i = 0; i < n; i++) here.slopes[i] = next.slopes[i] - here.slopes[i];
    update_inverse(H, step, here.slopes, scratch);
    memcpy(x, next.x, n * sizeof *x);
    memcpy(here.slopes, next.slopes, n * sizeof *x);
    here.value = next.value;
  }
  *report = (ks_bfgs_report){here.value, small_gains >= SMALL_GAINS};
  ks_release(arena, mark);
  return KS_OK;
}
