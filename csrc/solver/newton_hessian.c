// Softmax ignores a vector added to the coefficients of every class, so the minimum has them sum to zero. The
// Hessian is therefore built for the differences from the last class, where it is smaller and not singular.
// In those terms the penalty couples classes k and l by [k = l] - 1 / classes.
#include "solver/newton_hessian.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/tile.h"

#include <float.h>

// Data rows are weighted this many at a time.
enum { BATCH = 128, MOST_DAMPINGS = 6 };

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
