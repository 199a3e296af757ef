// The singular value decomposition A = U diag(values) V' of any m x p matrix.
#pragma once

#include "linalg/orthogonal.h"

typedef struct {
  size_t count;        // min(m, p)
  double *values;      // descending
  ks_orthogonal left;  // U, m x m
  ks_orthogonal right; // V, p x p
} ks_svd;

// A is not changed. The result lives in the arena: a copy of A, and up to about 90 count^2 bytes.
ks_status ks_decompose_svd(ks_arena *arena, ks_matrix A, ks_svd *svd);
