// The solvers that refine a rough factor: their answers, and that they own up when they have none.
#include "check.h"
#include "linalg/gemm.h"
#include "linalg/indefinite.h"
#include "linalg/mixed.h"
#include "linalg/vector.h"

#include <math.h>
#include <string.h>

enum { SIDES = 2, MOST_STEPS = 8 };

// B B' for an n x rank B, less C C' for an n x negatives C.
static ks_matrix of_signature(ks_arena *arena, ks_random *random, size_t n, size_t rank, size_t negatives) {
  const ks_matrix A = ks_take_matrix(arena, n, n);
  CHECK_OK(ks_syrk(arena, 1, random_matrix(arena, random, n, rank), KS_AS_IS, 0, A));
  CHECK_OK(ks_syrk(arena, -1, random_matrix(arena, random, n, negatives), KS_AS_IS, 1, A));
  return A;
}

static ks_lower lower_of(ks_arena *arena, ks_matrix A) {
  const ks_lower L = ks_take_lower(arena, A.rows);
  ks_lower_from(A, L);
  return L;
}

// Each equation against the sizes of its own terms.
static void check_equations(ks_matrix A, double shift, ks_matrix sides, ks_matrix solutions) {
  for (size_t o = 0; o < sides.rows; o++) {
    const double *x = ks_row(solutions, o);
    for (size_t i = 0; i < A.rows; i++) {
      double size = fabs(shift * x[i]);
      for (size_t j = 0; j < A.cols; j++) size += fabs(ks_row(A, i)[j] * x[j]);
      CHECK_NEAR(ks_dot(A.cols, ks_row(A, i), x) + shift * x[i], ks_row(sides, o)[i], 2e-14 * size);
    }
  }
}

static ks_status copy_panel(const void *context, size_t p, double *panel) {
  memcpy(panel, ks_lower_panel(*(const ks_lower *)context, p), KS_TILE_AREA * (p + 1) * sizeof *panel);
  return KS_OK;
}

static bool solves_mixed(ks_arena *arena, ks_random *random, ks_matrix A, double shift) {
  const size_t n = A.rows;
  const ks_lower whole = lower_of(arena, A), half = {whole.data, n / 8 * 4};
  const ks_matrix sides = random_matrix(arena, random, SIDES, n);
  const ks_matrix x = ks_take_matrix(arena, SIDES, n), again = ks_take_matrix(arena, SIDES, n);
  bool solved = false;
  CHECK_OK(
      ks_solve_mixed(arena, &(ks_partly_held){n, whole, NULL, NULL}, shift, sides, MOST_STEPS, x, &solved));
  if (!solved) return false;
  check_equations(A, shift, sides, x);
  CHECK_OK(ks_solve_mixed(arena, &(ks_partly_held){n, half, copy_panel, &whole}, shift, sides, MOST_STEPS,
                          again, &solved));
  CHECK(solved && largest_difference(x, again) == 0);
  return true;
}

static void check_mixed(ks_arena *arena, ks_random *random, size_t n) {
  const size_t mark = arena->used;
  const ks_matrix A = of_signature(arena, random, n, n / 2, 0);
  CHECK(solves_mixed(arena, random, A, 0.5));
  if (n > 1 && n < 200) {
    CHECK(!solves_mixed(arena, random, A, 1e-10));
    CHECK(!solves_mixed(arena, random, A, -0.01));
    // Far outside the range of single precision.
    ks_scale(n * n, 1e100, A.data);
    CHECK(solves_mixed(arena, random, A, 1e100));
  }
  ks_release(arena, mark);
}

static void check_indefinite(ks_arena *arena, ks_random *random, size_t n) {
  const size_t mark = arena->used;
  const ks_matrix A = of_signature(arena, random, n, n / 3, n / 3), x = ks_take_matrix(arena, SIDES, n);
  const ks_matrix sides = random_matrix(arena, random, SIDES, n);
  double condition = 0;
  CHECK_OK(ks_solve_indefinite(arena, lower_of(arena, A), 0.5, sides, x, &condition));
  CHECK(condition > 1 && condition < 1e5);
  check_equations(A, 0.5, sides, x);
  // Singular, though these equations have solutions.
  CHECK_OK(ks_solve_indefinite(arena, lower_of(arena, A), 0, ks_block(A, 0, 0, SIDES, n), x, &condition));
  CHECK(condition > 1e12);
  ks_release(arena, mark);
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t n = 1; n <= 25; n++) check_mixed(arena, random, n);
  for (size_t n = 127; n <= 137; n += 5) check_mixed(arena, random, n);
  check_mixed(arena, random, 650);
  for (size_t n = 4; n <= 25; n++) check_indefinite(arena, random, n);
  check_indefinite(arena, random, 150);
}
