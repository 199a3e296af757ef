// Matrix products. An entry of the result has the same bits whatever other rows and columns are computed with
// it.
#pragma once

#include "base/arena.h"

typedef enum { KS_AS_IS, KS_TRANSPOSED } ks_orientation;

// C = alpha * A * B + beta * C, with A and B each taken as it is or transposed. With beta 0, C is not read.
ks_status ks_gemm(ks_arena *arena, double alpha, ks_matrix A, ks_orientation a_way, ks_matrix B,
                  ks_orientation b_way, double beta, ks_matrix C);

// The symmetric form, in half the work: C = alpha * A * A' + beta * C, or with A' * A if transposed.
// Only the lower triangle of C counts on entry; both are written.
ks_status ks_syrk(ks_arena *arena, double alpha, ks_matrix A, ks_orientation way, double beta, ks_matrix C);
