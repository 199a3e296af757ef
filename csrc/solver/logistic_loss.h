// The log loss of a classifier, and its first two derivatives with respect to the scores.
//
// Scores have a row for each output and a column for each data row. Two classes have one output, which is the
// score of the second while the first scores zero. More have one each, and softmax gives the probabilities.
#pragma once

#include "base/matrix.h"

#include <stdint.h>

typedef struct {
  size_t n, classes;
  const int32_t *codes;  // the class of each row
  const double *weights; // of each row; NULL for all ones
} ks_labels;

// No derivative is made smaller than this, whose square is still a normal number. Subnormals are slow.
#define KS_LEAST_PROBABILITY 1e-150

static inline size_t ks_output_count(size_t classes) {
  return classes == 2 ? 1 : classes;
}

bool ks_are_valid_labels(ks_labels labels);

// P has a row for each class. With more than two classes it may be `scores` itself.
void ks_probabilities(ks_matrix scores, ks_matrix P);

// The weighted sum of -log P[code]. Each term keeps its relative accuracy, however small it is.
double ks_log_loss_sum(ks_labels labels, ks_matrix scores);

// The derivatives of C times that sum, from the probabilities. Both have the shape of the scores.
//
// A data row's Hessian W is its entry of `curvature` if there is one output. Otherwise its column q of
// `curvature` stands for W = diag(q) - q q' / sum(q).
void ks_loss_derivatives(ks_labels labels, double C, ks_matrix P, ks_matrix gradient, ks_matrix curvature);

// Entry (k, l) of every data row's W.
void ks_curvature_entries(ks_matrix curvature, size_t k, size_t l, double *entries);

// product = W x, for every data row.
void ks_apply_curvature(ks_matrix curvature, ks_matrix x, ks_matrix product);
