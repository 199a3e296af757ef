// Values of a model on a regular grid in a plane.
#pragma once

#include "kernel/gram.h"

// The point in column i and row j is origin + s_i x_axis + t_j y_axis, where s and t run evenly over their
// ranges.
typedef struct {
  ks_matrix plane;      // three rows: origin, x_axis, y_axis
  const double *ranges; // the first and last s, then the first and last t
  size_t width, height;
} ks_grid;

// Fills `points` with the grid's points from number `first` on, counted row by row.
ks_status ks_grid_points(const ks_grid *grid, size_t first, ks_matrix points);

// Whether ks_separable_surface applies: the kernel's value must split into a factor for s and a factor for t.
bool ks_is_separable(ks_kernel kernel, ks_matrix plane);

// Row o of `values` is f_o over the whole grid. It takes (width + height) exponentials a centre and one
// matrix product, instead of width * height exponentials.
ks_status ks_separable_surface(ks_arena *arena, const ks_expansion *f, const ks_grid *grid, ks_matrix values);
