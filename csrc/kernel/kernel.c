#include "kernel/kernel.h"

#include "kernel/matern.h"
#include "linalg/vector.h"
#include "math/exp.h"
#include "math/power.h"
#include "math/tanh.h"

// The length of each of a panel's four rows. A row of zeros counts as 1, which makes its cosines 0. One that
// overflows counts as NaN, so that it is reported.
static void measure_lengths(size_t depth, const double *panel, double *lengths) {
  for (size_t half = 0; half < KS_TILE; half += 2) {
    f64x2 sum = {0, 0};
    for (size_t k = 0; k < depth; k++) {
      const f64x2 pair = f64x2_load(panel + KS_TILE * k + half);
      sum += pair * pair;
    }
    f64x2_store(lengths + half, f64x2_select(sum == 0, f64x2_splat(1), f64x2_sqrt(sum) + 0 * sum));
  }
}

static void cosines(const ks_tile_run *run) {
  ks_dot_products(run);
  double a[KS_TILE], b[KS_TILE];
  for (size_t t = 0; t < run->count; t++) {
    if (t == 0 || run->a_step > 0) measure_lengths(run->depth, run->a + t * run->a_step, a);
    if (t == 0 || run->b_step > 0) measure_lengths(run->depth, run->b + t * run->b_step, b);
    for (size_t i = 0; i < KS_TILE; i++) {
      double *row = run->out + t * run->out_step + i * run->out_stride;
      for (size_t j = 0; j < KS_TILE; j += 2)
        f64x2_store(row + j, f64x2_load(row + j) / (a[i] * f64x2_load(b + j)));
    }
  }
}

// Dividing first keeps the square from overflowing.
static inline f64x2 chi_squared_term(f64x2 a, f64x2 b) {
  return f64x2_keep(a + b > 0, (a - b) / (a + b) * (a - b));
}

static void chi_squared_distances(const ks_tile_run *run) {
  ks_sum_terms(*run, chi_squared_term);
}

static ks_status unchanged(ks_kernel kernel __attribute__((unused)), size_t n, double *values) {
  return ks_all_finite(n, values) ? KS_OK : KS_NOT_FINITE;
}

static ks_status defined(ks_kernel kernel __attribute__((unused)), size_t n, double *values) {
  return ks_all_finite(n, values) ? KS_OK : KS_UNDEFINED;
}

static ks_status decay(ks_kernel kernel, size_t n, double *values) {
  ks_exp_scaled(n, -kernel.gamma, values);
  return KS_OK;
}

static ks_status polynomial(ks_kernel kernel, size_t n, double *values) {
  ks_scale(n, kernel.gamma, values);
  ks_shift(n, kernel.coef0, values);
  ks_raise_to(n, kernel.degree, values);
  return unchanged(kernel, n, values);
}

static ks_status sigmoid(ks_kernel kernel, size_t n, double *values) {
  ks_scale(n, kernel.gamma, values);
  ks_shift(n, kernel.coef0, values);
  KS_TRY(unchanged(kernel, n, values));
  ks_tanh(n, values);
  return KS_OK;
}

static ks_status matern(ks_kernel kernel, size_t n, double *values) {
  ks_matern(kernel.degree, kernel.gamma, n, values);
  return KS_OK;
}

static const ks_kernel_traits TRAITS[] = {
    [KS_LINEAR] = {ks_dot_products, unchanged, .factors = KS_BINOMIAL_FACTORS, .is_linear = true},
    [KS_POLYNOMIAL] = {ks_dot_products, polynomial, .factors = KS_BINOMIAL_FACTORS},
    [KS_RBF] = {ks_squared_distances, decay, .factors = KS_SQUARE_FACTORS},
    [KS_LAPLACIAN] = {ks_manhattan_distances, decay, .factors = KS_ABSOLUTE_FACTORS},
    [KS_SIGMOID] = {ks_dot_products, sigmoid, .factors = KS_NO_FACTORS},
    [KS_COSINE] = {cosines, unchanged, .factors = KS_NO_FACTORS},
    [KS_CHI2] = {chi_squared_distances, decay, .factors = KS_NO_FACTORS},
    [KS_PRECOMPUTED] = {.is_given = true},
    [KS_MATERN] = {ks_squared_distances, matern, .factors = KS_NO_FACTORS},
    [KS_FORMULA] = {.finish = defined},
};

const ks_kernel_traits *ks_traits(ks_kernel kernel) {
  return &TRAITS[kernel.kind];
}

void ks_measure_diagonal(ks_kernel kernel, size_t depth, const double *panel, double *diagonal) {
  double tile[KS_TILE_AREA];
  ks_measure_tiles(kernel, &(ks_tile_run){.count = 1,
                                          .depth = depth,
                                          .a = panel,
                                          .b = panel,
                                          .out = tile,
                                          .out_stride = KS_TILE,
                                          .is_same_row = true});
  for (size_t i = 0; i < KS_TILE; i++) diagonal[i] = tile[(KS_TILE + 1) * i];
}

ks_kernel ks_kernel_from(ks_arena *arena, const ks_kernel_code *code) {
  const ks_kernel_kind kind = (ks_kernel_kind)code->kind;
  return (ks_kernel){.kind = kind,
                     .gamma = code->gamma,
                     .degree = (unsigned)code->degree,
                     .coef0 = code->coef0,
                     .definiteness = (ks_definiteness)code->definiteness,
                     .formula = kind == KS_FORMULA ? ks_load_formula(arena, code->program) : NULL};
}
