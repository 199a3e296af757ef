// Principal components: the directions of greatest variance.
#pragma once

#include "base/arena.h"

typedef struct {
  double *means;
  ks_matrix components; // orthonormal rows, each with its largest entry positive
  double *variances;    // along each component, with divisor n - 1
  double *ratios;       // their shares of the total variance
} ks_pca;

// Finds as many components as `pca->components` has rows. Spoils X.
ks_status ks_fit_pca(ks_arena *arena, ks_matrix X, const ks_pca *pca);

// Settles an eigenvector's sign.
void ks_make_largest_positive(size_t n, double *component);
