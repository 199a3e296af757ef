// A formula by every route at every tile remainder, its gradient against differences, and the functions that
// only formulas use.
#include "check.h"
#include "kernel/definite.h"
#include "kernel/matern.h"
#include "math/cos.h"
#include "math/unrestricted.h"
#include "model/laplace.h"

#include <math.h>

enum { FEATURES = 2, TUNED = 5 };

// a^power exp(-sum(|x - z| / l)) + prod(cos((x - z) / l)) + noise [same row] + Matern(a |x - z|^2, 1.2), with
// the numbers a, noise, power, the list l, and 1.2.
// clang-format off
static const double PROGRAM[] = {
    33, 5, 6,
    KS_OP_NUMBER, 0, 0,     KS_OP_NUMBER, 1, 0,     KS_OP_NUMBER, 2, 0,     KS_OP_NUMBER, 5, 0,     // 0
    KS_OP_POWER, 0, 2,      KS_OP_LOOP, 12, 0,      KS_OP_X, 0, 0,          KS_OP_Z, 0, 0,          // 4
    KS_OP_SUBTRACT, 6, 7,   KS_OP_LIST, 3, 0,       KS_OP_DIVIDE, 8, 9,     KS_OP_ABS, 10, 10,      // 8
    KS_OP_SUM, 11, 11,      KS_OP_NEGATE, 12, 12,   KS_OP_EXP, 13, 13,      KS_OP_MULTIPLY, 4, 14,  // 12
    KS_OP_LOOP, 23, 0,      KS_OP_X, 0, 0,          KS_OP_Z, 0, 0,          KS_OP_SUBTRACT, 17, 18, // 16
    KS_OP_LIST, 3, 0,       KS_OP_DIVIDE, 19, 20,   KS_OP_COS, 21, 21,      KS_OP_PRODUCT, 22, 22,  // 20
    KS_OP_ADD, 15, 23,      KS_OP_SAME_ROW, 0, 0,   KS_OP_MULTIPLY, 1, 25,  KS_OP_ADD, 24, 26,      // 24
    KS_OP_SQUARES, 0, 0,    KS_OP_MULTIPLY, 0, 28,  KS_OP_MATERN, 29, 3,    KS_OP_ADD, 27, 30,      // 28
    KS_OP_MAX, 31, 31,                                                                              // 32
    1.5, 0.3, 1.7, 0.8, 2, 1.2};
// clang-format on

static double by_definition(const double *x, const double *z, bool is_same_row) {
  const double u = (x[0] - z[0]) / 0.8, v = (x[1] - z[1]) / 2;
  const double square = 1.5 * (0.64 * u * u + 4 * v * v);
  double matern[2];
  ks_matern_of(1.2, false, 2, (double[]){square, square}, matern);
  return pow(1.5, 1.7) * exp(-fabs(u) - fabs(v)) + cos(u) * cos(v) + (is_same_row ? 0.3 : 0) + matern[0];
}

static void check_routes(ks_arena *arena, ks_kernel kernel, ks_matrix X) {
  const size_t n = X.rows;
  const ks_matrix general = ks_take_matrix(arena, n, n), symmetric = ks_take_matrix(arena, n, n);
  const ks_lower lower = ks_take_lower(arena, n);
  double *diagonal = ks_take_doubles(arena, n);
  CHECK_OK(ks_gram(arena, kernel, X, X, general));
  CHECK_OK(ks_gram_symmetric(arena, kernel, X, symmetric));
  CHECK_OK(ks_gram_lower(arena, kernel, X, lower));
  CHECK_OK(ks_gram_diagonal(arena, kernel, X, diagonal));
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j <= i; j++) {
      const double value = ks_row(symmetric, i)[j];
      CHECK_NEAR(value, by_definition(ks_row(X, i), ks_row(X, j), i == j), 1e-14);
      CHECK(value == *ks_lower_at(lower, i, j) && value == (i == j ? diagonal[i] : ks_row(general, i)[j]));
    }
    CHECK_NEAR(diagonal[i] - ks_row(general, i)[i], 0.3, 1e-14);
  }
  bool is_semidefinite = false;
  CHECK_OK(ks_is_semidefinite(arena, kernel, X, &is_semidefinite));
  CHECK(is_semidefinite);
}

static void check_gradient(ks_arena *arena, __typeof__(ks_formula_loss) loss_of,
                           const ks_formula_process *process, double *numbers) {
  double loss = 0, slopes[TUNED];
  CHECK_OK(loss_of(arena, process, &loss, slopes));
  for (size_t k = 0; k < process->count; k++) {
    const double given = numbers[k], step = 1e-5;
    double losses[2];
    for (size_t side = 0; side < 2; side++) {
      numbers[k] = given + (side ? step : -step);
      ks_update_constants(process->kernel.formula);
      CHECK_OK(loss_of(arena, process, losses + side, NULL));
    }
    numbers[k] = given;
    CHECK_NEAR(slopes[k], (losses[1] - losses[0]) / (2 * step), 1e-7);
  }
}

// Each operation in turn: operation(a x.z + c, b), under enough noise to be definite.
static void check_each_slope(ks_arena *arena, ks_matrix X, const double *y) {
  for (ks_operation operation = KS_OP_NEGATE; operation < KS_OP_MATERN; operation++) {
    // clang-format off
    const double program[] = {
        7, 3, 3,
        KS_OP_NUMBER, 0, 0,   KS_OP_NUMBER, 1, 0, KS_OP_NUMBER, 2, 0, KS_OP_DOT, 0, 0,
        KS_OP_MULTIPLY, 0, 3, KS_OP_ADD, 4, 2,    operation, 5, operation < KS_OP_ADD ? 5 : 1,
        0.1, 1.05, 1};
    // clang-format on
    ks_formula *formula = ks_load_formula(arena, program);
    check_gradient(arena, ks_formula_loss,
                   &(ks_formula_process){{.kind = KS_FORMULA, .formula = formula}, 3, 20, X, y},
                   formula->numbers);
  }
}

static void check_matern(void) {
  enum { COUNT = 40 };
  for (unsigned order = 0; order <= 2; order++) {
    double squares[COUNT], mixed[COUNT];
    for (size_t i = 0; i < COUNT; i++) squares[i] = i == 0 ? 0 : 1e3 * pow(0.4, (double)i);
    ks_matern_of(order + 0.5, false, COUNT, squares, mixed);
    ks_matern(order, 2 * order + 1, COUNT, squares);
    for (size_t i = 0; i < COUNT; i++) CHECK_NEAR(mixed[i], squares[i], 1e-13);
  }
}

static void check_like(double got, double want) {
  if (isfinite(want))
    CHECK_NEAR(got, want, 1e-13 * fabs(want) + 1e-307);
  else
    CHECK(isnan(want) ? isnan(got) : got == want);
}

static void check_unrestricted(void) {
  const double x[] = {0, -1, 1, 0.3, -2.5, 3, 1e-310, 1e-20, 700, 710, -800, INFINITY, -INFINITY, NAN};
  enum { COUNT = sizeof x / sizeof *x };
  double exps[COUNT], logs[COUNT], tanhs[COUNT], sines[COUNT], powers[COUNT], exponents[COUNT];
  ks_exp_of(COUNT, x, exps);
  ks_log_of(COUNT, x, logs);
  ks_tanh_of(COUNT, x, tanhs);
  ks_sin(COUNT, memcpy(sines, x, sizeof x));
  for (size_t i = 0; i < COUNT; i++) {
    check_like(exps[i], exp(x[i]));
    check_like(logs[i], log(x[i]));
    check_like(tanhs[i], tanh(x[i]));
    check_like(sines[i], sin(x[i]));
    for (size_t j = 0; j < COUNT; j++) exponents[j] = x[i];
    ks_power_of(COUNT, x, exponents, powers);
    for (size_t j = 0; j < COUNT; j++) check_like(powers[j], pow(x[j], x[i]));
  }
}

void run_checks(ks_arena *arena, ks_random *random) {
  const size_t sizes[] = {1, 2, 3, 4, 5, 6, 7, 8, 32, 33, 38};
  for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
    const size_t mark = arena->used;
    ks_formula *formula = ks_load_formula(arena, PROGRAM);
    const ks_kernel kernel = {.kind = KS_FORMULA, .formula = formula};
    const ks_matrix X = random_matrix(arena, random, sizes[k], FEATURES);
    const double *y = random_matrix(arena, random, 1, sizes[k]).data;
    check_routes(arena, kernel, X);
    check_gradient(arena, ks_formula_loss, &(ks_formula_process){kernel, TUNED, 0.1, X, y}, formula->numbers);
    double *labels = ks_take_doubles(arena, sizes[k]);
    for (size_t i = 0; i < sizes[k]; i++) labels[i] = y[i] > 0;
    check_gradient(arena, ks_laplace_loss, &(ks_formula_process){kernel, TUNED, 0, X, labels},
                   formula->numbers);
    if (sizes[k] == 5) check_each_slope(arena, X, y);
    ks_release(arena, mark);
  }
  check_matern();
  check_unrestricted();
}
