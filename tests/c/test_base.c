// The arena's limits, sorting, and the vector operations at every remainder.
#include "base/sort.h"
#include "check.h"
#include "linalg/lower.h"
#include "linalg/vector.h"

#include <math.h>

static bool refuse(const void *up_to) {
  (void)up_to;
  return false;
}

static void check_limits(const ks_arena *arena) {
  // 8 n^2 wraps to a small number in 32 bits at the second and third.
  const size_t sizes[] = {16384, 23171, 32768, 65536, SIZE_MAX / 2};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    ks_arena square = *arena, triangle = *arena;
    CHECK(!ks_take_matrix(&square, sizes[i], sizes[i]).data && square.status == KS_TOO_LARGE);
    CHECK(!ks_take_lower(&triangle, sizes[i]).data && triangle.status == KS_TOO_LARGE);
    CHECK(!ks_take_doubles(&square, 1));
  }
  ks_arena starved = *arena;
  starved.committed = starved.used;
  starved.commit = refuse;
  CHECK(!ks_take_doubles(&starved, 1) && starved.status == KS_NO_MEMORY);
}

static void check_sort(ks_arena *arena, ks_random *random, size_t n) {
  double *values = ks_take_doubles(arena, n);
  int32_t *order = ks_take(arena, n, sizeof *order);
  for (size_t i = 0; i < n; i++) values[i] = ks_random_up_to(random, 5);
  CHECK_OK(ks_argsort(arena, n, values, order));
  for (size_t i = 1; i < n; i++) {
    const double before = values[order[i - 1]], after = values[order[i]];
    CHECK(before < after || (before == after && order[i - 1] < order[i]));
  }
}

static void check_vectors(ks_arena *arena, ks_random *random, size_t n) {
  const ks_matrix pair = random_matrix(arena, random, 2, n);
  const double *x = ks_row(pair, 0), *y = ks_row(pair, 1);
  double *z = ks_take_zeros(arena, n);
  ks_add_scaled(n, 3, x, z);
  ks_shift(n, 1, z);
  ks_scale(n, 2, z);
  double dot = 0, sum = 0, largest = 0;
  for (size_t i = 0; i < n; i++) {
    dot += x[i] * y[i];
    sum += x[i];
    largest = fmax(largest, fabs(x[i]));
    CHECK(z[i] == 2 * (3 * x[i] + 1));
  }
  CHECK_NEAR(ks_dot(n, x, y), dot, 1e-13);
  CHECK_NEAR(ks_sum(n, x), sum, 1e-13);
  CHECK(ks_max_abs(n, x) == largest && ks_all_finite(n, z));
  for (size_t i = 0; i < n; i++) {
    z[i] = i % 3 ? INFINITY : NAN;
    CHECK(!ks_all_finite(n, z));
    z[i] = 0;
  }
}

static void check_transpose(ks_arena *arena, ks_random *random, size_t rows, size_t cols) {
  const ks_matrix from = random_matrix(arena, random, rows, cols),
                  to = random_matrix(arena, random, cols, rows);
  ks_transpose(from, to);
  for (size_t j = 0; j < cols; j++) {
    for (size_t i = 0; i < rows; i++) CHECK(ks_row(to, j)[i] == ks_row(from, i)[j]);
    CHECK(isnan(ks_row(to, j)[rows]));
  }
}

void run_checks(ks_arena *arena, ks_random *random) {
  check_limits(arena);
  for (size_t n = 0; n <= 35; n++) {
    check_sort(arena, random, n);
    check_vectors(arena, random, n);
    for (size_t cols = 0; cols <= 5; cols++) check_transpose(arena, random, n, cols);
  }
}
