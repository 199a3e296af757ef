// Products against the definition, at every tile remainder and across the block edges.
#include "check.h"
#include "linalg/gemm.h"

#include <math.h>

static double entry(ks_matrix A, ks_orientation way, size_t i, size_t j) {
  return way == KS_AS_IS ? ks_row(A, i)[j] : ks_row(A, j)[i];
}

static ks_matrix random_operand(ks_arena *arena, ks_random *random, size_t rows, size_t cols,
                                ks_orientation way) {
  return way == KS_AS_IS ? random_matrix(arena, random, rows, cols)
                         : random_matrix(arena, random, cols, rows);
}

static void check_product(ks_arena *arena, ks_random *random, size_t m, size_t n, size_t depth,
                          unsigned ways) {
  const size_t mark = arena->used;
  const ks_orientation a_way = ways % 2, b_way = ways / 2;
  const ks_matrix A = random_operand(arena, random, m, depth, a_way),
                  B = random_operand(arena, random, depth, n, b_way);
  const ks_matrix C = random_matrix(arena, random, m, n), want = ks_take_matrix(arena, m, n);
  for (size_t i = 0; i < m; i++) {
    for (size_t j = 0; j < n; j++) {
      double sum = 0;
      for (size_t k = 0; k < depth; k++) sum += entry(A, a_way, i, k) * entry(B, b_way, k, j);
      ks_row(want, i)[j] = 1.5 * sum - 0.5 * ks_row(C, i)[j];
    }
  }
  CHECK_OK(ks_gemm(arena, 1.5, A, a_way, B, b_way, -0.5, C));
  CHECK_NEAR(largest_difference(C, want), 0, 1e-12);
  CHECK(isnan(ks_row(C, 0)[n]));

  const ks_matrix symmetric = ks_take_matrix(arena, m, m), general = ks_take_matrix(arena, m, m);
  ks_fill(symmetric, NAN);
  CHECK_OK(ks_syrk(arena, 2, A, a_way, 0, symmetric));
  CHECK_OK(ks_gemm(arena, 2, A, a_way, A, a_way == KS_AS_IS ? KS_TRANSPOSED : KS_AS_IS, 0, general));
  CHECK(largest_difference(symmetric, general) == 0);
  ks_release(arena, mark);
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (unsigned ways = 0; ways < 4; ways++) {
    for (size_t m = 1; m <= 9; m++)
      for (size_t n = 1; n <= 9; n++)
        for (size_t depth = 0; depth <= 5; depth++) check_product(arena, random, m, n, depth, ways);
    check_product(arena, random, 67, 259, 258, ways);
    check_product(arena, random, 323, 5, 7, ways);
  }
  const ks_matrix A = random_matrix(arena, random, 2, 3);
  CHECK(ks_gemm(arena, 1, A, KS_AS_IS, A, KS_AS_IS, 0, A) == KS_BAD_ARGUMENT);
}
