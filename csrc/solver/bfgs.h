// A local minimum of a smooth function of a few variables, by the quasi-Newton method of Broyden, Fletcher,
// Goldfarb and Shanno, with a backtracking line search.
#pragma once

#include "base/arena.h"

typedef struct {
  // An infinite value marks a point to stay away from. `slopes` is then not read.
  ks_status (*evaluate)(void *context, const double *x, double *value, double *slopes);
  void *context;
  size_t n;
  double longest_step; // in any one variable
  double tolerance;    // it ends when steps gain less than this
  size_t most_steps;
} ks_bfgs;

typedef struct {
  double value; // infinite if it is so at the start
  bool converged;
} ks_bfgs_report;

// Moves x downhill from where it is.
ks_status ks_minimise_bfgs(ks_arena *arena, const ks_bfgs *problem, double *x, ks_bfgs_report *report);
