// The derivatives of a weighted sum of a formula's values, in all of its leading numbers at once: one sweep
// back through its steps (reverse-mode differentiation).
#pragma once

#include "base/arena.h"
#include "kernel/formula.h"

typedef struct {
  const ks_formula *formula;
  double *sums;     // the derivative in each number
  bool *depends;    // for each step, whether it depends on one of them
  double *adjoints; // for each step, the derivative in its register
} ks_formula_gradient;

// It starts at zero. A lack of room shows in arena->status.
ks_formula_gradient ks_open_gradient(ks_arena *arena, const ks_formula *formula, size_t count, double *sums);

// Adds the terms of a run of tiles. Its `out` holds their weights, one whole tile after another.
void ks_add_to_gradient(const ks_formula_gradient *gradient, const ks_tile_run *run);

// Completes `sums`.
void ks_close_gradient(const ks_formula_gradient *gradient);
