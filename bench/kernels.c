// Times GEMM, Cholesky and the multiply-add peak. Each writes its seconds and a residual to `outcome`.
#include "api/export.h"
#include "base/random.h"
#include "base/simd.h"
#include "linalg/cholesky.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"

__attribute__((import_module("host"), import_name("now"))) double host_now(void);

enum { SECONDS, RESIDUAL };

static void fill_randomly(ks_matrix A, uint32_t seed) {
  ks_random random;
  ks_random_seed(&random, seed);
  for (size_t i = 0; i < A.rows * A.cols; i++) A.data[i] = ks_random_sample(&random) - 0.5;
}

static void multiply_vector(ks_matrix A, const double *x, double *product) {
  for (size_t i = 0; i < A.rows; i++) product[i] = ks_dot(A.cols, ks_row(A, i), x);
}

// Spoils `got`.
static double relative_error(size_t n, double *got, const double *want) {
  ks_add_scaled(n, -1, want, got);
  return ks_all_finite(n, got) ? ks_max_abs(n, got) / ks_max_abs(n, want) : INFINITY;
}

// Six chains of products and six of sums: enough to hide the latency of each, and all in registers. A step is
// 24 operations. The operands depend on `steps`, so that no compiler can work the loop out beforehand.
KS_EXPORT(bench_peak, size_t steps, double *outcome) {
  const f64x2 one = f64x2_splat((double)(steps > 0));
  f64x2 p0 = one, p1 = 2 * one, p2 = 3 * one, p3 = 4 * one, p4 = 5 * one, p5 = 6 * one;
  f64x2 s0 = -p0, s1 = -p1, s2 = -p2, s3 = -p3, s4 = -p4, s5 = -p5;
  const double start = host_now();
  for (size_t step = 0; step < steps; step++) {
    p0 *= one, s0 += one;
    p1 *= one, s1 += one;
    p2 *= one, s2 += one;
    p3 *= one, s3 += one;
    p4 *= one, s4 += one;
    p5 *= one, s5 += one;
  }
  outcome[RESIDUAL] =
      f64x2_sum(p0 + p1 + p2 + p3 + p4 + p5 + s0 + s1 + s2 + s3 + s4 + s5) - 12 * (double)steps;
  outcome[SECONDS] = host_now() - start;
  return KS_OK;
}

// Checked by (A B) x = A (B x).
KS_EXPORT(bench_gemm, size_t n, double *outcome) {
  const ks_matrix A = ks_take_matrix(arena, n, n), B = ks_take_matrix(arena, n, n);
  const ks_matrix C = ks_take_matrix(arena, n, n), x = ks_take_matrix(arena, 1, n);
  double *got = ks_take_doubles(arena, n), *want = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  fill_randomly(A, 1);
  fill_randomly(B, 2);
  fill_randomly(x, 3);

  const double start = host_now();
  KS_TRY(ks_gemm(arena, 1, A, KS_AS_IS, B, KS_AS_IS, 0, C));
  outcome[SECONDS] = host_now() - start;

  multiply_vector(B, x.data, got);
  multiply_vector(A, got, want);
  multiply_vector(C, x.data, got);
  outcome[RESIDUAL] = relative_error(n, got, want);
  return KS_OK;
}

// Checked by A^-1 (A x) = x. A dominant diagonal makes A positive definite.
KS_EXPORT(bench_cholesky, size_t n, double *outcome) {
  const ks_matrix A = ks_take_matrix(arena, n, n), x = ks_take_matrix(arena, 1, n);
  const ks_lower L = ks_take_lower(arena, n);
  double *got = ks_take_doubles(arena, n);
  KS_TRY(arena->status);
  fill_randomly(A, 1);
  fill_randomly(x, 2);
  ks_mirror_lower(A);
  for (size_t i = 0; i < n; i++) ks_row(A, i)[i] += (double)n;
  ks_lower_from(A, L);

  const double start = host_now();
  KS_REQUIRE(ks_cholesky(L));
  outcome[SECONDS] = host_now() - start;

  multiply_vector(A, x.data, got);
  ks_cholesky_solve(L, got);
  outcome[RESIDUAL] = relative_error(n, got, x.data);
  return KS_OK;
}
