// Features whose dot products approximate a kernel, so that a linear model can stand in for a kernel model.
#pragma once

#include "kernel/gram.h"

// root = K^(-1/2) for a symmetric K, which is spoilt. As in scikit-learn, an eigenvalue counts as at least
// 1e-12 in size, and a negative one keeps its sign.
ks_status ks_inverse_square_root(ks_arena *arena, ks_matrix K, ks_matrix root);

// Nystroem's features: k(X, centers) root'.
ks_status ks_nystroem_features(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_matrix centers,
                               ks_matrix root, ks_matrix features);

// Random Fourier features: sqrt(2 / m) cos(X frequencies + phases), for m phases.
ks_status ks_fourier_features(ks_arena *arena, ks_matrix X, ks_matrix frequencies, const double *phases,
                              ks_matrix features);
