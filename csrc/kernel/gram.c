#include "kernel/gram.h"

#include "base/size.h"
#include "linalg/vector.h"

// Yields the kernel values of four rows at a time against a fixed, packed set of rows.
typedef struct {
  ks_kernel kernel;
  const double *packed;
  double *panel;
  ks_matrix values;
} strip;

static strip take_strip(ks_arena *arena, ks_kernel kernel, ks_matrix Z) {
  return (strip){kernel, ks_take_packed_rows(arena, Z), ks_take_doubles(arena, ks_product(KS_TILE, Z.cols)),
                 ks_take_matrix(arena, KS_TILE, ks_padded(Z.rows))};
}

// Corrects the tile that pairs a panel of training rows with itself.
static void set_diagonal(ks_kernel kernel, size_t depth, const double *panel, double *tile, size_t stride) {
  if (!ks_has_own_diagonal(kernel)) return;
  double diagonal[KS_TILE];
  ks_measure_diagonal(kernel, depth, panel, diagonal);
  for (size_t i = 0; i < KS_TILE; i++) tile[(stride + 1) * i] = diagonal[i];
}

// Computes the rows of X from `top` on against the first `cols` packed rows, and gives a view of the result.
// With `is_square`, those are the rows of X themselves.
static ks_status fill_strip(const strip *work, ks_matrix X, size_t top, size_t cols, bool is_square,
                            ks_matrix *filled) {
  const size_t rows = ks_min_size(KS_TILE, X.rows - top);
  ks_pack_rows(ks_block(X, top, 0, rows, X.cols), work->panel);
  ks_measure_tiles(work->kernel, &(ks_tile_run){.count = ks_panel_count(cols),
                                                .depth = X.cols,
                                                .a = work->panel,
                                                .b = work->packed,
                                                .b_step = KS_TILE * X.cols,
                                                .out = work->values.data,
                                                .out_step = KS_TILE,
                                                .out_stride = work->values.stride});
  if (is_square)
    set_diagonal(work->kernel, X.cols, work->panel, work->values.data + top, work->values.stride);
  for (size_t i = 0; i < rows; i++) KS_TRY(ks_finish_kernel(work->kernel, cols, ks_row(work->values, i)));
  *filled = ks_block(work->values, 0, 0, rows, cols);
  return KS_OK;
}

static ks_status fill_gram(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_matrix Z, ks_matrix K,
                           bool lower_only) {
  if (ks_traits(kernel)->is_given) {
    KS_REQUIRE(ks_has_shape(K, X.rows, X.cols));
    ks_copy(X, K);
    return KS_OK;
  }
  KS_REQUIRE(X.cols == Z.cols && ks_has_shape(K, X.rows, Z.rows));
  const size_t mark = arena->used;
  const strip work = take_strip(arena, kernel, Z);
  KS_TRY(arena->status);
  for (size_t top = 0; top < X.rows; top += KS_TILE) {
    ks_matrix filled;
    KS_TRY(fill_strip(&work, X, top, lower_only ? ks_min_size(top + KS_TILE, Z.rows) : Z.rows, lower_only,
                      &filled));
    ks_copy(filled, ks_block(K, top, 0, filled.rows, filled.cols));
  }
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_gram(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_matrix Z, ks_matrix K) {
  return fill_gram(arena, kernel, X, Z, K, false);
}

ks_status ks_gram_symmetric(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_matrix K) {
  KS_REQUIRE(K.rows == K.cols);
  KS_TRY(fill_gram(arena, kernel, X, X, K, true));
  ks_mirror_lower(K);
  return KS_OK;
}

ks_status ks_gram_panel(ks_kernel kernel, ks_matrix X, const double *packed, size_t p, double *panel) {
  const size_t top = KS_TILE * p, bottom = ks_min_size(top + KS_TILE, X.rows), panel_size = KS_TILE * X.cols;
  if (ks_traits(kernel)->is_given) {
    KS_REQUIRE(X.cols == X.rows);
    ks_pack_rows(ks_block(X, top, 0, bottom - top, bottom), panel);
  } else {
    ks_measure_tiles(kernel, &(ks_tile_run){.count = p + 1,
                                            .depth = X.cols,
                                            .a = packed,
                                            .a_step = panel_size,
                                            .b = packed + p * panel_size,
                                            .out = panel,
                                            .out_step = KS_TILE_AREA,
                                            .out_stride = KS_TILE});
    set_diagonal(kernel, X.cols, packed + p * panel_size, panel + p * KS_TILE_AREA, KS_TILE);
    // The padding was measured on rows of zeros, where a formula may be undefined.
    ks_pad_panel(bottom, 0, panel);
    KS_TRY(ks_finish_kernel(kernel, KS_TILE_AREA * (p + 1), panel));
  }
  ks_pad_panel(bottom, 1, panel);
  return KS_OK;
}

ks_status ks_gram_lower(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_lower K) {
  KS_REQUIRE(X.rows == K.n);
  const size_t mark = arena->used;
  const double *packed = ks_traits(kernel)->is_given ? NULL : ks_take_packed_rows(arena, X);
  KS_TRY(arena->status);
  for (size_t p = 0; p < ks_panel_count(K.n); p++)
    KS_TRY(ks_gram_panel(kernel, X, packed, p, ks_lower_panel(K, p)));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_gram_diagonal(ks_arena *arena, ks_kernel kernel, ks_matrix X, double *diagonal) {
  const size_t mark = arena->used;
  double *panel = ks_take_doubles(arena, ks_product(KS_TILE, X.cols));
  KS_TRY(arena->status);
  for (size_t top = 0; top < X.rows; top += KS_TILE) {
    const size_t rows = ks_min_size(KS_TILE, X.rows - top);
    double measures[KS_TILE];
    ks_pack_rows(ks_block(X, top, 0, rows, X.cols), panel);
    ks_measure_diagonal(kernel, X.cols, panel, measures);
    memcpy(diagonal + top, measures, rows * sizeof *diagonal);
  }
  ks_release(arena, mark);
  return ks_finish_kernel(kernel, X.rows, diagonal);
}

static void combine(const ks_expansion *f, ks_matrix K, ks_matrix values) {
  for (size_t i = 0; i < K.rows; i++)
    for (size_t o = 0; o < f->weights.rows; o++)
      ks_row(values, i)[o] = f->intercepts[o] + ks_dot(K.cols, ks_row(K, i), ks_row(f->weights, o));
}

ks_status ks_evaluate(ks_arena *arena, const ks_expansion *f, ks_matrix X, ks_matrix values) {
  KS_REQUIRE(ks_has_shape(values, X.rows, f->weights.rows));
  if (ks_traits(f->kernel)->is_given) {
    KS_REQUIRE(X.cols == f->weights.cols);
    combine(f, X, values);
    return KS_OK;
  }
  KS_REQUIRE(ks_has_shape(f->centers, f->weights.cols, X.cols));
  const size_t mark = arena->used;
  const strip work = take_strip(arena, f->kernel, f->centers);
  KS_TRY(arena->status);
  for (size_t top = 0; top < X.rows; top += KS_TILE) {
    ks_matrix filled;
    KS_TRY(fill_strip(&work, X, top, f->centers.rows, false, &filled));
    combine(f, filled, ks_block(values, top, 0, filled.rows, values.cols));
  }
  ks_release(arena, mark);
  return KS_OK;
}
