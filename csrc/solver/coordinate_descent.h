// Minimises |y - X w|^2 / 2 + l1 |w|_1 + l2 |w|^2 / 2, one weight at a time, in the order of the columns.
//
// It stops as scikit-learn's does: once a sweep moves no weight by more than `tol` times the largest, and
// the duality gap is at most tol |y|^2.
#pragma once

#include "base/arena.h"
#include "base/shared.h"

// A tall X is kept as X'X, which makes a sweep cost p^2 in place of n p. A wide one is kept as X'.
typedef struct {
  size_t features;
  bool by_gram;
  ks_matrix vectors;    // row j is column j of X'X or of X
  double *remaining;    // X' (y - X w) or y - X w
  const double *target; // the same at w = 0
  double *norms;        // squared, of the columns of X
  double y_norm;        // squared
  double *w;
} ks_coordinates;

typedef struct {
  double l1, l2, tol;
  size_t most_sweeps;
  bool positive;
} ks_coordinate_options;

KS_SHARED typedef struct {
  double sweeps, converged, gap, objective;
} ks_coordinate_report;

// Starts at w = 0. The state lives in the arena, and refers to y.
ks_status ks_start_coordinates(ks_arena *arena, ks_matrix X, const double *y, ks_coordinates *state);

// Goes back to w = 0.
void ks_restart_coordinates(ks_coordinates *state);

// Continues from the state's weights, so that each penalty of a path starts where the last one ended.
ks_coordinate_report ks_descend_coordinates(ks_coordinates *state, ks_coordinate_options options);
