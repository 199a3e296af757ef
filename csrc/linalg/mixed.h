// Solves a positive definite system to full accuracy, in little more than half of Cholesky's time. A factor
// in single precision is the preconditioner of conjugate gradients in double precision, which then need few
// steps.
#pragma once

#include "linalg/lower.h"

// A symmetric matrix of n rows. The leading ones are held, in whole panels, and the others are made anew each
// time that they are needed.
typedef struct {
  size_t n;
  ks_lower held;
  ks_status (*fill_panel)(const void *context, size_t p, double *panel); // as panel p of a ks_lower
  const void *context;
} ks_partly_held;

// Solves (A + shift I) x = b for each row b of `sides`, in 2 n^2 bytes and at most `most_steps` for each.
// `solved` is set only if every true residual is down to the rounding in A x. Single precision cannot get
// there past a condition number of about 1e8.
ks_status ks_solve_mixed(ks_arena *arena, const ks_partly_held *A, double shift, ks_matrix sides,
                         size_t most_steps, ks_matrix solutions, bool *solved);
