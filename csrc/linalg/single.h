// A Cholesky factor in single precision: twice the speed of the other and half its memory, for about seven
// digits. mixed.h makes up the rest.
#pragma once

#include "base/arena.h"

// The lower triangle of a matrix with a unit diagonal. As ks_lower, but its panels have eight rows.
typedef struct {
  float *data;
  size_t n;
} ks_single;

// n rounded up to whole panels.
static inline size_t ks_single_padded(size_t n) {
  return (n + 7) / 8 * 8;
}

ks_single ks_take_single(ks_arena *arena, size_t n);

// Fills four rows from panel p of a ks_lower, with entry (i, j) times scales[i] * scales[j]. The diagonal
// is taken to be 1. Returns the sum of the squares of the scaled entries.
double ks_set_single_rows(ks_single A, size_t p, const double *panel, const double *scales);

// Overwrites A with L. Returns false when a pivot is so small that L would be a poor guide to A's inverse.
bool ks_single_cholesky(ks_single A);

// x = (L L')^-1 x, in double precision. x has ks_single_padded(n) entries, and those past n are zero.
void ks_single_solve(ks_single L, double *x);
