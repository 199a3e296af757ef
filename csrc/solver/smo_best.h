// The best point that an unfinished solve has passed. SMO improves the dual at every step, but the model of a
// later point can be far worse, so points are compared by the primal objective.
#pragma once

#include "solver/smo.h"

typedef struct {
  double *coef, *residual;
  double intercept;
  double primal; // INFINITY until a point is offered
} ks_best_point;

// Keeps the dual's point, with the intercept that suits it best, if it is the best so far. `sum` is that of
// b.
void ks_offer_point(ks_best_point *best, const ks_dual *dual, const double *targets, double sum);

void ks_return_to_best(const ks_best_point *best, const ks_dual *dual);
