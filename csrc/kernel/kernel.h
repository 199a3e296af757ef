// A kernel is a measure of two rows (their dot product, or a distance) followed by a function of that
// measure. kernel.c describes each kind once. All else asks for its traits.
//
// Distances are summed from differences. The usual |x|^2 + |z|^2 - 2 x.z would save a third of the
// arithmetic, but it cancels on data far from the origin, and centring does not cure that when clusters lie
// far apart.
#pragma once

#include "base/shared.h"
#include "base/status.h"
#include "kernel/formula.h"

#include <stdbool.h>

KS_SHARED typedef enum {
  KS_LINEAR,
  KS_POLYNOMIAL,
  KS_RBF,
  KS_LAPLACIAN,
  KS_SIGMOID,
  KS_COSINE,
  KS_CHI2,
  KS_PRECOMPUTED,
  KS_MATERN,
  KS_FORMULA
} ks_kernel_kind;

// Whether its matrices are positive semidefinite: unknown, always, or not as a rule.
KS_SHARED typedef enum { KS_MAYBE_DEFINITE, KS_DEFINITE, KS_INDEFINITE } ks_definiteness;

// With KS_MATERN, `degree` is the order that matern.h describes.
typedef struct {
  ks_kernel_kind kind;
  double gamma;
  unsigned degree;
  double coef0;
  ks_definiteness definiteness;
  const ks_formula *formula; // for KS_FORMULA, in place of a measure and the three numbers
} ks_kernel;

// A kernel as JavaScript writes it.
KS_SHARED typedef struct {
  double kind, definiteness, gamma, degree, coef0;
  double program[]; // of a formula
} ks_kernel_code;

// A lack of room for a formula shows in arena->status.
ks_kernel ks_kernel_from(ks_arena *arena, const ks_kernel_code *code);

// How a kernel splits along the two axes of a grid; see surface.c and polynomial_surface.c.
typedef enum { KS_NO_FACTORS, KS_SQUARE_FACTORS, KS_ABSOLUTE_FACTORS, KS_BINOMIAL_FACTORS } ks_grid_factors;

typedef struct {
  void (*measure)(const ks_tile_run *run);
  ks_status (*finish)(ks_kernel kernel, size_t n, double *values);
  ks_grid_factors factors;
  bool is_linear; // it is x.z itself, so a sum of its rows is one product with X
  bool is_given;  // a row of X already holds its kernel values against the training rows
} ks_kernel_traits;

const ks_kernel_traits *ks_traits(ks_kernel kernel);

static inline void ks_measure_tiles(ks_kernel kernel, const ks_tile_run *run) {
  if (kernel.formula)
    ks_formula_tiles(kernel.formula, run);
  else
    ks_traits(kernel)->measure(run);
}

// Whether a training row has another value against itself than against a copy of itself, as with white noise.
static inline bool ks_has_own_diagonal(ks_kernel kernel) {
  return kernel.formula && kernel.formula->has_same_row;
}

// The measure of each of a panel's four rows against itself, as a training row.
void ks_measure_diagonal(ks_kernel kernel, size_t depth, const double *panel, double *diagonal);

// Turns n measures into kernel values, in place. KS_NOT_FINITE if one overflows.
static inline ks_status ks_finish_kernel(ks_kernel kernel, size_t n, double *values) {
  return ks_traits(kernel)->finish(kernel, n, values);
}
