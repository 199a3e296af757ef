#include "solver/newton_blocks.h"

#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/gemm.h"

#include <math.h>
#include <string.h>

static const double TYPICAL_PRODUCTS = 30, MOST_PRODUCTS = 2000;
// The blocks overstate the curvature in some directions, and so understate the error.
static const double SAFETY = 0.1;

ks_step_costs ks_primal_step_costs(size_t n, size_t width, size_t classes) {
  const double rows = (double)n, p = (double)width, k = (double)classes, size = (k - 1) * p;
  const double product = rows * k * (3 * p + 20), factors = k * p * p * (rows / 2 + p / 6);
  return (ks_step_costs){rows * size * (size + p) / 4 + size * size * size / 6,
                         factors + TYPICAL_PRODUCTS * product, factors, product};
}

ks_newton_blocks ks_take_newton_blocks(ks_arena *arena, ks_design design, size_t classes) {
  const ks_step_costs costs = ks_primal_step_costs(design.Z.cols, design.Z.rows, classes);
  ks_lower *factors =
      classes > 2 && costs.blocks < costs.whole ? ks_take(arena, classes, sizeof *factors) : NULL;
  for (size_t k = 0; factors && k < classes; k++) factors[k] = ks_take_lower(arena, design.Z.rows);
  return (ks_newton_blocks){design, factors, 0};
}

// Softmax ignores what all the classes share, so each column is kept summing to zero.
static void centre(ks_matrix x, double *means) {
  ks_fill(ks_view(means, 1, x.cols), 0);
  for (size_t k = 0; k < x.rows; k++) ks_add_scaled(x.cols, 1 / (double)x.rows, ks_row(x, k), means);
  for (size_t k = 0; k < x.rows; k++) ks_add_scaled(x.cols, -1, means, ks_row(x, k));
}

typedef struct {
  ks_design design;
  ks_matrix curvature;
  ks_lower *factors;
  ks_matrix scores, weighted;
  double *means;
} hessian;

static void precondition(const hessian *H, ks_matrix residual, ks_matrix correction) {
  centre(residual, H->means);
  ks_copy(residual, correction);
  for (size_t k = 0; k < correction.rows; k++) ks_cholesky_solve(H->factors[k], ks_row(correction, k));
  centre(correction, H->means);
}

static ks_status multiply(ks_arena *arena, const hessian *H, ks_matrix x, ks_matrix product) {
  KS_TRY(ks_gemm(arena, 1, x, KS_AS_IS, H->design.Z, KS_AS_IS, 0, H->scores));
  ks_apply_curvature(H->curvature, H->scores, H->weighted);
  ks_copy(x, product);
  ks_fill(ks_block(product, 0, 0, product.rows, H->design.intercepts), 0);
  return ks_gemm(arena, 1, H->weighted, KS_AS_IS, H->design.Z, KS_TRANSPOSED, 1, product);
}

static ks_status iterate(ks_arena *arena, const hessian *H, double accuracy, size_t most_products,
                         ks_matrix x, size_t *products) {
  ks_matrix solution, residual, correction, direction, product;
  ks_matrix *parts[] = {&solution, &residual, &correction, &direction, &product};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    *parts[i] = ks_view(ks_take_zeros(arena, ks_product(x.rows, x.cols)), x.rows, x.cols);
  KS_TRY(arena->status);
  ks_copy(x, residual);
  double last_energy = INFINITY, gained = 0;
  for (*products = 0; *products < most_products; ++*products) {
    precondition(H, residual, correction);
    const double energy = ks_inner(residual, correction);
    if (fabs(energy) <= accuracy * accuracy * gained) {
      ks_copy(solution, x);
      return KS_OK;
    }
    ks_scale(x.rows * x.cols, energy / last_energy, direction.data);
    ks_accumulate(1, correction, direction);
    last_energy = energy;
    KS_TRY(multiply(arena, H, direction, product));
    const double length = energy / ks_inner(direction, product);
    if (!(length > 0 && isfinite(length))) break;
    ks_accumulate(length, direction, solution);
    ks_accumulate(-length, product, residual);
    gained += length * energy;
  }
  return KS_NO_CONVERGENCE;
}

static ks_status factor_blocks(ks_arena *arena, const hessian *H) {
  const size_t mark = arena->used;
  for (size_t k = 0; k < H->curvature.rows; k++) {
    ks_lower factor;
    ks_curvature_entries(H->curvature, k, k, H->weighted.data);
    KS_TRY(ks_factor_hessian(arena, H->design, ks_block(H->weighted, 0, 0, 1, H->weighted.cols), &factor));
    memcpy(H->factors[k].data, factor.data, ks_lower_size(factor) * sizeof *factor.data);
    ks_release(arena, mark);
  }
  return KS_OK;
}

ks_status ks_solve_by_blocks(ks_arena *arena, ks_newton_blocks *blocks, const ks_newton_system *system,
                             ks_matrix x) {
  if (!blocks->factors) return KS_NO_CONVERGENCE;
  const size_t mark = arena->used, n = blocks->design.Z.cols, classes = x.rows;
  const ks_step_costs costs = ks_primal_step_costs(n, x.cols, classes);
  const hessian H = {blocks->design,
                     system->curvature,
                     blocks->factors,
                     ks_take_matrix(arena, classes, n),
                     ks_take_matrix(arena, classes, n),
                     ks_take_doubles(arena, x.cols)};
  KS_TRY(arena->status);
  ks_status status = KS_OK;
  if (blocks->work_left <= 0) {
    status = factor_blocks(arena, &H);
    blocks->work_left = costs.factors;
  }
  const size_t most_products = (size_t)fmin(MOST_PRODUCTS, costs.whole / costs.product);
  size_t products = 0;
  if (status == KS_OK) status = iterate(arena, &H, SAFETY * system->accuracy, most_products, x, &products);
  blocks->work_left = status == KS_OK ? blocks->work_left - (double)products * costs.product : 0;
  ks_release(arena, mark);
  return status;
}
