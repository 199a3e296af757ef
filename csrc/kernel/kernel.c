#include "kernel/kernel.h"

#include "kernel/matern.h"
#include "linalg/vector.h"
#include "math/exp.h"
#include "math/power.h"
#include "math/tanh.h"

static ks_status unchanged(ks_kernel kernel __attribute__((unused)), size_t n, double *values) {
  return ks_all_finite(n, values) ? KS_OK : KS_NOT_FINITE;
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
    [KS_PRECOMPUTED] = {.is_given = true},
    [KS_MATERN] = {ks_squared_distances, matern, .factors = KS_NO_FACTORS},
};

const ks_kernel_traits *ks_traits(ks_kernel kernel) {
  return &TRAITS[kernel.kind];
}

ks_kernel ks_kernel_from(const ks_kernel_code *code) {
  return (ks_kernel){.kind = (ks_kernel_kind)code->kind,
                     .gamma = code->gamma,
                     .degree = (unsigned)code->degree,
                     .coef0 = code->coef0,
                     .definiteness = (ks_definiteness)code->definiteness};
}
