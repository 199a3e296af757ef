// Softmax ignores a vector added to the coefficients of every class, so the minimum has them sum to zero. The
// Hessian is therefore built for the differences from the last class, where it is smaller and not singular.
// In those terms the penalty couples classes k and l by [k = l] - 1 / classes.
#include "solver/newton_primal.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/tile.h"
#include "solver/newton_blocks.h"

#include <float.h>

// Data rows are weighted this many at a time.
enum { BATCH = 128, MOST_DAMPINGS = 6 };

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

// Packs the rows of Z, with each column times its factor. The padding repeats the last row.
static void pack_scaled(ks_matrix Z, const double *factors, double *panels) {
  const size_t last = Z.rows - 1;
  for (size_t top = 0; top < Z.rows; top += KS_TILE) {
    const double *row0 = ks_row(Z, top), *row1 = ks_row(Z, ks_min_size(top + 1, last)),
                 *row2 = ks_row(Z, ks_min_size(top + 2, last)), *row3 = ks_row(Z, ks_min_size(top + 3, last));
    for (size_t i = 0; i < Z.cols; i++, panels += KS_TILE) {
      const f64x2 factor = f64x2_load_splat(factors + i);
      f64x2_store(panels, factor * f64x2_gather(row0 + i, row1 + i));
      f64x2_store(panels + 2, factor * f64x2_gather(row2 + i, row3 + i));
    }
  }
}

// block = Z diag(|weights|) Z', padded to whole tiles. Spoils the weights.
static ks_status weighted_square(ks_matrix Z, double *weights, double *panels, ks_matrix block) {
  for (size_t i = 0; i < Z.cols; i += 2)
    f64x2_store(weights + i, f64x2_sqrt(f64x2_abs(f64x2_load(weights + i))));
  ks_fill(block, 0);
  for (size_t first = 0; first < Z.cols; first += BATCH) {
    const size_t count = ks_min_size(BATCH, Z.cols - first);
    pack_scaled(ks_block(Z, 0, first, Z.rows, count), weights + first, panels);
    for (size_t i = 0; i < Z.rows; i += KS_TILE)
      for (size_t j = 0; j <= i; j += KS_TILE)
        ks_tile_update(count, panels + i * count, panels + j * count, 1, ks_row(block, i) + j, block.stride);
  }
  ks_mirror_lower(block);
  return ks_all_finite(block.rows * block.cols, block.data) ? KS_OK : KS_NOT_FINITE;
}

static ks_status fill_hessian(ks_arena *arena, ks_design design, ks_matrix curvature, ks_lower H) {
  const size_t mark = arena->used, width = design.Z.rows;
  double *weights = ks_take_zeros(arena, ks_padded(design.Z.cols));
  double *panels = ks_take_doubles(arena, ks_product(ks_padded(width), BATCH));
  const ks_matrix block = ks_take_matrix(arena, ks_padded(width), ks_padded(width));
  KS_TRY(arena->status);
  const double coupling = curvature.rows == 1 ? 0 : 1 / (double)curvature.rows;
  for (size_t k = 0; k * width < H.n; k++) {
    for (size_t l = 0; l <= k; l++) {
      ks_curvature_entries(curvature, k, l, weights);
      KS_TRY(weighted_square(design.Z, weights, panels, block));
      for (size_t i = 0; i < width; i++) {
        for (size_t j = 0; j < (k == l ? i + 1 : width); j++)
          *ks_lower_at(H, k * width + i, l * width + j) = k == l ? ks_row(block, i)[j] : -ks_row(block, i)[j];
        if (i >= design.intercepts) *ks_lower_at(H, k * width + i, l * width + i) += (k == l) - coupling;
      }
    }
  }
  ks_pad_lower(H);
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_factor_hessian(ks_arena *arena, ks_design design, ks_matrix curvature, ks_lower *factor) {
  const ks_lower H = *factor =
      ks_take_lower(arena, ks_product(ks_max_size(1, curvature.rows - 1), design.Z.rows));
  KS_TRY(arena->status);
  ks_fill(ks_view(H.data, 1, ks_lower_size(H)), 0);
  // Beside huge, collinear features the penalty is lost in rounding. A slightly heavier diagonal then still
  // gives a step downhill.
  double damping = 0;
  for (int attempt = 0; attempt <= MOST_DAMPINGS; attempt++) {
    KS_TRY(fill_hessian(arena, design, curvature, H));
    for (size_t i = 0; i < H.n; i++) *ks_lower_at(H, i, i) *= 1 + damping;
    if (ks_cholesky(H)) return KS_OK;
    damping = 100 * fmax(damping, (double)H.n * DBL_EPSILON);
  }
  return KS_NO_CONVERGENCE;
}

void ks_solve_hessian(ks_lower factor, ks_matrix x) {
  ks_cholesky_solve(factor, x.data);
  if (x.rows == 1) return;
  double *last = ks_row(x, x.rows - 1);
  ks_fill(ks_view(last, 1, x.cols), 0);
  for (size_t k = 0; k + 1 < x.rows; k++) ks_add_scaled(x.cols, -1 / (double)x.rows, ks_row(x, k), last);
  for (size_t k = 0; k + 1 < x.rows; k++) ks_add_scaled(x.cols, 1, last, ks_row(x, k));
}

ks_status ks_primal_step(ks_arena *arena, void *context, const ks_newton_system *system,
                         ks_newton_point *step, double *penalty_slope) {
  const ks_design design = *(const ks_design *)context;
  const ks_matrix coef = system->point->coef;
  const size_t mark = arena->used, skipped = design.intercepts, penalised = coef.cols - skipped;
  ks_fill(step->coef, 0);
  ks_add_correlations(-1, system->gradient, design.Z, step->coef);
  for (size_t o = 0; o < coef.rows; o++)
    ks_add_scaled(penalised, -1, ks_row(coef, o) + skipped, ks_row(step->coef, o) + skipped);
  const ks_status by_blocks = ks_solve_by_blocks(arena, design, system, step->coef);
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
