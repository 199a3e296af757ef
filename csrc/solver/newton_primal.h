// Newton steps for scores = coef Z with the penalty |coef|^2 / 2, by a Cholesky factor of the whole Hessian
// or, with many classes, by newton_blocks.h.
#pragma once

#include "solver/newton_blocks.h"

// scores += factor * coef Z
void ks_add_scores(double factor, ks_matrix coef, ks_matrix Z, ks_matrix scores);

// coef += factor * values Z'
void ks_add_correlations(double factor, ks_matrix values, ks_matrix Z, ks_matrix coef);

// Its context is a ks_newton_blocks.
ks_step_finder ks_primal_step;
