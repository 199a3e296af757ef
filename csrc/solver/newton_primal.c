#include "solver/newton_primal.h"

#include "base/simd.h"

void ks_add_scores(double factor, ks_matrix coef, ks_matrix Z, ks_matrix scores) {
  const size_t n = Z.cols;
  for (size_t o = 0; o < coef.rows; o++) {
    const double *c = ks_row(coef, o);
    double *sums = ks_row(scores, o);
    size_t j = 0;
    // Four features a pass spare three loads and stores of the sums.
    for (; j + 4 <= Z.rows; j += 4) {
      const double *z0 = ks_row(Z, j), *z1 = z0 + Z.stride, *z2 = z1 + Z.stride, *z3 = z2 + Z.stride;
      const f64x2 c0 = f64x2_splat(factor * c[j]), c1 = f64x2_splat(factor * c[j + 1]),
                  c2 = f64x2_splat(factor * c[j + 2]), c3 = f64x2_splat(factor * c[j + 3]);
      for (size_t i = 0; i + 2 <= n; i += 2)
        f64x2_store(sums + i, f64x2_load(sums + i) + ((c0 * f64x2_load(z0 + i) + c1 * f64x2_load(z1 + i)) +
                                                      (c2 * f64x2_load(z2 + i) + c3 * f64x2_load(z3 + i))));
      if (n % 2)
        sums[n - 1] += (c0[0] * z0[n - 1] + c1[0] * z1[n - 1]) + (c2[0] * z2[n - 1] + c3[0] * z3[n - 1]);
    }
    for (; j < Z.rows; j++) ks_add_scaled(n, factor * c[j], ks_row(Z, j), sums);
  }
}

void ks_add_correlations(double factor, ks_matrix values, ks_matrix Z, ks_matrix coef) {
  for (size_t j = 0; j < Z.rows; j++)
    for (size_t o = 0; o < values.rows; o++)
      ks_row(coef, o)[j] += factor * ks_dot(Z.cols, ks_row(values, o), ks_row(Z, j));
}

ks_status ks_primal_step(ks_arena *arena, void *context, const ks_newton_system *system,
                         ks_newton_point *step, double *penalty_slope) {
  ks_newton_blocks *blocks = context;
  const ks_design design = blocks->design;
  const ks_matrix coef = system->point->coef;
  const size_t mark = arena->used, skipped = design.intercepts, penalised = coef.cols - skipped;
  ks_fill(step->coef, 0);
  ks_add_correlations(-1, system->gradient, design.Z, step->coef);
  for (size_t o = 0; o < coef.rows; o++)
    ks_add_scaled(penalised, -1, ks_row(coef, o) + skipped, ks_row(step->coef, o) + skipped);
  const ks_status by_blocks = ks_solve_by_blocks(arena, blocks, system, step->coef);
  if (by_blocks == KS_NO_CONVERGENCE) {
    ks_lower factor;
    KS_TRY(ks_factor_hessian(arena, design, system->curvature, &factor));
    ks_solve_hessian(factor, step->coef);
  } else {
    KS_TRY(by_blocks);
  }
  ks_fill(step->scores, 0);
  ks_add_scores(1, step->coef, design.Z, step->scores);

  step->penalty = *penalty_slope = 0;
  for (size_t o = 0; o < coef.rows; o++) {
    const double *move = ks_row(step->coef, o) + skipped;
    *penalty_slope += ks_dot(penalised, move, ks_row(coef, o) + skipped);
    step->penalty += ks_dot(penalised, move, move) / 2;
  }
  ks_release(arena, mark);
  return KS_OK;
}
