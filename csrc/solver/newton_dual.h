// Newton steps for scores = a K + intercept with the penalty a'Ka / 2, by preconditioned conjugate gradients.
#pragma once

#include "solver/newton_primal.h"

// A sketch of K, as L'L + diag(leftover), that is kept from one step to the next.
typedef struct {
  ks_lower K;
  ks_design sketch; // the ones of the intercept, then the rows of L
  size_t most_rows; // that the sketch has room for
  double *leftover;
  double *padded; // room for a vector and its product with K
} ks_newton_dual;

ks_newton_dual ks_take_newton_dual(ks_arena *arena, ks_lower K, size_t intercepts, size_t outputs);

// Its context is a ks_newton_dual. It gives up if K proves indefinite or too ill-conditioned.
ks_step_finder ks_dual_step;
