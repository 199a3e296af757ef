// The state of a solve. smo_path.c starts each setting, smo_setting.c solves it, and smo_verdict.c judges it.
#pragma once

#include "solver/smo_best.h"
#include "solver/smo_problem.h"
#include "solver/smo_working_set.h"

// How the solve of one setting is going.
typedef struct {
  size_t steps;
  double work;
  double review_work, review_gap; // when its pace is next reviewed, and the gap at the last review
  size_t offer_steps;             // when its point is next offered as the best
  bool is_stalled;                // the interior-point method is to take over
  double floor;                   // the gap that rounding leaves in that method's solution
  bool lacks_margin;              // that method has shown that there is none to find
} ks_smo_progress;

// What every level of shrinking shares.
typedef struct {
  const ks_smo_options *options;
  const ks_smo_problem *problem;
  double *diagonal;
  size_t rank;  // of the kernel matrix, or a bound on it
  double quota; // nu W
  ks_smo_progress so_far;
  ks_best_point best;
  double noise; // the rounding in a residual, where |b|_1 is fixed
  bool direct;  // the block is the whole kernel matrix
  ks_dual part; // the working set's problem
  ks_matrix block;
  double *scratch;
  ks_row_term *moves;
} ks_smo_solver;

// The whole problem, or a shrunk one.
typedef struct {
  ks_dual dual;
  ks_sample sample;
  ks_working_set set;
  size_t cache_mark; // the cache is the last thing in the arena, from here on
  ks_row_cache cache;
} ks_smo_level;
