// Metrics and splits against their definitions, over many small sizes.
#include "check.h"
#include "select/ranking.h"
#include "select/residuals.h"
#include "select/splits.h"

#include <math.h>

enum { MOST_ROWS = 40, CLASSES = 3 };

// Every class occurs.
static void draw_codes(ks_random *random, size_t n, int32_t *codes) {
  for (size_t i = 0; i < n; i++) codes[i] = (int32_t)(i < CLASSES ? i : ks_random_up_to(random, CLASSES - 1));
  ks_random_shuffle(random, n, codes);
}

// The area is the share of pairs that are in the right order, a tie counting half.
static void check_roc_area(ks_arena *arena, ks_random *random, size_t n, const int32_t *codes) {
  const ks_matrix scores = random_matrix(arena, random, n, 1);
  for (size_t i = 0; i < n; i++) *ks_row(scores, i) = round(*ks_row(scores, i) * 2);
  double wins = 0;
  double pairs = 0;
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j < n; j++) {
      if (codes[i] != 1 || codes[j] == 1) continue;
      const double lead = *ks_row(scores, i) - *ks_row(scores, j);
      wins += lead == 0 ? 0.5 : lead > 0;
      pairs++;
    }
  }
  double area = NAN;
  CHECK_OK(ks_mean_area(arena, scores, codes, NULL, ks_roc_area, false, &area));
  CHECK(area == wins / pairs);
}

static void check_residuals(ks_arena *arena, ks_random *random, size_t n) {
  const ks_matrix pair = random_matrix(arena, random, 2, n);
  const double *truth = ks_row(pair, 0);
  const double *predicted = ks_row(pair, 1);
  double mean = 0;
  double variance = 0;
  double want[3] = {0};
  for (size_t i = 0; i < n; i++) mean += truth[i] / (double)n;
  for (size_t i = 0; i < n; i++) {
    variance += pow(truth[i] - mean, 2) / (double)n;
    want[KS_MEAN_SQUARED_ERROR] += pow(truth[i] - predicted[i], 2) / (double)n;
    want[KS_MEAN_ABSOLUTE_ERROR] += fabs(truth[i] - predicted[i]) / (double)n;
  }
  want[KS_R2] = 1 - want[KS_MEAN_SQUARED_ERROR] / variance;
  for (size_t metric = 0; metric < 3; metric++) {
    double score = NAN;
    CHECK_OK(ks_score_residuals(arena, (ks_residual_metric)metric, n, truth, predicted, NULL, &score));
    CHECK_NEAR(score, want[metric], 1e-12);
  }
}

static double count_class(ks_strata strata, size_t n, const int32_t *rows, int32_t code) {
  double count = 0;
  for (size_t i = 0; i < n; i++) count += strata.codes[rows ? (size_t)rows[i] : i] == code;
  return count;
}

// No row is used twice, and each class is within one row of its share.
static void check_split(ks_arena *arena, ks_random *random, ks_strata strata, size_t n_train) {
  int32_t rows[MOST_ROWS];
  int uses[MOST_ROWS] = {0};
  const size_t n_test = 1 + ks_random_up_to(random, (uint32_t)(strata.n - n_train - 1));
  CHECK_OK(ks_stratified_split(arena, random, strata, n_train, rows, n_test, rows + n_train));
  for (size_t i = 0; i < n_train + n_test; i++) CHECK(uses[rows[i]]++ == 0);
  for (int32_t code = 0; code < CLASSES; code++) {
    const double share = count_class(strata, strata.n, NULL, code) / (double)strata.n;
    CHECK_NEAR(count_class(strata, n_train, rows, code), share * (double)n_train, 1);
  }
}

// Each fold is less than one row from its share of each class, and of all rows.
static void check_folds(ks_arena *arena, ks_random *random, ks_strata strata, size_t folds) {
  int32_t fold_of[MOST_ROWS];
  CHECK_OK(ks_stratified_folds(arena, random, strata, folds, fold_of));
  for (int32_t fold = 0; fold < (int32_t)folds; fold++) {
    int32_t rows[MOST_ROWS];
    size_t size = 0;
    for (size_t i = 0; i < strata.n; i++)
      if (fold_of[i] == fold) rows[size++] = (int32_t)i;
    CHECK(fabs((double)size - (double)strata.n / (double)folds) < 1);
    for (int32_t code = 0; code < CLASSES; code++) {
      const double share = count_class(strata, strata.n, NULL, code) / (double)folds;
      CHECK(fabs(count_class(strata, size, rows, code) - share) < 1);
    }
  }
}

void run_checks(ks_arena *arena, ks_random *random) {
  int32_t codes[MOST_ROWS];
  for (size_t n = CLASSES; n <= MOST_ROWS; n++) {
    draw_codes(random, n, codes);
    check_roc_area(arena, random, n, codes);
    check_residuals(arena, random, n);
    for (size_t size = 1; size < n; size++) {
      check_split(arena, random, (ks_strata){n, CLASSES, codes}, size);
      check_folds(arena, random, (ks_strata){n, CLASSES, codes}, size + 1);
    }
  }
  int32_t fold_of[MOST_ROWS];
  CHECK(ks_stratified_folds(arena, random, (ks_strata){MOST_ROWS, CLASSES - 1, codes}, 2, fold_of) ==
        KS_BAD_ARGUMENT);
}
