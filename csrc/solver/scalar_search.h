// The lowest point of a function of one variable: an even grid, and then Brent's method in each of its
// valleys that could hold that point.
#pragma once

#include "base/status.h"

#include <stddef.h>

enum { KS_MOST_SEARCH_STEPS = 64 };

typedef struct {
  ks_status (*evaluate)(void *context, double x, double *value);
  void *context;
  double low, high;
  size_t steps;     // the grid has this many intervals; it must be fine enough to see each valley
  double tolerance; // in x
} ks_scalar_search;

typedef struct {
  double x, value;
} ks_scalar_point;

// If the lowest point is an end of the range, `lowest->x` is within twice the tolerance of it.
ks_status ks_search_scalar(const ks_scalar_search *search, ks_scalar_point *lowest);
