#include "solver/scalar_search.h"

#include <math.h>
#include <stdbool.h>

static const double GOLDEN_SECTION = 0.3819660112501051;
enum { MOST_REFINEMENTS = 100 };

// The minimum lies between `low` and `high`, near the three lowest points so far.
typedef struct {
  double low, high;
  ks_scalar_point best, second, third;
} bracket;

// The step from the best point to the vertex of the parabola through all three; not finite if there is none.
static double parabolic_step(const bracket *b) {
  const double to_second = b->best.x - b->second.x, to_third = b->best.x - b->third.x;
  const double r = to_second * (b->best.value - b->third.value);
  const double q = to_third * (b->best.value - b->second.value);
  return q == r ? INFINITY : (to_second * r - to_third * q) / (2 * (q - r));
}

static void narrow(bracket *b, ks_scalar_point tried) {
  const bool is_left = tried.x < b->best.x;
  if (tried.value < b->best.value) {
    *(is_left ? &b->high : &b->low) = b->best.x;
    b->third = b->second;
    b->second = b->best;
    b->best = tried;
    return;
  }
  *(is_left ? &b->low : &b->high) = tried.x;
  if (tried.value <= b->second.value || b->second.x == b->best.x) {
    b->third = b->second;
    b->second = tried;
  } else if (tried.value <= b->third.value || b->third.x == b->best.x || b->third.x == b->second.x) {
    b->third = tried;
  }
}

static ks_status refine(const ks_scalar_search *search, bracket *b) {
  const double tolerance = search->tolerance;
  double step = 0, step_before = 0;
  for (int count = 0; count < MOST_REFINEMENTS; count++) {
    const double left = b->best.x - b->low, right = b->high - b->best.x;
    if (fmax(left, right) <= 2 * tolerance) break;
    const double wider = right > left ? right : -left;
    const double vertex = parabolic_step(b);
    // A parabola is trusted only while its steps stay inside and keep shrinking.
    if (fabs(vertex) < fabs(step_before) / 2 && vertex > -left && vertex < right) {
      step_before = step;
      const bool is_clear = vertex > 2 * tolerance - left && vertex < right - 2 * tolerance;
      step = is_clear ? vertex : copysign(tolerance, wider);
    } else {
      step_before = wider;
      step = GOLDEN_SECTION * wider;
    }
    ks_scalar_point tried = {b->best.x + copysign(fmax(fabs(step), tolerance), step), 0};
    KS_TRY(search->evaluate(search->context, tried.x, &tried.value));
    narrow(b, tried);
  }
  return KS_OK;
}

static ks_status descend(const ks_scalar_search *search, ks_scalar_point from, ks_scalar_point *lowest) {
  const double spacing = (search->high - search->low) / (double)search->steps;
  bracket b = {fmax(from.x - spacing, search->low), fmin(from.x + spacing, search->high), from, from, from};
  KS_TRY(refine(search, &b));
  if (b.best.value < lowest->value) *lowest = b.best;
  return KS_OK;
}

ks_status ks_search_scalar(const ks_scalar_search *search, ks_scalar_point *lowest) {
  const size_t steps = search->steps;
  KS_REQUIRE(steps > 0 && steps <= KS_MOST_SEARCH_STEPS && search->low <= search->high &&
             search->tolerance > 0);
  const double spacing = (search->high - search->low) / (double)steps;
  ks_scalar_point grid[KS_MOST_SEARCH_STEPS + 1];
  size_t best = 0;
  for (size_t i = 0; i <= steps; i++) {
    grid[i].x = fmin(search->low + (double)i * spacing, search->high);
    KS_TRY(search->evaluate(search->context, grid[i].x, &grid[i].value));
    if (grid[i].value < grid[best].value || isnan(grid[best].value)) best = i;
  }
  if (!isfinite(grid[best].value)) return KS_NOT_FINITE;
  *lowest = grid[best];
  KS_TRY(descend(search, grid[best], lowest));
  for (size_t i = 1; i < steps; i++) {
    const double before = grid[i - 1].value, value = grid[i].value, after = grid[i + 1].value;
    // Between its neighbours, a convex function falls no further below a point than the higher is above it.
    const bool may_be_deeper = value - (fmax(before, after) - value) < lowest->value;
    if (i != best && value < before && value <= after && may_be_deeper)
      KS_TRY(descend(search, grid[i], lowest));
  }
  return KS_OK;
}
