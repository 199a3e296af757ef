// A = L L' for a symmetric positive definite A, and solves with the factor.
#pragma once

#include "linalg/lower.h"

// Overwrites A with L. Returns false, leaving A spoilt, when a pivot is no larger than the rounding error in
// it: A is then singular or indefinite to working precision.
bool ks_cholesky(ks_lower A);

// A = L diag(signs) L', for an A that may be indefinite. There are ks_padded(n) signs, each 1 or -1. No rows
// are exchanged, so a small pivot costs digits: check what is solved with this factor.
ks_status ks_signed_cholesky(ks_arena *arena, ks_lower A, double *signs, bool *factored);

// x = L^-1 x and x = L'^-1 x, for n values.
void ks_solve_lower(ks_lower L, double *x);
void ks_solve_lower_transposed(ks_lower L, double *x);

// x = A^-1 x.
void ks_cholesky_solve(ks_lower L, double *x);

// ks_solve_lower for the four vectors of a panel, of depth ks_padded(n), at the speed of a matrix product.
// Its tiles before `first` are taken to be zero, and are not read.
void ks_solve_lower_panel(ks_lower L, size_t first, double *panel);

// An estimate of A's smallest eigenvalue, from above, by a few steps of inverse iteration.
ks_status ks_smallest_eigenvalue(ks_arena *arena, ks_lower L, double *smallest);
