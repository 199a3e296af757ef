// The Hessian of the logistic loss of scores = coef Z, with the penalty |coef|^2 / 2, and its Cholesky
// factor.
#pragma once

#include "linalg/lower.h"
#include "solver/newton.h"

typedef struct {
  ks_matrix Z;       // a row for each feature, and a column for each data row
  size_t intercepts; // 1 if the first feature is all ones and goes unpenalised, else 0
} ks_design;

// The factor of Z W Z' plus the penalty's Hessian, in a new block of the arena.
ks_status ks_factor_hessian(ks_arena *arena, ks_design design, ks_matrix curvature, ks_lower *factor);

// x = Hessian^-1 x, for a contiguous x. With several outputs, each column of x sums to zero before and after.
void ks_solve_hessian(ks_lower factor, ks_matrix x);
