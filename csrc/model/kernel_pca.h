// Kernel PCA: principal components in a kernel's feature space. With H = I - 11'/n, they come from the
// leading eigenvectors v of H K H, and a row's coordinate on one is (k(x) - means)' H v / sqrt(eigenvalue).
#pragma once

#include "kernel/gram.h"

typedef struct {
  double *eigenvalues; // descending; 0 for one that is negative or lost in rounding
  ks_matrix vectors;   // one a row, each with its largest entry positive
  double *means;       // of K's columns
  double *ratios;      // each eigenvalue's share of the trace
} ks_kernel_pca;

// Finds as many components as `pca->vectors` has rows.
ks_status ks_fit_kernel_pca(ks_arena *arena, ks_kernel kernel, ks_matrix X, const ks_kernel_pca *pca);

// The coordinates as an expansion over the training rows. One whose eigenvalue is 0 is 0 everywhere.
void ks_kernel_pca_expansion(const double *eigenvalues, ks_matrix vectors, const double *means,
                             ks_matrix weights, double *intercepts);
