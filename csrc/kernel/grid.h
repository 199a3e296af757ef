// A regular grid in a plane.
#pragma once

#include "base/matrix.h"
#include "base/status.h"

// The point in column i and row j is origin + s_i x_axis + t_j y_axis, where s and t run evenly over their
// ranges.
typedef struct {
  ks_matrix plane;      // three rows: origin, x_axis, y_axis
  const double *ranges; // the first and last s, then the first and last t
  size_t width, height;
} ks_grid;

// Number i of `count` values that run evenly from range[0] to range[1].
double ks_grid_position(const double *range, size_t count, size_t i);

// Fills `points` with the grid's points from number `first` on, counted row by row.
ks_status ks_grid_points(const ks_grid *grid, size_t first, ks_matrix points);
