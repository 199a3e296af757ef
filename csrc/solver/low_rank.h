// K = F' F with few rows in F, by Cholesky's method with pivoting. It reads one row of K for each row of F.
#pragma once

#include "kernel/row_cache.h"

// A bound on the rank of a sample's kernel matrix: the number of the kernel's features, or else of the rows.
size_t ks_rank_bound(ks_sample sample);

// Writes the leading rows of F, which has a column for each member, until only rounding is left of K. `rank`
// gets their number, or SIZE_MAX if F has too few rows or K is plainly not positive semidefinite.
ks_status ks_low_rank_factor(ks_arena *arena, ks_sample sample, const double *diagonal, ks_matrix F,
                             size_t *rank);
