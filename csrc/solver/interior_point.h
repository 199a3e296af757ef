// An interior-point method for a quadratic programme of low rank in a box:
//
//   minimise   |F a|^2 / 2 + cost' a   subject to   E a = totals,   0 <= a <= cap.
//
// It takes a few dozen iterations however F is scaled. Each solves a system with a row for each row of F and
// E.
#pragma once

#include "base/arena.h"

typedef struct {
  ks_matrix G; // the rows of F, then those of E, with a column for each variable
  size_t rank; // the number of rows of F
  const double *cost, *totals;
  const double *cap;     // each above 0
  double slope_rounding; // a slope this small is zero; without costs, the solution may have no larger one
} ks_box_problem;

typedef struct {
  size_t iterations;
  bool solved;                    // if not, `a` means nothing
  double multiplier, duality_gap; // of the last iterate: E's last multiplier, and how far from optimal it is
} ks_box_report;

// In a solution, a variable that belongs on a bound is exactly on it.
ks_status ks_interior_point(ks_arena *arena, const ks_box_problem *problem, size_t most_iterations, double *a,
                            ks_box_report *report);
