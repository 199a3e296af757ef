// Sums over the features of two rows, for a tile of four rows by four at a time.
#pragma once

#include "linalg/tile.h"

// A run of 4 x 4 tiles. From one tile to the next, each pointer moves on by its step.
typedef struct {
  size_t count, depth;
  const double *a, *b; // panels: a gives a tile's rows, b its columns
  size_t a_step, b_step;
  double *out;
  size_t out_step, out_stride;
  bool is_same_row; // whether to take x and z for one and the same training row
} ks_tile_run;

static inline void ks_store_tile(ks_tile tile, double *out, size_t stride) {
  f64x2_store(out, tile.left0);
  f64x2_store(out + 2, tile.right0);
  f64x2_store(out + stride, tile.left1);
  f64x2_store(out + stride + 2, tile.right1);
  f64x2_store(out + 2 * stride, tile.left2);
  f64x2_store(out + 2 * stride + 2, tile.right2);
  f64x2_store(out + 3 * stride, tile.left3);
  f64x2_store(out + 3 * stride + 2, tile.right3);
}

// Each entry is the sum over the features of term(x[k], z[k]). Inlined, so that `term` is too.
static inline __attribute__((always_inline)) void ks_sum_terms(ks_tile_run run, f64x2 (*term)(f64x2, f64x2)) {
  for (size_t t = 0; t < run.count; t++) {
    const ks_tile tile = ks_tile_sums(run.depth, run.a + t * run.a_step, run.b + t * run.b_step, term);
    ks_store_tile(tile, run.out + t * run.out_step, run.out_stride);
  }
}

void ks_dot_products(const ks_tile_run *run);

void ks_squared_distances(const ks_tile_run *run);

// The sums of absolute differences.
void ks_manhattan_distances(const ks_tile_run *run);

// The sums of the smaller of each pair: the histogram intersection.
void ks_overlaps(const ks_tile_run *run);

// The sums of weights[k] (x[k] - z[k])^2.
void ks_weighted_distances(const ks_tile_run *run, const double *weights);
