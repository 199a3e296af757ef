// What goes into a solve of the dual of smo.h, and what is reported of it.
#pragma once

#include "base/shared.h"
#include "kernel/row_cache.h"

// What a setting's second number means. W is the sum of the rows' larger bounds, in size.
typedef enum {
  KS_EPSILON,      // sum b = 0
  KS_NU_OF_SUM,    // sum b = nu W, with no b below 0
  KS_NU_OF_NORM,   // sum b = 0 and |b|_1 = nu W, with each b on one side of 0
  KS_NU_OF_BUDGET, // sum b = 0 and |b|_1 <= nu W
} ks_smo_form;

typedef struct {
  ks_smo_form form;
  ks_sample sample;
  const double *targets;
  const double *lower, *upper; // the bounds at C = 1
} ks_smo_problem;

typedef struct {
  ks_matrix settings; // a row for each: C, then epsilon or nu
  double tol;
  size_t most_steps; // for each setting; an interior-point iteration counts as one
  size_t cache_bytes;
  bool shrinking;
  bool warm; // whether a setting may start from the solution of the one before, if its C is no smaller
} ks_smo_options;

// Those options but `settings`, as JavaScript writes them.
KS_SHARED typedef struct {
  double tol, most_steps, cache_bytes, shrinking, warm;
} ks_smo_code;

KS_SHARED typedef struct {
  double intercept;
  double objective; // minus the minimum, which is the optimal value of the primal problem
  double steps;
  double gap;
  double rounding;  // how far rounding may have moved a decision value, as a share of the targets' spread
  double epsilon;   // as given or as found. With KS_NU_OF_NORM, minus the margin, or 0 if there is none
  double converged; // 1 if the gap is below `tol`, or small and all rounding; else 0
} ks_smo_report;
