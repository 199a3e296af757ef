// A few rows times a matrix that is packed once and used many times over.
#pragma once

#include "linalg/panel.h"

typedef struct {
  const double *panels;
  size_t count, depth; // `count` is a whole number of panels
} ks_packed;

// out[i][j] = row i of A . vector j of B, which must be finite. An entry has the same bits whatever other
// rows are computed with it. `may_be_sparse` says that A is worth searching for columns of zeros.
ks_status ks_thin_product(ks_arena *arena, ks_matrix A, ks_packed B, bool may_be_sparse, ks_matrix out);
