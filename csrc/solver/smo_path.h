// Solves the dual of smo.h at any size, for a series of settings that share one kernel cache.
#pragma once

#include "base/shared.h"
#include "solver/smo_problem.h"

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

// Writes a row of `coefs` and a report for each setting.
ks_status ks_smo_path(ks_arena *arena, const ks_smo_problem *problem, const ks_smo_options *options,
                      ks_matrix coefs, ks_smo_report *reports);
