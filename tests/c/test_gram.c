// Every route to a kernel value against the definition, at every tile remainder.
#include "check.h"
#include "kernel/surface.h"
#include "linalg/vector.h"

#include <math.h>

static double by_definition(ks_kernel kernel, size_t d, const double *x, const double *z) {
  double dot = 0, squares = 0, absolutes = 0, xx = 0, zz = 0, chi = 0;
  for (size_t k = 0; k < d; k++) {
    dot += x[k] * z[k];
    squares += (x[k] - z[k]) * (x[k] - z[k]);
    absolutes += fabs(x[k] - z[k]);
    xx += x[k] * x[k];
    zz += z[k] * z[k];
    chi += x[k] + z[k] > 0 ? (x[k] - z[k]) / (x[k] + z[k]) * (x[k] - z[k]) : 0;
  }
  if (kernel.kind == KS_COSINE) return dot / sqrt(xx * zz);
  if (kernel.kind == KS_CHI2) return kernel.gamma * chi > 700 ? 0 : exp(-kernel.gamma * chi);
  if (kernel.kind == KS_RBF) return exp(-kernel.gamma * squares);
  if (kernel.kind == KS_LAPLACIAN) return exp(-kernel.gamma * absolutes);
  if (kernel.kind == KS_POLYNOMIAL) return pow(kernel.gamma * dot + kernel.coef0, kernel.degree);
  return kernel.kind == KS_SIGMOID ? tanh(kernel.gamma * dot + kernel.coef0) : dot;
}

static void check_routes(ks_arena *arena, ks_random *random, ks_kernel kernel, size_t n, size_t m, size_t d) {
  const size_t mark = arena->used;
  const ks_matrix X = random_matrix(arena, random, n, d), Z = random_matrix(arena, random, m, d);
  const ks_matrix K = ks_take_matrix(arena, n, m), values = ks_take_matrix(arena, n, 2);
  const ks_expansion f = {kernel, Z, random_matrix(arena, random, 2, m), (double[]){1, -2}};
  CHECK_OK(ks_gram(arena, kernel, X, Z, K));
  CHECK_OK(ks_evaluate(arena, &f, X, values));
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j < m; j++) {
      const double want = by_definition(kernel, d, ks_row(X, i), ks_row(Z, j));
      CHECK_NEAR(ks_row(K, i)[j], want, 1e-14 * fabs(want) + 1e-300);
    }
    CHECK(ks_row(values, i)[1] == ks_dot(m, ks_row(K, i), ks_row(f.weights, 1)) - 2);
  }

  const ks_matrix general = ks_take_matrix(arena, n, n), symmetric = ks_take_matrix(arena, n, n);
  const ks_lower lower = ks_take_lower(arena, n);
  CHECK_OK(ks_gram(arena, kernel, X, X, general));
  CHECK_OK(ks_gram_symmetric(arena, kernel, X, symmetric));
  CHECK_OK(ks_gram_lower(arena, kernel, X, lower));
  CHECK(largest_difference(general, symmetric) == 0);
  double *diagonal = ks_take_doubles(arena, n);
  CHECK_OK(ks_gram_diagonal(arena, kernel, X, diagonal));
  for (size_t i = 0; i < n; i++) CHECK(diagonal[i] == ks_row(general, i)[i]);
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j <= i; j++) CHECK(*ks_lower_at(lower, i, j) == ks_row(general, i)[j]);
  ks_release(arena, mark);
}

static void check_surface(ks_arena *arena, ks_random *random, ks_kernel kernel, ks_matrix plane,
                          size_t centers, size_t width, size_t height) {
  const size_t mark = arena->used;
  const ks_grid grid = {plane, (double[]){-2, 1, 0.5, 3}, width, height};
  const ks_expansion f = {kernel, random_matrix(arena, random, centers, plane.cols),
                          random_matrix(arena, random, 2, centers), (double[]){1, -2}};
  const size_t count = width * height;
  const ks_matrix points = ks_take_matrix(arena, count, plane.cols),
                  pointwise = ks_take_matrix(arena, count, 2);
  const ks_matrix want = ks_take_matrix(arena, 2, count), got = ks_take_matrix(arena, 2, count);
  CHECK_OK(ks_grid_points(&grid, 0, points));
  CHECK_OK(ks_evaluate(arena, &f, points, pointwise));
  ks_transpose(pointwise, want);
  CHECK_OK(ks_separable_surface(arena, &f, &grid, got));
  CHECK_NEAR(largest_difference(got, want), 0, 1e-13);
  ks_release(arena, mark);
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (ks_kernel_kind kind = KS_LINEAR; kind < KS_PRECOMPUTED; kind++)
    for (size_t n = 1; n <= 9; n++)
      for (size_t m = 1; m <= 9; m++)
        check_routes(arena, random,
                     (ks_kernel){.kind = kind, .gamma = 0.3, .degree = (unsigned)m - 1, .coef0 = 0.7}, n, m,
                     1 + (n + m) % 5);

  const ks_kernel rbf = {.kind = KS_RBF, .gamma = 0.4}, laplacian = {.kind = KS_LAPLACIAN, .gamma = 0.4};
  const ks_matrix tilted = ks_view((double[]){1, 0, -1, 1, 2, 0.5, -1, 0.25, 1}, 3, 3);
  const ks_matrix upright = ks_view((double[]){1, 0, -1, 2, 2, 1, 0, 0, 0, 0, -3, 0}, 3, 4);
  for (size_t size = 1; size <= 9; size++) {
    check_surface(arena, random, rbf, tilted, 40 * size - 40, size, 10 - size);
    check_surface(arena, random, laplacian, upright, 40 * size - 39, size, 10 - size);
    check_surface(
        arena, random,
        (ks_kernel){.kind = KS_POLYNOMIAL, .gamma = 0.05, .degree = (unsigned)size - 1, .coef0 = 0.5}, tilted,
        size - 1, size, 10 - size);
    check_surface(arena, random, (ks_kernel){.kind = KS_LINEAR}, upright, size, size, 10 - size);
  }
  CHECK(!ks_is_separable(laplacian, tilted));
  CHECK(!ks_is_separable(rbf, ks_view((double[]){0, 0, 1, 0, 1, 1}, 3, 2)));

  const ks_matrix large = ks_view((double[]){1e200}, 1, 1);
  CHECK(ks_gram(arena, (ks_kernel){.kind = KS_LINEAR}, large, large, ks_take_matrix(arena, 1, 1)) ==
        KS_NOT_FINITE);
}
