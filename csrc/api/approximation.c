#include "model/approximation.h"
#include "api/export.h"
#include "linalg/gemm.h"

KS_EXPORT(inverse_square_root, ks_matrix K, ks_result root) {
  return ks_inverse_square_root(arena, K, root);
}

KS_EXPORT(nystroem_features, ks_matrix X, const ks_kernel_code *kernel, ks_matrix centers, ks_matrix root,
          ks_result features) {
  return ks_nystroem_features(arena, ks_kernel_from(arena, kernel), X, centers, root, features);
}

// Weights on Nystroem's features, as weights on the kernel values that they are made from.
KS_EXPORT(nystroem_weights, ks_matrix weights, ks_matrix root, ks_result kernel_weights) {
  return ks_gemm(arena, 1, weights, KS_AS_IS, root, KS_AS_IS, 0, kernel_weights);
}

KS_EXPORT(fourier_features, ks_matrix X, ks_matrix frequencies, const double *phases, ks_result features) {
  return ks_fourier_features(arena, X, frequencies, phases, features);
}
