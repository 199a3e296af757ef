// Runs a formula that js/formula has compiled to a list of steps.
//
// Each step has a register of its own, which holds its value for a batch of tiles. So the cost of choosing
// an operation is spread over 128 pairs of rows, and each operation is a plain SIMD loop.
#pragma once

#include "base/shared.h"
#include "kernel/measure.h"

// `a` and `b` are the places of earlier steps, unless a comment says otherwise.
KS_SHARED typedef enum {
  KS_OP_NUMBER,    // numbers[a]
  KS_OP_LIST,      // in a loop, numbers[a + the feature]
  KS_OP_X,         // in a loop, the feature of x
  KS_OP_Z,         // and of z
  KS_OP_X_AT,      // x[a]
  KS_OP_Z_AT,      // z[a]
  KS_OP_SAME_ROW,  // 1 for a training row against itself, else 0
  KS_OP_DOT,       // x.z
  KS_OP_SQUARES,   // the sum of (x - z)^2
  KS_OP_WEIGHTED,  // the same, with the weights from numbers[a] on
  KS_OP_MANHATTAN, // the sum of |x - z|
  KS_OP_OVERLAP,   // the sum of min(x, z)
  KS_OP_LOOP,      // repeats the steps up to a, which is one of the next two, for each feature
  KS_OP_SUM,
  KS_OP_PRODUCT,
  KS_OP_NEGATE, // from here on, functions of a
  KS_OP_ABS,
  KS_OP_SQUARE,
  KS_OP_SQRT,
  KS_OP_EXP,
  KS_OP_LOG,
  KS_OP_SIN,
  KS_OP_COS,
  KS_OP_TANH,
  KS_OP_ADD, // from here on, functions of a and b
  KS_OP_SUBTRACT,
  KS_OP_MULTIPLY,
  KS_OP_DIVIDE,
  KS_OP_MIN,
  KS_OP_MAX,
  KS_OP_POWER,
  KS_OP_MATERN // ks_matern_of at a, with the constant b as nu
} ks_operation;

enum { KS_BATCH_TILES = 8, KS_BATCH = KS_BATCH_TILES * KS_TILE_AREA };

typedef struct {
  ks_operation operation;
  size_t a, b;
} ks_step;

typedef struct {
  size_t count;     // of steps; the last is the result
  size_t constants; // the leading steps that depend on no row
  ks_step *steps;
  double *numbers;
  double *registers;
  bool has_same_row;
} ks_formula;

// `program` holds the counts of steps, of constants and of numbers, then (operation, a, b) for each step,
// then the numbers. NULL if the arena has no room.
ks_formula *ks_load_formula(ks_arena *arena, const double *program);

// To be called after a change to `numbers`.
void ks_update_constants(const ks_formula *formula);

void ks_formula_tiles(const ks_formula *formula, const ks_tile_run *run);

static inline double *ks_register(const ks_formula *formula, size_t step) {
  return formula->registers + step * KS_BATCH;
}

// Runs the steps from `first` up to `end` on at most KS_BATCH_TILES tiles, whose `out` is not used.
void ks_run_steps(const ks_formula *formula, const ks_tile_run *batch, size_t first, size_t end,
                  size_t feature);

// The part of a run that one batch holds, from tile `first` on.
ks_tile_run ks_batch_of(const ks_tile_run *run, size_t first);
