// The parts of gradient descent, and that a setting's bits do not depend on those beside it.
#include "check.h"
#include "linalg/thin_product.h"
#include "linalg/vector.h"
#include "math/logistic_slope.h"
#include "solver/descent.h"

#include <math.h>

static void check_slopes(void) {
  for (int i = -20000; i <= 20000; i++) {
    const double margins[] = {i * 0.01723, i * 0.000317};
    double slopes[] = {margins[0], margins[1]};
    ks_logistic_slopes(2, slopes);
    for (size_t k = 0; k < 2; k++) CHECK_NEAR((double)(slopes[k] * (1 + expl(margins[k])) + 1), 0, 7e-16);
  }
  double ends[] = {-INFINITY, INFINITY};
  ks_logistic_slopes(2, ends);
  CHECK(ends[0] == -1 && ends[1] < 0 && ends[1] > -1e-149);
}

static void check_product(ks_arena *arena, ks_random *random, size_t rows, size_t count, size_t depth) {
  const size_t mark = arena->used;
  const ks_matrix A = random_matrix(arena, random, rows, depth),
                  B = random_matrix(arena, random, count, depth);
  // Whole columns of zeros, and columns that lack only one entry of being so.
  for (size_t k = 0; k < depth; k += 2) {
    ks_fill(ks_block(A, 0, k, rows, 1), 0);
    if (k % 4) ks_row(A, (k / 4) % rows)[k] = 1;
  }
  const ks_packed packed = {ks_take_packed_rows(arena, B), ks_padded(count), depth};
  for (int sparse = 0; sparse < 2; sparse++) {
    const ks_matrix out = random_matrix(arena, random, rows, packed.count);
    CHECK_OK(ks_thin_product(arena, A, packed, sparse, out));
    for (size_t i = 0; i < rows; i++) {
      for (size_t j = 0; j < count; j++) {
        double sum = 0;
        for (size_t k = 0; k < depth; k++) sum += ks_row(A, i)[k] * ks_row(B, j)[k];
        CHECK(ks_row(out, i)[j] == sum);
      }
    }
  }
  ks_release(arena, mark);
}

static void check_settings(ks_arena *arena, ks_random *random, size_t n, size_t p, size_t classes) {
  enum { COUNT = 5, EPOCHS = 40, MOST_ROWS = 16, MOST_OUTPUTS = 3 };
  const ks_descent_setting settings[COUNT] = {
      {0.1, 0, 0, 9, 1}, {0.2, 0.1, 0.1, 9, 1}, {1, 0, 1e9, 9, 1}, {0.1, 0.01, 0, 9, 0}, {0.1, 50, 0, 9, 1}};
  const size_t mark = arena->used, outputs = ks_output_count(classes);
  int32_t codes[MOST_ROWS];
  for (size_t i = 0; i < n; i++) codes[i] = (int32_t)(i % classes);
  double intercepts[COUNT * MOST_OUTPUTS], losses[EPOCHS + 1], validation_losses[EPOCHS + 1];
  ks_descent_report reports[COUNT];
  const ks_descent_job all = {.train = {random_matrix(arena, random, n, p), {n, classes, codes, NULL}, NULL},
                              .start = random_matrix(arena, random, outputs, p),
                              .epochs = EPOCHS,
                              .count = COUNT,
                              .settings = settings,
                              .coef = random_matrix(arena, random, COUNT * outputs, p),
                              .intercepts = intercepts,
                              .reports = reports};
  CHECK_OK(ks_descent(arena, &all));
  CHECK(reports[0].epochs == (double)EPOCHS && reports[0].growth == 1 && reports[2].epochs < (double)EPOCHS);
  CHECK(ks_max_abs(p, ks_row(all.coef, (COUNT - 1) * outputs)) == 0);

  for (size_t k = 0; k < COUNT; k++) {
    double own_intercepts[MOST_OUTPUTS];
    ks_descent_report report;
    ks_descent_job one = all;
    one.count = 1;
    one.settings = settings + k;
    one.coef = random_matrix(arena, random, outputs, p);
    one.intercepts = own_intercepts;
    one.reports = &report;
    one.train.losses = losses;
    one.validation = (ks_descent_rows){all.train.X, all.train.labels, validation_losses};
    CHECK_OK(ks_descent(arena, &one));
    CHECK(largest_difference(one.coef, ks_block(all.coef, k * outputs, 0, outputs, p)) == 0);
    CHECK(own_intercepts[0] == intercepts[k * outputs] && report.objective == reports[k].objective);
    CHECK(losses[EPOCHS] == validation_losses[EPOCHS]);
  }
  codes[0] = (int32_t)classes;
  CHECK(ks_descent(arena, &all) != KS_OK);
  ks_release(arena, mark);
}

void run_checks(ks_arena *arena, ks_random *random) {
  check_slopes();
  for (size_t rows = 1; rows <= 9; rows++)
    for (size_t count = 1; count <= 21; count++)
      check_product(arena, random, rows, count, 1 + (rows * count) % 17);
  for (size_t n = 3; n <= 10; n++)
    for (size_t p = 1; p <= 5; p++)
      for (size_t classes = 2; classes <= 3; classes++) check_settings(arena, random, n, p, classes);
}
