// Newton steps for scores = coef Z with the penalty |coef|^2 / 2, by a Cholesky factor of the whole Hessian
// or, with many classes, by newton_blocks.h.
#pragma once

#include "linalg/lower.h"
#include "solver/newton.h"

typedef struct {
  ks_matrix Z;       // a row for each feature, and a column for each data row
  size_t intercepts; // 1 if the first feature is all ones and goes unpenalised, else 0
} ks_design;

// scores += factor * coef Z
void ks_add_scores(double factor, ks_matrix coef, ks_matrix Z, ks_matrix scores);

// coef += factor * values Z'
void ks_add_correlations(double factor, ks_matrix values, ks_matrix Z, ks_matrix coef);

// The factor of Z W Z' plus the penalty's Hessian, in a new block of the arena.
ks_status ks_factor_hessian(ks_arena *arena, ks_design design, ks_matrix curvature, ks_lower *factor);

// x = Hessian^-1 x, for a contiguous x. With several outputs, each column of x sums to zero before and after.
void ks_solve_hessian(ks_lower factor, ks_matrix x);

// Its context is a ks_design.
ks_step_finder ks_primal_step;
