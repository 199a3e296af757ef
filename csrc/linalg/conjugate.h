// Conjugate gradients, run until the answer is as good as a direct solver's. A step costs 2 n^2 operations
// and Cholesky n^3 / 3, so this wins on a large system with few eigenvalues above its shift.
#pragma once

#include "linalg/lower.h"

// Whether a matrix of this trace is likely to need no more than these steps, whatever its eigenvalues.
bool ks_has_few_steps(double trace, double shift, size_t steps);

// Solves (A + shift I) x = b for a positive semidefinite A, in 8 n bytes a step. `solved` is set only if the
// true residual is down to the rounding in A x. It gives up early on a system that promises to be slow.
ks_status ks_conjugate_gradients(ks_arena *arena, ks_lower A, double shift, const double *b,
                                 size_t most_steps, double *x, bool *solved);
