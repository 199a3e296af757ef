// Residuals of the factor and its solves.
#include "check.h"
#include "linalg/cholesky.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"

#include <math.h>

// B B' + ridge I, for an n x rank B.
static ks_matrix gram_of_rank(ks_arena *arena, ks_random *random, size_t n, size_t rank, double ridge) {
  const ks_matrix A = ks_take_matrix(arena, n, n);
  CHECK_OK(ks_syrk(arena, 1, random_matrix(arena, random, n, rank), KS_AS_IS, 0, A));
  for (size_t i = 0; i < n; i++) ks_row(A, i)[i] += ridge;
  return A;
}

static void check_solves(ks_arena *arena, ks_random *random, size_t n) {
  const size_t mark = arena->used;
  const ks_matrix A = gram_of_rank(arena, random, n, n / 2, 0.5);
  const ks_lower L = ks_take_lower(arena, n);
  ks_lower_from(A, L);
  CHECK(ks_cholesky(L));

  const ks_matrix b = random_matrix(arena, random, 3, n), x = ks_take_matrix(arena, 3, n);
  double *panel = ks_take_zeros(arena, KS_TILE * ks_padded(n));
  ks_pack_rows(b, panel);
  ks_solve_lower_panel(L, 0, panel);
  ks_copy(b, x);
  for (size_t side = 0; side < x.rows; side++) {
    ks_solve_lower(L, ks_row(x, side));
    for (size_t i = 0; i < n; i++) CHECK_NEAR(panel[KS_TILE * i + side], ks_row(x, side)[i], 1e-11);
    ks_solve_lower_transposed(L, ks_row(x, side));
    for (size_t i = 0; i < n; i++)
      CHECK_NEAR(ks_dot(n, ks_row(A, i), ks_row(x, side)), ks_row(b, side)[i], 1e-10);
  }

  double smallest = 0;
  CHECK_OK(ks_smallest_eigenvalue(arena, L, &smallest));
  CHECK(smallest > 0.25 && smallest < 1);
  ks_release(arena, mark);
}

static void check_refusals(ks_arena *arena, ks_random *random, size_t n) {
  const ks_lower L = ks_take_lower(arena, n);
  const ks_matrix A = gram_of_rank(arena, random, n, n, 1);
  for (size_t i = 0; i < n; i++) ks_row(A, n - 1)[i] = ks_row(A, i)[n - 1] = ks_row(A, 0)[i < n - 1 ? i : 0];
  ks_lower_from(A, L);
  CHECK(!ks_cholesky(L));
  ks_lower_from(gram_of_rank(arena, random, n, 1, -0.01), L);
  CHECK(!ks_cholesky(L));
  ks_fill(A, NAN);
  ks_lower_from(A, L);
  CHECK(!ks_cholesky(L));
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t n = 1; n <= 21; n++) check_solves(arena, random, n);
  for (size_t n = 127; n <= 133; n++) check_solves(arena, random, n);
  check_solves(arena, random, 590);
  for (size_t n = 2; n <= 13; n++) check_refusals(arena, random, n);
}
