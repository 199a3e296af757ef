// The transformers on strided views, with odd and even sizes.
#include "check.h"
#include "linalg/vector.h"
#include "model/columns.h"
#include "model/polynomial.h"

#include <math.h>

enum { MOST_TERMS = 256, MOST_FEATURES = 5 };

static void check_kernel_identity(ks_arena *arena, ks_matrix X, size_t degree) {
  int32_t parent[MOST_TERMS], feature[MOST_TERMS], chosen[MOST_TERMS];
  double weights[MOST_TERMS];
  size_t count = 1;
  for (size_t d = 1; d <= degree; d++) count = count * (X.cols + d) / d;
  for (size_t t = 0; t < count; t++) chosen[t] = (int32_t)t;
  CHECK(ks_list_terms(X.cols, degree, false, (ks_terms){count - 1, parent, feature}) == KS_BAD_ARGUMENT);
  const ks_terms terms = {count, parent, feature};
  const ks_matrix expanded = ks_take_matrix(arena, X.rows, count);
  CHECK_OK(ks_list_terms(X.cols, degree, false, terms));
  CHECK_OK(ks_kernel_weights(arena, terms, degree, 0.25, 0.75, weights));
  CHECK_OK(ks_expand_terms(arena, terms, weights, chosen, X, expanded));
  for (size_t i = 0; i < X.rows; i++) {
    for (size_t j = 0; j <= i; j++) {
      const double want = pow(0.25 * ks_dot(X.cols, ks_row(X, i), ks_row(X, j)) + 0.75, (double)degree);
      CHECK_NEAR(ks_dot(count, ks_row(expanded, i), ks_row(expanded, j)), want, 1e-13 * fmax(1, fabs(want)));
    }
  }
}

// Filling a column with its mean keeps that mean, and the values that were known.
static void check_imputing(ks_arena *arena, ks_matrix X) {
  const ks_matrix filled = ks_take_matrix(arena, X.rows + 1, X.cols);
  const ks_matrix known = ks_block(filled, 0, 0, X.rows, X.cols);
  double means[MOST_FEATURES];
  ks_fill(filled, NAN);
  ks_copy(X, known);
  CHECK_OK(ks_column_statistics(arena, filled, KS_MEAN, means));
  ks_fill_missing(means, filled);
  CHECK(largest_difference(known, X) == 0);
  for (size_t j = 0; j < X.cols; j++) {
    double sum = 0;
    for (size_t i = 0; i < X.rows; i++) sum += ks_row(X, i)[j];
    CHECK_NEAR(ks_row(filled, X.rows)[j], sum / (double)X.rows, 1e-14);
  }
}

// Every value is a level of its own here, so each column becomes a permutation matrix that picks its values.
static void check_one_hot(ks_arena *arena, ks_matrix X) {
  const ks_matrix levels = ks_take_matrix(arena, X.cols, X.rows);
  const ks_matrix encoded = ks_take_matrix(arena, X.rows, X.cols * X.rows);
  int32_t counts[MOST_FEATURES];
  CHECK_OK(ks_column_levels(arena, X, levels, counts));
  CHECK(ks_one_hot(X, counts, levels.data, encoded) == -1);
  for (size_t i = 0; i < X.rows; i++)
    for (size_t j = 0; j < X.cols; j++)
      CHECK(ks_dot(X.rows, ks_row(encoded, i) + j * X.rows, ks_row(levels, j)) == ks_row(X, i)[j]);
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t rows = 1; rows <= 6; rows++) {
    for (size_t cols = 1; cols <= MOST_FEATURES; cols++) {
      const ks_matrix X = random_matrix(arena, random, rows, cols);
      for (size_t degree = 0; degree <= 5; degree++) check_kernel_identity(arena, X, degree);
      check_imputing(arena, X);
      check_one_hot(arena, X);
    }
  }
}
