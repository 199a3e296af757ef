// Kernel matrices, and sums over their rows. A value has the same bits by every route.
#pragma once

#include "kernel/kernel.h"
#include "linalg/lower.h"

// K[i][j] = k(x_i, z_j).
ks_status ks_gram(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_matrix Z, ks_matrix K);

// K[i][j] = k(x_i, x_j), in half the work. These are training rows, so white noise counts on the diagonal.
ks_status ks_gram_symmetric(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_matrix K);

// The same, written straight into the form that Cholesky works on.
ks_status ks_gram_lower(ks_arena *arena, ks_kernel kernel, ks_matrix X, ks_lower K);

// Panel p of that form alone. `packed` holds the rows of X as panels, unless the kernel is given.
ks_status ks_gram_panel(ks_kernel kernel, ks_matrix X, const double *packed, size_t p, double *panel);

// The diagonal of that matrix alone, for a kernel that is not given.
ks_status ks_gram_diagonal(ks_arena *arena, ks_kernel kernel, ks_matrix X, double *diagonal);

// f_o(x) = intercepts[o] + sum over j of weights[o][j] k(x, centers_j): the form of every fitted kernel
// model. With KS_PRECOMPUTED there are no centres and f is linear in x, which serves linear models too.
typedef struct {
  ks_kernel kernel;
  ks_matrix centers;
  ks_matrix weights;
  const double *intercepts;
} ks_expansion;

// values[i][o] = f_o(x_i), without ever holding the kernel matrix.
ks_status ks_evaluate(ks_arena *arena, const ks_expansion *f, ks_matrix X, ks_matrix values);
