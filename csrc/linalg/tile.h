// The micro-kernel: a 4 x 4 tile of sums over two panels, held in eight registers.
//
// Engines have sixteen vector registers. A larger tile, or a plainly unrolled loop, spills and halves the
// speed.
#pragma once

#include "base/simd.h"
#include "linalg/panel.h"

typedef struct {
  f64x2 left0, right0, left1, right1, left2, right2, left3, right3; // the halves of rows 0 to 3
} ks_tile;

// Adds term(a[i], b[j]) to entry (i, j).
static inline __attribute__((always_inline)) void ks_tile_add(ks_tile *tile, const double *a, const double *b,
                                                              f64x2 (*term)(f64x2, f64x2)) {
  const f64x2 left = f64x2_load(b), right = f64x2_load(b + 2);
  const f64x2 a0 = f64x2_load_splat(a);
  tile->left0 += term(a0, left);
  tile->right0 += term(a0, right);
  const f64x2 a1 = f64x2_load_splat(a + 1);
  tile->left1 += term(a1, left);
  tile->right1 += term(a1, right);
  const f64x2 a2 = f64x2_load_splat(a + 2);
  tile->left2 += term(a2, left);
  tile->right2 += term(a2, right);
  const f64x2 a3 = f64x2_load_splat(a + 3);
  tile->left3 += term(a3, left);
  tile->right3 += term(a3, right);
}

// Entry (i, j) is the sum over k of term(a_i[k], b_j[k]). Inlined, so that `term` is too.
static inline __attribute__((always_inline)) ks_tile ks_tile_sums(size_t depth, const double *a,
                                                                  const double *b,
                                                                  f64x2 (*term)(f64x2, f64x2)) {
  ks_tile tile = {0};
  // Two steps a turn halve the loop's own cost. The exit between them stops engines from hoisting the second
  // step's loads, which would spill.
  for (const double *end = a + KS_TILE * depth; a != end; a += 2 * KS_TILE, b += 2 * KS_TILE) {
    ks_tile_add(&tile, a, b, term);
    if (a + KS_TILE == end) break;
    ks_tile_add(&tile, a + KS_TILE, b + KS_TILE, term);
  }
  return tile;
}

static inline f64x2 f64x2_product(f64x2 a, f64x2 b) {
  return a * b;
}

static inline void ks_update_tile_row(double *row, f64x2 factor, f64x2 left, f64x2 right) {
  f64x2_store(row, f64x2_load(row) + factor * left);
  f64x2_store(row + 2, f64x2_load(row + 2) + factor * right);
}

// The tile a' b. A plain loop, and inlined: V8 unrolls one this small better by itself, but only where it
// lies inside other loops.
static inline __attribute__((always_inline)) ks_tile ks_tile_products(size_t depth, const double *a,
                                                                      const double *b) {
  ks_tile tile = {0};
  for (const double *end = a + KS_TILE * depth; a != end; a += KS_TILE, b += KS_TILE)
    ks_tile_add(&tile, a, b, f64x2_product);
  return tile;
}

// C += factor * (a' b), where C is the 4 x 4 block at `c` whose rows lie `stride` apart.
static inline __attribute__((always_inline)) void
ks_tile_update(size_t depth, const double *a, const double *b, double factor, double *c, size_t stride) {
  const ks_tile tile = ks_tile_products(depth, a, b);
  const f64x2 factors = f64x2_splat(factor);
  ks_update_tile_row(c, factors, tile.left0, tile.right0);
  ks_update_tile_row(c + stride, factors, tile.left1, tile.right1);
  ks_update_tile_row(c + 2 * stride, factors, tile.left2, tile.right2);
  ks_update_tile_row(c + 3 * stride, factors, tile.left3, tile.right3);
}
