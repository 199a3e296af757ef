// The conditions for a minimum, along a path, on shapes that take each way of finding a Newton step.
#include "check.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"
#include "model/logistic.h"
#include "solver/newton_blocks.h"

#include <math.h>

enum { FITS = 2, MOST_CLASSES = 30 };
static const double PRICES[FITS] = {0.1, 20};

// Turns a row for each output of scores, without their intercepts, into minus the loss term's gradient.
static void scores_to_residuals(const ks_logistic_job *job, ks_matrix scores) {
  const size_t outputs = scores.rows / FITS, first = job->labels.classes - outputs;
  for (size_t fit = 0; fit < FITS; fit++) {
    for (size_t i = 0; i < scores.cols; i++) {
      const size_t own = (size_t)job->labels.codes[i];
      double powers[MOST_CLASSES] = {1};
      for (size_t o = 0; o < outputs; o++)
        powers[first + o] = exp(ks_row(scores, fit * outputs + o)[i] + job->intercepts[fit * outputs + o]);
      const double total = ks_sum(job->labels.classes, powers), price = PRICES[fit] * job->labels.weights[i];
      for (size_t o = 0; o < outputs; o++)
        ks_row(scores, fit * outputs + o)[i] = price * ((first + o == own) - powers[first + o] / total);
    }
  }
}

// The residuals sum to zero. They are the dual coefficients, and the weights are their combination of rows.
static void check_minimum(ks_arena *arena, ks_random *random, size_t n, size_t p, size_t classes,
                          const ks_kernel *kernel) {
  const size_t mark = arena->used, rows = FITS * ks_output_count(classes);
  const ks_matrix X = random_matrix(arena, random, n, p);
  int32_t *codes = ks_take(arena, n, sizeof *codes);
  for (size_t i = 0; i < n; i++) codes[i] = (int32_t)(i % classes);
  double *weights = ks_take_doubles(arena, n), intercepts[FITS * MOST_CLASSES];
  for (size_t i = 0; i < n; i++) weights[i] = 0.5 + (double)(i % 3);
  ks_logistic_report reports[FITS];
  const ks_matrix coef = random_matrix(arena, random, rows, kernel ? n : p);
  const ks_logistic_job job = {
      {n, classes, codes, weights}, (n + p) % 3 != 0, 1e-9, 100, FITS, PRICES, coef, intercepts, reports};
  const size_t before = arena->used;
  CHECK_OK(kernel ? ks_kernel_logistic(arena, *kernel, X, &job) : ks_logistic(arena, X, &job));
  CHECK(arena->used == before && reports[0].end == (double)KS_NEWTON_CONVERGED &&
        reports[1].end == (double)KS_NEWTON_CONVERGED);

  const ks_matrix features = kernel ? ks_take_matrix(arena, n, n) : X,
                  residuals = ks_take_matrix(arena, rows, n);
  if (kernel) CHECK_OK(ks_gram_symmetric(arena, *kernel, X, features));
  CHECK_OK(ks_gemm(arena, 1, coef, KS_AS_IS, features, KS_TRANSPOSED, 0, residuals));
  scores_to_residuals(&job, residuals);
  for (size_t o = 0; o < rows; o++)
    CHECK_NEAR(job.fit_intercept ? ks_sum(n, ks_row(residuals, o)) : intercepts[o], 0, 1e-7);
  const ks_matrix wanted = kernel ? residuals : ks_take_matrix(arena, rows, p);
  if (!kernel) CHECK_OK(ks_gemm(arena, 1, residuals, KS_AS_IS, X, KS_AS_IS, 0, wanted));
  CHECK_NEAR(largest_difference(coef, wanted), 0, 1e-7);
  ks_release(arena, mark);
}

// The blocks solve the equations by themselves, as the whole Hessian does.
static void check_blocks(ks_arena *arena, ks_random *random) {
  const size_t mark = arena->used, n = 101, width = 25, classes = MOST_CLASSES;
  const ks_design design = {random_matrix(arena, random, width, n), 1};
  const ks_newton_system system = {.curvature = random_matrix(arena, random, classes, n), .accuracy = 1e-9};
  for (size_t k = 0; k < classes; k++)
    for (size_t i = 0; i < n; i++) ks_row(system.curvature, k)[i] = exp(ks_row(system.curvature, k)[i]);
  const ks_matrix x = ks_take_matrix(arena, classes, width), wanted = ks_take_matrix(arena, classes, width);
  ks_copy(random_matrix(arena, random, classes, width), x);
  ks_fill(ks_block(x, 0, 0, 1, width), 0);
  for (size_t k = 1; k < classes; k++) ks_add_scaled(width, -1, ks_row(x, k), x.data);
  ks_copy(x, wanted);
  ks_lower factor;
  CHECK_OK(ks_factor_hessian(arena, design, system.curvature, &factor));
  ks_solve_hessian(factor, wanted);
  ks_newton_blocks blocks = ks_take_newton_blocks(arena, design, x.rows);
  CHECK_OK(ks_solve_by_blocks(arena, &blocks, &system, x));
  CHECK_NEAR(largest_difference(x, wanted), 0, 1e-9);
  ks_release(arena, mark);
}

// A loss far below the rounding of 1 + loss keeps its digits, and a huge one does not overflow.
static void check_extreme_losses(void) {
  const int32_t code = 1;
  double binary[] = {50, -1e300}, softmax[] = {-50, 0, -50};
  CHECK_NEAR(ks_log_loss_sum((ks_labels){1, 2, &code, NULL}, ks_view(binary, 1, 1)) / exp(-50), 1, 1e-15);
  CHECK(ks_log_loss_sum((ks_labels){1, 2, &code, NULL}, ks_view(binary + 1, 1, 1)) == 1e300);
  CHECK_NEAR(ks_log_loss_sum((ks_labels){1, 3, &code, NULL}, ks_view(softmax, 3, 1)) / exp(-50), 2, 2e-15);
}

void run_checks(ks_arena *arena, ks_random *random) {
  check_extreme_losses();
  check_blocks(arena, random);
  for (size_t classes = 2; classes <= 4; classes++) {
    for (size_t n = 4; n <= 13; n++) {
      check_minimum(arena, random, n, 1 + n % 6, classes, NULL);
      check_minimum(arena, random, n, 70 + n, classes, NULL);
      check_minimum(arena, random, 3 * n, 2, classes,
                    &(ks_kernel){.kind = KS_RBF, .gamma = n % 2 ? 0.3 : 30});
    }
    check_minimum(arena, random, 259, 3, classes, NULL);
  }
  check_minimum(arena, random, 300, 16, MOST_CLASSES, NULL);
}
