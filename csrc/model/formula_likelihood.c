// With C = K + noise I and a = C^-1 y, the derivative of minus the log likelihood is the sum over all entries
// of (C^-1 - a a') / 2 times that of K. So one inverse and one sweep back through the formula give them all.
#include "model/formula_likelihood.h"

#include "base/size.h"
#include "kernel/formula_gradient.h"
#include "linalg/cholesky.h"
#include "linalg/vector.h"

double *ks_take_inverse_factor(ks_arena *arena, ks_lower L) {
  const size_t padded = ks_padded(L.n);
  double *panels = ks_take_zeros(arena, ks_product(padded, padded));
  for (size_t top = 0; panels && top < L.n; top += KS_TILE) {
    double *panel = panels + top * padded;
    for (size_t i = 0; i < KS_TILE; i++) panel[KS_TILE * (top + i) + i] = top + i < L.n;
    ks_solve_lower_panel(L, top / KS_TILE, panel);
  }
  return panels;
}

// The tiles of C^-1 that pair each panel up to p with panel p. They are zero in the padding.
static void fill_inverse(const double *inverse, size_t padded, size_t p, double *weights) {
  const size_t top = KS_TILE * p;
  ks_dot_products(&(ks_tile_run){.count = p + 1,
                                 .depth = padded - top,
                                 .a = inverse + KS_TILE * top,
                                 .a_step = KS_TILE * padded,
                                 .b = inverse + top * padded + KS_TILE * top,
                                 .out = weights,
                                 .out_step = KS_TILE_AREA,
                                 .out_stride = KS_TILE});
}

// Takes the same tiles of a b' from them.
static void subtract_product(const double *a, const double *b, size_t p, double *weights) {
  const size_t top = KS_TILE * p;
  const f64x2 left = f64x2_load(b + top), right = f64x2_load(b + top + 2);
  for (size_t i = 0; i < top + KS_TILE; i++, weights += KS_TILE) {
    f64x2_store(weights, f64x2_load(weights) - a[i] * left);
    f64x2_store(weights + 2, f64x2_load(weights + 2) - a[i] * right);
  }
}

ks_status ks_formula_slopes(ks_arena *arena, const ks_formula_process *process, const double *inverse,
                            const double *a, const double *u, double *slopes) {
  const size_t n = process->X.rows, padded = ks_padded(n), depth = process->X.cols;
  const double *packed = ks_take_packed_rows(arena, process->X);
  double *weights = ks_take_doubles(arena, KS_TILE * padded);
  const ks_formula_gradient gradient =
      ks_open_gradient(arena, process->kernel.formula, process->count, slopes);
  KS_TRY(arena->status);
  for (size_t p = 0; p < ks_panel_count(n); p++) {
    fill_inverse(inverse, padded, p, weights);
    subtract_product(a, a, p, weights);
    if (u) {
      subtract_product(a, u, p, weights);
      subtract_product(u, a, p, weights);
    }
    // A tile off the diagonal stands for its mirror image too. The diagonal itself has its own values.
    double *square = weights + KS_TILE_AREA * p, diagonal[KS_TILE_AREA] = {0};
    ks_scale(KS_TILE_AREA, 0.5, square);
    for (size_t i = 0; i < KS_TILE_AREA; i += KS_TILE + 1) {
      diagonal[i] = square[i];
      square[i] = 0;
    }
    const double *own = packed + p * KS_TILE * depth;
    ks_add_to_gradient(&gradient, &(ks_tile_run){.count = p + 1,
                                                 .depth = depth,
                                                 .a = packed,
                                                 .a_step = KS_TILE * depth,
                                                 .b = own,
                                                 .out = weights,
                                                 .out_step = KS_TILE_AREA});
    ks_add_to_gradient(
        &gradient,
        &(ks_tile_run){.count = 1, .depth = depth, .a = own, .b = own, .out = diagonal, .is_same_row = true});
  }
  ks_close_gradient(&gradient);
  return KS_OK;
}

ks_status ks_formula_loss(ks_arena *arena, const ks_formula_process *process, double *loss, double *slopes) {
  const size_t mark = arena->used, n = process->X.rows;
  const ks_lower L = ks_take_lower(arena, n);
  double *a = ks_take_zeros(arena, ks_padded(n));
  KS_TRY(arena->status);
  *loss = INFINITY;
  const ks_status status = ks_gram_lower(arena, process->kernel, process->X, L);
  if (status != KS_UNDEFINED) KS_TRY(status);
  if (status == KS_OK) ks_add_to_diagonal(L, process->noise);
  if (status == KS_OK && ks_cholesky(L)) {
    const double likelihood = ks_solve_for_likelihood(L, 1, memcpy(a, process->y, n * sizeof *a));
    if (slopes) KS_TRY(ks_formula_slopes(arena, process, ks_take_inverse_factor(arena, L), a, NULL, slopes));
    if (isfinite(likelihood) && (!slopes || ks_all_finite(process->count, slopes))) *loss = -likelihood;
  }
  ks_release(arena, mark);
  return KS_OK;
}
