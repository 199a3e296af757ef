// A = scale * Q T Q' for a symmetric A, with T tridiagonal. Then A + shift I = Q (scale T + shift I) Q', so
// one reduction serves every shift, and a further one costs O(n^2).
#pragma once

#include "linalg/lower.h"
#include "linalg/orthogonal.h"

typedef struct {
  size_t n;                  // T's size: A's, unless the reduction stopped early
  double *diagonal, *beside; // beside[k] joins rows k and k + 1
  double scale;
  ks_orthogonal basis; // Q
} ks_tridiagonal;

// Lets a reduction stop early. Q's first column is then along b, which makes its leading columns those of
// Lanczos' method, and it ends once they hold the solution of (A + shift I) x = b to working precision. They
// then do so for every larger shift. A must be positive semidefinite, and the shift positive.
typedef struct {
  const double *b;
  double shift;
} ks_reduction_goal;

// Room for a reduction, whose reflectors go into the square matrix `storage`.
ks_tridiagonal ks_take_tridiagonal(ks_arena *arena, ks_matrix storage);

// Spoils A. `goal` may be NULL.
ks_status ks_tridiagonalise(ks_arena *arena, ks_lower A, const ks_reduction_goal *goal, ks_tridiagonal *T);

// Whether scale T + shift I is positive definite.
bool ks_is_positive_definite(const ks_tridiagonal *T, double shift);

// B = (scale T + shift I)^-1 B. The matrix may be indefinite, but not singular.
ks_status ks_solve_tridiagonal(ks_arena *arena, const ks_tridiagonal *T, double shift, ks_matrix B);
