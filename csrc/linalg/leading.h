// The largest eigenvalues of a symmetric matrix, and their eigenvectors.
#pragma once

#include "base/arena.h"

// Finds as many as `vectors` has rows, in descending order. Spoils A. A few of many usually take O(n^2) time.
ks_status ks_leading_eigen(ks_arena *arena, ks_matrix A, double *values, ks_matrix vectors);
