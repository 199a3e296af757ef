// A kernel is a measure of two rows (their dot product, or a distance) followed by a function of that
// measure.
//
// Distances are summed from differences. The usual |x|^2 + |z|^2 - 2 x.z would save a third of the
// arithmetic, but it cancels on data far from the origin, and centring does not cure that when clusters lie
// far apart.
#pragma once

#include "base/status.h"

#include <stddef.h>

// In the order of KERNEL_KINDS in js/estimators/kernel.js.
typedef enum {
  KS_LINEAR,
  KS_POLYNOMIAL,
  KS_RBF,
  KS_LAPLACIAN,
  KS_SIGMOID,
  KS_PRECOMPUTED,
  KS_MATERN
} ks_kernel_kind;

// With KS_PRECOMPUTED, a row of X already holds its kernel values against the training rows. With
// KS_MATERN, `degree` is the order that matern.h describes.
typedef struct {
  ks_kernel_kind kind;
  double gamma;
  unsigned degree;
  double coef0;
} ks_kernel;

// JavaScript passes a kernel as four doubles, in the order of the fields.
static inline ks_kernel ks_kernel_from(const double *numbers) {
  return (ks_kernel){(ks_kernel_kind)numbers[0], numbers[1], (unsigned)numbers[2], numbers[3]};
}

// A run of 4 x 4 tiles. From one tile to the next, each pointer moves on by its step.
typedef struct {
  size_t count, depth;
  const double *a, *b; // panels: a gives a tile's rows, b its columns
  size_t a_step, b_step;
  double *out;
  size_t out_step, out_stride;
} ks_tile_run;

void ks_measure_tiles(ks_kernel_kind kind, const ks_tile_run *run);

// Turns n measures into kernel values, in place. KS_NOT_FINITE if one overflows.
ks_status ks_finish_kernel(ks_kernel kernel, size_t n, double *values);
