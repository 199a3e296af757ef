// Solves a symmetric system that is indefinite but well conditioned, at the cost of Cholesky.
#pragma once

#include "linalg/lower.h"

// Solves (A + shift I) x = b for each row b of `sides`, in 4 n^2 bytes. Sets `condition` to a rough condition
// number, or to infinity if a true residual did not come down to the rounding in A x.
ks_status ks_solve_indefinite(ks_arena *arena, ks_lower A, double shift, ks_matrix sides, ks_matrix solutions,
                              double *condition);
