#include "api/export.h"
#include "linalg/weights.h"

#include <stdint.h>

// The class of each row of decision values: the first largest, or with one column whether it exceeds zero.
KS_EXPORT(choose_classes, ks_matrix decisions, int32_t *codes) {
  KS_REQUIRE(decisions.cols > 0);
  for (size_t i = 0; i < decisions.rows; i++) {
    const double *row = ks_row(decisions, i);
    size_t best = 0;
    for (size_t j = 1; j < decisions.cols; j++) best = row[j] > row[best] ? j : best;
    codes[i] = decisions.cols == 1 ? row[0] > 0 : (int32_t)best;
  }
  return KS_OK;
}

// A row of targets for each class against the rest, or one row for the second of two: 1 for the class,
// `other` else.
KS_EXPORT(code_targets, const int32_t *codes, double other, ks_result targets) {
  for (size_t o = 0; o < targets.rows; o++) {
    const int32_t chosen = targets.rows == 1 ? 1 : (int32_t)o;
    for (size_t i = 0; i < targets.cols; i++) ks_row(targets, o)[i] = codes[i] == chosen ? 1 : other;
  }
  return KS_OK;
}

// The weight of each class that gives all the same total: that of all rows / (classes * that of its own).
// Every class has a row.
KS_EXPORT(balanced_weights, size_t n, const int32_t *codes, KS_OPTIONAL const double *row_weights,
          size_t classes, double *weights) {
  ks_fill(ks_view(weights, 1, classes), 0);
  for (size_t i = 0; i < n; i++) {
    KS_REQUIRE(codes[i] >= 0 && (size_t)codes[i] < classes);
    weights[codes[i]] += row_weights ? row_weights[i] : 1;
  }
  const double total = ks_total_weight(n, row_weights);
  for (size_t c = 0; c < classes; c++) weights[c] = total / ((double)classes * weights[c]);
  return KS_OK;
}

// Multiplies the weight of each row by that of its class.
KS_EXPORT(weigh_by_class, size_t n, const int32_t *codes, const double *class_weights, double *row_weights) {
  for (size_t i = 0; i < n; i++) row_weights[i] *= class_weights[codes[i]];
  return KS_OK;
}
