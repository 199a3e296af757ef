// A linear or polynomial kernel's expansion on a grid, as a polynomial in t for each column.
#pragma once

#include "kernel/gram.h"
#include "kernel/grid.h"

// Whether this is such a kernel, and of a degree at which expanding the power costs few digits.
bool ks_is_low_polynomial(ks_kernel kernel);

// Row o of `values` is f_o over the whole grid. The shapes are the caller's to check.
ks_status ks_polynomial_surface(ks_arena *arena, const ks_expansion *f, const ks_grid *grid,
                                ks_matrix values);
