// With the intercept c, the primal objective is
//
//   b' K b / 2 + c sum b + the sum of upper_i max(0, r_i - c - epsilon) - lower_i max(0, c - r_i - epsilon).
//
// Where epsilon is found rather than given, each unit of it also costs the cap on |b|_1.
#include "solver/smo_best.h"

#include "linalg/vector.h"

#include <string.h>

enum { BISECTIONS = 60 };

static double slope_in_intercept(const ks_dual *dual, double sum, double intercept) {
  double slope = sum;
  for (size_t i = 0; i < dual->n; i++) {
    const double error = dual->residual[i] - intercept;
    slope -= error > dual->epsilon ? dual->upper[i] : error < -dual->epsilon ? dual->lower[i] : 0;
  }
  return slope;
}

static double best_intercept(const ks_dual *dual, double sum) {
  double high = ks_max_abs(dual->n, dual->residual), low = -high;
  for (int k = 0; k < BISECTIONS; k++) {
    const double middle = low / 2 + high / 2, slope = slope_in_intercept(dual, sum, middle);
    if (slope >= 0) high = middle;
    if (slope <= 0) low = middle;
  }
  return low;
}

void ks_offer_point(ks_best_point *best, const ks_dual *dual, const double *targets, double sum) {
  const double intercept = best_intercept(dual, sum), epsilon = dual->epsilon;
  double square = 0, loss = 0, cap = dual->spare;
  for (size_t i = 0; i < dual->n; i++) {
    const double error = dual->residual[i] - intercept;
    square += dual->coef[i] * (targets[i] - dual->residual[i]);
    loss += dual->upper[i] * fmax(0, error - epsilon) - dual->lower[i] * fmax(0, -error - epsilon);
    cap += fabs(dual->coef[i]);
  }
  // Rounding can make the square negative.
  const double primal =
      fabs(square) / 2 + intercept * sum + loss + (dual->norm == KS_NORM_CAPPED ? epsilon * cap : 0);
  if (!(primal < best->primal)) return;
  best->primal = primal;
  best->intercept = intercept;
  memcpy(best->coef, dual->coef, dual->n * sizeof(double));
  memcpy(best->residual, dual->residual, dual->n * sizeof(double));
}

void ks_return_to_best(const ks_best_point *best, const ks_dual *dual) {
  memcpy(dual->residual, best->residual, dual->n * sizeof(double));
  for (size_t i = 0; i < dual->n; i++) ks_set_coef(dual, i, best->coef[i]);
}
