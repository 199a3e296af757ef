// Values of a model on a regular grid in a plane.
#pragma once

#include "kernel/gram.h"
#include "kernel/grid.h"

// Whether ks_separable_surface applies: the kernel's value must split into a factor for s and a factor for t,
// or into a short sum of such products.
bool ks_is_separable(ks_kernel kernel, ks_matrix plane);

// Row o of `values` is f_o over the whole grid. It takes (width + height) factors a centre and one
// matrix product, instead of width * height kernel values.
ks_status ks_separable_surface(ks_arena *arena, const ks_expansion *f, const ks_grid *grid, ks_matrix values);
